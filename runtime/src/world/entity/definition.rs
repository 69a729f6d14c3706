//! Entities from their definitions, and back.

use super::Attachment;
use crate::{Result, SpriteId, World};
use gondwana_formats::{BehaviourDef, EntityDef, PictureDef, limits};

impl World {
    /// Applies what differs between two versions of a sprite's definition. A new sprite has no `old` one.
    pub(crate) fn define_entity(
        &mut self,
        id: SpriteId,
        old: Option<&EntityDef>,
        new: Option<&EntityDef>,
    ) -> Result<()> {
        if old == new {
            return Ok(());
        }
        let plain = EntityDef::default();
        let (old, new) = (old.unwrap_or(&plain), new.unwrap_or(&plain));
        if old.pictures != new.pictures {
            let pictures = new.pictures.iter().map(|def| self.defined_picture(def));
            let mut pictures = pictures.collect::<Result<Vec<_>>>()?;
            pictures.resize_with(pictures.len().max(1), Default::default);
            self.entity_mut(id).pictures = pictures;
        }
        if old.facing != new.facing {
            self.entity_mut(id).set_yaw(new.facing);
        }
        if old.elevation != new.elevation {
            self.entity_mut(id).height = new.elevation.clamp(-f64::from(limits::PIXELS), limits::PIXELS.into());
        }
        if old.behaviours != new.behaviours {
            self.define_attachments(id, &new.behaviours);
        }
        Ok(())
    }

    /// An attachment whose script is still listed keeps its number, and so its state.
    fn define_attachments(&mut self, id: SpriteId, defs: &[BehaviourDef]) {
        let attachments = std::mem::take(&mut self.entity_mut(id).attachments);
        let (mut defined, own): (Vec<_>, Vec<_>) = attachments.into_iter().partition(|old| old.is_defined);
        let listed = defs.iter().map(|def| {
            let kept = defined.iter().position(|old| old.def.script == def.script).map(|place| defined.remove(place));
            let number = kept.map_or_else(|| self.entities.next_number(), |kept| kept.number);
            Attachment { number, def: def.clone(), is_defined: true }
        });
        let attachments = listed.chain(own).collect();
        self.entity_mut(id).attachments = attachments;
        self.entities.waiting.push_back(id);
    }

    pub(crate) fn entity_def(&self, id: SpriteId) -> EntityDef {
        let entity = self.entity(id);
        let mut pictures: Vec<_> = entity.pictures.iter().map(|picture| picture.def.clone()).collect();
        match &pictures[..] {
            [] => pictures.push(PictureDef { is_active: false, ..PictureDef::default() }),
            [only] if *only == PictureDef::default() => pictures.clear(),
            _ => {}
        }
        let behaviours = entity.attachments.iter().map(|attachment| attachment.def.clone()).collect();
        EntityDef { behaviours, pictures, facing: entity.yaw, elevation: entity.height }
    }
}
