//! The other layers whose tiles a layer's bodies, rays and paths meet.

use super::{Layer, LayerId, Sprite, SpriteId, TileId};
use crate::base::geometry::{Grid, PIXEL_SLACK};
use crate::{Arena, Result, World};
use glam::I64Vec2;
use gondwana_formats::CollisionType::Blocking;
use gondwana_formats::CoordinateSystem::Orthogonal;
use std::borrow::Cow;

const MOST_SOLID_LAYERS: usize = 32;
/// A path looks at no more of another layer's cells than this, each way, under one of its own.
const MOST_CELLS_UNDER: i64 = 32;

impl Layer {
    /// A layer and then those that are solid to it, each with its annexes.
    pub(crate) fn with_solid_ones(id: LayerId, layers: &Arena<Self>) -> impl Iterator<Item = LayerId> {
        let is_live = |&id: &LayerId| layers.get(id).is_some_and(|layer| !layer.removed);
        let listed = [id].into_iter().chain(layers[id].solid_layers.iter().copied().filter(is_live));
        listed.flat_map(move |id| [id].into_iter().chain(layers[id].annexes.iter().copied().filter(is_live)))
    }

    /// A layer's sprites, with the map's shapes on those that are solid to it, in creation order.
    pub(crate) fn sprites_met<'a>(
        id: LayerId,
        layers: &'a Arena<Self>,
        sprites: &Arena<Sprite>,
    ) -> Cow<'a, [SpriteId]> {
        let mut met = Cow::from(&layers[id].sprites);
        for other in Self::with_solid_ones(id, layers).skip(1).filter(|&other| layers[other].has_map_shapes) {
            met.to_mut().extend(layers[other].sprites.iter().filter(|&&id| sprites[id].rig().is_map_shape));
        }
        if let Cow::Owned(met) = &mut met {
            met.sort_by_key(|&id| sprites[id].serial);
        }
        met
    }

    fn blocks_at(&self, cell: I64Vec2) -> bool {
        self.grid.wrapped_index_of(cell).is_some_and(|index| self.tiles.get(index).figure.collider.kind == Blocking)
    }

    /// Whether a blocking tile's cell lies over any of a cell of another grid, or where either is slanted, its centre.
    fn blocks_over(&self, other: &Grid, cell: I64Vec2) -> bool {
        let (grid, area) = (&self.grid, other.cell_box(cell.as_dvec2()));
        if (grid.system, grid.stagger, grid.tile, grid.origin)
            == (other.system, other.stagger, other.tile, other.origin)
        {
            return self.blocks_at(cell);
        }
        if grid.system != Orthogonal || other.system != Orthogonal {
            return self.blocks_at(grid.pick(area.center()).as_i64vec2());
        }
        let [first, last] =
            [area.min + PIXEL_SLACK * 2.0, area.max - PIXEL_SLACK * 2.0].map(|at| grid.pick(at).as_i64vec2());
        let (start, size) = (grid.first.as_i64vec2(), grid.size.as_i64vec2());
        let first = I64Vec2::select(grid.wrap, first, first.max(start));
        let last = last.min(I64Vec2::select(grid.wrap, first, start) + size - 1);
        let spaced = |axis: usize| {
            (first[axis]..=last[axis]).step_by(((last - first)[axis].max(0) / MOST_CELLS_UNDER) as usize + 1)
        };
        spaced(1).any(|row| spaced(0).any(|column| self.blocks_at(I64Vec2::new(column, row))))
    }

    /// Whether a cell holds a blocking tile, on its own layer or on one that is solid to that.
    #[inline]
    pub(crate) fn has_wall(TileId { layer: id, index }: TileId, layers: &Arena<Self>) -> bool {
        let layer = &layers[id];
        layer.tiles.get(index).figure.collider.kind == Blocking
            || (!(layer.solid_layers.is_empty() && layer.annexes.is_empty())
                && Self::with_solid_ones(id, layers)
                    .skip(1)
                    .any(|other| layers[other].blocks_over(&layer.grid, layer.grid.cell_of(index))))
    }
}

impl World {
    /// Those that have not been removed.
    #[doc(hidden)]
    pub fn solid_layers(&self, id: LayerId) -> Vec<LayerId> {
        self.layers[id].solid_layers.iter().copied().filter(|&other| self.is_valid(other.into())).collect()
    }

    /// The layer itself, and any that is listed twice, are passed over.
    #[doc(hidden)]
    pub fn set_solid_layers(&mut self, id: LayerId, listed: Vec<LayerId>) -> Result<()> {
        let mut solid = Vec::new();
        for other in listed.into_iter().filter(|&other| other != id) {
            if self.layers[other].scene != self.layers[id].scene {
                return Err("a solid layer must be in the same scene".into());
            }
            solid.extend((!solid.contains(&other)).then_some(other));
            if solid.len() > MOST_SOLID_LAYERS {
                return Err(format!("past the limit of {MOST_SOLID_LAYERS} solid layers for one layer"));
            }
        }
        self.layers[id].solid_layers = solid;
        Ok(())
    }
}
