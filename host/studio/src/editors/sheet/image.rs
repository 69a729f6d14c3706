//! The sheet's picture, on which frames are picked, regions are dragged and animations begin.

use super::{Overlay, SheetEditor, picture};
use crate::documents::painting::{block_between, cells_of};
use crate::documents::regions::{nearest_frame, region_at};
use crate::editors::Desk;
use crate::widgets::canvas::{Canvas, Viewport, area_of};
use crate::widgets::frames::frames_between;
use crate::widgets::handles::{Grip, paint_handles};
use crate::widgets::theme::{ACCENT, FAINT, WARNING};
use egui::{Color32, Key, Modifiers, PointerButton::Primary, Shape, Ui};
use glam::{DVec2, IVec2};
use gondwana_formats::{CollisionType, Edges, FrameRef, Rect, RegionDef, SheetDef, Transform};
use gondwana_runtime::Area;
use std::collections::HashMap;

/// Frames that are smaller on the screen get no overlays, which would hide them.
const LEAST_FRAME_POINTS: f64 = 7.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Frames,
    Regions,
    Animation,
}

const TOOLS: [(Tool, &str, Key, &str); 3] = [
    (Tool::Frames, "Pick frames", Key::F, "Click a frame, or drag over several."),
    (
        Tool::Regions,
        "Drag regions",
        Key::R,
        "Drag a region or its edges. Drag elsewhere, or with Shift, for a new one. Alt: by pixels.",
    ),
    (Tool::Animation, "Make animation", Key::A, "Drag along the frames of an animation."),
];

enum Gesture {
    Selecting,
    Moving(Grip),
    Drawing(DVec2),
}

#[derive(Default)]
pub struct ImagePane {
    viewport: Viewport,
    tool: Tool,
    gesture: Option<Gesture>,
}

fn pitch(region: &RegionDef) -> IVec2 {
    let [first, second] = [0, 1].map(|at| region.frame_rect(at, at));
    IVec2::new(second.x.saturating_sub(first.x), second.y.saturating_sub(first.y)).max(IVec2::ONE)
}

/// Draws the body of a frame that is at `area`.
pub fn paint_body(canvas: &Canvas, area: Area, insets: Edges, shape: &[[i32; 2]], color: Color32) {
    if shape.is_empty() {
        canvas.painter.rect_filled(canvas.rect_of(area.shrunk(insets)), 0.0, color.gamma_multiply(0.16));
        return canvas.outline(area.shrunk(insets), 1.0, color);
    }
    let points = shape.iter().map(|&point| canvas.to_screen(area.min + IVec2::from(point).as_dvec2()));
    canvas.painter.add(Shape::closed_line(points.collect(), (2.0, color)));
}

impl SheetEditor {
    pub(super) fn image(&mut self, ui: &mut Ui, sheet: &mut SheetDef, desk: &mut Desk) {
        ui.horizontal_wrapped(|ui| self.toolbar(ui, desk));
        let picture = picture(ui, sheet, desk);
        let whole = picture.as_ref().map_or(Rect::default(), |picture| picture.image.rect());
        let canvas = self.image.viewport.show(ui, "Picture", area_of(whole));
        canvas.backdrop(area_of(whole));
        let Ok(picture) = picture.inspect_err(|why| canvas.caption(why, WARNING)) else { return };
        picture.paint(&canvas.painter, whole, canvas.rect_of(area_of(whole)), Transform::Identity, Color32::WHITE);
        let steps =
            sheet.regions.get(self.region).filter(|_| !ui.input(|input| input.modifiers.alt)).map_or(IVec2::ONE, pitch);
        if let Some(at) = canvas.press(Primary) {
            self.image.gesture = self.begin(&canvas, sheet, at, ui.input(|input| input.modifiers.shift));
        }
        if self.image.gesture.is_some() && desk.key(ui, Modifiers::NONE, Key::Escape) {
            (self.image.gesture, desk.cancels) = (None, true);
        }
        self.go_on(&canvas, sheet, (whole, steps), desk);
        sheet.regions.iter().for_each(|region| self.paint_overlays(&canvas, region));
        match sheet.regions.get(self.region) {
            Some(region) if self.image.tool == Tool::Regions => {
                paint_handles(&canvas, region.area, ACCENT);
                canvas
                    .hover()
                    .and_then(|at| Grip::on(&canvas, region.area, at))
                    .inspect(|grip| ui.set_cursor_icon(grip.cursor()));
            }
            Some(region) => {
                let [first, last] = self.frames.map(|cell| area_of(region.frame_rect(cell.x, cell.y)));
                canvas.outline(first.union(last), 2.0, ACCENT);
            }
            None => {}
        }
        canvas.caption(&format!("{} × {}.  {}", whole.w, whole.h, TOOLS[self.image.tool as usize].3), FAINT);
    }

    fn toolbar(&mut self, ui: &mut Ui, desk: &Desk) {
        for (tool, name, key, _) in TOOLS {
            if ui.selectable_label(self.image.tool == tool, name).on_hover_text(key.name()).clicked()
                || desk.key(ui, Modifiers::NONE, key)
            {
                (self.image.tool, self.image.gesture) = (tool, None);
            }
        }
        ui.separator();
        let stays_open =
            egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        egui::containers::menu::MenuButton::new("Overlays").config(stays_open).ui(ui, |ui| {
            for (name, is_shown, color) in &mut self.overlays {
                ui.horizontal(|ui| {
                    let mut hue = egui::ecolor::Hsva::from(*color);
                    if ui
                        .add(egui::Slider::new(&mut hue.h, 0.0..=1.0).show_value(false))
                        .accessible_name(format!("{name} hue"))
                        .changed()
                    {
                        *color = egui::ecolor::Hsva { s: hue.s.max(0.6), ..hue }.into();
                    }
                    ui.checkbox(is_shown, egui::RichText::new(*name).color(color.to_opaque()));
                });
            }
        });
        self.image.viewport.zoom_menu(ui);
    }

    fn begin(&mut self, canvas: &Canvas, sheet: &SheetDef, at: DVec2, wants_new: bool) -> Option<Gesture> {
        let under = region_at(sheet, self.region, at);
        if self.image.tool != Tool::Regions {
            self.region = under?;
            self.frames = [nearest_frame(&sheet.regions[self.region], at)?; 2];
            return Some(Gesture::Selecting);
        }
        let grip_on = |place: usize| Some((place, Grip::on(canvas, sheet.regions.get(place)?.area, at)?));
        let Some((place, grip)) = grip_on(self.region).or_else(|| grip_on(under?)).filter(|_| !wants_new) else {
            return Some(Gesture::Drawing(at));
        };
        self.region = place;
        Some(Gesture::Moving(grip))
    }

    fn go_on(&mut self, canvas: &Canvas, sheet: &mut SheetDef, (whole, steps): (Rect, IVec2), desk: &mut Desk) {
        let (at, is_over) = canvas.drag(Primary);
        match (&self.image.gesture, sheet.regions.get_mut(self.region)) {
            (Some(Gesture::Selecting), Some(region)) => {
                self.frames[1] = nearest_frame(region, at).unwrap_or(self.frames[0]);
                if is_over && self.image.tool == Tool::Animation {
                    let IVec2 { x, y } = self.frames[0];
                    let frames = frames_between(
                        &FrameRef { sheet: sheet.name.clone(), region: region.name.clone(), x, y },
                        self.frames[1],
                    );
                    let place = desk.place;
                    desk.later(move |studio| studio.new_animation(place.tab, frames));
                }
            }
            (Some(Gesture::Moving(grip)), Some(region)) => region.area = grip.dragged(at, steps, whole),
            (Some(Gesture::Drawing(start)), like) => {
                let block = block_between(
                    (*start / steps.as_dvec2()).floor().as_ivec2(),
                    (at / steps.as_dvec2()).floor().as_ivec2(),
                );
                let scaled = |at: i32, axis: usize| at.saturating_mul(steps[axis]);
                let area = Rect::new(scaled(block.x, 0), scaled(block.y, 1), scaled(block.w, 0), scaled(block.h, 1))
                    .intersect(whole);
                canvas.outline(area_of(area), 2.0, ACCENT);
                if is_over && !area.is_empty() && start.distance(at) * canvas.scale > 4.0 {
                    let (tile, padding) =
                        like.map_or(([area.w, area.h], Edges::ZERO), |like| (like.tile, like.padding));
                    self.add_region(
                        sheet,
                        RegionDef {
                            area,
                            tile: [tile[0].min(area.w), tile[1].min(area.h)],
                            padding,
                            ..RegionDef::default()
                        },
                    );
                }
            }
            _ => {}
        }
        self.image.gesture.take_if(|_| is_over);
    }

    pub(super) fn body_color(&self, collision: CollisionType) -> Option<Color32> {
        match collision {
            CollisionType::None => None,
            CollisionType::Blocking => self.color(Overlay::Blocking),
            CollisionType::Trigger => self.color(Overlay::Trigger),
        }
    }

    fn paint_overlays(&self, canvas: &Canvas, region: &RegionDef) {
        self.color(Overlay::Regions).inspect(|&color| canvas.outline(area_of(region.area), 1.0, color));
        let (Some(first), Some(last)) =
            (nearest_frame(region, canvas.seen().min), nearest_frame(region, canvas.seen().max))
        else {
            return;
        };
        if f64::from(pitch(region).min_element()) * canvas.scale < LEAST_FRAME_POINTS {
            return;
        }
        let overrides: HashMap<_, _> = region.frames.iter().map(|own| (IVec2::new(own.x, own.y), own)).collect();
        let shapes: HashMap<_, _> =
            region.shapes().iter().map(|shape| (IVec2::new(shape.x, shape.y), &shape.points[..])).collect();
        for cell in cells_of(block_between(first, last)) {
            let (area, own) = (area_of(region.frame_rect(cell.x, cell.y)), overrides.get(&cell));
            self.color(Overlay::Frames).inspect(|&color| canvas.outline(area, 1.0, color));
            if let Some(color) = self.color(Overlay::Overhang).filter(|_| region.overhang != Edges::ZERO) {
                canvas.outline(area.grown(region.overhang), 1.0, color);
            }
            if let Some(color) = self.body_color(own.and_then(|it| it.collision).unwrap_or(region.collision)) {
                paint_body(
                    canvas,
                    area,
                    own.and_then(|it| it.insets).unwrap_or(region.insets),
                    shapes.get(&cell).unwrap_or(&&[][..]),
                    color,
                );
            }
        }
    }
}
