//! The drawings' part of a tick, apart from their movement.

use super::{DrawingId, Transition};
use crate::World;

/// What the last step did that a script may have to follow up.
#[derive(Clone, Default)]
pub struct DrawingReport {
    pub completed: Vec<(DrawingId, Transition)>,
    /// The drawings whose instances moved, each with the seconds that passed for it.
    pub stepped_instances: Vec<(DrawingId, f64)>,
}

impl World {
    /// The drawings of the open scene's layers, then those of the views.
    pub(crate) fn stepped_drawings(&self) -> impl Iterator<Item = &DrawingId> {
        let of_layers = self.layers_of(self.open_scene).flat_map(|(_, layer)| &layer.drawings);
        of_layers.chain(self.view_order.iter().flat_map(|&view| &self.views[view].drawings))
    }

    pub(crate) fn step_drawings(&mut self) {
        self.drawing_report = DrawingReport::default();
        let due = self.stepped_drawings().filter_map(|&id| {
            let drawing = &self.drawings[id];
            let may_change = !drawing.removed
                && (drawing.effects.is_some() || drawing.animator.is_some() || drawing.instances().is_some());
            Some((id, may_change.then(|| self.surface_dt(drawing.surface))??))
        });
        for (id, dt) in Vec::from_iter(due) {
            self.step_drawing_effects(id, dt);
            self.step_image_animation(id, dt);
            self.step_instances(id, dt);
        }
    }

    pub fn take_drawing_report(&mut self) -> DrawingReport {
        std::mem::take(&mut self.drawing_report)
    }
}
