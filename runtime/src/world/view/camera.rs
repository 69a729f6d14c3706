//! A view's camera: its bounds, pans and following.

use super::ViewId;
use crate::base::geometry::{Area, Grid, rotor};
use crate::base::ramp::{Ramp, SETTLING_RATE, approach};
use crate::world::timeline::Change;
use crate::{FollowTarget, LayerId, Object, Surface, World};
use glam::{BVec2, DVec2};

/// A pan lands once it is this near, in pixels.
const LANDING_DISTANCE: f64 = 0.5;
/// A camera keeps step with a target that gains no more than this in a tick, in pixels of the screen.
const MOST_GAIN_IN_STEP: f64 = 0.25;
/// An easing function may give any number, and the sums that follow must stay finite.
const FURTHEST_PAN: DVec2 = DVec2::splat(1e50);

/// How fast a pan or zoom goes. At 0 or less it is immediate.
#[derive(Clone, Copy, Debug)]
pub enum Pace {
    Duration(f64),
    Rate(f64),
}

#[derive(Clone, Copy, Debug, Default)]
pub enum CameraBounds {
    #[default]
    Free,
    /// The open scene's, as they change.
    Scene,
    Fixed(Area),
}

#[derive(Clone, Copy, Debug)]
pub struct CameraFollow {
    pub target: FollowTarget,
    /// At 0 the camera keeps up exactly.
    pub rate: f64,
    /// Where in the view the target is held, as a fraction.
    pub anchor: DVec2,
    /// Where the target may roam, in world pixels from the camera's position. It keeps its place on the screen when
    /// the view zooms.
    pub dead_zone: Option<Area>,
    /// The only axis that follows: 0 or 1.
    pub axis: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Camera {
    pub follow: Option<CameraFollow>,
    /// The layer whose wrapping it obeys, while that is in the open scene.
    pub layer: Option<LayerId>,
    /// Degrees clockwise about the view's centre, so the world seems to turn the other way.
    #[doc(hidden)]
    pub rotation: f64,
    /// On each axis, whether it moved as its target did in the last tick, and where that target then was.
    pub(crate) keeps_step: BVec2,
    last_target: DVec2,
    /// Where it was shown after the tick before the last, and after the last.
    pub(crate) shown: [DVec2; 2],
    pub(crate) position: DVec2,
    pub(crate) bounds: CameraBounds,
    /// With its goal.
    pub(crate) pan: Option<(DVec2, Pan)>,
    /// The zoom that the dead zone was given for: that of the follow's first step.
    zoom_of_dead_zone: Option<f64>,
}

#[derive(Clone)]
pub(crate) enum Pan {
    Rate(f64),
    Timed { from: DVec2, ramp: Ramp },
}

impl Camera {
    /// Moves its dead zone by pixels of the screen.
    pub(super) fn shift_dead_zone(&mut self, by: DVec2, zoom: f64) {
        if let Some(CameraFollow { dead_zone: Some(zone), .. }) = &mut self.follow {
            *zone = zone.shifted(by / self.zoom_of_dead_zone.unwrap_or(zoom));
        }
    }

    /// The world point at the view's top-left.
    pub fn position(&self) -> DVec2 {
        self.position
    }

    #[doc(hidden)]
    pub fn start_following(&mut self, follow: CameraFollow) {
        (self.follow, self.zoom_of_dead_zone) = (Some(follow), None);
    }
}

impl World {
    /// Moves a camera at once, as near to `position` as its bounds allow. A pan ends.
    pub fn place_camera(&mut self, id: ViewId, position: DVec2) {
        self.views[id].camera.pan = None;
        self.views[id].camera.position = self.within_bounds(id, position);
    }

    /// Starts a pan, which ends following.
    pub fn pan_camera(&mut self, id: ViewId, goal: DVec2, pace: Pace) {
        self.views[id].camera.follow = None;
        match pace {
            Pace::Rate(rate) if rate > 0.0 => self.views[id].camera.pan = Some((goal, Pan::Rate(rate))),
            Pace::Duration(seconds) if seconds > 0.0 => {
                self.views[id].camera.pan = Some((goal, Pan::Rate(SETTLING_RATE / seconds)))
            }
            _ => self.place_camera(id, goal),
        }
    }

    /// The same, but it arrives exactly as the ramp ends.
    #[doc(hidden)]
    pub fn pan_camera_along(&mut self, id: ViewId, goal: DVec2, ramp: Ramp) {
        if ramp.is_over() {
            return self.pan_camera(id, goal, Pace::Duration(0.0));
        }
        let camera = &mut self.views[id].camera;
        (camera.follow, camera.pan) = (None, Some((goal, Pan::Timed { from: camera.position, ramp })));
    }

    pub fn set_camera_bounds(&mut self, id: ViewId, bounds: CameraBounds) {
        self.views[id].camera.bounds = bounds;
        self.clamp_camera(id);
    }

    pub fn camera_bounds(&self, id: ViewId) -> Option<Area> {
        match self.views[id].camera.bounds {
            CameraBounds::Free => None,
            CameraBounds::Scene => self.scene_bounds(self.open_scene),
            CameraBounds::Fixed(area) => Some(area),
        }
    }

    pub(super) fn clamp_camera(&mut self, id: ViewId) {
        self.views[id].camera.position = self.within_bounds(id, self.views[id].camera.position);
    }

    fn within_bounds(&self, id: ViewId, position: DVec2) -> DVec2 {
        let Some(bounds) = self.camera_bounds(id) else { return position };
        let seen = Area::new(DVec2::ZERO, self.views[id].visible_size());
        let clamp =
            |position: DVec2, bounds: Area, seen: Area| position.min(bounds.max - seen.max).max(bounds.min - seen.min);
        match self.camera_grid(id).filter(|grid| grid.wrap.any()) {
            None => clamp(position, bounds, seen),
            // Measured in periods, a coordinate that wraps is free and the other is clamped.
            Some(grid) => {
                let to_periods = grid.periods().inverse();
                let convert = |point: DVec2| to_periods * point;
                let free = convert(position);
                let clamped = clamp(free, bounds.mapped(convert), seen.mapped(convert));
                let moved = position + grid.periods() * DVec2::select(grid.wrap, DVec2::ZERO, clamped - free);
                // Going through periods and back must not leave the camera a hair off a whole pixel.
                moved.map(|value| if (value - value.round()).abs() < 1e-9 { value.round() } else { value })
            }
        }
    }

    /// Following waits while its target is in a scene that has been kept but is not open, or is an empty composite.
    fn active_follow(&self, id: ViewId) -> Option<CameraFollow> {
        let follow = self.views[id].camera.follow?;
        let layer = match follow.target {
            FollowTarget::Object(Object::Sprite(sprite)) => self.sprites.get(sprite).map(|sprite| sprite.layer),
            FollowTarget::Object(Object::Drawing(drawing)) => {
                match self.drawings.get(drawing).map(|drawing| drawing.surface) {
                    Some(Surface::Layer(layer)) => Some(layer),
                    _ => None,
                }
            }
            FollowTarget::Object(object @ Object::Composite(composite)) if self.is_valid(object) => {
                Some(self.composites[composite].layer()?)
            }
            _ => None,
        };
        layer.is_none_or(|layer| self.layers[layer].scene == self.open_scene).then_some(follow)
    }

    /// The grid whose wrapping the camera obeys: its own layer's, the followed sprite's, or the first visible layer's.
    fn camera_grid(&self, id: ViewId) -> Option<&Grid> {
        let own = self.views[id].camera.layer.and_then(|layer| self.layers.get(layer));
        if let Some(layer) = own.filter(|layer| !layer.removed && layer.scene == self.open_scene) {
            return Some(&layer.grid);
        }
        if let Some(CameraFollow { target: FollowTarget::Object(Object::Sprite(sprite)), .. }) = self.active_follow(id)
            && let Some(sprite) = self.sprites.get(sprite)
        {
            return Some(&self.layers[sprite.layer].grid);
        }
        self.layers_of(self.open_scene).find(|(_, layer)| layer.visible).map(|(_, layer)| &layer.grid)
    }

    /// The world point to follow, or nothing once the target has been removed.
    fn target_point(&self, target: FollowTarget) -> Option<DVec2> {
        match target {
            FollowTarget::Object(Object::Sprite(id)) => {
                let sprite = self.sprites.get(id).filter(|sprite| !sprite.removed)?;
                let grid = &self.layers[sprite.layer].grid;
                Some(grid.anchor(sprite.position) + self.unrounding(id.into()) + grid.tile.as_dvec2() / 2.0)
            }
            FollowTarget::Object(Object::Drawing(id)) => {
                self.drawings.get(id).filter(|drawing| !drawing.removed).map(|drawing| drawing.area().center())
            }
            FollowTarget::Object(object @ Object::Composite(id)) if self.is_valid(object) => {
                self.composite_rect(id).map(|rect| rect.center() + self.unrounding(object))
            }
            FollowTarget::Object(_) => None,
            FollowTarget::Point(point) => point,
        }
    }

    pub(super) fn step_camera(&mut self, id: ViewId, dt: f64) {
        let super::View { camera, zoom, .. } = &mut self.views[id];
        camera.zoom_of_dead_zone = camera.follow.and(camera.zoom_of_dead_zone.or(Some(*zoom)));
        let view = &self.views[id];
        let position = view.camera.position;
        if let Some(&(goal, _)) = view.camera.pan.as_ref() {
            self.step_pan(id, self.within_bounds(id, goal), dt);
        } else if let Some(follow) = self.active_follow(id).filter(|_| !view.is_zooming_about_a_point()) {
            if follow.target == FollowTarget::Point(None) {
                return;
            }
            let Some(goal) = self.follow_goal(id, &follow) else { return self.views[id].camera.follow = None };
            let goal = self.within_bounds(id, goal);
            self.views[id].camera.position =
                if follow.rate > 0.0 { position.lerp(goal, approach(follow.rate, dt)) } else { goal };
        }
    }

    /// `before` is where the camera was as its step began.
    pub(super) fn note_step(&mut self, id: ViewId, before: DVec2) {
        let target = self.active_follow(id).and_then(|follow| self.target_point(follow.target));
        let super::View { camera, zoom, .. } = &mut self.views[id];
        let Some(target) = target else { return camera.keeps_step = BVec2::FALSE };
        let (own, followed) = (camera.position - before, target - std::mem::replace(&mut camera.last_target, target));
        // One that its bounds or a dead zone hold still must not shake with a target that creeps.
        let is_free = own.cmpne(DVec2::ZERO) | followed.cmpeq(DVec2::ZERO);
        camera.keeps_step = ((own - followed).abs() * *zoom).cmple(DVec2::splat(MOST_GAIN_IN_STEP)) & is_free;
        self.note_shown_position(id, own);
    }

    fn step_pan(&mut self, id: ViewId, goal: DVec2, dt: f64) {
        let camera = &mut self.views[id].camera;
        let under_way = camera.pan.as_mut().and_then(|(_, pan)| match pan {
            Pan::Rate(rate) => Some(camera.position.lerp(goal, approach(*rate, dt)))
                .filter(|next| !next.abs_diff_eq(goal, LANDING_DISTANCE)),
            Pan::Timed { from, ramp } => {
                ramp.elapsed += dt;
                ramp.share().map(|share| (*from + (goal - *from) * share).clamp(-FURTHEST_PAN, FURTHEST_PAN))
            }
        });
        match under_way {
            Some(next) => camera.position = next,
            None => {
                self.timeline.end(Change::Pan(id), true);
                self.place_camera(id, goal);
            }
        }
    }

    fn follow_goal(&self, id: ViewId, follow: &CameraFollow) -> Option<DVec2> {
        let view = &self.views[id];
        let (position, held) = (view.camera.position, follow.anchor * view.visible_size());
        let half = view.visible_size() / 2.0;
        let held =
            if view.camera.rotation == 0.0 { held } else { half + rotor(view.camera.rotation).rotate(held - half) };
        let point = self.target_point(follow.target)?;
        let point = self.camera_grid(id).map_or(point, |grid| grid.nearest_copy(point, position + held, follow.axis));
        let scale = view.camera.zoom_of_dead_zone.map_or(1.0, |given| given / view.zoom);
        let mut goal = match follow.dead_zone.map(|zone| Area { min: zone.min * scale, max: zone.max * scale }) {
            Some(zone) => {
                position
                    + (point - position - zone.min).min(DVec2::ZERO)
                    + (point - position - zone.max).max(DVec2::ZERO)
            }
            None => point - held,
        };
        if let Some(axis) = follow.axis {
            goal[1 - axis] = position[1 - axis];
        }
        Some(goal)
    }
}
