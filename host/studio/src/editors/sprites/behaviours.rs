//! A sprite's behaviours, each with the public fields that its script declares.

use crate::editors::Desk;
use crate::widgets::theme::WARNING;
use crate::widgets::{form, hint, tool_button, values};
use egui::{Button, Label, RichText, Ui};
use gondwana_formats::internal::{property_of, value_of};
use gondwana_formats::{BehaviourDef, PictureDef, SpriteDef};
use gondwana_scripting::internal::{Field, FieldType, key_names};
use serde_json::{Value, json};

pub fn show(ui: &mut Ui, sprite: &mut SpriteDef, desk: &mut Desk) {
    let mut entity = sprite.entity().cloned().unwrap_or_default();
    let mut place = 0;
    entity.behaviours.retain_mut(|behaviour| {
        place += 1;
        !ui.push_id(place, |ui| one(ui, behaviour, desk)).inner
    });
    let scripts = desk.project.scripts();
    if scripts.is_empty() {
        hint(ui, "A behaviour is a Lua script in the game's folder, such as behaviours/patrol.lua.");
    } else if entity.behaviours.len() < PictureDef::MOST
        && let Some(place) = form::menu(ui, "Add a behaviour", "Add a behaviour", &scripts)
    {
        entity.behaviours.push(BehaviourDef { script: scripts[place].clone(), ..BehaviourDef::default() });
    }
    if !entity.behaviours.is_empty() {
        form::number(ui, "Facing", &mut entity.facing, -360.0..=360.0, 1.0);
        form::number(ui, "Elevation", &mut entity.elevation, -1e6..=1e6, 0.5);
    }
    *sprite = std::mem::take(sprite).with_entity(entity);
}

/// Says whether it is to be removed.
fn one(ui: &mut Ui, behaviour: &mut BehaviourDef, desk: &mut Desk) -> bool {
    let heading = ui.horizontal(|ui| {
        let is_removed = tool_button(ui, true, "×", &format!("Remove {}", behaviour.script));
        ui.add(Label::new(RichText::new(&behaviour.script).strong()).truncate());
        is_removed
    });
    let declared =
        desk.project.fields_of(&behaviour.script).as_deref().inspect_err(|why| drop(ui.colored_label(WARNING, *why)));
    let declared = declared.unwrap_or_default();
    let undeclared = behaviour.fields.keys().filter(|name| !declared.iter().any(|field| field.name == **name));
    let names = Vec::from_iter(declared.iter().map(|field| &field.name).chain(undeclared).cloned());
    for (place, name) in names.into_iter().enumerate() {
        let before = behaviour.fields.get(&name).map(value_of);
        let after = form::row(ui, &name, |ui| field(ui, &name, declared.get(place), before.clone()));
        if after != before {
            match after.and_then(property_of) {
                Some(value) => behaviour.fields.insert(name, value),
                None => behaviour.fields.remove(&name),
            };
        }
    }
    heading.inner
}

/// Gives its value, or nothing if it is left to the script.
fn field(ui: &mut Ui, name: &str, declared: Option<&Field>, value: Option<Value>) -> Option<Value> {
    let Some(mut value) = value else {
        let field = declared.filter(|field| field.kind != FieldType::Meaningless)?;
        let shown = RichText::new(if field.default.is_empty() { &field.type_name } else { &field.default }).weak();
        let button = ui.add(Button::new(shown).truncate()).accessible_name(format!("Set {name}"));
        return button
            .on_hover_text("As the script has it. Click to set it for this sprite.")
            .clicked()
            .then(|| first_value(field));
    };
    // It appears under the pointer, where the second click of two would hit it.
    let is_reset = tool_button(ui, true, "↺", &format!("Reset {name}"))
        && !ui.input(|input| input.pointer.button_double_clicked(egui::PointerButton::Primary));
    match (declared.map(|field| &field.kind), &mut value) {
        (Some(FieldType::Integer), number @ Value::Number(_)) => values::number(ui, name, number, true),
        (Some(FieldType::Vector(_)), Value::Array(parts)) => {
            parts
                .iter_mut()
                .zip(["x", "y", "z", "w"])
                .for_each(|(part, axis)| values::simple(ui, &format!("{name} {axis}"), part));
        }
        (Some(FieldType::Enum(options)), value) => option(ui, name, value, options, 0),
        (Some(FieldType::Key), value) => option(ui, name, value, &Vec::from_iter(key_names().map(|(key, _)| key)), 1),
        (_, value) => values::simple(ui, name, value),
    }
    (!is_reset).then_some(value)
}

/// A file may give it by its name, or by its place counted from `first`.
fn option(ui: &mut Ui, name: &str, value: &mut Value, options: &[String], first: u64) {
    let by_place = value.as_u64().and_then(|place| options.get(usize::try_from(place.checked_sub(first)?).ok()?));
    let chosen = by_place.map(String::as_str).or(value.as_str()).unwrap_or_default();
    form::menu(ui, name, chosen, options).inspect(|&place| *value = json!(options[place]));
}

/// The script's default, as a file would give it.
fn first_value(Field { kind, default, .. }: &Field) -> Value {
    let number = |text: &str| {
        serde_json::from_str(text)
            .ok()
            .or(text.parse::<f64>().ok().filter(|it| it.is_finite()).map(Value::from))
            .unwrap_or(json!(0))
    };
    match kind {
        FieldType::Number | FieldType::Integer => number(default),
        FieldType::Bool => json!(default == "true"),
        FieldType::Vector(size) => {
            let mut parts = default.split(['(', ',', ')']).skip(1);
            (0..*size).map(|_| number(parts.next().unwrap_or_default())).collect()
        }
        FieldType::Enum(options) => {
            let by_place = || options.get(default.parse().unwrap_or(0));
            json!(options.iter().find(|option| *option == default).or_else(by_place))
        }
        FieldType::Key => json!(default.strip_prefix("Key.").unwrap_or("Space")),
        _ => {
            json!(default.strip_prefix(['"', '\'']).and_then(|text| text.strip_suffix(['"', '\''])).unwrap_or_default())
        }
    }
}
