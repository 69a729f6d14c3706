//! Seeded properties of the solver and the searches, on every coordinate system, wrapped and not.

mod shapes;

use super::impact::{overlap, widened};
use super::{Phase, QueryFilter, Touch};
use crate::assets::library::BodyShape;
use crate::base::geometry::{Area, Grid};
use crate::{Happening, LayerId, Object, Piece, SpriteId, TileId, Topic, World};
use fastrand::Rng;
use glam::{BVec2, DVec2, IVec2, dvec2};
use gondwana_formats::CollisionType::{self, Blocking, Trigger};
use gondwana_formats::{CoordinateSystem, Edges, GameConfig, GameFiles, Named};
use std::collections::HashSet;
use std::sync::Arc;

const SIDE: i32 = 12;

struct Trial {
    world: World,
    layer: LayerId,
    random: Rng,
}

impl Trial {
    /// A layer whose system, wrapping and scattered tiles follow from the seed.
    fn new(seed: u64, kinds: &[CollisionType]) -> Self {
        let mut world = World::new(Arc::new(GameFiles::embedded("trial", [])), &GameConfig::default(), &[], 0);
        let mut random = Rng::with_seed(seed);
        let grid = Grid {
            system: CoordinateSystem::ALL[seed as usize % CoordinateSystem::ALL.len()],
            size: IVec2::splat(SIDE),
            stagger: Default::default(),
            first: IVec2::ZERO,
            tile: IVec2::new(4 * random.i32(3..12), 4 * random.i32(3..12)),
            origin: IVec2::new(random.i32(-50..50), random.i32(-50..50)),
            wrap: BVec2::new(random.bool(), random.bool()),
        };
        let layer = world.add_layer(world.open_scene(), grid).unwrap();
        for _ in 0..14 {
            let (kind, inset) = (kinds[random.usize(..kinds.len())], random.i32(-2..2) * random.i32(0..2));
            world.edit_tile(TileId { layer, index: random.u32(..(SIDE * SIDE) as u32) }, |tile, _| {
                tile.figure.collider.set_kind(kind);
                tile.figure.collider.set_insets(Edges::new(inset, 0, 0, inset));
            });
        }
        Self { world, layer, random }
    }

    fn grid(&self) -> Grid {
        self.world.layers[self.layer].grid
    }

    /// Half of them are on quarters of a cell, where edges and corners meet exactly.
    fn vector(&mut self, low: f64, high: f64) -> DVec2 {
        let vector = dvec2(self.random.f64(), self.random.f64()) * (high - low) + low;
        if self.random.bool() { (vector * 4.0).round() / 4.0 } else { vector }
    }

    fn spawn(&mut self, kind: CollisionType) -> SpriteId {
        let (id, position) = (self.world.add_sprite(self.layer).unwrap(), self.vector(0.0, SIDE.into()));
        let largest = if self.random.u8(..10) == 0 { 90 } else { 20 };
        let sprite = &mut self.world.sprites[id];
        sprite.figure.collider.set_kind(kind);
        sprite.position = position;
        if self.random.bool() {
            sprite.size = IVec2::new(self.random.i32(1..largest), self.random.i32(1..largest));
        }
        id
    }

    fn step(&mut self, ids: &[SpriteId], speeds: &[f64]) {
        for &id in ids {
            let speed = speeds[self.random.usize(..speeds.len())];
            let stride = self.vector(-1.0, 1.0) * speed;
            let (grid, is_lost) = (self.grid(), self.world.sprites[id].position.abs().max_element() > 1e3);
            let sprite = &mut self.world.sprites[id];
            sprite.stride = if is_lost { DVec2::ZERO } else { stride };
            sprite.position = grid.wrapped(sprite.position) + sprite.stride;
        }
        self.collide();
    }

    fn collide(&mut self) {
        self.world.layers[self.layer].has_colliding_sprites = true;
        self.world.step_collisions(1.0 / 60.0);
    }

    /// Every collider, in the order that settles ties, found with no index.
    fn colliders(&self) -> Vec<(Piece, Area, CollisionType)> {
        let tiles = (0..(SIDE * SIDE) as u32).map(|index| Piece::Tile(TileId { layer: self.layer, index }));
        let tiles = tiles.map(|tile| (tile, self.world.collision_rect(tile)));
        let sprites = self.world.layers[self.layer].sprites.iter().filter(|&&id| !self.world.sprites[id].removed);
        let sprites = sprites.map(|&id| (Piece::Sprite(id), self.world.body_rect(Piece::Sprite(id))));
        let all = tiles.chain(sprites).map(|(piece, area)| (piece, area, self.world.figure(piece).collider.kind));
        all.filter(|&(_, _, kind)| kind != CollisionType::None).collect()
    }

    fn copies(&self, object: Area, near: Area) -> Vec<Area> {
        let mut copies = Vec::new();
        self.grid().for_each_copy(object, widened(near, 1.0), |offset| copies.push(object.shifted(offset))).unwrap();
        copies
    }

    fn overlaps(&self, a: Area, b: Area) -> bool {
        self.copies(a, b).into_iter().any(|copy| overlap(copy, b).is_some())
    }

    /// The pairs that overlap, each in both orders, with whether either is a trigger.
    fn overlapping_pairs(&self) -> Vec<(Piece, Piece, bool)> {
        let (colliders, mut pairs) = (self.colliders(), Vec::new());
        for (place, &(a, a_area, a_kind)) in colliders.iter().enumerate() {
            for &(b, b_area, b_kind) in &colliders[..place] {
                if matches!(a, Piece::Sprite(_)) && self.overlaps(a_area, b_area) {
                    let is_trigger = a_kind == Trigger || b_kind == Trigger;
                    pairs.extend([(a, b, is_trigger), (b, a, is_trigger)]);
                }
            }
        }
        pairs
    }

    fn spawn_clear(&mut self, count: usize) -> Vec<SpriteId> {
        let mut ids = Vec::new();
        for _ in 0..count {
            let id = self.spawn(Blocking);
            let mut colliders = self.colliders();
            let (_, area, _) = colliders.pop().unwrap();
            if colliders.iter().any(|&(_, other, _)| self.overlaps(area, other)) {
                self.world.discard(id.into());
            } else {
                ids.push(id);
            }
        }
        ids
    }
}

#[test]
fn a_body_that_starts_clear_never_ends_inside_a_solid() {
    let mut contacts = 0;
    for seed in 0..70 {
        let mut trial = Trial::new(seed, &[Blocking]);
        let ids = trial.spawn_clear(20);
        for tick in 0..30 {
            trial.step(&ids, &[0.0, 0.1, 0.5, 1.0, 1.0, 4.0, 4.0, 30.0]);
            assert_eq!(trial.overlapping_pairs(), [], "seed {seed}, tick {tick}");
            contacts += ids.iter().filter(|&&id| trial.world.sprites[id].contacts != Default::default()).count();
        }
    }
    assert!(contacts > 5000, "only {contacts} contacts");
}

#[test]
fn no_speed_takes_a_body_out_of_a_walled_room() {
    for seed in 0..28 {
        let mut trial = Trial::new(seed, &[Blocking]);
        let (grid, layer) = (trial.grid(), trial.layer);
        for index in 0..(SIDE * SIDE) as u32 {
            let cell = grid.cell_of(index);
            if cell.min_element() == 0 || cell.max_element() == i64::from(SIDE - 1) {
                trial.world.edit_tile(TileId { layer, index }, |tile, _| {
                    tile.figure.collider.set_kind(Blocking);
                    tile.figure.collider.set_insets(Edges::ZERO);
                });
            }
        }
        let place_of = |trial: &Trial, id| {
            let area = trial.world.body_rect(Piece::Sprite(id));
            grid.unproject(area.center() - grid.box_at_anchor().center())
        };
        let room = Area::new(DVec2::ZERO, DVec2::splat(f64::from(SIDE - 1)));
        let mut ids = trial.spawn_clear(30);
        ids.retain(|&id| room.contains(place_of(&trial, id)) && room.contains(trial.world.sprites[id].position));
        assert!(!ids.is_empty());
        for tick in 0..30 {
            for &id in &ids {
                let stride = trial.vector(-1.0, 1.0) * [10.0, 1e3, 1.7e7][tick % 3];
                let sprite = &mut trial.world.sprites[id];
                (sprite.position, sprite.stride) = (sprite.position + stride, stride);
            }
            trial.collide();
            assert!(ids.iter().all(|&id| room.contains(place_of(&trial, id))), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn a_platform_leaves_nothing_inside_it_or_inside_another() {
    let mut moved = 0;
    for seed in 0..70 {
        let mut trial = Trial::new(seed, &[CollisionType::None]);
        trial.world.layers[trial.layer].grid.wrap = BVec2::FALSE;
        let ids = trial.spawn_clear(40);
        trial.world.sprites[ids[0]].figure.collider.immovable = true;
        let places = |trial: &Trial| Vec::from_iter(ids[1..].iter().map(|&id| trial.world.sprites[id].position));
        for tick in 0..30 {
            let before = places(&trial);
            trial.step(&ids[..1], &[0.3, 1.0, 3.0]);
            assert_eq!(trial.overlapping_pairs(), [], "seed {seed}, tick {tick}");
            moved += usize::from(places(&trial) != before);
        }
    }
    assert!(moved > 200, "it moved others in only {moved} steps");
}

#[test]
fn queries_and_rays_equal_a_search_of_everything() {
    let mut hits = 0;
    for seed in 0..70 {
        let mut trial = Trial::new(seed, &[Blocking, Trigger]);
        let mut ids: Vec<_> = (0..40).map(|count| trial.spawn([Blocking, Trigger][count % 2])).collect();
        for round in 0..60 {
            let (id, position) = (ids[trial.random.usize(..ids.len())], trial.vector(-20.0, 30.0));
            match trial.random.u8(..6) {
                0 => ids.push(trial.spawn(Blocking)),
                1 => trial.world.remove(id.into()),
                2 => trial.world.sprites[id].size += 9,
                3 => trial.world.sprites[id].figure.collider.set_kind(CollisionType::ALL[round % 3]),
                _ => trial.world.place_sprite(id, position),
            }
            let (colliders, from) = (trial.colliders(), trial.grid().project(trial.vector(-4.0, 16.0)));
            let area = Area::new(from, trial.vector(1.0, 120.0));
            let expected = colliders.iter().filter(|(_, other, _)| trial.overlaps(*other, area));
            let expected: Vec<_> = expected.map(|&(piece, _, _)| piece).collect();
            assert_eq!(trial.world.query(trial.layer, area, &QueryFilter::default()), expected, "seed {seed}");

            let from = from + dvec2(0.013, 0.027);
            let travel = (dvec2(trial.random.f64(), trial.random.f64()) - 0.5) * 1500.0;
            let span = Area { min: from.min(from + travel), max: from.max(from + travel) };
            let solids = colliders.iter().filter(|(_, _, kind)| *kind == Blocking);
            let times = solids.flat_map(|&(_, solid, _)| trial.copies(solid, span)).filter_map(|solid| {
                let (a, b) = ((solid.min - from) / travel, (solid.max - from) / travel);
                Some(a.min(b).max_element()).filter(|&time| (0.0..=a.max(b).min_element().min(1.0)).contains(&time))
            });
            let expected = times.reduce(f64::min).map(|time| from + travel * time);
            let hit = trial.world.raycast(trial.layer, from, from + travel, &QueryFilter::default()).unwrap();
            assert_eq!(hit.is_some(), expected.is_some(), "seed {seed}, round {round}");
            assert!(hit.zip(expected).is_none_or(|(hit, point)| hit.point.abs_diff_eq(point, 1e-6)), "seed {seed}");
            hits += usize::from(hit.is_some());
        }
    }
    assert!(hits > 1000, "only {hits} hits");
}

/// Who is told of whom, and how, in the step just taken.
fn meetings(world: &mut World) -> Vec<(Object, Piece, Phase, bool)> {
    let events = world.take_events().unwrap().into_iter().filter_map(|event| match event.what {
        Happening::Met(met) => Some((event.target, met.other, met.phase, matches!(met.touch, Touch::Trigger { .. }))),
        _ => None,
    });
    events.collect()
}

fn listen_to_all(trial: &mut Trial) {
    for &topic in Topic::ALL {
        trial.world.listen(trial.layer.into(), topic, true);
    }
}

#[test]
fn events_follow_the_overlaps_and_do_not_depend_on_when_listening_began() {
    for seed in 0..35 {
        let [mut early, mut late] = [(); 2].map(|()| Trial::new(seed, &[Blocking, Trigger]));
        let mut ids = Vec::new();
        for trial in [&mut early, &mut late] {
            ids = (0..24).map(|count| trial.spawn([Blocking, Blocking, Trigger][count % 3])).collect();
        }
        listen_to_all(&mut early);
        let (mut open, mut has_only_passed) = (HashSet::new(), HashSet::new());
        for tick in 0..20 {
            if tick == 10 {
                listen_to_all(&mut late);
            }
            [&mut early, &mut late].into_iter().for_each(|trial| trial.step(&ids, &[0.0, 0.0, 0.3, 2.0]));
            let (mut heard, mut heard_late) = (meetings(&mut early.world), meetings(&mut late.world));
            for &(target, other, phase, is_trigger) in &heard {
                let pair = (target, other, is_trigger);
                let is_in_turn = match phase {
                    Phase::Enter => open.insert(pair),
                    Phase::Stay => open.contains(&pair),
                    Phase::Exit => open.remove(&pair),
                };
                assert!(is_in_turn, "seed {seed}, tick {tick}: {phase:?} of {pair:?}");
            }
            let overlapping = early.overlapping_pairs().into_iter().filter(|&(_, _, is_trigger)| is_trigger);
            let overlapping: HashSet<_> = overlapping.map(|(a, b, _)| (Object::from(a), b, true)).collect();
            assert!(overlapping.is_subset(&open), "seed {seed}, tick {tick}");
            // What passed through before the listener came was never open to it.
            if tick == 9 {
                has_only_passed = open.difference(&overlapping).filter(|pair| pair.2).copied().collect();
            } else if tick > 9 {
                for heard in [&mut heard, &mut heard_late] {
                    heard.retain(|&(target, other, _, is_trigger)| {
                        !has_only_passed.contains(&(target, other, is_trigger))
                    });
                }
                assert_eq!(heard_late, heard, "seed {seed}, tick {tick}");
            }
        }
    }
}

#[test]
fn sparing_lone_bodies_their_search_changes_nothing() {
    let mut spared = 0;
    for seed in 0..120 {
        let [surveyed, searched] = [0, u32::MAX].map(|steps_until_try| {
            let mut trial = Trial::new(seed, &[Blocking, Blocking, Trigger]);
            trial.world.layers[trial.layer].grid.wrap = BVec2::FALSE;
            let ids = Vec::from_iter((0..24).map(|place| trial.spawn(if place == 5 { Trigger } else { Blocking })));
            for (place, &id) in ids.iter().enumerate() {
                let sprite = &mut trial.world.sprites[id];
                sprite.size = if place % 4 == 0 { sprite.size } else { IVec2::splat(6) };
                sprite.figure.collider.immovable = place % 8 == 4;
                sprite.figure.collider.shape = if place % 7 == 3 { BodyShape::CIRCLE } else { BodyShape::RECT };
            }
            listen_to_all(&mut trial);
            Vec::from_iter((0..30).map(|_| {
                let state = trial.world.layers[trial.layer].collisions.get_or_insert_default();
                state.crowding.steps_until_try = steps_until_try;
                trial.step(&ids, &[0.0, 0.05, 0.1, 0.1, 0.3, 4.0]);
                let state = trial.world.layers[trial.layer].collisions.as_ref().unwrap();
                spared += ids.len() - state.crowding.crowded.len();
                let sprites =
                    Vec::from_iter(ids.iter().map(|&id| &trial.world.sprites[id]).map(|it| (it.position, it.contacts)));
                (sprites, meetings(&mut trial.world))
            }))
        });
        assert_eq!(surveyed, searched, "seed {seed}");
    }
    assert!(spared > 10_000, "only {spared} searches were spared");
}
