//! A sprite's opacity on its way to another.

use crate::base::ramp::{Glide, Ramp};
use crate::world::timeline::Change;
use crate::{Happening, Sprite, SpriteId, World};

impl Sprite {
    pub fn is_fading(&self) -> bool {
        self.effects.as_ref().is_some_and(|effects| effects.fade.is_some())
    }
}

impl World {
    /// Goes from the present opacity to `to`, in place of any fade. A fade that will show shows the sprite.
    #[doc(hidden)]
    pub fn fade_sprite_along(&mut self, id: SpriteId, to: f64, ramp: Ramp) {
        let sprite = &mut self.sprites[id];
        sprite.figure.visible |= to > 0.0;
        let fade = Glide { from: sprite.opacity, to, ramp };
        self.edit_effects(id, |effects| effects.fade = Some(fade));
    }

    pub(crate) fn stop_sprite_fade(&mut self, id: SpriteId) {
        self.edit_effects(id, |effects| effects.fade = None);
    }

    pub(super) fn step_fade(&mut self, id: SpriteId, dt: f64) {
        let sprite = &mut self.sprites[id];
        let Some(fade) = sprite.effects.as_mut().and_then(|effects| effects.fade.as_mut()) else { return };
        let (opacity, is_over) = fade.advance(dt);
        sprite.opacity = opacity.clamp(0.0, 1.0);
        if is_over {
            self.events.raise(sprite.topics, id.into(), Happening::FadeComplete);
            self.timeline.end(Change::SpriteFade(id), true);
            self.stop_sprite_fade(id);
        }
    }
}
