//! The SVG files that a world has loaded.

use super::Library;
use crate::Result;
use crate::assets::svg::Svg;
use crate::base::digest::digest_of;
use rustc_hash::FxHashSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// An SVG lives as long as its world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SvgId {
    index: u32,
    /// Made from its path, so that a world's hash does not depend on the order of loading.
    fingerprint: u32,
}

impl Hash for SvgId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.fingerprint);
    }
}

#[derive(Clone)]
struct Loaded {
    file: String,
    svg: Arc<Svg>,
    /// Its own file and those of its images, in lower case.
    sources: FxHashSet<String>,
}

#[derive(Clone, Default)]
pub(super) struct Svgs {
    pub font: &'static [u8],
    loaded: Vec<Loaded>,
    /// What failed loads asked for, in lower case, so that a reload knows the fix for an error.
    failed: FxHashSet<String>,
}

impl Svgs {
    pub fn has_asked_for(&self, file: &str) -> bool {
        let file = file.to_lowercase();
        self.failed.contains(&file) || self.loaded.iter().any(|loaded| loaded.sources.contains(&file))
    }
}

impl Library {
    /// Gives SVG text its font.
    pub(crate) fn with_font(mut self, font: &'static [u8]) -> Self {
        self.svgs.font = font;
        self
    }

    pub fn load_svg(&mut self, path: &str) -> Result<SvgId> {
        let file = self.catalog.files().resolve(path).unwrap_or_else(|_| path.to_owned());
        let fingerprint = digest_of(file.to_lowercase()) as u32;
        if let Some(index) = self.svgs.loaded.iter().position(|loaded| loaded.file == file) {
            return Ok(SvgId { index: index as u32, fingerprint });
        }
        let loaded = self.read_svg(file)?;
        self.svgs.loaded.push(loaded);
        Ok(SvgId { index: self.svgs.loaded.len() as u32 - 1, fingerprint })
    }

    fn read_svg(&mut self, file: String) -> Result<Loaded> {
        let mut files_read = Vec::new();
        let svg = Svg::load(self.catalog.files(), &file, self.svgs.font, &mut files_read);
        let sources = files_read.iter().map(|path| path.to_lowercase());
        match svg {
            Ok(svg) => Ok(Loaded { file, svg: Arc::new(svg), sources: sources.collect() }),
            Err(fault) => {
                self.svgs.failed.extend(sources);
                Err(fault.to_string())
            }
        }
    }

    pub fn svg_path(&self, id: SvgId) -> &str {
        &self.svgs.loaded[id.index as usize].file
    }

    pub(crate) fn svg(&self, id: SvgId) -> &Svg {
        &self.svgs.loaded[id.index as usize].svg
    }

    /// Reads again the SVGs that are made from `file`. Says whether one changed, or an error may now be fixed.
    pub(super) fn reload_svgs(&mut self, file: &str) -> Result<bool> {
        let file = file.to_lowercase();
        let mut any_change = self.svgs.failed.remove(&file);
        for index in 0..self.svgs.loaded.len() {
            if self.svgs.loaded[index].sources.contains(&file) {
                let new = self.read_svg(self.svgs.loaded[index].file.clone())?;
                any_change |= new.svg.digest != self.svgs.loaded[index].svg.digest;
                self.svgs.loaded[index] = new;
            }
        }
        Ok(any_change)
    }
}
