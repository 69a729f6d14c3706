//! A view's zoom, at once or over time.

use super::{Pace, View, ViewId};
use crate::World;
use crate::base::ramp::{Glide, Ramp, RampCurve, approach};
use crate::world::timeline::Change;
use glam::DVec2;

const LEAST_ZOOM: f64 = 0.01;
const MOST_ZOOM: f64 = 64.0;

/// A zoom at a rate lands once it is this near.
const LANDING_GAP: f64 = 1e-4;

#[derive(Clone)]
pub(crate) struct Zooming {
    course: Course,
    pin: Option<Pin>,
}

#[derive(Clone)]
enum Course {
    Rate { to: f64, rate: f64 },
    Timed(Glide),
}

/// A world point that stays under a screen point.
#[derive(Clone, Copy)]
struct Pin {
    world: DVec2,
    screen: DVec2,
    parallax: DVec2,
}

impl View {
    pub(super) fn is_zooming_about_a_point(&self) -> bool {
        self.zooming.as_ref().is_some_and(|zooming| zooming.pin.is_some())
    }
}

impl World {
    /// Zooms a view. `around` is a screen point to hold still, with the parallax of the layer to hold it on.
    pub fn zoom_view(&mut self, id: ViewId, zoom: f64, pace: Pace, around: Option<(DVec2, DVec2)>) {
        match pace {
            Pace::Duration(seconds) => self.zoom_view_along(id, zoom, Ramp::new(seconds, RampCurve::Settling), around),
            Pace::Rate(rate) => {
                self.start_zoom(id, zoom, around, |_, to| (rate > 0.0).then_some(Course::Rate { to, rate }))
            }
        }
    }

    #[doc(hidden)]
    pub fn zoom_view_along(&mut self, id: ViewId, zoom: f64, ramp: Ramp, around: Option<(DVec2, DVec2)>) {
        self.start_zoom(id, zoom, around, |from, to| {
            (ramp.duration > 0.0).then_some(Course::Timed(Glide { from, to, ramp }))
        });
    }

    /// `course` is given the first and last zoom, and gives nothing if it takes no time.
    fn start_zoom(
        &mut self,
        id: ViewId,
        zoom: f64,
        around: Option<(DVec2, DVec2)>,
        course: impl FnOnce(f64, f64) -> Option<Course>,
    ) {
        let view = &mut self.views[id];
        let to = zoom.clamp(LEAST_ZOOM, MOST_ZOOM);
        let pin =
            around.map(|(screen, parallax)| Pin { world: view.screen_to_world(screen, parallax), screen, parallax });
        view.camera.pan.take_if(|_| pin.is_some());
        view.zooming = course(view.zoom, to).map(|course| Zooming { course, pin });
        if view.zooming.is_none() {
            self.apply_zoom(id, to, pin);
        }
    }

    pub(super) fn step_zoom(&mut self, id: ViewId, dt: f64) {
        let view = &mut self.views[id];
        let Some(Zooming { course, pin }) = &mut view.zooming else { return };
        let (zoom, is_over) = match course {
            &mut Course::Rate { to, rate } => {
                let next = view.zoom + (to - view.zoom) * approach(rate, dt);
                if (to - next).abs() > LANDING_GAP { (next, false) } else { (to, true) }
            }
            Course::Timed(glide) => glide.advance(dt),
        };
        let pin = *pin;
        if is_over {
            view.zooming = None;
            self.timeline.end(Change::Zoom(id), true);
        }
        self.apply_zoom(id, zoom.clamp(LEAST_ZOOM, MOST_ZOOM), pin);
    }

    fn apply_zoom(&mut self, id: ViewId, zoom: f64, pin: Option<Pin>) {
        let view = &mut self.views[id];
        view.zoom = zoom;
        if let Some(Pin { world, screen, parallax }) = pin {
            // No camera position moves a layer that is pinned to the view, so there the camera stays.
            let wanted = (world - (view.turn(screen, view.camera.rotation) - view.corner()) / zoom) / parallax;
            view.camera.position =
                DVec2::select(parallax.abs().cmpgt(DVec2::splat(1e-9)), wanted, view.camera.position);
        }
        self.clamp_camera(id);
    }
}
