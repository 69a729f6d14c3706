//! The rules of GSPR.

use std::collections::HashSet;

use super::{Check, Validate};
use crate::limits::{PIXELS, POSITION, SPRITES};
use crate::{EntityDef, PictureDef, SpriteDef, SpriteGroupDef};

impl Validate for SpriteGroupDef {
    fn validate(&self, check: &mut Check) {
        if self.sprites.len() > SPRITES {
            check.fault("Sprites", format_args!("{} sprites are past the limit of {SPRITES}", self.sprites.len()));
        }
        let (mut ids, mut names) = (HashSet::new(), HashSet::new());
        check.each("Sprites", &self.sprites, |check, sprite| {
            if let Some(id) = sprite.id.filter(|&id| !ids.insert(id)) {
                check.fault("Id", format_args!("another sprite has the Id {id}"));
            }
            if let Some(name) = sprite.name.as_ref().filter(|&name| !names.insert(name)) {
                check.fault("Nickname", format_args!("another sprite has the nickname '{name}'"));
            }
            sprite.validate(check);
        });
        check.sheet_sources(&self.sheet_sources);
        check.scene_sources(&self.scene_sources);
        check.animation_sources(&self.animation_sources);
    }
}

impl Validate for SpriteDef {
    fn validate(&self, check: &mut Check) {
        check.named("SceneId", &self.scene);
        check.named("SceneLayerId", &self.layer);
        for (key, value) in ["Position.X", "Position.Y"].into_iter().zip(self.position) {
            if !(-POSITION..=POSITION).contains(&value) {
                check.fault(
                    key,
                    format_args!("expected a finite number within the limit of {POSITION} cells, found {value:?}"),
                );
            }
        }
        check.frame(self.frame.as_ref());
        check.animation(self.animation.as_deref(), self.start_animation);
        check.range("ZOrder", self.z, 1..=i32::MAX);
        check.finite("Rotation", self.rotation);
        check.range("NudgeX", self.nudge[0], -PIXELS..=PIXELS);
        check.range("NudgeY", self.nudge[1], -PIXELS..=PIXELS);
        self.size.iter().for_each(|&side| check.range("RenderSize", side, 0..=PIXELS));
        check.insets("AdjustCollisionArea", self.collider.insets);
        self.entity().into_iter().for_each(|entity| entity.validate(check));
    }
}

impl Validate for EntityDef {
    fn validate(&self, check: &mut Check) {
        let within_limit = |check: &mut Check, key, count: usize, most: usize| {
            if count > most {
                check.fault(key, format_args!("{count} items are past the limit of {most}"));
            }
        };
        within_limit(check, "Behaviours", self.behaviours.len(), PictureDef::MOST);
        within_limit(check, "Pictures", self.pictures.len(), PictureDef::MOST);
        check.each("Behaviours", &self.behaviours, |check, behaviour| {
            check.named("Script", &behaviour.script);
        });
        check.each("Pictures", &self.pictures, |check, picture| {
            within_limit(check, "Textures", picture.textures.len(), PictureDef::SLOTS);
            check.range("SideCount", picture.side_count.into(), 0..=2);
            picture.color.iter().for_each(|&share| check.finite("Color", share));
            for &pixels in &picture.offset {
                check.finite("Offset", pixels);
                check.range("Offset", pixels as i32, -PIXELS..=PIXELS);
            }
        });
        check.finite("Facing", self.facing);
        check.finite("Elevation", self.elevation);
    }
}
