//! The sheet and the animations that an Aseprite file stands for.

use super::{Filmstrip, parse};
use crate::files::{own_name, stem};
use crate::import::Imported;
use crate::{
    AnimationDef, AnimationFrameDef, CycleType, Definition, Document, Fault, FrameRef, Image, ImageSource, Rect,
    RegionDef, SheetDef, SourceRecord,
};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::file::File;
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// What a file with no tags calls its one animation.
const WHOLE_FILE_TAG: &str = "all";

/// Tags that repeat are written out frame by frame, up to this many in a file.
const MOST_FRAMES: usize = 100_000;

fn sheet(name: &str, image: &str, layout: Filmstrip) -> SheetDef {
    let [width, height] = layout.size().map(|side| side as i32);
    let region = RegionDef {
        area: Rect::new(0, 0, width, height),
        tile: layout.frame.map(|side| side as i32),
        ..RegionDef::default()
    };
    SheetDef { name: name.into(), image: ImageSource::File(image.into()), regions: vec![region], ..SheetDef::default() }
}

/// The frames that a tag shows, and how. With a repeat count it ends, and each way of a ping-pong counts as one.
fn playback(frames: RangeInclusive<u16>, direction: AnimationDirection, repeats: u16) -> (Vec<u16>, CycleType) {
    let mut pass: Vec<u16> = frames.collect();
    if matches!(direction, AnimationDirection::Reverse | AnimationDirection::PingPongReverse) {
        pass.reverse();
    }
    let turns =
        matches!(direction, AnimationDirection::PingPong | AnimationDirection::PingPongReverse) && pass.len() > 1;
    if repeats == 0 {
        return (pass, if turns { CycleType::PingPong } else { CycleType::Repeating });
    }
    let mut shown = pass.clone();
    for _ in 1..usize::from(repeats).min(MOST_FRAMES / (pass.len() - usize::from(turns)) + 2) {
        if turns {
            pass.reverse();
        }
        shown.extend(&pass[usize::from(turns)..]);
    }
    (shown, CycleType::Simple)
}

/// Of two tags with one name, the later gets a number. That is noted in `notes`.
fn animations(file: &str, layout: Filmstrip, art: &File, notes: &mut Vec<String>) -> Result<Vec<AnimationDef>, Fault> {
    let sheet = stem(own_name(file));
    let mut tags: Vec<_> = art
        .tags
        .iter()
        .map(|tag| (tag.name, tag.frames.clone(), tag.animation_direction, tag.animation_repeat))
        .collect();
    if tags.is_empty() {
        tags.push((WHOLE_FILE_TAG, 0..=layout.count as u16 - 1, AnimationDirection::Forward, 0));
    }
    let (mut keys, mut total, mut made) = (HashSet::new(), 0, Vec::new());
    for (position, (tag, range, direction, repeats)) in tags.into_iter().enumerate() {
        if range.is_empty() || usize::from(*range.end()) >= layout.count {
            return Err(Fault::new(file, format!("tag '{tag}' reaches past the file's {} frames", layout.count)));
        }
        let mut key = format!("{sheet}.{tag}");
        if !keys.insert(key.to_lowercase()) {
            key = format!("{key}-{}", position + 1);
            notes.push(format!("{file}: two tags are called '{tag}'; the later is '{key}'"));
        }
        let (shown, mode) = playback(range, direction, repeats);
        total += shown.len();
        if total > MOST_FRAMES {
            return Err(Fault::new(
                file,
                format!("tag '{tag}' is past the limit of {MOST_FRAMES} frames in a file's animations"),
            ));
        }
        let frames = shown.into_iter().map(usize::from).map(|index| {
            let [x, y] = layout.cell(index).map(|place| place as i32);
            let duration = Some(f64::from(art.frames[index].duration.max(1)) / 1000.0);
            AnimationFrameDef { frame: FrameRef { sheet: sheet.into(), x, y, ..FrameRef::default() }, duration }
        });
        made.push(AnimationDef { key, mode, frames: frames.collect(), ..AnimationDef::default() });
    }
    Ok(made)
}

/// Whether an Aseprite file has definitions of the kind `T`.
pub(crate) fn holds<T: Definition>() -> bool {
    [SheetDef::EXTENSION, AnimationDef::EXTENSION].contains(&T::EXTENSION)
}

/// The GTS or GANI file that an Aseprite file stands for. The sheet's image is the Aseprite file itself.
pub(crate) fn as_document<T: Definition>(file: &str, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let name = own_name(file);
    if T::EXTENSION == SheetDef::EXTENSION {
        return Ok(Document::new(file, vec![sheet(stem(name), name, Filmstrip::read(file, bytes)?)]).to_bytes());
    }
    let (layout, art) = parse(file, bytes)?;
    Ok(Document::new(file, animations(file, layout, &art, &mut Vec::new())?).to_bytes())
}

pub(crate) fn import(file: &str, bytes: &[u8]) -> Result<Imported, Fault> {
    let ((layout, art), stem, mut losses) = (parse(file, bytes)?, stem(own_name(file)), Vec::new());
    let [png, gts, gani] = ["png", "gts", "gani"].map(|extension| format!("{stem}.{extension}"));
    let mut animations = animations(file, layout, &art, &mut losses)?;
    let source = SourceRecord { name: stem.into(), path: Some(gts.clone()), ..SourceRecord::default() };
    animations.iter_mut().for_each(|animation| animation.sheet_sources.push(source.clone()));
    if art.layers.len() > 1 {
        losses.push(format!("{file}: its {} layers are flattened, without the hidden ones", art.layers.len()));
    }
    losses.extend(art.slices.iter().map(|slice| format!("{file}: slice '{}' is left out", slice.name)));
    let files = vec![
        (gts, Document::new(file, vec![sheet(stem, &png, layout)]).to_bytes()),
        (gani, Document::new(file, animations).to_bytes()),
        (png, Image::decode(file, bytes, None)?.to_png()),
    ];
    Ok(Imported { files, losses })
}
