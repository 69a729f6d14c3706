//! The lists of a scene's layers, and of the sprites that can be in it.

use super::{SceneEditor, Tool};
use crate::documents::scene::Scene;
use crate::documents::sprites::label;
use crate::editors::Desk;
use crate::editors::map::{sprite_groups, sprites_of};
use crate::widgets::{Dragged, hint, list_row, long_list, offer, tool_button};
use egui::Ui;
use gondwana_formats::internal::own_name;

impl SceneEditor {
    pub(super) fn layers(&mut self, ui: &mut Ui, scene: &mut Scene, desk: &Desk) {
        ui.horizontal_wrapped(|ui| self.layer_buttons(ui, scene));
        let (order, shown) = (scene.front_to_back(), self.shown_layers(scene));
        long_list(ui, order.len() + 1, |ui, row| {
            let Some(&place) = order.get(row) else {
                self.is_on_scene |= list_row(ui, self.is_on_scene, "Scene", &scene.def.id).clicked();
                return;
            };
            let (layer, mut is_shown) = (&scene.layers[place], shown[place]);
            ui.horizontal(|ui| {
                if ui.checkbox(&mut is_shown, "").accessible_name(format!("Show {}", layer.def.id)).changed() {
                    self.shown.insert(layer.def.id.clone(), is_shown);
                }
                let [columns, rows] = layer.def.size;
                let row = list_row(
                    ui,
                    place == self.layer && !self.is_on_scene,
                    &layer.def.id,
                    &format!("{columns} × {rows}"),
                );
                offer(&row, || Dragged::Layer {
                    scene: scene.def.id.clone(),
                    id: layer.def.id.clone(),
                    contents: Some((layer.clone().into(), desk.path.into(), desk.place.member)),
                });
                if row.clicked() {
                    (self.layer, self.is_on_scene) = (place, false);
                }
            });
        });
    }

    fn layer_buttons(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let (order, is_any) = (scene.front_to_back(), self.layer < scene.layers.len());
        let rank = order.iter().position(|&place| place == self.layer).unwrap_or(0);
        for (text, name, other) in
            [("↑", "Bring the layer forward", rank.checked_sub(1)), ("↓", "Send the layer back", Some(rank + 1))]
        {
            let other = other.filter(|&other| other < order.len());
            if tool_button(ui, other.is_some(), text, name) {
                scene.swap_depths(order[rank], order[other.unwrap_or(rank)]);
            }
        }
        if tool_button(ui, true, "Add", "Add a layer") {
            (self.layer, self.is_on_scene) = (scene.add_layer(scene.blank_layer(self.layer)), false);
        }
        if tool_button(ui, is_any, "Remove", "Remove the layer") {
            scene.layers.remove(self.layer);
        }
    }

    pub(super) fn sprites(&mut self, ui: &mut Ui, scene: &Scene, desk: &mut Desk) {
        let groups = sprite_groups(desk);
        let sprites = Vec::from_iter(
            sprites_of(&groups).filter(|(_, sprite)| sprite.scene == scene.def.id || sprite.scene.trim().is_empty()),
        );
        if sprites.is_empty() {
            hint(ui, "The sprites of this scene, and those of none, are listed here. Drag one onto the map.");
        }
        long_list(ui, sprites.len(), |ui, place| {
            let (key, sprite) = &sprites[place];
            let detail = if sprite.scene == scene.def.id { own_name(&key.path) } else { "not placed" };
            let row = list_row(ui, self.sprite.as_ref() == Some(key), &label(sprite), detail);
            offer(&row, || Dragged::Sprite(key.clone()));
            if row.clicked() || row.drag_started() {
                (self.sprite, self.tool) = (Some(key.clone()), Tool::Sprites);
                let (path, is_wanted) = (key.path.clone(), row.double_clicked());
                desk.later(move |studio| if is_wanted { studio.open(&path, None) } else { studio.open_behind(&path) });
            }
        });
    }
}
