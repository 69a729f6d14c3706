//! The chunks of an Aseprite file, from its published format. No crate keeps a palette for each frame, or bounds what
//! a file can make it allocate.

use super::Filmstrip;
use super::blending::Mode;
use super::slices::Slice;
use super::tags::Tag;
use crate::{Fault, Rect, limits};
use std::collections::BTreeMap;

const CUT_SHORT: &str = "it is cut short, or a chunk is not valid";
const HEADER_BYTES: usize = 128;
const FRAME_MAGIC: u16 = 0xf1fa;

const HAS_LAYER_OPACITY: u32 = 1;
const HAS_GROUP_BLENDING: u32 = 2;

pub(super) type Rgba = [u8; 4];

#[derive(Default)]
pub(super) struct Art<'a> {
    /// 4 for RGBA, 2 for greyscale and 1 for indexed colours.
    pub pixel_bytes: usize,
    pub transparent_index: u8,
    /// Whether a group is flattened by itself, and then blended as a layer is.
    pub blends_groups: bool,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

pub(super) struct Layer {
    pub name: String,
    /// Its own eye, whatever its groups'. A reference layer never shows.
    pub shows: bool,
    pub is_background: bool,
    pub is_group: bool,
    /// How many groups it is in.
    pub depth: usize,
    /// Nothing if it is one that we do not know.
    pub mode: Option<Mode>,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

#[derive(Default)]
pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
    /// The palette's entries that change at this frame. A pixel can name only the first 256.
    pub colors: Vec<(u8, Rgba)>,
}

pub(super) struct Cel<'a> {
    pub origin: [i32; 2],
    pub opacity: u8,
    pub z: i32,
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    Pixels(Block<'a>),
    /// The same layer's cel in this frame.
    Link(usize),
    /// With the masks of a tile's number and of its x, y and diagonal flips.
    Tiles {
        block: Block<'a>,
        tile_bytes: usize,
        masks: [u32; 4],
    },
}

/// Rows of pixels or tiles.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub size: [usize; 2],
    pub bytes: &'a [u8],
    pub is_compressed: bool,
}

pub(super) struct Tileset<'a> {
    pub tile: [usize; 2],
    pub is_first_empty: bool,
    /// All the tiles, one below another. Nothing if they are in another file.
    pub strip: Option<Block<'a>>,
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn byte(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    fn count(&mut self) -> Option<usize> {
        self.word().map(usize::from)
    }

    fn short(&mut self) -> Option<i32> {
        self.array().map(|bytes| i16::from_le_bytes(bytes).into())
    }

    fn dword(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn text(&mut self) -> Option<String> {
        let length = self.count()?;
        self.take(length).map(|bytes| String::from_utf8_lossy(bytes).into())
    }

    fn past(&mut self, count: usize) -> Option<&mut Self> {
        self.take(count).map(|_| self)
    }

    /// A frame or a chunk, which starts with its whole size.
    fn sized(&mut self) -> Option<Self> {
        let size = (self.dword()? as usize).checked_sub(4)?;
        self.take(size).map(Self)
    }
}

struct Reader<'a> {
    art: Art<'a>,
    flags: u32,
    /// Once there is a palette chunk of the newer kind, those of the older are only there for older programs.
    has_new_palette: bool,
}

pub(super) fn read<'a>(file: &str, bytes: &'a [u8]) -> Result<(Filmstrip, Art<'a>), Fault> {
    let layout = Filmstrip::read(file, bytes)?;
    let damaged = |what: &str| Fault::new(file, format!("the Aseprite file is damaged: {what}"));
    let art = read_frames(Cursor(bytes), layout.count).ok_or_else(|| damaged(CUT_SHORT))?;
    if art.layers.len().saturating_mul(layout.count) > limits::LAYER_CELLS {
        let message = format!("its layers times its frames are past the limit of {}", limits::LAYER_CELLS);
        return Err(Fault::new(file, message));
    }
    if art.frames.iter().flat_map(|frame| frame.cels.keys()).any(|&layer| layer >= art.layers.len()) {
        return Err(damaged("a cel is on a layer that does not exist"));
    }
    Ok((layout, art))
}

fn read_frames(mut file: Cursor<'_>, count: usize) -> Option<Art<'_>> {
    let mut header = Cursor(file.take(HEADER_BYTES)?);
    let (bits, flags, usual_time) = (header.past(12)?.count()?, header.dword()?, header.word()?);
    let art = Art {
        pixel_bytes: [8, 16, 32].contains(&bits).then_some(bits / 8)?,
        transparent_index: header.past(8)?.byte()?,
        blends_groups: flags & HAS_GROUP_BLENDING != 0,
        ..Art::default()
    };
    let mut reader = Reader { art, flags, has_new_palette: false };
    for _ in 0..count {
        let mut body = file.sized()?;
        body.word().filter(|&magic| magic == FRAME_MAGIC)?;
        let (few_chunks, time, many_chunks) = (body.word()?, body.word()?, body.past(2)?.dword()?);
        let mut frame = Frame { milliseconds: if time == 0 { usual_time } else { time }, ..Frame::default() };
        for _ in 0..if many_chunks == 0 { few_chunks.into() } else { many_chunks } {
            reader.chunk(body.sized()?, &mut frame)?;
        }
        reader.art.frames.push(frame);
    }
    Some(reader.art)
}

impl<'a> Reader<'a> {
    fn chunk(&mut self, mut chunk: Cursor<'a>, frame: &mut Frame<'a>) -> Option<()> {
        match chunk.word()? {
            0x0004 if !self.has_new_palette => old_palette(chunk, |level| level, &mut frame.colors)?,
            0x0011 if !self.has_new_palette => old_palette(chunk, |level| level << 2 | level >> 4, &mut frame.colors)?,
            0x2004 => self.art.layers.push(layer(chunk, self.flags)?),
            0x2005 => drop(frame.cels.insert(chunk.count()?, cel(chunk)?)),
            0x2018 => self.art.tags.extend(tags(chunk)?),
            0x2019 => {
                self.has_new_palette = true;
                palette(chunk, &mut frame.colors)?;
            }
            0x2022 => self.art.slices.push(slice(chunk)?),
            0x2023 => drop(self.art.tilesets.insert(chunk.dword()?, tileset(chunk)?)),
            _ => {}
        }
        Some(())
    }
}

fn old_palette(mut chunk: Cursor, widen: fn(u8) -> u8, colors: &mut Vec<(u8, Rgba)>) -> Option<()> {
    // Aseprite counts each packet's gap from the start of the one before.
    let mut first = 0;
    for _ in 0..chunk.word()? {
        first += usize::from(chunk.byte()?);
        for index in first..=first + usize::from(chunk.byte()?.wrapping_sub(1)) {
            let [r, g, b] = chunk.array()?.map(widen);
            colors.extend(u8::try_from(index).ok().map(|index| (index, [r, g, b, 255])));
        }
    }
    Some(())
}

fn palette(mut chunk: Cursor, colors: &mut Vec<(u8, Rgba)>) -> Option<()> {
    let (size, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
    chunk.past(8)?;
    colors.extend((size..256).map(|dropped| (dropped as u8, [0; 4])));
    for index in first..=last.min(255) {
        let has_name = chunk.word()? & 1 != 0;
        colors.push((index as u8, chunk.array()?));
        if has_name {
            chunk.text()?;
        }
    }
    Some(())
}

fn layer(mut chunk: Cursor, file_flags: u32) -> Option<Layer> {
    const VISIBLE: u16 = 1;
    const BACKGROUND: u16 = 8;
    const REFERENCE: u16 = 0x40;
    let (flags, kind, depth) = (chunk.word()?, chunk.word()?, chunk.count()?);
    let (mode, opacity, name) = (chunk.past(4)?.word()?, chunk.byte()?, chunk.past(3)?.text()?);
    let (is_background, is_group) = (flags & BACKGROUND != 0, kind == 1);
    let has_opacity = file_flags & if is_group { HAS_GROUP_BLENDING } else { HAS_LAYER_OPACITY } != 0;
    Some(Layer {
        name,
        shows: flags & (VISIBLE | REFERENCE) == VISIBLE,
        is_background,
        is_group,
        depth,
        mode: Mode::numbered(if is_background { 0 } else { mode }),
        opacity: if has_opacity && !is_background { opacity } else { 255 },
        tileset: if kind == 2 { Some(chunk.dword()?) } else { None },
    })
}

fn cel(mut chunk: Cursor<'_>) -> Option<Cel<'_>> {
    let (origin, opacity, kind, z) = ([chunk.short()?, chunk.short()?], chunk.byte()?, chunk.word()?, chunk.short()?);
    let first = chunk.past(5)?.count()?;
    let content = match kind {
        1 => Content::Link(first),
        0 | 2 => Content::Pixels(Block { size: [first, chunk.count()?], bytes: chunk.0, is_compressed: kind == 2 }),
        3 => {
            let (size, bits) = ([first, chunk.count()?], chunk.count().filter(|bits| [8, 16, 32].contains(bits))?);
            let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
            let block = Block { size, bytes: chunk.past(10)?.0, is_compressed: true };
            Content::Tiles { block, tile_bytes: bits / 8, masks }
        }
        _ => return None,
    };
    Some(Cel { origin, opacity, z, content })
}

fn tags(mut chunk: Cursor) -> Option<Vec<Tag>> {
    let count = chunk.count()?;
    chunk.past(8)?;
    let tag = |_| {
        let (frames, direction, repeats) = (chunk.count()?..=chunk.count()?, chunk.byte()?, chunk.count()?);
        let (is_reversed, turns) = (direction == 1 || direction == 3, direction == 2 || direction == 3);
        Some(Tag { frames, is_reversed, turns, repeats, name: chunk.past(10)?.text()? })
    };
    (0..count).map(tag).collect()
}

fn tileset(mut chunk: Cursor<'_>) -> Option<Tileset<'_>> {
    const LINKS_A_FILE: u32 = 1;
    const HOLDS_TILES: u32 = 2;
    const FIRST_IS_EMPTY: u32 = 4;
    let (flags, count, tile) = (chunk.dword()?, chunk.dword()? as usize, [chunk.count()?, chunk.count()?]);
    chunk.past(16)?.text()?;
    chunk.past(if flags & LINKS_A_FILE == 0 { 0 } else { 8 })?;
    let strip = match flags & HOLDS_TILES {
        0 => None,
        _ => Some(Block { size: [tile[0], tile[1].checked_mul(count)?], bytes: chunk.past(4)?.0, is_compressed: true }),
    };
    (!tile.contains(&0)).then_some(Tileset { tile, is_first_empty: flags & FIRST_IS_EMPTY != 0, strip })
}

fn slice(mut chunk: Cursor) -> Option<Slice> {
    let (count, flags, name) = (chunk.dword()?, chunk.dword()?, chunk.past(4)?.text()?);
    // A key may end with a nine-slice's centre, and with a pivot.
    let rest = 16 * (flags & 1) as usize + 8 * (flags >> 1 & 1) as usize;
    let key = |_| {
        let (frame, mut signed) = (chunk.dword()? as usize, || chunk.dword().map(|word| word as i32));
        let bounds = Rect::new(signed()?, signed()?, signed()?, signed()?);
        chunk.past(rest).map(|_| (frame, bounds))
    };
    Some(Slice { name, keys: (0..count).map_while(key).collect() })
}
