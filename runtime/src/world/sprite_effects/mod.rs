//! What changes a sprite's size, opacity or colours, or shakes its picture over time.

mod fade;
mod flash;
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
    flash: Option<flash::Flash>,
}

impl SpriteEffects {
    pub(crate) fn digest(&self, digest: &mut Digest) {
        self.resize.iter().for_each(|resize| resize.digest(digest));
        self.fade.iter().for_each(|fade| digest.add(fade));
        self.jiggle.iter().for_each(|jiggle| jiggle.digest(digest));
        self.flash.iter().for_each(|flash| digest.add((flash.color, &flash.glide)));
    }
}

impl World {
    /// Advances a sprite's resize, fade, jiggle and flash.
    #[inline]
    pub(crate) fn step_sprite_effects(&mut self, id: SpriteId, dt: f64) {
        let sprite = &self.sprites[id];
        if sprite.effects.is_some() && !sprite.removed {
            self.step_resize(id, dt);
            self.step_fade(id, dt);
            let tick = self.tick;
            self.edit_effects(id, |effects| {
                effects.jiggle.take_if(|jiggle| jiggle.advance(dt));
                effects.flash.take_if(|flash| flash.advance(dt, tick));
            });
        }
    }

    fn edit_effects<R>(&mut self, id: SpriteId, edit: impl FnOnce(&mut SpriteEffects) -> R) -> R {
        let place = &mut self.sprites[id].effects;
        let result = edit(place.get_or_insert_default());
        place.take_if(|it| it.resize.is_none() && it.fade.is_none() && it.jiggle.is_none() && it.flash.is_none());
        result
    }
}
