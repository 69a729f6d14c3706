//! Hot reload of images and definition files.
//!
//! The library is refreshed first, with a copy kept to go back to. Scenes and sprites are then compared with the
//! definitions that they were made from, and the differences are checked. Only then does the world change.

mod figures;
mod fonts;
mod maps;
mod matching;
mod resizing;
mod scenes;
mod sounds;
mod sprites;

pub(crate) use maps::edited_cells;
pub use resizing::Resize;

use crate::assets::library::Refresh;
use crate::assets::shader::is_shader_file;
use crate::assets::video::is_video_file;
use crate::base::digest::digest_of;
use crate::world::origins::Watch;
use crate::world::snapshot::Snapshot;
use crate::{Result, World};
use gondwana_formats::{AnimationDef, Catalog, Faults, SceneDef, SheetDef, SpriteGroupDef, is_tiled_file};
use scenes::SceneEdit;
use sprites::BatchEdit;
use std::collections::BTreeSet;

/// What came of reloading a file.
#[derive(Debug, Default)]
pub struct FileReload {
    /// The files that changed something: this one, and those refused earlier that now fit.
    pub applied: Vec<String>,
    /// The edits that only a restart can show.
    pub notices: Vec<String>,
    /// In the order in which they happened. Whoever holds a [`crate::TileId`] of these layers must move it.
    pub resized: Vec<Resize>,
}

/// Changes that have been checked, and that cannot fail.
struct Edits {
    library: Refresh,
    scenes: Vec<SceneEdit>,
    batches: Vec<BatchEdit>,
}

/// Whether a definition file meets its own rules, or nothing for any other file.
fn validity(catalog: &mut Catalog, file: &str) -> Option<std::result::Result<(), Faults>> {
    Some(match file {
        _ if Catalog::holds::<SheetDef>(file) => catalog.contents::<SheetDef>(file).validity,
        _ if Catalog::holds::<AnimationDef>(file) => catalog.contents::<AnimationDef>(file).validity,
        _ if Catalog::holds::<SceneDef>(file) => catalog.contents::<SceneDef>(file).validity,
        _ if Catalog::holds::<SpriteGroupDef>(file) => catalog.contents::<SpriteGroupDef>(file).validity,
        _ => return None,
    })
}

fn is_definition(file: &str) -> bool {
    let kinds = [
        is_tiled_file,
        gondwana_formats::internal::is_ldtk_project,
        Catalog::holds::<SheetDef>,
        Catalog::holds::<AnimationDef>,
        Catalog::holds::<SceneDef>,
        Catalog::holds::<SpriteGroupDef>,
    ];
    kinds.iter().any(|holds| holds(file))
}

impl World {
    /// Keeps, from now on, what [`World::reload_file`] needs. Call it before any scene is loaded.
    pub fn watch_files(&mut self) {
        let definitions = self.library.catalog.files().all_files().into_iter().filter(|file| is_definition(file));
        let digests = definitions.filter_map(|file| Some((file.clone(), self.file_digest(&file)?))).collect();
        self.watch = Some(Box::new(Watch { digests, ..Watch::default() }));
    }

    /// Applies a saved file, and then any that were refused and now fit. If it is refused, nothing changes.
    ///
    /// A file that is gone or empty is usually about to be written anew, so its last good version goes on.
    pub fn reload_file(&mut self, path: &str) -> Result<FileReload> {
        let mut outcome = FileReload::default();
        let file = self.library.catalog.files().resolve(path).unwrap_or_else(|_| path.to_owned());
        if self.watch.is_some() && self.fonts.shelf.has_asked_for(&file) {
            self.reload_font(&file, &mut outcome)?;
            self.reloads.extend(outcome.applied.iter().map(|_| Default::default()));
            // A font's page may be some sheet's image too.
            if !self.library.has_asked_for_image(&file) {
                return Ok(outcome);
            }
        }
        if self.watch.is_some() && is_shader_file(&file) && self.file_digest(&file).is_some() {
            outcome.applied.extend(self.library.reload_program(&file)?.then_some(file));
            return Ok(outcome);
        }
        if self.watch.is_some() && is_video_file(&file) {
            if self.library.catalog.files().length(&file).is_some_and(|bytes| bytes > 0)
                && self.library.reload_film(&file)?
            {
                self.refit_videos();
                self.reloads.push(Default::default());
                outcome.applied.push(file);
            }
            return Ok(outcome);
        }
        let Some(mut watch) = self.watch.take() else { return Ok(outcome) };
        watch.refused.remove(&file);
        // Whatever is being read on another thread may be of the old file.
        self.errands.rooms.clear();
        self.errands.are_stale = true;
        self.library.forget_early_images();
        let is_of_use = is_definition(&file)
            || !self.library.catalog.maps_using(&file).is_empty()
            || self.library.has_asked_for_image(&file);
        let result = match is_of_use && self.file_digest(&file).is_some() {
            true => self.reload_saved(&mut watch, file.clone(), &mut outcome),
            false if self.is_sound_file_in_use(&file) && self.file_digest(&file).is_some() => {
                self.reload_sound_file(&file, &mut outcome)
            }
            false => Ok(()),
        };
        while result.is_ok() && self.reload_some_refused(&mut watch, &[], &mut outcome) {}
        self.watch = Some(watch);
        outcome.applied.dedup();
        let is_there = self.library.catalog.files().length(&file).is_some_and(|bytes| bytes > 0);
        result.and_then(|()| if is_there { self.reload_rooms(&file, &mut outcome) } else { Ok(()) }).map(|()| outcome)
    }

    /// Goes back to a snapshot of this world. Pictures, sheets and fonts that have been reloaded since stay so, and
    /// what shows them follows. Other files count as not yet reloaded.
    #[doc(hidden)]
    pub fn return_to(&mut self, snapshot: Snapshot) {
        let missed = self.reloads[snapshot.reloads..].to_vec();
        self.put_back(snapshot);
        if !missed.is_empty() {
            let watch = self.watch.take();
            missed
                .iter()
                .for_each(|refresh| self.refresh_figures(refresh, watch.as_ref().map_or(&[], |it| &it.batches)));
            self.watch = watch;
            self.fit_texts();
            self.refit_videos();
        }
    }

    fn file_digest(&self, file: &str) -> Option<u64> {
        let bytes = self.library.catalog.files().read(file).ok()?;
        (!bytes.trim_ascii().is_empty()).then(|| digest_of(bytes))
    }

    fn reload_saved(&mut self, watch: &mut Watch, file: String, outcome: &mut FileReload) -> Result<()> {
        let alone = [file];
        let Err((fault, is_valid_alone)) = self.reload_together(watch, &alone, outcome) else { return Ok(()) };
        if is_valid_alone && self.reload_some_refused(watch, &alone, outcome) {
            return Ok(());
        }
        watch.refused.extend(alone.into_iter().filter(|_| is_valid_alone));
        Err(fault)
    }

    /// Tries `files` with all that were refused, then with each, since an edit may span several files.
    fn reload_some_refused(&mut self, watch: &mut Watch, files: &[String], outcome: &mut FileReload) -> bool {
        let refused: Vec<String> = watch.refused.iter().cloned().collect();
        let mut choices = (refused.len() > 1).then_some(&refused[..]).into_iter().chain(refused.chunks(1));
        choices.any(|others| self.reload_together(watch, &[files, others].concat(), outcome).is_ok())
    }

    /// All or nothing. A fault comes with whether the definitions among the files meet their own rules.
    fn reload_together(
        &mut self,
        watch: &mut Watch,
        saved: &[String],
        outcome: &mut FileReload,
    ) -> std::result::Result<(), (String, bool)> {
        // A map is read again whenever a tileset, template or image of its is saved.
        let maps: BTreeSet<String> = saved.iter().flat_map(|file| self.library.catalog.maps_using(file)).collect();
        let files = &saved.iter().chain(maps.iter().filter(|map| !saved.contains(map))).cloned().collect::<Vec<_>>();
        let before = self.library.clone();
        files.iter().for_each(|file| self.library.catalog.forget(file));
        let checked = files.iter().try_for_each(|file| validity(&mut self.library.catalog, file).unwrap_or(Ok(())));
        let checked = checked.map_err(|faults| (faults.to_string(), false));
        // A map's fault may lie in another file, so it is tried again when that one is saved.
        let read = |map: &String| self.library.catalog.contents::<SceneDef>(map).validity;
        let checked =
            checked.and_then(|()| maps.iter().try_for_each(read).map_err(|faults| (faults.to_string(), true)));
        let edits = checked.and_then(|()| self.plan_edits(watch, files).map_err(|fault| (fault, true)));
        let edits = edits.inspect_err(|_| self.library = before)?;

        for file in saved {
            let defines = is_definition(file) || gondwana_formats::Export::is_at(self.library.catalog.files(), file);
            let digest = defines.then(|| self.file_digest(file)).flatten();
            let is_new = digest.map(|digest| watch.digests.insert(file.clone(), digest) != Some(digest));
            if watch.refused.remove(file)
                | is_new
                    .unwrap_or(edits.library.any_image || (!maps.is_empty() && !self.library.has_asked_for_image(file)))
            {
                outcome.applied.push(file.clone());
            }
        }
        self.apply_edits(watch, edits, outcome);
        Ok(())
    }

    fn plan_edits(&mut self, watch: &mut Watch, files: &[String]) -> Result<Edits> {
        watch.scenes.retain(|record| self.is_valid(record.scene.into()));
        watch.batches.retain(|batch| self.is_valid(batch.scene.into()));
        let mut library = self.library.refresh(files)?;
        let scenes = self.plan_scenes(&watch.scenes, files, &mut library.notices)?;
        let batches = self.plan_batches(watch, &scenes, files)?;
        let edits = Edits { library, scenes, batches };
        self.check_dropped_frames(&edits).map_err(|message| {
            let sheet = files.iter().find(|file| Catalog::holds::<SheetDef>(file) || !is_definition(file));
            format!("{}: {message}", sheet.unwrap_or(&files[0]))
        })?;
        Ok(edits)
    }

    fn apply_edits(&mut self, watch: &mut Watch, Edits { library, scenes, batches }: Edits, outcome: &mut FileReload) {
        self.refresh_figures(&library, &watch.batches);
        outcome.notices.extend(library.notices);
        if library.any_image || !library.reshaped.is_empty() {
            self.reloads.push(Refresh { reshaped: library.reshaped, any_image: true, ..Refresh::default() }.into());
        }
        let mut spare_layers = Vec::new();
        for edit in scenes {
            spare_layers.extend(self.apply_scene_edit(&mut watch.scenes, edit, outcome));
        }
        for edit in batches {
            self.apply_batch_edit(&mut watch.batches, edit, &mut outcome.notices);
        }
        // Last, as sprites may have been moved off them.
        spare_layers.into_iter().for_each(|layer| self.remove(layer.into()));
        self.clamp_cameras();
    }
}
