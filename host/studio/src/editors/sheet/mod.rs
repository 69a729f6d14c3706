//! The editor of GTS files.

mod frame;
mod image;

use super::{Desk, Editor, name_field, selected};
use crate::Studio;
use crate::app::Picker;
use crate::documents::grids::guessed_region;
use crate::documents::links::place_of;
use crate::documents::member::{Member, free_name};
use crate::documents::regions::{prune, stranded};
use crate::widgets::art::Picture;
use crate::widgets::layout::{Layout, Pane, above, beside, tabs};
use crate::widgets::{Dragged, counted, form, hint, scrolled, tool_button};
use egui::{Color32, Ui};
use glam::IVec2;
use gondwana_formats::limits::{IMAGE_SIDE, PIXELS};
use gondwana_formats::{AssetKind, Color, ImageSource, Mask, RegionDef, SheetDef};
use std::rc::Rc;

pub fn layout() -> Layout {
    let right = above(0.48, tabs(&[Pane::Region, Pane::Definition]), tabs(&[Pane::Frame]));
    beside(0.72, above(0.82, tabs(&[Pane::Image]), tabs(&[Pane::Validation])), right)
}

/// What is drawn over the picture.
#[derive(Clone, Copy)]
enum Overlay {
    Regions,
    Frames,
    Overhang,
    Blocking,
    Trigger,
}

pub struct SheetEditor {
    region: usize,
    /// The corners of the selected frames. The first is the one that is shown.
    frames: [IVec2; 2],
    /// The name of each, whether it is shown, and its colour.
    overlays: [(&'static str, bool, Color32); 5],
    image: image::ImagePane,
    frame: frame::FramePane,
}

impl Default for SheetEditor {
    fn default() -> Self {
        let overlays = [
            ("Regions", true, Color32::from_rgb(0x7a, 0xb8, 0xff)),
            ("Frames", true, Color32::from_white_alpha(70)),
            ("Overhang", true, Color32::from_rgb(0xc7, 0x92, 0xff)),
            ("Blocking", true, Color32::from_rgb(0xff, 0x5d, 0x6c)),
            ("Trigger", true, Color32::from_rgb(0xff, 0xd1, 0x66)),
        ];
        Self { region: 0, frames: [IVec2::ZERO; 2], overlays, image: Default::default(), frame: Default::default() }
    }
}

fn picture(ui: &Ui, sheet: &SheetDef, desk: &mut Desk) -> Result<Rc<Picture>, String> {
    if sheet.image == ImageSource::default() {
        return Err("Choose an image in the Definition pane, or drag one here from the files.".into());
    }
    let path = desk.project.links.find(desk.path, AssetKind::Image, &sheet.image).map_err(|fault| fault.to_string())?;
    desk.art.picture(ui.ctx(), desk.project, &path, sheet.mask)
}

fn set_image(member: &mut Member, holder: &str, file: &str) {
    if let Member::Sheet(sheet) = member {
        sheet.image = place_of(holder, AssetKind::Image, file);
    }
}

fn definition(ui: &mut Ui, sheet: &mut SheetDef, desk: &mut Desk) {
    name_field(ui, "Name", &mut sheet.name, desk);
    form::heading(ui, "Image");
    match &mut sheet.image {
        ImageSource::File(path) => drop(form::text(ui, "Path", path)),
        ImageSource::Packed { archive, entry } => {
            form::optional_text(ui, "Bundle", archive);
            form::text(ui, "Entry", entry);
        }
    }
    form::row(ui, "", |ui| {
        if ui.button("Swap…").clicked() {
            let (place, picker) = (desk.place, Picker::open("Choose an image", desk.path, Some(AssetKind::Image)));
            let swap = move |studio: &mut Studio, file: String| {
                studio.edit_member(place, |member, holder| set_image(member, holder, &file))
            };
            desk.later(move |studio| studio.pick(picker, swap));
        }
        if ui.button("Reload").clicked() {
            desk.later(Studio::reload_sources);
        }
    });
    form::flag(ui, "Premultiply alpha", &mut sheet.premultiply_alpha);
    let mut is_masked = sheet.mask.is_some();
    if form::flag(ui, "A colour stands for clear", &mut is_masked) {
        let corner = picture(ui, sheet, desk).ok().and_then(|picture| picture.image.pixels().first().copied());
        let [r, g, b, _] = corner.unwrap_or_default().straight_channels();
        sheet.mask = is_masked.then(|| Mask { color: Color::new(r, g, b, 255), ..Mask::default() });
    }
    if let Some(Mask { color: Color { r, g, b, .. }, tolerance }) = &mut sheet.mask {
        form::numbers(ui, "Mask", [("red", r), ("green", g), ("blue", b)], 0..=255);
        form::number(ui, "Tolerance", tolerance, 0..=255, 0.2);
    }
}

fn region_fields(ui: &mut Ui, region: &mut RegionDef) {
    form::text(ui, "Region name", &mut region.name);
    let area = &mut region.area;
    let parts = [("x", &mut area.x), ("y", &mut area.y), ("width", &mut area.w), ("height", &mut area.h)];
    form::numbers(ui, "Area", parts, 0..=IMAGE_SIDE as i32);
    form::size(ui, "Tile size", &mut region.tile, 1..=IMAGE_SIDE as i32);
    form::edges(ui, "Padding", &mut region.padding, 0..=PIXELS);
    form::edges(ui, "Margin", &mut region.margin, form::ANY_PIXELS);
    form::edges(ui, "Overhang", &mut region.overhang, 0..=PIXELS);
    form::edges(ui, "Insets", &mut region.insets, form::ANY_PIXELS);
    form::choice(ui, "Collision", &mut region.collision);
    if stranded(region) > 0
        && ui.button(format!("Prune {} off the grid", counted(stranded(region), "override"))).clicked()
    {
        prune(region);
    }
}

impl SheetEditor {
    fn color(&self, overlay: Overlay) -> Option<Color32> {
        let (_, is_shown, color) = self.overlays[overlay as usize];
        is_shown.then_some(color)
    }

    fn add_region(&mut self, sheet: &mut SheetDef, region: RegionDef) {
        let name = free_name(
            sheet.regions.iter().map(|it| &*it.name),
            if sheet.regions.is_empty() { "default" } else { "region" },
        );
        sheet.regions.push(RegionDef { name, ..region });
        (self.region, self.frames) = (sheet.regions.len() - 1, [IVec2::ZERO; 2]);
    }

    fn regions(&mut self, ui: &mut Ui, sheet: &mut SheetDef, desk: &mut Desk) {
        let picture = picture(ui, sheet, desk).ok();
        let guess = || picture.as_ref().map(|picture| guessed_region(&picture.image)).unwrap_or_default();
        ui.horizontal_wrapped(|ui| {
            if tool_button(ui, true, "Add", "Add a region") {
                self.add_region(sheet, guess());
            }
            if tool_button(ui, self.region < sheet.regions.len(), "Remove", "Remove the region") {
                sheet.regions.remove(self.region);
            }
            if let Some(region) = sheet.regions.get_mut(self.region)
                && tool_button(ui, picture.is_some(), "Guess", "Guess the grid of the whole image")
            {
                let RegionDef { area, tile, padding, margin, .. } = guess();
                (region.area, region.tile, region.padding, region.margin) = (area, tile, padding, margin);
            }
        });
        let spelt = |region: &RegionDef| format!("{}  ({} × {})", region.name, region.grid()[0], region.grid()[1]);
        let chosen = sheet.regions.get(self.region).map(spelt).unwrap_or_default();
        let clicked = form::row(ui, "Region", |ui| form::menu(ui, "Region", &chosen, sheet.regions.iter().map(spelt)));
        self.region = clicked.unwrap_or(self.region);
        match selected(&mut sheet.regions, &mut self.region) {
            Some(region) => drop(ui.push_id(("fields", self.region), |ui| region_fields(ui, region))),
            None => hint(ui, "A region is a grid of frames in a part of the image."),
        }
    }
}

impl Editor for SheetEditor {
    fn show(&mut self, ui: &mut Ui, pane: Pane, member: &mut Member, desk: &mut Desk) {
        let Member::Sheet(sheet) = member else { return };
        let last =
            selected(&mut sheet.regions, &mut self.region).map_or(IVec2::ZERO, |region| IVec2::from(region.grid()) - 1);
        self.frames = self.frames.map(|corner| corner.min(last).max(IVec2::ZERO));
        match pane {
            Pane::Image => self.image(ui, sheet, desk),
            Pane::Frame => self.frame(ui, sheet, desk),
            Pane::Region => scrolled(ui, |ui| self.regions(ui, sheet, desk)),
            _ => scrolled(ui, |ui| definition(ui, sheet, desk)),
        }
    }

    fn receive(&mut self, dropped: &Dragged, member: &mut Member, desk: &mut Desk) {
        if let Dragged::File(file) = dropped
            && AssetKind::of_file(file) == AssetKind::Image
        {
            set_image(member, desk.path, file);
        }
    }
}
