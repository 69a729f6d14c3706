//! The parts of a state, which imply one another, and the ways of saving each.

use std::collections::{BTreeMap, BTreeSet};

use crate::named_enum;

named_enum! {
    pub enum Part as "part" {
        Archives = "archives",
        Tilesheets = "tilesheets",
        Cycles = "cycles",
        Scenes = "scenes",
        Sprites = "sprites",
        Audio = "audio",
    }
}

pub type Parts = BTreeSet<Part>;

named_enum! {
    /// Where a state keeps a definition: in itself, in a file beside it, or where it came from if it is unchanged.
    #[derive(Default)]
    pub enum Persistence as "way of saving" { #[default] Inline = "inline", Loose = "loose", Preserve = "preserve" }
}

/// How a state is saved.
#[derive(Clone, Debug, Default)]
pub struct StateOptions {
    pub parts: Parts,
    /// A part that is not here is inline.
    pub sources: BTreeMap<Part, Persistence>,
    pub compress: bool,
    /// Whether the passwords of archives are written, in clear text.
    pub passwords: bool,
}

impl StateOptions {
    pub fn persistence(&self, part: Part) -> Persistence {
        self.sources.get(&part).copied().unwrap_or_default()
    }

    /// The chosen parts, and those that they imply.
    pub fn all_parts(&self) -> Parts {
        with_implied(&self.parts, |part| self.persistence(part) == Persistence::Preserve, |_| true)
    }
}

/// Scenes and sprites imply what they use only if they `refer` to their sources, and only what `is_there`.
pub(super) fn with_implied(chosen: &Parts, refers: impl Fn(Part) -> bool, is_there: impl Fn(Part) -> bool) -> Parts {
    use Part::{Archives, Audio, Cycles, Scenes, Sprites, Tilesheets};
    let mut parts = chosen.clone();
    for (part, used) in [(Sprites, &[Scenes, Cycles, Tilesheets][..]), (Scenes, &[Cycles, Tilesheets][..])] {
        if parts.contains(&part) && refers(part) {
            parts.extend(used.iter().copied().filter(|&part| is_there(part)));
        }
    }
    for (part, used) in [(Cycles, Tilesheets), (Tilesheets, Archives), (Audio, Archives)] {
        if parts.contains(&part) {
            parts.insert(used);
        }
    }
    parts
}
