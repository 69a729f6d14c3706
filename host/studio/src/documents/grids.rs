//! Guesses how a picture is cut into frames.
//!
//! A picture runs on smoothly within a frame and breaks at its edge. So each way of cutting a side is scored by how
//! far the lines that it cuts along fall below the average in running on, counted in standard errors. The true way
//! wins over its multiples, which have fewer cuts to be sure from, and over its parts, which cut through frames too.

use gondwana_formats::{Color, Edges, Image, ImageSource, Mask, Pixel, RegionDef, SheetDef};

const LEAST_TILE: usize = 8;
const USUAL_TILES: [usize; 7] = [16, 24, 32, 48, 64, 96, 128];
const MOST_GAP: usize = 4;
/// Neighbours that differ by more in a channel are of different things.
const LIKENESS: u8 = 12;
/// What leaving a side whole scores, which chance seldom reaches.
const UNCUT_SCORE: f64 = 1.0;
/// Added for frames that are square.
const SQUARE_BONUS: f64 = 0.7;
const MAGENTA: Color = Color::new(255, 0, 255, 255);

#[derive(Clone, Copy, Default)]
struct Cutting {
    tile: usize,
    gap: usize,
    margin: usize,
}

/// What is known of each column, or each row.
struct Lines {
    /// How many of its pixels are like those of the line before.
    running_on: Vec<f64>,
    is_one_color: Vec<bool>,
}

impl Lines {
    fn of(count: usize, length: usize, pixel: impl Fn(usize, usize) -> Pixel) -> Self {
        let runs_on =
            |line: usize, at| pixel(line, at).alpha() > 0 && pixel(line, at).distance(pixel(line - 1, at)) <= LIKENESS;
        Self {
            running_on: (0..count)
                .map(|line| (0..length).filter(|&at| line > 0 && runs_on(line, at)).count() as f64)
                .collect(),
            is_one_color: (0..count).map(|line| (0..length).all(|at| pixel(line, at) == pixel(line, 0))).collect(),
        }
    }

    /// The mean of running on over its cuts, and their number. Nothing if it does not fit, or gives one frame.
    fn cuts(&self, Cutting { tile, gap, margin }: Cutting) -> Option<(f64, f64)> {
        let (length, pitch) = (self.running_on.len(), tile + gap);
        let room = (length + gap).checked_sub(2 * margin).filter(|room| room % pitch == 0 && room / pitch > 1)?;
        let (starts, count) = ((1..room / pitch).map(|frame| margin + frame * pitch), (room / pitch - 1) as f64);
        let mut unused = starts.clone().flat_map(|start| start - gap..start).chain(0..margin);
        unused
            .all(|line| self.is_one_color[line])
            .then(|| (starts.map(|start| self.running_on[start]).sum::<f64>() / count, count))
    }

    /// Each way of cutting the side that fits, with its score.
    fn cuttings(&self) -> Vec<(Cutting, f64)> {
        let (length, inner) = (self.running_on.len(), self.running_on.get(1..).unwrap_or_default());
        let average = inner.iter().sum::<f64>() / inner.len() as f64;
        let deviation = (inner.iter().map(|line| (line - average).powi(2)).sum::<f64>() / inner.len() as f64).sqrt();
        let spacings =
            [(0, 0)].into_iter().chain((1..=MOST_GAP).flat_map(|gap| (0..=gap).map(move |margin| (gap, margin))));
        let all =
            spacings.flat_map(|(gap, margin)| (LEAST_TILE..=length / 2).map(move |tile| Cutting { tile, gap, margin }));
        let scored = all.filter_map(|cutting| {
            let (mean, count) = self.cuts(cutting)?;
            Some((cutting, (average - mean) / deviation.max(f64::EPSILON) * count.sqrt() * cutting.likelihood()))
        });
        scored.chain([(Cutting { tile: length, gap: 0, margin: 0 }, UNCUT_SCORE)]).collect()
    }
}

impl Cutting {
    /// How much more common it is than another, before the picture has been looked at.
    fn likelihood(self) -> f64 {
        (if USUAL_TILES.contains(&self.tile) { 1.15 } else { 1.0 }) * (if self.gap > 0 { 0.9 } else { 1.0 })
    }
}

/// One region over all of `image`.
pub fn guessed_region(image: &Image) -> RegionDef {
    let (width, height, pixels) = (image.width() as usize, image.height() as usize, image.pixels());
    let across = Lines::of(width, height, |x, y| pixels[y * width + x]).cuttings();
    let down = Lines::of(height, width, |y, x| pixels[y * width + x]).cuttings();
    let score = |[(x, across), (y, down)]: &[(Cutting, f64); 2]| {
        across + down + if x.tile == y.tile { SQUARE_BONUS } else { 0.0 }
    };
    let pairs = across.iter().flat_map(|&x| down.iter().map(move |&y| [x, y]));
    let best = pairs.max_by(|one, other| score(one).total_cmp(&score(other))).unwrap_or_default();
    let [[w, gap_x, left], [h, gap_y, top]] = best.map(|(it, _)| [it.tile, it.gap, it.margin].map(|it| it as i32));
    RegionDef {
        area: image.rect(),
        tile: [w, h],
        padding: Edges::new(0, 0, gap_x, gap_y),
        margin: Edges::new(left, top, left - gap_x, top - gap_y),
        ..RegionDef::default()
    }
}

/// A sheet for `image`, which is at `source`. Magenta in its corner is taken to stand for clear.
pub fn guessed_sheet(name: &str, source: ImageSource, image: &Image) -> SheetDef {
    let mask =
        (image.pixels().first() == Some(&MAGENTA.premultiplied())).then(|| Mask { color: MAGENTA, ..Mask::default() });
    let unmasked =
        |&pixel: &Pixel| if mask.is_some() && pixel == MAGENTA.premultiplied() { Pixel::CLEAR } else { pixel };
    let shown = Image::from_pixels(image.width(), image.height(), image.pixels().iter().map(unmasked));
    SheetDef { name: name.into(), image: source, regions: vec![guessed_region(&shown)], mask, ..SheetDef::default() }
}
