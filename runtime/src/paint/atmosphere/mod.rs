//! Stages particles, lights and darkness. All are tinted pictures of white discs and gradients, made once.

mod casters;
mod discs;
mod glows;
mod lighting;
mod particles;
mod shadowed_glows;
mod shadows;

use super::Canvas;
use super::lens::Lens;
use super::order::Rank;
use crate::base::geometry::Grid;
use crate::render::Pictures;
use crate::{Atmosphere, Drawing};
use gondwana_formats::Rect;

/// Particles, lights and holes are left out of a frame that has covered this many pixels with them.
const PIXELS_PER_FRAME: i64 = 1 << 29;
/// What each costs besides its pixels, so that there are at most two million.
const PIXELS_PER_ITEM: i64 = 256;
/// What it costs to look for one more copy on a wrapping layer.
const PIXELS_PER_TRY: i64 = 16;

/// What one frame hands to the next.
#[derive(Default)]
pub(super) struct AtmosphereMemory {
    discs: discs::Discs,
    glows: glows::Glows,
    budget: Budget,
    /// Apart from the other, so that past it a light loses only its shadows.
    shadow_budget: Budget,
    casters: casters::CasterMemory,
    shadowed: shadowed_glows::ShadowedGlows,
}

impl AtmosphereMemory {
    pub fn end_frame(&mut self, pictures: &mut Pictures) {
        self.glows.end_frame(pictures);
        self.shadowed.end_frame(pictures);
    }

    pub fn shadow_bytes(&self) -> usize {
        self.shadowed.bytes
    }

    pub fn begin_sweep(&mut self) {
        (self.budget, self.shadow_budget) = Default::default();
        self.casters.clear();
    }
}

/// Bounds the time and memory of a frame, whatever the counts, sizes, zoom and wrapping.
#[derive(Default)]
struct Budget {
    spent: i64,
}

impl Budget {
    #[inline]
    fn is_spent(&self) -> bool {
        self.spent >= PIXELS_PER_FRAME
    }

    /// Says whether there was anything left for an item that covers `rect`.
    #[inline]
    fn spend(&mut self, rect: Rect, clip: Rect) -> bool {
        let was_spent = self.is_spent();
        self.spent += PIXELS_PER_ITEM + i64::from(rect.w.min(clip.w)) * i64::from(rect.h.min(clip.h));
        !was_spent
    }

    /// Pays for a search for copies. A frame cannot fail, so what has more in view than the limit was left out.
    #[inline]
    fn spend_on_search(&mut self, tried: crate::Result<i32>) {
        self.spent += PIXELS_PER_TRY * i64::from(tried.unwrap_or(1) - 1);
    }
}

impl Canvas<'_> {
    /// Stages every copy, since particles and holes repeat by themselves on a wrapping layer.
    pub(super) fn stage_atmosphere(
        &mut self,
        drawing: &Drawing,
        atmosphere: &Atmosphere,
        grid: &Grid,
        lens: &Lens,
        rank: Rank,
    ) {
        match atmosphere {
            _ if self.atmosphere.budget.is_spent() => {}
            Atmosphere::Particles(particles) => self.stage_particles(drawing, particles, grid, lens, rank),
            Atmosphere::Light(light) => self.stage_light(drawing, light, grid, lens, rank),
            Atmosphere::Darkness(darkness) => self.stage_darkness(drawing, darkness, grid, lens, rank),
            Atmosphere::Emitter(_) | Atmosphere::LightGroup(_) | Atmosphere::RevealSource(_) => {}
        }
    }
}
