//! Views: rectangles of the screen that show the open scene through a camera.

mod camera;
mod digest;
mod zoom;

pub use camera::{Camera, CameraBounds, CameraFollow, Pace};

use crate::base::arena::Id;
use crate::base::geometry::Area;
use crate::world::effects::Look;
use crate::{DrawingId, Layer, LayerId, World};
use glam::{DVec2, dvec2};
use gondwana_formats::{Color, Rect};

/// Each view draws the whole scene again.
const MOST_VIEWS: usize = 256;

pub type ViewId = Id<View>;

#[derive(Clone)]
pub struct View {
    pub z: i32,
    pub visible: bool,
    pub background: Option<Color>,
    /// The layers that it shows. With no list, all of them.
    pub layers: Option<Vec<LayerId>>,
    pub camera: Camera,
    /// Whether `layers` has been set since it was last compared with the open scene.
    has_new_layers: bool,
    pub(crate) rect: Rect,
    pub(crate) zoom: f64,
    pub(crate) zooming: Option<zoom::Zooming>,
    pub(crate) look: Look,
    pub(crate) drawings: Vec<DrawingId>,
    pub(crate) removed: bool,
}

impl View {
    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    pub(crate) fn corner(&self) -> DVec2 {
        dvec2(self.rect.x.into(), self.rect.y.into())
    }

    /// How much of the world it shows, in world pixels.
    pub fn visible_size(&self) -> DVec2 {
        dvec2(self.rect.w.into(), self.rect.h.into()) / self.zoom
    }

    /// A shake moves this, but not [`View::screen_to_world`], so that what the pointer picks holds still.
    pub fn world_to_screen(&self, point: DVec2, parallax: DVec2) -> DVec2 {
        self.corner() + (point - parallax * self.camera.position) * self.zoom + self.look.shake
    }

    pub fn screen_to_world(&self, point: DVec2, parallax: DVec2) -> DVec2 {
        parallax * self.camera.position + (point - self.corner()) / self.zoom
    }

    /// How far on the screen a layer lies from where its parallax alone puts it, if that is measured from the centre.
    #[doc(hidden)]
    pub fn parallax_shift(&self, layer: &Layer) -> DVec2 {
        let half = dvec2(self.rect.w.into(), self.rect.h.into()) / 2.0;
        if layer.exact.is_some() { (1.0 - layer.parallax) * half } else { DVec2::ZERO }
    }

    #[doc(hidden)]
    pub fn layer_to_screen(&self, point: DVec2, layer: &Layer) -> DVec2 {
        self.world_to_screen(point, layer.parallax) + self.parallax_shift(layer)
    }

    #[doc(hidden)]
    pub fn screen_to_layer(&self, point: DVec2, layer: &Layer) -> DVec2 {
        self.screen_to_world(point - self.parallax_shift(layer), layer.parallax)
    }

    /// On a layer that repeats, an area that is out of sight is given as its copy nearest the middle of the view.
    pub fn area_on_screen(&self, area: Area, layer: &Layer) -> Area {
        let seen = Area::new(self.screen_to_layer(self.corner(), layer), self.visible_size());
        let shift = match seen.overlaps(area) {
            true => DVec2::ZERO,
            false => (layer.grid.nearest_copy(area.center(), seen.center(), None) - area.center()).round(),
        };
        Area::new(self.layer_to_screen(area.min + shift, layer), area.size() * self.zoom)
    }

    /// Sets [`View::layers`], with a warning to come if by then any is not in the open scene.
    #[doc(hidden)]
    pub fn list_layers(&mut self, layers: Option<Vec<LayerId>>) {
        (self.layers, self.has_new_layers) = (layers, true);
    }

    pub fn shows(&self, layer: LayerId) -> bool {
        self.layers.as_ref().is_none_or(|layers| layers.contains(&layer))
    }
}

impl World {
    /// Adds a view that fills the screen, and whose camera has no bounds.
    pub fn add_view(&mut self) -> crate::Result<ViewId> {
        if self.live_views().count() >= MOST_VIEWS {
            return Err(format!("one more view is past the limit of {MOST_VIEWS} views"));
        }
        Ok(self.insert_view())
    }

    pub(crate) fn insert_view(&mut self) -> ViewId {
        let id = self.views.insert(View {
            z: 0,
            visible: true,
            background: None,
            layers: None,
            camera: Camera::default(),
            has_new_layers: false,
            rect: Rect::new(0, 0, self.screen.x as i32, self.screen.y as i32),
            zoom: 1.0,
            zooming: None,
            look: Look::default(),
            drawings: Vec::new(),
            removed: false,
        });
        self.view_order.push(id);
        id
    }

    /// The view that the game starts with. It must not be removed.
    pub fn main_view(&self) -> ViewId {
        self.view_order[0]
    }

    /// The views that have not been removed, in creation order.
    pub fn live_views(&self) -> impl Iterator<Item = ViewId> {
        self.view_order.iter().copied().filter(|&id| !self.views[id].removed)
    }

    pub(crate) fn check_listed_layers(&mut self) {
        for view in self.views.values_mut() {
            let listed = view.layers.iter().flatten().filter(|_| view.has_new_layers);
            let layers = listed.filter_map(|&id| self.layers.get(id));
            for layer in layers.filter(|layer| !layer.removed && layer.scene != self.open_scene) {
                let name = layer.name.as_ref().map_or("a layer".into(), |name| format!("the layer '{name}'"));
                self.notices.give(&format!("view.layers: {name} is not in the open scene, so the view cannot show it"));
            }
            view.has_new_layers = false;
        }
    }

    pub fn set_view_rect(&mut self, id: ViewId, rect: Rect) {
        self.views[id].rect = rect;
        self.clamp_camera(id);
    }

    /// The last part of a tick: each camera moves, then zooms.
    pub fn step_cameras(&mut self) {
        let dt = self.scene_dt();
        for index in 0..self.view_order.len() {
            let id = self.view_order[index];
            if let Some(dt) = dt {
                self.step_camera(id, dt);
                self.step_zoom(id, dt);
            }
            self.clamp_camera(id);
        }
    }

    pub(crate) fn clamp_cameras(&mut self) {
        (0..self.view_order.len()).for_each(|index| self.clamp_camera(self.view_order[index]));
    }
}
