//! The same properties on random mixes of shapes, against a model that shares no geometry with the engine: every shape
//! is a ring of many points.

use super::{SIDE, Trial, listen_to_all, meetings};
use crate::base::geometry::Area;
use crate::world::collision::{Phase, QueryFilter, ShapeChoice};
use crate::{Object, Piece, SpriteId, TileId};
use glam::{DVec2, IVec2, dvec2};
use gondwana_formats::CollisionType::{self, Blocking, Trigger};
use gondwana_formats::Edges;
use std::f64::consts::TAU;

/// How far a ring may be from the true curve, in pixels.
const ROUGHNESS: f64 = 0.06;
const ARC_POINTS: usize = 96;

#[derive(Clone)]
struct Ring(Vec<DVec2>);

impl Ring {
    fn of_rect(Area { min, max }: Area) -> Self {
        Self(vec![min, max.with_y(min.y), max, min.with_y(max.y)])
    }

    /// An ellipse that is pulled apart at its middle by `reach` each way.
    fn rounded(center: DVec2, radii: DVec2, reach: DVec2) -> Self {
        let spokes = (0..ARC_POINTS).map(|at| DVec2::from_angle(TAU * (at as f64 + 0.5) / ARC_POINTS as f64));
        Self(spokes.map(|spoke| center + spoke * radii + spoke.signum() * reach).collect())
    }

    fn shifted(&self, by: DVec2) -> Self {
        Self(self.0.iter().map(|&point| point + by).collect())
    }

    fn bounds(&self) -> Area {
        self.0.iter().map(|&point| Area { min: point, max: point }).reduce(Area::union).unwrap()
    }

    fn sides(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    /// Negative inside.
    fn distance(&self, point: DVec2) -> f64 {
        let (mut least, mut is_inside) = (f64::MAX, false);
        for (a, b) in self.sides() {
            let share = ((point - a).dot(b - a) / (b - a).length_squared().max(1e-18)).clamp(0.0, 1.0);
            least = least.min(point.distance_squared(a.lerp(b, share)));
            is_inside ^=
                (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
        }
        if is_inside { -least.sqrt() } else { least.sqrt() }
    }

    /// The least distance of any point on a segment. Between two crossings, the middle stands for the rest.
    fn distance_along(&self, from: DVec2, to: DVec2) -> f64 {
        let mut shares = vec![0.0, 1.0];
        for (a, b) in self.sides() {
            let across = (to - from).perp_dot(b - a);
            let (share, place) = ((a - from).perp_dot(b - a) / across, (a - from).perp_dot(to - from) / across);
            shares.extend(((0.0..=1.0).contains(&share) && (0.0..=1.0).contains(&place)).then_some(share));
        }
        shares.sort_by(f64::total_cmp);
        let middles = shares.windows(2).map(|pair| pair[0].midpoint(pair[1]));
        middles.chain([0.0, 1.0]).map(|share| self.distance(from.lerp(to, share))).fold(f64::MAX, f64::min)
    }

    /// Negative if they overlap, and then at most as deep as they do.
    fn gap(&self, other: &Self) -> f64 {
        let one_way = |a: &Self, b: &Self| {
            let near = b.bounds().padded(1.0);
            let sides = a.sides().filter(|&(from, to)| Area { min: from.min(to), max: from.max(to) }.overlaps(near));
            sides.map(|(from, to)| b.distance_along(from, to)).fold(f64::MAX, f64::min)
        };
        one_way(self, other).min(one_way(other, self))
    }
}

struct Mix {
    trial: Trial,
    /// Each collider's ring, from the top-left of its picture.
    rings: Vec<(Piece, Ring)>,
}

impl Mix {
    fn new(seed: u64, kinds: &[CollisionType]) -> Self {
        let mut mix = Self { trial: Trial::new(seed, kinds), rings: Vec::new() };
        for (piece, ..) in mix.trial.colliders() {
            let Piece::Tile(tile) = piece else { continue };
            mix.trial.world.edit_tile(tile, |tile, _| tile.figure.collider.set_insets(Edges::ZERO));
            mix.shape(piece);
        }
        mix
    }

    fn picture(&self, piece: Piece) -> Area {
        let (world, grid) = (&self.trial.world, self.trial.grid());
        match piece {
            Piece::Sprite(id) => world.sprites[id].shape(&grid).shifted(grid.project(world.sprites[id].position)),
            Piece::Tile(id) => grid.box_at_anchor().shifted(grid.anchor(grid.cell_of(id.index).as_dvec2())),
        }
    }

    fn shape(&mut self, piece: Piece) {
        let size = self.picture(piece).size();
        let (half, random) = (size / 2.0, &mut self.trial.random);
        let (radius, named) = (DVec2::splat(half.min_element()), |name| ShapeChoice::named(name).unwrap());
        let polygon = |ring: Ring| (ShapeChoice::polygon(ring.0.iter().map(DVec2::to_array).collect()).unwrap(), ring);
        let (choice, mut ring) = match random.u8(..7) {
            0 => (named("rect"), Ring::of_rect(Area::new(DVec2::ZERO, size))),
            1 => (named("circle"), Ring::rounded(half, radius, DVec2::ZERO)),
            2 => (named("ellipse"), Ring::rounded(half, half, DVec2::ZERO)),
            3 => (named("capsule"), Ring::rounded(half, radius, half - radius)),
            4 => polygon(Ring(vec![size.with_x(0.0), size.with_y(0.0), size])),
            _ => {
                let count = random.usize(3..9);
                let spokes = (0..count).map(|at| DVec2::from_angle(TAU * at as f64 / count as f64));
                polygon(Ring(spokes.map(|spoke| half + spoke * half * (0.3 + 0.7 * random.f64())).collect()))
            }
        };
        self.trial.world.set_shape(piece, &choice).unwrap();
        if let Piece::Sprite(id) = piece
            && random.u8(..3) == 0
        {
            let degrees = [90.0, 45.0, 360.0 * random.f64()][random.usize(..3)];
            self.trial.world.sprites[id].rotation = degrees;
            self.trial.world.edit_rig(id, |rig| rig.rotates_body = true);
            let rotor = DVec2::from_angle(degrees.to_radians());
            ring.0.iter_mut().for_each(|point| *point = half + rotor.rotate(*point - half));
        }
        self.rings.push((piece, ring));
    }

    fn spawn(&mut self, kind: CollisionType) -> SpriteId {
        let id = self.trial.spawn(kind);
        self.trial.world.sprites[id].size = IVec2::new(self.trial.random.i32(3..40), self.trial.random.i32(3..40));
        let slope = [None, Some(50.0), Some(20.0)][self.trial.random.usize(..3)];
        self.trial.world.edit_rig(id, |rig| rig.max_slope = slope);
        self.shape(Piece::Sprite(id));
        id
    }

    fn spawn_clear(&mut self, count: usize) -> Vec<SpriteId> {
        let mut ids = Vec::new();
        for _ in 0..count {
            let id = self.spawn(Blocking);
            if self.gaps_to(id).iter().any(|&(_, gap)| gap < ROUGHNESS) {
                self.rings.pop();
                self.trial.world.discard(id.into());
            } else {
                ids.push(id);
            }
        }
        ids
    }

    /// Every copy of every collider that is near an area.
    fn rings_near(&self, area: Area) -> Vec<(Piece, Ring)> {
        let mut found = Vec::new();
        for (piece, ring) in &self.rings {
            let bounds = ring.bounds();
            let copies = self.trial.copies(bounds.shifted(self.picture(*piece).min), area);
            found.extend(copies.into_iter().map(|copy| (*piece, ring.shifted(copy.min - bounds.min))));
        }
        found
    }

    fn gaps(&self, ring: &Ring) -> Vec<(Piece, f64)> {
        self.rings_near(ring.bounds()).into_iter().map(|(piece, other)| (piece, ring.gap(&other))).collect()
    }

    fn gaps_to(&self, id: SpriteId) -> Vec<(Piece, f64)> {
        let (own, ring) = self.rings.iter().find(|(piece, _)| *piece == Piece::Sprite(id)).unwrap();
        let gaps = self.gaps(&ring.shifted(self.picture(*own).min));
        gaps.into_iter().filter(|(piece, _)| piece != own).collect()
    }

    fn expect_clear(&self, ids: &[SpriteId], place: &str) {
        for &id in ids {
            let inside = self.gaps_to(id).into_iter().find(|&(_, gap)| gap < -ROUGHNESS);
            assert_eq!(inside, None, "{place}: {id:?}");
        }
    }
}

#[test]
fn a_shape_that_starts_clear_never_ends_inside_a_solid() {
    let mut contacts = 0;
    for seed in 0..56 {
        let mut mix = Mix::new(seed, &[Blocking]);
        let ids = mix.spawn_clear(20);
        for tick in 0..20 {
            mix.trial.step(&ids, &[0.0, 0.1, 0.5, 1.0, 1.0, 4.0, 4.0, 30.0]);
            mix.expect_clear(&ids, &format!("seed {seed}, tick {tick}"));
            contacts += ids.iter().filter(|&&id| mix.trial.world.sprites[id].contacts != Default::default()).count();
        }
    }
    assert!(contacts > 1000, "only {contacts} contacts");
}

#[test]
fn no_speed_takes_a_shape_through_a_wall_of_cells() {
    for seed in 0..28 {
        let mut mix = Mix::new(seed, &[Blocking]);
        let (grid, layer) = (mix.trial.grid(), mix.trial.layer);
        for tile in (0..(SIDE * SIDE) as u32).map(|index| TileId { layer, index }) {
            let cell = grid.cell_of(tile.index);
            if cell.min_element() == 0 || cell.max_element() == i64::from(SIDE - 1) {
                mix.trial.world.edit_tile(tile, |tile, _| tile.figure.collider.set_kind(Blocking));
                mix.trial.world.set_shape(Piece::Tile(tile), &ShapeChoice::named("cell").unwrap()).unwrap();
                mix.rings.retain(|(piece, _)| *piece != Piece::Tile(tile));
                mix.rings.push((Piece::Tile(tile), Ring::of_rect(Area::new(DVec2::ZERO, grid.box_at_anchor().size()))));
            }
        }
        let room = Area::new(DVec2::ZERO, DVec2::splat(f64::from(SIDE - 1)));
        let is_in_room = |mix: &Mix, id| {
            let center = mix.trial.world.body_rect(Piece::Sprite(id)).center();
            room.contains(grid.unproject(center - grid.box_at_anchor().center()))
        };
        let mut ids = mix.spawn_clear(30);
        ids.retain(|&id| is_in_room(&mix, id) && room.contains(mix.trial.world.sprites[id].position));
        assert!(!ids.is_empty());
        for tick in 0..30 {
            for &id in &ids {
                let stride = mix.trial.vector(-1.0, 1.0) * [10.0, 1e3, 1.7e7][tick % 3];
                let sprite = &mut mix.trial.world.sprites[id];
                (sprite.position, sprite.stride) = (sprite.position + stride, stride);
            }
            mix.trial.collide();
            assert!(ids.iter().all(|&id| is_in_room(&mix, id)), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn queries_and_rays_equal_a_plain_test_of_every_shape() {
    let (mut hits, mut listed) = (0, 0);
    for seed in 0..42 {
        let mut mix = Mix::new(seed, &[Blocking, Trigger]);
        (0..30).for_each(|count| _ = mix.spawn([Blocking, Trigger][count % 2]));
        for round in 0..40 {
            let (place, filter) = (format!("seed {seed}, round {round}"), QueryFilter::default());
            let (layer, from) = (mix.trial.layer, mix.trial.grid().project(mix.trial.vector(-1.0, 13.0)));
            let size = mix.trial.vector(1.0, 60.0);
            let (found, ring) = if round % 2 == 0 {
                (mix.trial.world.query(layer, Area::new(from, size), &filter), Ring::of_rect(Area::new(from, size)))
            } else {
                let ring = Ring::rounded(from, DVec2::splat(size.x), DVec2::ZERO);
                (mix.trial.world.query_circle(layer, from, size.x, &filter), ring)
            };
            let gaps = mix.gaps(&ring);
            assert!(gaps.iter().all(|(piece, gap)| *gap > -ROUGHNESS || found.contains(piece)), "{place}");
            let is_near = |piece: &Piece| gaps.iter().any(|(other, gap)| other == piece && *gap < ROUGHNESS);
            assert!(found.iter().all(is_near), "{place}");
            listed += found.len();

            let to = from + (dvec2(mix.trial.random.f64(), mix.trial.random.f64()) - 0.5) * 900.0;
            let hit = mix.trial.world.raycast(layer, from, to, &filter).unwrap();
            let end = hit.map_or(to, |hit| hit.point);
            let mut solids = mix.rings_near(Area { min: from.min(end), max: from.max(end) });
            solids.retain(|(piece, _)| mix.trial.world.figure(*piece).collider.kind == Blocking);
            for (piece, ring) in solids.iter().filter(|(_, ring)| ring.distance(from) > ROUGHNESS) {
                assert!(ring.distance_along(from, end) > -ROUGHNESS, "{place}: it went into {piece:?}");
            }
            if let Some(hit) = hit {
                let is_on_it =
                    |(piece, ring): &(Piece, Ring)| *piece == hit.other && ring.distance(end).abs() < ROUGHNESS;
                assert!(solids.iter().any(is_on_it), "{place}: {end} is not on {:?}", hit.other);
                assert!(hit.normal.is_normalized() && hit.normal.dot(to - from) <= 0.0, "{place}");
                hits += 1;
            }
        }
    }
    assert!(hits > 400 && listed > 800, "only {hits} hits and {listed} found");
}

#[test]
fn triggers_of_any_shape_are_told_of_what_they_overlap() {
    let mut told = 0;
    for seed in 0..28 {
        let mut mix = Mix::new(seed, &[Blocking, Trigger]);
        let ids = Vec::from_iter((0..24).map(|_| mix.spawn(Trigger)));
        listen_to_all(&mut mix.trial);
        for tick in 0..6 {
            mix.trial.step(&ids, &[0.3, 2.0]);
            // In a step at rest nothing has only passed through.
            meetings(&mut mix.trial.world);
            mix.trial.step(&ids, &[0.0]);
            let heard = meetings(&mut mix.trial.world);
            for &id in &ids {
                let open =
                    heard.iter().filter(|(target, _, phase, _)| *target == Object::from(id) && *phase != Phase::Exit);
                let (open, gaps) = (Vec::from_iter(open.map(|&(_, other, ..)| other)), mix.gaps_to(id));
                let is_near = |piece: &Piece| gaps.iter().any(|(other, gap)| other == piece && *gap < ROUGHNESS);
                assert!(
                    gaps.iter().all(|(piece, gap)| *gap > -ROUGHNESS || open.contains(piece)),
                    "seed {seed}, tick {tick}"
                );
                assert!(open.iter().all(is_near), "seed {seed}, tick {tick}");
                told += open.len();
            }
        }
    }
    assert!(told > 500, "only {told} pairs");
}
