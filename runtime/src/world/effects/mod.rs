//! Display effects: fades, slides, wipes and shakes of a whole view or layer. They change only how it is shown, and go
//! on while the scene is frozen.

mod look;

pub(crate) use look::Look;

use crate::base::digest::{Digest, fraction, mix};
use crate::base::ramp::{Ramp, RampCurve};
use crate::{Easing, Surface, Travel, World};
use glam::DVec2;
use gondwana_formats::Color;
use look::Channel;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EffectId(pub u64);

/// A view's fade has the colour that it fades through; with none, it keeps the last one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EffectKind {
    FadeIn(Option<Color>),
    FadeOut(Option<Color>),
    SlideIn(Travel),
    SlideOut(Travel),
    WipeIn(Travel),
    WipeOut(Travel),
    Shake { intensity: f64, decay: bool, seed: Option<u64> },
}

#[derive(Clone, Debug, PartialEq)]
pub enum EffectCurve {
    Named(Easing),
    /// Its values at two or more even steps from the start to the end.
    Sampled(Vec<f64>),
}

impl From<EffectCurve> for RampCurve {
    fn from(curve: EffectCurve) -> Self {
        match curve {
            EffectCurve::Named(easing) => Self::Named(easing.into()),
            EffectCurve::Sampled(values) => Self::Sampled(values.into()),
        }
    }
}

#[derive(Clone)]
struct Effect {
    surface: Surface,
    kind: EffectKind,
    ramp: Ramp,
    /// What cancelling goes back to.
    before: Look,
    from: DVec2,
    to: DVec2,
    random_state: u64,
}

impl Effect {
    /// Its channel's value now.
    fn next_value(&mut self) -> DVec2 {
        let Some(share) = self.ramp.share() else { return self.to };
        match self.kind {
            EffectKind::Shake { intensity, decay, .. } => {
                let mut signed_unit = || {
                    self.random_state = mix(self.random_state);
                    2.0 * fraction(self.random_state) - 1.0
                };
                DVec2::new(signed_unit(), signed_unit()) * intensity * if decay { 1.0 - share } else { 1.0 }
            }
            _ => self.from + (self.to - self.from) * share,
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Effects {
    running: BTreeMap<EffectId, Effect>,
    /// How many have begun, which tells one shake from the next.
    count: u64,
}

impl Effects {
    pub(crate) fn digest(&self, digest: &mut Digest) {
        for effect in self.running.values() {
            digest.numbers([effect.ramp.duration, effect.ramp.elapsed]);
            digest.points([effect.from, effect.to]);
        }
    }
}

impl World {
    fn look_mut(&mut self, surface: Surface) -> Option<&mut Look> {
        match surface {
            Surface::Layer(id) => self.layers.get_mut(id).filter(|layer| !layer.removed).map(|layer| &mut layer.look),
            Surface::View(id) => self.views.get_mut(id).filter(|view| !view.removed).map(|view| &mut view.look),
        }
    }

    /// Starts an effect, which takes over from the one on its channel. With no duration it completes at once.
    pub fn start_effect(&mut self, surface: Surface, kind: EffectKind, duration: f64, curve: EffectCurve) -> EffectId {
        self.start_effect_along(surface, kind, Ramp::new(duration, curve.into()))
    }

    #[doc(hidden)]
    pub fn start_effect_along(&mut self, surface: Surface, kind: EffectKind, ramp: Ramp) -> EffectId {
        self.effects.count += 1;
        let (id, channel) = (self.timeline.new_ticket(), Channel::of(kind));
        let random_state = match kind {
            EffectKind::Shake { seed: Some(seed), .. } => seed,
            _ => mix(self.random_state) ^ self.effects.count,
        };
        let Some(look) = self.look_mut(surface) else {
            self.timeline.ended.push_back((id, false));
            return id;
        };
        let before = *look;
        let (from, to) = look.prepare(kind);
        if let Some(replaced) = look.owners[channel as usize].replace(id) {
            self.end_effect(replaced, false);
        }
        let effect = Effect { surface, kind, ramp, before, from, to, random_state };
        self.effects.running.insert(id, effect);
        self.advance_effect(id, 0.0);
        id
    }

    /// Stops an effect that is running, and goes back to how its channel was before it began.
    pub fn cancel_effect(&mut self, id: EffectId) {
        if let Some(effect) = self.end_effect(id, false)
            && let Some(look) = self.look_mut(effect.surface)
        {
            look.restore(Channel::of(effect.kind), &effect.before);
        }
    }

    /// The share of its time that has passed, while it runs.
    pub fn effect_progress(&self, id: EffectId) -> Option<f64> {
        let effect = self.effects.running.get(&id)?;
        let target = match effect.surface {
            Surface::Layer(layer) => layer.into(),
            Surface::View(view) => view.into(),
        };
        effect.ramp.progress().filter(|_| self.is_valid(target))
    }

    fn end_effect(&mut self, id: EffectId, completed: bool) -> Option<Effect> {
        let effect = self.effects.running.remove(&id)?;
        self.timeline.ended.push_back((id, completed));
        Some(effect)
    }

    fn advance_effect(&mut self, id: EffectId, dt: f64) {
        let Some(effect) = self.effects.running.get_mut(&id) else { return };
        effect.ramp.elapsed += dt;
        let (value, channel, is_over) = (effect.next_value(), Channel::of(effect.kind), effect.ramp.is_over());
        let surface = effect.surface;
        let is_shown = self.look_mut(surface).map(|look| look.set(channel, value)).is_some();
        if is_over || !is_shown {
            self.end_effect(id, is_shown);
        }
    }

    pub(crate) fn step_effects(&mut self) {
        let is_in_a_closed_scene = |effect: &Effect| match effect.surface {
            Surface::Layer(id) => {
                self.layers.get(id).is_some_and(|layer| !layer.removed && layer.scene != self.open_scene)
            }
            Surface::View(_) => false,
        };
        let due = self.effects.running.iter().filter(|(_, effect)| !is_in_a_closed_scene(effect));
        for id in due.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.advance_effect(id, self.dt());
        }
    }
}
