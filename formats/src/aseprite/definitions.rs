//! The sheet and the animations that an Aseprite file stands for.

use super::reading::{Art, read};
use super::{Filmstrip, tags};
use crate::files::{own_name, stem};
use crate::import::Imported;
use crate::{
    AnimationDef, Definition, Document, Fault, FrameRef, Image, ImageSource, Rect, RegionDef, SheetDef, SourceRecord,
};

pub(super) fn sheet(name: &str, image: &str, layout: Filmstrip) -> SheetDef {
    let [width, height] = layout.size().map(|side| side as i32);
    let region = RegionDef {
        area: Rect::new(0, 0, width, height),
        tile: layout.frame.map(|side| side as i32),
        ..RegionDef::default()
    };
    SheetDef { name: name.into(), image: ImageSource::File(image.into()), regions: vec![region], ..SheetDef::default() }
}

fn animations(
    file: &str,
    name: &str,
    (layout, art): &(Filmstrip, Art),
    notes: &mut Vec<String>,
) -> Result<Vec<AnimationDef>, Fault> {
    let steps = art.frames.iter().enumerate().map(|(index, frame)| {
        let [x, y] = layout.cell(index).map(|place| place as i32);
        tags::step(FrameRef { sheet: name.into(), x, y, ..FrameRef::default() }, frame.milliseconds.into())
    });
    tags::animations(file, name, &art.tags, &steps.collect::<Vec<_>>(), notes)
}

/// Whether an Aseprite file has definitions of the kind `T`.
pub(crate) fn holds<T: Definition>() -> bool {
    [SheetDef::EXTENSION, AnimationDef::EXTENSION].contains(&T::EXTENSION)
}

/// The GTS or GANI file that an Aseprite file stands for. The sheet's image is the Aseprite file itself.
pub(crate) fn as_document<T: Definition>(file: &str, name: &str, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    if T::EXTENSION == SheetDef::EXTENSION {
        return Ok(Document::new(file, vec![sheet(name, own_name(file), Filmstrip::read(file, bytes)?)]).to_bytes());
    }
    Ok(Document::new(file, animations(file, name, &read(file, bytes)?, &mut Vec::new())?).to_bytes())
}

pub(crate) fn import(file: &str, bytes: &[u8]) -> Result<Imported, Fault> {
    let (whole, stem, mut losses) = (read(file, bytes)?, stem(own_name(file)), Vec::new());
    let [png, gts, gani] = ["png", "gts", "gani"].map(|extension| format!("{stem}.{extension}"));
    let mut animations = animations(file, stem, &whole, &mut losses)?;
    let (layout, art) = whole;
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
