//! Sprites of one layer that are placed as a group. Each stays an ordinary sprite.

use super::{LayerId, SpriteId};
use crate::base::arena::Id;
use crate::base::digest::Digest;
use crate::base::sequence::Sequence;
use crate::{Area, Object, Piece, Result, World};
use glam::DVec2;
use gondwana_formats::named_enum;

pub type CompositeId = Id<Composite>;

named_enum! {
    /// The point of a composite's rectangle that is its position.
    pub enum CompositeAnchor as "anchor" {
        TopLeft = "top_left",
        Center = "center",
    }
}

#[derive(Clone)]
pub struct Composite {
    pub anchor: CompositeAnchor,
    children: Box<Sequence<SpriteId>>,
    /// That of the last child to be added. The composite is removed with it.
    layer: Option<LayerId>,
    pub(crate) removed: bool,
}

impl Composite {
    pub fn children(&self) -> &[SpriteId] {
        self.children.as_slice()
    }

    /// The layer that its children are on, if it has any.
    pub fn layer(&self) -> Option<LayerId> {
        self.layer.filter(|_| !self.children.is_empty())
    }

    pub(super) fn detach(&mut self, child: SpriteId) {
        self.children.remove(child);
    }
}

impl World {
    pub fn add_composite(&mut self) -> CompositeId {
        let anchor = CompositeAnchor::TopLeft;
        self.composites.insert(Composite { anchor, children: Box::default(), layer: None, removed: false })
    }

    /// Says whether the sprite is new to the composite.
    pub fn add_to_composite(&mut self, id: CompositeId, child: SpriteId) -> Result<bool> {
        let (composite, layer) = (&mut self.composites[id], self.sprites[child].layer);
        if composite.layer().is_some_and(|shared| shared != layer) {
            return Err("a composite's sprites must all be on one layer".into());
        }
        let is_new = composite.children.push(child);
        composite.layer = Some(layer);
        self.share_fate(id.into(), layer.into());
        Ok(is_new)
    }

    pub fn detach_from_composite(&mut self, id: CompositeId, child: SpriteId) {
        self.composites[id].detach(child);
    }

    /// The union of the children's draw rectangles, if there are any.
    pub fn composite_rect(&self, id: CompositeId) -> Option<Area> {
        self.composites[id].children().iter().map(|&child| self.draw_rect(Piece::Sprite(child))).reduce(Area::union)
    }

    /// In cells; (0, 0) with no children.
    pub fn composite_position(&self, id: CompositeId) -> DVec2 {
        let composite = &self.composites[id];
        composite.layer.zip(self.composite_rect(id)).map_or(DVec2::ZERO, |(layer, rect)| {
            self.layers[layer].grid.unproject(match composite.anchor {
                CompositeAnchor::TopLeft => rect.min,
                CompositeAnchor::Center => rect.center(),
            })
        })
    }

    /// Teleports every child by the same number of cells.
    pub fn shift_composite(&mut self, id: CompositeId, cells: DVec2) {
        for index in 0..self.composites[id].children().len() {
            let child = self.composites[id].children()[index];
            self.place_sprite(child, self.sprites[child].position + cells);
        }
    }

    pub(crate) fn composites_on(&self, layer: LayerId) -> impl Iterator<Item = Object> {
        self.composites.iter().filter(move |(_, composite)| composite.layer == Some(layer)).map(|(id, _)| id.into())
    }

    pub(crate) fn forget_freed_members(&mut self) {
        for composite in self.composites.values_mut() {
            composite.children.retain(|child| self.sprites.get(child).is_some());
        }
    }

    pub(crate) fn digest_composites(&self, digest: &mut Digest) {
        for (_, composite) in self.composites.iter() {
            digest.add((composite.anchor, composite.children(), composite.removed));
        }
    }
}
