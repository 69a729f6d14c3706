//! Strokes as unions of small polygons. Dashes are made only where they can be seen.

use super::outlines::{coarse_ellipse, coincide, distinct};
use super::stencil::Stencil;
use crate::base::geometry::Area;
use glam::DVec2;
use gondwana_formats::named_enum;

named_enum! {
    /// How a line and its dashes end.
    #[derive(Default)]
    pub enum Cap as "cap" { #[default] Butt = "butt", Round = "round", Square = "square" }
}

/// A corner whose tip would lie further out than this many half widths is cut off.
pub(crate) const MITER_LIMIT: f64 = 4.0;
/// With more dashes in view, or finer ones, a stroke is drawn solid and as faint as they would look.
const MOST_DASHES: f64 = 20_000.0;
const FINEST_PERIOD: f64 = 1.0;
/// The points that all the round ends and corners of one stroke may have.
const MOST_DISC_POINTS: usize = 1 << 19;

/// Lengths are in pixels.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub width: f64,
    pub cap: Cap,
    /// The stroke is solid unless both are above 0.
    pub dash: f64,
    pub gap: f64,
}

fn segments(points: &[DVec2], closed: bool) -> impl Iterator<Item = (DVec2, DVec2)> {
    let ends = points.iter().skip(1).chain(points.first().filter(|_| closed && points.len() > 2));
    points.iter().copied().zip(ends.copied())
}

/// The distances from `from` between which a segment is inside `area`.
fn span_inside(from: DVec2, to: DVec2, area: Area) -> Option<(f64, f64)> {
    let (direction, mut first, mut last) = ((to - from).normalize(), 0.0_f64, from.distance(to));
    for axis in 0..2 {
        let [low, high] = [area.min[axis] - from[axis], area.max[axis] - from[axis]];
        if direction[axis] != 0.0 {
            let [a, b] = [low / direction[axis], high / direction[axis]];
            (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (first < last).then_some((first, last))
}

impl Pen {
    /// Adds the stroke along points of which no two neighbours coincide. Gives how strongly to ink it, out of 255.
    pub(super) fn trace(self, points: &[DVec2], closed: bool, stencil: &mut Stencil) -> u8 {
        let (period, seen) = (self.dash + self.gap, stencil.area.padded(self.width / 2.0 * MITER_LIMIT));
        if self.dash <= 0.0 || self.gap <= 0.0 {
            self.nib(points.len()).trace(points, closed, stencil);
            return 255;
        }
        let spans = segments(points, closed).filter_map(|(from, to)| span_inside(from, to, seen));
        let dashes = spans.map(|(first, last)| last - first).sum::<f64>() / period;
        if period < FINEST_PERIOD || dashes > MOST_DASHES {
            self.nib(points.len()).trace(points, closed, stencil);
            let inked = self.dash + if self.cap == Cap::Butt { 0.0 } else { self.width };
            return (255.0 * inked / period).round() as u8;
        }
        let nib = self.nib(points.len() + 2 * dashes as usize);
        self.for_each_dash(points, closed, seen, |dash| nib.trace(&distinct(dash, false), false, stencil));
        255
    }

    fn nib(self, corners: usize) -> Nib {
        let half = self.width / 2.0;
        let most = (MOST_DISC_POINTS / corners.max(1)).clamp(8, 1024);
        let disc = (self.cap == Cap::Round).then(|| coarse_ellipse(Area::default().padded(half), most));
        Nib { half, cap: self.cap, disc }
    }

    fn for_each_dash(self, points: &[DVec2], closed: bool, seen: Area, mut visit: impl FnMut(Vec<DVec2>)) {
        let (period, mut phase, mut dash) = (self.dash + self.gap, 0.0, Vec::<DVec2>::new());
        for (from, to) in segments(points, closed) {
            if let Some((first, last)) = span_inside(from, to, seen) {
                let at = |distance: f64| from + (to - from).normalize() * distance;
                let mut start = ((phase + first) / period).floor() * period - phase;
                while start < last {
                    let (begin, end) = (start.max(first), (start + self.dash).min(last));
                    if begin < end {
                        // A dash that the last segment left unfinished goes on round the corner.
                        if !dash.last().is_some_and(|&tip| start < 0.0 && coincide(tip, at(begin))) {
                            visit(std::mem::replace(&mut dash, vec![at(begin)]));
                        }
                        dash.push(at(end));
                    }
                    start += period;
                }
            }
            phase = (phase + from.distance(to)) % period;
        }
        visit(dash);
    }
}

/// What draws one unbroken stroke.
struct Nib {
    half: f64,
    cap: Cap,
    /// Stamped on the ends and corners of a round stroke.
    disc: Option<Vec<DVec2>>,
}

impl Nib {
    fn trace(&self, points: &[DVec2], closed: bool, stencil: &mut Stencil) {
        let &[first, .., last] = points else {
            return points.iter().for_each(|&point| self.end(point, DVec2::X * self.half, stencil));
        };
        let ahead = |from: DVec2, to: DVec2| (to - from).normalize() * self.half;
        let closed = closed && points.len() > 2;
        let mut before = closed.then(|| ahead(last, first));
        for (from, to) in segments(points, closed) {
            let (along, side) = (ahead(from, to), ahead(from, to).perp());
            before.replace(along).into_iter().for_each(|before| self.corner(from, before, along, stencil));
            // The ends are corners too, so that a join shares its edges exactly and leaves no hairline.
            stencil.add([from, from + side, to + side, to, to - side, from - side]);
        }
        if !closed {
            self.end(first, ahead(points[1], first), stencil);
            self.end(last, ahead(points[points.len() - 2], last), stencil);
        }
    }

    fn end(&self, point: DVec2, outward: DVec2, stencil: &mut Stencil) {
        if let Some(disc) = &self.disc {
            stencil.add(disc.iter().map(|&offset| point + offset));
        } else if self.cap == Cap::Square {
            let side = outward.perp();
            stencil.add([point, point + side, point + side + outward, point - side + outward, point - side]);
        }
    }

    /// Fills the wedge on the outside of a turn. The directions are half a width long.
    fn corner(&self, point: DVec2, before: DVec2, after: DVec2, stencil: &mut Stencil) {
        let outside = -before.perp_dot(after).signum();
        let (a, b) = (before.perp() * outside, after.perp() * outside);
        if self.disc.is_some() && a.distance(b) > 1.0 {
            return self.end(point, after, stencil);
        }
        let middle = (a + b) / 2.0;
        let stretch = self.half * self.half / middle.length_squared();
        let tip = if stretch <= MITER_LIMIT * MITER_LIMIT { middle * stretch } else { middle };
        stencil.add([point, point + a, point + tip, point + b]);
    }
}
