//! The parts that several editors are made of.

pub mod art;
pub mod canvas;
pub mod form;
pub mod frames;
pub mod handles;
pub mod layout;
pub mod stage;
pub mod theme;
pub mod values;

use crate::documents::member::Kind;
use crate::documents::scene::Layer;
use egui::{Button, Response, Sense, Ui};
use gondwana_formats::FrameRef;

/// What the pointer carries between panes and documents.
#[derive(Clone)]
pub enum Dragged {
    File(String),
    /// With the file that it is in, unless the game finds it by name.
    Member {
        kind: Kind,
        name: String,
        path: Option<String>,
    },
    Frame(FrameRef),
    /// With its contents and its scene's file and place there, if that is open.
    Layer {
        scene: String,
        id: String,
        contents: Option<(Box<Layer>, String, usize)>,
    },
    Sprite(SpriteKey),
}

/// A sprite, by its file, its group's place in that, and its own in the group.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteKey {
    pub path: String,
    pub group: usize,
    pub place: usize,
}

impl Dragged {
    pub fn label(&self) -> String {
        match self {
            Self::File(path) => gondwana_formats::internal::own_name(path).into(),
            Self::Member { name, .. } | Self::Layer { id: name, .. } => name.clone(),
            Self::Frame(frame) => frames::describe(frame),
            Self::Sprite(_) => String::new(),
        }
    }
}

pub const ROW_HEIGHT: f32 = 22.0;

/// A line of a list, as wide as there is room for.
pub fn list_row(ui: &mut Ui, is_selected: bool, text: &str, detail: &str) -> Response {
    let button = Button::selectable(is_selected, text).truncate().min_size([ui.available_width(), ROW_HEIGHT].into());
    let button =
        button.right_text(egui::RichText::new(detail).small().color(theme::FAINT)).sense(Sense::click_and_drag());
    ui.add(button).accessible_name(text)
}

/// Lets `payload` be dragged from a widget.
pub fn offer(response: &Response, payload: impl FnOnce() -> Dragged) {
    if response.drag_started() {
        egui::DragAndDrop::set_payload(&response.ctx, payload());
    }
}

/// A list of any length, of which only the rows in sight are made.
pub fn long_list(ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    ui.spacing_mut().item_spacing.y = 1.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, count, |ui, places| {
        places.for_each(|place| drop(ui.push_id(place, |ui| row(ui, place))));
    });
}

pub fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, contents);
}

/// A button whose text is short, with the whole of what it does as its name and its tip.
pub fn tool_button(ui: &mut Ui, is_enabled: bool, text: &str, name: &str) -> bool {
    ui.add_enabled(is_enabled, Button::new(text)).accessible_name(name).on_hover_text(name).clicked()
}

/// What to do in a pane that has nothing to show.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(egui::RichText::new(text).color(theme::FAINT)).wrap());
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
