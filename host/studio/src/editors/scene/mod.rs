//! The editor of GSCN files.

mod properties;
mod structure;
mod tools;

use super::map::Map;
use super::{Desk, Editor, selected};
use crate::documents::member::{Kind, Member};
use crate::documents::painting::{Brush, block_between};
use crate::documents::scene::Scene;
use crate::widgets::frames::{Choice, FramePicker};
use crate::widgets::layout::{Layout, Pane, above, beside, tabs};
use crate::widgets::{Dragged, ROW_HEIGHT, SpriteKey, hint, list_row, long_list, offer, scrolled};
use egui::{Sense, Ui, Vec2};
use glam::IVec2;
use gondwana_formats::{FrameRef, Transform};
use std::collections::BTreeMap;
use tools::{Gesture, Tool};

/// The most frames along a side of a brush.
const BRUSH_SIDE: i32 = 512;

pub fn layout() -> Layout {
    let right =
        above(0.5, tabs(&[Pane::Frames, Pane::Animations, Pane::Sources]), tabs(&[Pane::Properties, Pane::Tile]));
    let bottom = beside(0.3, tabs(&[Pane::Layers]), beside(0.45, tabs(&[Pane::Sprites]), tabs(&[Pane::Validation])));
    beside(0.74, above(0.76, tabs(&[Pane::Preview]), bottom), right)
}

#[derive(Default)]
pub struct SceneEditor {
    layer: usize,
    /// Whether the properties are the scene's, and not the layer's.
    is_on_scene: bool,
    /// The layers that the preview shows or hides whatever the file says, by ID.
    shown: BTreeMap<String, bool>,
    hides_grid: bool,
    tool: Tool,
    gesture: Option<Gesture>,
    /// The brush as it was chosen, and as its orientation makes it.
    brush: Option<[Brush; 2]>,
    orientation: Transform,
    brush_animation: Option<String>,
    /// The cell where it began, and the one that moves.
    selection: Option<[IVec2; 2]>,
    sprite: Option<SpriteKey>,
    frames: FramePicker,
    map: Map,
}

/// The first frame of a saved animation.
pub fn first_frame(desk: &mut Desk, key: &str) -> Option<FrameRef> {
    Some(desk.project.catalog.animation(key).ok()?.def.frames.first()?.frame.clone())
}

/// The game's animations, each with its first frame. Gives the one that was clicked, and whether it was twice.
pub fn animation_list(ui: &mut Ui, chosen: Option<&str>, desk: &mut Desk) -> Option<(String, bool)> {
    let mut clicked = None;
    if desk.project.animation_names.is_empty() {
        hint(ui, "The game has no saved animation yet.");
    }
    long_list(ui, desk.project.animation_names.len(), |ui, place| {
        let key = desk.project.animation_names[place].clone();
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT), Sense::hover());
            first_frame(desk, &key).inspect(|frame| desk.art.thumbnail(ui.painter(), desk.project, frame, rect));
            let row = list_row(ui, chosen == Some(&key), &key, "");
            offer(&row, || Dragged::Member { kind: Kind::Animation, name: key.clone(), path: None });
            clicked = clicked.take().or(row.clicked().then(|| (key, row.double_clicked())));
        });
    });
    clicked
}

impl SceneEditor {
    fn take_brush(&mut self, brush: Brush) {
        (self.brush, self.orientation, self.brush_animation) =
            (Some([brush.clone(), brush]), Transform::Identity, None);
        if !self.tool.uses_brush() && self.tool != Tool::Select {
            self.tool = Tool::Paint;
        }
    }

    fn take_animation(&mut self, key: &str, desk: &mut Desk) {
        self.take_brush(Brush::of_animation(key, first_frame(desk, key)));
        self.brush_animation = Some(key.into());
        self.frames.deselect();
    }

    fn orient_brush(&mut self, orientation: Transform) {
        self.orientation = orientation;
        if let Some([chosen, oriented]) = &mut self.brush {
            *oriented = chosen.oriented(orientation);
        }
    }

    fn shown_layers(&self, scene: &Scene) -> Vec<bool> {
        scene.layers.iter().map(|layer| self.shown.get(&layer.def.id).copied().unwrap_or(layer.def.visible)).collect()
    }

    fn frames(&mut self, ui: &mut Ui, scene: &Scene, desk: &mut Desk) {
        self.frames.suggest(scene.layers.iter().find_map(|layer| layer.cells.iter().next()?.1.frame.as_ref()));
        if let Some(Choice::Block(first, last)) = self.frames.show(ui, desk.project, desk.art, false) {
            let block = block_between(IVec2::new(first.x, first.y), last);
            self.take_brush(Brush::of_frames(
                &first,
                gondwana_formats::Rect { w: block.w.min(BRUSH_SIDE), h: block.h.min(BRUSH_SIDE), ..block },
            ));
        }
    }
}

impl Editor for SceneEditor {
    fn show(&mut self, ui: &mut Ui, pane: Pane, member: &mut Member, desk: &mut Desk) {
        let Member::Scene(scene) = member else { return };
        selected(&mut scene.layers, &mut self.layer);
        match pane {
            Pane::Preview => self.preview(ui, scene, desk),
            Pane::Layers => self.layers(ui, scene, desk),
            Pane::Sprites => self.sprites(ui, scene, desk),
            Pane::Frames => self.frames(ui, scene, desk),
            Pane::Animations => {
                animation_list(ui, self.brush_animation.as_deref(), desk)
                    .inspect(|(key, _)| self.take_animation(key, desk));
            }
            Pane::Tile => scrolled(ui, |ui| self.tile(ui, scene, desk)),
            _ => scrolled(ui, |ui| self.properties(ui, scene, desk)),
        }
    }

    fn receive(&mut self, dropped: &Dragged, member: &mut Member, desk: &mut Desk) {
        match (dropped, member) {
            (Dragged::Member { kind: Kind::Sheet, name, .. }, _) => self.frames.show_sheet(name),
            (Dragged::Member { kind: Kind::Animation, name, .. }, _) => self.take_animation(name, desk),
            (Dragged::Layer { contents: Some((layer, path, member)), .. }, Member::Scene(scene))
                if (&**path, *member) != (desk.path, desk.place.member) =>
            {
                self.layer = scene.add_layer((**layer).clone());
                desk.used.extend(
                    Member::Scene(Scene { def: Default::default(), layers: vec![(**layer).clone()] }).uses().names,
                );
            }
            _ => {}
        }
    }
}
