//! The named curves that ramps are paced by. Their shapes and constants are Robert Penner's.

use gondwana_formats::{Named, named_enum};
use libm::{cos, exp2, sin};
use std::f64::consts::{FRAC_PI_2, TAU};

named_enum! {
    /// The curves that are polynomials. [`Ease`] has them all.
    #[derive(Default)]
    pub enum Easing as "easing" {
        #[default]
        Linear = "linear",
        InQuad = "in_quad",
        OutQuad = "out_quad",
        InOutQuad = "in_out_quad",
        InCubic = "in_cubic",
        OutCubic = "out_cubic",
        InOutCubic = "in_out_cubic",
        InQuart = "in_quart",
        OutQuart = "out_quart",
        InOutQuart = "in_out_quart",
        InQuint = "in_quint",
        OutQuint = "out_quint",
        InOutQuint = "in_out_quint",
        SmoothStep = "smooth_step",
        SmootherStep = "smoother_step",
    }
}

named_enum! {
    /// It starts with those of [`Easing`], in the same order, which recorded hashes depend on.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Ease as "easing" {
        #[default]
        Linear = "linear",
        InQuad = "in_quad",
        OutQuad = "out_quad",
        InOutQuad = "in_out_quad",
        InCubic = "in_cubic",
        OutCubic = "out_cubic",
        InOutCubic = "in_out_cubic",
        InQuart = "in_quart",
        OutQuart = "out_quart",
        InOutQuart = "in_out_quart",
        InQuint = "in_quint",
        OutQuint = "out_quint",
        InOutQuint = "in_out_quint",
        SmoothStep = "smooth_step",
        SmootherStep = "smoother_step",
        InSine = "in_sine",
        OutSine = "out_sine",
        InOutSine = "in_out_sine",
        InExpo = "in_expo",
        OutExpo = "out_expo",
        InOutExpo = "in_out_expo",
        InCirc = "in_circ",
        OutCirc = "out_circ",
        InOutCirc = "in_out_circ",
        InBack = "in_back",
        OutBack = "out_back",
        InOutBack = "in_out_back",
        InElastic = "in_elastic",
        OutElastic = "out_elastic",
        InOutElastic = "in_out_elastic",
        InBounce = "in_bounce",
        OutBounce = "out_bounce",
        InOutBounce = "in_out_bounce",
    }
}

impl From<Easing> for Ease {
    fn from(easing: Easing) -> Self {
        Self::ALL[easing as usize]
    }
}

impl Easing {
    /// The share of the way covered after the share `t` of the time, which is clamped to [0, 1].
    pub fn apply(self, t: f64) -> f64 {
        Ease::from(self).apply(t)
    }
}

/// Takes `back` a tenth of the way past its end.
const OVERSHOOT: f64 = 1.70158;

impl Ease {
    /// The share of the way covered after the share `t` of the time, which is clamped to [0, 1]. With `back` and
    /// `elastic` it leaves that range on the way.
    pub fn apply(self, t: f64) -> f64 {
        use Ease::*;
        let t = t.clamp(0.0, 1.0);
        // `powi` may round differently from one build to the next.
        let power = |t: f64, power: u32| (0..power).fold(1.0, |product, _| product * t);
        let back = |t: f64, overshoot: f64| t * t * ((overshoot + 1.0) * t - overshoot);
        let elastic = |t: f64, period: f64| exp2(10.0 * t - 10.0) * sin((t - 1.0) / period * TAU + FRAC_PI_2);
        let inward = |t: f64| match self {
            _ if t == 0.0 || t == 1.0 => t,
            Linear => t,
            SmoothStep => t * t * (3.0 - 2.0 * t),
            SmootherStep => t * t * t * (t * (6.0 * t - 15.0) + 10.0),
            InQuad | OutQuad | InOutQuad => power(t, 2),
            InCubic | OutCubic | InOutCubic => power(t, 3),
            InQuart | OutQuart | InOutQuart => power(t, 4),
            InQuint | OutQuint | InOutQuint => power(t, 5),
            InSine | OutSine | InOutSine => 1.0 - cos(t * FRAC_PI_2),
            InExpo | OutExpo | InOutExpo => exp2(10.0 * t - 10.0),
            InCirc | OutCirc | InOutCirc => 1.0 - (1.0 - t * t).sqrt(),
            InBack | OutBack => back(t, OVERSHOOT),
            InOutBack => back(t, OVERSHOOT * 1.525),
            InElastic | OutElastic => elastic(t, 0.3),
            InOutElastic => elastic(t, 0.45),
            InBounce | OutBounce | InOutBounce => 1.0 - bounce(1.0 - t),
        };
        match self {
            OutQuad | OutCubic | OutQuart | OutQuint | OutSine | OutExpo | OutCirc | OutBack | OutElastic
            | OutBounce => 1.0 - inward(1.0 - t),
            InOutQuad | InOutCubic | InOutQuart | InOutQuint | InOutSine | InOutExpo | InOutCirc | InOutBack
            | InOutElastic | InOutBounce => {
                if t < 0.5 {
                    inward(2.0 * t) / 2.0
                } else {
                    1.0 - inward(2.0 - 2.0 * t) / 2.0
                }
            }
            _ => inward(t),
        }
    }
}

/// A fall to 1 and three rebounds, each a quarter as high as the last.
fn bounce(t: f64) -> f64 {
    let time = t * 2.75;
    let (peak_time, peak) = match time {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    (time - peak_time) * (time - peak_time) + peak
}
