//! The keys of GSCN.

use super::records::{AnimationSource, Identity, Insets, Misplaced, Origin, SheetSource, drop_blank};
use crate::json::{Codec, Plain, Point, Reader, Scan, Token, Writer, record};
use crate::{FrameRef, LayerDef, ProfileDef, SceneDef, TileDef};

record!(Plain for SceneDef, keeping extra {
    "ID" => .id as Identity,
    "CollisionGroups" => .groups,
    "CollisionProfiles" => .profiles,
    "TilesheetSources" => .sheet_sources as SheetSource,
    "AnimationSources" => .animation_sources as AnimationSource,
    "Layers" => .layers,
    "Source" => as Origin,
    "Definitions" => as Misplaced,
});

record!(Plain for ProfileDef {
    "Name" => .name,
    "CollisionGroup" => .group,
    "CollidesWith" => .collides_with,
    "CollidesWithAll" => .collides_with_all,
});

record!(Plain for LayerDef, keeping extra, then tidy_layer {
    "ID" => .id as Identity,
    "CoordinateSystemType" => .system,
    "Columns" => .size[0],
    "Rows" => .size[1],
    "TileWidth" => .tile[0],
    "TileHeight" => .tile[1],
    "ZOrder" => .z,
    "Parallax" => .parallax,
    "Visible" => .visible,
    "WrapHorizontally" => .wrap[0],
    "WrapVertically" => .wrap[1],
    "ShowGridLines" => .show_grid,
    "ShowCollisionBoxes" => .show_collision,
    "OriginPx" => .origin as Point,
    "DefaultTileCollisionProfile" => .tile_profile,
    "Tiles" => .tiles as Tiles,
});

struct Tiles;

impl Codec<Vec<TileDef>> for Tiles {
    fn read(reader: &mut Reader, token: Token, tiles: &mut Vec<TileDef>) -> Scan {
        Plain::read(reader, token, tiles)
    }

    fn write(writer: &mut Writer, tiles: &Vec<TileDef>) {
        let usual = TileDef { frame: Some(FrameRef::default()), ..TileDef::default() };
        writer.terse_list(tiles, &usual, &["X", "Y", "Frame", "Tilesheet"], Plain::write);
    }
}

record!(Plain for TileDef, keeping extra, then tidy_tile {
    "X" => .x,
    "Y" => .y,
    "Id" => .id,
    "Nickname" => .name,
    "Visible" => .visible,
    "Transform" => .transform,
    "Frame" => .frame,
    "EnableAnimator" => .enable_animator,
    "AnimationKey" => .animation,
    "StartAnimation" => .start_animation,
    "EnableFog" => .fog,
    "AdjustCollisionAreaByFrame" => .collider.insets_by_frame,
    "AdjustCollisionArea" => .collider.insets as Insets,
    "CollisionType" => .collider.collision,
    "CollisionTypeByFrame" => .collider.collision_by_frame,
    "CollisionProfileName" => .collider.profile,
});

fn tidy_layer(layer: &mut LayerDef) {
    if layer.id.trim().is_empty() {
        layer.id.clear();
    }
    if layer.tile_profile.trim().is_empty() {
        layer.tile_profile = LayerDef::default().tile_profile;
    }
}

fn tidy_tile(tile: &mut TileDef) {
    tile.id.take_if(|id| id.0 == 0);
    drop_blank(&mut tile.name);
    drop_blank(&mut tile.collider.profile);
    if let Some(key) = &mut tile.animation {
        *key = key.trim().to_owned();
    }
}
