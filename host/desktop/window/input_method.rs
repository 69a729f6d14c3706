//! Keeps the system's input method on or off, and beside the text, as the game asks.

use crate::player::Placement;
use crate::player::Player;
use glam::DVec2;
use gondwana_formats::Rect;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::Window;

/// As last given to the window.
#[derive(Default)]
pub struct InputMethod {
    is_on: bool,
    area: Option<Rect>,
}

impl InputMethod {
    pub fn follow(&mut self, player: &mut Player, window: &Window, placement: Placement) {
        // It would keep Escape from the error screen.
        let is_halted = player.is_halted();
        let engine = player.run().map(|run| &*run.engine()).filter(|engine| engine.wants_text() && !is_halted);
        let area = engine.and_then(|engine| engine.text_area()).map(|area| {
            let [min, max] =
                [area.min, area.max].map(|at| at.clamp(DVec2::ZERO, placement.frame.as_dvec2()).as_ivec2());
            placement.frame_to_window(Rect::from_edges(min.x, min.y, max.x, max.y))
        });
        if self.is_on != engine.is_some() {
            window.set_ime_allowed(engine.is_some());
        }
        if let Some(Rect { x, y, w, h }) = area.filter(|_| area != self.area) {
            window.set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(w, h));
        }
        *self = Self { is_on: engine.is_some(), area };
    }
}
