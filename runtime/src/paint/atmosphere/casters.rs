//! The outlines of the solid bodies that are near a light.

use super::Budget;
use crate::base::geometry::{Area, Part};
use crate::world::collision::Mould;
use crate::{Arena, Figure, Layer, LayerId, Library, Sprite};
use glam::{DVec2, I64Vec2};
use gondwana_formats::CollisionType::Blocking;
use rustc_hash::FxHashMap;

/// The cells that one light looks at, each way from it.
const FURTHEST_CELL: i64 = 256;
/// What it costs to look in one, in pixels.
const PIXELS_PER_CELL: i64 = 8;
const MOST_EDGES: usize = 1 << 14;

/// From one point to the next, clockwise round its body.
pub(super) type Edge = [DVec2; 2];

/// A body with its anchor at (0, 0).
struct Caster {
    bounds: Area,
    /// Its convex parts.
    loops: Vec<Vec<DVec2>>,
}

fn edges_of(points: &[DVec2]) -> impl Iterator<Item = Edge> {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

impl Caster {
    fn of<'a>(figure: &Figure, mould: impl FnOnce() -> Mould<'a>) -> Option<Self> {
        let mould = (figure.collider.kind() == Blocking).then(mould)?;
        let form = mould.form();
        let loops = form.parts().map(Part::trace).map(|mut points| {
            points.dedup();
            points
        });
        Some(Self { bounds: mould.bounds(), loops: loops.collect() })
    }

    fn holds(&self, point: DVec2) -> bool {
        let is_within = |[from, to]: Edge| (to - from).perp_dot(point - from) >= 0.0;
        self.bounds.padded(-1e-6).contains(point)
            && self.loops.iter().any(|points| points.len() > 2 && edges_of(points).all(is_within))
    }
}

/// One layer's, for one frame.
struct Casters {
    /// By the entries of its palette, and the area that holds them all.
    tiles: Vec<Option<Caster>>,
    reach: Option<Area>,
    /// Each with its anchor.
    sprites: Vec<(Caster, DVec2)>,
}

#[derive(Default)]
pub(super) struct CasterMemory {
    by_layer: FxHashMap<LayerId, Casters>,
    /// The place of each edge that has been found, by its ends in sixteenths of a pixel.
    places: FxHashMap<[I64Vec2; 2], usize>,
}

impl CasterMemory {
    pub fn clear(&mut self) {
        self.by_layer.clear();
    }

    /// The edges in `area` of what is solid to a layer, less those that two bodies share, and less any body that the
    /// `flame` is in.
    pub fn edges_in(
        &mut self,
        (area, flame): (Area, DVec2),
        id: LayerId,
        world: (&Arena<Layer>, &Arena<Sprite>, &Library),
        budget: &mut Budget,
    ) -> Vec<Edge> {
        let ((layers, sprites, library), mut edges) = (world, Vec::<Option<Edge>>::new());
        self.places.clear();
        let mut add = |caster: &Caster, anchor: DVec2| {
            if edges.len() > MOST_EDGES
                || !caster.bounds.padded(1.0).shifted(anchor).overlaps(area)
                || caster.holds(flame - anchor)
            {
                return;
            }
            for (points, edge) in
                caster.loops.iter().flat_map(|points| edges_of(points).map(move |edge| (points, edge)))
            {
                let edge = edge.map(|point| point + anchor);
                let [from, to] = edge.map(|point| (point * 16.0 + 0.5).as_i64vec2());
                match self.places.remove(&[to, from]).filter(|_| points.len() > 2) {
                    Some(shared) => edges[shared] = None,
                    None => {
                        self.places.insert([from, to], edges.len());
                        edges.push(Some(edge));
                    }
                }
            }
        };
        for (other, layer) in Layer::with_solid_ones(id, layers).map(|other| (other, &layers[other])) {
            let grid = &layer.grid;
            let casters = self.by_layer.entry(other).or_insert_with(|| {
                let tiles = Vec::from_iter(
                    layer.tiles.palette().map(|tile| Caster::of(&tile.figure, || Mould::of_tile(tile, layer, library))),
                );
                let solid = layer.sprites.iter().map(|&id| &sprites[id]).filter(|sprite| !sprite.removed);
                let solid = solid.filter_map(|it| {
                    Some((Caster::of(&it.figure, || Mould::of_sprite(it, grid, library))?, grid.anchor(it.position())))
                });
                Casters {
                    reach: tiles.iter().flatten().map(|tile| tile.bounds).reduce(Area::union),
                    tiles,
                    sprites: solid.collect(),
                }
            });
            for (caster, anchor) in casters.sprites.iter().filter(|_| other == id || layer.has_map_shapes) {
                if budget.is_spent() {
                    break;
                }
                let reach = caster.bounds.padded(1.0).shifted(*anchor);
                budget.spend_on_search(grid.for_each_copy(reach, area, |offset| add(caster, anchor + offset)));
            }
            let Some((first, last)) = casters.reach.map(|reach| grid.cells_near(area, reach)) else { continue };
            let middle = grid.pick(flame).as_i64vec2();
            let (first, last) = (
                first.max(middle.saturating_sub(I64Vec2::splat(FURTHEST_CELL))),
                last.min(middle.saturating_add(I64Vec2::splat(FURTHEST_CELL))),
            );
            budget.spent += PIXELS_PER_CELL * (last - first + 1).max(I64Vec2::ZERO).element_product();
            for cell in
                (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |column| I64Vec2::new(column, row)))
            {
                let entry = grid.wrapped_index_of(cell).map(|index| layer.tiles.cells()[index as usize] as usize);
                entry
                    .and_then(|entry| casters.tiles[entry].as_ref())
                    .into_iter()
                    .for_each(|tile| add(tile, grid.anchor(cell.as_dvec2())));
            }
        }
        edges.into_iter().flatten().collect()
    }
}
