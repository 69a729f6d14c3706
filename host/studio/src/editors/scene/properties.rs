//! The fields of a scene, of a layer, and of the selected tiles.

use super::{SceneEditor, first_frame};
use crate::documents::member::{Kind, free_name};
use crate::documents::painting::{block_between, cells_of};
use crate::documents::scene::{Layer, Scene};
use crate::editors::{Desk, name_field};
use crate::widgets::frames::frame_fields;
use crate::widgets::{form, hint, tool_button};
use egui::Ui;
use glam::IVec2;
use gondwana_formats::limits::{LAYER_CELLS, PIXELS};
use gondwana_formats::{CollisionType, Edges, ProfileDef, SceneDef, TileDef, Transform};

/// Gives the turn or flip whose button was clicked. `what` is what it is for.
pub fn turn_buttons(ui: &mut Ui, what: &str) -> Option<Transform> {
    let turns = [
        ("↺", format!("Turn {what} left"), Transform::Rotate270),
        ("↻", format!("Turn {what} right"), Transform::Rotate90),
        ("↔", format!("Flip {what} across"), Transform::FlipHorizontal),
        ("↕", format!("Flip {what} upside down"), Transform::FlipVertical),
    ];
    turns.map(|(text, name, turn)| tool_button(ui, true, text, &name).then_some(turn)).into_iter().flatten().next()
}

fn scene_fields(ui: &mut Ui, scene: &mut SceneDef, desk: &Desk) {
    name_field(ui, "Scene ID", &mut scene.id, desk);
    form::heading(ui, "Collision");
    form::names(ui, "Groups", &mut scene.groups);
    let mut place = 0;
    scene.profiles.retain_mut(|profile| {
        place += 1;
        let fields = |ui: &mut Ui| {
            ui.separator();
            form::text(ui, "Profile name", &mut profile.name);
            form::text(ui, "In group", &mut profile.group);
            form::names(ui, "Meets", &mut profile.collides_with);
            form::flag(ui, "Meets all", &mut profile.collides_with_all);
            !form::row(ui, "", |ui| ui.button("Remove profile").clicked())
        };
        ui.push_id(place, fields).inner
    });
    if ui.button("Add profile").clicked() {
        let name = free_name(scene.profiles.iter().map(|profile| &*profile.name), "Profile");
        scene.profiles.push(ProfileDef { name, group: "Actors".into(), ..ProfileDef::default() });
    }
}

fn layer_fields(ui: &mut Ui, Layer { def, cells }: &mut Layer, profiles: &[String]) {
    form::text(ui, "Layer ID", &mut def.id);
    form::choice(ui, "Projection", &mut def.system);
    form::numbers(ui, "Cells", ["across", "down"].into_iter().zip(&mut def.size), 0..=LAYER_CELLS as i32);
    if cells.can_prune(def.size) && ui.button("Prune the tiles that no cell shows").clicked() {
        cells.prune(def.size);
    }
    form::size(ui, "Cell size", &mut def.tile, 1..=PIXELS);
    form::point(ui, "Origin", &mut def.origin, form::ANY_PIXELS);
    form::number(ui, "Depth", &mut def.z, i32::MIN..=i32::MAX, 0.1);
    form::number(ui, "Parallax", &mut def.parallax, -100.0..=100.0, 0.01);
    form::row(ui, "Wraps", |ui| [ui.checkbox(&mut def.wrap[0], "Across"), ui.checkbox(&mut def.wrap[1], "Down")]);
    if let Some(place) = form::row(ui, "Tile profile", |ui| form::menu(ui, "Tile profile", &def.tile_profile, profiles))
    {
        def.tile_profile.clone_from(&profiles[place]);
    }
    form::heading(ui, "In the game");
    form::flag(ui, "Visible", &mut def.visible);
    form::flag(ui, "Shows grid lines", &mut def.show_grid);
    form::flag(ui, "Shows collision boxes", &mut def.show_collision);
}

fn spelt(Edges { left, top, right, bottom }: Edges) -> String {
    format!("{left}, {top}, {right}, {bottom}")
}

/// What the sheet gives a tile, and what its orientation makes of that.
fn frame_facts(ui: &mut Ui, tile: &TileDef, desk: &mut Desk) -> Option<()> {
    let frame = tile.frame.as_ref()?;
    let sheet = desk.art.sheet(ui.ctx(), desk.project, &frame.sheet).ok()?;
    let (region, turn) = (sheet.region_of(frame)?, tile.transform);
    let insets =
        crate::documents::regions::override_at(region, IVec2::new(frame.x, frame.y)).insets.unwrap_or(region.insets);
    let [w, h] = region.tile;
    form::heading(ui, "In the sheet → as oriented");
    form::fact(
        ui,
        "Size",
        &format!("{w} × {h}  →  {}", if turn.swaps_axes() { format!("{h} × {w}") } else { format!("{w} × {h}") }),
    );
    for (label, edges) in [("Overhang", region.overhang), ("Padding", region.padding), ("Frame insets", insets)] {
        form::fact(ui, label, &format!("{}  →  {}", spelt(edges), spelt(turn.carry(edges))));
    }
    Some(())
}

/// Makes `before` differ from `tile` in what was chosen from a menu, so that it is set even where it is no change.
fn tile_fields(ui: &mut Ui, tile: &mut TileDef, before: &mut TileDef, profiles: &[String], desk: &mut Desk) {
    let other_than = |name: &Option<String>| name.is_none().then(String::new);
    frame_fields(ui, desk.project, desk.art, &mut tile.frame);
    form::flag(ui, "Visible", &mut tile.visible);
    form::flag(ui, "In fog", &mut tile.fog);
    if form::optional_name(ui, "Animation", &mut tile.animation, "None", &desk.project.animation_names) {
        (tile.enable_animator, tile.start_animation) = (tile.animation.is_some(), tile.animation.is_some());
        (before.animation, before.enable_animator, before.start_animation) =
            (other_than(&tile.animation), !tile.enable_animator, !tile.start_animation);
        if let Some(key) = &tile.animation {
            tile.frame = first_frame(desk, key).or(tile.frame.take());
            desk.used.push((Kind::Animation, key.clone()));
        }
    }
    form::flag(ui, "Has an animator", &mut tile.enable_animator);
    form::flag(ui, "Starts playing", &mut tile.start_animation);
    form::heading(ui, "Collision");
    let [has_type, has_profile] = form::collider(ui, &mut tile.collider, profiles);
    if has_type {
        let is_none = tile.collider.collision == CollisionType::None;
        before.collider.collision = if is_none { CollisionType::Blocking } else { CollisionType::None };
    }
    if has_profile {
        before.collider.profile = other_than(&tile.collider.profile);
    }
    frame_facts(ui, tile, desk);
}

impl SceneEditor {
    pub(super) fn properties(&mut self, ui: &mut Ui, scene: &mut Scene, desk: &Desk) {
        let profiles = form::profile_names(&scene.def.profiles);
        match scene.layers.get_mut(self.layer).filter(|_| !self.is_on_scene) {
            Some(layer) => drop(ui.push_id(self.layer, |ui| layer_fields(ui, layer, &profiles))),
            None => scene_fields(ui, &mut scene.def, desk),
        }
    }

    pub(super) fn tile(&mut self, ui: &mut Ui, scene: &mut Scene, desk: &mut Desk) {
        let profiles = form::profile_names(&scene.def.profiles);
        let (Some([first, last]), Some(layer)) = (self.selection, scene.layers.get_mut(self.layer)) else {
            return hint(ui, "Select cells to edit their tiles. A field that you change is set on all of them.");
        };
        let (block, is_one) = (block_between(first, last).intersect(layer.block()), first == last);
        ui.label(if is_one {
            format!("Cell {}, {}", first.x, first.y)
        } else {
            format!("{} × {} cells from {}, {}", block.w, block.h, block.x, block.y)
        });
        ui.horizontal_wrapped(|ui| {
            if tool_button(ui, self.brush.is_some(), "Paint", "Paint the selection") {
                self.paint_block(layer, block, desk);
            }
            if tool_button(ui, true, "Clear", "Clear the selection") {
                layer.erase(cells_of(block));
            }
            if let Some(turn) = turn_buttons(ui, "the tiles") {
                layer.edit_block(block, |tile| {
                    tile.transform = tile.frame.as_ref().map_or(tile.transform, |_| tile.transform.then(turn))
                });
            }
        });
        let mut before = layer.cells.get(first).map(|tile| TileDef::clone(tile)).unwrap_or_default();
        let mut after = before.clone();
        ui.push_id((self.layer, first, last), |ui| {
            if is_one {
                form::optional_text(ui, "Nickname", &mut after.name);
            }
            if form::choice(ui, "Orientation", &mut after.transform) {
                layer.edit_block(block, |tile| tile.transform = after.transform);
            }
            tile_fields(ui, &mut after, &mut before, &profiles, desk);
        });
        if after != before {
            layer.set_fields(block, &before, &after);
        }
    }
}
