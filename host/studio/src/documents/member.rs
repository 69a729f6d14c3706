//! One definition of any kind, and the files that hold them.

use super::scene::Scene;
use super::shared::Shared;
use super::sprites::Group;
use gondwana_formats::internal::{Referring, Visit, free_names, named_members, plain_bytes, revised};
use gondwana_formats::{
    AnimationDef, AssetKind, Catalog, CycleType, Document, Fault, Faults, FrameRef, SceneDef, SheetDef, SoundGroupDef,
    SourceRecord, SpriteGroupDef,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Kind {
    Sheet,
    Animation,
    Scene,
    Sprites,
    Sounds,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Member {
    Sheet(SheetDef),
    Animation(AnimationDef),
    Scene(Scene),
    Sprites(Group),
    Sounds(SoundGroupDef),
}

pub type Members = Vec<Shared<Member>>;

/// A definition as files have it.
trait Stored: Referring {
    fn into_member(self) -> Member;
    fn of_member(member: &Member) -> Option<Self>;
}

macro_rules! stored {
    ($($def:ty => $variant:ident, $edited:expr, $stored:expr;)+) => {$(
        impl Stored for $def {
            fn into_member(self) -> Member {
                Member::$variant($edited(self))
            }

            fn of_member(member: &Member) -> Option<Self> {
                if let Member::$variant(edited) = member { Some($stored(edited)) } else { None }
            }
        }
    )+};
}

stored! {
    SheetDef => Sheet, std::convert::identity, Clone::clone;
    AnimationDef => Animation, std::convert::identity, Clone::clone;
    SceneDef => Scene, Scene::of, Scene::to_def;
    SpriteGroupDef => Sprites, Group::of, Group::to_def;
    SoundGroupDef => Sounds, std::convert::identity, Clone::clone;
}

/// Calls a generic function with the type that a kind is stored as.
macro_rules! by_kind {
    ($kind:expr, $($function:ident)::+ ($($argument:expr),*)) => {
        match $kind {
            Kind::Sheet => $($function)::+::<SheetDef>($($argument),*),
            Kind::Animation => $($function)::+::<AnimationDef>($($argument),*),
            Kind::Scene => $($function)::+::<SceneDef>($($argument),*),
            Kind::Sprites => $($function)::+::<SpriteGroupDef>($($argument),*),
            Kind::Sounds => $($function)::+::<SoundGroupDef>($($argument),*),
        }
    };
}

fn defs<T: Stored>(members: &[Shared<Member>]) -> Vec<T> {
    members.iter().filter_map(|member| T::of_member(member)).collect()
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Sheet, Self::Animation, Self::Scene, Self::Sprites, Self::Sounds];

    pub fn of_asset(asset: AssetKind) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.asset() == asset)
    }

    pub fn of_file(path: &str) -> Option<Self> {
        Self::of_asset(AssetKind::of_file(path))
    }

    pub fn asset(self) -> AssetKind {
        [AssetKind::Sheets, AssetKind::Animations, AssetKind::Scenes, AssetKind::Sprites, AssetKind::Sounds]
            [self as usize]
    }

    pub fn extension(self) -> &'static str {
        self.asset().definition_extension().unwrap_or_default()
    }

    /// What one member is called.
    pub fn noun(self) -> &'static str {
        ["tilesheet", "animation", "scene", "sprite group", "sound group"][self as usize]
    }

    /// The form in which its names are compared.
    pub fn fold(self, name: &str) -> String {
        by_kind!(self, Catalog::fold(name))
    }

    pub fn blank(self, name: &str) -> Member {
        let mut member = match self {
            Self::Sheet => SheetDef::default().into_member(),
            Self::Animation => {
                AnimationDef { frame_time: 0.1, mode: CycleType::Repeating, ..Default::default() }.into_member()
            }
            Self::Scene => {
                let mut scene = Scene::of(SceneDef::default());
                scene.add_layer(scene.blank_layer(0));
                Member::Scene(scene)
            }
            Self::Sprites => SpriteGroupDef::default().into_member(),
            Self::Sounds => SoundGroupDef::default().into_member(),
        };
        *member.name_mut() = name.into();
        member
    }

    pub fn parse(self, file: &str, bytes: &[u8], warnings: &mut Vec<Fault>) -> Result<Members, Faults> {
        fn parse<T: Stored>(file: &str, bytes: &[u8], warnings: &mut Vec<Fault>) -> Result<Members, Faults> {
            Ok(named_members::<T>(file, bytes, warnings)?
                .into_iter()
                .map(|def| Shared::new(def.into_member()))
                .collect())
        }
        by_kind!(self, parse(file, bytes, warnings))
    }

    /// A new file.
    pub fn written(self, members: &[Shared<Member>]) -> Vec<u8> {
        by_kind!(self, plain_bytes(&defs(members)))
    }

    /// The file `original`, changed no more than it must be to have `members`.
    pub fn revised(self, file: &str, original: &[u8], members: &[Shared<Member>]) -> Result<Vec<u8>, Faults> {
        by_kind!(self, revised(file, original, defs(members)))
    }
}

/// `wanted`, or with a number after it if it is held in any letter case.
pub fn free_name<'a>(held: impl Iterator<Item = &'a str>, wanted: &str) -> String {
    free_names(held, &[wanted.into()], str::to_lowercase).remove(0)
}

/// Appends `added`, each under a name that is free, and gives the place of the first.
pub fn append(members: &mut Members, mut added: Members) -> usize {
    let (first, wanted) = (members.len(), Vec::from_iter(added.iter().map(|member| member.name().to_owned())));
    let Some(kind) = added.first().map(|member| member.kind()) else { return first };
    let names = free_names(members.iter().map(|member| member.name()), &wanted, |name| kind.fold(name));
    added.iter_mut().zip(names).for_each(|(member, name)| *member.name_mut() = name);
    members.append(&mut added);
    first
}

/// Why the member at `place` cannot have this name, if it cannot.
pub fn fault_in_name(members: &[Shared<Member>], place: usize, name: &str) -> Option<String> {
    let mut others = members.iter().enumerate().filter(|&(other, _)| other != place).map(|(_, member)| member);
    match others.find(|other| other.kind().fold(other.name()) == other.kind().fold(name)) {
        _ if name.trim().is_empty() => Some("Expected a name.".into()),
        other => other.map(|other| format!("Another {} in this file is called '{name}'.", other.kind().noun())),
    }
}

/// What a member refers to by name.
#[derive(Default)]
pub struct Uses {
    pub frames: HashSet<FrameRef>,
    pub names: BTreeSet<(Kind, String)>,
}

impl Uses {
    fn add(&mut self, frame: Option<&FrameRef>, animation: Option<&String>) {
        if let Some(frame) = frame.filter(|frame| !self.frames.contains(frame)) {
            self.frames.insert(frame.clone());
            self.names.insert((Kind::Sheet, frame.sheet.clone()));
        }
        self.names.extend(animation.map(|key| (Kind::Animation, key.clone())));
    }
}

impl Member {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Sheet(_) => Kind::Sheet,
            Self::Animation(_) => Kind::Animation,
            Self::Scene(_) => Kind::Scene,
            Self::Sprites(_) => Kind::Sprites,
            Self::Sounds(_) => Kind::Sounds,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Sheet(sheet) => &sheet.name,
            Self::Animation(animation) => &animation.key,
            Self::Scene(scene) => &scene.def.id,
            Self::Sprites(group) => &group.def.key,
            Self::Sounds(group) => &group.key,
        }
    }

    pub fn name_mut(&mut self) -> &mut String {
        match self {
            Self::Sheet(sheet) => &mut sheet.name,
            Self::Animation(animation) => &mut animation.key,
            Self::Scene(scene) => &mut scene.def.id,
            Self::Sprites(group) => &mut group.def.key,
            Self::Sounds(group) => &mut group.key,
        }
    }

    /// Visits, and perhaps changes, each reference to another file.
    pub fn redirect(&mut self, visit: &mut Visit) {
        match self {
            Self::Sheet(sheet) => sheet.redirect(visit),
            Self::Animation(animation) => animation.redirect(visit),
            Self::Scene(scene) => scene.def.redirect(visit),
            Self::Sprites(group) => group.def.redirect(visit),
            Self::Sounds(group) => group.redirect(visit),
        }
    }

    /// Its records of where definitions of a kind are, if it can have any.
    pub fn sources(&mut self, kind: Kind) -> Option<&mut Vec<SourceRecord>> {
        Some(match (self, kind) {
            (Self::Animation(animation), Kind::Sheet) => &mut animation.sheet_sources,
            (Self::Scene(scene), Kind::Sheet) => &mut scene.def.sheet_sources,
            (Self::Scene(scene), Kind::Animation) => &mut scene.def.animation_sources,
            (Self::Sprites(group), Kind::Sheet) => &mut group.def.sheet_sources,
            (Self::Sprites(group), Kind::Animation) => &mut group.def.animation_sources,
            (Self::Sprites(group), Kind::Scene) => &mut group.def.scene_sources,
            _ => return None,
        })
    }

    pub fn uses(&self) -> Uses {
        let mut uses = Uses::default();
        match self {
            Self::Animation(animation) => {
                animation.frames.iter().for_each(|step| uses.add(Some(&step.frame), None));
                uses.add(None, animation.next.as_ref());
            }
            Self::Scene(scene) => {
                let mut seen = HashSet::new();
                let tiles = scene.layers.iter().flat_map(|layer| layer.cells.iter()).map(|(_, tile)| tile);
                tiles
                    .filter(|tile| seen.insert(tile.address()))
                    .for_each(|it| uses.add(it.frame.as_ref(), it.animation.as_ref()));
            }
            Self::Sprites(group) => {
                for sprite in &group.sprites {
                    uses.add(sprite.frame.as_ref(), sprite.animation.as_ref());
                    uses.names.insert((Kind::Scene, sprite.scene.clone()));
                }
            }
            Self::Sheet(_) | Self::Sounds(_) => {}
        }
        uses.names.retain(|(_, name)| !name.trim().is_empty());
        uses
    }

    /// The rules that it breaks by itself, and its warnings.
    pub fn validate(&self) -> [Vec<String>; 2] {
        fn validate<T: Stored>(member: &Member) -> [Vec<Fault>; 2] {
            let mut warnings = Vec::new();
            let faults = Document::new("", Vec::from_iter(T::of_member(member))).validate(&mut warnings).err();
            [faults.into_iter().flatten().collect(), warnings]
        }
        let within_member = |fault: Fault| fault.message.trim_start_matches("Definitions[0].").to_owned();
        by_kind!(self.kind(), validate(self)).map(|faults| faults.into_iter().map(within_member).collect())
    }
}
