//! Resizing and pulsing. The collision insets keep their share of the size.

use crate::base::digest::Digest;
use crate::base::geometry::PIXEL_SLACK;
use crate::base::ramp::{Ramp, RampCurve};
use crate::world::timeline::Change;
use crate::{Happening, Result, Sprite, SpriteId, TIME_SLACK, World};
use glam::{DVec2, IVec2};
use gondwana_formats::{Edges, limits};

const LEAST_FACTOR: f64 = 0.01;

/// The seconds out to a size and back.
#[derive(Clone, Copy, Debug)]
pub struct Pulse {
    pub grow: f64,
    pub shrink: f64,
    pub repeats: bool,
}

/// What an effect measures from, so that rounding never builds up.
#[derive(Clone, Copy, Hash)]
struct Base {
    size: IVec2,
    insets: Edges,
}

#[derive(Clone)]
enum Course {
    Straight(Ramp),
    Pulse { pulse: Pulse, elapsed: f64 },
}

#[derive(Clone)]
pub(super) struct Resize {
    base: Base,
    from: IVec2,
    to: IVec2,
    course: Course,
    /// Whether it ends on its base, which a pulse that cuts in then keeps.
    comes_back: bool,
}

/// To the nearest whole number, and to the even one from halfway.
fn round(value: f64) -> f64 {
    let halfway = value.floor() + 0.5;
    if (value - halfway).abs() <= PIXEL_SLACK { halfway } else { value }.round_ties_even()
}

fn whole_size(size: DVec2) -> Result<IVec2> {
    let size = size.map(round).max(DVec2::ONE);
    if size.max_element() > limits::PIXELS.into() {
        return Err(format!("that size is past the limit of {} pixels", limits::PIXELS));
    }
    Ok(size.as_ivec2())
}

impl Base {
    fn of(sprite: &Sprite) -> Self {
        Self { size: sprite.size, insets: sprite.figure.collider.insets }
    }

    fn apply(self, sprite: &mut Sprite, size: IVec2) {
        let scaled = |inset: i32, axis: usize| match self.size[axis] {
            0 => inset,
            base => (round(f64::from(inset) * f64::from(size[axis]) / f64::from(base)) as i32)
                .clamp(-limits::PIXELS, limits::PIXELS),
        };
        let Edges { left, top, right, bottom } = self.insets;
        sprite.size = size;
        sprite.figure.collider.insets =
            Edges::new(scaled(left, 0), scaled(top, 1), scaled(right, 0), scaled(bottom, 1));
    }
}

impl Resize {
    /// Gives the share of the way from `from` to `to`, and whether the effect is over.
    fn advance(&mut self, dt: f64) -> (f64, bool) {
        match &mut self.course {
            Course::Straight(ramp) => {
                ramp.elapsed += dt;
                (ramp.between(0.0, 1.0), ramp.is_over())
            }
            Course::Pulse { pulse, elapsed } => {
                let Pulse { grow, shrink, repeats } = *pulse;
                *elapsed += dt;
                if *elapsed >= grow + shrink - TIME_SLACK {
                    if !repeats {
                        return (0.0, true);
                    }
                    *elapsed = (*elapsed - (grow + shrink)).max(0.0) % (grow + shrink);
                }
                match *elapsed < grow {
                    true => (Ramp::linear(grow).at(*elapsed).between(0.0, 1.0), false),
                    false => (Ramp::linear(shrink).at(*elapsed - grow).between(1.0, 0.0), false),
                }
            }
        }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.add((self.base, self.from, self.to));
        match &self.course {
            Course::Straight(ramp) => {
                digest.numbers([ramp.elapsed, ramp.duration, -1.0, 0.0]);
                if ramp.curve != RampCurve::default() {
                    digest.add(&ramp.curve);
                }
            }
            Course::Pulse { pulse, elapsed } => {
                digest.numbers([*elapsed, pulse.grow, pulse.shrink, pulse.repeats.into()])
            }
        }
    }
}

impl Sprite {
    /// Whether a resize or a pulse is running.
    pub fn is_resizing(&self) -> bool {
        self.resize().is_some()
    }

    fn resize(&self) -> Option<&Resize> {
        self.effects.as_ref()?.resize.as_ref()
    }

    fn pulse_base(&self) -> Base {
        self.resize().filter(|resize| resize.comes_back).map_or_else(|| Base::of(self), |resize| resize.base)
    }
}

impl World {
    /// Replaces whichever size effect is running.
    pub fn resize_sprite(&mut self, id: SpriteId, size: DVec2, duration: f64) -> Result<()> {
        self.resize_sprite_along(id, size, Ramp::linear(duration))
    }

    #[doc(hidden)]
    pub fn resize_sprite_along(&mut self, id: SpriteId, size: DVec2, ramp: Ramp) -> Result<()> {
        let (base, to, course) = (Base::of(&self.sprites[id]), whole_size(size)?, Course::Straight(ramp));
        self.begin_resize(id, Resize { base, from: base.size, to, course, comes_back: false });
        Ok(())
    }

    pub fn scale_sprite(&mut self, id: SpriteId, factor: f64, duration: f64) -> Result<()> {
        self.scale_sprite_along(id, factor, Ramp::linear(duration))
    }

    #[doc(hidden)]
    pub fn scale_sprite_along(&mut self, id: SpriteId, factor: f64, ramp: Ramp) -> Result<()> {
        self.resize_sprite_along(id, self.sprites[id].size.as_dvec2() * factor.max(LEAST_FACTOR), ramp)
    }

    pub fn pulse_sprite(&mut self, id: SpriteId, peak: DVec2, pulse: Pulse) -> Result<()> {
        let pulse = Pulse { grow: pulse.grow.max(0.0), shrink: pulse.shrink.max(0.0), ..pulse };
        if pulse.repeats && pulse.grow + pulse.shrink == 0.0 {
            return Err("a pulse that loops needs a 'grow' or 'shrink' time above 0".into());
        }
        let (base, to, course) =
            (self.sprites[id].pulse_base(), whole_size(peak)?, Course::Pulse { pulse, elapsed: 0.0 });
        self.begin_resize(id, Resize { base, from: base.size, to, course, comes_back: true });
        Ok(())
    }

    pub fn pulse_sprite_by(&mut self, id: SpriteId, factor: f64, pulse: Pulse) -> Result<()> {
        self.pulse_sprite(id, self.sprites[id].pulse_base().size.as_dvec2() * factor.max(LEAST_FACTOR), pulse)
    }

    /// Ends a size effect. With `return_time`, the sprite goes back to its earlier size over that many seconds.
    pub fn stop_resize(&mut self, id: SpriteId, return_time: Option<f64>) {
        self.stop_resize_along(id, return_time.map(Ramp::linear));
    }

    #[doc(hidden)]
    pub fn stop_resize_along(&mut self, id: SpriteId, way_back: Option<Ramp>) {
        let Some(Resize { base, .. }) = self.edit_effects(id, |effects| effects.resize.take()) else { return };
        let sprite = &mut self.sprites[id];
        if !sprite.removed {
            self.events.raise(sprite.topics, id.into(), Happening::ResizeComplete);
        }
        match way_back {
            Some(ramp) if ramp.duration > 0.0 => {
                let (from, course) = (sprite.size, Course::Straight(ramp));
                self.begin_resize(id, Resize { base, from, to: base.size, course, comes_back: true });
            }
            Some(_) => base.apply(sprite, base.size),
            None => {}
        }
    }

    fn begin_resize(&mut self, id: SpriteId, resize: Resize) {
        self.timeline.end(Change::Resize(id), false);
        self.edit_effects(id, |effects| effects.resize = Some(resize));
    }

    pub(super) fn step_resize(&mut self, id: SpriteId, dt: f64) {
        let sprite = &mut self.sprites[id];
        let Some(resize) = sprite.effects.as_mut().and_then(|effects| effects.resize.as_mut()) else { return };
        let (share, is_over) = resize.advance(dt);
        let size = resize.from.as_dvec2() + (resize.to - resize.from).as_dvec2() * share;
        // A curve may overshoot.
        let least = resize.from.min(resize.to).min(IVec2::ONE);
        resize.base.apply(sprite, size.map(round).as_ivec2().min(IVec2::splat(limits::PIXELS)).max(least));
        if is_over {
            self.timeline.end(Change::Resize(id), true);
            self.stop_resize(id, None);
        }
    }
}
