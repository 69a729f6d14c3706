//! What makes particles: how many, where, and with what ranges of settings.

use super::particle::{Particle, Random};
use super::{Drawing, Particles};
use crate::base::blend::Blend;
use crate::{Digest, DrawingId, FrameId, TIME_SLACK};
use glam::{DVec2, dvec2};
use gondwana_formats::{Color, named_enum};
use std::f64::consts::TAU;

named_enum! {
    /// How particles are spread over an emitter's jitter.
    pub enum SpawnShape as "spawn shape" {
        Rectangle = "rectangle",
        Ellipse = "ellipse",
        Ring = "ring",
        Gaussian = "gaussian",
    }
}

/// A pair of numbers is a range. An absent gravity, tint, frame or blend is that of its particles.
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    pub enabled: bool,
    pub rate: f64,
    pub life: [f64; 2],
    pub vx: [f64; 2],
    pub vy: [f64; 2],
    /// With `angle`, it takes the place of `vx` and `vy`.
    pub speed: Option<[f64; 2]>,
    pub angle: [f64; 2],
    pub size: [f64; 2],
    pub end_size: Option<[f64; 2]>,
    pub rotation: [f64; 2],
    pub spin: [f64; 2],
    pub color: Color,
    pub end_color: Option<Color>,
    pub fade: bool,
    /// Half the width and height of where particles start.
    pub jitter: DVec2,
    pub shape: SpawnShape,
    pub inner_fraction: f64,
    pub deviation: f64,
    pub max_speed: Option<f64>,
    pub damping: f64,
    pub gravity: Option<DVec2>,
    pub tint: Option<Color>,
    pub frame: Option<FrameId>,
    pub blend: Option<Blend>,
    /// Until it is given a position or a group, it keeps to the centre of its particles.
    pub is_placed: bool,
    particles: DrawingId,
    /// The fraction of a particle that the next tick starts with.
    owed: f64,
}

impl Emitter {
    pub(super) fn new(particles: DrawingId) -> Self {
        Self {
            enabled: true,
            rate: 200.0,
            life: [0.6, 1.4],
            vx: [-120.0, 120.0],
            vy: [-300.0, -180.0],
            speed: None,
            angle: [0.0, 360.0],
            size: [3.0, 7.0],
            end_size: None,
            rotation: [0.0, 360.0],
            spin: [-180.0, 180.0],
            color: Color::new(200, 200, 255, 255),
            end_color: None,
            fade: true,
            jitter: DVec2::ZERO,
            shape: SpawnShape::Rectangle,
            inner_fraction: 0.9,
            deviation: 0.45,
            max_speed: None,
            damping: 0.0,
            gravity: None,
            tint: None,
            frame: None,
            blend: None,
            is_placed: false,
            particles,
            owed: 0.0,
        }
    }

    /// The particles that it emits into.
    pub fn particles(&self) -> DrawingId {
        self.particles
    }

    /// How many particles fall due in `seconds`.
    pub(super) fn take_due(&mut self, seconds: f64) -> usize {
        let owed = self.owed + if self.enabled { self.rate * seconds } else { 0.0 };
        let due = (owed + TIME_SLACK).floor();
        self.owed = (owed - due).max(0.0);
        due as usize
    }

    /// A new particle for `particles`, which `drawing` holds.
    pub(super) fn sample(&self, at: DVec2, drawing: &Drawing, particles: &Particles, random: &mut Random) -> Particle {
        Particle {
            position: at + self.scatter(random) * self.jitter,
            velocity: match self.speed {
                Some(speed) => direction(random.between(self.angle).to_radians()) * random.between(speed),
                None => dvec2(random.between(self.vx), random.between(self.vy)),
            },
            gravity: self.gravity.unwrap_or(particles.gravity).as_vec2(),
            age: 0.0,
            life: random.between(self.life),
            size: random.between(self.size) as f32,
            end_size: self.end_size.map(|range| random.between(range) as f32),
            rotation: random.between(self.rotation) as f32,
            spin: random.between(self.spin) as f32,
            max_speed: self.max_speed.unwrap_or(0.0) as f32,
            damping: self.damping as f32,
            color: self.color,
            end_color: self.end_color,
            tint: self.tint.unwrap_or(particles.tint),
            fade: self.fade,
            blend: self.blend.unwrap_or(drawing.blend),
            frame: self.frame.or(particles.frame),
        }
    }

    /// A point of the spawn shape, from -1 to 1 on each axis.
    fn scatter(&self, random: &mut Random) -> DVec2 {
        let (u, v) = (random.share(), random.share());
        let radius = match if self.jitter.min_element() > 0.0 { self.shape } else { SpawnShape::Rectangle } {
            SpawnShape::Rectangle => return dvec2(u, v) * 2.0 - 1.0,
            SpawnShape::Ellipse => u.sqrt(),
            SpawnShape::Ring => (u + (1.0 - u) * self.inner_fraction * self.inner_fraction).sqrt(),
            SpawnShape::Gaussian => (self.deviation * (-2.0 * libm::log(1.0 - u)).sqrt()).min(1.0),
        };
        direction(v * TAU) * radius
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.add((self.particles, self.enabled, self.is_placed, self.shape, self.fade, self.frame, self.blend));
        digest.add((self.color, self.end_color, self.tint));
        digest.add([self.speed.is_some(), self.end_size.is_some(), self.gravity.is_some()]);
        let optional = [self.speed, self.end_size].map(Option::unwrap_or_default);
        let ranges = [self.life, self.vx, self.vy, self.angle, self.size, self.rotation, self.spin];
        ranges.into_iter().chain(optional).for_each(|range| digest.numbers(range));
        digest.points([self.jitter, self.gravity.unwrap_or_default()]);
        digest.numbers([self.rate, self.owed, self.inner_fraction, self.deviation]);
        digest.numbers([self.max_speed.unwrap_or(0.0), self.damping]);
    }
}

fn direction(radians: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(radians);
    dvec2(cos, sin)
}
