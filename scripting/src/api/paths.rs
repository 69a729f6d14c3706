//! Paths, distances and sight on a layer.

use crate::bind::{Api, Builder, Call, Cell, Class, FromLua, Function, Life, List, Options, Slot, Whole, expected};
use crate::vm::{Lua, Result, Value};
use glam::I64Vec2;
use gondwana_runtime::internal::DistanceField;
use gondwana_runtime::{LayerId, TileId, Walk};
use rustc_hash::FxHashMap;

/// The user value in which a distance field has its bytes, as a string.
const FIELD: u8 = Slot::OWN;

/// A number above 0.
struct Price(f64);

impl FromLua<'_> for Price {
    fn from_lua(value: Value) -> Result<Self> {
        let price = f64::from_lua(value).ok().filter(|&price| price > 0.0);
        price.map(Self).ok_or_else(|| expected("a finite number above 0", value))
    }
}

/// What each cell costs to enter.
struct Terrain<'a> {
    call: Call<'a>,
    layer: LayerId,
    walk: Walk,
    pricer: Option<Function<'a>>,
    /// The game's function is asked once for each cell, and whatever it then changes, its answers stand.
    answers: FxHashMap<u32, Option<f64>>,
}

impl<'a> Terrain<'a> {
    fn new(call: Call<'a>, layer: LayerId, options: &Options<'a>) -> Result<Self> {
        let (pricer, promised): (Option<Function>, Option<Price>) = (options.get("cost")?, options.get("min_cost")?);
        // Nothing is known of a function's prices unless the game says, and an estimate that is too high misleads.
        let least_cost = if pricer.is_some() { promised.map_or(0.0, |price| price.0) } else { 1.0 };
        let grid = *call.world().layers[layer].grid();
        let walk = Walk { grid, diagonal: options.or("diagonal", false)?, least_cost };
        Ok(Self { call, layer, walk, pricer, answers: FxHashMap::default() })
    }

    fn cell_argument(&self, first: usize) -> Result<I64Vec2> {
        Ok(self.walk.grid.wrapped(self.call.grid_position(first)?).as_i64vec2())
    }

    fn cost(&mut self, cell: I64Vec2) -> Result<Option<f64>> {
        let Some(index) = self.walk.grid.index_of(cell) else { return Ok(None) };
        let is_open = || !self.call.world().is_wall(TileId { layer: self.layer, index });
        let Some(Function(pricer)) = self.pricer else { return Ok(is_open().then_some(1.0)) };
        if let Some(&answer) = self.answers.get(&index) {
            return Ok(answer);
        }
        let answer = if is_open() { self.ask(pricer, cell)? } else { None };
        self.answers.insert(index, answer);
        Ok(answer)
    }

    fn ask(&self, pricer: Value, I64Vec2 { x, y }: I64Vec2) -> Result<Option<f64>> {
        self.call.scope(|call| {
            let answer = call.push(pricer).call((x, y))?;
            if !answer.truthy() {
                return Ok(None);
            }
            let Price(price) = Price::from_lua(answer)
                .map_err(|error| format!("cost({x}, {y}): {}; give nil for a wall", error.message()))?;
            if price < self.walk.least_cost {
                return Err(format!("cost({x}, {y}) is {price}, below 'min_cost', {}", self.walk.least_cost).into());
            }
            Ok(Some(price))
        })
    }
}

fn cell_list(cells: Vec<I64Vec2>) -> List<impl Iterator<Item = List<[i64; 2]>>> {
    List(cells.into_iter().map(|cell| List(cell.to_array())))
}

pub(super) fn add_members(layer: &mut Builder<LayerId>) {
    const OPTIONS: &[&str] = &["diagonal", "cost", "min_cost"];
    layer.method("find_path", |call, layer| {
        let mut terrain = Terrain::new(call, layer, &call.options(5, OPTIONS)?)?;
        let (start, goal) = (terrain.cell_argument(1)?, terrain.cell_argument(3)?);
        call.returns(terrain.walk.find_path(start, goal, |cell| terrain.cost(cell))?.map(cell_list))
    });
    layer.method("reachable", |call, layer| {
        let mut terrain = Terrain::new(call, layer, &call.options(4, OPTIONS)?)?;
        let (start, budget) = (terrain.cell_argument(1)?, call.arg::<f64>(3)?.max(0.0));
        call.returns(cell_list(terrain.walk.reachable(start, budget, |cell| terrain.cost(cell))?))
    });
    layer.method("distances", |call, layer| {
        let options = call.options(3, &["diagonal", "cost", "min_cost", "budget"])?;
        let (mut terrain, budget) = (Terrain::new(call, layer, &options)?, options.or("budget", f64::INFINITY)?);
        let start = terrain.walk.grid.wrapped(call.grid_position(1)?).floor().as_i64vec2();
        let bytes = terrain.walk.distances(start, budget.max(0.0), |cell| terrain.cost(cell))?;
        let field = call.new_handle(Class::DistanceField, 0);
        field.set_user_value(FIELD, bytes.as_slice());
        call.returns(field)
    });
    layer.method("visible_from", |call, layer| {
        let (eye, radius, world) = (call.grid_position(1)?, call.arg(3)?, call.world());
        let walk = Walk { grid: *world.layers[layer].grid(), diagonal: true, least_cost: 1.0 };
        let is_wall = |index| world.is_wall(TileId { layer, index });
        let cells = walk.visible_from(walk.grid.wrapped(eye).floor().as_i64vec2(), radius, is_wall);
        drop(world);
        call.returns(cell_list(cells))
    });
}

/// Stands for a method's object, which [`field_and_cell`] reads.
struct Field;

impl FromLua<'_> for Field {
    fn from_lua(handle: Value) -> Result<Self> {
        Class::DistanceField.id_of(handle).map(|_| Self)
    }
}

fn field_of(call: Call<'_>) -> DistanceField<'_> {
    DistanceField(call.lua.arg(1).user_value(FIELD).as_bytes().unwrap_or_default())
}

fn field_and_cell(call: Call<'_>) -> Result<(DistanceField<'_>, I64Vec2)> {
    Ok((field_of(call), call.grid_position(1)?.floor().as_i64vec2()))
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    let members = |field: &mut Builder<Field>| {
        field.method("at", |call, _| {
            field_and_cell(call).and_then(|(field, cell)| call.returns(field.at(cell).map(Whole)))
        });
        field.method("steer", |call, _| {
            let (sprite, Cell(speed)) = call.args()?;
            call.returns(call.world().steer(sprite, field_of(call), speed))
        });
        field.method("toward", |call, _| match field_and_cell(call).map(|(field, cell)| field.toward(cell))? {
            Some(next) => call.returns((next.x, next.y)),
            None => call.returns(None::<i64>),
        });
    };
    api.declare(lua, Class::DistanceField, Life::PERMANENT, 1, |class| class.with(members));
}
