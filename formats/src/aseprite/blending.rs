//! Aseprite's blend modes, on straight 8-bit colour. The formulas are those of the W3C's Compositing and Blending
//! Level 1, with addition, subtraction and division besides.

use super::reading::Rgba;

#[derive(Clone, Copy)]
pub(crate) enum Mode {
    Normal,
    /// From the back's level and the front's, for each channel alone.
    Separable(fn(f64, f64) -> f64),
    Whole(fn(Rgb, Rgb) -> Rgb),
}

/// From 0 to 1.
type Rgb = [f64; 3];

impl Mode {
    /// By the number that a file gives it.
    pub fn numbered(number: u16) -> Option<Self> {
        use Mode::{Separable, Whole};
        Some(match number {
            0 => Self::Normal,
            1 => Separable(|back, front| back * front),
            2 => Separable(screen),
            3 => Separable(|back, front| hard_light(front, back)),
            4 => Separable(f64::min),
            5 => Separable(f64::max),
            6 => Separable(|back, front| divide(back, 1.0 - front)),
            7 => Separable(|back, front| 1.0 - divide(1.0 - back, front)),
            8 => Separable(hard_light),
            9 => Separable(soft_light),
            10 => Separable(|back, front| (back - front).abs()),
            11 => Separable(|back, front| back + front - 2.0 * back * front),
            12 => Whole(|back, front| with_luminosity(with_saturation(front, back), back)),
            13 => Whole(|back, front| with_luminosity(with_saturation(back, front), back)),
            14 => Whole(|back, front| with_luminosity(front, back)),
            15 => Whole(with_luminosity),
            16 => Separable(|back, front| back + front),
            17 => Separable(|back, front| back - front),
            18 => Separable(divide),
            _ => return None,
        })
    }

    /// One channel of two opaque colours.
    pub fn level(self, back: u8, front: u8) -> u8 {
        self.blend([back, back, back, 255], [front, front, front, 255], 255)[0]
    }

    #[inline]
    pub(super) fn blend(self, back: Rgba, front: Rgba, opacity: u8) -> Rgba {
        let strength = times(front[3], opacity);
        let plain = over(back, front, strength);
        if strength == 0 || back[3] == 0 {
            return plain;
        }
        let shares = |color: Rgba| [0, 1, 2].map(|channel| f64::from(color[channel]) / 255.0);
        let [r, g, b] = match self {
            Self::Normal => return plain,
            Self::Separable(mix) => [0, 1, 2].map(|channel| mix(shares(back)[channel], shares(front)[channel])),
            Self::Whole(mix) => mix(shares(back), shares(front)),
        }
        .map(|share| (share * 255.0 + 0.5) as u8);
        // Over a translucent back, Aseprite goes from the plain result towards the blended one in these two steps.
        let blended = over(back, [r, g, b, 0], strength);
        toward(toward(plain, blended, back[3]), blended, times(back[3], strength))
    }
}

pub(super) fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// `alpha` stands for the front's own.
#[inline]
fn over(back: Rgba, front: Rgba, alpha: u8) -> Rgba {
    match alpha {
        0 => back,
        _ if alpha == 255 || back[3] == 0 => [front[0], front[1], front[2], alpha],
        _ => {
            let total = i32::from(alpha) + i32::from(back[3] - times(back[3], alpha));
            let [r, g, b] = [0, 1, 2].map(|channel| {
                let (from, to) = (i32::from(back[channel]), i32::from(front[channel]));
                (from + (to - from) * i32::from(alpha) / total) as u8
            });
            [r, g, b, total as u8]
        }
    }
}

fn toward(from: Rgba, to: Rgba, share: u8) -> Rgba {
    [0, 1, 2, 3].map(|channel| match (from[channel], to[channel]) {
        (from, to) if to >= from => from + times(to - from, share),
        (from, to) => from - times(from - to, share),
    })
}

fn screen(back: f64, front: f64) -> f64 {
    back + front - back * front
}

fn hard_light(back: f64, front: f64) -> f64 {
    if front <= 0.5 { 2.0 * back * front } else { screen(back, 2.0 * front - 1.0) }
}

fn soft_light(back: f64, front: f64) -> f64 {
    let lightest = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    back + (2.0 * front - 1.0) * if front <= 0.5 { back * (1.0 - back) } else { lightest - back }
}

fn divide(back: f64, front: f64) -> f64 {
    if back == 0.0 { 0.0 } else { (back / front).min(1.0) }
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn with_luminosity(color: Rgb, of: Rgb) -> Rgb {
    let wanted = luminosity(of);
    let shifted = color.map(|level| level + wanted - luminosity(color));
    let (low, high) = extremes(shifted);
    let room_below = if low < 0.0 { wanted / (wanted - low) } else { 1.0 };
    let room_above = if high > 1.0 { (1.0 - wanted) / (high - wanted) } else { 1.0 };
    shifted.map(|level| wanted + (level - wanted) * room_below * room_above)
}

fn with_saturation(color: Rgb, of: Rgb) -> Rgb {
    let ((low, high), (least, most)) = (extremes(color), extremes(of));
    color.map(|level| if high > low { (level - low) * (most - least) / (high - low) } else { 0.0 })
}
