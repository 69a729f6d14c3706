//! What changes a sprite's size or opacity, or shakes its picture over time.

mod fade;
mod jiggle;
mod resize;

pub use jiggle::JiggleSettings;
pub use resize::Pulse;

use crate::base::digest::Digest;
use crate::base::ramp::Glide;
use crate::{SpriteId, World};
use jiggle::Jiggle;
use resize::Resize;

/// A sprite has these only while one of them is running.
#[derive(Clone, Default)]
pub(crate) struct SpriteEffects {
    resize: Option<Resize>,
    fade: Option<Glide>,
    jiggle: Option<Jiggle>,
}

impl SpriteEffects {
    pub(crate) fn digest(&self, digest: &mut Digest) {
        self.resize.iter().for_each(|resize| resize.digest(digest));
        self.fade.iter().for_each(|fade| digest.add(fade));
        self.jiggle.iter().for_each(|jiggle| jiggle.digest(digest));
    }
}

impl World {
    /// Advances a sprite's resize, fade and jiggle.
    #[inline]
    pub(crate) fn step_sprite_effects(&mut self, id: SpriteId, dt: f64) {
        let sprite = &self.sprites[id];
        if sprite.effects.is_some() && !sprite.removed {
            self.step_resize(id, dt);
            self.step_fade(id, dt);
            self.edit_effects(id, |effects| effects.jiggle.take_if(|jiggle| jiggle.advance(dt)));
        }
    }

    fn edit_effects<R>(&mut self, id: SpriteId, edit: impl FnOnce(&mut SpriteEffects) -> R) -> R {
        let place = &mut self.sprites[id].effects;
        let result = edit(place.get_or_insert_default());
        place.take_if(|effects| effects.resize.is_none() && effects.fade.is_none() && effects.jiggle.is_none());
        result
    }
}
