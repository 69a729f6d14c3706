//! `gw.stats`.

use crate::bind::{Builder, Namespace};
use crate::metrics::measure;

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.function("stats", |call| {
        let (metrics, stats) = (measure(call), call.lua.table());
        macro_rules! copy {
            ($from:expr => $($name:ident),+) => { $(stats.set(stringify!($name), $from.$name);)+ };
        }
        copy!(metrics => renderer, sprites, drawings, layers, visible_items, visible_tiles, lua_bytes);
        copy!(metrics.timings => fps, frame_ms, worst_frame_ms, update_ms, render_ms, present_ms, redrawn_pixels);
        copy!(metrics.timings => draw_calls, uploaded_bytes);
        call.returns(stats)
    });
}
