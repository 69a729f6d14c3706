//! Groups: drawings that show nothing, and pass their position and presentation on to their children.
//!
//! A child's position is in its surface's pixels, like any other. Moving a group places the children; the rest is
//! combined when they are painted, so a child keeps its own `visible`, `z` and `opacity`.

use super::{Content, Drawing, DrawingId};
use crate::base::digest::Digest;
use crate::base::geometry::Area;
use crate::base::sequence::Sequence;
use crate::{Arena, Result, World};
use glam::DVec2;
use gondwana_formats::limits;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    children: Box<Sequence<DrawingId>>,
    /// Where the group was when it last placed its children.
    origin: DVec2,
}

#[derive(Clone, Copy)]
pub(crate) struct Membership {
    pub group: DrawingId,
    /// Kept, and not worked out at each move, so that rounding never builds up.
    offset: DVec2,
}

impl Drawing {
    /// The group that it is in.
    pub fn group(&self) -> Option<DrawingId> {
        self.membership.map(|membership| membership.group)
    }

    /// Those that have been removed are listed until they are swept.
    pub(crate) fn children(&self) -> &[DrawingId] {
        if let Content::Group(group) = &self.content { group.children.as_slice() } else { &[] }
    }

    /// Its area. That of a group with no size of its own holds its children's.
    pub fn bounds(&self, drawings: &Arena<Self>) -> Area {
        self.occupied(drawings).unwrap_or_else(|| self.area())
    }

    fn occupied(&self, drawings: &Arena<Self>) -> Option<Area> {
        if self.size_is_given || !matches!(self.content, Content::Group(_)) {
            return Some(self.area());
        }
        let children = self.children().iter().map(|&id| &drawings[id]).filter(|child| !child.removed);
        children.filter_map(|child| child.occupied(drawings)).reduce(Area::union)
    }
}

impl Group {
    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.add(self.children.as_slice());
    }
}

impl World {
    /// A group's children, in the order added.
    pub fn group_children(&self, id: DrawingId) -> impl Iterator<Item = DrawingId> {
        self.drawings[id].children().iter().copied().filter(|&child| !self.drawings[child].removed)
    }

    /// With no `offset` from the group's position, the child stays where it is. If either is removed, nothing happens.
    pub fn add_to_group(&mut self, id: DrawingId, child: DrawingId, offset: Option<DVec2>) -> Result<()> {
        if self.drawings[id].removed || self.drawings[child].removed {
            return Ok(());
        }
        self.check_child(id, child)?;
        self.carry_children(id);
        let origin = self.drawings[id].position;
        offset.into_iter().for_each(|offset| self.place_drawing(child, origin + offset));
        let offset = offset.unwrap_or(self.drawings[child].position - origin);
        if self.drawings[child].membership.replace(Membership { group: id, offset }).is_none()
            && let Content::Group(group) = &mut self.drawings[id].content
        {
            group.children.push(child);
        }
        Ok(())
    }

    fn check_child(&self, id: DrawingId, child: DrawingId) -> Result<()> {
        let lineage = || std::iter::successors(Some(id), |&id| self.drawings[id].group());
        if !matches!(self.drawings[id].content, Content::Group(_)) {
            Err("only a group can have children".into())
        } else if self.drawings[child].surface != self.drawings[id].surface {
            Err("a group's children must be on the same layer or view as the group".into())
        } else if lineage().any(|ancestor| ancestor == child) {
            Err("a group cannot hold itself, or a group that it is in".into())
        } else if self.drawings[child].group().is_some_and(|group| group != id) {
            Err("the drawing is already in another group; detach it from that one first".into())
        } else if lineage().count() + self.levels_of_groups(child) > limits::NESTING {
            Err(format!("past the limit of {} groups inside one another", limits::NESTING))
        } else {
            Ok(())
        }
    }

    fn levels_of_groups(&self, id: DrawingId) -> usize {
        let Content::Group(group) = &self.drawings[id].content else { return 0 };
        1 + group.children.as_slice().iter().map(|&child| self.levels_of_groups(child)).max().unwrap_or(0)
    }

    /// Leaves the child where it is. One that is not in the group is ignored.
    pub fn detach_from_group(&mut self, id: DrawingId, child: DrawingId) {
        if self.drawings[child].membership.take_if(|membership| membership.group == id).is_some()
            && let Content::Group(group) = &mut self.drawings[id].content
        {
            group.children.remove(child);
        }
    }

    /// Brings the children of a group that has moved along with it.
    pub(crate) fn carry_children(&mut self, id: DrawingId) {
        let Drawing { position: to, content: Content::Group(group), .. } = &mut self.drawings[id] else { return };
        let (from, to) = (std::mem::replace(&mut group.origin, *to), *to);
        if from == to {
            return;
        }
        for index in 0..group.children.as_slice().len() {
            let child = self.drawings[id].children()[index];
            let Drawing { position, membership: Some(membership), motion, .. } = &mut self.drawings[child] else {
                continue;
            };
            if motion.as_mut().is_some_and(|motion| !motion.carry(to - from)) {
                continue;
            }
            if *position != from + membership.offset {
                membership.offset = *position - from;
            }
            let place = to + membership.offset;
            self.place_drawing(child, place);
        }
    }
}

/// Drops from a group the children that have been freed.
pub(crate) fn prune_group(drawings: &mut Arena<Drawing>, id: DrawingId) {
    let Some(group) = drawings.get(id) else { return };
    let freed = Vec::from_iter(group.children().iter().copied().filter(|&child| drawings.get(child).is_none()));
    if let Content::Group(group) = &mut drawings[id].content {
        freed.into_iter().for_each(|child| group.children.remove(child));
    }
}
