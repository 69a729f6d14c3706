//! Brings what the library has loaded up to date with changed files. Every id keeps its meaning.

use super::sheets::RegionIndex;
use super::{Animation, AnimationId, Frame, FrameId, Library, SheetId};
use crate::Result;
use glam::IVec2;
use gondwana_formats::{AnimationDef, Catalog, Definition, Image, Located, Rect, SheetDef};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// What changed, for the world to pass on to whatever shows it.
#[derive(Default)]
pub(crate) struct Refresh {
    /// The frames whose size, overhang or collision changed, as they were, by slot.
    pub reshaped: FxHashMap<u32, Frame>,
    /// The frames that their sheets no longer have, in words, by slot. They keep their last picture.
    pub dropped: FxHashMap<u32, String>,
    /// The cycles that changed, as they were.
    pub animations: BTreeMap<u32, Animation>,
    pub any_image: bool,
    pub notices: Vec<String>,
}

impl Library {
    /// The catalog must have forgotten `files`. A failure leaves the library half changed.
    pub(crate) fn refresh(&mut self, files: &[String]) -> Result<Refresh> {
        let mut refresh = Refresh::default();
        let (mut repainted, version) = (Vec::new(), self.pictures.version());
        self.slices.clear();
        for file in files {
            refresh.any_image |= self.reload_svgs(file)?;
        }
        for file in &files.iter().flat_map(|file| self.images.affected_by(file)).collect::<BTreeSet<_>>() {
            refresh.any_image |= self.images.forget_failure(file);
            repainted.extend(self.reload_image(file)?);
            if let Some(&id) = self.whole_images.get(file) {
                self.refresh_whole_image(id, file, &mut refresh)?;
            }
        }
        refresh.any_image |= !repainted.is_empty();
        for index in 0..self.sheets.len() as u32 {
            self.refresh_sheet(SheetId(index), files, &repainted, &mut refresh)?;
        }
        self.refresh_stacks(version);
        for (index, old) in self.animation_files.clone() {
            let Some(new) = self.newer::<AnimationDef>(&old, files, &mut refresh.notices) else { continue };
            if new.def != old.def {
                refresh.animations.insert(index, self[AnimationId(index)].clone());
                let animation = self.build_animation(&new)?;
                self.define_animation(animation)?;
            }
            self.animation_files.insert(index, new);
        }
        refresh.animations.keys().try_for_each(|&index| self.load_animations_after(AnimationId(index)))?;
        Ok(refresh)
    }

    /// The present version of a loaded definition, if one of `files` may have changed or moved it.
    pub(crate) fn newer<T: Definition>(
        &mut self,
        old: &Located<T>,
        files: &[String],
        notices: &mut Vec<String>,
    ) -> Option<Located<T>> {
        if old.file.is_empty() || !files.iter().any(|file| Catalog::holds::<T>(file) || *file == old.file) {
            return None;
        }
        let new = self.catalog.latest(old);
        // What a map no longer has of its tilesets is simply not shown.
        if new.is_none() && files.contains(&old.file) && Catalog::holds::<T>(&old.file) {
            let (file, name) = (&old.file, old.def.identity());
            notices.push(format!("{file}: '{name}' is no longer in the file; a restart is needed to drop it"));
        }
        new.filter(|new| new.file != old.file || !Arc::ptr_eq(&new.def, &old.def))
    }

    fn refresh_whole_image(&mut self, id: FrameId, file: &str, refresh: &mut Refresh) -> Result<()> {
        let (_, image) = self.load_image(file, None)?;
        let source = image.rect();
        let frame = Frame { size: IVec2::new(source.w, source.h), ..self[id].clone() };
        self.replace_frame(id, frame, image, source, refresh);
        Ok(())
    }

    fn replace_frame(&mut self, id: FrameId, frame: Frame, image: Arc<Image>, source: Rect, refresh: &mut Refresh) {
        let shown = self.pictures.get(frame.picture);
        if !shown.is_some_and(|shown| Arc::ptr_eq(&shown.image, &image) && shown.source == source) {
            self.pictures.replace(frame.picture, image, source);
        }
        let shape =
            |frame: &Frame| (frame.size, frame.overhang, frame.stand, frame.insets, frame.collision, frame.shape);
        let old = std::mem::replace(&mut self.frames[id.slot() as usize], frame);
        if shape(&old) != shape(&self[id]) {
            refresh.reshaped.insert(id.slot(), old);
        }
    }

    /// `repainted` holds the images that have been replaced, each with its successor.
    fn refresh_sheet(
        &mut self,
        id: SheetId,
        files: &[String],
        repainted: &[[Arc<Image>; 2]],
        refresh: &mut Refresh,
    ) -> Result<()> {
        let (mut def, mut file) = (self[id].def.clone(), self[id].file.clone());
        let old = file.clone().map(|file| Located { file, def: def.clone() });
        let new_image = repainted.iter().find(|[old, _]| Arc::ptr_eq(old, &self[id].image));
        match (old.and_then(|old| self.newer(&old, files, &mut refresh.notices)), new_image) {
            (Some(new), _) => (def, file) = (new.def, Some(new.file)),
            (None, Some([old, new])) if file.is_none() => def = Arc::new(refitted(&def, old.rect(), new.rect())),
            (None, Some(_)) => {}
            (None, None) => return Ok(()),
        }
        let image = self.sheet_image(&def, file.as_deref()).map_err(|message| match file {
            Some(_) => message,
            None => format!("{}: the sheet '{}' that a script made of it: {message}", files[0], def.name),
        })?;

        let (layout, sheet) = (Arc::new(RegionIndex::of(&def, self)?), &mut self.sheets[id.0 as usize]);
        let mut known = std::mem::take(&mut sheet.dropped);
        let cut =
            sheet.frames.drain().map(|((index, cell), frame)| (sheet.def.regions[index].name.clone(), cell, frame));
        known.extend(cut);
        known.sort_unstable_by_key(|(.., frame)| frame.slot());
        for (region, cell, frame) in known {
            let Ok(index) = layout.locate(&def, &region, cell) else {
                if self[frame].region.is_some() {
                    refresh.dropped.insert(frame.slot(), self.describe(frame));
                }
                self.frames[frame.slot() as usize].region = None;
                self.sheets[id.0 as usize].dropped.push((region, cell, frame));
                continue;
            };
            let cut = layout.cut(&def.regions[index], (id, index), cell, self[frame].picture);
            self.replace_frame(frame, cut, image.clone(), def.regions[index].frame_rect(cell.x, cell.y), refresh);
            self.sheets[id.0 as usize].frames.insert((index, cell), frame);
        }
        let sheet = &mut self.sheets[id.0 as usize];
        (sheet.def, sheet.file, sheet.image, sheet.layout) = (def, file, image, layout);
        Ok(())
    }
}

/// A script's sheet on an image of a new size. A region that covered the whole image still does.
fn refitted(def: &SheetDef, old: Rect, new: Rect) -> SheetDef {
    let mut def = def.clone();
    for region in def.regions.iter_mut().filter(|region| region.area == old) {
        region.area = new;
        // A lone frame stays the whole image, unless room was made for more of its size.
        if region.tile == [old.w, old.h] && (new.w % old.w != 0 || new.h % old.h != 0) {
            region.tile = [new.w, new.h];
        }
        let [columns, rows] = region.grid();
        region.frames.retain(|frame| frame.x < columns && frame.y < rows);
    }
    def
}
