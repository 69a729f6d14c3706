//! Sprites that are carried by others. A child has a real position, which is set again whenever its parent changes.

use super::rig::Bearing;
use super::{Sprite, SpriteId};
use crate::world::movement::within_limits;
use crate::{Arena, Result, World};
use glam::DVec2;
use gondwana_formats::limits;

/// A sprite, its children, theirs and so on.
const MOST_GENERATIONS: usize = 32;
const LARGEST_FAMILY: usize = 4096;

impl Sprite {
    #[doc(hidden)]
    #[inline]
    pub fn parent(&self) -> Option<SpriteId> {
        self.rig.as_ref()?.parent
    }

    /// In the order in which they were added. Removed ones stay until they are swept.
    #[doc(hidden)]
    pub fn children(&self) -> &[SpriteId] {
        &self.rig().children
    }

    /// A sprite, its parent, and so on.
    pub(crate) fn line_of(id: SpriteId, sprites: &Arena<Self>) -> impl Iterator<Item = SpriteId> {
        std::iter::successors(Some(id), |&id| sprites[id].parent())
    }

    pub(crate) fn root_of(id: SpriteId, sprites: &Arena<Self>) -> SpriteId {
        Self::line_of(id, sprites).last().unwrap_or(id)
    }

    pub(crate) fn forget_freed_children(id: SpriteId, sprites: &mut Arena<Self>) {
        let Some(children) = sprites.get(id).map(Self::children) else { return };
        let children = children.iter().copied().filter(|&child| sprites.get(child).is_some()).collect();
        sprites[id].rig_mut().children = children;
    }
}

impl World {
    /// A child goes to its parent's layer. One that is let go stays where it is.
    #[doc(hidden)]
    pub fn set_parent(&mut self, id: SpriteId, parent: Option<SpriteId>) -> Result<()> {
        if self.sprites[id].removed || self.sprites[id].parent() == parent {
            return Ok(());
        }
        if let Some(parent) = parent {
            if Sprite::line_of(parent, &self.sprites).any(|elder| elder == id) {
                return Err("a sprite cannot be its own parent or ancestor".into());
            }
            if Sprite::line_of(parent, &self.sprites).count() + self.generations_from(id) > MOST_GENERATIONS {
                return Err(format!("past the limit of {MOST_GENERATIONS} sprites that carry one another"));
            }
            let root = Sprite::root_of(parent, &self.sprites);
            if root != Sprite::root_of(id, &self.sprites)
                && self.count_from(root) + self.count_from(id) > LARGEST_FAMILY
            {
                return Err(format!("past the limit of {LARGEST_FAMILY} sprites in a family"));
            }
            if self.layers[self.sprites[parent].layer].scene != self.layers[self.sprites[id].layer].scene {
                return Err("that sprite is in another scene".into());
            }
        }
        if let Some(old) = self.sprites[id].rig_mut().parent.take() {
            self.sprites[old].rig_mut().children.retain(|&child| child != id);
        }
        self.sprites[id].rig_mut().inherited = Bearing::UPRIGHT;
        if let Some(parent) = parent {
            self.transfer_sprite(id, self.sprites[parent].layer);
            self.sprites[id].rig_mut().parent = Some(parent);
            self.sprites[parent].rig_mut().children.push(id);
            self.scene_of_mut(id).has_families = true;
            self.share_fate(id.into(), parent.into());
        }
        self.pose_family(id);
        Ok(())
    }

    fn generations_from(&self, id: SpriteId) -> usize {
        1 + self.sprites[id].children().iter().map(|&child| self.generations_from(child)).max().unwrap_or(0)
    }

    fn count_from(&self, id: SpriteId) -> usize {
        1 + self.sprites[id].children().iter().map(|&child| self.count_from(child)).sum::<usize>()
    }

    /// The first of a sprite's family, and what sorts the family as it is drawn.
    pub(super) fn place_in_family(&self, id: SpriteId) -> (&Sprite, Vec<(i8, i32, u64)>) {
        let line = Sprite::line_of(id, &self.sprites).map(|id| &self.sprites[id]).filter(|it| it.parent().is_some());
        let mut steps =
            Vec::from_iter(line.map(|it| (if it.rig().is_behind { -1 } else { 1 }, it.figure.z, it.serial)));
        steps.reverse();
        steps.extend((self.sprites[id].rig.is_some()).then_some((0, 0, 0)));
        (&self.sprites[Sprite::root_of(id, &self.sprites)], steps)
    }

    /// Follows a change to how a sprite lies or looks.
    #[doc(hidden)]
    #[inline]
    pub fn follow_pose(&mut self, id: SpriteId) {
        if self.sprites[id].rig.is_some() {
            self.take_in_move(id);
            self.pose_family(id);
        }
    }

    /// Adds to a child's offset how far anything but its parent has moved it.
    pub(super) fn take_in_move(&mut self, id: SpriteId) {
        let (sprite, rig) = (&self.sprites[id], self.sprites[id].rig());
        if rig.parent.is_some() && sprite.position != rig.placed_at {
            let (grid, far) = (&self.layers[sprite.layer].grid, DVec2::splat(limits::PIXELS.into()));
            let moved = rig.inherited.carry_back(grid.project(sprite.position) - grid.project(rig.placed_at));
            let (position, rig) = (sprite.position, self.sprites[id].rig_mut());
            (rig.offset, rig.placed_at) = ((rig.offset + moved).clamp(-far, far), position);
        }
    }

    /// Puts a sprite at its place on its parent, if it has one, and its descendants at theirs.
    pub(super) fn pose_family(&mut self, id: SpriteId) {
        if let Some(parent) = self.sprites[id].parent() {
            let [parent, child] = self.sprites.pair_mut(parent, id);
            let (grid, inherited) = (&self.layers[parent.layer].grid, parent.bearing());
            child.rig_mut().inherited = inherited;
            let pivot_of = |sprite: &Sprite| sprite.shape(grid).min + sprite.pivot_as_borne(sprite.bearing());
            // In whole pixels, so that the two are rounded alike and never shift against each other.
            let apart = (pivot_of(parent) + inherited.carry(child.rig().offset) - pivot_of(child) + 0.5).floor();
            child.position = within_limits(grid.moved_by_pixels(parent.position, apart));
            (child.rig_mut().placed_at, child.stride) = (child.position, parent.stride);
        }
        for place in 0..self.sprites[id].children().len() {
            self.pose_family(self.sprites[id].children()[place]);
        }
    }

    /// Puts every child of the open scene at its place. With `keeps_moves`, what has moved one counts for its offset.
    #[doc(hidden)]
    pub fn pose_families(&mut self, keeps_moves: bool) {
        let scene = &self.scenes[self.open_scene];
        if !scene.has_families {
            return;
        }
        let rigged = Vec::from_iter(scene.sprites.iter().copied().filter(|&id| self.sprites[id].rig.is_some()));
        rigged.iter().filter(|_| keeps_moves).for_each(|&id| self.take_in_move(id));
        for id in rigged {
            if self.sprites[id].parent().is_none() {
                self.pose_family(id);
            }
        }
    }
}
