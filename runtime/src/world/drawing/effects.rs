//! What any drawing may have on top of its content: a fade, a reveal, a clip and colour pulses.

use super::{Drawing, DrawingId};
use crate::base::digest::Digest;
use crate::base::geometry::Area;
use crate::base::ramp::{Glide, Ramp, RampCurve};
use crate::world::timeline::Change;
use crate::{Easing, Happening, RevealDirection, TIME_SLACK, Travel, World};
use glam::{DVec2, IVec2};
use gondwana_formats::{Color, named_enum};

named_enum! {
    #[derive(Default)]
    pub enum Wave as "wave" { #[default] Sine = "sine", Triangle = "triangle" }
}

/// The value that a transition changes. A drawing has at most one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transition {
    Fade,
    Reveal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorPulse {
    ends: [Color; 2],
    period: f64,
    wave: Wave,
    /// In [0, 1).
    phase: f64,
}

impl ColorPulse {
    /// `period` is above 0.
    pub fn new(from: Color, to: Color, period: f64, wave: Wave) -> Self {
        Self { ends: [from, to], period: period.max(TIME_SLACK), wave, phase: 0.0 }
    }

    pub(crate) fn color(self) -> Color {
        let share = match self.wave {
            Wave::Sine => (1.0 + libm::sin(std::f64::consts::TAU * self.phase)) / 2.0,
            Wave::Triangle => 1.0 - (2.0 * self.phase - 1.0).abs(),
        };
        self.ends[0].toward(self.ends[1], share)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DrawingEffects {
    /// Whether `visible` follows the opacity as that reaches and leaves 0.
    pub hide_when_transparent: bool,
    /// The share of the drawing that shows.
    pub reveal: f64,
    pub reveal_direction: RevealDirection,
    /// In the surface's pixels.
    pub clip: Option<Area>,
    pub color_pulse: Option<ColorPulse>,
    pub border_pulse: Option<ColorPulse>,
    pub(crate) shaders: Vec<crate::world::shaders::ShaderId>,
    /// By [`Transition`].
    glides: [Option<Glide>; 2],
}

static NO_EFFECTS: DrawingEffects = DrawingEffects {
    hide_when_transparent: false,
    reveal: 1.0,
    reveal_direction: RevealDirection::LeftToRight,
    clip: None,
    color_pulse: None,
    border_pulse: None,
    shaders: Vec::new(),
    glides: [None, None],
};

/// Further than any drawing can be seen.
const EVERYWHERE: Area = Area { min: DVec2::splat(-1e13), max: DVec2::splat(1e13) };

impl DrawingEffects {
    /// The part of the surface in which the clip and the reveal let a drawing show, if they limit it.
    pub(crate) fn window(&self, bounds: impl FnOnce() -> Area) -> Option<Area> {
        if self.reveal >= 1.0 {
            return self.clip;
        }
        // Only the moving edge cuts, so that a stroke outside the bounds shows along with what it is beside.
        let (bounds, step) = (bounds(), Travel::from(self.reveal_direction).step());
        let reach = bounds.size() * self.reveal;
        let shown = Area {
            min: DVec2::select(step.cmplt(IVec2::ZERO), bounds.max - reach, EVERYWHERE.min),
            max: DVec2::select(step.cmpgt(IVec2::ZERO), bounds.min + reach, EVERYWHERE.max),
        };
        Some(self.clip.map_or(shown, |clip| clip.shared_with(shown)))
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        if *self == NO_EFFECTS {
            return;
        }
        digest.add((self.hide_when_transparent, self.reveal_direction, self.clip.is_some()));
        digest.numbers([self.reveal]);
        self.clip.iter().for_each(|clip| digest.points([clip.min, clip.max]));
        for pulse in [self.color_pulse, self.border_pulse] {
            digest.add(pulse.map(|pulse| (pulse.ends, pulse.wave, [pulse.period, pulse.phase].map(f64::to_bits))));
        }
        self.glides.iter().for_each(|glide| digest.add(glide));
    }
}

impl Drawing {
    #[inline]
    pub fn effects(&self) -> &DrawingEffects {
        self.effects.as_deref().unwrap_or(&NO_EFFECTS)
    }

    pub fn effects_mut(&mut self) -> &mut DrawingEffects {
        self.effects.get_or_insert_with(|| Box::new(NO_EFFECTS.clone()))
    }

    pub fn set_opacity(&mut self, opacity: f64) {
        self.opacity = opacity;
        if self.effects().hide_when_transparent {
            self.visible = opacity > 0.0;
        }
    }

    pub fn is_in_transition(&self, transition: Transition) -> bool {
        self.effects().glides[transition as usize].is_some()
    }

    /// Goes from the present value to `to`, in place of any such transition. A fade that will show shows the drawing.
    pub fn start_transition(&mut self, transition: Transition, to: f64, duration: f64, easing: Easing) {
        self.start_transition_along(transition, to, Ramp::new(duration, RampCurve::Named(easing.into())));
    }

    #[doc(hidden)]
    pub fn start_transition_along(&mut self, transition: Transition, to: f64, ramp: Ramp) {
        let from = match transition {
            Transition::Fade => self.opacity,
            Transition::Reveal => self.effects().reveal,
        };
        self.visible |= transition == Transition::Fade && to > 0.0;
        self.effects_mut().glides[transition as usize] = Some(Glide { from, to, ramp });
    }

    /// Keeps the value that it has reached.
    pub fn cancel_transition(&mut self, transition: Transition) {
        if let Some(effects) = &mut self.effects {
            effects.glides[transition as usize] = None;
        }
    }
}

impl World {
    pub(super) fn step_drawing_effects(&mut self, id: DrawingId, dt: f64) {
        let drawing = &mut self.drawings[id];
        let Some(effects) = &mut drawing.effects else { return };
        for pulse in [&mut effects.color_pulse, &mut effects.border_pulse].into_iter().flatten() {
            pulse.phase = (pulse.phase + dt / pulse.period).fract();
        }
        for transition in [Transition::Fade, Transition::Reveal] {
            let Some(glide) = &mut drawing.effects_mut().glides[transition as usize] else { continue };
            let (value, is_complete) = glide.advance(dt);
            let value = value.clamp(0.0, 1.0);
            let completion = match transition {
                Transition::Fade => {
                    drawing.set_opacity(value);
                    Happening::FadeComplete
                }
                Transition::Reveal => {
                    drawing.effects_mut().reveal = value;
                    Happening::RevealComplete
                }
            };
            if is_complete {
                drawing.cancel_transition(transition);
                self.drawing_report.completed.push((id, transition));
                self.timeline.end(Change::Drawing(id, transition), true);
                self.events.raise(drawing.topics, id.into(), completion);
            }
        }
    }
}
