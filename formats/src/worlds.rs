//! Many maps at their places: a Tiled `.world` file, or the levels of an LDtk project.
//!
//! Reading a world finds where its rooms are. Each room is read when it is wanted, on any thread.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::files::{extension, stem};
use crate::json::{Node, Read, decode_text};
use crate::limits::PIXELS;
use crate::tiled::{self, Notes, UniqueNames};
use crate::{AnimationDef, Fault, GameFiles, ImageSource, Rect, SceneDef, SheetDef, ldtk, sibling_path, unknown_name};

const MOST_ROOMS: usize = 1 << 16;
/// For the compiled form of a pattern.
const MOST_PATTERN_BYTES: usize = 1 << 16;

/// Whether a file of this name is a Tiled world.
pub fn is_tiled_world(path: &str) -> bool {
    extension(path) == "world"
}

pub struct WorldDef {
    pub file: String,
    pub rooms: Vec<RoomDef>,
    /// The place of the room that was asked for by name.
    pub start: Option<usize>,
    pub notes: Notes,
    kind: Kind,
}

enum Kind {
    /// With the game's project files.
    Tiled(Vec<String>),
    Ldtk(ldtk::Project),
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoomDef {
    pub name: String,
    /// In world pixels.
    pub rect: Rect,
    pub file: String,
    /// Its place among an LDtk project's levels.
    level: usize,
}

/// A room with its top-left at 0, 0. Its images have their paths from the game's top folder.
pub struct RoomContents {
    pub scene: Arc<SceneDef>,
    pub sheets: Vec<Arc<SheetDef>>,
    pub animations: Vec<Arc<AnimationDef>>,
}

impl WorldDef {
    /// `PATH#NAME` chooses one of an LDtk project's worlds, or the room to start in. Of rooms that lie over one another,
    /// a world has only those at the first one's depth.
    pub fn read(files: &GameFiles, name: &str) -> Result<Self, Fault> {
        let is_world = |path: &str| is_tiled_world(path) || ldtk::is_project(path);
        let mut parts = name.match_indices('#').map(|(at, _)| (&name[..at], Some(&name[at + 1..])));
        let (path, part) = parts.find(|(path, _)| is_world(path)).unwrap_or((name, None));
        if !is_world(path) {
            return Err(Fault::new(path, "expected a Tiled world (.world) or an LDtk project (.ldtk)"));
        }
        let (file, mut notes) = (files.resolve(path)?, Notes::default());
        let (rooms, kind) = if is_tiled_world(&file) {
            let (text, projects) = (decode_text(&file, files.read(&file)?)?, tiled::projects_among(&files.all_files()));
            let listed = Node::parse(&text, &[]).and_then(|root| list_maps(files, &file, &root, &projects));
            (listed.map_err(|fault| fault.in_file(&file))?, Kind::Tiled(projects))
        } else {
            let project = ldtk::Project::read(files, &file, true, &mut notes)?;
            (list_levels(&project, part), Kind::Ldtk(project))
        };
        let start = part.and_then(|name| rooms.iter().position(|room| room.name == name));
        let names_a_world =
            matches!(&kind, Kind::Ldtk(project) if project.levels.iter().any(|it| Some(&*it.world) == part));
        if let Some(name) = part.filter(|_| start.is_none() && !names_a_world) {
            let names: Vec<&String> = match &kind {
                Kind::Ldtk(project) => project.levels.iter().map(|level| &level.name).collect(),
                Kind::Tiled(_) => rooms.iter().map(|room| &room.name).collect(),
            };
            return Err(Fault::new(file, unknown_name("room", name, names)));
        }
        if rooms.is_empty() || rooms.len() > MOST_ROOMS {
            return Err(Fault::new(
                file,
                format!("expected 1 room to the limit of {MOST_ROOMS}, found {}", rooms.len()),
            ));
        }
        Ok(Self { file, rooms, start, notes, kind })
    }

    pub fn read_room(&self, files: &GameFiles, room: &RoomDef, notes: &mut Notes) -> Result<RoomContents, Fault> {
        let (holder, scene, mut sheets, animations) = match &self.kind {
            Kind::Tiled(projects) => {
                notes.shares_sheets = true;
                notes.reads.insert(room.file.to_lowercase());
                let mut defs = tiled::load(files, &room.file, projects, notes)?;
                (&room.file, defs.scenes.remove(0), defs.sheets, defs.animations)
            }
            Kind::Ldtk(project) => {
                let (scene, background) = project.level(files, room.level, notes)?;
                let (used, mut sheets) = (scene.sheet_names(), project.sheets());
                sheets.retain(|sheet| used.contains(sheet.name.as_str()));
                sheets.extend(background);
                (&self.file, scene.clone(), sheets, Vec::new())
            }
        };
        for sheet in &mut sheets {
            if let ImageSource::File(path) = &mut Arc::make_mut(sheet).image {
                *path = sibling_path(holder, path);
            }
        }
        Ok(RoomContents { scene, sheets, animations })
    }
}

impl SceneDef {
    /// Every distinct tile of its layers, and perhaps some more than once.
    #[doc(hidden)]
    pub fn tile_kinds(&self) -> impl Iterator<Item = &crate::TileDef> {
        self.layers
            .iter()
            .flat_map(|layer| layer.tiles.iter().chain(layer.map().into_iter().flat_map(|map| &map.kinds)))
    }

    /// The sheets that its tiles show.
    #[doc(hidden)]
    pub fn sheet_names(&self) -> BTreeSet<&str> {
        let frames = self.tile_kinds().flat_map(|tile| {
            tile.frame.iter().chain(tile.extras().into_iter().flat_map(|extras| &extras.stack).map(|part| &part.frame))
        });
        frames.map(|frame| frame.sheet.as_str()).collect()
    }
}

fn list_levels(project: &ldtk::Project, part: Option<&str>) -> Vec<RoomDef> {
    let levels = &project.levels;
    let in_world =
        |name: &str| levels.iter().filter(|level| level.world == name).min_by_key(|it| it.depth.unsigned_abs());
    let named = part.and_then(|name| levels.iter().find(|level| level.name == name).or_else(|| in_world(name)));
    let Some(first) = named.or_else(|| in_world(&levels[0].world)) else { return Vec::new() };
    let beside =
        levels.iter().enumerate().filter(|(_, level)| (&level.world, level.depth) == (&first.world, first.depth));
    let room = |(level, entry): (usize, &ldtk::LevelEntry)| RoomDef {
        name: entry.name.clone(),
        rect: entry.rect,
        file: project.file_of(level).into(),
        level,
    };
    beside.map(room).collect()
}

/// Those that are listed, and then those beside the world whose names match its patterns.
fn list_maps(files: &GameFiles, world: &str, root: &Node, projects: &[String]) -> Read<Vec<RoomDef>> {
    let pair = |holder: &Node, keys: [&str; 2], default: [i32; 2]| {
        let read = |axis: usize| holder.optional(keys[axis], |at| at.whole(-PIXELS..=PIXELS));
        Ok::<_, Fault>([read(0)?.unwrap_or(default[0]), read(1)?.unwrap_or(default[1])])
    };
    let (mut rooms, mut names) = (Vec::new(), UniqueNames::default());
    let mut add = |at: &Node, path: &str, [x, y]: [i32; 2], size: [i32; 2]| {
        if rooms.len() > MOST_ROOMS {
            return Err(at.fault(format_args!("the rooms are past the limit of {MOST_ROOMS}")));
        }
        let file = files.resolve(&sibling_path(world, path)).map_err(|fault| at.fault(fault))?;
        let [w, h] = if size.iter().all(|&side| side > 0) { size } else { tiled::pixel_size(files, &file, projects)? };
        rooms.push(RoomDef { name: names.take(stem(&file)), rect: Rect::new(x, y, w, h), file, level: 0 });
        Ok(())
    };
    for map in root.items("maps")? {
        let path = map.get("fileName")?;
        add(path, path.text()?, pair(map, ["x", "y"], [0; 2])?, pair(map, ["width", "height"], [0; 2])?)?;
    }
    for pattern in root.items("patterns")? {
        let written = pattern.get("regexp")?;
        let built = regex_lite::RegexBuilder::new(written.text()?).size_limit(MOST_PATTERN_BYTES).build();
        let regexp = built.map_err(|error| written.fault(error))?;
        if regexp.captures_len() != 3 {
            return Err(written.mismatch("a pattern with two groups, for x and y"));
        }
        let (step, offset) =
            (pair(pattern, ["multiplierX", "multiplierY"], [1; 2])?, pair(pattern, ["offsetX", "offsetY"], [0; 2])?);
        let size = pair(pattern, ["mapWidth", "mapHeight"], step.map(i32::abs))?;
        for name in files.list(&sibling_path(world, ".")).map_err(|fault| written.fault(fault))? {
            let Some(found) = regexp.captures(&name).filter(|_| tiled::opens_as_map(&name)) else { continue };
            let place = |axis: usize| {
                let count: i32 = found.get(axis + 1)?.as_str().parse().ok()?;
                Some(count.checked_mul(step[axis])?.checked_add(offset[axis])?)
                    .filter(|at| at.unsigned_abs() <= PIXELS as u32)
            };
            let outside = || written.fault(format_args!("'{name}' gives no place within the limit of {PIXELS} pixels"));
            add(written, &name, place(0).zip(place(1)).ok_or_else(outside)?.into(), size)?;
        }
    }
    Ok(rooms)
}
