//! Where things are drawn when that is not quite where they are: between two ticks, and to the screen's pixel.
//!
//! The world is posed for one frame and then put back, so none of this is in its hash.

use crate::base::geometry::wrap_into;
use crate::{DrawingId, FollowTarget, LayerId, Object, SpriteId, Surface, View, ViewId, World};
use glam::{BVec2, DVec2};

/// Keeps a place that is steady to within rounding off the edge between two pixels.
const BIAS: f64 = 1.0 / 1024.0;

#[derive(Clone, Default)]
pub struct Smoothing {
    pub snaps_to_screen: bool,
    pub interpolates: bool,
    /// As the last tick began.
    last: Poses,
    teleported: Vec<SpriteId>,
}

#[derive(Clone, Default)]
pub(crate) struct Poses {
    /// Each with its position and rotation.
    sprites: Vec<(SpriteId, LayerId, DVec2, f64)>,
    drawings: Vec<(DrawingId, DVec2)>,
    /// Each with its position, zoom and rotation.
    cameras: Vec<(ViewId, DVec2, f64, f64)>,
}

/// On each axis, whether a distance in the world is no more than rounding to the screen's pixels can make.
fn is_rounding(distance: DVec2, zoom: f64) -> BVec2 {
    (distance.abs() * zoom).cmplt(DVec2::splat(1.5))
}

fn turned_between(from: f64, to: f64, share: f64) -> f64 {
    from + (wrap_into(to - from + 180.0, 360.0) - 180.0) * share
}

impl World {
    pub(super) fn remember_poses(&mut self) {
        self.smoothing.teleported.clear();
        let mut last = std::mem::take(&mut self.smoothing.last);
        last.sprites.clear();
        last.drawings.clear();
        last.cameras.clear();
        if self.smoothing.interpolates {
            let sprites = self.scenes[self.open_scene].sprites.iter().map(|&id| (id, &self.sprites[id]));
            last.sprites.extend(sprites.map(|(id, sprite)| (id, sprite.layer, sprite.position, sprite.rotation)));
            last.drawings.extend(self.drawings.iter().map(|(id, drawing)| (id, drawing.position)));
            last.cameras.extend(self.live_views().map(|id| self.camera_pose(id)));
        }
        self.smoothing.last = last;
    }

    fn camera_pose(&self, id: ViewId) -> (ViewId, DVec2, f64, f64) {
        let view = &self.views[id];
        (id, view.camera.position, view.zoom, view.camera.rotation)
    }

    /// Places a sprite, and shows it and its family nowhere on the way.
    #[doc(hidden)]
    pub fn teleport(&mut self, id: SpriteId, position: DVec2) {
        self.place_sprite(id, position);
        let Smoothing { interpolates, teleported, .. } = &mut self.smoothing;
        if *interpolates && let Err(place) = teleported.binary_search(&id) {
            teleported.insert(place, id);
        }
    }

    fn has_teleported(&self, id: SpriteId) -> bool {
        crate::Sprite::line_of(id, &self.sprites).any(|id| self.smoothing.teleported.binary_search(&id).is_ok())
    }

    /// The sprite that a sprite or a composite is placed by.
    fn leading_sprite(&self, object: Object) -> Option<SpriteId> {
        match object {
            Object::Sprite(id) if self.is_valid(object) => Some(id),
            Object::Composite(id) if self.is_valid(object) => self.composites[id].children().first().copied(),
            _ => None,
        }
    }

    fn followed_sprite(&self, id: ViewId) -> Option<SpriteId> {
        let FollowTarget::Object(object) = self.views[id].camera.follow?.target else { return None };
        self.leading_sprite(object)
    }

    /// How far a sprite or a composite is drawn from its rectangle, which is in whole pixels of the world.
    #[doc(hidden)]
    pub fn unrounding(&self, object: Object) -> DVec2 {
        let leader = self.smoothing.snaps_to_screen.then(|| self.leading_sprite(object)).flatten();
        leader.map(|id| &self.sprites[id]).map_or(DVec2::ZERO, |sprite| {
            let grid = &self.layers[sprite.layer].grid;
            grid.project(sprite.position) - grid.anchor(sprite.position)
        })
    }

    /// Poses the world this share of the way through its last tick, and gives what [`World::take_poses`] undoes it by.
    pub(crate) fn pose_for_frame(&mut self, share: f64) -> Poses {
        let between = if share < 1.0 { self.poses_between(share) } else { Poses::default() };
        let mut undo = self.take_poses(between);
        if self.smoothing.snaps_to_screen {
            let cameras = self.live_views().filter_map(|id| self.steadied_camera(id)).collect();
            let steadied = self.take_poses(Poses { cameras, ..Poses::default() });
            undo.cameras.splice(..0, steadied.cameras);
        }
        undo
    }

    /// Of what has moved, by no more than a quarter of the view.
    fn poses_between(&self, share: f64) -> Poses {
        let (last, mut between) = (&self.smoothing.last, Poses::default());
        let is_short = |step: DVec2, view: DVec2| step.abs().cmple(view / 4.0).all();
        let seen = self.views[self.main_view()].visible_size();
        for &(id, layer, position, rotation) in &last.sprites {
            if let Some(sprite) = self.sprites.get(id).filter(|it| (it.position, it.rotation) != (position, rotation))
                && sprite.layer == layer
                && let grid = &self.layers[layer].grid
                && let from = grid.nearest_copy(grid.project(position), grid.project(sprite.position), None)
                && is_short(grid.project(sprite.position) - from, seen)
                && !self.has_teleported(id)
            {
                let position = grid.unproject(from.lerp(grid.project(sprite.position), share));
                between.sprites.push((
                    id,
                    layer,
                    position,
                    wrap_into(turned_between(rotation, sprite.rotation, share), 360.0),
                ));
            }
        }
        for &(id, position) in &last.drawings {
            let Some(drawing) = self.drawings.get(id).filter(|drawing| drawing.position != position) else { continue };
            let room = if let Surface::Layer(_) = drawing.surface { seen } else { self.screen.as_dvec2() };
            if is_short(drawing.position - position, room) {
                between.drawings.push((id, position.lerp(drawing.position, share)));
            }
        }
        for &(id, position, zoom, rotation) in last.cameras.iter().filter(|(id, ..)| self.is_valid((*id).into())) {
            let (view, (_, to, last_zoom, last_rotation)) = (&self.views[id], self.camera_pose(id));
            let is_rigid = view.camera.follow.is_some_and(|follow| follow.rate <= 0.0);
            let has_jumped = is_rigid && self.followed_sprite(id).is_some_and(|sprite| self.has_teleported(sprite));
            if is_short(to - position, view.visible_size()) && !has_jumped {
                // By the size in view, which holds still whatever point a zoom is about.
                let zoom =
                    if zoom == last_zoom { zoom } else { 1.0 / (1.0 / zoom + (1.0 / last_zoom - 1.0 / zoom) * share) };
                between.cameras.push((
                    id,
                    position + (to - position) * share,
                    zoom,
                    turned_between(rotation, last_rotation, share),
                ));
            }
        }
        between
    }

    /// A camera and a sprite that are each rounded by themselves shake against each other. So a camera that keeps step
    /// with its sprite is put at a whole number of pixels from where that is drawn.
    fn position_in_step(&self, id: ViewId) -> Option<DVec2> {
        let (sprite, (_, position, zoom, _)) = (&self.sprites[self.followed_sprite(id)?], self.camera_pose(id));
        let grid = &self.layers[sprite.layer].grid;
        let corner = grid.project(sprite.position) + sprite.shape(grid).min;
        let snapped = |point: DVec2| (point * zoom + 0.5).floor();
        let steady = (snapped(corner) - snapped(corner - position + BIAS / zoom)) / zoom;
        Some(DVec2::select(self.views[id].camera.keeps_step, steady, position))
    }

    /// While its lag grows, rounding could take a camera a pixel back against its `step`. It waits instead.
    pub(super) fn note_shown_position(&mut self, id: ViewId, step: DVec2) {
        let Some(position) = self.position_in_step(id) else { return };
        let View { camera, zoom, .. } = &mut self.views[id];
        let (before, moved) = (camera.shown[1], position - camera.shown[1]);
        let waits = (moved * step).cmplt(DVec2::ZERO) & is_rounding(moved, *zoom);
        camera.shown = [before, DVec2::select(waits, before, position)];
    }

    fn steadied_camera(&self, id: ViewId) -> Option<(ViewId, DVec2, f64, f64)> {
        let (position, (_, _, zoom, rotation)) = (self.position_in_step(id)?, self.camera_pose(id));
        let [from, to] = self.views[id].camera.shown;
        let held = position.clamp(from.min(to), from.max(to));
        Some((id, DVec2::select(is_rounding(held - position, zoom), held, position), zoom, rotation))
    }

    /// Gives the poses that these have replaced.
    pub(crate) fn take_poses(&mut self, mut poses: Poses) -> Poses {
        use std::mem::swap;
        for (id, _, position, rotation) in &mut poses.sprites {
            let sprite = &mut self.sprites[*id];
            swap(&mut sprite.position, position);
            swap(&mut sprite.rotation, rotation);
        }
        poses.drawings.iter_mut().for_each(|(id, position)| swap(&mut self.drawings[*id].position, position));
        for (id, position, zoom, rotation) in &mut poses.cameras {
            let view = &mut self.views[*id];
            swap(&mut view.camera.position, position);
            swap(&mut view.zoom, zoom);
            swap(&mut view.camera.rotation, rotation);
        }
        poses
    }
}
