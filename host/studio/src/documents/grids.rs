//! Guesses how a picture is cut into frames.
//!
//! A picture runs on smoothly within a frame and breaks at its edge. So each way of cutting a side is scored by how
//! much runs on across its cuts, and of the good ways the finest wins, since every multiple of it is good too.

use gondwana_formats::{Color, Edges, Image, ImageSource, Mask, Pixel, RegionDef, SheetDef};

const LEAST_TILE: usize = 8;
const USUAL_TILES: [usize; 8] = [8, 16, 24, 32, 48, 64, 96, 128];
const MOST_GAP: usize = 4;
/// Neighbours that differ by more in a channel are of different things.
const LIKENESS: u8 = 12;
/// Cuts that let through more than this share of what an average line does are no cuts.
const POOREST_SCORE: f64 = 0.85;
/// How much of the way from the best score to the average a finer cutting may fall short.
const SLACK: f64 = 0.4;
const MAGENTA: Color = Color::new(255, 0, 255, 255);

#[derive(Clone, Copy)]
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

    /// 0 for clean cuts, and about 1 for cuts at random. Nothing if it does not fit, or gives one frame.
    fn score(&self, Cutting { tile, gap, margin }: Cutting, average: f64) -> Option<f64> {
        let (length, pitch) = (self.running_on.len(), tile + gap);
        let room = (length + gap).checked_sub(2 * margin).filter(|room| room % pitch == 0 && room / pitch > 1)?;
        let starts = (1..room / pitch).map(|frame| margin + frame * pitch);
        let mut unused = starts.clone().flat_map(|start| start - gap..start).chain(0..margin);
        let through: f64 = starts.clone().map(|start| self.running_on[start]).sum();
        unused.all(|line| self.is_one_color[line]).then_some(through / starts.count() as f64 / average)
    }

    fn best_cutting(&self) -> Option<Cutting> {
        let length = self.running_on.len();
        let average = (self.running_on.iter().sum::<f64>() / length as f64).max(f64::EPSILON);
        let spacings =
            [(0, 0)].into_iter().chain((1..=MOST_GAP).flat_map(|gap| (0..=gap).map(move |margin| (gap, margin))));
        let cuttings =
            spacings.flat_map(|(gap, margin)| (LEAST_TILE..=length / 2).map(move |tile| Cutting { tile, gap, margin }));
        let scored = Vec::from_iter(cuttings.filter_map(|cutting| Some((cutting, self.score(cutting, average)?))));
        let best =
            scored.iter().map(|&(_, score)| score).min_by(f64::total_cmp).filter(|&best| best < POOREST_SCORE)?;
        let good =
            scored.into_iter().filter(|&(_, score)| score <= best + SLACK * (1.0 - best)).map(|(cutting, _)| cutting);
        good.min_by_key(|it| (it.tile + it.gap, !USUAL_TILES.contains(&it.tile), it.gap))
    }
}

/// One region over all of `image`.
pub fn guessed_region(image: &Image) -> RegionDef {
    let (width, height, pixels) = (image.width() as usize, image.height() as usize, image.pixels());
    let across = Lines::of(width, height, |x, y| pixels[y * width + x]).best_cutting();
    let down = Lines::of(height, width, |y, x| pixels[y * width + x]).best_cutting();
    // Frames are usually square, and the side with more of them is the surer.
    let fits = |it: &Cutting, length: usize| {
        (length + it.gap).checked_sub(2 * it.margin).is_some_and(|room| room > 0 && room % (it.tile + it.gap) == 0)
    };
    let or_like = |own: Option<Cutting>, other: Option<Cutting>, length: usize| {
        own.or(other.filter(|it| fits(it, length))).unwrap_or(Cutting { tile: length, gap: 0, margin: 0 })
    };
    let [across, down] = [or_like(across, down, width), or_like(down, across, height)]
        .map(|it| [it.tile, it.gap, it.margin].map(|it| it as i32));
    let ([w, gap_x, left], [h, gap_y, top]) = (across, down);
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
