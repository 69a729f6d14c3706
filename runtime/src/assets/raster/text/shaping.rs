//! Turns characters into glyphs, at no size in particular. Each word is cut where its direction or font changes, and
//! HarfRust shapes the pieces.

use super::face::{Face, guarded};
use glam::Vec2;
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use std::ops::Range;
use std::sync::Arc;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

/// Shaping and finding directions both take more than linear time on some text, so they get no more bytes at once.
const LONGEST_PIECE: usize = 1024;
const LONGEST_BIDI_SPAN: usize = 8192;
/// No real font makes more of a byte.
const MOST_GLYPHS_PER_BYTE: usize = 8;
const MOST_PLANS: usize = 64;
const PARAGRAPH_ENDS: [char; 8] = ['\n', '\r', '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}'];

/// Its lengths are in font sizes, with y up.
pub(super) struct Glyph {
    pub id: u32,
    pub advance: f32,
    pub offset: Vec2,
}

/// Characters and their glyphs that cannot be parted, such as a letter with its accents, or a ligature.
pub(super) struct Cluster {
    pub bytes: Range<u32>,
    /// From left to right.
    pub glyphs: Range<u32>,
    /// A place in [`Shaped::faces`].
    pub face: u8,
    pub level: Level,
    /// Whether a line may break before it.
    pub starts_word: bool,
    /// Whether it is a space after a word, which takes no room where the line breaks.
    pub hangs: bool,
    pub is_tab: bool,
}

pub(super) struct Paragraph {
    pub bytes: Range<usize>,
    pub clusters: Range<usize>,
    pub level: Level,
}

/// Clusters are in the order of the text. There is always a paragraph, and a face.
#[derive(Default)]
pub(super) struct Shaped {
    pub faces: Vec<Arc<Face>>,
    pub glyphs: Vec<Glyph>,
    pub clusters: Vec<Cluster>,
    pub paragraphs: Vec<Paragraph>,
}

impl Shaped {
    pub fn glyphs_of(&self, cluster: &Cluster) -> &[Glyph] {
        &self.glyphs[cluster.glyphs.start as usize..cluster.glyphs.end as usize]
    }

    /// The characters that no font has.
    pub fn missing(&self, text: &str) -> impl Iterator<Item = char> {
        let is_blank = |cluster: &&Cluster| self.glyphs_of(cluster).iter().any(|glyph| glyph.id == 0);
        self.clusters.iter().filter(is_blank).filter_map(move |cluster| {
            let font = ShaperFont::new(&self.faces[usize::from(cluster.face)].font);
            text[cluster.bytes.start as usize..cluster.bytes.end as usize].chars().find(|&letter| !has(&font, letter))
        })
    }
}

fn has(font: &ShaperFont, letter: char) -> bool {
    let letter = if letter == '\t' { ' ' } else { letter };
    guarded(|| font.nominal_glyph(letter.into())).is_some_and(|glyph| glyph.to_u32() != 0)
}

/// The font, and the script and direction of a run.
type PlanKey = (u32, Option<Script>, Direction);

/// What one shaping can hand to the next.
#[derive(Default)]
pub(super) struct Shaper {
    buffer: Buffer,
    plans: Vec<(PlanKey, ShapePlan)>,
}

impl Shaper {
    pub fn shape(&mut self, text: &str, faces: &[Arc<Face>]) -> Shaped {
        let fonts = faces.iter().map(|face| ShaperFont::new(&face.font)).collect();
        let shaped = Shaped { faces: faces.to_vec(), ..Shaped::default() };
        let mut job = Job { shaper: self, text, faces, fonts, shaped };
        let mut start = 0;
        while let Some((length, ending)) = text[start..].match_indices(PARAGRAPH_ENDS).next() {
            job.add_paragraph(start..start + length);
            start += length;
            let is_pair = ["\r\n", "\n\r"].iter().any(|pair| text[start..].starts_with(pair));
            start += if is_pair { 2 } else { ending.len() };
        }
        job.add_paragraph(start..text.len());
        job.shaped
    }

    /// Leaves the glyphs in the buffer, and says whether that worked.
    fn run(&mut self, face: &Face, font: &ShaperFont, text: &str, level: Level) -> bool {
        let direction = if level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight };
        self.buffer.clear();
        for (at, letter) in text.char_indices().take(2 * LONGEST_PIECE) {
            self.buffer.push(if letter == '\t' { ' ' } else { letter }.into(), at as u32);
        }
        self.buffer.set_content_type(Some(harfrust::ContentType::Unicode));
        self.buffer.set_direction(direction);
        self.buffer.guess_segment_properties();
        let key = (face.serial, self.buffer.script(), direction);
        let shaped = guarded(|| {
            if !self.plans.iter().any(|(known, _)| *known == key) {
                self.plans.drain(..self.plans.len().saturating_sub(MOST_PLANS));
                self.plans.push((key, ShapePlan::new(&face.font, direction, key.1, None, &[])));
            }
            let plan = self.plans.iter().find(|(known, _)| *known == key).map(|(_, plan)| plan);
            harfrust::shape(font, &mut self.buffer, ShapeOptions::new().plan(plan)).ok()
        });
        shaped.is_some() && self.buffer.len() <= MOST_GLYPHS_PER_BYTE * text.len()
    }
}

/// The paragraph's own level, and that of each byte unless all is left to right.
fn levels_of(paragraph: &str) -> (Level, Vec<Level>) {
    if paragraph.chars().all(|letter| letter < '\u{590}') {
        return (Level::ltr(), Vec::new());
    }
    let (mut base, mut levels) = (None, Vec::with_capacity(paragraph.len()));
    while levels.len() < paragraph.len() {
        let rest = &paragraph[levels.len()..];
        let span = ParagraphBidiInfo::new(&rest[..rest.floor_char_boundary(LONGEST_BIDI_SPAN)], base);
        base = Some(span.paragraph_level);
        levels.extend(span.levels);
    }
    (base.unwrap_or(Level::ltr()), levels)
}

struct Job<'a> {
    shaper: &'a mut Shaper,
    text: &'a str,
    faces: &'a [Arc<Face>],
    fonts: Vec<ShaperFont<'a, 'a>>,
    shaped: Shaped,
}

impl Job<'_> {
    fn add_paragraph(&mut self, bytes: Range<usize>) {
        let (text, first) = (self.text, self.shaped.clusters.len());
        let (level, levels) = levels_of(&text[bytes.clone()]);
        let level_at = |at: usize| levels.get(at - bytes.start).copied().unwrap_or(level);
        let mut start = bytes.start;
        for (length, _) in unicode_linebreak::linebreaks(&text[bytes.clone()]) {
            let (end, word) = (bytes.start + length, self.shaped.clusters.len());
            let spaces = start + text[start..end].trim_end().len();
            self.add_span(start..spaces, level_at);
            let after_word = self.shaped.clusters.len();
            self.add_span(spaces..end, level_at);
            self.shaped.clusters[after_word..].iter_mut().for_each(|cluster| cluster.hangs = true);
            self.shaped.clusters[word..].iter_mut().take(1).for_each(|cluster| cluster.starts_word = true);
            start = end;
        }
        self.shaped.paragraphs.push(Paragraph { bytes, clusters: first..self.shaped.clusters.len(), level });
    }

    fn add_span(&mut self, bytes: Range<usize>, level_at: impl Fn(usize) -> Level) {
        let (text, mut start, mut setting) = (self.text, bytes.start, None);
        for (at, grapheme) in text[bytes.clone()].grapheme_indices(true) {
            let at = bytes.start + at;
            let next = (self.face_for(grapheme), level_at(at));
            if let Some(last) = setting.replace(next).filter(|&last| last != next || at - start >= LONGEST_PIECE) {
                self.add_piece(start..at, last);
                start = at;
            }
        }
        setting.into_iter().for_each(|last| self.add_piece(start..bytes.end, last));
    }

    /// The first font that has all of a grapheme, or else its first character.
    fn face_for(&mut self, grapheme: &str) -> usize {
        let mut letters = grapheme.chars();
        let Some(first) = letters.next().filter(|_| self.fonts.len() > 1) else { return 0 };
        // Only shaping can tell, since it composes accents and hides joiners.
        let has_all = |&place: &usize| {
            self.shaper.run(&self.faces[place], &self.fonts[place], grapheme, Level::ltr())
                && self.shaper.buffer.glyph_infos().iter().all(|info| info.glyph_id != 0)
        };
        let whole = letters.next().and_then(|_| (0..self.fonts.len()).find(has_all));
        whole.or_else(|| self.fonts.iter().position(|font| has(font, first))).unwrap_or(0)
    }

    fn add_piece(&mut self, bytes: Range<usize>, (place, level): (usize, Level)) {
        let (face, piece) = (&self.faces[place], &self.text[bytes.clone()]);
        let (infos, positions) = match self.shaper.run(face, &self.fonts[place], piece, level) {
            true => (self.shaper.buffer.glyph_infos(), self.shaper.buffer.glyph_positions()),
            false => Default::default(),
        };
        let Shaped { glyphs, clusters, .. } = &mut self.shaped;
        let mut index = glyphs.len() as u32;
        glyphs.extend(infos.iter().zip(positions).map(|(info, position)| Glyph {
            id: info.glyph_id,
            advance: position.x_advance as f32 / face.units_per_em,
            offset: Vec2::new(position.x_offset as f32, position.y_offset as f32) / face.units_per_em,
        }));
        // Each run of glyphs from the same characters, with where those start.
        let mut runs: Vec<_> = (infos.chunk_by(|a, b| a.cluster == b.cluster))
            .map(|run| {
                index += run.len() as u32;
                (run[0].cluster as usize, index - run.len() as u32..index)
            })
            .collect();
        runs.sort_by_key(|run| run.0);
        if runs.first().is_none_or(|run| run.0 > 0) {
            runs.insert(0, (0, index..index));
        }
        for (number, (start, glyphs)) in runs.iter().enumerate() {
            let end = runs.get(number + 1).map_or(piece.len(), |next| next.0);
            clusters.push(Cluster {
                bytes: (bytes.start + start) as u32..(bytes.start + end) as u32,
                glyphs: glyphs.clone(),
                face: place as u8,
                level,
                starts_word: false,
                hangs: false,
                is_tab: &piece[*start..end] == "\t",
            });
        }
    }
}
