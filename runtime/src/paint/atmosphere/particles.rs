//! Stages particles, as one run that is not sorted.

use super::discs::SMALLEST_RADIUS;
use crate::base::geometry::{Area, Grid, floor, wrap_into};
use crate::base::prefetch::prefetch;
use crate::paint::Canvas;
use crate::paint::lens::{Lens, turn};
use crate::paint::order::Rank;
use crate::render::{Blit, Item};
use crate::{Drawing, Particle, Particles};
use glam::DVec2;
use gondwana_formats::{Filter, Pixel, Rect, Transform};

const BATCH: usize = 32;

impl Canvas<'_> {
    pub(super) fn stage_particles(
        &mut self,
        drawing: &Drawing,
        particles: &Particles,
        grid: &Grid,
        lens: &Lens,
        rank: Rank,
    ) {
        let (memory, library, filter) = (&mut *self.atmosphere, &mut *self.library, self.filter);
        let (origin, zoom, wraps) = (lens.offset.as_dvec2(), lens.zoom, grid.wrap.any());
        let lag = self.lags[usize::from(matches!(drawing.surface, crate::Surface::View(_)))];
        // Several short loops, since all of a particle's steps are a longer chain than the processor can look past.
        self.order.stage_run(rank, |items| {
            let (mut progresses, mut sizes, mut opacities) = ([0.0; BATCH], [0.0; BATCH], [0.0; BATCH]);
            let mut tints = [Pixel::CLEAR; BATCH];
            let mut coming = particles.live().iter().skip(BATCH);
            for batch in particles.live().chunks(BATCH) {
                for (particle, progress) in batch.iter().zip(&mut progresses) {
                    *progress = particle.progress();
                }
                for (place, particle) in (0..BATCH).zip(batch) {
                    sizes[place] = particle.size_at(progresses[place]);
                    let strength = strength(particle, progresses[place], sizes[place] * zoom as f32);
                    opacities[place] = drawing.opacity * f64::from(strength);
                }
                for (place, particle) in (0..BATCH).zip(batch) {
                    tints[place] = lens.tint(particle.color_at(progresses[place]), opacities[place]);
                }
                for ((particle, &size), &tint) in batch.iter().zip(&sizes).zip(&tints) {
                    coming.next().into_iter().for_each(prefetch);
                    if tint == Pixel::CLEAR {
                        continue;
                    }
                    if memory.budget.is_spent() {
                        return;
                    }
                    // A frame, however it is turned, lies within a circle of this radius too.
                    let (reach, on_screen) = (f64::from(size) + 1.0 / zoom, size * zoom as f32);
                    let position = if lag > 0.0 {
                        particle.position - particle.velocity * lag.min(particle.age)
                    } else {
                        particle.position
                    };
                    let area = Area { min: position - reach, max: position + reach };
                    let (transform, blend) = (Transform::Identity, particle.blend);
                    if particle.frame.is_none() && !wraps {
                        if area.overlaps(lens.seen) {
                            let (picture, rect) =
                                memory.discs.place(origin + position * zoom, on_screen, &mut library.pictures);
                            memory.budget.spend(rect, lens.clip);
                            let (rotation, filter) = (0.0, Filter::Linear);
                            items.push(Item::Picture(Blit { picture, rect, rotation, tint, transform, blend, filter }));
                        }
                        continue;
                    }
                    let tried = grid.for_each_copy(area, lens.seen, |offset| {
                        let center = origin + (position + offset) * zoom;
                        let ((picture, rect), rotation, filter) = match particle.frame.map(|frame| &library[frame]) {
                            Some(frame) => {
                                let rect = frame_rect(center, on_screen, frame.size.as_dvec2());
                                ((frame.picture, rect), turn(wrap_into(particle.angle(), 360.0)), filter)
                            }
                            None => (memory.discs.place(center, on_screen, &mut library.pictures), 0.0, Filter::Linear),
                        };
                        if memory.budget.spend(rect, lens.clip) {
                            items.push(Item::Picture(Blit { picture, rect, rotation, tint, transform, blend, filter }));
                        }
                    });
                    memory.budget.spend_on_search(tried);
                }
            }
        });
    }
}

/// The share of its alpha that a particle has left. One too small to draw is drawn larger, with no more ink.
#[inline]
fn strength(particle: &Particle, progress: f32, size_on_screen: f32) -> f32 {
    let share = if particle.frame.is_some() { size_on_screen } else { size_on_screen / SMALLEST_RADIUS };
    let shrunk = if share < 1.0 { share } else { 1.0 };
    shrunk * shrunk * if particle.fade { 1.0 - progress } else { 1.0 }
}

/// The size is rounded before the place, so that it does not shimmer as the particle moves.
#[inline]
fn frame_rect(center: DVec2, longer_side: f32, shape: DVec2) -> Rect {
    let rounded = |point: DVec2| DVec2::new(floor(point.x + 0.5), floor(point.y + 0.5));
    let size = rounded(shape * (f64::from(longer_side).min(5e8) / shape.max_element().max(1.0))).max(DVec2::ONE);
    let corner = rounded(center - size / 2.0).clamp(DVec2::splat(-1e9), DVec2::splat(5e8)).as_ivec2();
    Rect::new(corner.x, corner.y, size.x as i32, size.y as i32)
}
