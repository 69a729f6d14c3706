//! Choosing frames from the game's sheets.

use super::art::{Art, SheetArt};
use super::canvas::{checkers, drag, named, press};
use super::theme::ACCENT;
use super::{Dragged, form, hint, offer};
use crate::documents::painting::{block_between, cells_of};
use crate::project::Project;
use egui::{Color32, PointerButton, Pos2, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};
use glam::IVec2;
use gondwana_formats::{FrameRef, RegionDef, Transform};

/// The longer side of a frame on the screen.
const SIDES: std::ops::RangeInclusive<f32> = 24.0..=72.0;
const GAP: f32 = 2.0;

pub fn describe(FrameRef { sheet, region, x, y }: &FrameRef) -> String {
    if region == "default" { format!("{sheet} {x}, {y}") } else { format!("{sheet}/{region} {x}, {y}") }
}

/// The most frames that one drag gives.
const MOST_AT_ONCE: usize = 4096;

/// The frames of the block between two, in the order that a drag from the first passes them.
pub fn frames_between(first: &FrameRef, last: IVec2) -> Vec<FrameRef> {
    let start = IVec2::new(first.x, first.y);
    let steps = cells_of(block_between(IVec2::ZERO, (last - start).abs()));
    steps
        .take(MOST_AT_ONCE)
        .map(|step| start + step * (last - start).signum())
        .map(|IVec2 { x, y }| FrameRef { x, y, ..first.clone() })
        .collect()
}

pub enum Choice {
    /// The frame where a drag or a click began, and the cell where it ended.
    Block(FrameRef, IVec2),
    DoubleClicked(FrameRef),
}

#[derive(Default)]
pub struct FramePicker {
    /// Where the selection began.
    first: FrameRef,
    last: Option<IVec2>,
    is_selecting: bool,
}

impl FramePicker {
    pub fn show_sheet(&mut self, name: &str) {
        *self = Self { first: FrameRef { sheet: name.into(), ..FrameRef::default() }, ..Self::default() };
    }

    /// Starts on the sheet and region of `frame`, unless it shows one already.
    pub fn suggest(&mut self, frame: Option<&FrameRef>) {
        if let Some(frame) = frame.filter(|_| self.first.sheet.is_empty()) {
            self.first = frame.clone();
        }
    }

    pub fn deselect(&mut self) {
        self.last = None;
    }

    /// A drag selects a block, or with `drags_out` carries a frame away.
    pub fn show(&mut self, ui: &mut Ui, project: &mut Project, art: &mut Art, drags_out: bool) -> Option<Choice> {
        if self.first.sheet.is_empty() {
            self.first.sheet = project.sheet_names.first().cloned().unwrap_or_default();
        }
        if self.first.sheet.is_empty() {
            hint(ui, "The game has no saved tilesheet yet. Drop a PNG on the window to make one.");
            return None;
        }
        if let Some(place) =
            form::row(ui, "Sheet", |ui| form::menu(ui, "Sheet", &self.first.sheet, &project.sheet_names))
        {
            self.show_sheet(&project.sheet_names[place]);
        }
        let sheet = art.sheet(ui.ctx(), project, &self.first.sheet).inspect_err(|why| hint(ui, why)).ok()?;
        let regions = &sheet.def.regions;
        let mut region =
            regions.iter().find(|it| it.name.eq_ignore_ascii_case(&self.first.region)).or(regions.first())?;
        if regions.len() > 1
            && let Some(place) =
                form::row(ui, "Region", |ui| form::menu(ui, "Region", &region.name, regions.iter().map(|it| &it.name)))
        {
            (region, self.last) = (&regions[place], None);
        }
        self.first.region.clone_from(&region.name);
        let room = ui.available_width();
        ScrollArea::both().auto_shrink(false).show(ui, |ui| self.grid(ui, &sheet, region, room, drags_out)).inner
    }

    fn grid(
        &mut self,
        ui: &mut Ui,
        sheet: &SheetArt,
        region: &RegionDef,
        room: f32,
        drags_out: bool,
    ) -> Option<Choice> {
        let (grid, tile) =
            (IVec2::from(region.grid()).max(IVec2::ONE), vec2(region.tile[0] as f32, region.tile[1] as f32));
        let fitting = (room / grid.x as f32 - GAP) / tile.x * tile.max_elem();
        let scale = fitting.clamp(*SIDES.start(), *SIDES.end()) / tile.max_elem();
        let pitch =
            (tile * if scale >= 2.0 { scale.floor() } else { scale }).floor().max(Vec2::splat(1.0)) + Vec2::splat(GAP);
        let (rect, response) =
            ui.allocate_exact_size(pitch * vec2(grid.x as f32, grid.y as f32), Sense::CLICK | Sense::DRAG);
        let response = named(response, "Frame grid");
        let cell_at = |point: Pos2| {
            let at = (point - rect.min) / pitch;
            IVec2::new(at.x as i32, at.y as i32).clamp(IVec2::ZERO, grid - 1)
        };
        let rect_of = |cell: IVec2| {
            Rect::from_min_size(rect.min + pitch * vec2(cell.x as f32, cell.y as f32), pitch - Vec2::splat(GAP))
        };
        if let Some(cell) = press(&response, PointerButton::Primary).map(cell_at) {
            (self.first.x, self.first.y, self.last, self.is_selecting) = (cell.x, cell.y, Some(cell), true);
        }
        let mut choice = None;
        if self.is_selecting {
            let (point, is_over) = drag(&response, PointerButton::Primary);
            let last = if drags_out { IVec2::new(self.first.x, self.first.y) } else { cell_at(point) };
            (self.last, self.is_selecting, choice) =
                (Some(last), !is_over, is_over.then(|| Choice::Block(self.first.clone(), last)));
        }
        if drags_out {
            offer(&response, || Dragged::Frame(self.first.clone()));
        }
        let seen = ui.clip_rect().intersect(rect);
        checkers(ui.painter(), rect);
        for cell in cells_of(block_between(cell_at(seen.min), cell_at(seen.max))) {
            sheet.picture.paint(
                ui.painter(),
                region.frame_rect(cell.x, cell.y),
                rect_of(cell),
                Transform::Identity,
                Color32::WHITE,
            );
        }
        if let Some(last) = self.last {
            let block = rect_of(IVec2::new(self.first.x, self.first.y)).union(rect_of(last));
            ui.painter().rect(block, 2.0, ACCENT.gamma_multiply(0.15), (2.0, ACCENT), StrokeKind::Inside);
        }
        if response.double_clicked() || response.triple_clicked() {
            Some(Choice::DoubleClicked(self.first.clone()))
        } else {
            choice
        }
    }
}

/// A frame with its thumbnail, which can be cleared.
pub fn frame_fields(ui: &mut Ui, project: &mut Project, art: &mut Art, frame: &mut Option<FrameRef>) {
    let Some(shown) = frame else { return form::fact(ui, "Frame", "None") };
    let is_cleared = form::row(ui, "Frame", |ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(32.0), Sense::hover());
        art.thumbnail(ui.painter(), project, shown, rect);
        let is_cleared = super::tool_button(ui, true, "×", "Clear the frame");
        ui.add(egui::Label::new(describe(shown)).truncate());
        is_cleared
    });
    frame.take_if(|_| is_cleared);
}
