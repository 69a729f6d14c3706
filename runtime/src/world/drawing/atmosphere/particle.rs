//! One particle, and the generator that scatters them.

use crate::base::blend::Blend;
use crate::base::digest::{Digest, fraction, mix};
use crate::{FrameId, TIME_SLACK};
use glam::{DVec2, Vec2};
use gondwana_formats::Color;

/// It has its own copy of every setting, so changing an emitter leaves the living alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub position: DVec2,
    pub velocity: DVec2,
    pub gravity: Vec2,
    pub age: f64,
    /// The age at which it goes.
    pub life: f64,
    /// A circle's radius, or the longer side of a frame.
    pub size: f32,
    /// With none, a circle grows by half and a frame keeps its size.
    pub end_size: Option<f32>,
    /// At birth, in degrees.
    pub rotation: f32,
    pub spin: f32,
    /// 0 for none.
    pub max_speed: f32,
    pub damping: f32,
    pub color: Color,
    pub end_color: Option<Color>,
    pub tint: Color,
    pub fade: bool,
    pub blend: Blend,
    pub frame: Option<FrameId>,
}

/// The share of velocity that damping leaves in one step. Neighbours mostly have the same, so the last is kept.
pub(super) struct Drag {
    damping: f32,
    share: f64,
}

impl Drag {
    pub const NONE: Self = Self { damping: 0.0, share: 1.0 };
}

impl Particle {
    /// Says whether it is still alive.
    #[inline(always)]
    pub(super) fn advance(&mut self, dt: f64, drag: &mut Drag) -> bool {
        if self.damping != drag.damping {
            *drag = Drag { damping: self.damping, share: libm::exp(-f64::from(self.damping) * dt) };
        }
        self.velocity = (self.velocity + self.gravity.as_dvec2() * dt) * drag.share;
        if self.max_speed > 0.0 {
            self.velocity = self.velocity.clamp_length_max(self.max_speed.into());
        }
        self.position += self.velocity * dt;
        self.age += dt;
        self.age < self.life - TIME_SLACK
    }

    /// In degrees clockwise.
    #[inline]
    pub fn angle(&self) -> f64 {
        f64::from(self.rotation) + f64::from(self.spin) * self.age
    }

    /// How much of its life has passed, from 0 to 1.
    #[inline]
    pub(crate) fn progress(&self) -> f32 {
        if self.age < self.life { (self.age / self.life) as f32 } else { 1.0 }
    }

    #[inline]
    pub(crate) fn size_at(&self, progress: f32) -> f32 {
        let end = self.end_size.unwrap_or(if self.frame.is_some() { self.size } else { self.size * 1.5 });
        self.size + (end - self.size) * progress
    }

    /// Before it fades.
    #[inline]
    pub(crate) fn color_at(&self, progress: f32) -> Color {
        let color = self.end_color.map_or(self.color, |end| {
            let mixed = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * progress + 0.5) as u8;
            let Color { r, g, b, a } = self.color;
            Color::new(mixed(r, end.r), mixed(g, end.g), mixed(b, end.b), mixed(a, end.a))
        });
        if self.tint == Color::WHITE { color } else { color.times(self.tint) }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.points([self.position, self.velocity, self.gravity.as_dvec2()]);
        digest.numbers([self.age, self.life]);
        let end_size = self.end_size.unwrap_or(-1.0);
        digest.numbers([self.size, end_size, self.rotation, self.spin, self.max_speed, self.damping].map(f64::from));
        digest.add((self.color, self.end_color, self.tint, self.fade, self.blend, self.frame));
    }
}

/// SplitMix64: our own, since recordings depend on its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Random(pub u64);

impl Random {
    /// In [0, 1).
    pub fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        fraction(mix(self.0))
    }

    pub fn between(&mut self, [from, to]: [f64; 2]) -> f64 {
        from + (to - from) * self.share()
    }
}
