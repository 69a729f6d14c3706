//! A sprite's place, facing, size and velocity in the scripts' space, and the gravity and friction that act on it.

use super::Entity;
use crate::base::geometry::Grid;
use crate::{MotionMode, Mover, Sprite, SpriteId, World};
use glam::{DVec2, DVec3, DVec4, Vec3Swizzles, dvec2, dvec3};
use gondwana_formats::limits;

const HIGHEST: f64 = limits::PIXELS as f64;

/// From a sprite's anchor to the bottom centre of its rectangle.
#[inline]
fn to_feet(sprite: &Sprite, grid: &Grid) -> DVec2 {
    let shape = sprite.shape(grid);
    dvec2(shape.center().x, shape.max.y)
}

impl Entity {
    pub fn rotation(&self) -> [f64; 4] {
        self.rotation
    }

    /// Takes a quaternion of any length. One of no length is no rotation.
    pub fn set_rotation(&mut self, quaternion: [f64; 4]) {
        self.rotation = DVec4::from(quaternion).normalize_or(DVec4::W).into();
        let [x, y, z, w] = self.rotation;
        self.yaw = libm::atan2(2.0 * (x * z + w * y), 1.0 - 2.0 * (x * x + y * y)).to_degrees();
    }

    pub(super) fn set_yaw(&mut self, degrees: f64) {
        let (sin, cos) = libm::sincos(degrees.to_radians() / 2.0);
        (self.rotation, self.yaw) = ([0.0, sin, 0.0, cos], degrees);
    }
}

impl World {
    fn grid_under(&self, id: SpriteId) -> &Grid {
        &self.layers[self.sprites[id].layer].grid
    }

    /// The feet, and the height.
    #[inline]
    pub fn entity_position(&self, id: SpriteId) -> DVec3 {
        let (sprite, grid) = (&self.sprites[id], self.grid_under(id));
        let feet = grid.project(sprite.position) + to_feet(sprite, grid);
        dvec3(feet.x, self.entity(id).height, feet.y)
    }

    #[inline]
    pub fn place_entity(&mut self, id: SpriteId, position: DVec3) {
        let now = self.entity_position(id);
        if position.y != now.y {
            self.entity_mut(id).height = position.y.clamp(-HIGHEST, HIGHEST);
        }
        if position.xz() != now.xz() {
            let grid = self.grid_under(id);
            self.place_sprite(id, grid.unproject(position.xz() - to_feet(&self.sprites[id], grid)));
        }
    }

    pub fn entity_scale(&self, id: SpriteId) -> DVec3 {
        let (written, size) = (self.entity(id).scale, self.sprites[id].size.as_dvec2());
        let size = DVec2::select(written.xz().round().cmpeq(size), written.xz(), size);
        dvec3(size.x, written.y, size.y)
    }

    /// Resizes a sprite about its feet.
    pub fn scale_entity(&mut self, id: SpriteId, scale: DVec3) {
        let (position, size) = (self.entity_position(id), scale.xz().round().as_ivec2());
        self.entity_mut(id).scale = scale;
        if size != self.sprites[id].size {
            self.sprites[id].size = size;
            self.place_entity(id, position);
        }
    }

    fn is_led(&self, id: SpriteId) -> bool {
        self.sprites[id].motion.is_some()
            && matches!(self.motion_mode(Mover::Sprite(id)), MotionMode::Follow | MotionMode::Script)
    }

    /// In pixels a second.
    pub fn entity_velocity(&self, id: SpriteId) -> DVec3 {
        let (sprite, entity, grid) = (&self.sprites[id], self.entity(id), self.grid_under(id));
        let ground = if self.is_led(id) {
            entity.led_velocity
        } else if sprite.velocity == entity.steered {
            entity.velocity.xz()
        } else if grid.zigzags() {
            (grid.project(sprite.position + sprite.velocity * self.dt()) - grid.project(sprite.position)) / self.dt()
        } else {
            grid.project(sprite.velocity) - grid.project(DVec2::ZERO)
        };
        dvec3(ground.x, entity.velocity.y, ground.y)
    }

    /// Ends any move or follow.
    pub fn set_entity_velocity(&mut self, id: SpriteId, velocity: DVec3) {
        let (grid, from) = (self.grid_under(id), self.sprites[id].position);
        let cells = if grid.zigzags() {
            // A straight line in pixels is none in cells, so this holds for one tick, and the step renews it.
            let dt = self.scene_dt().unwrap_or(self.dt());
            (grid.moved_by_pixels(from, velocity.xz() * dt) - from) / dt
        } else {
            grid.unproject(velocity.xz() - grid.origin.as_dvec2())
        };
        self.set_velocity(Mover::Sprite(id), cells);
        let entity = self.entity_mut(id);
        (entity.velocity, entity.steered) = (velocity, cells);
    }

    /// Runs before animation and movement.
    #[inline]
    pub(crate) fn step_entities(&mut self, dt: f64) {
        if self.entities.list.len() == self.entities.unused.len() {
            return;
        }
        for index in 0..self.scenes[self.open_scene].sprites.len() {
            let id = self.scenes[self.open_scene].sprites[index];
            if self.sprites[id].is_entity && !self.sprites[id].removed {
                self.step_entity(id, dt);
            }
        }
    }

    fn step_entity(&mut self, id: SpriteId, dt: f64) {
        let speed = self.entity(id).animation_speed.max(0.0);
        if speed != 1.0 {
            self.hasten_animation(id, (speed - 1.0) * dt);
        }
        self.step_height(id, dt);
        self.entity_mut(id).led_velocity = DVec2::ZERO;
        let (sprite, entity) = (&self.sprites[id], self.entity(id));
        if self.is_led(id) {
            self.entities.led.push((id, self.sprites[id].position));
        } else if sprite.velocity != DVec2::ZERO
            && (entity.friction > 0.0 || (sprite.velocity == entity.steered && self.grid_under(id).zigzags()))
        {
            let velocity = self.entity_velocity(id);
            let ground = velocity.xz().move_towards(DVec2::ZERO, entity.friction.max(0.0) * dt);
            self.set_entity_velocity(id, dvec3(ground.x, velocity.y, ground.y));
        }
    }

    fn step_height(&mut self, id: SpriteId, dt: f64) {
        let (gravity, is_static) = (self.scenes[self.open_scene].gravity, self.sprites[id].figure.collider.immovable);
        let entity = self.entity_mut(id);
        if !is_static {
            entity.velocity.y -= gravity * entity.gravity_scale * dt;
        }
        if entity.velocity.y != 0.0 {
            entity.height = (entity.height + entity.velocity.y * dt).clamp(0.0, HIGHEST);
            if entity.height == 0.0 {
                entity.velocity.y = 0.0;
            }
        }
    }

    /// Runs after movement, and measures how fast follows and moves went.
    pub(crate) fn settle_entities(&mut self, dt: f64) {
        while let Some((id, from)) = self.entities.led.pop() {
            let grid = self.grid_under(id);
            let velocity = (grid.project(self.sprites[id].position) - grid.project(from)) / dt;
            self.entity_mut(id).led_velocity = velocity;
        }
    }
}

impl Grid {
    /// Whether alternate rows or columns are shifted, so that the projection is not linear.
    fn zigzags(&self) -> bool {
        use gondwana_formats::CoordinateSystem::{HexFlat, HexPointed, Staggered};
        matches!(self.system, HexFlat | HexPointed | Staggered)
    }
}
