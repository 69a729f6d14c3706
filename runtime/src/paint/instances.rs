//! Stages image instances.

use super::Canvas;
use super::drawings::Placed;
use super::lens::turn;
use crate::base::geometry::{Area, wrap_into};
use crate::render::{Blend, Blit, Item};
use crate::{Drawing, Instances};
use gondwana_formats::Transform;

/// Holds an area however it is turned about its centre.
fn swept(area: Area) -> Area {
    area.padded(area.size().max_element() * 0.71 - area.size().min_element() / 2.0)
}

impl Canvas<'_> {
    /// Where the instances can show: in the drawing's bounds, or with none wherever they are.
    pub(super) fn reach_of_instances(&self, drawing: &Drawing, instances: &Instances) -> Area {
        if drawing.size_is_given {
            return drawing.area();
        }
        let areas = instances.members.iter().map(|&id| swept(self.instances[id].area(instances.frame, self.library)));
        areas.reduce(Area::union).unwrap_or_default()
    }

    pub(super) fn stage_instances(&mut self, placed: &Placed, instances: &Instances) {
        let &Placed { drawing, area, lens, rank, turn: of_groups } = placed;
        let (offset, alpha, blend) = (area.min - drawing.position, lens.alpha(drawing.opacity), drawing.blend);
        let (rect, seen) = match drawing.size_is_given {
            true => (lens.rect(placed.around(area)), lens.seen.shared_with(placed.around(area))),
            false => (lens.clip, lens.seen),
        };
        // With any other blend they must meet what is beneath them one by one, or they would not build up.
        let (open, close, inner, opacity) = match alpha < 255 && blend == Blend::Normal {
            true => (Item::Group { rect, opacity: alpha, blend }, Item::EndGroup, &lens.opaque(), 1.0),
            false => (Item::Clip(rect), Item::EndClip, lens, drawing.opacity),
        };
        let (seen, filter) = (seen.grown(lens.one_pixel()), instances.filter.unwrap_or(self.filter));
        self.order.stage(rank, open);
        for instance in instances.members.iter().map(|&id| &self.instances[id]) {
            let Some(frame) = instance.frame.or(instances.frame) else { continue };
            let area = instance.area(Some(frame), self.library).shifted(offset);
            let (area, rotation) =
                of_groups.map_or((area, instance.rotation), |by| (by.carry(area), instance.rotation + by.degrees));
            if instance.visible && !instance.removed && !area.is_empty() && swept(area).overlaps(seen) {
                let blit = Blit {
                    picture: self.library[frame].picture,
                    rect: lens.rect(area),
                    rotation: if rotation == 0.0 { 0.0 } else { turn(wrap_into(rotation, 360.0)) },
                    tint: inner.tint(instance.tint, instance.opacity * opacity),
                    transform: Transform::Identity,
                    blend,
                    filter,
                };
                self.order.stage(rank, Item::Picture(blit));
            }
        }
        self.order.stage(rank, close);
    }
}
