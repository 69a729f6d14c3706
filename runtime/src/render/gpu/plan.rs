//! Turns a display list into quads, and the quads into as few draw calls as keep their order.
//!
//! Quads are clipped here, so a clip never ends a batch.

use super::Gpu;
use super::atlas::Atlas;
use super::occlusion::{Candidate, Occlusion};
use super::pipelines::Shader;
use super::quad::{Mapping, Quad};
use crate::render::backdrop::Backdrop;
use crate::render::{Blend, Blit, DisplayList, Item, MAX_GROUP_DEPTH, Pictures, TileBlock, whole};
use glam::IVec2;
use gondwana_formats::{Filter, Pixel, Rect, Transform};
use std::ops::Range;

/// A cheaper way of drawing is worth a draw call of its own only for this many pixels.
const WORTH_A_CALL: u64 = 1 << 16;

/// Quads are kept apart by how they change, so that sprites coming and going do not shift a still map's in its buffer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Backdrop,
    Tiles,
    Loose,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Binding {
    /// Fills read nothing.
    Any,
    Page(u32),
    /// The surface of the group at this depth.
    Group(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub kind: Kind,
    /// The target: 0 for the frame, or else the depth of a group.
    pub depth: usize,
    pub source: Binding,
    pub shader: Shader,
    /// None replaces what is there.
    blend: Option<Blend>,
    opaque: bool,
}

impl Style {
    pub fn blend(&self) -> Option<Blend> {
        self.blend.filter(|&blend| !(self.opaque && blend == Blend::Normal))
    }
}

pub(super) struct Batch {
    pub style: Style,
    pub quads: Range<u32>,
    pixels: u64,
}

impl Batch {
    /// Takes in the batch that follows, unless one of them would be made much slower.
    fn absorb(&mut self, next: &Self) -> bool {
        let (a, b) = (self.style, next.style);
        let source = if a.source == Binding::Any { b.source } else { a.source };
        let style = Style { source, shader: a.shader.max(b.shader), opaque: a.opaque && b.opaque, ..a };
        let suits = |batch: &Self| {
            batch.pixels < WORTH_A_CALL || (batch.style.shader, batch.style.blend()) == (style.shader, style.blend())
        };
        let joins = (a.kind, a.depth, a.blend) == (b.kind, b.depth, b.blend)
            && [Binding::Any, source].contains(&b.source)
            && suits(self)
            && suits(next);
        if joins {
            *self = Self { style, quads: self.quads.start..next.quads.end, pixels: self.pixels + next.pixels };
        }
        joins
    }
}

#[derive(Default)]
pub(super) struct Plan {
    /// By [`Kind`].
    pub quads: [Vec<Quad>; 3],
    pub batches: Vec<Batch>,
    scopes: Vec<Scope>,
    occlusion: Occlusion,
}

struct Scope {
    outer_clip: Rect,
    /// A group's opacity and blend mode.
    group: Option<(u8, Blend)>,
}

pub(super) struct Planner<'a> {
    plan: &'a mut Plan,
    gpu: &'a Gpu,
    atlas: &'a mut Atlas,
    list: &'a DisplayList,
    pictures: &'a Pictures,
    kind: Kind,
    depth: usize,
    clip: Rect,
}

impl<'a> Planner<'a> {
    pub fn new(
        plan: &'a mut Plan,
        gpu: &'a Gpu,
        atlas: &'a mut Atlas,
        list: &'a DisplayList,
        pictures: &'a Pictures,
    ) -> Self {
        plan.quads.iter_mut().for_each(Vec::clear);
        plan.batches.clear();
        plan.scopes.clear();
        Self { plan, gpu, atlas, list, pictures, kind: Kind::Backdrop, depth: 0, clip: whole(list.size) }
    }

    /// Draws part of the backdrop. That starts with the background, unless the frame has been cleared to it.
    pub fn patch(&mut self, backdrop: &Backdrop, patch: Rect, background: Option<Pixel>) {
        self.clip = patch;
        if let Some(color) = background {
            self.fill(patch, color, (color != Pixel::CLEAR).then_some(Blend::Normal));
        }
        self.clip = patch.intersect(backdrop.clip);
        if let Some(color) = backdrop.fill {
            self.fill(patch, color, Some(Blend::Normal));
        }
        backdrop.blocks().for_each(|block| self.tiles(block));
    }

    /// Plans the list, less what its first `drawn` items draw.
    pub fn finish(mut self, drawn: usize) {
        self.clip = whole(self.list.size);
        for (index, item) in self.list.items.iter().enumerate() {
            self.kind = if matches!(item, Item::Tiles(_)) { Kind::Tiles } else { Kind::Loose };
            match item {
                Item::Clip(rect) => self.open(*rect, None),
                _ if index < drawn => {}
                Item::Picture(blit) => self.picture(blit),
                Item::Tiles(index) => self.tiles(&self.list.blocks[*index as usize]),
                &Item::Fill { rect, color, blend } => self.fill(rect, color, Some(blend)),
                &Item::Group { rect, opacity, blend } => self.open(rect, Some((opacity, blend))),
                Item::EndClip | Item::EndGroup => self.close(),
            }
        }
        self.plan.drop_hidden(self.atlas, self.list);
        self.plan.batches.dedup_by(|next, batch| batch.absorb(next));
    }

    fn open(&mut self, rect: Rect, group: Option<(u8, Blend)>) {
        let group = group.filter(|_| self.depth < MAX_GROUP_DEPTH);
        self.plan.scopes.push(Scope { outer_clip: self.clip, group });
        self.clip = self.clip.intersect(rect);
        if group.is_some() {
            self.depth += 1;
            self.fill(self.clip, Pixel::CLEAR, None);
        }
    }

    fn close(&mut self) {
        let Some(scope) = self.plan.scopes.pop() else { return };
        let area = std::mem::replace(&mut self.clip, scope.outer_clip);
        let Some((opacity, blend)) = scope.group else { return };
        let source = Binding::Group(self.depth);
        self.depth -= 1;
        if !area.is_empty() {
            let quad = Quad::stretched(area, area, Filter::Nearest, Pixel::WHITE.scaled(opacity), self.list.size);
            self.plan.push(self.style(source, Shader::Tinted, Some(blend), false), quad, area);
        }
    }

    fn fill(&mut self, rect: Rect, color: Pixel, blend: Option<Blend>) {
        let area = rect.intersect(self.clip);
        if !area.is_empty() {
            let style = self.style(Binding::Any, Shader::Tinted, blend, color.alpha() == 255);
            self.plan.push(style, Quad::fill(area, color, self.list.size), area);
        }
    }

    fn tiles(&mut self, block: &TileBlock) {
        if block.bounds().intersect(self.clip).is_empty() {
            return;
        }
        let mut edges = [0; 65];
        (0..=block.size.x).for_each(|column| edges[column as usize] = block.column_edge(column));
        let (tint, filter, edges) = (block.tint, block.filter, &edges[..=block.size.x as usize]);
        let first = edges.partition_point(|&edge| edge <= self.clip.x).saturating_sub(1);
        let edges = &edges[first..edges.len().min(edges.partition_point(|&edge| edge < self.clip.right()) + 1)];
        for (row, cells) in (0..).zip(self.list.cells_of(block).chunks(block.size.x as usize)) {
            let (top, bottom) = (block.row_edge(row), block.row_edge(row + 1));
            if top.max(self.clip.y) >= bottom.min(self.clip.bottom()) {
                continue;
            }
            for (cell, sides) in cells[first..].iter().zip(edges.windows(2)) {
                let Some((picture, transform)) = cell.get() else { continue };
                let rect = Rect::from_edges(sides[0], top, sides[1], bottom);
                self.picture(&Blit { picture, rect, rotation: 0.0, tint, transform, blend: Blend::Normal, filter });
            }
        }
    }

    #[inline]
    fn picture(&mut self, blit: &Blit) {
        let area = blit.bounds().intersect(self.clip);
        if area.is_empty() {
            return;
        }
        let style = self.style(Binding::Any, Shader::Plain, Some(blit.blend), false);
        let Some((entry, pages)) = self.atlas.find(self.gpu, blit.picture, self.pictures) else { return };
        let mapping = Mapping::new(blit, entry.size, area);
        let is_cut = entry.pieces.len() > 1;
        let opaque = entry.opaque && !is_cut && blit.rotation == 0.0 && blit.tint.alpha() == 255;
        if (style.kind, style.depth, blit.transform) == (Kind::Loose, 0, Transform::Identity)
            && mapping.shader <= Shader::Tinted
            && blit.blend != Blend::Erase
            && !(is_cut || entry.mask.is_empty())
        {
            self.plan.occlusion.candidates.push(Candidate {
                quad: self.plan.quads[Kind::Loose as usize].len(),
                picture: blit.picture,
                area,
                first_texel: IVec2::new(area.x - blit.rect.x, area.y - blit.rect.y),
                hides: blit.blend == Blend::Normal && blit.tint.alpha() == 255,
            });
        }
        for index in 0..entry.pieces.len() {
            let onto_piece = is_cut.then(|| mapping.onto(entry.pieces[index].0));
            let Some(mapping) = onto_piece.as_ref().map_or(Some(&mapping), Option::as_ref) else { continue };
            let spot = entry.spot(self.gpu, pages, index);
            let style = Style { source: Binding::Page(spot.page), shader: mapping.shader, opaque, ..style };
            self.plan.push(style, mapping.quad(spot.texels, blit.tint, self.list.size), area);
        }
    }

    fn style(&self, source: Binding, shader: Shader, blend: Option<Blend>, opaque: bool) -> Style {
        Style { kind: self.kind, depth: self.depth, source, shader, blend, opaque }
    }
}

impl Plan {
    fn drop_hidden(&mut self, atlas: &Atlas, list: &DisplayList) {
        if self.occlusion.candidates.is_empty() {
            return;
        }
        let quads = &mut self.quads[Kind::Loose as usize];
        self.occlusion.trim(quads, atlas, list.size);
        let mut end = 0;
        for batch in self.batches.iter_mut().filter(|batch| batch.style.kind == Kind::Loose) {
            let shown = batch.quads.clone().filter(|&index| !quads[index as usize].is_empty()).count() as u32;
            batch.quads = end..end + shown;
            end += shown;
        }
        quads.retain(|quad| !quad.is_empty());
        self.batches.retain(|batch| !batch.quads.is_empty());
    }

    #[inline]
    fn push(&mut self, style: Style, quad: Quad, area: Rect) {
        if style.depth == 0 && style.blend == Some(Blend::Erase) {
            return;
        }
        let (quads, pixels) = (&mut self.quads[style.kind as usize], area.w as u64 * area.h as u64);
        quads.push(quad);
        let end = quads.len() as u32;
        match self.batches.last_mut() {
            Some(batch) if batch.style == style => (batch.quads.end, batch.pixels) = (end, batch.pixels + pixels),
            _ => self.batches.push(Batch { style, quads: end - 1..end, pixels }),
        }
    }
}
