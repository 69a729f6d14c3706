//! What a slanted face is to a sprite, and how the sprite goes on from one.

use crate::Sprite;
use crate::base::geometry::{Grid, rotor};
use glam::{DVec2, dvec2};
use gondwana_formats::CoordinateSystem::Orthogonal;

pub(crate) const USUAL_MAX_SLOPE: f64 = 50.0;
/// Walking keeps its speed across, so steeper ground would fling a sprite up.
const STEEPEST: f64 = 89.0;

#[derive(Clone, Copy)]
pub(super) struct Gait {
    /// The cosine and sine of the steepest ground.
    steepest: DVec2,
    /// Whether it stands and walks on slopes. Anything else slides along them, as is right when seen from above.
    pub walks: bool,
}

impl Gait {
    #[inline]
    pub fn of(sprite: &Sprite, grid: &Grid) -> Self {
        match sprite.rig().max_slope {
            Some(degrees) => Self { steepest: rotor(degrees.min(STEEPEST)), walks: degrees > 0.0 },
            None => Self {
                steepest: const { dvec2(0.642_787_609_686_539_4, 0.766_044_443_118_978) },
                walks: sprite.motion.as_ref().is_some_and(|motion| motion.has_weight(grid.system == Orthogonal)),
            },
        }
    }

    #[inline]
    pub fn is_ground(self, normal: DVec2) -> bool {
        -normal.y >= self.steepest.x - 1e-9
    }

    /// The normal along an axis of the floor, ceiling or wall that a face counts as.
    #[inline]
    pub fn side_of(self, normal: DVec2) -> DVec2 {
        let is_level = self.is_ground(normal) || self.is_ground(-normal);
        if is_level { dvec2(0.0, normal.y.signum()) } else { dvec2(normal.x.signum(), 0.0) }
    }

    /// How far the steepest ground falls over this much width.
    pub fn fall_over(self, width: f64) -> f64 {
        width.abs() * self.steepest.y / self.steepest.x
    }

    /// What is left of a motion that runs into a face.
    #[inline]
    pub fn deflect(self, motion: DVec2, normal: DVec2) -> DVec2 {
        let along = |motion: DVec2| normal.perp() * normal.perp_dot(motion);
        match motion {
            _ if !self.walks || normal.y >= 0.0 => along(motion),
            DVec2 { x, .. } if self.is_ground(normal) => dvec2(x, -x * normal.x / normal.y),
            _ if motion.x * normal.x >= 0.0 => along(motion),
            // Pressing against what is too steep neither climbs it nor slows a fall.
            DVec2 { y, .. } if y < 0.0 => dvec2(-y * normal.y / normal.x, y),
            _ => along(motion.with_x(0.0)),
        }
    }

    /// The velocity after a blow on a face. `gained` is the part that it owes to this tick's acceleration.
    pub fn rebound(self, velocity: DVec2, normal: DVec2, gained: DVec2, bounce: f64) -> DVec2 {
        let (blow, weight) = (-velocity.dot(normal), -gained.dot(normal));
        if bounce > 0.0 && blow > weight.max(0.0) * (1.0 + 1e-9) {
            velocity + normal * blow * (1.0 + bounce)
        } else if self.walks && self.is_ground(normal) {
            velocity.with_y(velocity.y.min(0.0))
        } else if blow > 0.0 {
            self.deflect(velocity, normal)
        } else {
            velocity
        }
    }
}
