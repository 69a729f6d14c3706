//! A view's zoom, at once or over time.

use super::camera::{SETTLING_RATE, approach};
use super::{Pace, View, ViewId};
use crate::World;
use crate::base::time::TIME_SLACK;
use glam::DVec2;

const LEAST_ZOOM: f64 = 0.01;
const MOST_ZOOM: f64 = 64.0;

/// A zoom at a rate lands once it is this near.
const LANDING_GAP: f64 = 1e-4;

#[derive(Clone, Copy)]
pub(super) struct Zooming {
    from: f64,
    to: f64,
    pace: Pace,
    elapsed: f64,
    pin: Option<Pin>,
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
        self.zooming.is_some_and(|zooming| zooming.pin.is_some())
    }
}

impl World {
    /// Zooms a view. `around` is a screen point to hold still, with the parallax of the layer to hold it on.
    pub fn zoom_view(&mut self, id: ViewId, zoom: f64, pace: Pace, around: Option<(DVec2, DVec2)>) {
        let view = &mut self.views[id];
        let to = zoom.clamp(LEAST_ZOOM, MOST_ZOOM);
        let pin =
            around.map(|(screen, parallax)| Pin { world: view.screen_to_world(screen, parallax), screen, parallax });
        view.camera.pan.take_if(|_| pin.is_some());
        let (Pace::Duration(amount) | Pace::Rate(amount)) = pace;
        view.zooming = (amount > 0.0).then_some(Zooming { from: view.zoom, to, pace, elapsed: 0.0, pin });
        if view.zooming.is_none() {
            self.apply_zoom(id, to, pin);
        }
    }

    pub(super) fn step_zoom(&mut self, id: ViewId, dt: f64) {
        let view = &mut self.views[id];
        let Some(zooming) = &mut view.zooming else { return };
        zooming.elapsed += dt;
        let Zooming { from, to, pace, elapsed, pin } = *zooming;
        let under_way = match pace {
            Pace::Rate(rate) => {
                Some(view.zoom + (to - view.zoom) * approach(rate, dt)).filter(|zoom| (to - zoom).abs() > LANDING_GAP)
            }
            Pace::Duration(seconds) => (elapsed < seconds - TIME_SLACK)
                .then(|| from + (to - from) * approach(SETTLING_RATE, elapsed / seconds) / 0.99),
        };
        view.zooming.take_if(|_| under_way.is_none());
        self.apply_zoom(id, under_way.unwrap_or(to), pin);
    }

    fn apply_zoom(&mut self, id: ViewId, zoom: f64, pin: Option<Pin>) {
        let view = &mut self.views[id];
        view.zoom = zoom;
        if let Some(Pin { world, screen, parallax }) = pin {
            // No camera position moves a layer that is pinned to the view, so there the camera stays.
            let wanted = (world - (screen - view.corner()) / zoom) / parallax;
            view.camera.position =
                DVec2::select(parallax.abs().cmpgt(DVec2::splat(1e-9)), wanted, view.camera.position);
        }
        self.clamp_camera(id);
    }
}
