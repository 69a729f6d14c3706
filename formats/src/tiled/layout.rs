//! The grid that a lowered layer gets, since a scene's cells start at (0, 0) and are never staggered.

use super::objects::place_sprite;
use crate::CoordinateSystem::{HexFlat, HexPointed, IsometricRhombic, Orthogonal, Staggered};
use crate::{Extra, LayerDef, MapLayer, SpriteDef, Stagger};

/// How a layer's cells are numbered, and how large each is, on the map and in the scene.
pub(super) struct Regridding<'a> {
    pub from: &'a LayerDef,
    pub map: &'a MapLayer,
    pub to: LayerDef,
    /// Taken from a cell's column and row.
    pub start: [i32; 2],
}

/// The unrounded anchor of a grid position, before the origin is subtracted.
fn offset_of(layer: &LayerDef, stagger: Stagger, position: [f64; 2]) -> [f64; 2] {
    let mut offset = [0, 1].map(|axis| position[axis] * f64::from(layer.tile[axis]));
    let [width, height] = layer.tile.map(f64::from);
    let (along, across) = (stagger.axis as usize, 1 - stagger.axis as usize);
    match layer.system {
        IsometricRhombic => {
            offset = [(position[0] - position[1]) * width / 2.0, (position[0] + position[1]) * height / 2.0]
        }
        Staggered => {
            offset[along] = position[along] * f64::from(stagger.pitch(layer.tile));
            offset[across] += f64::from(layer.tile[across] / 2) * stagger.shift(position[along]);
        }
        _ => {}
    }
    offset
}

impl<'a> Regridding<'a> {
    pub fn new(from: &'a LayerDef, map: &'a MapLayer) -> Self {
        let (mut to, mut start) = (LayerDef { extra: Extra::default(), ..from.clone() }, map.first);
        let (stagger, pitch) = (map.stagger, map.stagger.pitch(from.tile));
        let (along, across) = (stagger.axis as usize, 1 - stagger.axis as usize);
        if from.system == Staggered {
            // The shifted lines must be the odd ones.
            let spare = stagger.shift(start[along].into()) as i32;
            (start[along], to.size[along]) = (start[along] - spare, to.size[along] + spare);
            if pitch * 4 == from.tile[along] * 3 {
                to.system = [HexFlat, HexPointed][along];
            } else {
                (to.system, to.tile[along], to.tile[across]) = (Orthogonal, pitch, from.tile[across] / 2);
                to.size[across] *= 2;
            }
        }
        let shift = offset_of(from, stagger, start.map(f64::from));
        to.origin = [0, 1].map(|axis| from.origin[axis].saturating_sub(shift[axis].floor() as i32));
        Self { from, map, to, start }
    }

    pub fn renumber(&self, cell: [i32; 2]) -> [i32; 2] {
        let mut cell = [0, 1].map(|axis| cell[axis] - self.start[axis]);
        if self.from.system == Staggered && self.to.system == Orthogonal {
            let along = self.map.stagger.axis as usize;
            cell[1 - along] = 2 * cell[1 - along] + (cell[along] & 1);
        }
        cell
    }

    /// The position and nudge that leave a sprite where it was in the world.
    pub fn replace(&self, sprite: &SpriteDef) -> ([f64; 2], [i32; 2]) {
        if self.to.system != Orthogonal || self.from.system == Orthogonal {
            return ([0, 1].map(|axis| sprite.position[axis] - f64::from(self.start[axis])), sprite.nudge);
        }
        let (anchor, from) = (offset_of(self.from, self.map.stagger, sprite.position), self.from);
        let aligned = [(from.tile[0] - sprite.size[0]) / 2, from.tile[1] - sprite.size[1]];
        let corner = [0, 1].map(|axis| anchor[axis].round() + f64::from(aligned[axis] - from.origin[axis]));
        place_sprite(&self.to, self.map.stagger, corner, sprite.size)
    }
}
