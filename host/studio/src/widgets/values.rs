//! An editor for free-form values: text, numbers, truths, lists and tables.

use super::{form, tool_button};
use egui::{TextEdit, Ui};
use serde_json::{Map, Value, json};

/// A list or table with more entries is left to a text editor.
const MOST_SHOWN: usize = 500;
const TYPES: [&str; 5] = ["Text", "Number", "True or false", "List", "Table"];

fn blank(of_type: usize) -> Value {
    [json!(""), json!(0), json!(false), json!([]), json!({})][of_type].clone()
}

/// A whole number stays one unless a fraction is typed, as Lua tells the two apart.
pub fn number(ui: &mut Ui, name: &str, value: &mut Value, is_whole: bool) {
    let mut number = value.as_f64().unwrap_or_default();
    let speed = if is_whole || value.is_i64() { 0.2 } else { 0.02 };
    let field = form::number_box(ui, name, &mut number, -9e15..=9e15, speed);
    if field.changed() {
        let stays_whole = is_whole || (!value.is_f64() && (field.dragged() || number.fract() == 0.0));
        *value = if stays_whole { json!(number.round() as i64) } else { json!(number) };
    }
}

/// The part of a value that fits on its line.
pub fn simple(ui: &mut Ui, name: &str, value: &mut Value) {
    match value {
        Value::String(text) => drop(form::text_box(ui, name, text)),
        Value::Bool(truth) => drop(ui.checkbox(truth, "").accessible_name(name)),
        Value::Number(_) => number(ui, name, value, false),
        Value::Null => drop(ui.weak("null")),
        Value::Array(items) => drop(ui.weak(super::counted(items.len(), "item"))),
        Value::Object(members) => drop(ui.weak(super::counted(members.len(), "key"))),
    }
}

/// Says whether it is to be removed.
fn entry(ui: &mut Ui, label: &str, name: &str, value: &mut Value) -> bool {
    let is_removed = form::row(ui, label, |ui| {
        let is_removed = tool_button(ui, true, "×", &format!("Remove {name}"));
        simple(ui, name, value);
        is_removed
    });
    match value {
        Value::Array(items) if items.len() <= MOST_SHOWN => drop(ui.indent(label, |ui| list(ui, name, items))),
        Value::Object(members) => drop(ui.indent(label, |ui| table(ui, name, members))),
        _ => {}
    }
    is_removed
}

fn add_menu(ui: &mut Ui, name: &str) -> Option<Value> {
    form::menu(ui, &format!("Add to {name}"), "Add", TYPES).map(blank)
}

fn list(ui: &mut Ui, name: &str, items: &mut Vec<Value>) {
    let mut place = 0;
    items.retain_mut(|item| {
        place += 1;
        !entry(ui, &place.to_string(), &format!("{name}.{place}"), item)
    });
    items.extend(form::row(ui, "", |ui| add_menu(ui, name)));
}

pub fn table(ui: &mut Ui, name: &str, members: &mut Map<String, Value>) {
    if members.len() > MOST_SHOWN {
        return super::hint(ui, &format!("A table of more than {MOST_SHOWN} keys is not listed."));
    }
    members.retain(|key, value| !entry(ui, key, &format!("{name}.{key}"), value));
    let id = ui.make_persistent_id(("new key", name));
    let mut key: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.horizontal(|ui| {
        ui.add(TextEdit::singleline(&mut key).hint_text("new key").desired_width(78.0))
            .accessible_name(format!("New key of {name}"));
        if let Some(value) =
            ui.add_enabled_ui(!key.is_empty() && !members.contains_key(&key), |ui| add_menu(ui, name)).inner
        {
            members.insert(std::mem::take(&mut key), value);
        }
    });
    ui.data_mut(|data| _ = data.insert_temp(id, key));
}
