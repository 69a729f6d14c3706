//! Velocity from acceleration, under a cap and damping.

use glam::{BVec2, DVec2};

/// With no acceleration, a mover slower than this stops.
const REST_SPEED: f64 = 0.01;

/// Keeps the square of a speed finite under any acceleration.
const GREATEST_SPEED: f64 = 1e100;

/// The settings that outlast every move, follow and stop.
#[derive(Clone, Copy, Debug, Default)]
pub struct Integrator {
    /// Positive, and a limit on the whole vector.
    pub max_speed: Option<f64>,
    /// Not negative. Velocity shrinks by the factor e to this power each second.
    pub damping: f64,
    /// The axes on which a sprite that leaves its layer comes back at the other side.
    pub wrap: BVec2,
}

#[inline]
pub(super) fn is_at_rest(velocity: DVec2) -> bool {
    velocity.length_squared() < REST_SPEED * REST_SPEED
}

impl Integrator {
    /// The velocity after `dt` seconds.
    #[inline]
    pub(super) fn accelerate(&self, velocity: DVec2, acceleration: DVec2, dt: f64) -> DVec2 {
        let greatest = DVec2::splat(GREATEST_SPEED);
        let mut velocity = (velocity + acceleration * dt).clamp(-greatest, greatest);
        if let Some(max_speed) = self.max_speed {
            velocity = velocity.clamp_length_max(max_speed);
        }
        if self.damping > 0.0 {
            velocity *= libm::exp(-self.damping * dt);
        }
        if acceleration == DVec2::ZERO && is_at_rest(velocity) { DVec2::ZERO } else { velocity }
    }
}
