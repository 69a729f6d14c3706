//! The platformer controller. It turns running and jumping into a velocity, from the last tick's contacts; the
//! integrator and the collision solver do the rest.

use super::Mover;
use super::ladders::Climbing;
use crate::base::digest::Digest;
use crate::{Contacts, Happening, Piece, SpriteId, TIME_SLACK, World};
use glam::{DVec2, dvec2};
use gondwana_formats::CollisionType;

/// How far a drop falls before one-way solids hold again, in cells: past its own platform, and short of the next.
const DROP_DEPTH: f64 = 0.25;

/// A vertical velocity further than this from the controller's own was written by something else.
const LAUNCH_SLACK: f64 = 1e-6;

/// No two controllers of a world have the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlatformerId(pub u64);

/// In cells and seconds. None may be negative, and `jump_time` must be positive.
#[derive(Clone, Copy, Debug)]
pub struct PlatformerSettings {
    pub speed: f64,
    pub acceleration: f64,
    pub braking: f64,
    pub air_acceleration: f64,
    pub air_braking: f64,
    pub jump_height: f64,
    /// From take-off to the top of a full jump.
    pub jump_time: f64,
    /// The share of its upward speed that a jump keeps when it is released.
    pub jump_cut: f64,
    /// Multiplies gravity on the way down.
    pub fall_gravity: f64,
    pub max_fall_speed: f64,
    /// How long after leaving the ground a jump still works.
    pub coyote_time: f64,
    /// How long a jump that is asked for in the air waits for the ground.
    pub jump_buffer: f64,
    /// The fastest fall while running into a wall.
    pub wall_slide_speed: Option<f64>,
}

impl Default for PlatformerSettings {
    fn default() -> Self {
        Self {
            speed: 8.0,
            acceleration: 80.0,
            braking: 120.0,
            air_acceleration: 60.0,
            air_braking: 40.0,
            jump_height: 3.0,
            jump_time: 0.4,
            jump_cut: 0.5,
            fall_gravity: 1.0,
            max_fall_speed: 20.0,
            coyote_time: 0.1,
            jump_buffer: 0.083,
            wall_slide_speed: None,
        }
    }
}

impl PlatformerSettings {
    /// What brings a jump to its height in its time.
    pub fn gravity(&self) -> f64 {
        2.0 * self.jump_height / (self.jump_time * self.jump_time)
    }

    /// The half tick of gravity makes up for what the integrator loses, so that the jump peaks at its height.
    fn launch_speed(&self, dt: f64) -> f64 {
        2.0 * self.jump_height / self.jump_time + self.gravity() * dt / 2.0
    }

    /// The horizontal velocity after `dt` seconds of running along `axis`.
    fn steer(&self, vx: f64, axis: f64, is_grounded: bool, dt: f64) -> f64 {
        let (acceleration, braking) =
            if is_grounded { (self.acceleration, self.braking) } else { (self.air_acceleration, self.air_braking) };
        let goal = axis * self.speed;
        let rate = if vx * goal < 0.0 {
            // Turning round must not be slower than letting go.
            acceleration.max(braking)
        } else if vx.abs() < goal.abs() {
            acceleration
        } else {
            braking
        };
        if (goal - vx).abs() <= rate * dt { goal } else { vx + (rate * dt).copysign(goal - vx) }
    }
}

#[derive(Clone)]
pub struct Platformer {
    pub settings: PlatformerSettings,
    /// Multiplies gravity, and leaves the speed of a take-off as it is.
    pub gravity_scale: f64,
    /// While false, the sprite keeps whatever velocity it is given.
    pub enabled: bool,
    /// In cells a second.
    pub climb_speed: f64,
    pub(super) climbing: Climbing,
    id: PlatformerId,
    axis: f64,
    /// How long a jump has been waiting for the ground.
    jump_wait: Option<f64>,
    /// Whether the last jump that was asked for has been released.
    is_released: bool,
    /// Whether it is rising in a jump of its own, and whether that has been cut short.
    is_jumping: bool,
    is_cut: bool,
    /// The time since it stood, while a jump is still allowed.
    coyote_clock: Option<f64>,
    /// The height at which a drop began.
    drop_origin: Option<f64>,
    is_wall_sliding: bool,
    /// Whether it began this tick in the air.
    was_airborne: bool,
    /// The vertical velocity that it last set.
    own_vy: f64,
}

impl Platformer {
    pub const USUAL_CLIMB_SPEED: f64 = 5.0;

    pub fn axis(&self) -> f64 {
        self.axis
    }

    /// Runs at this share of full speed, from -1 to 1, until it is changed.
    pub fn run(&mut self, axis: f64) {
        self.axis = axis.clamp(-1.0, 1.0);
    }

    pub fn jump(&mut self) {
        (self.jump_wait, self.is_released) = (Some(0.0), false);
    }

    pub fn release_jump(&mut self) {
        self.is_released = true;
    }

    pub fn is_jumping(&self) -> bool {
        self.is_jumping
    }

    pub fn is_wall_sliding(&self) -> bool {
        self.is_wall_sliding
    }

    /// Starts or cuts a jump, as is due, and says whether one started.
    fn work_jump(&mut self, vy: &mut f64, is_grounded: bool, dt: f64) -> bool {
        let is_launched = *vy < 0.0 && (*vy - self.own_vy).abs() > LAUNCH_SLACK;
        self.is_jumping &= *vy < 0.0 && !is_launched;
        self.coyote_clock = match self.coyote_clock {
            _ if is_launched || self.drop_origin.is_some() => None,
            _ if is_grounded => Some(0.0),
            clock => clock.map(|clock| clock + dt).filter(|&clock| clock <= self.settings.coyote_time + TIME_SLACK),
        };
        let takes_off = self.jump_wait.is_some() && self.coyote_clock.is_some();
        if takes_off {
            *vy = -self.settings.launch_speed(dt);
            (self.jump_wait, self.coyote_clock, self.is_jumping, self.is_cut) = (None, None, true, false);
        }
        self.age_jump_request(dt);
        if self.is_jumping && self.is_released && !self.is_cut {
            *vy *= self.settings.jump_cut;
            self.is_cut = true;
        }
        takes_off
    }

    fn age_jump_request(&mut self, dt: f64) {
        let longest = self.settings.jump_buffer + TIME_SLACK;
        self.jump_wait = self.jump_wait.map(|waited| waited + dt).filter(|&waited| waited <= longest);
    }

    /// Limits a fall, and notes whether a wall slows it.
    fn limit_fall(&mut self, vy: f64, contacts: Contacts, is_grounded: bool) -> f64 {
        let leans = (contacts.wall_left && self.axis < 0.0) || (contacts.wall_right && self.axis > 0.0);
        let slide_speed = self.settings.wall_slide_speed.filter(|_| leans && !is_grounded && vy > 0.0);
        self.is_wall_sliding = slide_speed.is_some();
        vy.min(self.settings.max_fall_speed).min(slide_speed.unwrap_or(f64::INFINITY))
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        let set = &self.settings;
        digest.numbers([set.speed, set.acceleration, set.braking, set.air_acceleration, set.air_braking]);
        digest.numbers([set.jump_height, set.jump_time, set.jump_cut, set.fall_gravity, set.max_fall_speed]);
        digest.numbers([set.coyote_time, set.jump_buffer, self.axis, self.own_vy]);
        let optional = [set.wall_slide_speed, self.jump_wait, self.coyote_clock, self.drop_origin];
        digest.add((optional.map(|value| value.map(f64::to_bits)), self.is_released, self.is_jumping, self.is_cut));
        if (self.gravity_scale, self.enabled) != (1.0, true) {
            digest.add((self.gravity_scale.to_bits(), self.enabled));
        }
        if (self.climb_speed, self.climbing) != (Self::USUAL_CLIMB_SPEED, Climbing::default()) {
            digest.numbers([self.climb_speed, self.climbing.axis, self.climbing.holds_on.into()]);
        }
    }
}

impl World {
    /// Makes a sprite blocking and gives it a controller, in place of any that it has.
    pub fn add_platformer(&mut self, sprite: SpriteId, settings: PlatformerSettings) -> PlatformerId {
        let id = PlatformerId(self.movement.next_serial());
        self.remove_platformer(sprite);
        self.edit_figure(Piece::Sprite(sprite), |figure, _| figure.collider.set_kind(CollisionType::Blocking));
        self.motion_mut(Mover::Sprite(sprite)).platformer = Some(Box::new(Platformer {
            settings,
            gravity_scale: 1.0,
            enabled: true,
            climb_speed: Platformer::USUAL_CLIMB_SPEED,
            climbing: Climbing::default(),
            id,
            axis: 0.0,
            jump_wait: None,
            is_released: false,
            is_jumping: false,
            is_cut: false,
            coyote_clock: None,
            drop_origin: None,
            is_wall_sliding: false,
            was_airborne: false,
            own_vy: 0.0,
        }));
        id
    }

    /// The sprite keeps its velocity, and stays blocking.
    pub fn remove_platformer(&mut self, sprite: SpriteId) {
        self.suspend_platformer(Mover::Sprite(sprite));
        if let Some(motion) = &mut self.sprites[sprite].motion {
            motion.platformer = None;
        }
    }

    /// Nothing once the controller has been removed or replaced, or its sprite swept.
    pub fn platformer_mut(&mut self, sprite: SpriteId, id: PlatformerId) -> Option<&mut Platformer> {
        self.sprites
            .get_mut(sprite)?
            .motion
            .as_mut()?
            .platformer
            .as_deref_mut()
            .filter(|platformer| platformer.id == id)
    }

    /// Drops a controller's sprite through the one-way solids that it stands on, and says whether it stood on any.
    pub fn drop_platformer(&mut self, id: SpriteId) -> bool {
        let sprite = &mut self.sprites[id];
        let Some(platformer) = sprite.motion.as_mut().and_then(|motion| motion.platformer.as_mut()) else {
            return false;
        };
        let drops = sprite.contacts.ground && sprite.contacts.on_one_way;
        if drops {
            (platformer.drop_origin, platformer.jump_wait) = (Some(sprite.position.y), None);
            sprite.drops_through = true;
        }
        drops
    }

    /// Forgets what a controller was in the middle of, while something else moves its sprite.
    pub(super) fn suspend_platformer(&mut self, mover: Mover) {
        let Mover::Sprite(id) = mover else { return };
        let sprite = &mut self.sprites[id];
        if let Some(platformer) = sprite.motion.as_mut().and_then(|motion| motion.platformer.as_mut()) {
            (platformer.jump_wait, platformer.coyote_clock, platformer.drop_origin) = (None, None, None);
            (platformer.is_jumping, platformer.is_wall_sliding, platformer.was_airborne) = (false, false, false);
            (platformer.climbing.holds_on, sprite.drops_through) = (false, false);
        }
    }

    /// Sets the sprite's velocity for this tick, and gives it.
    pub(super) fn drive_platformer(&mut self, id: SpriteId, dt: f64) -> DVec2 {
        let climb = self.work_ladder(id, dt);
        let sprite = &mut self.sprites[id];
        let Some(super::Motion { platformer: Some(platformer), integrator, acceleration, .. }) =
            sprite.motion.as_deref_mut()
        else {
            return sprite.velocity;
        };
        if !platformer.enabled {
            let velocity = integrator.accelerate(sprite.velocity, *acceleration, dt);
            sprite.velocity = velocity;
            self.suspend_platformer(Mover::Sprite(id));
            return velocity;
        }
        let (settings, mut velocity) = (platformer.settings, sprite.velocity);
        if let Some(vy) = climb {
            // A ladder is as good as the ground to jump from, and what it leaves of a climb is no launch.
            (velocity.y, platformer.own_vy, platformer.drop_origin) = (vy, vy, None);
        }
        let is_grounded = climb.is_some() || (sprite.contacts.ground && velocity.y >= 0.0);
        let pace = if climb.is_some() { (platformer.climb_speed / settings.speed).min(1.0) } else { 1.0 };
        velocity.x = settings.steer(velocity.x, platformer.axis * pace, is_grounded, dt);
        let takes_off = platformer.work_jump(&mut velocity.y, is_grounded, dt);
        if takes_off {
            self.events.raise(sprite.topics, id.into(), Happening::Jumped);
        }
        if climb.is_some() && takes_off {
            (platformer.climbing.holds_on, sprite.drops_through) = (false, false);
        } else if climb.is_some() {
            (platformer.is_jumping, platformer.is_wall_sliding, platformer.was_airborne) = (false, false, false);
            sprite.velocity = velocity;
            return velocity;
        }
        let gravity = settings.gravity() * if velocity.y > 0.0 { settings.fall_gravity } else { 1.0 };
        velocity = integrator.accelerate(velocity, *acceleration + dvec2(0.0, gravity * platformer.gravity_scale), dt);
        velocity.y = platformer.limit_fall(velocity.y, sprite.contacts, is_grounded);
        (platformer.own_vy, platformer.was_airborne) = (velocity.y, takes_off || !is_grounded);
        sprite.velocity = velocity;
        velocity
    }

    /// Takes in what the collisions of this tick did to a controller's sprite.
    pub(super) fn settle_platformer(&mut self, id: SpriteId) {
        let sprite = &mut self.sprites[id];
        let Some(platformer) = sprite.motion.as_mut().and_then(|motion| motion.platformer.as_mut()) else { return };
        let (ground, y, vy) = (sprite.contacts.ground, sprite.position.y, sprite.velocity.y);
        if ground && platformer.was_airborne && platformer.own_vy > 0.0 {
            self.events.raise(sprite.topics, id.into(), Happening::Landed { speed: platformer.own_vy });
        }
        platformer.is_jumping &= vy < 0.0;
        platformer.is_wall_sliding &= !ground;
        let is_stopped = vy < 0.0 || (ground && !sprite.contacts.on_one_way);
        if platformer.drop_origin.take_if(|origin| is_stopped || (y - *origin).abs() >= DROP_DEPTH).is_some() {
            sprite.drops_through = false;
        }
    }
}
