//! Applies to loaded sprites only the fields and entries that differ between two versions of their definitions.

use super::matching::Matching;
use super::scenes::SceneEdit;
use crate::assets::library::fault_in;
use crate::loading::scenes::apply_enabling;
use crate::world::origins::{Batch, SpriteRecord, Watch};
use crate::{Piece, Result, SceneId, SpriteChoice, SpriteId, World};
use gondwana_formats::{Catalog, Located, SceneDef, SpriteDef, SpriteGroupDef, limits, unknown_name};
use std::sync::Arc;

pub(super) struct BatchEdit {
    /// Its place among the batches.
    batch: usize,
    /// Each new entry, with the one that it continues.
    entries: Vec<(SpriteRecord, Option<SpriteRecord>)>,
    removed: Vec<SpriteId>,
}

impl SpriteRecord {
    pub fn def(&self) -> &SpriteDef {
        &self.group.def.sprites[self.place]
    }

    fn fault(&self, message: &str) -> String {
        let sprite = self.def().name.as_ref().map_or("a sprite".into(), |name| format!("sprite '{name}'"));
        fault_in(&self.group.file, &self.def().extra, format!("{sprite} of '{}': {message}", self.group.def.key))
    }
}

impl BatchEdit {
    /// The sprites that will be gone, or will show something else.
    pub fn replaced(&self) -> impl Iterator<Item = SpriteId> {
        let restyled = self.entries.iter().filter_map(|(new, old)| {
            let (new, old) = (new.def(), old.as_ref()?);
            old.sprite.filter(|_| (&new.frame, &new.animation) != (&old.def().frame, &old.def().animation))
        });
        restyled.chain(self.removed.iter().copied())
    }
}

fn entries_of(groups: &[Located<SpriteGroupDef>]) -> impl Iterator<Item = SpriteRecord> {
    groups.iter().cloned().map(Arc::new).flat_map(|group| {
        (0..group.def.sprites.len()).map(move |place| SpriteRecord { group: group.clone(), place, sprite: None })
    })
}

/// By Id, then nickname, then place and look together. Entries with neither name are then known by one of the two.
fn match_entries<'a>(old: &'a [SpriteRecord], new: &'a [SpriteRecord]) -> Matching<'a, SpriteRecord> {
    let spot = |entry: &'a SpriteRecord| (&entry.def().layer, entry.def().position.map(f64::to_bits));
    let look = |entry: &'a SpriteRecord| (&entry.def().frame, &entry.def().animation);
    let is_nameless = |entry: &SpriteRecord| entry.def().id.is_none() && entry.def().name.is_none();
    // Tiled never gives an object another id, and lets many share a name.
    let is_numbered = |entry: &SpriteRecord| entry.def().map().is_some() && entry.def().id.is_some();
    Matching::new(old, new)
        .by(|entry, _| entry.def().id)
        .by(|entry, _| entry.def().name.as_ref().filter(|_| !is_numbered(entry)))
        .by(|entry, _| (!is_numbered(entry)).then(|| (spot(entry), look(entry))))
        .by(|entry, _| is_nameless(entry).then(|| spot(entry)))
        .by(|entry, _| is_nameless(entry).then(|| (&entry.group.file, look(entry))))
}

impl World {
    /// Notes the sprites that `groups` have just given to a scene, which their entries call `scene_name`.
    pub(crate) fn note_sprites(
        &mut self,
        (scene, scene_name): (SceneId, &str),
        choice: &SpriteChoice,
        groups: &[Located<SpriteGroupDef>],
        made: &[SpriteId],
    ) {
        let Some(mut watch) = self.watch.take() else { return };
        let is_live = |entry: &SpriteRecord| entry.sprite.is_some_and(|id| self.is_valid(id.into()));
        // A game that loads wave after wave would otherwise be given a new entry once for each of them.
        let is_superseded =
            |batch: &Batch| (batch.scene, &batch.choice) == (scene, choice) && !batch.entries.iter().any(is_live);
        watch.batches.retain(|batch| self.is_valid(batch.scene.into()) && !is_superseded(batch));
        let sprites = made.iter().copied().filter(|&id| self.layers[self.sprites[id].layer].scene == scene);
        let entries = entries_of(groups).filter(|entry| entry.def().scene == scene_name);
        let entries = entries.zip(sprites).map(|(entry, id)| SpriteRecord { sprite: Some(id), ..entry }).collect();
        watch.batches.push(Batch { scene, scene_name: scene_name.to_owned(), choice: choice.clone(), entries });
        self.watch = Some(watch);
    }

    pub(super) fn plan_batches(
        &mut self,
        watch: &Watch,
        scenes: &[SceneEdit],
        files: &[String],
    ) -> Result<Vec<BatchEdit>> {
        let has_sprite_file = files.iter().any(|file| Catalog::holds::<SpriteGroupDef>(file));
        let (mut edits, mut count) = (Vec::new(), self.sprites.count());
        for (place, batch) in watch.batches.iter().enumerate() {
            let scene_edit = scenes.iter().find(|edit| edit.scene == batch.scene);
            let record = watch.scenes.iter().find(|record| record.scene == batch.scene);
            let source = scene_edit.map(|edit| &edit.source).or(record.map(|record| &record.source));
            let own = source.and_then(Located::own_sprites).filter(|_| batch.choice == SpriteChoice::All);
            let entries = match scene_edit {
                _ if has_sprite_file || (scene_edit.is_some() && own.is_some()) => {
                    entries_of(own.as_slice()).chain(self.present_entries(batch, files)?).collect()
                }
                Some(_) => batch.entries.clone(),
                None => continue,
            };
            let old_scene = record.map(|record| &*record.source.def);
            let versions = [old_scene, scene_edit.map(|edit| &*edit.source.def).or(old_scene)];
            let edit = self.plan_batch(place, batch, entries, versions)?;
            count += edit.entries.iter().filter(|(_, old)| old.is_none()).count();
            edits.push(edit);
        }
        if count > limits::SPRITES.max(self.sprites.count()) {
            return Err(format!(
                "{}: the new sprites are past the limit of {} live sprites",
                files[0],
                limits::SPRITES
            ));
        }
        Ok(edits)
    }

    fn present_entries(&mut self, batch: &Batch, files: &[String]) -> Result<Vec<SpriteRecord>> {
        let catalog = &mut self.library.catalog;
        let groups = match &batch.choice {
            SpriteChoice::All => catalog.sprite_groups_for_scene(&batch.scene_name),
            SpriteChoice::Groups(keys) => {
                let found = keys.iter().map(|key| catalog.sprite_group(key));
                // A group that is gone is no fault, and one in a file that was not saved is not this save's.
                let is_relevant = |faults: &gondwana_formats::Faults| files.contains(&faults[0].file);
                found.filter(|found| found.as_ref().map_or_else(is_relevant, |_| true)).collect()
            }
        };
        let groups = groups.map_err(|faults| faults.to_string())?;
        Ok(entries_of(&groups).filter(|entry| entry.def().scene == batch.scene_name).collect())
    }

    /// `scene` is the definition that the scene had and the one that it will have, if it came from a file.
    fn plan_batch(
        &mut self,
        place: usize,
        batch: &Batch,
        new: Vec<SpriteRecord>,
        scene: [Option<&SceneDef>; 2],
    ) -> Result<BatchEdit> {
        let matching = match_entries(&batch.entries, &new);
        let mut edit = BatchEdit { batch: place, entries: Vec::new(), removed: Vec::new() };
        for (entry, origin) in new.iter().zip(&matching.origins) {
            let old = origin.map(|place| &batch.entries[place]);
            let checked = self.check_entry(batch.scene, entry.def(), old.map(SpriteRecord::def), scene);
            checked.map_err(|message| entry.fault(&message))?;
            edit.entries.push((entry.clone(), old.cloned()));
        }
        for old in matching.left_over().into_iter().map(|place| &batch.entries[place]) {
            // The sprites of a deleted file stay, as it may be on its way to another name.
            let catalog = &mut self.library.catalog;
            let file = &old.group.file;
            match catalog.files().exists(file) && catalog.contents::<SpriteGroupDef>(file).validity.is_ok() {
                true => edit.removed.extend(old.sprite),
                false => edit.entries.push((old.clone(), Some(old.clone()))),
            }
        }
        Ok(edit)
    }

    fn check_entry(
        &mut self,
        scene: SceneId,
        new: &SpriteDef,
        old: Option<&SpriteDef>,
        versions: [Option<&SceneDef>; 2],
    ) -> Result<()> {
        let [had_layer, has_layer] =
            versions.map(|def| def.is_some_and(|def| def.layers.iter().any(|layer| layer.id == new.layer)));
        let stays_put = old.is_some_and(|old| old.layer == new.layer);
        if !has_layer && (had_layer || !(stays_put || self.find_layer(scene, &new.layer).is_some())) {
            let live = self.layers_of(scene).filter_map(|(_, layer)| layer.name.as_ref());
            let defined = versions[1].into_iter().flat_map(|def| &def.layers).map(|layer| &layer.id);
            return Err(unknown_name("layer", &new.layer, live.chain(defined).filter(|&name| *name != new.layer)));
        }
        if old == Some(new) {
            return Ok(());
        }
        if let Some(profile) = &new.collider.profile {
            let key = gondwana_formats::collision_key;
            let mut defined = versions[1].into_iter().flat_map(|def| &def.profiles);
            if !defined.any(|other| key(&other.name) == key(profile)) {
                self.scenes[scene].rules.profile(profile)?;
            }
        }
        self.library.load_references(new.frame.as_ref(), new.animation.as_deref())
    }

    pub(super) fn apply_batch_edit(&mut self, batches: &mut [Batch], edit: BatchEdit, notices: &mut Vec<String>) {
        let batch = &mut batches[edit.batch];
        edit.removed.into_iter().for_each(|sprite| self.remove(sprite.into()));
        batch.entries.clear();
        for (mut entry, old) in edit.entries {
            entry.sprite = old.as_ref().and_then(|old| old.sprite);
            let applied = match (&old, entry.sprite.filter(|&id| self.is_valid(id.into()))) {
                (None, _) => self.add_defined_sprite(batch.scene, entry.def()).map(|id| {
                    self.announce_sprite(id);
                    entry.sprite = Some(id);
                }),
                (Some(old), Some(id)) if old.def() != entry.def() => self.edit_sprite(id, old.def(), entry.def()),
                _ => Ok(()),
            };
            // The game may have removed or renamed the layer.
            notices.extend(applied.err().map(|message| entry.fault(&format!("a restart is needed: {message}"))));
            batch.entries.push(entry);
        }
    }

    pub(in crate::loading) fn edit_sprite(&mut self, id: SpriteId, old: &SpriteDef, new: &SpriteDef) -> Result<()> {
        macro_rules! edited {
            ($($($field:ident).+),+) => { $(new.$($field).+ != old.$($field).+)||+ };
        }
        macro_rules! take_if_edited {
            ($($field:ident => $target:expr, $value:expr;)+) => {$(if edited!($field) {
                $target = $value;
            })+};
        }
        let scene = self.layers[self.sprites[id].layer].scene;
        let sprite = &mut self.sprites[id];
        take_if_edited! {
            id => sprite.guid, new.id.map(Box::new);
            visible => sprite.figure.visible, new.visible;
            z => sprite.figure.z, new.z;
            fog => sprite.figure.fog, new.fog;
            align_x => sprite.align_x, new.align_x;
            align_y => sprite.align_y, new.align_y;
            nudge => sprite.nudge, new.nudge.into();
        }
        sprite.follow_map(Some(old), new);
        if edited!(rotation) {
            sprite.set_rotation(new.rotation);
        }
        self.note_labels(id);
        if edited!(name) {
            self.rename_sprite(id, new.name.as_deref());
        }
        if edited!(position) {
            self.place_sprite(id, new.position.into());
        }

        let (piece, restarts) = (Piece::Sprite(id), edited!(animation, start_animation));
        if restarts {
            self.clear_animation(piece);
        }
        if restarts || (edited!(frame) && !self.animator(piece).is_some_and(|animator| animator.playing)) {
            let frame = new.frame.as_ref().map(|frame| self.library.referenced_frame(frame)).transpose()?;
            self.sprites[id].figure.set_frame(frame, &self.library);
        }
        if restarts {
            self.define_playback(piece, new.animation.as_deref(), new.start_animation)?;
        }

        let figure = &mut self.sprites[id].figure;
        if edited!(collider.insets, collider.insets_by_frame) {
            figure.collider.set_insets(new.collider.insets);
            figure.set_insets_by_frame(new.collider.insets_by_frame, &self.library);
        }
        if edited!(collider.collision, collider.collision_by_frame, collisions_enabled) {
            figure.collider.set_kind(new.collider.collision);
            figure.set_collision_by_frame(new.collider.collision_by_frame, &self.library);
            apply_enabling(&mut figure.collider, new.collisions_enabled);
        }
        self.follow_map_body(id, Some(old), new);
        let figure = &mut self.sprites[id].figure;
        if edited!(collider.profile) {
            let rules = &self.scenes[scene].rules;
            let named = new.collider.profile.as_ref().map(|name| rules.profile(name)).transpose()?;
            figure.collider.filter = named.or(Some(rules.for_sprites()));
        }
        if edited!(layer) && self.sprites[id].parent().is_none() {
            self.transfer_sprite(id, self.named_layer(scene, &new.layer)?);
        }
        if edited!(size)
            || (new.size == [0, 0] && if self.size_sprites_to_layer { edited!(layer) } else { edited!(frame) })
        {
            self.sprites[id].size = self.defined_size(id, new);
        }
        self.define_entity(id, old.entity(), new.entity())
    }
}
