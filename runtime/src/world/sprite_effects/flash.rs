//! A sprite's colours on their way back from one that it has been given all over.

use crate::base::ramp::{Glide, Ramp};
use crate::{Result, Sprite, SpriteId, World};
use gondwana_formats::Color;

/// Shares go in steps, so that a crowd has fewer pictures between it. It divides 255, and is off by one level at most.
const LEVEL_STEP: u8 = 3;

#[derive(Clone)]
pub(super) struct Flash {
    pub color: Color,
    pub glide: Glide,
    pub amount: f64,
    /// It is shown whole in the frame after this tick.
    began: u64,
}

impl Sprite {
    /// The colour that it is flashing, with the share of it as its alpha.
    #[inline]
    pub(crate) fn flash(&self) -> Option<Color> {
        let Flash { color, amount, .. } = self.effects.as_ref()?.flash.as_ref()?;
        Some(Color { a: (f64::from(color.a) * amount / f64::from(LEVEL_STEP) + 0.5) as u8 * LEVEL_STEP, ..*color })
    }
}

impl World {
    #[doc(hidden)]
    pub fn flash_sprite(&mut self, id: SpriteId, color: Color, ramp: Ramp) -> Result<()> {
        self.library.load_program("flash")?;
        let flash = Flash { color, glide: Glide { from: 1.0, to: 0.0, ramp }, amount: 1.0, began: self.tick };
        self.edit_effects(id, |effects| effects.flash = Some(flash));
        Ok(())
    }
}

impl Flash {
    /// Says whether it is over.
    pub fn advance(&mut self, dt: f64, tick: u64) -> bool {
        let (amount, is_over) = if tick == self.began { (1.0, false) } else { self.glide.advance(dt) };
        self.amount = amount.clamp(0.0, 1.0);
        is_over
    }
}
