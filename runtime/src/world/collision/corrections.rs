//! Gives a sprite what the solver did to its body: a place, and the velocity that is left.

use super::body::Body;
use super::gait::Gait;
use super::sliding::Blow;
use crate::Sprite;
use crate::base::geometry::Grid;
use crate::world::movement::within_limits;
use glam::{DMat2, DVec2};
use gondwana_formats::CoordinateSystem::Orthogonal;

/// Off orthogonal layers, and against shapes, a corrected position is a multiple of this many cells. The way to pixels
/// and back is not exact there, and a body at rest would otherwise creep by the last bit.
const GRAIN: f64 = 1.0 / (1_u64 << 36) as f64;

/// `corner` is the body's from the sprite's anchor.
#[inline]
pub(super) fn move_to_body(sprite: &mut Sprite, body: &Body, grid: &Grid, corner: DVec2, is_exact: bool) {
    let position = grid.unproject(body.at - corner);
    let mut position = if is_exact { position } else { (position / GRAIN).round() * GRAIN };
    if grid.system == Orthogonal {
        position = DVec2::select(body.at.cmpeq(body.from + body.travel), sprite.position, position);
    }
    sprite.position = within_limits(position);
}

/// From a sprite's velocity in cells to one in pixels.
#[inline]
fn to_pixels(sprite: &Sprite, grid: &Grid) -> DMat2 {
    // Between hexagons the slope changes from cell to cell, so take the cell that it came through.
    let cell = (sprite.position - sprite.velocity.signum() * 1e-9).floor();
    let step = |by: DVec2| grid.project(cell + by) - grid.project(cell);
    DMat2::from_cols(step(DVec2::X), step(DVec2::Y))
}

/// After a step among rectangles. `gained` is the part of the velocity that is owed to this tick's acceleration.
#[inline]
pub(super) fn lose_blocked_velocity(sprite: &mut Sprite, body: &Body, grid: &Grid, gained: DVec2) {
    let to_pixels = if grid.system == Orthogonal { DMat2::IDENTITY } else { to_pixels(sprite, grid) };
    let (before, gained) = (to_pixels * sprite.velocity, to_pixels * gained);
    let mut after = before;
    for axis in (0..2).filter(|&axis| before[axis] * f64::from(body.blocked[axis]) < 0.0) {
        // What one tick of acceleration gave it is weight, not a blow, and bouncing it back would never end.
        let is_resting = before[axis] * gained[axis] > 0.0 && before[axis].abs() <= gained[axis].abs() * (1.0 + 1e-9);
        after[axis] = if is_resting { 0.0 } else { 0.0 - before[axis] * sprite.bounce };
    }
    if after != before {
        sprite.velocity = to_pixels.inverse() * after + 0.0;
    }
}

/// After a step among other shapes.
pub(super) fn take_blows(sprite: &mut Sprite, blows: &[Blow], grid: &Grid, gained: DVec2) {
    let to_pixels = match grid.system {
        Orthogonal => DMat2::from_diagonal(grid.tile.as_dvec2()),
        _ => to_pixels(sprite, grid),
    };
    let (gait, before, gained) = (Gait::of(sprite, grid), to_pixels * sprite.velocity, to_pixels * gained);
    let after = blows.iter().fold(before, |velocity, &(_, normal)| match normal {
        Some(normal) => gait.rebound(velocity, normal, gained, sprite.bounce),
        None if sprite.bounce > 0.0 => velocity,
        None => DVec2::ZERO,
    });
    if grid.system == Orthogonal {
        sprite.velocity = DVec2::select(after.cmpeq(before), sprite.velocity, after / grid.tile.as_dvec2() + 0.0);
    } else if after != before {
        sprite.velocity = to_pixels.inverse() * after + 0.0;
    }
}
