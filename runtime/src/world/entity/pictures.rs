//! An entity's pictures: their textures, and which one its facing shows.

use super::Entity;
use crate::base::digest::Digest;
use crate::{FrameId, Result, SpriteId, World};
use gondwana_formats::PictureDef;

/// Keyboard diagonals lie exactly between two sides, so they are moved this many degrees off the line.
const TIE_BREAK: f64 = 0.001;
/// Past this many, missing textures are neither warned of nor remembered.
const MOST_MISSING: usize = 10_000;

#[derive(Clone, Default)]
pub struct SpritePicture {
    /// Its textures change through [`World::set_texture`], and end with one that is set.
    pub def: PictureDef,
    /// The textures that could be loaded.
    pub(crate) frames: [Option<FrameId>; PictureDef::SLOTS],
}

impl SpritePicture {
    pub(crate) fn slot_at(&self, yaw: f64) -> usize {
        let sides = match self.def.side_count {
            1 => 8,
            2 => 4,
            _ => return 0,
        };
        let (theta, slice) = (if self.def.mirror_sides { -yaw } else { yaw } + TIE_BREAK, 360.0 / sides as f64);
        (theta.rem_euclid(360.0) / slice + 0.5) as usize % sides * (PictureDef::SLOTS / sides)
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        let PictureDef { textures, side_count, color, offset, is_active, is_static, mirror_sides, cutout } = &self.def;
        digest.add((textures, side_count, is_active, is_static, mirror_sides, cutout));
        digest.numbers(*color);
        digest.numbers(*offset);
    }
}

impl Entity {
    /// The slot that one of its pictures shows.
    pub fn shown_slot(&self, picture: &SpritePicture) -> usize {
        picture.slot_at(self.yaw)
    }
}

impl World {
    /// Fills or, with `""`, empties a slot of one of a sprite's pictures. A file that cannot be shown is only a warning.
    pub fn set_texture(&mut self, id: SpriteId, (picture, slot): (usize, usize), path: &str) -> Result<()> {
        if self.entity(id).pictures[picture].def.textures.get(slot).map_or("", String::as_str) == path {
            return Ok(());
        }
        let frame = self.texture(path)?;
        let SpritePicture { def: PictureDef { textures, .. }, frames } = &mut self.entity_mut(id).pictures[picture];
        textures.resize(textures.len().max(slot + 1), String::new());
        path.clone_into(&mut textures[slot]);
        while textures.pop_if(|last| last.is_empty()).is_some() {}
        frames[slot] = frame;
        Ok(())
    }

    fn texture(&mut self, path: &str) -> Result<Option<FrameId>> {
        if path.is_empty() || self.entities.missing.contains(path) {
            return Ok(None);
        }
        let message = match self.library.image_frame(path) {
            Ok(frame) => return Ok(Some(frame)),
            Err(message) => message,
        };
        if self.library.catalog.files().leaves_game(path) {
            return Err(message);
        }
        if self.entities.missing.len() < MOST_MISSING {
            self.entities.missing.insert(path.to_owned());
            self.entities.warnings.push(format!("{message} (the texture is drawn black)"));
        }
        Ok(None)
    }

    pub(super) fn defined_picture(&mut self, def: &PictureDef) -> Result<SpritePicture> {
        let mut picture = SpritePicture { def: def.clone(), ..SpritePicture::default() };
        while picture.def.textures.pop_if(|last| last.is_empty()).is_some() {}
        for (frame, path) in picture.frames.iter_mut().zip(&def.textures) {
            *frame = self.texture(path)?;
        }
        Ok(picture)
    }

    /// Shows the missing textures that have since been saved.
    pub fn find_missing_textures(&mut self) {
        let (library, entities) = (&mut self.library, &mut self.entities);
        let count = entities.missing.len();
        entities.missing.retain(|path| library.image_frame(path).is_err());
        if entities.missing.len() == count {
            return;
        }
        for picture in entities.list.iter_mut().flat_map(|entity| &mut entity.pictures) {
            for (frame, path) in picture.frames.iter_mut().zip(&picture.def.textures) {
                if frame.is_none() && !path.is_empty() && !entities.missing.contains(path) {
                    *frame = library.image_frame(path).ok();
                }
            }
        }
    }
}
