//! The editor of GSPR files.

mod behaviours;
mod properties;

use super::map::{Map, grid_of, sprites_of};
use super::scene::{animation_list, first_frame};
use super::{Desk, Editor, selected};
use crate::documents::member::{Kind, Member};
use crate::documents::painting::as_its_frame;
use crate::documents::scene::Scene;
use crate::documents::shared::Shared;
use crate::documents::sprites::{Group, Sprite, label};
use crate::widgets::frames::{Choice, FramePicker};
use crate::widgets::layout::{Layout, Pane, above, beside, tabs};
use crate::widgets::stage::Look;
use crate::widgets::{Dragged, ROW_HEIGHT, SpriteKey, hint, list_row, long_list, offer, scrolled, tool_button};
use egui::{Key, Modifiers, Sense, Ui, Vec2};
use glam::DVec2;
use gondwana_formats::{FrameRef, SpriteDef};
use gondwana_runtime::Area;
use gondwana_runtime::internal::locate_frame;

/// How many cells to each side the preview shows of a sprite that it is close to.
const SURROUNDINGS: f64 = 3.0;

pub fn layout() -> Layout {
    let bottom = beside(
        0.3,
        tabs(&[Pane::Scenes]),
        beside(0.55, tabs(&[Pane::Frames, Pane::Animations]), tabs(&[Pane::Validation, Pane::Sources])),
    );
    beside(
        0.73,
        above(0.66, beside(0.24, tabs(&[Pane::Sprites]), tabs(&[Pane::Preview])), bottom),
        tabs(&[Pane::Properties]),
    )
}

#[derive(Default)]
pub struct SpritesEditor {
    sprite: usize,
    frames: FramePicker,
    map: Map,
    is_close_up: bool,
    focus: Option<Area>,
}

fn frame_size(frame: &FrameRef, desk: &mut Desk) -> Option<[i32; 2]> {
    let sheet = desk.project.catalog.sheet(&frame.sheet).ok()?.def;
    Some(sheet.regions[locate_frame(&sheet, &frame.region, [frame.x, frame.y].into()).ok()?].tile)
}

/// With no size a sprite would be squeezed into one cell, so its size follows its frame's until another is given.
fn set_frame(sprite: &mut SpriteDef, frame: FrameRef, desk: &mut Desk) {
    if sprite.frame.as_ref().map_or(Some([0, 0]), |old| frame_size(old, desk)) == Some(sprite.size) {
        sprite.size = frame_size(&frame, desk).unwrap_or(sprite.size);
    }
    desk.used.push((Kind::Sheet, frame.sheet.clone()));
    sprite.frame = Some(frame);
}

fn set_layer(sprite: &mut SpriteDef, scene: &str, layer: &str, desk: &mut Desk) {
    desk.used.push((Kind::Scene, scene.into()));
    (sprite.scene, sprite.layer) = (scene.into(), layer.into());
}

fn set_animation(sprite: &mut SpriteDef, key: &str, desk: &mut Desk) {
    desk.used.push((Kind::Animation, key.into()));
    sprite.animation = Some(key.into());
    if let Some(frame) = first_frame(desk, key) {
        set_frame(sprite, frame, desk);
    }
}

/// The scene of this name as it is being edited, or else as it is saved. Nothing while that is being read.
fn scene_named(name: &str, desk: &mut Desk) -> Option<Result<Shared<Member>, String>> {
    let mut open = desk.open.iter().flat_map(|(_, members)| members);
    if let Some(scene) = open.find(|member| member.kind() == Kind::Scene && member.name() == name) {
        return Some(Ok(scene.clone()));
    }
    let known = desk.project.scenes.get(name).cloned();
    if known.is_none() {
        let name = name.to_owned();
        desk.later(move |studio| studio.read_scene(name));
    }
    known.flatten()
}

/// Each layer that a sprite can be put on, by its scene.
fn known_layers(group: &Group, desk: &mut Desk) -> Vec<(String, String)> {
    let mut layers = Vec::new();
    let recorded = group.def.scene_sources.iter().map(|record| record.name.clone());
    let outside = Vec::from_iter(recorded.filter(|name| desk.project.index.find(Kind::Scene, name).is_none()));
    let outside = Vec::from_iter(outside.iter().filter_map(|name| scene_named(name, desk)?.ok()));
    for member in desk.open.iter().flat_map(|(_, members)| members).chain(&outside) {
        if let Member::Scene(scene) = &**member {
            layers.extend(scene.layers.iter().map(|layer| (scene.def.id.clone(), layer.def.id.clone())));
        }
    }
    for (_, known) in desk.project.index.members(Kind::Scene) {
        if !layers.iter().any(|(scene, _)| *scene == known.name) {
            layers.extend(known.layers.iter().map(|layer| (known.name.clone(), layer.clone())));
        }
    }
    layers.sort_by(|one, other| one.0.cmp(&other.0));
    layers
}

impl SpritesEditor {
    fn key(&self, desk: &Desk) -> SpriteKey {
        SpriteKey { path: desk.path.into(), group: desk.place.member, place: self.sprite }
    }

    fn list(&mut self, ui: &mut Ui, group: &mut Group, desk: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            let own = group.sprites.get(self.sprite).cloned();
            if tool_button(ui, true, "Add", "Add a sprite") {
                self.sprite = group.add(&SpriteDef { collider: as_its_frame(), ..SpriteDef::default() });
            }
            if let Some(own) = &own {
                if tool_button(ui, true, "Copy", "Duplicate the sprite") || desk.key(ui, Modifiers::COMMAND, Key::D) {
                    self.sprite = group.add(own);
                }
                if tool_button(ui, true, "×", "Remove the sprite") || desk.key(ui, Modifiers::NONE, Key::Delete) {
                    group.sprites.remove(self.sprite);
                }
            }
        });
        long_list(ui, group.sprites.len(), |ui, place| {
            let sprite = &group.sprites[place];
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT), Sense::hover());
                sprite.frame.iter().for_each(|frame| desk.art.thumbnail(ui.painter(), desk.project, frame, rect));
                let row = list_row(ui, place == self.sprite, &label(sprite), "");
                if row.clicked() || row.drag_started() {
                    self.sprite = place;
                }
                offer(&row, || Dragged::Sprite(self.key(desk)));
            });
        });
    }

    fn layers(&mut self, ui: &mut Ui, group: &mut Group, desk: &mut Desk) {
        let layers = known_layers(group, desk);
        hint(ui, if layers.is_empty() { "The game has no scene yet." } else { "Double-click the sprite's layer." });
        long_list(ui, layers.len(), |ui, place| {
            let ((scene, id), sprite) = (&layers[place], group.sprites.get_mut(self.sprite));
            let is_own = sprite.as_ref().is_some_and(|sprite| (&sprite.scene, &sprite.layer) == (scene, id));
            let row = list_row(ui, is_own, &format!("{scene} / {id}"), "");
            offer(&row, || Dragged::Layer { scene: scene.clone(), id: id.clone(), contents: None });
            sprite.filter(|_| row.double_clicked()).into_iter().for_each(|sprite| set_layer(sprite, scene, id, desk));
        });
    }

    fn preview(&mut self, ui: &mut Ui, group: &mut Group, desk: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            ui.toggle_value(&mut self.is_close_up, "Close up")
                .on_hover_text("Fit the selected sprite, and not the whole scene");
            self.map.toolbar(ui);
        });
        let own = group.sprites.get(self.sprite).cloned().unwrap_or_default();
        let found =
            Some(&own.scene).filter(|name| !name.trim().is_empty()).and_then(|name| scene_named(name, desk)?.ok());
        let placed =
            found.as_deref().and_then(|member| if let Member::Scene(scene) = member { Some(scene) } else { None });
        let placed =
            placed.and_then(|scene| Some((scene, scene.layers.iter().position(|layer| layer.def.id == own.layer)?)));
        let Some((scene, layer)) = placed else { return self.preview_alone(ui, group, desk) };
        if !self.map.is_holding() {
            let around = |grid: gondwana_runtime::Grid| {
                let (cell, reach) =
                    (grid.cell_box(own.position.into()), grid.tile.max(own.size.into()).as_dvec2() * SURROUNDINGS);
                Area { min: cell.min - reach, max: cell.max + reach }
            };
            self.focus =
                grid_of(&scene.layers[layer]).map(around).filter(|area| self.is_close_up && area.size().is_finite());
        }
        let (canvas, look) = (self.map.canvas(ui, scene, self.focus, desk), Look::default());
        self.sprite = self.map.grab(&canvas, scene, &look).map_or(self.sprite, |key| key.place);
        let is_own = |key: &SpriteKey| (&*key.path, key.group) == (desk.path, desk.place.member);
        let moved = self.map.dragged(ui, &canvas, scene, layer, desk).filter(|(placement, _)| is_own(&placement.key));
        let groups = [(desk.path.to_owned(), desk.place.member, Shared::new(Member::Sprites(group.clone())))];
        self.map.paint(&canvas, scene, sprites_of(&groups), moved.as_ref().map(|(placement, _)| placement), &look);
        if let Some((placement, true)) = moved {
            group.sprites.get_mut(placement.key.place).into_iter().for_each(|sprite| placement.apply(sprite));
        }
        self.map.mark(&canvas, scene, &self.key(desk));
        self.map.caption(&canvas, "Drag a sprite by whole cells, or with Alt freely. Escape cancels.");
    }

    /// Shows the selected sprite in a cell of its own, since it has no layer to be on.
    fn preview_alone(&mut self, ui: &mut Ui, group: &Group, desk: &mut Desk) {
        let mut scene = Scene::of(gondwana_formats::SceneDef { id: "alone".into(), ..Default::default() });
        scene.add_layer(scene.blank_layer(0));
        scene.layers[0].def.size = [1, 1];
        let (key, layer) = (self.key(desk), &scene.layers[0].def);
        let alone = |own: &Sprite| SpriteDef {
            scene: scene.def.id.clone(),
            layer: layer.id.clone(),
            position: [0.0; 2],
            ..SpriteDef::clone(own)
        };
        let sprite = group.sprites.get(self.sprite).map(alone);
        let side = f64::from(sprite.iter().flat_map(|sprite| sprite.size).fold(layer.tile[0], i32::max));
        let canvas = self.map.canvas(ui, &scene, Some(Area::new(DVec2::splat(-side), DVec2::splat(3.0 * side))), desk);
        self.map.paint(
            &canvas,
            &scene,
            sprite.map(|sprite| (key.clone(), Sprite::new(sprite))).into_iter(),
            None,
            &Look::default(),
        );
        self.map.mark(&canvas, &scene, &key);
        self.map.caption(
            &canvas,
            if group.sprites.is_empty() { "Add a sprite." } else { "Give it a layer to see it in its scene." },
        );
    }
}

impl Editor for SpritesEditor {
    fn show(&mut self, ui: &mut Ui, pane: Pane, member: &mut Member, desk: &mut Desk) {
        let Member::Sprites(group) = member else { return };
        match (pane, selected(&mut group.sprites, &mut self.sprite)) {
            (Pane::Sprites, _) => self.list(ui, group, desk),
            (Pane::Scenes, _) => self.layers(ui, group, desk),
            (Pane::Preview, _) => self.preview(ui, group, desk),
            (Pane::Frames, sprite) => {
                self.frames.suggest(sprite.as_ref().and_then(|sprite| sprite.frame.as_ref()));
                if let (Some(Choice::DoubleClicked(frame)), Some(sprite)) =
                    (self.frames.show(ui, desk.project, desk.art, true), sprite)
                {
                    set_frame(sprite, frame, desk);
                }
            }
            (Pane::Animations, sprite) => {
                let chosen = sprite.as_ref().and_then(|sprite| sprite.animation.clone());
                if let (Some((key, true)), Some(sprite)) = (animation_list(ui, chosen.as_deref(), desk), sprite) {
                    set_animation(sprite, &key, desk);
                }
            }
            (_, Some(sprite)) => {
                drop(ui.push_id(self.sprite, |ui| scrolled(ui, |ui| properties::show(ui, sprite, desk))))
            }
            (_, None) => hint(ui, "Add a sprite to edit it."),
        }
    }

    fn receive(&mut self, dropped: &Dragged, member: &mut Member, desk: &mut Desk) {
        let Member::Sprites(group) = member else { return };
        match (dropped, group.sprites.get_mut(self.sprite)) {
            (Dragged::Member { kind: Kind::Sheet, name, .. }, _) => self.frames.show_sheet(name),
            (Dragged::Member { kind: Kind::Animation, name, .. }, Some(sprite)) => set_animation(sprite, name, desk),
            (Dragged::Layer { scene, id, .. }, Some(sprite)) => set_layer(sprite, scene, id, desk),
            (Dragged::Frame(frame), Some(sprite)) => set_frame(sprite, frame.clone(), desk),
            _ => {}
        }
    }
}
