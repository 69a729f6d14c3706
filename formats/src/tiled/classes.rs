//! The classes of a Tiled project, whose default values Tiled leaves out of maps.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;

use super::Notes;
use super::element::Element;
use super::properties::{inherit, value};
use crate::files::extension;
use crate::{Custom, Fault, GameFiles, Properties, Property, limits, sibling_path};

/// In one class, with those of the classes of its members.
const MOST_VALUES: usize = 4096;
/// Copied into the things of one map.
const MOST_COPIED_VALUES: usize = 1 << 24;
/// How many folders above a lone map its project may be.
const MOST_FOLDERS_UP: usize = 4;

pub(crate) fn is_project(path: &str) -> bool {
    extension(path) == "tiled-project"
}

pub(crate) fn projects_among(files: &[String]) -> Vec<String> {
    files.iter().filter(|file| is_project(file)).cloned().collect()
}

struct Class {
    defaults: Arc<Custom>,
    /// The kinds of thing that may have it, each followed by a comma. Nothing for all.
    uses: Option<String>,
    size: usize,
    /// Each member's type, and its class if it has one. JSON leaves both out of a value.
    members: HashMap<String, [String; 2]>,
}

#[derive(Default)]
pub(super) struct Classes {
    by_name: HashMap<String, Class>,
    copied: Cell<usize>,
}

fn folder_of(file: &str) -> &str {
    &file[..file.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The nearest one in a folder above the map, or else the game's only one.
fn project_of(files: &GameFiles, map: &str, projects: &[String]) -> Option<String> {
    let above = projects.iter().rev().filter(|project| map.starts_with(folder_of(project)));
    let outside = (1..=MOST_FOLDERS_UP).filter(|_| !files.is_confined()).find_map(|steps| {
        let folder = sibling_path(map, &"../".repeat(steps));
        files.list(&folder).ok()?.into_iter().find(|name| is_project(name)).map(|name| format!("{folder}/{name}"))
    });
    let only = projects.first().filter(|_| projects.len() == 1);
    above.max_by_key(|project| folder_of(project).len()).or(only).cloned().or(outside)
}

fn size_of(value: &Property) -> usize {
    1 + match value {
        Property::Members(members) => members.values().map(size_of).sum(),
        Property::List(items) => items.iter().map(size_of).sum(),
        _ => 0,
    }
}

impl Classes {
    pub fn for_map(files: &GameFiles, map: &str, projects: &[String], notes: &mut Notes) -> Result<Self, Fault> {
        let Some(file) = project_of(files, map, projects) else { return Ok(Self::default()) };
        for other in projects.iter().filter(|&other| *other != file && folder_of(other) == folder_of(&file)) {
            notes.warn(other, 1, format!("maps take their classes from {file}, which is in the same folder"));
        }
        Self::read(&Element::parse(&file, files.read(&file)?, "project")?)
    }

    fn read(project: &Element) -> Result<Self, Fault> {
        let types = project.all("propertyType").filter(|kind| kind.get("type") == Some("class"));
        let written: HashMap<&str, &Element> = types.filter_map(|kind| Some((kind.get("name")?, kind))).collect();
        let mut classes = Self::default();
        for name in project.all("propertyType").filter_map(|kind| kind.get("name")) {
            classes.add(name, &written, 0)?;
        }
        Ok(classes)
    }

    /// Adds the classes of its members first.
    fn add(&mut self, name: &str, written: &HashMap<&str, &Element>, depth: usize) -> Result<(), Fault> {
        let Some(class) = written.get(name).filter(|_| !self.by_name.contains_key(name)) else { return Ok(()) };
        if depth == limits::NESTING {
            return Err(class.fault("the class holds itself"));
        }
        let (mut properties, mut size) = (Properties::new(), 0);
        for member in class.all("property") {
            self.add(member.get("propertyType").unwrap_or_default(), written, depth + 1)?;
            let value = value(member, None, self)?;
            size += size_of(&value);
            if size > MOST_VALUES {
                return Err(class.fault(format_args!("its members are past the limit of {MOST_VALUES} values")));
            }
            properties.insert(member.get("name").unwrap_or_default().into(), value);
        }
        let (defaults, uses) = (Arc::new(Custom { class: Some(name.into()), properties }), class.get("useAs"));
        let written = |member: &Element, key: &str| member.get(key).unwrap_or_default().to_owned();
        let typed = |member| (written(member, "name"), ["type", "propertyType"].map(|key| written(member, key)));
        let members = class.all("property").map(typed).collect();
        self.by_name.insert(name.into(), Class { defaults, uses: uses.map(Into::into), size, members });
        Ok(())
    }

    /// `own`, with what it lacks taken from its class, if that is for one of these kinds of thing.
    pub fn complete(&self, own: &Arc<Custom>, kinds: &[&str]) -> Result<Arc<Custom>, String> {
        let suits =
            |class: &&Class| class.uses.as_ref().is_none_or(|uses| uses.split(',').any(|it| kinds.contains(&it)));
        match own.class.as_ref().and_then(|name| self.by_name.get(name)).filter(suits) {
            None => Ok(own.clone()),
            Some(class) if own.properties.is_empty() => Ok(class.defaults.clone()),
            Some(class) => self.charge(class).map(|()| inherit(own, &class.defaults)),
        }
    }

    /// What a property of this class holds before its own members are set.
    pub fn defaults_of(&self, name: &str) -> Result<Properties, String> {
        let class = self.by_name.get(name);
        class.map_or(Ok(Properties::new()), |class| self.charge(class).map(|()| class.defaults.properties.clone()))
    }

    pub fn type_of_member(&self, class: &str, member: &str) -> Option<&[String; 2]> {
        self.by_name.get(class)?.members.get(member)
    }

    fn charge(&self, class: &Class) -> Result<(), String> {
        self.copied.set(self.copied.get() + class.size);
        match self.copied.get() > MOST_COPIED_VALUES {
            true => Err(format!("the default values of classes are past the limit of {MOST_COPIED_VALUES} in a map")),
            false => Ok(()),
        }
    }
}
