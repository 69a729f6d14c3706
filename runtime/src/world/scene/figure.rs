//! What tiles and sprites have in common, and one way to reach it on either.

use super::{LayerId, SpriteId, TileId};
use crate::FrameId;
use crate::assets::library::Library;
use crate::base::geometry::Area;
use crate::world::collision::{Collider, CollisionFilter};
use crate::{Object, World};

/// A sprite or a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Sprite(SpriteId),
    Tile(TileId),
}

impl From<Piece> for Object {
    fn from(piece: Piece) -> Self {
        match piece {
            Piece::Sprite(id) => Self::Sprite(id),
            Piece::Tile(id) => Self::Tile(id),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Figure {
    pub(crate) frame: Option<FrameId>,
    pub z: i32,
    pub visible: bool,
    pub fog: bool,
    /// Freezes its animation's clock, whichever is playing.
    pub animation_paused: bool,
    pub collider: Collider,
}

impl Default for Figure {
    fn default() -> Self {
        Self { frame: None, z: 0, visible: true, fog: false, animation_paused: false, collider: Collider::default() }
    }
}

impl Figure {
    pub fn frame(&self) -> Option<FrameId> {
        self.frame
    }

    /// Shows a frame, and takes from it the collision data that is due.
    pub fn set_frame(&mut self, frame: Option<FrameId>, library: &Library) {
        if let Some(frame) = frame {
            self.collider.adopt(&library[frame], self.frame.is_none());
        }
        self.frame = frame;
    }

    /// Says whether the collision type follows the frame. Turning it on applies the present frame.
    pub fn set_collision_by_frame(&mut self, follow: bool, library: &Library) {
        self.collider.kind_by_frame = follow;
        self.set_frame(self.frame, library);
    }

    /// The same for the insets.
    pub fn set_insets_by_frame(&mut self, follow: bool, library: &Library) {
        self.collider.insets_by_frame = follow;
        self.set_frame(self.frame, library);
    }
}

impl World {
    pub fn layer_of(&self, piece: Piece) -> LayerId {
        match piece {
            Piece::Sprite(id) => self.sprites[id].layer,
            Piece::Tile(id) => id.layer,
        }
    }

    pub fn figure(&self, piece: Piece) -> &Figure {
        match piece {
            Piece::Sprite(id) => &self.sprites[id].figure,
            Piece::Tile(id) => &self.tile(id).figure,
        }
    }

    pub fn edit_figure(&mut self, piece: Piece, edit: impl FnOnce(&mut Figure, &Library)) {
        match piece {
            Piece::Sprite(id) => edit(&mut self.sprites[id].figure, &self.library),
            Piece::Tile(id) => self.edit_tile(id, |tile, library| edit(&mut tile.figure, library)),
        }
    }

    /// The masks in force: a tile with none of its own has its layer's.
    pub fn collision_filter(&self, piece: Piece) -> CollisionFilter {
        self.figure(piece).collider.filter.unwrap_or(self.layers[self.layer_of(piece)].tile_filter)
    }

    /// Where a piece is drawn, in whole world pixels.
    pub fn draw_rect(&self, piece: Piece) -> Area {
        let layer = &self.layers[self.layer_of(piece)];
        match piece {
            Piece::Sprite(id) => self.sprites[id].rect(&layer.grid),
            Piece::Tile(id) => layer.tile_rect(id.index, &self.library),
        }
    }

    /// The draw rectangle less the insets, which turn with a tile's transform.
    pub fn collision_rect(&self, piece: Piece) -> Area {
        let insets = self.figure(piece).collider.insets;
        self.draw_rect(piece).shrunk(match piece {
            Piece::Sprite(_) => insets,
            Piece::Tile(id) => self.tile(id).transform.carry(insets),
        })
    }
}
