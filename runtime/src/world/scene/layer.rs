//! A layer: a grid of tiles, and the sprites and drawings that share its plane.

use super::{SceneId, SpriteId, Tile, Tiles};
use crate::assets::library::Library;
use crate::base::arena::Id;
use crate::base::geometry::{Area, Grid};
use crate::world::collision::{CollisionFilter, LayerCollisions};
use crate::world::drawing::DrawingId;
use crate::world::effects::Look;
use crate::world::events::Topics;
use crate::{Result, World};
use glam::{BVec2, DVec2, I64Vec2};
use gondwana_formats::{Color, Custom, LayerBlend, MapObject, Transform, limits};
use std::sync::Arc;

pub type LayerId = Id<Layer>;

#[derive(Clone)]
pub struct Layer {
    pub name: Option<String>,
    pub z: i32,
    pub visible: bool,
    /// The share of the camera's movement that the layer shows, on each axis.
    pub parallax: DVec2,
    pub opacity: f64,
    pub tint: Color,
    /// What each channel lacks of full is taken off its sprites' tints.
    pub ambient_light: Color,
    pub show_grid: bool,
    pub show_collision: bool,
    /// The masks of the tiles that have none of their own.
    pub tile_filter: CollisionFilter,
    pub(crate) scene: SceneId,
    pub(crate) grid: Grid,
    /// Set by the walk that moves sprites, so that collisions need none of their own to pass over a layer.
    pub(crate) has_colliding_sprites: bool,
    /// Whether columns, and rows, of tiles are drawn from the last to the first.
    pub(crate) reversed: BVec2,
    pub(crate) custom: Option<Arc<Custom>>,
    pub(crate) objects: Arc<[MapObject]>,
    /// That of a layer of a map that is shown exactly. Its parallax is measured from the centre of the view.
    pub(crate) exact: Option<Exact>,
    pub(crate) collisions: Option<Box<LayerCollisions>>,
    /// Which of its map's cells the game has said are solid.
    pub(crate) solid_cells: Option<super::SolidCells>,
    /// Some may have been removed.
    pub(crate) solid_layers: Vec<LayerId>,
    /// The layers that hold its tiles for the rooms whose cells do not line up with its own.
    pub(crate) annexes: Vec<LayerId>,
    /// Whether it is among those of another, as part of which it is drawn.
    pub(crate) is_annex: bool,
    /// Whether any sprite on it may be one of a map's shapes.
    pub(crate) has_map_shapes: bool,
    pub(crate) tiles: Tiles,
    /// In creation order.
    pub(crate) sprites: Vec<SpriteId>,
    pub(crate) drawings: Vec<DrawingId>,
    pub(crate) look: Look,
    pub(crate) shaders: Vec<crate::world::shaders::ShaderId>,
    pub(crate) topics: Topics,
    pub(crate) removed: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Exact {
    pub blend: LayerBlend,
    /// The drawings of its text objects.
    pub texts: Vec<DrawingId>,
}

impl Layer {
    pub fn scene(&self) -> SceneId {
        self.scene
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Changes how the cells lie in the world. Their number stays.
    pub fn set_grid(&mut self, grid: Grid) -> Result<()> {
        let grid = Grid { size: self.grid.size, first: self.grid.first, ..grid };
        grid.validate()?;
        self.grid = grid;
        Ok(())
    }

    pub fn sprites(&self) -> &[SpriteId] {
        &self.sprites
    }

    /// The draw rectangle of `tile` in a cell whose anchor is at (0, 0).
    pub(crate) fn tile_shape(&self, tile: &Tile, library: &Library) -> Area {
        match tile.figure.frame.and_then(|frame| Some((library[frame].size, library[frame].stand?))) {
            Some((size, offset)) => self.grid.standing_at_anchor(tile.transform, size, offset),
            None => self.grid.tile_at_anchor(tile.transform, library.overhang(tile.figure.frame)),
        }
    }

    /// The collision rectangle of `tile` in a cell whose anchor is at (0, 0).
    pub(crate) fn tile_body(&self, tile: &Tile, library: &Library) -> Area {
        self.tile_shape(tile, library).shrunk(tile.transform.carry(tile.figure.collider.insets))
    }

    pub(crate) fn tile_rect(&self, index: u32, library: &Library) -> Area {
        self.tile_shape(self.tiles.get(index), library).shifted(self.grid.anchor(self.grid.cell_of(index).as_dvec2()))
    }

    /// The least area that holds every cell box, the four corner tiles and every transformed tile.
    pub fn bounds(&self, library: &Library) -> Option<Area> {
        let extent = self.grid.extent()?;
        let last = self.grid.size.as_i64vec2() - 1;
        let corners = [I64Vec2::ZERO, last.with_x(0), last.with_y(0), last]
            .map(|cell| self.grid.index_of(cell + self.grid.first.as_i64vec2()));
        let corners = corners.into_iter().flatten().map(|index| self.tile_rect(index, library));
        let mut bounds = corners.fold(extent, Area::union);

        let cell_box = self.grid.box_at_anchor();
        let transformed = self.tiles.palette().filter(|tile| tile.transform != Transform::Identity);
        let reach = transformed.map(|tile| self.tile_shape(tile, library)).fold(cell_box, Area::union);
        if reach != cell_box {
            // Only a tile whose cell is within its reach of the border can stick out.
            let inner = Area { min: extent.min - reach.min, max: extent.max - reach.max };
            for index in self.cells_anchored_outside(inner) {
                if self.tiles.get(index).transform != Transform::Identity {
                    bounds = bounds.union(self.tile_rect(index, library));
                }
            }
        }
        Some(bounds)
    }

    /// Walks each row inward from both ends until the anchors are well inside `area`.
    fn cells_anchored_outside(&self, area: Area) -> impl Iterator<Item = u32> {
        let grid = self.grid;
        let (columns, tile) = (grid.size.x as u32, grid.tile.as_dvec2());
        // The margin of a cell covers the stagger of hexagons.
        let inner = Area { min: area.min + tile, max: area.max - tile };
        let is_outside = move |&index: &u32| !inner.contains(grid.anchor(grid.cell_of(index).as_dvec2()));
        (0..grid.size.y as u32).flat_map(move |row| {
            let cells = row * columns..(row + 1) * columns;
            cells.clone().take_while(is_outside).chain(cells.rev().take_while(is_outside))
        })
    }
}

impl World {
    pub fn add_layer(&mut self, scene: SceneId, grid: Grid) -> Result<LayerId> {
        grid.validate()?;
        let live = || self.layers.iter().filter(|(_, layer)| !layer.removed);
        if live().count() >= limits::LAYERS {
            return Err(format!("one more layer is past the limit of {} layers", limits::LAYERS));
        }
        if live().map(|(_, layer)| layer.grid.cell_count()).sum::<usize>() + grid.cell_count() > limits::TOTAL_CELLS {
            return Err(format!("this layer is past the limit of {} cells in all layers", limits::TOTAL_CELLS));
        }
        let id = self.layers.insert(Layer {
            name: None,
            z: 0,
            visible: true,
            parallax: DVec2::ONE,
            opacity: 1.0,
            tint: Color::WHITE,
            ambient_light: Color::WHITE,
            show_grid: false,
            show_collision: false,
            tile_filter: self.scenes[scene].rules.for_tiles(),
            scene,
            grid,
            has_colliding_sprites: false,
            reversed: BVec2::FALSE,
            custom: None,
            objects: Arc::default(),
            exact: None,
            collisions: None,
            solid_cells: None,
            solid_layers: Vec::new(),
            annexes: Vec::new(),
            is_annex: false,
            has_map_shapes: false,
            tiles: Tiles::new(grid.cell_count()),
            sprites: Vec::new(),
            drawings: Vec::new(),
            look: Look::default(),
            shaders: Vec::new(),
            topics: Topics::default(),
            removed: false,
        });
        self.scenes[scene].layers.push(id);
        self.share_fate(id.into(), scene.into());
        Ok(id)
    }
}
