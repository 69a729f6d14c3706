//! A pool of particles, and its part of a tick.
//!
//! Scripts may change each new particle, and the world calls nothing back, so the steps are the caller's to take:
//! [`World::running_particles`], then for each emitter [`World::due_particles`], [`World::sample_particles`] and
//! [`World::admit_particles`], and last [`World::advance_particles`].

use super::particle::{Drag, Particle, Random};
use super::{AtmosphereKind, Emitter};
use crate::base::blend::Blend;
use crate::{Area, Digest, DrawingId, FrameId, Surface, World};
use glam::{DVec2, dvec2};
use gondwana_formats::{Color, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct Particles {
    pub gravity: DVec2,
    /// How far outside the bounds a particle may go.
    pub cull_margin: DVec2,
    /// Multiplies the rate of every emitter.
    pub emit_scale: f64,
    pub tint: Color,
    pub frame: Option<FrameId>,
    pub(super) emitters: Vec<DrawingId>,
    capacity: usize,
    /// Oldest first.
    live: Vec<Particle>,
    seed: i64,
    random: Random,
    began: u64,
}

impl Particles {
    /// Oldest first.
    pub fn live(&self) -> &[Particle] {
        &self.live
    }

    pub fn clear(&mut self) {
        self.live = Vec::new();
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Drops the newest particles, if there are too many.
    pub fn set_capacity(&mut self, capacity: usize) {
        self.capacity = capacity;
        self.live.truncate(capacity);
        self.live.shrink_to(capacity);
    }

    pub fn seed(&self) -> i64 {
        self.seed
    }

    pub fn set_seed(&mut self, seed: i64) {
        (self.seed, self.random) = (seed, Random(crate::base::digest::mix(seed as u64)));
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.add((self.tint, self.frame, self.capacity, self.random, self.live.len()));
        digest.points([self.gravity, self.cull_margin]);
        digest.numbers([self.emit_scale]);
        self.live.iter().for_each(|particle| particle.digest(digest));
    }
}

/// Those that take an id do nothing if it has been swept, since a script may have run between two steps.
impl World {
    pub fn add_particles(&mut self, surface: Surface) -> DrawingId {
        let particles = Particles {
            gravity: dvec2(0.0, 400.0),
            cull_margin: DVec2::splat(32.0),
            emit_scale: 1.0,
            tint: Color::WHITE,
            frame: None,
            emitters: Vec::new(),
            capacity: 2000,
            live: Vec::new(),
            seed: 0,
            random: Random(0),
            began: self.tick,
        };
        let id = self.add_drawing(surface, particles.into_content());
        self.drawings[id].blend = Blend::Add;
        id
    }

    /// Gives particles a seed that follows from the run's.
    pub fn seed_particles(&mut self, id: DrawingId) {
        let seed = (self.random_share() * (1u64 << 53) as f64) as i64;
        self.atmosphere_mut(id).into_iter().for_each(|particles: &mut Particles| particles.set_seed(seed));
    }

    pub fn add_emitter(&mut self, particles: DrawingId) -> DrawingId {
        let id = self.add_owned(particles, Emitter::new(particles));
        self.drawings[id].position = self.emitter_position(id);
        id
    }

    /// Where an emitter's particles start.
    pub fn emitter_position(&self, id: DrawingId) -> DVec2 {
        let drawing = &self.drawings[id];
        let unplaced = Emitter::of(&drawing.content).filter(|emitter| !emitter.is_placed && drawing.group().is_none());
        let home = unplaced.and_then(|emitter| self.drawings.get(emitter.particles()));
        home.map_or(drawing.position, |particles| particles.area().center())
    }

    /// The particles for which time passes in this tick, with the seconds.
    pub fn running_particles(&mut self) -> Vec<(DrawingId, f64)> {
        let (mut running, mut count) = (Vec::new(), 0);
        for (id, drawing) in self.drawings.iter() {
            let Some(particles) = Particles::of(&drawing.content) else { continue };
            count += particles.live.len();
            let dt = self.dt_since(particles.began, drawing.surface).filter(|_| !drawing.removed);
            running.extend(dt.map(|dt| (id, dt)));
        }
        self.particle_count = count;
        running
    }

    /// How many particles an emitter's rate calls for after `dt` more seconds.
    pub fn due_particles(&mut self, emitter: DrawingId, dt: f64) -> usize {
        let owner = self.atmosphere(emitter).filter(|_| self.is_valid(emitter.into())).map(Emitter::particles);
        let Some(&Particles { emit_scale, .. }) = owner.and_then(|id| self.atmosphere(id)) else { return 0 };
        self.atmosphere_mut(emitter).map_or(0, |emitter: &mut Emitter| emitter.take_due(emit_scale * dt))
    }

    fn room_for_particles(&self, id: DrawingId) -> usize {
        let own = self.atmosphere(id).map_or(0, |particles: &Particles| particles.capacity - particles.live.len());
        own.min(limits::PARTICLES.saturating_sub(self.particle_count))
    }

    /// Up to `count` new particles for `id`, as many as it has room for, around `at` or else the emitter.
    pub fn sample_particles(
        &mut self,
        id: DrawingId,
        emitter: DrawingId,
        count: usize,
        at: Option<DVec2>,
    ) -> Vec<Particle> {
        let (Some(particles), Some(settings)) = (self.atmosphere::<Particles>(id), self.atmosphere::<Emitter>(emitter))
        else {
            return Vec::new();
        };
        let (at, mut random) = (at.unwrap_or_else(|| self.emitter_position(emitter)), particles.random);
        let count = count.min(self.room_for_particles(id));
        let born = (0..count).map(|_| settings.sample(at, &self.drawings[id], particles, &mut random)).collect();
        self.atmosphere_mut(id).into_iter().for_each(|particles: &mut Particles| particles.random = random);
        self.particle_count += count;
        born
    }

    /// Adds sampled particles, and gives the number that still had room.
    pub fn admit_particles(&mut self, id: DrawingId, born: &[Particle]) -> usize {
        let Some(particles) = self.atmosphere_mut::<Particles>(id) else { return 0 };
        let count = born.len().min(particles.capacity - particles.live.len());
        particles.live.extend_from_slice(&born[..count]);
        count
    }

    /// Moves and ages every particle, and drops the dead and those out of bounds.
    pub fn advance_particles(&mut self, id: DrawingId, dt: f64) {
        let Some(drawing) = self.drawings.get_mut(id) else { return };
        let bounds = drawing.given_area();
        let Some(Particles { live, cull_margin, .. }) = Particles::of_mut(&mut drawing.content) else { return };
        let Area { min, max } = bounds.unwrap_or(Area { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY });
        let (min, max, mut drag) = (min - *cull_margin, max + *cull_margin, Drag::NONE);
        live.retain_mut(
            #[inline(always)]
            |particle| {
                particle.advance(dt, &mut drag) && (particle.position.cmpge(min) & particle.position.cmple(max)).all()
            },
        );
        if live.len() < live.capacity() / 4 {
            live.shrink_to(2 * live.len());
        }
    }
}
