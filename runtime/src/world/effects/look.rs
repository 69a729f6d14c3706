//! How its effects leave a view or a layer looking.

use super::{EffectId, EffectKind};
use crate::Travel;
use crate::base::digest::Digest;
use crate::base::geometry::snap;
use glam::{DVec2, IVec2, dvec2, ivec2};
use gondwana_formats::{Color, Rect};

/// A fade-in or a wipe-in starts afresh when its target is shown at least this fully.
const WHOLE: f64 = 0.9999;

/// Each holds one effect at a time. A shake has its own, so that it cannot strand a slide half way.
#[derive(Clone, Copy)]
pub(super) enum Channel {
    Fade,
    Slide,
    Wipe,
    Shake,
}

impl Channel {
    pub fn of(kind: EffectKind) -> Self {
        match kind {
            EffectKind::FadeIn(_) | EffectKind::FadeOut(_) => Self::Fade,
            EffectKind::SlideIn(_) | EffectKind::SlideOut(_) => Self::Slide,
            EffectKind::WipeIn(_) | EffectKind::WipeOut(_) => Self::Wipe,
            EffectKind::Shake { .. } => Self::Shake,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub opacity: f64,
    /// What a view shows as its opacity goes.
    pub veil: Color,
    /// In screen pixels.
    pub shake: DVec2,
    /// In widths and heights of the view.
    slide: DVec2,
    reveal: f64,
    wipe: Travel,
    /// The last effect to begin on each channel.
    pub(super) owners: [Option<EffectId>; 4],
}

impl Default for Look {
    fn default() -> Self {
        Self {
            opacity: 1.0,
            veil: Color::BLACK,
            shake: DVec2::ZERO,
            slide: DVec2::ZERO,
            reveal: 1.0,
            wipe: Travel::Right,
            owners: [None; 4],
        }
    }
}

impl Look {
    /// Takes an effect's colour or direction, and gives its channel's first and last value.
    pub(super) fn prepare(&mut self, kind: EffectKind) -> (DVec2, DVec2) {
        let afresh = |shown: f64| DVec2::splat(if shown >= WHOLE { 0.0 } else { shown });
        match kind {
            EffectKind::FadeIn(color) | EffectKind::FadeOut(color) => {
                self.veil = color.unwrap_or(if self.opacity >= WHOLE { Color::BLACK } else { self.veil });
            }
            EffectKind::WipeIn(travel) | EffectKind::WipeOut(travel) => self.wipe = travel,
            _ => {}
        }
        match kind {
            EffectKind::FadeIn(_) => (afresh(self.opacity), DVec2::ONE),
            EffectKind::FadeOut(_) => (DVec2::splat(self.opacity), DVec2::ZERO),
            EffectKind::WipeIn(_) => (afresh(self.reveal), DVec2::ONE),
            EffectKind::WipeOut(_) => (DVec2::splat(self.reveal), DVec2::ZERO),
            EffectKind::SlideIn(travel) if self.slide == DVec2::ZERO => (-travel.step().as_dvec2(), DVec2::ZERO),
            EffectKind::SlideIn(_) => (self.slide, DVec2::ZERO),
            EffectKind::SlideOut(travel) => (self.slide, travel.step().as_dvec2()),
            EffectKind::Shake { .. } => (DVec2::ZERO, DVec2::ZERO),
        }
    }

    /// An easing function may overshoot, so the value is brought into its range.
    pub(super) fn set(&mut self, channel: Channel, value: DVec2) {
        match channel {
            Channel::Fade => self.opacity = value.x.clamp(0.0, 1.0),
            Channel::Slide => self.slide = value.clamp(DVec2::NEG_ONE, DVec2::ONE),
            Channel::Wipe => self.reveal = value.x.clamp(0.0, 1.0),
            Channel::Shake => self.shake = value,
        }
    }

    pub(super) fn restore(&mut self, channel: Channel, before: &Self) {
        match channel {
            Channel::Fade => (self.opacity, self.veil) = (before.opacity, before.veil),
            Channel::Slide => self.slide = before.slide,
            Channel::Wipe => (self.reveal, self.wipe) = (before.reveal, before.wipe),
            // What it began from may be one jolt of the shake that it replaced.
            Channel::Shake => self.shake = DVec2::ZERO,
        }
    }

    /// How far a slide has moved the picture in `viewport`, in whole pixels.
    pub fn shift(&self, viewport: Rect) -> IVec2 {
        let shift = self.slide * dvec2(viewport.w.into(), viewport.h.into());
        ivec2(snap(shift.x) as i32, snap(shift.y) as i32)
    }

    /// What a slide and a wipe leave showing of `viewport`.
    pub fn window(&self, viewport: Rect) -> Rect {
        let (step, shift) = (self.wipe.step(), self.shift(viewport));
        let span = |start: i32, length: i32, step: i32| {
            let shown = if step == 0 { length } else { snap(f64::from(length) * self.reveal) as i32 };
            (if step < 0 { start.saturating_add(length - shown) } else { start }, shown)
        };
        let ((x, w), (y, h)) = (span(viewport.x, viewport.w, step.x), span(viewport.y, viewport.h, step.y));
        let slid = Rect { x: viewport.x.saturating_add(shift.x), y: viewport.y.saturating_add(shift.y), ..viewport };
        Rect::new(x, y, w, h).intersect(slid)
    }

    /// Adds nothing for what has had no effect, so that the hashes in recordings made without effects hold.
    pub fn digest(&self, digest: &mut Digest) {
        if self.owners != [None; 4] {
            digest.add((self.veil, self.wipe));
            digest.numbers([self.opacity, self.reveal]);
            digest.points([self.slide, self.shake]);
        }
    }
}
