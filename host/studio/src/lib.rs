//! Studio: editors for the engine's definition files and bundles.
//!
//! `documents` holds what is edited, and knows nothing of egui. An editor in `editors` shows one member of a document
//! in panes, and changes a copy of it, which `app` makes a step of the document's history. `app` also has the tabs,
//! the menus and the dialogs, and gives all slow work to other threads. `raster` and `window` put it on the screen.

mod app;
mod documents;
mod editors;
mod project;
mod raster;
#[cfg(test)]
mod tests;
mod widgets;
mod window;

pub use app::Studio;
pub use raster::Raster;

use std::path::PathBuf;

#[derive(Clone, Copy)]
pub struct Fonts {
    pub interface: &'static [u8],
    /// What a game has built in. It also stands in for the letters that the others lack.
    pub game: &'static [u8],
    pub mono: &'static [u8],
}

pub struct Options {
    /// A game's folder, or one file to edit alone.
    pub target: PathBuf,
    /// Where layouts and drafts are kept.
    pub own_folder: PathBuf,
    /// `gondwana-run`, which plays, checks, packs and imports.
    pub program: PathBuf,
    pub password: Option<String>,
    pub fonts: Fonts,
}
