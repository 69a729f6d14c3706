//! An editor for each kind of definition, and one for bundles.

mod animation;
pub mod bundle;
mod map;
mod scene;
mod sheet;
mod sounds;
pub mod sources;
mod sprites;

use crate::Studio;
use crate::app::{Later, Place};
use crate::documents::findings::Findings;
use crate::documents::member::{Kind, Member, Members, fault_in_name};
use crate::documents::shared::Shared;
use crate::project::Project;
use crate::widgets::art::Art;
use crate::widgets::layout::{Layout, Pane};
use crate::widgets::{Dragged, form};
use egui::{Key, Modifiers, Ui};

/// What an editor has to hand in one frame.
pub struct Desk<'a> {
    pub project: &'a mut Project,
    pub art: &'a mut Art,
    pub path: &'a str,
    pub place: Place,
    /// Every open document of definitions, by its path.
    pub open: &'a [(String, Members)],
    pub findings: &'a Findings,
    /// Whether keys are meant for this editor.
    pub has_keys: bool,
    pub requests: &'a mut Vec<Later>,
    /// The definitions that this frame's edit has begun to use, whose sources are then recorded.
    pub used: Vec<(Kind, String)>,
    /// Set to take back the gesture that is going on.
    pub cancels: bool,
}

impl Desk<'_> {
    /// Runs once this frame's panes have been shown.
    pub fn later(&mut self, request: impl FnOnce(&mut Studio) + 'static) {
        self.requests.push(Box::new(request));
    }

    /// Those of the document that is being edited, as they were when the frame began.
    pub fn own_members(&self) -> &[Shared<Member>] {
        self.open.iter().find(|(path, _)| path == self.path).map_or(&[], |(_, members)| members)
    }

    /// Whether a key was pressed for this editor.
    pub fn key(&self, ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
        self.has_keys
            && ui.input_mut(|input| input.modifiers.matches_exact(modifiers) && input.consume_key(modifiers, key))
    }
}

pub trait Editor {
    /// `member` is of the editor's kind. The panes that all editors have are not its to show.
    fn show(&mut self, ui: &mut Ui, pane: Pane, member: &mut Member, desk: &mut Desk);

    /// Takes what was dropped on any pane that had no use of its own for it.
    fn receive(&mut self, _dropped: &Dragged, _member: &mut Member, _desk: &mut Desk) {}
}

pub fn new_editor(kind: Kind) -> Box<dyn Editor> {
    match kind {
        Kind::Sheet => Box::<sheet::SheetEditor>::default(),
        Kind::Animation => Box::<animation::AnimationEditor>::default(),
        Kind::Scene => Box::<scene::SceneEditor>::default(),
        Kind::Sprites => Box::<sprites::SpritesEditor>::default(),
        Kind::Sounds => Box::<sounds::SoundsEditor>::default(),
    }
}

/// With no kind, a bundle's.
pub fn usual_layout(kind: Option<Kind>) -> Layout {
    match kind {
        Some(Kind::Sheet) => sheet::layout(),
        Some(Kind::Animation) => animation::layout(),
        Some(Kind::Scene) => scene::layout(),
        Some(Kind::Sprites) => sprites::layout(),
        Some(Kind::Sounds) => sounds::layout(),
        None => bundle::layout(),
    }
}

/// Keeps a selection within a list that undo may have shortened. Nothing if the list is empty.
fn selected<'a, T>(items: &'a mut [T], place: &mut usize) -> Option<&'a mut T> {
    *place = (*place).min(items.len().saturating_sub(1));
    items.get_mut(*place)
}

/// A member's name, which takes only what is typed that is neither blank nor another's.
fn name_field(ui: &mut Ui, label: &str, name: &mut String, desk: &Desk) {
    let checked =
        |typed: &str| fault_in_name(desk.own_members(), desk.place.member, typed).is_none().then(|| typed.to_owned());
    form::parsed(ui, label, name, name.clone(), checked);
}
