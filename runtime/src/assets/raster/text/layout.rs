//! Gives shaped text a size, breaks it into lines, and puts each line in the order in which it is seen.

use super::TextStyle;
use super::face::Face;
use super::shaping::{Cluster, Paragraph, Shaped};
use glam::Vec2;
use gondwana_formats::{AlignX, AlignY};
use std::ops::Range;
use std::sync::Arc;
use unicode_bidi::{BidiInfo, Level};

/// In pixels, after scaling.
pub(super) const FONT_SIZES: (f32, f32) = (0.01, 1e6);
/// Keeps rounding from wrapping text in the very box that it was measured for.
const SLACK: f32 = 0.01;
const SPACES_IN_A_TAB: f32 = 4.0;

pub(super) struct Line {
    pub bytes: Range<usize>,
    pub clusters: Range<usize>,
    pub width: f32,
    /// Its paragraph's.
    pub level: Level,
    /// Whether its paragraph goes on in the next line.
    pub is_wrapped: bool,
}

/// Where a cluster lies in its line.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub left: f32,
    pub width: f32,
    pub level: Level,
}

pub(crate) struct Layout {
    pub(super) shaped: Arc<Shaped>,
    pub font_size: f32,
    /// Whether all lies on whole pixels.
    pub(super) is_crisp: bool,
    /// There is at least one.
    pub(super) lines: Vec<Line>,
    /// One for each cluster of the lines.
    pub(super) spots: Vec<Spot>,
    pub(super) line_height: f32,
    /// From one line to the next.
    pub(super) line_step: f32,
    /// Without the padding.
    pub(super) extent: Vec2,
}

pub(super) fn is_crisp(style: &TextStyle, first: &Face) -> bool {
    !style.antialias.unwrap_or(first.pixel_size.is_none())
}

/// The size that a style asks for, before any shrinking.
pub(super) fn asked_size(style: &TextStyle, first: &Face) -> f32 {
    let size = first.pixel_size.filter(|_| style.keeps_pixel_size).unwrap_or(style.font_size);
    if size >= FONT_SIZES.0 { size.min(FONT_SIZES.1) } else { FONT_SIZES.0 }
}

impl Layout {
    /// At the largest of the style's sizes that fits a box of `size`.
    pub(super) fn fitted(shaped: &Arc<Shaped>, style: &TextStyle, size: Option<Vec2>) -> Self {
        let first = &shaped.faces[0];
        let room = size.map(|size| (size - 2.0 * Vec2::from(style.padding)).max(Vec2::ZERO));
        let at = |font_size| Self::new(shaped, style, font_size, room.filter(|_| style.wrap).map(|room| room.x));
        let asked = asked_size(style, first);
        let least = style.min_font_size.filter(|_| size.is_some()).map_or(asked, |least| least.max(FONT_SIZES.0));
        // A pixel font's pixels stay square only at whole multiples of its own size.
        let (largest, smallest, step) = match first.pixel_size.filter(|_| is_crisp(style, first)) {
            Some(own) => {
                let largest = (asked / own - 0.5).ceil().max(1.0) * own;
                (largest, if least < asked { (least / own).ceil() * own } else { largest }, own)
            }
            None => (asked, least, 1.0),
        };
        let fits = |layout: &Self| room.is_none_or(|room| layout.extent.cmple(room + SLACK).all());
        let whole = at(largest);
        if smallest >= largest || fits(&whole) {
            return whole;
        }
        let shrunk = |steps: u32| at((largest - steps as f32 * step).max(smallest));
        let (mut too_few, mut enough) = (0, ((largest - smallest) / step).ceil() as u32);
        while too_few + 1 < enough {
            let middle = u32::midpoint(too_few, enough);
            *(if fits(&shrunk(middle)) { &mut enough } else { &mut too_few }) = middle;
        }
        shrunk(enough)
    }

    fn new(shaped: &Arc<Shaped>, style: &TextStyle, font_size: f32, width: Option<f32>) -> Self {
        let mut layout = Self {
            shaped: shaped.clone(),
            font_size,
            is_crisp: is_crisp(style, &shaped.faces[0]),
            lines: Vec::new(),
            spots: Vec::new(),
            line_height: 0.0,
            line_step: 0.0,
            extent: Vec2::ZERO,
        };
        layout.line_height = layout.pixels(shaped.faces[0].line_height);
        layout.line_step = layout.snap(layout.line_height * style.line_spacing);
        let most_lines = style.max_lines.map_or(usize::MAX, |most| most as usize);
        for paragraph in &shaped.paragraphs {
            let mut next = Some(paragraph.clusters.start);
            while let Some(start) = next.filter(|_| layout.lines.len() < most_lines.max(1)) {
                next = layout.add_line(shaped, paragraph, start, width.unwrap_or(f32::INFINITY));
            }
        }
        let widest = layout.lines.iter().take(most_lines).map(|line| line.width).fold(0.0, f32::max);
        layout.extent = Vec2::new(widest, layout.line_height + layout.drop_of(layout.lines.len() - 1));
        layout
    }

    fn snap(&self, length: f32) -> f32 {
        if self.is_crisp { length.round() } else { length }
    }

    /// A length that is in font sizes.
    pub(super) fn pixels(&self, length: f32) -> f32 {
        self.snap(length * self.font_size)
    }

    /// How far a line lies below the first.
    fn drop_of(&self, line: usize) -> f32 {
        if line == 0 { 0.0 } else { line as f32 * self.line_step }
    }

    /// Of a cluster that starts `x` into its line.
    fn width_of(&self, cluster: &Cluster, x: f32) -> f32 {
        let width: f32 = self.shaped.glyphs_of(cluster).iter().map(|glyph| self.pixels(glyph.advance)).sum();
        let tab = SPACES_IN_A_TAB * width;
        if cluster.is_tab && tab > 0.0 { ((x / tab).floor() + 1.0) * tab - x } else { width }
    }

    /// Adds the line that starts at a cluster, and gives the cluster that starts the paragraph's next line. A word
    /// wider than `room` is not split.
    fn add_line(&mut self, shaped: &Shaped, paragraph: &Paragraph, start: usize, room: f32) -> Option<usize> {
        let (mut x, mut word, mut end) = (0.0, start, paragraph.clusters.end);
        for index in start..paragraph.clusters.end {
            let cluster = &shaped.clusters[index];
            let width = self.width_of(cluster, x);
            word = if cluster.starts_word { index } else { word };
            x += width;
            if x > room + SLACK && word > start && !cluster.hangs {
                end = word;
                break;
            }
            self.spots.push(Spot { left: 0.0, width, level: cluster.level });
        }
        self.spots.truncate(end);

        let (clusters, spots) = (&shaped.clusters[start..end], &mut self.spots[start..]);
        let is_wrapped = end < paragraph.clusters.end;
        let inked = clusters.iter().rposition(|cluster| !cluster.hangs).map_or(0, |last| last + 1);
        let total = |spots: &[Spot]| spots.iter().fold(0.0, |sum, spot| sum + spot.width);
        let (ink, all) = (total(&spots[..inked]), total(spots));
        let width = if is_wrapped { ink } else { all.min(room).max(ink) };
        // Tabs, and the spaces that end a line, go the paragraph's way.
        for (index, spot) in spots.iter_mut().enumerate() {
            spot.level = if index >= inked || clusters[index].is_tab { paragraph.level } else { spot.level };
        }
        arrange(spots, if paragraph.level.is_rtl() { width - all } else { 0.0 });

        let byte_at = |index: usize| match index < paragraph.clusters.end {
            true => shaped.clusters[index].bytes.start as usize,
            false => paragraph.bytes.end,
        };
        let bytes = byte_at(start)..byte_at(end);
        self.lines.push(Line { bytes, clusters: start..end, width, level: paragraph.level, is_wrapped });
        is_wrapped.then_some(end)
    }

    /// The box that the text needs, padding included, in whole pixels.
    pub fn needed(&self, style: &TextStyle) -> Vec2 {
        (self.extent + Vec2::from(style.padding) * 2.0).ceil()
    }

    /// A line's top-left in a box of `size`.
    pub(super) fn corner_of(&self, line: usize, style: &TextStyle, size: Vec2) -> Vec2 {
        let share_x = match style.align_x {
            AlignX::Left => 0.0,
            AlignX::Center => 0.5,
            AlignX::Right => 1.0,
        };
        let share_y = match style.align_y {
            AlignY::Top => 0.0,
            AlignY::Middle => 0.5,
            AlignY::Bottom => 1.0,
        };
        let padding = Vec2::from(style.padding);
        let spare = size - padding * 2.0 - Vec2::new(self.lines[line].width, self.extent.y);
        let corner = padding + spare * Vec2::new(share_x, share_y);
        (if self.is_crisp { corner.floor() } else { corner }) + Vec2::new(0.0, self.drop_of(line))
    }
}

/// Sets the spots of a line side by side, from `left` on.
fn arrange(spots: &mut [Spot], mut left: f32) {
    let mut place = |spot: &mut Spot| {
        spot.left = left;
        left += spot.width;
    };
    if spots.iter().all(|spot| spot.level == Level::ltr()) {
        spots.iter_mut().for_each(place);
    } else {
        let levels: Vec<_> = spots.iter().map(|spot| spot.level).collect();
        BidiInfo::reorder_visual(&levels).into_iter().for_each(|index| place(&mut spots[index]));
    }
}
