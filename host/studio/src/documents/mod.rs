//! What is edited: the documents, their edits and undo, and their files. Nothing here knows of egui.

pub mod adding;
pub mod cells;
pub mod disk;
pub mod document;
pub mod drafts;
pub mod findings;
pub mod grids;
pub mod history;
pub mod index;
pub mod links;
pub mod member;
pub mod moving;
pub mod painting;
pub mod regions;
pub mod scene;
pub mod shared;
pub mod sprites;

#[cfg(test)]
mod tests;

pub type Bytes = std::sync::Arc<[u8]>;

/// Is told what share of some long work is done.
pub type Progress<'a> = &'a dyn Fn(f32);
