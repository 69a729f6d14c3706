//! Dragging a rectangle by its edges, its corners or its middle.

use super::canvas::{Canvas, area_of};
use egui::{Color32, CursorIcon, Vec2};
use glam::{DVec2, IVec2};
use gondwana_formats::Rect;

/// In points on the screen.
pub const REACH: f64 = 7.0;

/// A rectangle as it was when it was taken hold of.
#[derive(Clone, Copy)]
pub struct Grip {
    rect: Rect,
    at: DVec2,
    /// On each axis: -1 for the near edge, 1 for the far one, and 0 for neither.
    edges: IVec2,
}

impl Grip {
    /// Nothing if the point is clear of it.
    pub fn on(canvas: &Canvas, rect: Rect, at: DVec2) -> Option<Self> {
        let (area, reach) = (area_of(rect), REACH / canvas.scale);
        let edge = |axis: usize| match [at[axis] - area.min[axis], area.max[axis] - at[axis]] {
            [near, far] if near.min(far) < -reach => None,
            [near, far] if near.min(far) > reach => Some(0),
            [near, far] => Some(if near < far { -1 } else { 1 }),
        };
        Some(Self { rect, at, edges: IVec2::new(edge(0)?, edge(1)?) })
    }

    pub fn cursor(&self) -> CursorIcon {
        match (self.edges.x, self.edges.y) {
            (0, 0) => CursorIcon::Move,
            (_, 0) => CursorIcon::ResizeHorizontal,
            (0, _) => CursorIcon::ResizeVertical,
            (x, y) if x == y => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        }
    }

    /// The rectangle once the pointer is at `to`, having moved by whole `steps`, and kept within `bounds`.
    pub fn dragged(&self, to: DVec2, steps: IVec2, bounds: Rect) -> Rect {
        let ends = |rect: Rect| {
            [IVec2::new(rect.x, rect.y), IVec2::new(rect.right(), rect.bottom())].map(|it| it.as_i64vec2())
        };
        let ([mut near, mut far], [least, most]) = (ends(self.rect), ends(bounds));
        let by = ((to - self.at) / steps.max(IVec2::ONE).as_dvec2()).round().as_ivec2().as_i64vec2()
            * steps.max(IVec2::ONE).as_i64vec2();
        for axis in 0..2 {
            match self.edges[axis] {
                -1 => near[axis] = (near[axis] + by[axis]).max(least[axis]).min(far[axis] - 1),
                1 => far[axis] = (far[axis] + by[axis]).min(most[axis]).max(near[axis] + 1),
                _ if self.edges == IVec2::ZERO => {
                    let by = by[axis].min(most[axis] - far[axis]).max(least[axis] - near[axis]);
                    (near[axis], far[axis]) = (near[axis] + by, far[axis] + by);
                }
                _ => {}
            }
        }
        Rect::from_edges(near.x as i32, near.y as i32, far.x as i32, far.y as i32)
    }
}

pub fn paint_handle(canvas: &Canvas, at: DVec2, color: Color32) {
    let square = egui::Rect::from_center_size(canvas.to_screen(at), Vec2::splat(7.0));
    canvas.painter.rect(square, 1.0, color, (1.0, Color32::BLACK), egui::StrokeKind::Outside);
}

pub fn paint_handles(canvas: &Canvas, rect: Rect, color: Color32) {
    let area = area_of(rect);
    canvas.outline(area, 2.0, color);
    for place in (0..9).filter(|&place| place != 4) {
        paint_handle(canvas, area.min + area.size() * IVec2::new(place % 3, place / 3).as_dvec2() / 2.0, color);
    }
}
