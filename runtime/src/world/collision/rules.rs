//! A scene's collision groups and profiles. Their names match ignoring case and underscores.

use crate::Result;
use gondwana_formats::unknown_name;
use rustc_hash::FxHashMap;
use std::hash::{Hash, Hasher};

const BUILT_IN_GROUPS: [&str; 4] = ["world_static", "actors", "projectiles", "triggers"];
const MOST_GROUPS: usize = 31;
const CUSTOM_GROUPS: u32 = !0b1111;

/// Each built-in profile's name, group and what it collides with.
const BUILT_IN_PROFILES: [(&str, u32, u32); 4] = [
    ("world", 0b0001, 0b0110 | CUSTOM_GROUPS),
    ("actor", 0b0010, 0b1111 | CUSTOM_GROUPS),
    ("projectile", 0b0100, 0b0011),
    ("sensor", 0b1000, 0b0010),
];

/// The group masks that a profile gave, or that were set by hand afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CollisionFilter {
    profile: u16,
    pub groups: u32,
    pub collides_with: u32,
}

impl CollisionFilter {
    /// Both sides must accept the other.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.groups & other.collides_with != 0 && other.groups & self.collides_with != 0
    }

    /// Whether it came from the `projectile` or `sensor` profile, whose bodies are triggers unless told otherwise.
    pub fn suggests_trigger(self) -> bool {
        matches!(self.profile, 2 | 3)
    }
}

#[derive(Clone, Debug)]
pub struct CollisionRules {
    groups: Vec<String>,
    profiles: Vec<(String, CollisionFilter)>,
    /// By the letters of the name.
    profile_places: FxHashMap<String, usize>,
}

impl Hash for CollisionRules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.groups, &self.profiles).hash(state);
    }
}

impl Default for CollisionRules {
    fn default() -> Self {
        let profiles = (0..).zip(BUILT_IN_PROFILES).map(|(profile, (name, groups, collides_with))| {
            (name.to_owned(), CollisionFilter { profile, groups, collides_with })
        });
        let profile_places = BUILT_IN_PROFILES.iter().map(|profile| profile.0.to_owned()).zip(0..).collect();
        Self { groups: BUILT_IN_GROUPS.map(String::from).into(), profiles: profiles.collect(), profile_places }
    }
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&letter| letter != '_').flat_map(char::to_lowercase)
}

fn position_of<'a>(name: &str, mut names: impl Iterator<Item = &'a String>) -> Option<usize> {
    names.position(|known| letters(known).eq(letters(name)))
}

impl CollisionRules {
    /// The group's bit, which is new only if the name is.
    pub fn define_group(&mut self, name: &str) -> Result<u32> {
        if let Some(index) = position_of(name, self.groups.iter()) {
            return Ok(1 << index);
        }
        if name.trim().is_empty() {
            return Err("a collision group needs a name".into());
        }
        if self.groups.len() == MOST_GROUPS {
            return Err(format!("group '{name}' is past the limit of {MOST_GROUPS} collision groups in a scene"));
        }
        self.groups.push(name.to_owned());
        Ok(1 << (self.groups.len() - 1))
    }

    pub fn group(&self, name: &str) -> Result<u32> {
        let index = position_of(name, self.groups.iter());
        index.map(|index| 1 << index).ok_or_else(|| unknown_name("collision group", name, &self.groups))
    }

    pub fn group_names(&self, mask: u32) -> impl Iterator<Item = &str> {
        self.groups.iter().enumerate().filter(move |(index, _)| mask >> index & 1 == 1).map(|(_, name)| name.as_str())
    }

    /// Adds a profile, or replaces it for what is given it from now on.
    pub fn define_profile(&mut self, name: &str, groups: u32, collides_with: u32) -> Result<()> {
        if name.trim().is_empty() {
            return Err("a collision profile needs a name".into());
        }
        let index = self.place_of_profile(name).unwrap_or(self.profiles.len());
        let profile = u16::try_from(index).map_err(|_| "past the limit of 65,536 collision profiles in a scene")?;
        let filter = CollisionFilter { profile, groups, collides_with };
        match self.profiles.get_mut(index) {
            Some((_, old)) => *old = filter,
            None => {
                self.profiles.push((name.to_owned(), filter));
                self.profile_places.insert(letters(name).collect(), index);
            }
        }
        Ok(())
    }

    fn place_of_profile(&self, name: &str) -> Option<usize> {
        self.profile_places.get(name).or_else(|| self.profile_places.get(&String::from_iter(letters(name)))).copied()
    }

    pub fn profile(&self, name: &str) -> Result<CollisionFilter> {
        self.place_of_profile(name)
            .map(|index| self.profiles[index].1)
            .ok_or_else(|| unknown_name("collision profile", name, self.profile_names()))
    }

    /// The name of the profile that a filter of this scene came from.
    pub fn profile_name(&self, filter: CollisionFilter) -> &str {
        &self.profiles[usize::from(filter.profile)].0
    }

    pub(crate) fn profiles(&self) -> &[(String, CollisionFilter)] {
        &self.profiles
    }

    pub(crate) fn for_tiles(&self) -> CollisionFilter {
        self.profiles[0].1
    }

    pub(crate) fn for_sprites(&self) -> CollisionFilter {
        self.profiles[1].1
    }

    pub(crate) fn profile_names(&self) -> impl Iterator<Item = &String> {
        self.profiles.iter().map(|(name, _)| name)
    }
}
