//! Labelled fields. None changes its value until the author does, so a draft's wrong value stays as it is.

use super::theme::FAINT;
use egui::emath::Numeric;
use egui::{Align, ComboBox, DragValue, Label, Layout, Response, RichText, TextEdit, Ui, vec2};
use gondwana_formats::limits::PIXELS;
use gondwana_formats::{ColliderDef, Edges, Named};
use std::cell::RefCell;
use std::ops::RangeInclusive;

const LABEL_WIDTH: f32 = 86.0;
pub const ANY_PIXELS: RangeInclusive<i32> = -PIXELS..=PIXELS;

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(text.to_uppercase()).small().color(FAINT).extra_letter_spacing(0.8));
}

pub fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, 22.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(Label::new(RichText::new(label).color(FAINT)).truncate());
        });
        ui.push_id(label, contents).inner
    });
    line.inner
}

pub fn fact(ui: &mut Ui, label: &str, value: &str) {
    row(ui, label, |ui| ui.add(Label::new(value).truncate()));
}

pub fn text_box(ui: &mut Ui, name: &str, value: &mut String) -> Response {
    ui.add(TextEdit::singleline(value).desired_width(f32::INFINITY).margin(vec2(5.0, 3.0))).accessible_name(name)
}

pub fn text(ui: &mut Ui, label: &str, value: &mut String) -> Response {
    row(ui, label, |ui| text_box(ui, label, value))
}

/// Empty is absent.
pub fn optional_text(ui: &mut Ui, label: &str, value: &mut Option<String>) {
    let mut typed = value.clone().unwrap_or_default();
    if text(ui, label, &mut typed).changed() {
        *value = Some(typed).filter(|typed| !typed.is_empty());
    }
}

/// Edits a value through text that is kept as it is typed, while `parse` may refuse it.
pub fn parsed<T>(ui: &mut Ui, label: &str, value: &mut T, shown: String, parse: impl Fn(&str) -> Option<T>) {
    let id = ui.make_persistent_id(("typed", label));
    let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or(shown);
    let response = ui.scope(|ui| {
        ui.visuals_mut().override_text_color = parse(&typed).is_none().then_some(super::theme::ERROR);
        text(ui, label, &mut typed)
    });
    if let Some(new) = parse(&typed).filter(|_| response.inner.changed()) {
        *value = new;
    }
    match response.inner.has_focus() {
        true => ui.data_mut(|data| _ = data.insert_temp(id, typed)),
        false => ui.data_mut(|data| data.remove::<String>(id)),
    }
}

/// Names with commas between them.
pub fn names(ui: &mut Ui, label: &str, value: &mut Vec<String>) {
    let split =
        |typed: &str| Some(typed.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect());
    parsed(ui, label, value, value.join(", "), split);
}

pub fn number_box<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    speed: f64,
) -> Response {
    // The field parses its rounded text as it loses the focus, which must change nothing.
    let (style, shown) = (ui.style().clone(), RefCell::new(String::new()));
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false).speed(speed);
    let field = field
        .custom_formatter(|value, decimals| {
            shown.replace(style.number_formatter.format(value, decimals));
            shown.borrow().clone()
        })
        .custom_parser(|typed| typed.trim().parse().ok().filter(|it: &f64| it.is_finite() && *shown.borrow() != typed));
    ui.add(field).accessible_name(name).on_hover_text(name)
}

pub fn number<N: Numeric>(ui: &mut Ui, label: &str, value: &mut N, range: RangeInclusive<N>, speed: f64) {
    row(ui, label, |ui| number_box(ui, label, value, range, speed));
}

/// Each is named by the label and its part, as in `Size width`.
pub fn numbers<'a, N: Numeric>(
    ui: &mut Ui,
    label: &str,
    parts: impl IntoIterator<Item = (&'a str, &'a mut N)>,
    range: RangeInclusive<N>,
) {
    row(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (part, value) in parts {
            number_box(ui, &format!("{label} {part}"), value, range.clone(), if N::INTEGRAL { 0.2 } else { 0.02 });
        }
    });
}

pub fn point<N: Numeric>(ui: &mut Ui, label: &str, value: &mut [N; 2], range: RangeInclusive<N>) {
    numbers(ui, label, ["x", "y"].into_iter().zip(value), range);
}

pub fn size(ui: &mut Ui, label: &str, value: &mut [i32; 2], range: RangeInclusive<i32>) {
    numbers(ui, label, ["width", "height"].into_iter().zip(value), range);
}

pub fn edges(ui: &mut Ui, label: &str, Edges { left, top, right, bottom }: &mut Edges, range: RangeInclusive<i32>) {
    numbers(ui, label, [("left", left), ("top", top), ("right", right), ("bottom", bottom)], range);
}

pub fn flag(ui: &mut Ui, label: &str, value: &mut bool) -> bool {
    row(ui, "", |ui| ui.checkbox(value, label).changed())
}

/// Gives the place of the option that was clicked.
pub fn menu<S: AsRef<str>>(
    ui: &mut Ui,
    name: &str,
    chosen: &str,
    options: impl IntoIterator<Item = S>,
) -> Option<usize> {
    let combo = ComboBox::from_id_salt(name).selected_text(chosen).width(ui.available_width().min(220.0)).height(400.0);
    let shown = combo.truncate().show_ui(ui, |ui| {
        let rows =
            options.into_iter().map(|option| ui.selectable_label(option.as_ref() == chosen, option.as_ref()).clicked());
        Vec::from_iter(rows).into_iter().position(|is_clicked| is_clicked)
    });
    shown.response.accessible_name(name);
    shown.inner.flatten()
}

pub fn words(value: impl Named) -> String {
    let name = value.name().replace('_', " ").replace("rotate", "rotate ");
    name[..1].to_uppercase() + &name[1..]
}

pub fn choice_box<E: Named>(ui: &mut Ui, name: &str, value: &mut E) -> bool {
    menu(ui, name, &words(*value), E::ALL.iter().copied().map(words)).map(|place| *value = E::ALL[place]).is_some()
}

pub fn choice<E: Named>(ui: &mut Ui, label: &str, value: &mut E) -> bool {
    row(ui, label, |ui| choice_box(ui, label, value))
}

/// One of `options`, or with `none` chosen, nothing.
pub fn optional_name(ui: &mut Ui, label: &str, value: &mut Option<String>, none: &str, options: &[String]) -> bool {
    let all = [none].into_iter().chain(options.iter().map(String::as_str));
    let clicked = row(ui, label, |ui| menu(ui, label, value.as_deref().unwrap_or(none), all));
    clicked.map(|place| *value = place.checked_sub(1).map(|place| options[place].clone())).is_some()
}

/// Says whether a type was chosen, and whether a profile was, even if it is the one that was there.
pub fn collider(ui: &mut Ui, collider: &mut ColliderDef, profiles: &[String]) -> [bool; 2] {
    flag(ui, "Type from the frame", &mut collider.collision_by_frame);
    let has_type = !collider.collision_by_frame && choice(ui, "Collision", &mut collider.collision);
    flag(ui, "Insets from the frame", &mut collider.insets_by_frame);
    if !collider.insets_by_frame {
        edges(ui, "Insets", &mut collider.insets, ANY_PIXELS);
    }
    [has_type, optional_name(ui, "Profile", &mut collider.profile, "Default", profiles)]
}

/// The collision profiles that a scene with these of its own has.
pub fn profile_names(own: &[gondwana_formats::ProfileDef]) -> Vec<String> {
    let mut names = Vec::from(["World", "Actor", "Projectile", "Sensor"].map(String::from));
    names.extend(Vec::from_iter(own.iter().map(|it| it.name.clone()).filter(|name| !names.contains(name))));
    names
}
