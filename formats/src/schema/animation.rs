//! The keys of GANI.

use super::records::{Identity, Misplaced, Origin, SheetSource, drop_blank};
use crate::json::{Codec, Plain, Reader, Scan, Token, Writer, record};
use crate::{AnimationDef, AnimationFrameDef};

record!(Plain for AnimationDef, keeping extra, then tidy_animation {
    "Key" => .key as Identity,
    "ThrottleTime" => .frame_time,
    "CycleType" => .mode,
    "HideTileOnCycleEnd" => .hide_on_end,
    "NextCycleKey" => .next,
    "TilesheetSources" => .sheet_sources as SheetSource,
    "Frames" => .frames,
    "Source" => as Origin,
    "Definitions" => as Misplaced,
});

record!(Plain for AnimationFrameDef {
    "DurationSeconds" => .duration,
    "Tilesheet" => .frame.sheet,
    "RegionName" => .frame.region,
    "XTile" => .frame.x,
    "YTile" => .frame.y,
});

fn tidy_animation(animation: &mut AnimationDef) {
    drop_blank(&mut animation.next);
    animation.next.take_if(|next| next.to_lowercase() == animation.key.to_lowercase());
}
