//! Layers: their settings, their geometry, and their cells.

use super::{share, z_order};
use crate::bind::{Api, Builder, Call, Class, FromLua, Length, Life, Options, Px, Slot};
use crate::vm::{Lua, Result, Value};
use glam::{DVec2, I64Vec2, IVec2};
use gondwana_runtime::{CellContents, FrameId, Grid, LayerId, TileId};

pub(super) fn declare(api: &mut Api, lua: Lua) {
    // Its two values of its own hold its tiles' handles.
    api.declare(lua, Class::Layer, Life::IN_WORLD, 2, |class| {
        class.events(&["removed"]);
        class.with(add_settings);
        class.with(add_geometry);
        class.with(add_cells);
        class.with(super::maps::add_to_layer);
        class.with(super::collisions::add_queries);
        class.with(super::paths::add_members);
        class.with(super::sprites::add_spawning);
        class.with(super::effects::add_members);
        super::shaders::add_property(class);
        class.with(super::drawing::add_makers);
    });
}

fn grid(call: Call, id: LayerId) -> Grid {
    *call.world().layers[id].grid()
}

fn change_grid(call: Call, id: LayerId, change: impl FnOnce(&mut Grid)) -> Result<()> {
    let mut changed = grid(call, id);
    change(&mut changed);
    Ok(call.world().layers[id].set_grid(changed)?)
}

/// One number for both axes, or `{ x, y }`.
struct Parallax(DVec2);

impl FromLua<'_> for Parallax {
    fn from_lua(value: Value) -> Result<Self> {
        if value.is_table() { DVec2::from_lua(value) } else { f64::from_lua(value).map(DVec2::splat) }.map(Self)
    }
}

fn add_settings(layer: &mut Builder<LayerId>) {
    layer.getter("scene", |call, id| call.world().layers[id].scene());
    layer.field("visible", |world, id| &mut world.layers[id].visible);
    layer.checked_field("z", |world, id| &mut world.layers[id].z, z_order);
    layer.checked_field("opacity", |world, id| &mut world.layers[id].opacity, share);
    layer.field("show_grid", |world, id| &mut world.layers[id].show_grid);
    layer.field("show_collision", |world, id| &mut world.layers[id].show_collision);
    layer.property(
        "parallax",
        |call, id| call.world().layers[id].parallax.x,
        |call, id, Parallax(parallax)| {
            call.world().layers[id].parallax = parallax;
            Ok(())
        },
    );
    layer.field("parallax_x", |world, id| &mut world.layers[id].parallax.x);
    layer.field("parallax_y", |world, id| &mut world.layers[id].parallax.y);
    let profile = |call: Call, id: LayerId| {
        let world = call.world();
        let layer = &world.layers[id];
        world.scenes[layer.scene()].rules.profile_name(layer.tile_filter).to_owned()
    };
    layer.property("tile_profile", profile, |call, id, name: String| {
        let world = &mut *call.world();
        world.layers[id].tile_filter = world.scenes[world.layers[id].scene()].rules.profile(&name)?;
        Ok(())
    });
}

fn add_geometry(layer: &mut Builder<LayerId>) {
    layer.property(
        "system",
        |call, id| grid(call, id).system,
        |call, id, system| change_grid(call, id, |grid| grid.system = system),
    );
    layer.property(
        "wrap_x",
        |call, id| grid(call, id).wrap.x,
        |call, id, on| change_grid(call, id, |grid| grid.wrap.x = on),
    );
    layer.property(
        "wrap_y",
        |call, id| grid(call, id).wrap.y,
        |call, id, on| change_grid(call, id, |grid| grid.wrap.y = on),
    );
    layer.numbers(
        "origin",
        |call, id| grid(call, id).origin,
        |call, id, [Px(x), Px(y)]| change_grid(call, id, |grid| grid.origin = IVec2::new(x, y)),
    );
    layer.numbers(
        "tile_size",
        |call, id| grid(call, id).tile,
        |call, id, [Length(width), Length(height)]| change_grid(call, id, |grid| grid.tile = IVec2::new(width, height)),
    );
    layer.method("size", |call, id| call.returns(grid(call, id).size));
    layer.method("bounds", |call, id| {
        let world = call.world();
        call.returns(world.layers[id].bounds(&world.library).unwrap_or_default())
    });
    layer.method("grid_to_world", |call, id| call.returns(grid(call, id).anchor(call.grid_position(1)?)));
    layer.method("world_to_grid", |call, id| call.returns(grid(call, id).world_to_grid(call.point(1)?)));
    layer.method("position_at", |call, id| call.returns(grid(call, id).unproject(call.point(1)?)));
    layer.method("cell_at", |call, id| call.returns(grid(call, id).pick(call.point(1)?)));
    layer.method("cell_center", |call, id| call.returns(grid(call, id).cell_box(call.grid_position(1)?).center()));
    layer.method("wrap", |call, id| call.returns(grid(call, id).wrapped(call.point(1)?)));
}

fn add_cells(layer: &mut Builder<LayerId>) {
    layer.method("tile", |call, layer| {
        let index = grid(call, layer).index_of(call.point(1)?.as_i64vec2());
        call.returns(index.map(|index| TileId { layer, index }))
    });
    layer.method("wrapped_tile", |call, layer| {
        let grid = grid(call, layer);
        let index = grid.index_of(grid.wrapped(call.point(1)?).as_i64vec2());
        call.returns(index.map(|index| TileId { layer, index }))
    });
    layer.method("set", |call, layer| {
        let index = index_of_argument(call, layer)?;
        replace(call, layer, index..index + 1, call.arg(3)?, call.arg(4)?)
    });
    layer.method("fill", fill);
    layer.method("set_terrain", |call, layer| {
        let (index, name) = (index_of_argument(call, layer)?, call.arg(3)?);
        call.world().set_terrain(TileId { layer, index }, name)?;
        Ok(0)
    });
}

/// The index of the cell that the first two arguments give, which must be on the layer.
fn index_of_argument(call: Call, layer: LayerId) -> Result<u32> {
    let (grid, position) = (grid(call, layer), call.point(1)?);
    grid.index_of(position.as_i64vec2()).ok_or_else(|| {
        let (DVec2 { x, y }, size) = (position, grid.size);
        let from = if grid.first == IVec2::ZERO { "0".into() } else { format!("({}, {})", grid.first.x, grid.first.y) };
        format!("cell ({x}, {y}) is outside the layer, which has {} x {} cells, counted from {from}", size.x, size.y)
            .into()
    })
}

/// `fill(frame[, c, r, columns, rows][, options])`. What lies off the grid is left out.
fn fill(call: Call, layer: LayerId) -> Result<usize> {
    let [size, first] = [grid(call, layer).size, grid(call, layer).first].map(|pair| pair.as_i64vec2());
    let has_block = call.arg_count() > 2 || call.arg::<Value>(2)?.as_number().is_some();
    let (start, end) = match has_block.then(|| call.area(2)).transpose()? {
        Some(block) => (block.min.as_i64vec2(), block.min.as_i64vec2().saturating_add(block.size().as_i64vec2())),
        None => (first, first + size),
    };
    let [start, end] = [start, end].map(|corner| corner.saturating_sub(first).clamp(I64Vec2::ZERO, size).as_uvec2());
    let columns = size.x as u32;
    let rows = if start.x < end.x { start.y..end.y } else { 0..0 };
    let cells = rows.flat_map(move |row| row * columns + start.x..row * columns + end.x);
    replace(call, layer, cells, call.arg(1)?, call.arg(if has_block { 6 } else { 2 })?)
}

/// Replaces cells whole. The options are tried on the first, which is put back if one is refused.
fn replace(
    call: Call,
    layer: LayerId,
    cells: impl Iterator<Item = u32> + Clone,
    frame: Option<FrameId>,
    options: Value,
) -> Result<usize> {
    let mut contents = CellContents::default();
    contents.tile.figure.set_frame(frame, &call.world().library);
    let options = if options.is_nil() { None } else { Some(Options::for_class(options, Class::Tile, &[])?) };
    let mut data = None;
    if let Some((options, index)) = options.zip(cells.clone().next()) {
        let first = TileId { layer, index };
        let before = call.world().cell_contents(first);
        call.world().replace_cells(layer, index..index + 1, &contents);
        let handle = call.push(first);
        let data_before = handle.user_value(Slot::DATA);
        options.apply(handle).inspect_err(|_| {
            call.world().replace_cells(layer, index..index + 1, &before);
            handle.set_user_value(Slot::DATA, data_before);
        })?;
        contents = call.world().cell_contents(first);
        data = Some(options.data()?).filter(|data| !data.is_nil());
    }
    match data {
        None => call.clear_tile_data(layer, cells.clone()),
        Some(data) if cells.clone().nth(1).is_some() => give_copies(call, layer, cells.clone(), data)?,
        Some(_) => {}
    }
    call.world().replace_cells(layer, cells, &contents);
    Ok(0)
}

/// Gives each cell its own shallow copy of `data`, so that one brick's hit points are not the whole wall's.
fn give_copies(call: Call, layer: LayerId, mut cells: impl Iterator<Item = u32>, data: Value) -> Result<()> {
    cells.try_for_each(|index| {
        call.scope(|call| {
            let (handle, copy) = (call.push(TileId { layer, index }), call.lua.table());
            handle.set_user_value(Slot::DATA, copy);
            call.pin(handle);
            data.for_each(|key, value| {
                copy.set(key, value);
                Ok(())
            })
        })
    })
}
