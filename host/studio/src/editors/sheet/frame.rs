//! The selected frames: what they override, and their body, which is dragged on a large picture of the first.

use super::image::paint_body;
use super::{SheetEditor, picture};
use crate::documents::painting::{block_between, cells_of};
use crate::documents::regions::{edit_overrides, override_at, set_shape, shape_at};
use crate::editors::Desk;
use crate::widgets::canvas::{Canvas, Viewport, area_of};
use crate::widgets::handles::{Grip, REACH, paint_handle, paint_handles};
use crate::widgets::theme::ACCENT;
use crate::widgets::{form, hint};
use egui::PointerButton::{Primary, Secondary};
use egui::{Color32, Key, Modifiers, Ui};
use glam::{DVec2, IVec2};
use gondwana_formats::{CollisionType, Edges, FrameOverride, Named, Rect, RegionDef, SheetDef, Transform};

/// A change is made to no more frames than this at once.
const MOST_FRAMES: usize = 16_384;
/// With their corners in halves of the frame.
const SHAPES: [(&str, &[[i32; 2]]); 5] = [
    ("Its insets", &[]),
    ("Slope up", &[[0, 2], [2, 0], [2, 2]]),
    ("Slope down", &[[0, 0], [2, 2], [0, 2]]),
    ("Diamond", &[[1, 0], [2, 1], [1, 2], [0, 1]]),
    ("Polygon", &[[0, 0], [2, 0], [2, 2], [0, 2]]),
];

enum Gesture {
    Insets(Grip),
    Point(usize),
}

#[derive(Default)]
pub struct FramePane {
    gesture: Option<Gesture>,
}

/// What the pane edits of one frame.
#[derive(Clone, PartialEq)]
struct Body {
    own: FrameOverride,
    shape: Vec<[i32; 2]>,
}

/// The point of `shape` that is at `at`, or else a new one if an edge is.
fn take_point(shape: &mut Vec<[i32; 2]>, at: DVec2, reach: f64) -> Option<usize> {
    let point = |place: usize| IVec2::from(shape[place % shape.len()]).as_dvec2();
    let nearest = |distance: &dyn Fn(usize) -> f64| {
        (0..shape.len())
            .filter(|&place| distance(place) <= reach)
            .min_by(|&one, &other| distance(one).total_cmp(&distance(other)))
    };
    let from_edge = |place| {
        let (start, along) = (point(place), point(place + 1) - point(place));
        at.distance(start + along * ((at - start).dot(along) / along.length_squared().max(1.0)).clamp(0.0, 1.0))
    };
    match (nearest(&|place| point(place).distance(at)), nearest(&from_edge)) {
        (Some(place), _) => Some(place),
        (None, edge) => edge.map(|place| place + 1).inspect(|&place| shape.insert(place, at.round().as_ivec2().into())),
    }
}

/// Says whether a type was chosen, and whether a shape was, even if it is the one that was there.
fn fields(ui: &mut Ui, body: &mut Body, region: &RegionDef) -> [bool; 2] {
    let inherited = format!("Inherit ({})", form::words(region.collision));
    let options = [inherited.clone()].into_iter().chain(CollisionType::ALL.iter().copied().map(form::words));
    let chosen = body.own.collision.map_or(inherited, form::words);
    let kind = form::row(ui, "Collision", |ui| form::menu(ui, "Frame collision", &chosen, options));
    if let Some(place) = kind {
        body.own.collision = place.checked_sub(1).map(|place| CollisionType::ALL[place]);
    }
    let chosen = if body.shape.is_empty() { SHAPES[0].0.into() } else { format!("{} points", body.shape.len()) };
    let shape = form::row(ui, "Shape", |ui| form::menu(ui, "Shape", &chosen, SHAPES.map(|(name, _)| name)));
    if let Some(place) = shape {
        body.shape = SHAPES[place]
            .1
            .iter()
            .map(|&halves| (IVec2::from(halves).saturating_mul(region.tile.into()) / 2).into())
            .collect();
        if !body.shape.is_empty() && body.own.collision.unwrap_or(region.collision) == CollisionType::None {
            body.own.collision = Some(CollisionType::Blocking);
        }
    }
    let mut has_own = body.own.insets.is_some();
    if form::flag(ui, "Has its own insets", &mut has_own) {
        body.own.insets = has_own.then_some(region.insets);
    }
    // It is always there, or the picture would move under the drag that first gives the frame insets.
    let mut inherited = region.insets;
    let insets = body.own.insets.as_mut().unwrap_or(&mut inherited);
    ui.add_enabled_ui(has_own, |ui| form::edges(ui, "Own insets", insets, form::ANY_PIXELS));
    [kind.is_some(), shape.is_some()]
}

impl SheetEditor {
    pub(super) fn frame(&mut self, ui: &mut Ui, sheet: &mut SheetDef, desk: &mut Desk) {
        let picture = picture(ui, sheet, desk).ok();
        let Some(region) = sheet.regions.get_mut(self.region).filter(|region| !region.grid().contains(&0)) else {
            return hint(ui, "There are no frames until a region has a grid.");
        };
        let (mut cell, [columns, rows]) = (self.frames[0], region.grid());
        form::row(ui, "Column, row", |ui| {
            form::number_box(ui, "Frame column", &mut cell.x, 0..=columns - 1, 0.1);
            form::number_box(ui, "Frame row", &mut cell.y, 0..=rows - 1, 0.1);
            let block = block_between(self.frames[0], self.frames[1]);
            ui.weak(if (block.w, block.h) == (1, 1) {
                String::new()
            } else {
                format!("of {} × {}", block.w, block.h)
            });
        });
        if cell != self.frames[0] {
            self.frames = [cell; 2];
        }
        let before = Body { own: override_at(region, cell), shape: shape_at(region, cell) };
        let mut body = before.clone();
        let block = block_between(self.frames[0], self.frames[1]);
        if block.w as usize * block.h as usize > MOST_FRAMES {
            return hint(ui, &format!("Select at most {MOST_FRAMES} frames to edit them."));
        }
        let [has_type, has_shape] = ui.push_id((self.region, cell), |ui| fields(ui, &mut body, region)).inner;
        let whole = Rect::new(0, 0, region.tile[0], region.tile[1]);
        let canvas = Viewport::default().show(ui, "Frame picture", area_of(whole));
        canvas.backdrop(area_of(whole));
        let (part, rect) = (region.frame_rect(cell.x, cell.y), canvas.rect_of(area_of(whole)));
        picture.inspect(|picture| picture.paint(&canvas.painter, part, rect, Transform::Identity, Color32::WHITE));
        if self.frame.gesture.is_some() && desk.key(ui, Modifiers::NONE, Key::Escape) {
            (self.frame.gesture, desk.cancels) = (None, true);
        }
        self.drag_body(&canvas, &mut body, region);
        let sets_type = has_type || body.own.collision != before.own.collision;
        let sets_insets = body.own.insets != before.own.insets;
        if sets_type || sets_insets {
            edit_overrides(region, &Vec::from_iter(cells_of(block)), |own| {
                own.collision = if sets_type { body.own.collision } else { own.collision };
                own.insets = if sets_insets { body.own.insets } else { own.insets };
            });
        }
        if has_shape || body.shape != before.shape {
            set_shape(region, &Vec::from_iter(cells_of(block)), &body.shape);
        }
    }

    fn drag_body(&mut self, canvas: &Canvas, body: &mut Body, region: &RegionDef) {
        let (whole, reach) = (Rect::new(0, 0, region.tile[0], region.tile[1]), REACH / canvas.scale);
        let inset = |by: Edges| {
            Rect::from_edges(by.left, by.top, whole.w.saturating_sub(by.right), whole.h.saturating_sub(by.bottom))
        };
        let insets = body.own.insets.unwrap_or(region.insets);
        if let Some(at) = canvas.press(Primary) {
            self.frame.gesture = match body.shape.is_empty() {
                true => Grip::on(canvas, inset(insets), at).map(Gesture::Insets),
                false => take_point(&mut body.shape, at, reach).map(Gesture::Point),
            };
        }
        if let Some(at) = canvas.press(Secondary).filter(|_| body.shape.len() > 3) {
            let place = body.shape.iter().position(|&point| IVec2::from(point).as_dvec2().distance(at) <= reach);
            place.inspect(|&place| _ = body.shape.remove(place));
        }
        let (at, is_over) = canvas.drag(Primary);
        match self.frame.gesture {
            Some(Gesture::Insets(grip)) if grip.dragged(at, IVec2::ONE, whole) != inset(insets) => {
                let rect = grip.dragged(at, IVec2::ONE, whole);
                body.own.insets = Some(Edges::new(rect.x, rect.y, whole.w - rect.right(), whole.h - rect.bottom()));
            }
            Some(Gesture::Point(place)) if place < body.shape.len() => {
                body.shape[place] = at.round().as_ivec2().min(region.tile.into()).max(IVec2::ZERO).into();
            }
            _ => {}
        }
        self.frame.gesture.take_if(|_| is_over);
        let insets = body.own.insets.unwrap_or(region.insets);
        let color = self.body_color(body.own.collision.unwrap_or(region.collision)).unwrap_or(ACCENT);
        paint_body(canvas, area_of(whole), insets, &body.shape, color);
        body.shape.iter().for_each(|&point| paint_handle(canvas, IVec2::from(point).as_dvec2(), color));
        if body.shape.is_empty() {
            paint_handles(canvas, inset(insets), color);
            canvas
                .hover()
                .and_then(|at| Grip::on(canvas, inset(insets), at))
                .inspect(|grip| canvas.painter.ctx().set_cursor_icon(grip.cursor()));
        } else {
            canvas
                .response
                .clone()
                .on_hover_text("Drag a point, or an edge for a new one. Right-click removes a point.");
        }
    }
}
