//! Flattens each frame as Aseprite shows it. The crate decodes and blends one cel at a time; which cels show, in
//! what order and how strongly is decided here, since it passes over groups, cel opacity and z-index.

use super::parse;
use crate::{Fault, limits};
use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::file::File;
use aseprite_loader::binary::image::Image as CelImage;
use aseprite_loader::loader::{AsepriteFile, Frame, FrameCel, Layer, LayerSelection};

const REFERENCE_LAYER: u16 = 0x40;
const HAS_LAYER_OPACITY: u32 = 1;
const HAS_GROUP_OPACITY: u32 = 2;

/// Linked cels let a small file ask for any amount of blending. This is several seconds' worth.
const MOST_BLENDED_PIXELS: usize = 1 << 30;

/// Deflate cannot shrink anything by more than this.
const BEST_COMPRESSION: usize = 1032;

fn times(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// Each layer's opacity with that of its groups, which is 0 if any of them is hidden.
fn opacities(file: &File) -> Vec<u8> {
    let mut groups = Vec::new();
    let layers = file.layers.iter().map(|layer| {
        let flag = if layer.layer_type == LayerType::Group { HAS_GROUP_OPACITY } else { HAS_LAYER_OPACITY };
        let shows = layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let own = if file.header.flags & flag == 0 { 255 } else { layer.opacity };
        groups.truncate(layer.child_level.into());
        let opacity = times(groups.last().copied().unwrap_or(255), if shows { own } else { 0 });
        groups.push(opacity);
        opacity
    });
    layers.collect()
}

/// A cel that shows.
struct Stroke<'a> {
    image: CelImage<'a>,
    origin: (i16, i16),
    layer: usize,
    opacity: u8,
}

/// One frame's cels, from back to front.
fn strokes<'a>(file: &File<'a>, frame: usize, opacities: &[u8]) -> Result<Vec<Stroke<'a>>, String> {
    let shows = |cel: &&CelChunk| opacities[usize::from(cel.layer_index)] > 0;
    let mut cels: Vec<_> = file.frames[frame].cels.iter().flatten().filter(shows).collect();
    cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
    let stroke = |cel: &CelChunk<'a>| {
        let layer = usize::from(cel.layer_index);
        let content = match cel.content {
            CelContent::LinkedCel { frame_position } => file
                .frames
                .get(usize::from(frame_position))
                .and_then(|frame| Some(&frame.cels[layer].as_ref()?.content)),
            _ => Some(&cel.content),
        };
        let name = file.layers[layer].name;
        match content {
            _ if matches!(file.layers[layer].blend_mode, BlendMode::Unknown(_)) => {
                Err(format!("layer '{name}' has an unknown blend mode"))
            }
            Some(CelContent::Image(image)) if fits_its_data(image, file.header.color_depth) => Ok(Stroke {
                image: image.clone(),
                origin: (cel.x, cel.y),
                layer,
                opacity: times(opacities[layer], cel.opacity),
            }),
            Some(CelContent::CompressedTilemap { .. }) => {
                Err(format!("layer '{name}' is a tilemap; hide it, or convert it to a plain layer"))
            }
            _ => Err(format!("the cel of layer '{name}' in frame {} is damaged", frame + 1)),
        }
    };
    cels.into_iter().map(stroke).collect()
}

fn pixel_count(image: &CelImage) -> usize {
    usize::from(image.width) * usize::from(image.height)
}

fn fits_its_data(image: &CelImage, depth: ColorDepth) -> bool {
    let bytes = pixel_count(image)
        * if depth == ColorDepth::Rgba { 4 } else { 1 + usize::from(depth == ColorDepth::Grayscale) };
    let is_within_limits = usize::from(image.width.max(image.height)) <= limits::IMAGE_SIDE;
    is_within_limits
        && if image.compressed { bytes <= image.data.len() * BEST_COMPRESSION } else { bytes == image.data.len() }
}

/// Blends a cel onto a frame's straight RGBA. `canvas` is the crate's view of a file with only that cel.
fn blend<'a>(canvas: &mut AsepriteFile<'a>, stroke: Stroke<'a>, frame: &mut [u8]) -> Result<(), String> {
    let layer = &canvas.file.layers[stroke.layer];
    let (name, size, pixels) = (layer.name, (stroke.image.width, stroke.image.height), pixel_count(&stroke.image));
    if let Some(palette) = &mut canvas.file.palette {
        // On the background, the transparent index is a colour like any other.
        let is_background = layer.flags.contains(LayerFlags::BACKGROUND);
        palette.colors[usize::from(canvas.file.header.transparent_index)].alpha = if is_background { 255 } else { 0 };
    }
    let (opacity, blend_mode) = (stroke.opacity, layer.blend_mode);
    canvas.layers =
        vec![Layer { name: String::new(), opacity, blend_mode, visible: true, layer_type: LayerType::Normal }];
    let cel = FrameCel { origin: stroke.origin, size, layer_index: 0, image_index: 0 };
    canvas.frames = vec![Frame { duration: 0, origin: (0, 0), cels: vec![cel] }];
    canvas.images = vec![stroke.image];
    // Rendering panics on a cel that does not decode, so that is tried first.
    let decoded = canvas.load_image(0, &mut vec![0; pixels * 4]);
    decoded
        .and_then(|()| canvas.render_frame(0, frame, &LayerSelection::All))
        .map_err(|error| format!("layer '{name}': {error}"))
}

/// The straight RGBA of the image of all the frames.
pub(crate) fn flatten(name: &str, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let (layout, file) = parse(name, bytes)?;
    let opacities = opacities(&file);
    let frames = (0..layout.count).map(|frame| strokes(&file, frame, &opacities)).collect::<Result<Vec<_>, _>>();
    let frames = frames.map_err(|message| Fault::new(name, message))?;
    if frames.iter().flatten().map(|stroke| pixel_count(&stroke.image)).sum::<usize>() > MOST_BLENDED_PIXELS {
        return Err(Fault::new(name, format!("its cels are past the limit of {MOST_BLENDED_PIXELS} pixels in all")));
    }

    let mut canvas =
        AsepriteFile { file, layers: Vec::new(), frames: Vec::new(), tags: Vec::new(), images: Vec::new() };
    let ([width, height], [frame_width, frame_height]) = (layout.size(), layout.frame);
    let mut image = vec![0; width * height * 4];
    for (index, strokes) in frames.into_iter().enumerate().filter(|(_, strokes)| !strokes.is_empty()) {
        let mut frame = vec![0; frame_width * frame_height * 4];
        strokes
            .into_iter()
            .try_for_each(|stroke| blend(&mut canvas, stroke, &mut frame))
            .map_err(|message| Fault::new(name, message))?;
        let [column, row] = layout.cell(index);
        for (line, pixels) in image.chunks_mut(width * 4).skip(row * frame_height).zip(frame.chunks(frame_width * 4)) {
            line[column * pixels.len()..][..pixels.len()].copy_from_slice(pixels);
        }
    }
    Ok(image)
}
