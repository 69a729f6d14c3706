//! A view's part of the world's hash.

use super::camera::Pan;
use super::{CameraBounds, View};
use crate::base::digest::Digest;
use crate::world::movement::FollowTarget;
use std::mem::discriminant;

impl View {
    /// A zoom in progress shows in the next tick's `zoom`.
    pub(crate) fn digest(&self, digest: &mut Digest) {
        self.look.digest(digest);
        let camera = &self.camera;
        digest.add((self.rect, self.z, self.visible, self.background, &self.layers, self.zooming.is_some()));
        digest.numbers([camera.position.x, camera.position.y, self.zoom]);
        digest.add((discriminant(&camera.bounds), camera.pan.is_some(), camera.follow.is_some()));
        if camera.rotation != 0.0 || self.is_sharp {
            digest.add((camera.rotation.to_bits(), self.is_sharp));
        }
        self.canvas.iter().for_each(|canvas| digest.add(canvas.digest));
        camera.layer.into_iter().for_each(|layer| digest.add(layer));
        if let CameraBounds::Fixed(area) = camera.bounds {
            digest.points([area.min, area.max]);
        }
        match &camera.pan {
            Some((goal, Pan::Rate(rate))) => digest.numbers([goal.x, goal.y, *rate]),
            Some((goal, Pan::Timed { from, ramp })) => {
                digest.numbers([goal.x, goal.y, from.x, from.y, ramp.duration, ramp.elapsed]);
            }
            None => {}
        }
        if let Some(follow) = camera.follow {
            digest.add((discriminant(&follow.target), follow.axis));
            digest.numbers([follow.rate, follow.anchor.x, follow.anchor.y]);
            follow.dead_zone.into_iter().for_each(|zone| digest.points([zone.min, zone.max]));
            if let FollowTarget::Object(id) = follow.target {
                digest.add(id);
            }
        }
    }
}
