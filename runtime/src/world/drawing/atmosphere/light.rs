//! Radial lights, their flicker, and groups of them.

use super::{AtmosphereKind, Tracking};
use crate::base::blend::Blend;
use crate::{Digest, DrawingId, Surface, TIME_SLACK, World};
use glam::DVec2;
use gondwana_formats::Color;
use std::f64::consts::TAU;

const TORCH: Color = Color::new(255, 190, 80, 180);

/// How a light or a hole weakens: from 1 at `inner`, through `strength` at `midpoint`, to 0 at the radius.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Falloff {
    pub inner: f64,
    pub midpoint: f64,
    pub strength: f64,
}

impl Falloff {
    /// At a share of the radius.
    pub(crate) fn at(self, distance: f64) -> f64 {
        let Self { inner, strength, .. } = self;
        let midpoint = self.midpoint.max(inner);
        match distance {
            1.0.. => 0.0,
            _ if distance <= inner => 1.0,
            _ if distance <= midpoint => 1.0 + (strength - 1.0) * (distance - inner) / (midpoint - inner),
            _ => strength * (1.0 - distance) / (1.0 - midpoint),
        }
    }

    pub(crate) fn numbers(self) -> [f64; 3] {
        [self.inner, self.midpoint, self.strength]
    }
}

/// Its drawing's position is its centre, and the size its diameters.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    pub color: Color,
    pub intensity: f64,
    pub falloff: Falloff,
    pub flicker: bool,
    pub flicker_amount: f64,
    /// In hertz, at least 1.
    pub flicker_rate: f64,
    /// Seconds added to its age, to put it out of step with others.
    pub flicker_phase: f64,
    /// The layer whose solid bodies cast shadows.
    #[doc(hidden)]
    pub shadows: Option<crate::LayerId>,
    /// The radius of the flame, in pixels. With none, shadows are hard.
    #[doc(hidden)]
    pub shadow_softness: f64,
    /// The reveal sources that track it.
    pub(super) sources: Vec<DrawingId>,
    began: u64,
    age: f64,
    /// The age at which the flicker was last worked out.
    flickered_at: f64,
}

impl Light {
    /// With the flicker.
    pub fn current_intensity(&self) -> f64 {
        if !self.flicker {
            return self.intensity;
        }
        let (time, amount, rate) = (self.flickered_at + self.flicker_phase, self.flicker_amount, self.flicker_rate);
        let wave = |frequency: f64| (1.0 + libm::sin(TAU * frequency * time)) / 2.0;
        let waves = 0.65 * wave(rate) + 0.35 * wave(0.37 * rate + 0.73);
        (self.intensity * (1.0 - amount + 2.0 * amount * waves)).clamp(0.0, 1.0)
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.add((self.color, self.flicker));
        digest.numbers(self.falloff.numbers());
        digest.numbers([self.intensity, self.age, self.flickered_at]);
        digest.numbers([self.flicker_amount, self.flicker_rate, self.flicker_phase]);
        self.shadows.iter().for_each(|layer| digest.add((layer, self.shadow_softness.to_bits())));
    }
}

/// Owns lights, and gives new ones its colour and its drawing's z.
#[derive(Clone, Debug, PartialEq)]
pub struct LightGroup {
    pub color: Color,
    pub(super) lights: Vec<DrawingId>,
    /// The darknesses that track every light that joins.
    pub(super) trackers: Vec<(DrawingId, Tracking)>,
}

impl LightGroup {
    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.add((self.color, &self.lights));
        for (darkness, tracking) in &self.trackers {
            digest.add(darkness);
            tracking.digest(digest);
        }
    }
}

impl World {
    pub fn add_light(&mut self, surface: Surface) -> DrawingId {
        let light = Light {
            color: TORCH,
            intensity: 1.0,
            falloff: Falloff { inner: 0.06, midpoint: 0.55, strength: 0.35 },
            flicker: false,
            flicker_amount: 0.08,
            flicker_rate: 12.0,
            flicker_phase: 0.0,
            shadows: None,
            shadow_softness: 0.0,
            sources: Vec::new(),
            began: self.tick,
            age: 0.0,
            flickered_at: 0.0,
        };
        let id = self.add_drawing(surface, light.into_content());
        self.drawings[id].blend = Blend::Screen;
        self.drawings[id].set_size(DVec2::splat(128.0));
        id
    }

    pub fn add_light_group(&mut self, surface: Surface) -> DrawingId {
        let group = LightGroup { color: TORCH, lights: Vec::new(), trackers: Vec::new() };
        let id = self.add_drawing(surface, group.into_content());
        self.drawings[id].z = 10_000;
        id
    }

    /// Gives a group a light of its surface that no group has.
    pub fn join_light_group(&mut self, group: DrawingId, light: DrawingId) {
        self.adopt(group, light);
        let trackers = self.atmosphere(group).map_or(Vec::new(), |group: &LightGroup| group.trackers.clone());
        for (darkness, tracking) in trackers {
            if self.is_valid(darkness.into()) {
                self.track_light(darkness, light, tracking);
            }
        }
    }

    pub(crate) fn step_lights(&mut self) {
        let running = self.drawings.iter().filter_map(|(id, drawing)| {
            Some((id, self.dt_since(Light::of(&drawing.content)?.began, drawing.surface)?))
        });
        for (id, dt) in running.collect::<Vec<_>>() {
            let Some(light) = self.atmosphere_mut::<Light>(id) else { continue };
            light.age += dt;
            if light.age - light.flickered_at >= 1.0 / light.flicker_rate - TIME_SLACK {
                light.flickered_at = light.age;
            }
        }
    }
}
