//! Follows what each definition refers to. Values that break a file's own rules have been reported, and are skipped.

use super::Survey;
use crate::assets::image_files::OpenImage;
use crate::assets::library::locate_frame;
use crate::loading::scenes::defined_grid;
use crate::world::collision::CollisionRules;
use glam::IVec2;
use gondwana_formats::{
    AnimationDef, ColliderDef, CollisionType, Edges, Extra, Fault, FrameRef, Located, SceneDef, SheetDef,
    SoundGroupDef, SpriteDef, SpriteGroupDef, collision_key, unknown_name,
};
use std::collections::BTreeSet;

/// The record that makes a reference.
struct Site<'a> {
    file: &'a str,
    record: &'a Extra,
    subject: &'a dyn Fn() -> String,
}

fn is_blank(name: &str) -> bool {
    name.trim().is_empty()
}

impl Survey {
    /// Each `message` is listed once for a file, however many records it is true of.
    fn report(&mut self, site: &Site, message: &str, is_warning: bool) {
        let describe = || Fault::new(site.file, format!("{}: {message}", (site.subject)())).at_line(site.record.line());
        self.findings.add_once(site.file, message, is_warning, describe);
    }

    /// Fails if there is no such file. A broken one is reported under its own name, once, and has no size.
    pub(super) fn image_size(&mut self, path: &str) -> Result<Option<(u32, u32)>, String> {
        let files = self.catalog.files();
        let file = files.resolve(path).map_err(|fault| fault.to_string())?;
        Ok(*self.images.entry(file).or_insert_with_key(|file| {
            let image = OpenImage::open(files, file, &[], &mut Vec::new()).and_then(|opened| opened.decode(None));
            image.map(|image| (image.width(), image.height())).map_err(|fault| self.findings.fault(fault)).ok()
        }))
    }

    pub(super) fn check_sheet(&mut self, sheet: &Located<SheetDef>) {
        let Located { file, def } = sheet;
        let subject = &|| format!("sheet '{}'", def.name);
        let size = match sheet.image_path(self.catalog.files()) {
            _ if matches!(&def.image, gondwana_formats::ImageSource::File(path) if is_blank(path)) => return,
            Ok(path) => self.image_size(&path),
            Err(fault) => return self.findings.fault(fault),
        };
        let (width, height) = match size {
            Ok(Some(size)) => size,
            Ok(None) => return,
            Err(message) => return self.report(&Site { file, record: &def.extra, subject }, &message, false),
        };
        let largest = gondwana_formats::limits::IMAGE_SIDE as u32;
        for region in &def.regions {
            let alone = SheetDef { regions: vec![region.clone()], ..SheetDef::default() };
            // What is wrong on any image is a fault of the file alone.
            let own = alone.validate_against_image(largest, largest);
            for message in alone.validate_against_image(width, height).iter().filter(|message| !own.contains(message)) {
                self.report(&Site { file, record: &region.extra, subject }, message, false);
            }
        }
    }

    /// Whether a script may make what no file has. A path out of the game is not the name of such a thing.
    fn may_be_made(&self, made: &super::Names, name: &str) -> bool {
        made.any_computed && !self.catalog.files().leaves_game(name)
    }

    /// Gives the frame's collision type and insets, if they are known.
    fn check_frame(&mut self, site: &Site, frame: Option<&FrameRef>) -> Option<(CollisionType, Edges)> {
        let FrameRef { sheet, region, x, y } =
            frame.filter(|frame| !is_blank(&frame.sheet) && frame.x.min(frame.y) >= 0)?;
        let found = self.sheets.find(&mut self.catalog, sheet);
        let sheet =
            found.map_err(|message| self.report(site, &message, self.may_be_made(&self.sheets.made, sheet))).ok()??;
        let index = locate_frame(&sheet.def, region, IVec2::new(*x, *y));
        let region = &sheet.def.regions[index.map_err(|message| self.report(site, &message, false)).ok()?];
        let own = region.frames.iter().find(|frame| (frame.x, frame.y) == (*x, *y));
        let collision = own.and_then(|frame| frame.collision).unwrap_or(region.collision);
        Some((collision, own.and_then(|frame| frame.insets).unwrap_or(region.insets)))
    }

    /// A file's tile or sprite takes nothing from its frame unless it asks to. Gives the frame's insets.
    fn check_body(&mut self, site: &Site, frame: Option<&FrameRef>, collider: &ColliderDef) -> Option<Edges> {
        let (collision, insets) = self.check_frame(site, frame)?;
        let is_ignored = collider.collision == CollisionType::None && !collider.collision_by_frame;
        if collision == CollisionType::Blocking && is_ignored {
            self.report(site, "its frame is Blocking, but it does not collide; set CollisionTypeByFrame to true", true);
        }
        Some(insets)
    }

    fn check_animation_key(&mut self, site: &Site, key: Option<&str>) {
        let Some(key) = key.filter(|key| !is_blank(key)) else { return };
        if let Err(message) = self.animations.find(&mut self.catalog, key) {
            self.report(site, &message, self.may_be_made(&self.animations.made, key));
        }
    }

    pub(super) fn check_animation(&mut self, Located { file, def }: &Located<AnimationDef>) {
        for (index, step) in def.frames.iter().enumerate() {
            let subject = &|| format!("animation '{}', Frames[{index}]", def.key);
            self.check_frame(&Site { file, record: &def.extra, subject }, Some(&step.frame));
        }
        let subject = &|| format!("the animation after '{}'", def.key);
        self.check_animation_key(&Site { file, record: &def.extra, subject }, def.next.as_deref());
    }

    pub(super) fn check_scene(&mut self, Located { file, def }: &Located<SceneDef>) {
        for layer in &def.layers {
            let grid = defined_grid(layer);
            let is_sound = crate::Grid { wrap: Default::default(), ..grid }.validate().is_ok();
            if let Some(message) = grid.validate().err().filter(|_| is_sound) {
                let message = format!("layer '{}': {message}", layer.id);
                self.findings.fault(Fault::new(file, message).at_line(layer.extra.line()));
            }
            for tile in &layer.tiles {
                let subject = &|| format!("layer '{}', tile ({}, {})", layer.id, tile.x, tile.y);
                let site = Site { file, record: &tile.extra, subject };
                self.check_body(&site, tile.frame.as_ref(), &tile.collider);
                self.check_animation_key(&site, tile.animation.as_deref());
            }
        }
    }

    pub(super) fn check_sounds(&mut self, Located { file, def }: &Located<SoundGroupDef>) {
        let is_valid = self.catalog.contents::<SoundGroupDef>(file).validity.is_ok();
        for sound in &def.sounds {
            // Only a key that has been met before can be one that two files define.
            if !self.sounds.add_key(&sound.key) && is_valid {
                self.catalog.sound(&sound.key).err().into_iter().flatten().for_each(|fault| self.findings.fault(fault));
            }
            let sound = Located { file: file.clone(), def: std::sync::Arc::new(sound.clone()) };
            match is_valid.then(|| sound.audio_path(self.catalog.files())) {
                Some(Ok(path)) => self.sounds.add_file(path),
                Some(Err(fault)) => self.findings.fault(fault),
                None => {}
            }
        }
    }

    pub(super) fn check_sprites(&mut self, groups: &[Located<SpriteGroupDef>]) {
        let mut scenes = BTreeSet::new();
        for Located { file, def: group } in groups {
            for sprite in &group.sprites {
                let name = || sprite.name.as_ref().map_or("a sprite".into(), |name| format!("sprite '{name}'"));
                let site = Site { file, record: &sprite.extra, subject: &|| format!("{} of '{}'", name(), group.key) };
                let ColliderDef { insets, insets_by_frame, collision, collision_by_frame, .. } = sprite.collider;
                let of_frame = self.check_body(&site, sprite.frame.as_ref(), &sprite.collider).unwrap_or_default();
                let collides = collision != CollisionType::None || collision_by_frame;
                if collides && of_frame != Edges::ZERO && insets == Edges::ZERO && !insets_by_frame {
                    let message = "its frame has insets, but its body has none; set AdjustCollisionAreaByFrame to true";
                    self.report(&site, message, true);
                }
                self.check_animation_key(&site, sprite.animation.as_deref());
                if !is_blank(&sprite.scene) {
                    self.check_placing(&site, sprite);
                    scenes.insert(&sprite.scene);
                }
            }
        }
        // For the Ids and nicknames that two files share.
        for scene in scenes {
            let clashes = self.catalog.sprite_groups_for_scene(scene).err().into_iter().flatten();
            clashes.for_each(|fault| self.findings.fault(fault));
        }
    }

    fn check_placing(&mut self, site: &Site, sprite: &SpriteDef) {
        let level = self.levels.get(&sprite.scene).cloned().map(Some).map(Ok);
        let scene = match (
            level.unwrap_or_else(|| self.scenes.find(&mut self.catalog, &sprite.scene)),
            self.scenes.draft(&sprite.scene),
        ) {
            (_, Some(draft)) => draft.def.clone(),
            (Ok(None), _) => return,
            (Ok(Some(found)), _) if found.def.id == sprite.scene => found.def,
            // A sprite joins a scene by its ID, never by its path.
            (Ok(Some(found)), _) => {
                return self.report(site, &unknown_name("scene", &sprite.scene, [&found.def.id]), false);
            }
            (Err(_), _)
                if self.prefab_shelves.contains(&sprite.scene) || sprite.scene.eq_ignore_ascii_case("prefabs") =>
            {
                return;
            }
            (Err(message), _) => {
                let may_be_prefab = self.any_computed_prefab && sprite.name.is_some();
                return self.report(
                    site,
                    &message,
                    may_be_prefab || self.may_be_made(&self.scenes.made, &sprite.scene),
                );
            }
        };
        let layers = || scene.layers.iter().map(|layer| &layer.id).chain(&self.script_layers.literal);
        if !is_blank(&sprite.layer) && !layers().any(|name| *name == sprite.layer) {
            let message = unknown_name("layer", &sprite.layer, layers());
            self.report(site, &message, self.script_layers.any_computed);
        }
        let Some(profile) = sprite.collider.profile.as_ref().filter(|name| !is_blank(name)) else { return };
        let built_in = CollisionRules::default();
        let own = scene.profiles.iter().map(|profile| &profile.name).chain(&self.script_profiles.literal);
        let known: Vec<_> = built_in.profile_names().chain(own).collect();
        if !known.iter().any(|name| collision_key(name) == collision_key(profile)) {
            let message = unknown_name("collision profile", profile, known);
            self.report(site, &message, self.script_profiles.any_computed);
        }
    }
}
