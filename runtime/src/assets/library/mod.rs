//! The sheets, frames and animations that a world has loaded. Each is read from the game's files on first use.

mod animations;
mod cutouts;
mod films;
mod frames;
mod images;
mod outlines;
mod programs;
mod refresh;
mod sheets;
mod slices;
mod solids;
mod stacks;
mod stored;
mod svgs;

pub use animations::{Animation, AnimationId};
pub(crate) use films::FilmId;
pub use frames::Frame;
pub(crate) use images::ImageKey;
pub use outlines::BodyShape;
pub(crate) use programs::{ProgramId, locate_shader};
pub(crate) use refresh::Refresh;
pub use sheets::{Sheet, SheetId, locate_frame};
pub use solids::Shape;
pub(crate) use stored::References;
pub use svgs::SvgId;

use super::FrameId;
use crate::assets::pictures::{PictureId, Pictures};
use gondwana_formats::{AnimationDef, Catalog, Extra, Fault, FrameRef, GameFiles, Located};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone)]
pub struct Library {
    pub catalog: Catalog,
    pub(crate) pictures: Pictures,
    images: images::Images,
    svgs: svgs::Svgs,
    films: films::Films,
    sheets: Vec<Sheet>,
    /// Sheets by every name and path that they have been asked for by.
    sheet_names: FxHashMap<String, SheetId>,
    /// Those that came from files, by their own names.
    filed_sheets: FxHashMap<String, Vec<SheetId>>,
    frames: Vec<Frame>,
    whole_images: FxHashMap<String, FrameId>,
    solids: solids::Solids,
    outlines: outlines::Outlines,
    slices: slices::KnownSlices,
    stacks: stacks::Stacks,
    programs: programs::Programs,
    /// By the original, with the version of it that each was made from.
    cutouts: FxHashMap<PictureId, (PictureId, u64)>,
    animations: Vec<Animation>,
    /// Keys are in lower case.
    animation_names: FxHashMap<String, AnimationId>,
    /// The ids of the cycles after which every one is known to be loaded.
    linked_animations: FxHashSet<u32>,
    /// What the cycles that came from files were made from, by id.
    animation_files: BTreeMap<u32, Located<AnimationDef>>,
}

/// What a script can give another meaning to, and which so goes back with a world's state.
#[derive(Clone)]
pub(crate) struct Definitions {
    known_sheets: Vec<bool>,
    sheet_names: FxHashMap<String, SheetId>,
    animations: Vec<Animation>,
    animation_names: FxHashMap<String, AnimationId>,
    animation_files: BTreeMap<u32, Located<AnimationDef>>,
}

impl Library {
    pub(crate) fn new(files: Arc<GameFiles>) -> Self {
        Self {
            catalog: Catalog::new(files),
            pictures: Pictures::default(),
            images: images::Images::default(),
            svgs: svgs::Svgs::default(),
            films: Default::default(),
            sheets: Vec::new(),
            sheet_names: FxHashMap::default(),
            filed_sheets: FxHashMap::default(),
            frames: Vec::new(),
            whole_images: FxHashMap::default(),
            solids: solids::Solids::default(),
            outlines: Default::default(),
            slices: Default::default(),
            stacks: Default::default(),
            programs: Vec::new(),
            cutouts: FxHashMap::default(),
            animations: Vec::new(),
            animation_names: FxHashMap::default(),
            linked_animations: FxHashSet::default(),
            animation_files: BTreeMap::new(),
        }
    }

    /// Loads what a tile or sprite of a file refers to.
    pub(crate) fn load_references(&mut self, frame: Option<&FrameRef>, animation: Option<&str>) -> crate::Result<()> {
        frame.map(|frame| self.referenced_frame(frame)).transpose()?;
        animation.map(|name| self.animation(name)).transpose().map(drop)
    }

    pub(crate) fn definitions(&self) -> Definitions {
        Definitions {
            known_sheets: self.sheets.iter().map(|sheet| sheet.is_known).collect(),
            sheet_names: self.sheet_names.clone(),
            animations: self.animations.clone(),
            animation_names: self.animation_names.clone(),
            animation_files: self.animation_files.clone(),
        }
    }

    pub(crate) fn set_definitions(&mut self, definitions: Definitions) {
        for (index, sheet) in self.sheets.iter_mut().enumerate() {
            sheet.is_known = definitions.known_sheets.get(index) == Some(&true);
        }
        Definitions {
            known_sheets: _,
            sheet_names: self.sheet_names,
            animations: self.animations,
            animation_names: self.animation_names,
            animation_files: self.animation_files,
        } = definitions;
        self.linked_animations.clear();
    }

    pub fn pictures(&self) -> &Pictures {
        &self.pictures
    }
}

/// `file:line: message`, at the line where a record starts.
pub(crate) fn fault_in(file: &str, record: &Extra, message: String) -> String {
    Fault::new(file, message).at_line(record.line()).to_string()
}
