//! New files: blank ones, a sheet from an image, and an animation from a row of frames.

use super::jobs::Lane;
use super::tabs::Body;
use super::{Picker, Prompt, Question, Studio, TabId};
use crate::documents::Progress;
use crate::documents::disk::{Change, Disk, Trouble, file_of, folder_of, is_bundle, joined};
use crate::documents::document::create;
use crate::documents::grids::guessed_sheet;
use crate::documents::links::{place_of, record_source};
use crate::documents::member::{Kind, Member, append, free_name};
use crate::documents::shared::Shared;
use gondwana_formats::internal::{extension, fault_in_entry_name, own_name, stem};
use gondwana_formats::{AnimationFrameDef, AssetKind, FrameRef, Image, is_refused_by_windows};
use std::path::Path;

/// `stem.ending` in `folder`, with a number if that is taken.
fn free_path(folder: &str, stem: &str, ending: &str) -> String {
    let numbered = (2u64..).map(|number| format!("{stem}-{number}"));
    let mut paths =
        [stem.to_owned()].into_iter().chain(numbered).map(|name| joined(folder, &format!("{name}.{ending}")));
    paths.find(|path| Path::new(path).symlink_metadata().is_err()).unwrap_or_default()
}

/// Writes a sheet beside an image, which is first copied into the game if it is outside, and gives the sheet's path.
fn write_sheet(disk: &Disk, source: &str, name: &str) -> Result<String, Trouble> {
    let bytes = disk.require(source)?;
    let (image, mut file) = (Image::decode(source, &bytes, None)?, source.to_owned());
    if !disk.holds(source) {
        file = joined(&disk.root, own_name(source));
        if disk.read(&file).ok().flatten().as_ref() != Some(&bytes) {
            file = free_path(&disk.root, stem(own_name(source)), &extension(source));
            disk.apply(&[Change { path: file.clone(), kind: AssetKind::Image, was: None, is: Some(bytes) }], &|_| {})?;
        }
    }
    let path = free_path(folder_of(&file), stem(own_name(&file)), Kind::Sheet.extension());
    let sheet = guessed_sheet(name, place_of(&path, AssetKind::Image, &file), &image);
    create(disk, &path, Some(Member::Sheet(sheet))).map(|()| path)
}

impl Studio {
    /// For a picker that is to start in the game's folder.
    pub(super) fn somewhere_in_the_game(&self) -> String {
        joined(&self.project.disk().root, "main.lua")
    }

    /// A new scene has cells the size of the frames of the game's first sheet.
    pub(super) fn blank(&mut self, kind: Kind, name: &str) -> Member {
        let (mut member, project) = (kind.blank(name), &mut self.project);
        let tile = project
            .sheet_names
            .iter()
            .find_map(|name| Some(project.catalog.sheet(name).ok()?.def.regions.first()?.tile));
        if let (Member::Scene(scene), Some(tile)) = (&mut member, tile) {
            scene.layers.iter_mut().for_each(|layer| layer.def.tile = tile);
        }
        member
    }

    /// With no kind, a bundle.
    pub(super) fn new_file(&mut self, kind: Option<Kind>) {
        let (root, ending) = (self.project.disk().root.clone(), kind.map_or("gaf", Kind::extension));
        let suggested = free_path(
            &root,
            kind.map_or("assets", |kind| ["sheet", "walk", "level", "sprites", "sounds"][kind as usize]),
            ending,
        );
        let path_of = move |name: &str| {
            let is_whole = extension(name) == ending || (kind.is_none() && is_bundle(name));
            joined(&root, &if is_whole { name.trim().to_owned() } else { format!("{}.{ending}", name.trim()) })
        };
        let taken =
            kind.map(|kind| Vec::from_iter(self.project.index.members(kind).iter().map(|(_, it)| kind.fold(&it.name))));
        let objection = {
            let path_of = path_of.clone();
            move |name: &str| match (path_of(name), kind.zip(taken.as_ref())) {
                _ if fault_in_entry_name(name.trim()).is_some()
                    || name.contains(':')
                    || name.trim().starts_with('.')
                    || is_refused_by_windows(own_name(name.trim())) =>
                {
                    Some("Expected a name such as cave, or levels/cave.".into())
                }
                (path, _) if Path::new(&path).exists() => Some(format!("{} already exists.", own_name(&path))),
                (path, Some((kind, taken))) if taken.contains(&kind.fold(stem(&path))) => {
                    Some(format!("The game has a {} of this name.", kind.noun()))
                }
                _ => None,
            }
        };
        let prompt = Prompt::new(format!("New {}", kind.map_or("bundle", Kind::noun)), "Name", stem(&suggested))
            .unless(objection);
        self.prompt(
            prompt.with_note(format!("It is written as a .{ending} file in the game's folder.")),
            move |studio, name| {
                let path = path_of(&name);
                if let Some(kind) = kind {
                    let member = studio.blank(kind, stem(&path));
                    return studio.create(path, Some(member));
                }
                studio.prompt(
                    Prompt::password("Lock the bundle?", "").with_note("Leave it empty for no password."),
                    move |studio, password| {
                        studio.set_password(&path, password);
                        studio.create(path, None);
                    },
                );
            },
        );
    }

    fn create(&mut self, path: String, member: Option<Member>) {
        let disk = self.project.disk().clone();
        self.spawn(Lane::Disk, "Writing", move |_| create(&disk, &path, member).map(|()| path), Self::open_created);
    }

    fn open_created(&mut self, created: Result<String, Trouble>) {
        match created {
            Ok(path) => {
                self.status = format!("Made {}", self.project.disk().shown(&path));
                self.survey_then(false, move |studio| studio.open(&path, None));
            }
            Err(trouble) => self.fail("Not made", &trouble),
        }
    }

    pub(super) fn pick_image(&mut self) {
        self.pick(
            Picker::open("Choose an image", &self.somewhere_in_the_game(), Some(AssetKind::Image)),
            Self::new_sheet,
        );
    }

    fn new_sheet(&mut self, image: String) {
        let name = free_name(self.project.sheet_names.iter().map(String::as_str), stem(own_name(&image)));
        let (disk, source) = (self.project.disk().clone(), image.clone());
        self.spawn(
            Lane::Disk,
            "Guessing the grid",
            move |_: Progress| write_sheet(&disk, &source, &name),
            |studio, created| match created {
                Err(trouble @ Trouble::Locked(_)) => {
                    studio.fail_or_unlock("Not made", trouble, |studio| studio.new_sheet(image))
                }
                created => studio.open_created(created),
            },
        );
    }

    /// A file from outside the window. A bundle that is in front takes any.
    pub(super) fn take_dropped(&mut self, path: &str) {
        match self.active.filter(|_| self.active_tab().is_some_and(|tab| is_bundle(&tab.path))) {
            Some(tab) => self.review_additions(tab, vec![path.into()]),
            None if AssetKind::of_file(path) == AssetKind::Image => self.new_sheet(path.into()),
            None => self.open(path, None),
        }
    }

    /// A file that Studio has no editor for.
    pub(super) fn open_other(&mut self, path: &str) {
        let (path, links) = (path.to_owned(), &self.project.links);
        let sheet = self
            .project
            .index
            .holders_of_links_to(links, &path)
            .find(|item| item.kind == AssetKind::Sheets)
            .map(|item| item.path.clone());
        match (AssetKind::of_file(&path), sheet) {
            (AssetKind::Image, Some(sheet)) => self.open(&sheet, None),
            (AssetKind::Image, None) => {
                let question =
                    Question::new("Make a tilesheet?", format!("No tilesheet is cut from {} yet.", own_name(&path)));
                self.ask(question.choice("Make one", |studio| studio.new_sheet(path)).or_cancel());
            }
            _ if super::runs::IMPORTED.contains(&&*extension(&path)) => self.ask_where_to_import(path),
            _ if self.project.disk().holds(&path) => self.find_uses(path, None),
            _ => self.tell("Not opened", format!("Studio has no editor for {}.", own_name(&path))),
        }
    }

    /// Asks for a key, and adds an animation to the file beside the sheet in `tab`, which is made if need be.
    pub(crate) fn new_animation(&mut self, tab: TabId, frames: Vec<FrameRef>) {
        let (Some(sheet), Some(first)) = (self.tabs.get(&tab).map(|tab| tab.path.clone()), frames.first().cloned())
        else {
            return;
        };
        let path =
            joined(folder_of(file_of(&sheet)), &format!("{}.{}", stem(own_name(&sheet)), Kind::Animation.extension()));
        let taken = Vec::from_iter(self.project.animation_names.iter().map(|key| key.to_lowercase()));
        let suggested = free_name(taken.iter().map(String::as_str), &first.sheet);
        let objection = move |key: &str| match key.trim() {
            "" => Some(String::new()),
            key => taken.contains(&key.to_lowercase()).then(|| "The game has an animation with this key.".into()),
        };
        let note = format!(
            "Its {} go into {}, and the sheet is saved.",
            crate::widgets::counted(frames.len(), "frame"),
            own_name(&path)
        );
        self.prompt(
            Prompt::new("New animation", "Key", suggested).with_note(note).unless(objection),
            move |studio, key| {
                let mut member = Kind::Animation.blank(key.trim());
                record_source(&mut member, &path, Kind::Sheet, &first.sheet, &sheet);
                if let Member::Animation(animation) = &mut member {
                    animation.frames =
                        frames.into_iter().map(|frame| AnimationFrameDef { frame, duration: None }).collect();
                }
                studio.save(tab, move |studio| {
                    if Path::new(&path).exists() {
                        studio.append_to(path, member)
                    } else {
                        studio.create(path, Some(member))
                    }
                });
            },
        );
    }

    fn append_to(&mut self, path: String, member: Member) {
        self.open(&path, None);
        let Some(tab) = self.tab_of(&path).and_then(|id| self.tabs.get_mut(&id)) else { return };
        match &mut tab.body {
            Body::Opening => self.later(move |studio| studio.append_to(path, member)),
            Body::Damaged(..) => {}
            Body::Open(open) => {
                let first = open.document.edit(|members| append(members, vec![Shared::new(member)]));
                open.select(first);
            }
        }
    }
}
