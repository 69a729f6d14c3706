//! Holds the search to a plain one that knows no estimate, queue or page.

use super::Walk;
use crate::{Direction, Grid};
use fastrand::Rng;
use glam::{BVec2, I64Vec2, IVec2};
use gondwana_formats::Stagger;
use gondwana_formats::{CoordinateSystem, Named};
use std::convert::Infallible;

struct Map {
    walk: Walk,
    costs: Vec<Option<f64>>,
}

impl Map {
    fn random(random: &mut Rng) -> Self {
        let grid = loop {
            let grid = Grid {
                system: *random.choice(CoordinateSystem::ALL).unwrap(),
                stagger: Stagger {
                    axis: *random.choice(Named::ALL).unwrap(),
                    index: *random.choice(Named::ALL).unwrap(),
                    side: random.i32(0..2) * 10,
                },
                first: IVec2::new(random.i32(-20..3), random.i32(-20..3)),
                size: IVec2::new(random.i32(1..22), random.i32(1..22)),
                wrap: BVec2::new(random.bool(), random.bool()),
                ..Grid::default()
            };
            if grid.validate().is_ok() {
                break grid;
            }
        };
        let (least, spread) = *random.choice(&[(1.0, 0.0), (0.01, 3.0), (0.3, 0.2), (2.0, 50.0)]).unwrap();
        let walls = random.f64() * 0.45;
        let costs = (0..grid.cell_count()).map(|_| (random.f64() > walls).then(|| least + random.f64() * spread));
        let costs = costs.collect();
        Self {
            walk: Walk { grid, diagonal: random.bool(), least_cost: if random.bool() { least } else { 0.0 } },
            costs,
        }
    }

    fn cost(&self, cell: I64Vec2) -> Result<Option<f64>, Infallible> {
        Ok(self.costs[self.walk.grid.index_of(cell).unwrap() as usize])
    }

    /// Each cell that one step leads to, and what that step costs.
    fn steps(&self, from: u32) -> impl Iterator<Item = (u32, f64)> {
        let grid = self.walk.grid;
        let step = move |&direction: &Direction| {
            let to = grid.neighbor(from, direction)?;
            let cost = self.costs[to as usize]?;
            if grid.has_staggered_diamonds() {
                let is_open = |turn| {
                    grid.neighbor(from, Direction::ALL[(direction as usize + turn) % 8])
                        .is_some_and(|side| self.costs[side as usize].is_some())
                };
                return match direction as usize % 2 {
                    1 => Some((to, cost)),
                    _ => (self.walk.diagonal && is_open(1) && is_open(7))
                        .then_some((to, cost * std::f64::consts::SQRT_2)),
                };
            }
            let change = grid.step(I64Vec2::ZERO, direction);
            if grid.is_hex() || change.x == 0 || change.y == 0 {
                return Some((to, cost));
            }
            let is_open =
                |side| self.costs[grid.wrapped_index_of(grid.cell_of(from) + side).unwrap() as usize].is_some();
            (self.walk.diagonal && is_open(change.with_x(0)) && is_open(change.with_y(0)))
                .then_some((to, cost * std::f64::consts::SQRT_2))
        };
        grid.directions().iter().filter_map(step)
    }

    /// Improves every cell until none improves.
    fn least_costs(&self, start: u32) -> Vec<f64> {
        let mut least = vec![f64::INFINITY; self.costs.len()];
        least[start as usize] = 0.0;
        loop {
            let before = least.clone();
            for from in 0..least.len() {
                for (to, cost) in self.steps(from as u32) {
                    least[to as usize] = least[to as usize].min(least[from] + cost);
                }
            }
            if least == before {
                return least;
            }
        }
    }
}

#[test]
fn a_path_costs_what_a_plain_search_costs() {
    let (mut found, mut missing) = (0, 0);
    for seed in 0..600 {
        let mut random = Rng::with_seed(seed);
        let map = Map::random(&mut random);
        let (grid, count) = (map.walk.grid, map.costs.len() as u32);
        let start = random.u32(..count);
        let least = map.least_costs(start);
        for goal in (0..8).map(|_| random.u32(..count)) {
            let Ok(path) = map.walk.find_path(grid.cell_of(start), grid.cell_of(goal), |cell| map.cost(cell));
            let Some(path) = path else {
                assert_eq!(least[goal as usize], f64::INFINITY, "seed {seed}");
                missing += 1;
                continue;
            };
            let path: Vec<u32> = path.into_iter().map(|cell| grid.index_of(cell).unwrap()).collect();
            assert_eq!((path[0], path[path.len() - 1]), (start, goal), "seed {seed}");
            let step_cost = |pair: &[u32]| {
                let ways = map.steps(pair[0]).filter(|&(to, _)| to == pair[1]);
                ways.map(|(_, cost)| cost).reduce(f64::min).expect("a step to a neighbour")
            };
            let cost: f64 = path.windows(2).map(step_cost).sum();
            assert!((cost - least[goal as usize]).abs() <= 1e-8 * cost, "seed {seed}: {cost} to cell {goal}");
            found += 1;
        }

        let budget = random.f64() * 12.0;
        let Ok(cells) = map.walk.reachable(grid.cell_of(start), budget, |cell| map.cost(cell));
        let mut cells: Vec<u32> = cells.into_iter().map(|cell| grid.index_of(cell).unwrap()).collect();
        assert!(cells.is_sorted_by(|&a, &b| least[a as usize] <= least[b as usize] + 1e-6), "seed {seed}");
        cells.sort_unstable();
        assert_eq!(cells, Vec::from_iter((0..count).filter(|&cell| least[cell as usize] <= budget)), "seed {seed}");
    }
    assert!(found > 1000 && missing > 1000, "{found} found, {missing} missing");
}

/// The length of a path across the largest layer, and how often a cell was priced.
fn cross(system: CoordinateSystem, diagonal: bool, is_wall: impl Fn(I64Vec2) -> bool) -> (Option<usize>, usize) {
    let walk = Walk { grid: Grid { system, size: IVec2::splat(4096), ..Grid::default() }, diagonal, least_cost: 1.0 };
    let mut priced = 0;
    let Ok(path) = walk.find_path(I64Vec2::new(3, 5), I64Vec2::new(4000, 2500), |cell| {
        priced += 1;
        Ok::<_, Infallible>((!is_wall(cell)).then_some(1.0))
    });
    (path.map(|path| path.len()), priced)
}

#[test]
fn work_on_open_ground_follows_the_length_of_the_path() {
    for (&system, diagonal) in CoordinateSystem::ALL.iter().flat_map(|system| [(system, false), (system, true)]) {
        let (length, priced) = cross(system, diagonal, |_| false);
        assert!(priced < 25 * length.unwrap(), "{system:?}: {priced} for {length:?}");
    }
}

#[test]
fn a_goal_that_is_walled_in_is_given_up_early() {
    let is_on_ring = |cell: I64Vec2| (cell - I64Vec2::new(4000, 2500)).abs().max_element() == 3;
    let (length, priced) = cross(CoordinateSystem::Orthogonal, false, is_on_ring);
    assert_eq!(length, None);
    assert!(priced < 2000, "{priced}");
}

#[test]
fn a_field_leads_back_by_cheapest_steps() {
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let map = Map::random(&mut random);
        let grid = map.walk.grid;
        let start = grid.cell_of(random.u32(..grid.cell_count() as u32));
        let Ok(bytes) = map.walk.distances(start, 30.0, |cell| map.cost(cell));
        let (field, Ok(reachable)) =
            (super::DistanceField(&bytes), map.walk.reachable(start, 30.0, |cell| map.cost(cell)));
        for (index, cell) in (0..grid.cell_count() as u32).map(|index| (index, grid.cell_of(index))) {
            assert_eq!(field.at(cell).is_some(), reachable.contains(&cell), "seed {seed}");
            assert_eq!(field.toward(cell).is_some(), field.at(cell).is_some() && cell != start, "seed {seed}");
            let Some(next) = field.toward(cell) else { continue };
            let gap = field.at(cell).unwrap() - field.at(next).unwrap();
            let mut steps = map.steps(grid.index_of(next).unwrap());
            assert!(steps.any(|(to, price)| to == index && (price - gap).abs() < 1e-5), "seed {seed}");
            let lap = I64Vec2::select(grid.wrap, grid.size.as_i64vec2(), I64Vec2::ZERO);
            assert_eq!(field.toward(cell - lap), Some(next), "seed {seed}");
        }
    }
}

#[test]
fn sight_is_symmetric_on_every_kind_of_grid() {
    let mut hidden = 0;
    for seed in 0..120 {
        let mut random = Rng::with_seed(seed);
        let map = Map::random(&mut random);
        let (grid, radius) = (map.walk.grid, random.f64() * 12.0);
        let is_wall = |index: u32| map.costs[index as usize].is_none();
        let open = Vec::from_iter((0..grid.cell_count() as u32).filter(|&index| !is_wall(index)));
        let sight = |index: u32| map.walk.visible_from(grid.cell_of(index), radius, is_wall);
        let seen = Vec::from_iter((0..grid.cell_count() as u32).map(sight));
        for &from in &open {
            for to in seen[from as usize].iter().map(|&cell| grid.index_of(cell).unwrap()).filter(|&to| !is_wall(to)) {
                assert!(seen[to as usize].contains(&grid.cell_of(from)), "seed {seed}: {from} sees {to}");
            }
            let is_near = |(to, _): (u32, f64)| radius < 1.5 || seen[from as usize].contains(&grid.cell_of(to));
            assert!(map.steps(from).all(is_near), "seed {seed}: {from} misses a neighbour");
            hidden += map.walk.visible_from(grid.cell_of(from), radius, |_| false).len() - seen[from as usize].len();
        }
    }
    assert!(hidden > 10_000);
}
