//! The collision settings that tiles and sprites share.

use super::CollisionFilter;
use crate::assets::library::{BodyShape, Frame};
use gondwana_formats::{CollisionType, Edges};
use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Collider {
    pub(crate) kind: CollisionType,
    /// In the artwork's own orientation.
    pub(crate) insets: Edges,
    /// With none, a tile takes its layer's and a sprite meets nothing.
    pub filter: Option<CollisionFilter>,
    pub immovable: bool,
    pub one_way: bool,
    pub(crate) kind_by_frame: bool,
    pub(crate) insets_by_frame: bool,
    kind_set_by_hand: bool,
    insets_set_by_hand: bool,
    pub(crate) shape: BodyShape,
    shape_set_by_hand: bool,
    /// Whether a platformer's controller can climb it.
    pub is_ladder: bool,
}

impl Hash for Collider {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, self.insets, self.filter, self.immovable, self.one_way).hash(state);
        (self.kind_by_frame, self.insets_by_frame, self.kind_set_by_hand, self.insets_set_by_hand).hash(state);
        if self.shape != BodyShape::RECT || self.is_ladder {
            (self.shape, self.is_ladder).hash(state);
        }
    }
}

impl Collider {
    pub fn kind(&self) -> CollisionType {
        self.kind
    }

    pub fn set_kind(&mut self, kind: CollisionType) {
        (self.kind, self.kind_set_by_hand) = (kind, true);
    }

    pub fn insets(&self) -> Edges {
        self.insets
    }

    pub fn set_insets(&mut self, insets: Edges) {
        (self.insets, self.insets_set_by_hand) = (insets, true);
    }

    pub(crate) fn set_shape(&mut self, shape: BodyShape) {
        (self.shape, self.shape_set_by_hand) = (shape, true);
    }

    /// Takes a frame's shape, and follows edits to it again.
    pub(crate) fn take_shape_of(&mut self, frame: &Frame) {
        (self.shape, self.shape_set_by_hand) = (frame.shape, false);
    }

    pub fn kind_by_frame(&self) -> bool {
        self.kind_by_frame
    }

    pub fn insets_by_frame(&self) -> bool {
        self.insets_by_frame
    }

    /// Takes the edits to the shown frame, for what follows the frame or came from it.
    pub(crate) fn follow_edit(&mut self, old: &Frame, new: &Frame) {
        if old.collision != new.collision
            && (self.kind_by_frame || (!self.kind_set_by_hand && self.kind == old.collision))
        {
            self.kind = new.collision;
        }
        if old.insets != new.insets && (self.insets_by_frame || (!self.insets_set_by_hand && self.insets == old.insets))
        {
            self.insets = new.insets;
        }
        if !self.shape_set_by_hand && self.shape == old.shape {
            self.shape = new.shape;
        }
    }

    /// Takes what it should from a frame that is now shown. The first frame supplies whatever was not set by hand.
    pub(crate) fn adopt(&mut self, frame: &Frame, is_first: bool) {
        if self.kind_by_frame || (is_first && !self.kind_set_by_hand) {
            self.kind = frame.collision;
        }
        if self.insets_by_frame || (is_first && !self.insets_set_by_hand) {
            self.insets = frame.insets;
        }
        if !self.shape_set_by_hand && (self.insets_by_frame || is_first) {
            self.shape = frame.shape;
        }
    }
}
