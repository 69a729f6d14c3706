//! Many small pictures in one drawing, each with its own place, velocity and spin.

use super::{Content, Drawing, DrawingId};
use crate::base::arena::Id;
use crate::base::digest::Digest;
use crate::base::geometry::{Area, wrap_into};
use crate::world::movement::within_limits;
use crate::{Arena, FrameId, Library, Result, World};
use glam::DVec2;
use gondwana_formats::{Color, Filter, limits};

pub type InstanceId = Id<Instance>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Instances {
    /// For those that have none of their own.
    pub frame: Option<FrameId>,
    /// With none, the game's.
    pub filter: Option<Filter>,
    /// In draw order. Those that have been removed stay until they are swept.
    pub(crate) members: Vec<InstanceId>,
    /// How many of the members have been removed.
    removed: usize,
}

#[derive(Clone)]
pub struct Instance {
    /// Its top-left, in its surface's pixels.
    pub position: DVec2,
    /// With none, its frame's.
    pub size: Option<DVec2>,
    pub velocity: DVec2,
    /// Degrees clockwise about its centre.
    pub rotation: f64,
    /// Degrees a second.
    pub spin: f64,
    pub frame: Option<FrameId>,
    pub tint: Color,
    pub opacity: f64,
    pub visible: bool,
    owner: DrawingId,
    pub(crate) removed: bool,
}

impl Instance {
    pub fn owner(&self) -> DrawingId {
        self.owner
    }

    /// `fallback` is its drawing's frame.
    pub(crate) fn area(&self, fallback: Option<FrameId>, library: &Library) -> Area {
        let natural = || Some(library[self.frame.or(fallback)?].size.as_dvec2());
        Area::new(self.position, self.size.or_else(natural).unwrap_or_default())
    }
}

impl Instances {
    /// In all drawings together.
    const MOST: usize = limits::SPRITES;

    pub(super) fn digest(&self, instances: &Arena<Instance>, digest: &mut Digest) {
        digest.add((self.frame, self.filter, self.members.len()));
        for instance in self.members.iter().map(|&id| &instances[id]) {
            digest.add((instance.frame, instance.tint, instance.visible, instance.removed));
            digest.points([instance.position, instance.size.unwrap_or(DVec2::NEG_ONE), instance.velocity]);
            digest.numbers([instance.rotation, instance.spin, instance.opacity]);
        }
    }
}

impl Drawing {
    pub fn instances(&self) -> Option<&Instances> {
        if let Content::Instances(instances) = &self.content { Some(instances) } else { None }
    }

    pub fn instances_mut(&mut self) -> Option<&mut Instances> {
        if let Content::Instances(instances) = &mut self.content { Some(instances) } else { None }
    }

    pub(crate) fn instance_ids(&self) -> &[InstanceId] {
        self.instances().map_or(&[], |instances| &instances.members)
    }
}

impl World {
    /// Refuses `count` more instances if that is past the limit.
    pub fn check_room_for_instances(&self, count: usize) -> Result<()> {
        match self.instances.count() + count > Instances::MOST {
            true => Err(format!("past the limit of {} image instances", Instances::MOST)),
            false => Ok(()),
        }
    }

    /// A new instance at the drawing's position, above its others.
    pub fn add_instance(&mut self, owner: DrawingId) -> Result<InstanceId> {
        self.check_room_for_instances(1)?;
        let position = self.drawings[owner].position;
        let instances = self.drawings[owner].instances_mut().ok_or("this drawing cannot have instances")?;
        let id = self.instances.insert(Instance {
            position,
            size: None,
            velocity: DVec2::ZERO,
            rotation: 0.0,
            spin: 0.0,
            frame: None,
            tint: Color::WHITE,
            opacity: 1.0,
            visible: true,
            owner,
            removed: false,
        });
        instances.members.push(id);
        Ok(id)
    }

    /// In draw order, without those that have been removed.
    pub fn instances_of(&self, id: DrawingId) -> impl Iterator<Item = InstanceId> {
        self.drawings[id].instance_ids().iter().copied().filter(|&id| !self.instances[id].removed)
    }

    pub fn instance_count(&self, id: DrawingId) -> usize {
        self.drawings[id].instances().map_or(0, |instances| instances.members.len() - instances.removed)
    }

    pub fn is_instance_valid(&self, id: InstanceId) -> bool {
        self.instances.get(id).is_some_and(|instance| !instance.removed && !self.drawings[instance.owner].removed)
    }

    /// The frame that it shows: its own, or else its drawing's.
    pub fn instance_frame(&self, id: InstanceId) -> Option<FrameId> {
        let instance = &self.instances[id];
        instance.frame.or_else(|| self.drawings[instance.owner].instances()?.frame)
    }

    pub fn instance_area(&self, id: InstanceId) -> Area {
        self.instances[id].area(self.instance_frame(id), &self.library)
    }

    /// It can be read until the next sweep.
    pub fn remove_instance(&mut self, id: InstanceId) {
        let Some(instance) = self.instances.get_mut(id).filter(|instance| !instance.removed) else { return };
        instance.removed = true;
        let Some(instances) = self.drawings[instance.owner].instances_mut() else { return };
        instances.removed += 1;
        if instances.removed == 1 {
            self.removals.thinned.push(instance.owner);
        }
    }

    pub(crate) fn sweep_instances(&mut self) {
        for id in self.removals.thinned.drain(..) {
            let Some(instances) = self.drawings.get_mut(id).and_then(Drawing::instances_mut) else { continue };
            instances.removed = 0;
            instances.members.retain(|&id| !self.instances[id].removed || self.instances.remove(id).is_none());
        }
    }

    pub(super) fn step_instances(&mut self, id: DrawingId, dt: f64) {
        let Some(instances) = self.drawings[id].instances() else { return };
        for &id in &instances.members {
            let instance = &mut self.instances[id];
            let position = instance.position + instance.velocity * dt;
            instance.position = within_limits(position);
            if instance.spin != 0.0 {
                instance.rotation = wrap_into(instance.rotation + instance.spin * dt, 360.0);
            }
        }
        self.drawing_report.stepped_instances.push((id, dt));
    }
}
