//! A pane's window on a picture or a map, which zooms and pans.

use super::theme::{FAINT, WELL};
use egui::emath::GuiRounding;
use egui::{Color32, Event, Key, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2};
use glam::{DVec2, dvec2};
use gondwana_runtime::Area;

const ZOOMS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const WHEEL_STEP: f64 = 1.25;
const FIT_MARGIN: f32 = 24.0;

#[derive(Default)]
pub struct Viewport {
    /// With none, it fits the whole in.
    zoom: Option<f64>,
    center: DVec2,
}

/// A viewport in one frame.
#[derive(Clone)]
pub struct Canvas {
    pub response: Response,
    pub painter: Painter,
    /// The world point at its top-left.
    pub corner: DVec2,
    /// Points on the screen for each pixel of the world.
    pub scale: f64,
}

fn wide(vector: Vec2) -> DVec2 {
    dvec2(vector.x.into(), vector.y.into())
}

pub fn area_of(rect: gondwana_formats::Rect) -> Area {
    Area::new(dvec2(rect.x.into(), rect.y.into()), dvec2(rect.w.into(), rect.h.into()))
}

impl Viewport {
    pub fn zoom_menu(&mut self, ui: &mut Ui) {
        let spelt = |zoom: Option<f64>| zoom.map_or("Fit".into(), |zoom| format!("{:.0}%", zoom * 100.0));
        let options = Vec::from_iter([None].into_iter().chain(ZOOMS.map(Some)));
        ui.allocate_ui([66.0, 22.0].into(), |ui| {
            if let Some(place) = super::form::menu(ui, "Zoom", &spelt(self.zoom), options.iter().copied().map(spelt)) {
                self.zoom = options[place];
            }
        });
    }

    /// Takes the rest of the pane. `name` is that of its `content`, for screen readers.
    pub fn show(&mut self, ui: &mut Ui, name: &str, content: Area) -> Canvas {
        let density = ui.pixels_per_point();
        let rect = ui.available_rect_before_wrap().intersect(ui.clip_rect());
        let rect = Rect::from_min_size(rect.min, rect.size().max(Vec2::splat(1.0))).round_to_pixels(density);
        let response = named(ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG), "Canvas");
        if self.zoom.is_none() {
            self.center = content.center();
        }
        let fit = (wide((rect.size() - Vec2::splat(FIT_MARGIN)).max(Vec2::splat(1.0)))
            / content.size().max(DVec2::ONE))
        .min_element();
        // Whole pixels keep pixel art even, which is worth a little room.
        let whole = (fit * f64::from(density)).floor() / f64::from(density);
        let scale =
            self.steer(ui, &response, self.zoom.unwrap_or(if whole >= 0.8 * fit { whole } else { fit.max(0.01) }));
        let pixels = scale * f64::from(density);
        let corner = ((self.center - wide(rect.size()) / scale / 2.0) * pixels).round() / pixels;
        let canvas = Canvas { response, painter: ui.painter_at(rect), corner, scale };
        named(ui.interact(canvas.rect_of(content), canvas.response.id.with(name), Sense::hover()), name);
        canvas
    }

    /// Follows the wheel and a panning drag, and gives the scale after them.
    fn steer(&mut self, ui: &Ui, response: &Response, mut scale: f64) -> f64 {
        let is_panned = response.dragged_by(PointerButton::Middle) || (response.dragged() && is_space_held(ui));
        let mut shift = if is_panned { response.drag_delta() } else { Vec2::ZERO };
        if let Some(pointer) = response.hover_pos() {
            let zooming = |event: &Event| match *event {
                Event::MouseWheel { delta, modifiers, .. } if modifiers.command && delta.y != 0.0 => {
                    WHEEL_STEP.powf(delta.y.signum().into())
                }
                Event::Zoom(factor) => factor.into(),
                _ => 1.0,
            };
            let factor: f64 = ui.input(|input| input.events.iter().map(zooming).product());
            shift += ui.input(|input| input.smooth_scroll_delta());
            if factor != 1.0 {
                let zoomed = (scale * factor).clamp(ZOOMS[0].min(scale), ZOOMS[ZOOMS.len() - 1].max(scale));
                self.center += wide(pointer - response.rect.center()) * (1.0 / scale - 1.0 / zoomed);
                (scale, self.zoom) = (zoomed, Some(zoomed));
            }
        }
        if shift != Vec2::ZERO {
            (self.center, self.zoom) = (self.center - wide(shift) / scale, Some(scale));
        }
        scale
    }
}

/// Tells screen readers of a widget that draws itself.
pub fn named(response: Response, name: &str) -> Response {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));
    response
}

fn is_space_held(ui: &Ui) -> bool {
    ui.input(|input| input.key_down(Key::Space))
}

/// Where a button went down or up in this frame.
fn button_event(response: &Response, wanted: PointerButton, is_press: bool) -> Option<Pos2> {
    let place = |event: &Event| match *event {
        Event::PointerButton { pos, button, pressed, .. } if (button, pressed) == (wanted, is_press) => Some(pos),
        _ => None,
    };
    response.ctx.input(|input| input.events.iter().find_map(place))
}

/// Where a button went down on a widget in this frame. Unlike a drag, it is known at once.
pub fn press(response: &Response, button: PointerButton) -> Option<Pos2> {
    let is_own =
        response.is_pointer_button_down_on() || response.clicked_by(button) || response.drag_stopped_by(button);
    let is_free = !response.ctx.any_popup_open() && !response.ctx.input(|input| input.key_down(Key::Space));
    button_event(response, button, true).filter(|&at| is_own && is_free && response.rect.contains(at))
}

/// Where the drag of a button has got to, and whether it is over.
pub fn drag(response: &Response, button: PointerButton) -> (Pos2, bool) {
    let (latest, is_down) =
        response.ctx.input(|input| (input.pointer.interact_pos(), input.pointer.button_down(button)));
    (button_event(response, button, false).or(latest).unwrap_or(response.rect.center()), !is_down)
}

impl Canvas {
    /// The same, for a layer that has this parallax.
    pub fn at_depth(&self, parallax: f64) -> Self {
        Self { corner: self.corner * if parallax.is_finite() { parallax } else { 1.0 }, ..self.clone() }
    }

    pub fn to_world(&self, point: Pos2) -> DVec2 {
        self.corner + wide(point - self.response.rect.min) / self.scale
    }

    pub fn to_screen(&self, point: DVec2) -> Pos2 {
        let offset = ((point - self.corner) * self.scale).clamp(DVec2::splat(-1e7), DVec2::splat(1e7));
        self.response.rect.min + Vec2::new(offset.x as f32, offset.y as f32)
    }

    pub fn rect_of(&self, area: Area) -> Rect {
        Rect::from_min_max(self.to_screen(area.min), self.to_screen(area.max))
    }

    pub fn seen(&self) -> Area {
        Area { min: self.corner, max: self.to_world(self.response.rect.max) }
    }

    pub fn hover(&self) -> Option<DVec2> {
        self.response.hover_pos().map(|point| self.to_world(point))
    }

    pub fn press(&self, button: PointerButton) -> Option<DVec2> {
        press(&self.response, button).map(|point| self.to_world(point))
    }

    pub fn drag(&self, button: PointerButton) -> (DVec2, bool) {
        let (point, is_over) = drag(&self.response, button);
        (self.to_world(point), is_over)
    }

    pub fn outline(&self, area: Area, width: f32, color: Color32) {
        self.painter.rect_stroke(self.rect_of(area), 0.0, Stroke::new(width, color), StrokeKind::Inside);
    }

    /// Darkens the whole, with squares under `area` to show where it is clear.
    pub fn backdrop(&self, area: Area) {
        self.painter.rect_filled(self.response.rect, 0.0, WELL);
        checkers(&self.painter, self.rect_of(area));
    }

    /// A line of text along the bottom.
    pub fn caption(&self, text: &str, color: Color32) {
        let rect = self.response.rect;
        let lines = self.painter.layout(text.into(), egui::FontId::proportional(12.0), color, rect.width() - 20.0);
        let corner = rect.left_bottom() + Vec2::new(10.0, -8.0 - lines.size().y);
        if !text.is_empty() {
            self.painter.rect_filled(
                Rect::from_min_size(corner, lines.size()).expand(4.0),
                4.0,
                WELL.gamma_multiply(0.9),
            );
            self.painter.galley(corner, lines, FAINT);
        }
    }
}

pub fn checkers(painter: &Painter, rect: Rect) {
    const SIDE: f32 = 12.0;
    let (rect, mut squares) = (rect.intersect(painter.clip_rect()), egui::Mesh::default());
    squares.add_colored_rect(rect, Color32::from_gray(0x2b));
    for row in 0..(rect.height() / SIDE).ceil() as i32 {
        for column in (row % 2..(rect.width() / SIDE).ceil() as i32).step_by(2) {
            let square = Rect::from_min_size(rect.min + Vec2::new(column as f32, row as f32) * SIDE, Vec2::splat(SIDE));
            squares.add_colored_rect(square.intersect(rect), Color32::from_gray(0x35));
        }
    }
    if rect.is_positive() {
        painter.add(squares);
    }
}
