//! The JSON that Aseprite and TexturePacker export with a PNG. Its frames may be trimmed and turned, so they are put
//! back on an image of their own: a filmstrip if they have one size, and otherwise rows.

use super::Filmstrip;
use super::definitions::sheet;
use super::slices::Slice;
use super::tags::{self, MOST_FRAMES, Tag};
use crate::files::{composed, extension, own_name};
use crate::json::{Reader, Scanner, Token, decode_text};
use crate::{
    AnimationDef, AnimationFrameDef, CycleType, Definition, Document, Fault, FrameRef, GameFiles, Image, Pixel, Rect,
    RegionDef, SheetDef, limits, sibling_path,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::{BTreeMap, HashMap, HashSet};

/// What TexturePacker's frames last, since it gives no time.
const USUAL_MILLISECONDS: f64 = 100.0;

#[derive(Clone, Copy, Deserialize)]
struct Area {
    #[serde(default)]
    x: i32,
    #[serde(default)]
    y: i32,
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    /// On the exported image, with the size that it had before any turn.
    frame: Area,
    /// By a quarter, clockwise.
    #[serde(default)]
    rotated: bool,
    /// Where it lay before it was trimmed, and the size that it had then.
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    duration: Option<f64>,
}

impl Frame {
    fn size(&self) -> [usize; 2] {
        let Area { w, h, .. } = self.source_size.unwrap_or(self.frame);
        [w, h].map(|side| usize::from(side).max(1))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    #[serde(default)]
    frame_tags: Vec<FrameTag>,
    #[serde(default)]
    slices: Vec<NamedSlice>,
}

#[derive(Deserialize)]
struct NamedSlice {
    name: String,
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: Area,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// Aseprite writes it as text.
    #[serde(default)]
    repeat: Value,
}

#[doc(hidden)]
pub struct Export {
    file: String,
    frames: Vec<Frame>,
    meta: Meta,
    /// TexturePacker's animations, as the names of their frames.
    sequences: BTreeMap<String, Vec<String>>,
    /// If the frames have one size.
    strip: Option<Filmstrip>,
    /// Of each frame, on our own image.
    places: Vec<Rect>,
}

/// Some packers write every number with a point.
fn drop_points(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_points),
        Value::Object(fields) => fields.values_mut().for_each(drop_points),
        _ if let Some(whole) = value.as_f64().filter(|number| number.fract() == 0.0) => *value = (whole as i64).into(),
        _ => {}
    }
}

fn field<T: DeserializeOwned>(file: &str, name: &str, value: Value) -> Result<T, Fault> {
    serde_json::from_value(value).map_err(|error| Fault::new(file, crate::fault::one_line(format!("{name}: {error}"))))
}

impl Export {
    /// Whether a file is meant as one, even if it is damaged.
    pub fn is_at(files: &GameFiles, path: &str) -> bool {
        if extension(path) != "json" {
            return false;
        }
        let text = files.read(path).and_then(|bytes| decode_text(path, bytes)).unwrap_or_default();
        let mut scanner = Scanner::new(&text);
        let mut has_frames = || {
            matches!(scanner.token(), Ok(Token::Object)).then_some(())?;
            while scanner.next_key().ok()?? != "frames" {
                scanner.skip_value().ok()?;
            }
            // A game's own data may have a list of numbers or names by that key.
            let first = match scanner.token() {
                Ok(Token::List) => scanner.next_item(),
                Ok(Token::Object) => scanner.next_key().and_then(|key| key.map(|_| scanner.token()).transpose()),
                other => other.map(Some),
            };
            matches!(first, Err(_) | Ok(None | Some(Token::Object))).then_some(())
        };
        has_frames().is_some()
    }

    /// `file` is spelt as it is stored.
    pub fn read(files: &GameFiles, file: &str) -> Result<Self, Fault> {
        let text = decode_text(file, files.read(file)?)?;
        let mut root = Value::Null;
        let read =
            Reader::read(file, &text, &mut Vec::new(), |reader, token| reader.any_value(token).map(|it| root = it));
        read.map_err(|faults| faults[0].clone())?;
        drop_points(&mut root);
        let mut take = |key: &str| root.get_mut(key).map(Value::take);
        let listed: Vec<(Option<String>, Value)> = match take("frames") {
            Some(Value::Array(frames)) => frames.into_iter().map(|frame| (None, frame)).collect(),
            Some(Value::Object(frames)) => frames.into_iter().map(|(name, frame)| (Some(name), frame)).collect(),
            _ => Vec::new(),
        };
        if !(1..=MOST_FRAMES).contains(&listed.len()) {
            let expected = "expected a sheet as Aseprite or TexturePacker exports it";
            return Err(Fault::new(file, format!("frames: {expected}, with 1 to {MOST_FRAMES} frames")));
        }
        let frames = listed.into_iter().enumerate().map(|(index, (name, value))| {
            let frame: Frame = field(file, &format!("frames[{index}]"), value)?;
            Ok(Frame { filename: name.unwrap_or(frame.filename), ..frame })
        });
        let frames = frames.collect::<Result<Vec<_>, Fault>>()?;
        let meta = field(file, "meta", take("meta").unwrap_or_else(|| serde_json::Map::new().into()))?;
        let sequences =
            take("animations").map(|value| field(file, "animations", value)).transpose()?.unwrap_or_default();
        let is_even = frames.iter().all(|frame| frame.size() == frames[0].size());
        let strip = is_even.then(|| Filmstrip::of(file, frames[0].size(), frames.len())).transpose()?;
        let places = strip.map_or_else(|| in_rows(file, &frames), |strip| Ok(strip.places()))?;
        Ok(Self { file: file.into(), frames, meta, sequences, strip, places })
    }

    /// The exported image. Aseprite may write its whole path on the artist's machine, so it is sought beside this too.
    pub fn image_path(&self, files: &GameFiles) -> String {
        let usual = format!("{}.png", crate::files::stem(own_name(&self.file)));
        let written = self.meta.image.as_deref().unwrap_or(&usual);
        let beside = sibling_path(&self.file, written.rsplit(['/', '\\']).next().unwrap_or_default());
        Some(sibling_path(&self.file, written)).filter(|path| files.exists(path)).unwrap_or(beside)
    }

    /// With where each frame is on our own image.
    pub(super) fn into_slices(self) -> (Vec<Slice>, Vec<Rect>) {
        let key = |SliceKey { frame, bounds: Area { x, y, w, h } }| (frame, Rect::new(x, y, w.into(), h.into()));
        let slice = |NamedSlice { name, keys }| Slice { name, keys: keys.into_iter().map(key).collect() };
        (self.meta.slices.into_iter().map(slice).collect(), self.places)
    }

    /// Of the image that [`Self::untrimmed`] gives.
    pub fn size(&self) -> [u32; 2] {
        let reach = |edge: fn(&Rect) -> i32| self.places.iter().map(edge).max().unwrap_or(1) as usize;
        self.strip
            .map_or_else(|| [reach(|place| place.right()), reach(|place| place.bottom())], Filmstrip::size)
            .map(|side| side as u32)
    }

    /// Every frame whole and upright, from the exported image.
    pub fn untrimmed(&self, exported: &Image) -> Result<Image, Fault> {
        let ([width, height], stride) = (self.size(), exported.width() as i32);
        let mut image = Image::filled(width, height, Pixel::CLEAR);
        for (index, (frame, place)) in self.frames.iter().zip(&self.places).enumerate() {
            let (Area { x, y, .. }, [w, h]) = (frame.frame, [frame.frame.w, frame.frame.h].map(i32::from));
            let (across, down) = if frame.rotated { (h, w) } else { (w, h) };
            if x.min(y) < 0 || x > stride - across || y > exported.height() as i32 - down {
                let message =
                    format!("frames[{index}] is outside its image, which is {stride} x {}", exported.height());
                return Err(Fault::new(&self.file, message));
            }
            let far = limits::IMAGE_SIDE as i32;
            let [left, top] =
                frame.sprite_source_size.map_or([0, 0], |kept| [kept.x, kept.y].map(|at| at.clamp(-far, far)));
            for row in (-top).max(0)..h.min(place.h - top) {
                for column in (-left).max(0)..w.min(place.w - left) {
                    let (u, v) = if frame.rotated { (h - 1 - row, column) } else { (column, row) };
                    let target = (place.y + top + row) * width as i32 + place.x + left + column;
                    image.pixels_mut()[target as usize] = exported.pixels()[((y + v) * stride + x + u) as usize];
                }
            }
        }
        Ok(image)
    }

    /// The name of each frame's own region: its file's, unless that is blank or taken.
    fn region_names(&self) -> Vec<String> {
        let mut taken = HashSet::from([RegionDef::default().name]);
        let name = |(index, frame): (usize, &Frame)| {
            let mut name = composed(frame.filename.trim());
            while name.is_empty() || !taken.insert(name.to_lowercase()) {
                name += &format!("#{index}");
            }
            name
        };
        self.frames.iter().enumerate().map(name).collect()
    }

    /// The sheet is called by the file's path, and its image is this file.
    fn sheet(&self) -> SheetDef {
        let whole = |name, area: Rect| RegionDef { name, area, tile: [area.w, area.h], ..RegionDef::default() };
        let first = Filmstrip { frame: self.frames[0].size(), count: 1, columns: 1 };
        let mut sheet = sheet(&self.file, own_name(&self.file), self.strip.unwrap_or(first));
        sheet.regions.extend(self.region_names().into_iter().zip(&self.places).map(|(name, &area)| whole(name, area)));
        sheet
    }

    fn animations(&self, name: &str) -> Result<Vec<AnimationDef>, Fault> {
        let step = |(index, (frame, region)): (usize, (&Frame, String))| {
            let in_sheet = FrameRef { sheet: self.file.clone(), ..FrameRef::default() };
            let place = match self.strip.map(|strip| strip.cell(index)) {
                Some([x, y]) => FrameRef { x: x as i32, y: y as i32, ..in_sheet },
                None => FrameRef { region, ..in_sheet },
            };
            tags::step(place, frame.duration.unwrap_or(USUAL_MILLISECONDS))
        };
        let steps: Vec<_> = self.frames.iter().zip(self.region_names()).enumerate().map(step).collect();
        let tag = |FrameTag { name, from, to, direction, repeat }: &FrameTag| Tag {
            name: name.clone(),
            frames: *from..=*to,
            is_reversed: direction.ends_with("reverse"),
            turns: direction.starts_with("pingpong"),
            repeats: repeat.to_string().trim_matches('"').parse().unwrap_or(0),
        };
        let tags: Vec<_> = self.meta.frame_tags.iter().map(tag).collect();
        let mut made = tags::animations(&self.file, name, &tags, &steps, &mut Vec::new())?;
        if tags.is_empty() && !self.sequences.is_empty() {
            made.clear();
        }
        let by_name: HashMap<&String, &AnimationFrameDef> =
            self.frames.iter().map(|frame| &frame.filename).zip(&steps).collect();
        for (tag, names) in &self.sequences {
            let missing = |name| Fault::new(&self.file, format!("animations.{tag}: there is no frame '{name}'"));
            let frames =
                names.iter().map(|name| by_name.get(name).map(|&step| step.clone()).ok_or_else(|| missing(name)));
            let key = format!("{name}.{tag}");
            made.push(AnimationDef {
                key,
                mode: CycleType::Repeating,
                frames: frames.collect::<Result<_, _>>()?,
                ..AnimationDef::default()
            });
        }
        Ok(made)
    }

    /// The GTS or GANI file that it stands for. Its animations are `NAME.TAG`.
    pub(crate) fn as_document<T: Definition>(&self, name: &str) -> Result<Vec<u8>, Fault> {
        Ok(match T::EXTENSION {
            SheetDef::EXTENSION => Document::new(&self.file, vec![self.sheet()]).to_bytes(),
            _ => Document::new(&self.file, self.animations(name)?).to_bytes(),
        })
    }
}

/// The first frame is at the top-left, and the rest follow it from the tallest down.
fn in_rows(file: &str, frames: &[Frame]) -> Result<Vec<Rect>, Fault> {
    let area: u64 = frames.iter().map(|frame| frame.size().map(|side| side as u64).iter().product::<u64>()).sum();
    let side = limits::IMAGE_SIDE as i32;
    let row_length = (2 * area.isqrt()).min(side as u64) as i32;
    let mut order: Vec<usize> = (0..frames.len()).collect();
    order[1..].sort_by_key(|&index| std::cmp::Reverse(frames[index].size()[1]));
    let (mut places, mut x, mut y, mut bottom) = (vec![Rect::default(); frames.len()], 0, 0, 0);
    for index in order {
        let [w, h] = frames[index].size().map(|side| side as i32);
        if x > 0 && x + w > row_length {
            (x, y) = (0, bottom);
        }
        places[index] = Rect::new(x, y, w, h);
        (x, bottom) = (x + w, bottom.max(y + h));
        if x.max(bottom) > side {
            return Err(Fault::new(
                file,
                format!("its frames are past the limit of {side} pixels for an image's side"),
            ));
        }
    }
    Ok(places)
}
