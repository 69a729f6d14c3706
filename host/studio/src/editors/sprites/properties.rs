//! The fields of one sprite.

use super::{behaviours, scene_named, set_animation, set_frame};
use crate::documents::member::Member;
use crate::documents::sprites::new_guid;
use crate::editors::Desk;
use crate::widgets::frames::frame_fields;
use crate::widgets::{form, hint, tool_button, values};
use egui::Ui;
use gondwana_formats::limits::{PIXELS, POSITION};
use gondwana_formats::{CollisionType, SpriteDef};
use serde_json::Value;

pub fn show(ui: &mut Ui, sprite: &mut SpriteDef, desk: &mut Desk) {
    form::optional_text(ui, "Nickname", &mut sprite.name);
    form::text(ui, "Scene", &mut sprite.scene);
    form::text(ui, "Layer", &mut sprite.layer);
    form::point(ui, "Position", &mut sprite.position, -POSITION..=POSITION);
    let mut frame = sprite.frame.clone();
    frame_fields(ui, desk.project, desk.art, &mut frame);
    match frame {
        Some(frame) if sprite.frame.as_ref() != Some(&frame) => set_frame(sprite, frame, desk),
        same_or_none => sprite.frame = same_or_none,
    }
    if form::optional_name(ui, "Animation", &mut sprite.animation, "None", &desk.project.animation_names) {
        match sprite.animation.clone() {
            Some(key) => set_animation(sprite, &key, desk),
            None => sprite.start_animation = false,
        }
    }
    form::flag(ui, "Starts playing", &mut sprite.start_animation);
    section(ui, "Look", false, |ui| look(ui, sprite));
    section(ui, "Collision", false, |ui| collision(ui, sprite, desk));
    section(ui, "Behaviours", true, |ui| behaviours::show(ui, sprite, desk));
    section(ui, "Data", true, |ui| data(ui, sprite));
}

fn section(ui: &mut Ui, title: &str, starts_open: bool, contents: impl FnOnce(&mut Ui)) {
    // It stays open or shut as one goes from sprite to sprite.
    let state = egui::collapsing_header::CollapsingState::load_with_default_open(
        ui.ctx(),
        egui::Id::unique(("sprite section", title)),
        starts_open,
    );
    let (mut state, arrow) = (state.clone(), if state.is_open() { "▾" } else { "▸" });
    if ui
        .add(egui::Button::new(format!("{arrow}  {title}")).right_text("").min_size([ui.available_width(), 0.0].into()))
        .accessible_name(title)
        .clicked()
    {
        state.toggle(ui);
    }
    state.store(ui.ctx());
    if state.is_open() {
        ui.push_id(title, contents);
    }
}

fn look(ui: &mut Ui, sprite: &mut SpriteDef) {
    form::size(ui, "Size", &mut sprite.size, 0..=PIXELS);
    if sprite.size.contains(&0) {
        hint(ui, "With no size, it is fitted to a cell.");
    }
    form::choice(ui, "Across", &mut sprite.align_x);
    form::choice(ui, "Down", &mut sprite.align_y);
    form::point(ui, "Nudge", &mut sprite.nudge, form::ANY_PIXELS);
    form::number(ui, "Rotation", &mut sprite.rotation, -360.0..=360.0, 1.0);
    form::number(ui, "Depth", &mut sprite.z, 1..=i32::MAX, 0.1);
    form::flag(ui, "Visible", &mut sprite.visible);
    form::flag(ui, "In fog", &mut sprite.fog);
    form::row(ui, "GUID", |ui| {
        if tool_button(ui, true, "↻", "Give it a new GUID") {
            sprite.id = Some(new_guid());
        }
        ui.add(egui::Label::new(sprite.id.map_or("None".into(), |id| id.to_string())).truncate());
    });
}

fn collision(ui: &mut Ui, sprite: &mut SpriteDef, desk: &mut Desk) {
    let scene =
        Some(&sprite.scene).filter(|name| !name.trim().is_empty()).and_then(|name| scene_named(name, desk)?.ok());
    let profiles =
        form::profile_names(if let Some(Member::Scene(scene)) = scene.as_deref() { &scene.def.profiles } else { &[] });
    let (before, collider) = ((sprite.collider.collision, sprite.collider.collision_by_frame), &mut sprite.collider);
    form::collider(ui, collider, &profiles);
    // The switch is applied last, so it would undo the type that has just been chosen.
    if before != (collider.collision, collider.collision_by_frame) {
        sprite.collisions_enabled = None;
    }
    let mut is_on =
        sprite.collisions_enabled.unwrap_or(collider.collision_by_frame || collider.collision != CollisionType::None);
    if form::flag(ui, "Collisions are on", &mut is_on) {
        sprite.collisions_enabled = Some(is_on);
    }
}

fn data(ui: &mut Ui, sprite: &mut SpriteDef) {
    let before = sprite.written_data().and_then(Value::as_object).cloned().unwrap_or_default();
    let mut after = before.clone();
    values::table(ui, "Data", &mut after);
    if after != before {
        sprite.set_data((!after.is_empty()).then_some(after.into()));
    }
}
