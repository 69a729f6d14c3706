//! The rules of GSCN.

use std::collections::HashSet;

use super::{Check, Validate};
use crate::limits::{LAYER_CELLS, LAYERS, PIXELS, TOTAL_CELLS};
use crate::{LayerDef, SceneDef, collision_key};

const BUILT_IN_GROUPS: [&str; 4] = ["WorldStatic", "Actors", "Projectiles", "Triggers"];
const BUILT_IN_PROFILES: [&str; 4] = ["World", "Actor", "Projectile", "Sensor"];
const MOST_GROUPS: usize = 31;

/// The collision groups or profiles that a scene knows.
struct Known<'a> {
    what: &'static str,
    names: Vec<&'a str>,
    keys: HashSet<String>,
    /// Those that the scene itself lists.
    listed: HashSet<String>,
}

impl<'a> Known<'a> {
    fn new(what: &'static str, built_in: [&'a str; 4]) -> Self {
        Self { what, names: built_in.into(), keys: built_in.map(collision_key).into(), listed: HashSet::new() }
    }

    fn define(&mut self, check: &mut Check, key: &str, name: &'a str) {
        if !check.named(key, name) {
            return;
        }
        if !self.listed.insert(collision_key(name)) {
            check.fault(
                key,
                format_args!("the {} '{name}' is listed twice; case and underscores are ignored", self.what),
            );
        } else if self.keys.insert(collision_key(name)) {
            self.names.push(name);
        }
    }

    /// Says whether it is known.
    fn require(&self, check: &mut Check, key: &str, name: &str) -> bool {
        let is_named = check.named(key, name);
        let is_known = is_named && self.keys.contains(&collision_key(name));
        if is_named && !is_known {
            check.unknown(key, self.what, name, &self.names);
        }
        is_known
    }
}

impl Validate for SceneDef {
    fn validate(&self, check: &mut Check) {
        let profiles = check_collision_names(check, self);
        check.sheet_sources(&self.sheet_sources);
        check.animation_sources(&self.animation_sources);
        if self.layers.len() > LAYERS {
            check.fault("Layers", format_args!("{} layers are past the limit of {LAYERS}", self.layers.len()));
        }
        let total: u64 = self.layers.iter().map(cells).filter(|&cells| cells <= LAYER_CELLS as u64).sum();
        if total > TOTAL_CELLS as u64 {
            check.fault("Layers", format_args!("{total} cells in all are past the limit of {TOTAL_CELLS}"));
        }
        let mut ids = HashSet::new();
        check.each("Layers", &self.layers, |check, layer| {
            if !layer.id.trim().is_empty() && !ids.insert(&layer.id) {
                check.fault("ID", format_args!("another layer has the ID '{}'", layer.id));
            }
            check_layer(check, layer, &profiles);
            check_tiles(check, layer, &profiles);
        });
    }
}

/// Returns the profiles.
fn check_collision_names<'a>(check: &mut Check, scene: &'a SceneDef) -> Known<'a> {
    let mut groups = Known::new("collision group", BUILT_IN_GROUPS);
    check.each("CollisionGroups", &scene.groups, |check, name| groups.define(check, "", name));
    if groups.names.len() > MOST_GROUPS {
        let count = groups.names.len();
        check.fault(
            "CollisionGroups",
            format_args!("{count} groups, with the built-in four, are past the limit of {MOST_GROUPS}"),
        );
    }
    let mut profiles = Known::new("collision profile", BUILT_IN_PROFILES);
    check.each("CollisionProfiles", &scene.profiles, |check, profile| {
        profiles.define(check, "Name", &profile.name);
        groups.require(check, "CollisionGroup", &profile.group);
        check.each("CollidesWith", &profile.collides_with, |check, name| _ = groups.require(check, "", name));
    });
    profiles
}

fn cells(layer: &LayerDef) -> u64 {
    layer.size.map(|side| side.max(0) as u64).iter().product()
}

fn check_layer(check: &mut Check, layer: &LayerDef, profiles: &Known) {
    let [columns, rows] = layer.size;
    if cells(layer) > LAYER_CELLS as u64 {
        check.fault("Columns", format_args!("{columns} x {rows} cells are past the limit of {LAYER_CELLS} in a layer"));
    } else {
        check.range("Columns", columns, 0..=LAYER_CELLS as i32);
        check.range("Rows", rows, 0..=LAYER_CELLS as i32);
    }
    check.range("TileWidth", layer.tile[0], 1..=PIXELS);
    check.range("TileHeight", layer.tile[1], 1..=PIXELS);
    check.finite("Parallax", layer.parallax);
    layer.origin.iter().for_each(|&offset| check.range("OriginPx", offset, -PIXELS..=PIXELS));
    profiles.require(check, "DefaultTileCollisionProfile", &layer.tile_profile);
}

fn check_tiles(check: &mut Check, layer: &LayerDef, profiles: &Known) {
    let [columns, rows] = layer.size;
    // A table is far faster than a set, but must cost no more than the tiles do.
    let is_dense = cells(layer) <= 64 * layer.tiles.len() as u64;
    let (mut table, mut set) = (vec![false; if is_dense { cells(layer) as usize } else { 0 }], HashSet::new());
    let mut is_repeated = |x: i32, y: i32| match is_dense {
        true => std::mem::replace(&mut table[y as usize * columns as usize + x as usize], true),
        false => !set.insert((x, y)),
    };
    let mut known_profile = None;
    check.each("Tiles", &layer.tiles, |check, tile| {
        let (x, y) = (tile.x, tile.y);
        let is_in_columns = (0..columns).contains(&x);
        if !(is_in_columns && (0..rows).contains(&y)) {
            let key = if is_in_columns { "Y" } else { "X" };
            check.fault(key, format_args!("cell {x}, {y} is outside the grid of {columns} x {rows}"));
        } else if is_repeated(x, y) {
            check.fault("", format_args!("cell {x}, {y} is listed twice"));
        }
        check.frame(tile.frame.as_ref());
        check.animation(tile.animation.as_deref(), tile.start_animation);
        check.insets("AdjustCollisionArea", tile.collider.insets);
        if let Some(profile) = tile.collider.profile.as_ref().filter(|&profile| Some(profile) != known_profile) {
            known_profile = profiles.require(check, "CollisionProfileName", profile).then_some(profile);
        }
    });
}
