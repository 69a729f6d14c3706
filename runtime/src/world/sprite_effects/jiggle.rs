//! A wobble of a sprite's picture, which moves neither the sprite nor its body.

use crate::base::digest::{Digest, fraction, mix};
use crate::base::ramp::{Ramp, RampCurve};
use crate::{Area, Sprite, SpriteId, World};
use glam::{DVec2, dvec2};
use libm::{cos, sin};
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug)]
pub struct JiggleSettings {
    /// The greatest offset, in world pixels.
    pub intensity: DVec2,
    /// In radians a second.
    pub speed: f64,
    /// With none, it runs until it is stopped.
    pub duration: Option<f64>,
    /// The greatest change of scale.
    pub scale_intensity: f64,
    /// Whether it dies away over its duration.
    pub decays: bool,
    /// With none, they are drawn from the run's seed.
    pub phases: Option<[f64; 5]>,
}

#[derive(Clone)]
pub(super) struct Jiggle {
    settings: JiggleSettings,
    phases: [f64; 5],
    /// Of its decay. One that runs until it is stopped never gets to the end.
    ramp: Ramp,
    offset: DVec2,
    scale: f64,
}

impl Jiggle {
    /// Says whether it is over.
    pub(super) fn advance(&mut self, dt: f64) -> bool {
        let JiggleSettings { intensity, speed, scale_intensity, decays, .. } = self.settings;
        self.ramp.elapsed += dt;
        let Some(share) = self.ramp.share() else { return true };
        let strength = if decays { 1.0 - share } else { 1.0 };
        let (t, [p1, p2, p3, p4, p5]) = (self.ramp.elapsed * speed, self.phases);
        // The leading factors bring each sum of two waves back to a peak of 1.
        let waves = dvec2(sin(t + p1) + 0.5 * sin(2.37 * t + p2), cos(1.13 * t + p3) + 0.5 * cos(2.91 * t + p4));
        self.offset = 0.6667 * strength * intensity * waves;
        if scale_intensity > 0.0 {
            let wave = sin(1.41 * t + p5) + 0.35 * sin(3.17 * t + p5 / 2.0);
            self.scale = (1.0 + 0.7407 * strength * scale_intensity * wave).max(0.01);
        }
        false
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.numbers([
            self.ramp.elapsed,
            self.offset.x,
            self.offset.y,
            self.scale,
            self.settings.duration.unwrap_or(0.0),
        ]);
    }
}

impl Sprite {
    /// The offset in world pixels and the scale, while it jiggles.
    #[inline]
    pub fn jiggle(&self) -> Option<(DVec2, f64)> {
        self.effects.as_ref()?.jiggle.as_ref().map(|jiggle| (jiggle.offset, jiggle.scale))
    }

    /// Where the picture goes when the draw rectangle is `rect`.
    #[inline]
    pub(crate) fn jiggled(&self, rect: Area) -> Area {
        self.jiggle().map_or(rect, |(offset, scale)| {
            let growth = rect.size() * (scale - 1.0) * 0.5;
            Area { min: rect.min - growth, max: rect.max + growth }.shifted(offset)
        })
    }
}

impl World {
    /// Replaces any jiggle that is running.
    pub fn start_jiggle(&mut self, id: SpriteId, settings: JiggleSettings) {
        self.start_jiggle_along(id, settings, RampCurve::default());
    }

    #[doc(hidden)]
    pub fn start_jiggle_along(&mut self, id: SpriteId, settings: JiggleSettings, decay: RampCurve) {
        let ramp = Ramp::new(settings.duration.unwrap_or(f64::INFINITY), decay);
        let phases = settings.phases.unwrap_or_else(|| std::array::from_fn(|_| self.random_share() * TAU));
        let jiggle = Jiggle { settings, phases, ramp, offset: DVec2::ZERO, scale: 1.0 };
        self.edit_effects(id, |effects| effects.jiggle = Some(jiggle));
    }

    pub fn stop_jiggle(&mut self, id: SpriteId) {
        self.edit_effects(id, |effects| effects.jiggle = None);
    }

    /// The next of the world's own random numbers, in [0, 1). Drawing one leaves the game's `math.random` alone.
    pub(crate) fn random_share(&mut self) -> f64 {
        self.random_state = mix(self.random_state);
        fraction(self.random_state)
    }
}
