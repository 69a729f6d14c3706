//! Which part of a large raster to make.

use super::lens::Lens;
use crate::base::geometry::Area;
use gondwana_formats::Rect;

/// A raster with more pixels than this, or a longer side, is made only where it is in view.
const LARGEST_WHOLE_RASTER: i64 = 2048 * 1024;
const LONGEST_WHOLE_SIDE: i32 = 8192;
/// The part in view is rounded outward to this many pixels, so that scrolling seldom remakes it.
const WINDOW_STEP: i32 = 128;

/// The part of a raster to make. All three are in its own pixels and from its own corner, so that moving it does not
/// remake it.
pub(super) fn window_of(reach: Area, seen: Rect) -> Rect {
    let edges = [reach.min.x.floor(), reach.min.y.floor(), reach.max.x.ceil(), reach.max.y.ceil()];
    let [left, top, right, bottom] = edges.map(|edge| edge.clamp(-1e9, 1e9) as i32);
    let whole = Rect::from_edges(left, top, right, bottom);
    if i64::from(whole.w) * i64::from(whole.h) <= LARGEST_WHOLE_RASTER && whole.w.max(whole.h) <= LONGEST_WHOLE_SIDE {
        return whole;
    }
    let start = |edge: i32| edge.div_euclid(WINDOW_STEP) * WINDOW_STEP;
    whole.intersect(Rect::new(start(seen.x), start(seen.y), seen.w + WINDOW_STEP, seen.h + WINDOW_STEP))
}

/// The part of a raster to make, if any of it is in view. It and `reach` are in screen pixels from `corner`'s top-left.
pub(super) fn window_in_view(reach: Area, corner: Rect, lens: &Lens) -> Option<Rect> {
    let seen = Rect { x: lens.clip.x.saturating_sub(corner.x), y: lens.clip.y.saturating_sub(corner.y), ..lens.clip };
    let window = window_of(reach, seen);
    let rect = Rect { x: corner.x.saturating_add(window.x), y: corner.y.saturating_add(window.y), ..window };
    (!rect.intersect(lens.clip).is_empty()).then_some(window)
}
