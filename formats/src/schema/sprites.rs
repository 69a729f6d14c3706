//! The keys of GSPR.

use super::entity::{Behaviours, Elevation, Facing, Pictures};
use super::records::{AnimationSource, Identity, Insets, Misplaced, Origin, SceneSource, SheetSource, drop_blank};
use crate::json::{Codec, Plain, PointF, Reader, Scan, Size, Token, Writer, record};
use crate::{CollisionType, SpriteDef, SpriteGroupDef};

record!(Plain for SpriteGroupDef, keeping extra {
    "Key" => .key as Identity,
    "Sprites" => .sprites,
    "TilesheetSources" => .sheet_sources as SheetSource,
    "SceneSources" => .scene_sources as SceneSource,
    "AnimationSources" => .animation_sources as AnimationSource,
    "Source" => as Origin,
    "Definitions" => as Misplaced,
});

record!(Plain for SpriteDef, keeping extra, then tidy_sprite {
    "Id" => .id,
    "Nickname" => .name,
    "SceneId" => .scene,
    "SceneLayerId" => .layer,
    "Position" => .position as PointF,
    "Frame" => .frame,
    "AnimationKey" => .animation,
    "StartAnimation" => .start_animation,
    "Visible" => .visible,
    "ZOrder" => .z,
    "Rotation" => .rotation,
    "HorizAlign" => .align_x,
    "VertAlign" => .align_y,
    "NudgeX" => .nudge[0],
    "NudgeY" => .nudge[1],
    "RenderSize" => .size as Size,
    "EnableFog" => .fog,
    "AdjustCollisionArea" => .collider.insets as Insets,
    "AdjustCollisionAreaByFrame" => .collider.insets_by_frame,
    "CollisionType" => .collider.collision,
    "CollisionTypeByFrame" => .collider.collision_by_frame,
    "CollisionProfileName" => .collider.profile,
    "CollisionsEnabled" => as CollisionsEnabled,
    "Behaviours" => as Behaviours,
    "Pictures" => as Pictures,
    "Facing" => as Facing,
    "Elevation" => as Elevation,
});

/// Upstream takes an absent `CollisionsEnabled` as false, where we follow the type, so it is written whenever it is known.
struct CollisionsEnabled;

impl Codec<SpriteDef> for CollisionsEnabled {
    fn read(reader: &mut Reader, token: Token, sprite: &mut SpriteDef) -> Scan {
        Plain::read(reader, token, &mut sprite.collisions_enabled)
    }

    fn write(writer: &mut Writer, sprite: &SpriteDef) {
        Plain::write(writer, &collisions_enabled(sprite));
    }

    fn is_absent(sprite: &SpriteDef) -> bool {
        collisions_enabled(sprite).is_none()
    }
}

/// `None` when it is left to the frame's type, which only the tilesheet knows.
fn collisions_enabled(sprite: &SpriteDef) -> Option<bool> {
    let by_type = (!sprite.collider.collision_by_frame).then_some(sprite.collider.collision != CollisionType::None);
    sprite.collisions_enabled.or(by_type)
}

fn tidy_sprite(sprite: &mut SpriteDef) {
    sprite.id.take_if(|id| id.0 == 0);
    drop_blank(&mut sprite.name);
    drop_blank(&mut sprite.collider.profile);
    sprite.collisions_enabled = collisions_enabled(sprite);
}
