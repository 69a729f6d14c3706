//! The named curves that moves and tweens are paced by.

use gondwana_formats::named_enum;

named_enum! {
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

impl Easing {
    /// The share of the way covered after the share `t` of the time, which is clamped to [0, 1].
    pub fn apply(self, t: f64) -> f64 {
        // `powi` may round differently from one build to the next.
        let ease_in = |t: f64, power: u32| (0..power).fold(1.0, |product, _| product * t);
        let ease_out = |t: f64, power| 1.0 - ease_in(1.0 - t, power);
        let both = |t: f64, power| match t < 0.5 {
            true => ease_in(2.0 * t, power) / 2.0,
            false => 1.0 - ease_in(2.0 - 2.0 * t, power) / 2.0,
        };
        let t = t.clamp(0.0, 1.0);
        match self {
            Self::Linear => t,
            Self::InQuad => ease_in(t, 2),
            Self::OutQuad => ease_out(t, 2),
            Self::InOutQuad => both(t, 2),
            Self::InCubic => ease_in(t, 3),
            Self::OutCubic => ease_out(t, 3),
            Self::InOutCubic => both(t, 3),
            Self::InQuart => ease_in(t, 4),
            Self::OutQuart => ease_out(t, 4),
            Self::InOutQuart => both(t, 4),
            Self::InQuint => ease_in(t, 5),
            Self::OutQuint => ease_out(t, 5),
            Self::InOutQuint => both(t, 5),
            Self::SmoothStep => t * t * (3.0 - 2.0 * t),
            Self::SmootherStep => t * t * t * (t * (6.0 * t - 15.0) + 10.0),
        }
    }
}
