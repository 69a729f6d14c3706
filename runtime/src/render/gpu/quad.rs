//! One instance for the shaders: a rectangle of the target, already clipped, and which texels each of its pixels shows.
//!
//! Everything is an integer relative to the clipped rectangle, so the camera's distance from the origin costs no
//! precision, and the texels are those of `sampling`.

use super::pipelines::Shader;
use crate::render::Blit;
use crate::render::sampling::RotatedAxis;
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2};
use gondwana_formats::{Filter, Pixel, Rect, Transform};

// `quad.wgsl` has the same flags.
const SWAP: u32 = 1;
const MIRROR_X: u32 = 2;
const MIRROR_Y: u32 = 4;
const LINEAR: u32 = 8;
const SOLID: u32 = 16;
/// Four bits: which of the left, top, right and bottom of `texels` are borrowed from a neighbouring piece.
const BORROWED_SHIFT: u32 = 5;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Quad {
    /// Left, top, width and height in the target.
    area: [u16; 4],
    /// Left, top, width and height in the sheet.
    texels: [u16; 4],
    target_size: [u16; 2],
    tint: u32,
    flags: u32,
    /// The whole texels of `u` and `v` at the first pixel's centre, then their fractions in 32 bits.
    start: [u32; 4],
    per_column: [u32; 4],
    per_row: [u32; 4],
}

pub(super) const ATTRIBUTES: [wgpu::VertexAttribute; 6] =
    wgpu::vertex_attr_array![0 => Uint16x4, 1 => Uint16x4, 2 => Uint32x3, 3 => Uint32x4, 4 => Uint32x4, 5 => Uint32x4];

fn narrow(rect: Rect) -> [u16; 4] {
    [rect.x as u16, rect.y as u16, rect.w as u16, rect.h as u16]
}

/// Part of a picture. One that is larger than any texture is cut into several.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// What the piece shows, in the picture's own texels.
    pub shown: Rect,
    /// That, and a texel more on each side that has a neighbour, for the linear filter.
    pub stored: Rect,
}

/// Where the pixels of an area lie on an oriented picture, in texels with 32 bits of fraction.
pub(super) struct Mapping {
    area: Rect,
    picture_size: IVec2,
    flags: u32,
    start: [i64; 2],
    per_column: [i64; 2],
    per_row: [i64; 2],
    pub shader: Shader,
}

impl Mapping {
    /// `area` is not empty, and inside the blit's bounds.
    #[inline]
    pub fn new(blit: &Blit, picture_size: IVec2, area: Rect) -> Self {
        let mut flags = orientation(blit.transform);
        let size = if flags & SWAP == 0 { picture_size } else { IVec2::new(picture_size.y, picture_size.x) };
        let (rect, linear) = (blit.rect, blit.filter == Filter::Linear);
        let mut shader = if linear { Shader::Filtered } else { Shader::Mapped };
        let (start, per_column, per_row) = if blit.rotation != 0.0 {
            let axes = RotatedAxis::pair(blit, size);
            // No area is wide enough to get back onto the picture from as far out as this.
            let widen = |axis: RotatedAxis, value: i64| {
                (i128::from(value) << (32 - axis.fraction_bits)).clamp(-1 << 62, 1 << 62) as i64
            };
            (
                axes.map(|axis| widen(axis, axis.at(area.x, area.y))),
                axes.map(|axis| widen(axis, axis.per_column())),
                axes.map(|axis| widen(axis, axis.per_row())),
            )
        } else {
            if size == IVec2::new(rect.w, rect.h) {
                shader = if blit.tint == Pixel::WHITE { Shader::Plain } else { Shader::Tinted };
            }
            let ((u, across), (v, down)) =
                (stretch(area.x - rect.x, rect.w, size.x), stretch(area.y - rect.y, rect.h, size.y));
            ([u, v], [across, 0], [0, down])
        };
        if shader == Shader::Filtered {
            flags |= LINEAR;
        }
        Self { area, picture_size, flags, start, per_column, per_row, shader }
    }

    /// For a picture in one piece, which lies at `texels` in its sheet.
    #[inline]
    pub fn quad(&self, texels: Rect, tint: Pixel, target: UVec2) -> Quad {
        let split = |[u, v]: [i64; 2]| [(u >> 32) as u32, (v >> 32) as u32, u as u32, v as u32];
        Quad {
            area: narrow(self.area),
            texels: narrow(texels),
            target_size: [target.x as u16, target.y as u16],
            tint: tint.0,
            flags: self.flags,
            start: split(self.start),
            per_column: split(self.per_column),
            per_row: split(self.per_row),
        }
    }

    /// The mapping onto one piece, unless the area shows none of it. Pixels of other pieces come out clear.
    pub fn onto(&self, piece: Piece) -> Option<Self> {
        let (shown, stored) = (self.oriented(piece.shown), self.oriented(piece.stored));
        let reaches = |axis: usize| {
            let across = self.per_column[axis] * i64::from(self.area.w - 1);
            let down = self.per_row[axis] * i64::from(self.area.h - 1);
            let (least, most) = (across.min(0) + down.min(0), across.max(0) + down.max(0));
            (self.start[axis] + most) >> 32 >= shown[axis] && (self.start[axis] + least) >> 32 < shown[axis + 2]
        };
        let borrowed: u32 = (0..4).map(|side| u32::from(shown[side] != stored[side]) << side).sum();
        (reaches(0) && reaches(1)).then(|| Self {
            flags: self.flags | borrowed << BORROWED_SHIFT,
            start: [0, 1].map(|axis| self.start[axis] - (stored[axis] << 32)),
            shader: self.shader.max(Shader::Mapped),
            ..*self
        })
    }

    /// The edges of part of the picture, once the picture is oriented.
    fn oriented(&self, part: Rect) -> [i64; 4] {
        let x = if self.flags & MIRROR_X == 0 { part.x } else { self.picture_size.x - part.right() };
        let y = if self.flags & MIRROR_Y == 0 { part.y } else { self.picture_size.y - part.bottom() };
        let (right, bottom) = (x + part.w, y + part.h);
        if self.flags & SWAP == 0 { [x, y, right, bottom] } else { [y, x, bottom, right] }.map(i64::from)
    }
}

/// How to get from oriented texels back to the picture's: swap the axes, then mirror.
#[inline]
fn orientation(transform: Transform) -> u32 {
    let backwards = |(x, y): (i32, i32)| u32::from(x + y < 0);
    u32::from(transform.swaps_axes()) * SWAP
        + backwards(transform.apply(1, 0)) * MIRROR_X
        + backwards(transform.apply(0, 1)) * MIRROR_Y
}

/// The centre of pixel `index`, and the step to the next, when `texels` are stretched over `pixels`. Both are rounded
/// up, so a centre that lies exactly on a texel's edge stays on the side where `stretched_position` puts it.
#[inline]
fn stretch(index: i32, pixels: i32, texels: i32) -> (i64, i64) {
    if pixels == texels {
        return ((2 * i64::from(index) + 1) << 31, 1 << 32);
    }
    let half_step = (texels as u128) << 31;
    let centre = ((2 * index as u128 + 1) * half_step).div_ceil(pixels as u128);
    (centre as i64, (2 * half_step as u64).div_ceil(pixels as u64) as i64)
}

impl Quad {
    /// Narrows an unscaled quad to `part`, which is counted from its corner.
    pub fn trim_to(&mut self, part: Rect) {
        self.area = narrow(Rect { x: i32::from(self.area[0]) + part.x, y: i32::from(self.area[1]) + part.y, ..part });
        self.start[0] += part.x as u32;
        self.start[1] += part.y as u32;
    }

    pub fn is_empty(&self) -> bool {
        self.area[2] == 0
    }

    pub fn fill(area: Rect, color: Pixel, target: UVec2) -> Self {
        Self { flags: SOLID, ..Self::stretched(Rect::new(0, 0, 1, 1), area, Filter::Nearest, color, target) }
    }

    /// Shows `texels` of a sheet on all of `area`.
    pub fn stretched(texels: Rect, area: Rect, filter: Filter, tint: Pixel, target: UVec2) -> Self {
        let ((u, across), (v, down)) = (stretch(0, area.w, texels.w), stretch(0, area.h, texels.h));
        let (picture_size, flags) = (IVec2::new(texels.w, texels.h), u32::from(filter == Filter::Linear) * LINEAR);
        let (start, per_column, per_row, shader) = ([u, v], [across, 0], [0, down], Shader::Filtered);
        Mapping { area, picture_size, flags, start, per_column, per_row, shader }.quad(texels, tint, target)
    }
}
