//! Tiles: one cell of a layer each.

use super::z_order;
use crate::bind::{Api, Call, Class, Life, List};
use crate::vm::{Lua, Result};
use glam::I64Vec2;
use gondwana_formats::Transform;
use gondwana_runtime::{Piece, TileId};

fn cell(call: Call, id: TileId) -> I64Vec2 {
    call.world().layers[id.layer].grid().cell_of(id.index)
}

fn orient(call: Call, id: TileId, change: impl FnOnce(Transform) -> Transform) -> Result<()> {
    call.world().edit_tile(id, |tile, _| tile.transform = change(tile.transform));
    Ok(())
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    api.declare(lua, Class::Tile, Life::IN_WORLD, 0, |class| {
        class.with::<Piece>(|piece| {
            super::figure::add_members(piece);
            piece.figure_property("z", |figure| figure.z, |figure, z, _| figure.z = z_order(z));
        });
        class.with::<TileId>(|tile| {
            tile.getter("layer", |_, id| id.layer);
            tile.getter("column", |call, id| cell(call, id).x);
            tile.getter("row", |call, id| cell(call, id).y);
            tile.method("position", |call, id| call.returns(cell(call, id)));
            tile.property(
                "transform",
                |call, id| call.world().tile(id).transform,
                |call, id, transform| orient(call, id, |_| transform),
            );
            tile.method("turn", |call, id| {
                let operation = call.arg(1)?;
                orient(call, id, |current| current.then(operation)).map(|()| 0)
            });
            tile.method("neighbor", |call, id| {
                let direction = call.arg(1)?;
                call.returns(
                    call.world().layers[id.layer]
                        .grid()
                        .neighbor(id.index, direction)
                        .map(|index| TileId { index, ..id }),
                )
            });
            tile.method("neighbors", neighbors);
            super::maps::add_custom(tile);
        });
    });
}

fn neighbors(call: Call, id: TileId) -> Result<usize> {
    let grid = *call.world().layers[id.layer].grid();
    // On a small wrapping layer, several directions can lead to one cell, or back to this one.
    let mut found = Vec::new();
    for index in grid.directions().iter().filter_map(|&direction| grid.neighbor(id.index, direction)) {
        if index != id.index && !found.contains(&index) {
            found.push(index);
        }
    }
    call.returns(List(found.into_iter().map(|index| TileId { index, ..id })))
}
