//! The size of the frame, which may follow the shape of its window.

use crate::World;
use glam::UVec2;
use gondwana_formats::{Rect, limits};

/// How many times its own size a side may grow to, so that a sliver of a window is no vast frame.
const MOST_GROWTH: u32 = 4;

impl World {
    /// The frame's size before it has grown to any window.
    #[doc(hidden)]
    pub fn least_screen(&self) -> UVec2 {
        self.least_screen
    }

    /// Gives the frame a window's shape, or with none its own, and says whether its size changed. The views that filled
    /// it still do, about the same point of the world.
    #[doc(hidden)]
    pub fn fit_frame(&mut self, window: Option<UVec2>) -> bool {
        let (least, window) = (self.least_screen, window.unwrap_or(self.least_screen).max(UVec2::ONE).as_dvec2());
        let grown = (window / (window / least.as_dvec2()).min_element()).round().as_uvec2();
        let size = grown.min(least * MOST_GROWTH).min(UVec2::splat(limits::FRAME_SIDE as u32)).max(least);
        let before = std::mem::replace(&mut self.screen, size);
        if size == before {
            return false;
        }
        let whole = |size: UVec2| Rect::new(0, 0, size.x as i32, size.y as i32);
        for id in Vec::from_iter(self.live_views().filter(|&id| self.views[id].rect == whole(before))) {
            let view = &mut self.views[id];
            let added = (size / 2).as_dvec2() - (before / 2).as_dvec2();
            view.camera.position -= added / view.zoom;
            view.camera.shift_dead_zone(added, view.zoom);
            self.set_view_rect(id, whole(size));
        }
        true
    }
}
