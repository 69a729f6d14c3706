//! The keys of GTS.

use super::records::{Identity, Insets, Misplaced, Origin, Spacing, drop_blank};
use crate::definitions::FrameShape;
use crate::json::{Codec, PathText, Plain, Point, Reader, Scan, Size, Token, Writer, record};
use crate::{FrameOverride, ImageSource, Mask, RegionDef, SheetDef};

record!(Plain for SheetDef, keeping extra {
    "Name" => .name as Identity,
    "Image" => .image,
    "Regions" => .regions,
    "Mask" => .mask,
    "PremultiplyAlpha" => .premultiply_alpha,
    "Source" => as Origin,
    "Definitions" => as Misplaced,
});

record!(Plain for Mask {
    "Red" => .color.r,
    "Green" => .color.g,
    "Blue" => .color.b,
    "Alpha" => .color.a,
    "Tolerance" => .tolerance,
});

record!(Plain for RegionDef, keeping extra {
    "Name" => .name,
    "Area" => .area,
    "TileSize" => .tile as Size,
    "TilePadding" => .padding as Spacing,
    "RegionMargin" => .margin as Spacing,
    "Overhang" => .overhang as Spacing,
    "CollisionAdjust" => .insets as Insets,
    "CollisionType" => .collision,
    "Frames" => .frames,
    "CollisionShapes" => as Shapes,
});

/// Ours, so it is written only when there are any.
struct Shapes;

impl Codec<RegionDef> for Shapes {
    fn read(reader: &mut Reader, token: Token, region: &mut RegionDef) -> Scan {
        let mut shapes = Vec::<FrameShape>::new();
        Plain::read(reader, token, &mut shapes).map(|()| region.set_shapes(shapes))
    }

    fn write(writer: &mut Writer, region: &RegionDef) {
        writer.list(region.shapes(), Plain::write);
    }

    fn is_absent(region: &RegionDef) -> bool {
        region.shapes().is_empty()
    }
}

record!(Plain for FrameShape { "XTile" => .x, "YTile" => .y, "Points" => .points as Point });

record!(Plain for FrameOverride {
    "XTile" => .x,
    "YTile" => .y,
    "CollisionAdjust" => .insets as Insets,
    "CollisionType" => .collision,
});

#[derive(Default)]
struct ImageFields {
    file: Option<String>,
    archive: Option<String>,
    entry: Option<String>,
}

record!(Plain for ImageFields {
    "FilePath" => .file as PathText,
    "AssetsFilePath" => .archive as PathText,
    "AssetEntryName" => .entry as PathText,
});

impl Codec<ImageSource> for Plain {
    fn read(reader: &mut Reader, token: Token, image: &mut ImageSource) -> Scan {
        let Token::Object = token else {
            return reader.mismatch(token, r#"an object such as {"FilePath": "tiles.png"}"#);
        };
        let mut fields = ImageFields::default();
        Plain::read(reader, token, &mut fields)?;
        [&mut fields.file, &mut fields.archive, &mut fields.entry].into_iter().for_each(drop_blank);
        match (fields.file, fields.archive, fields.entry) {
            (file, None, None) => *image = ImageSource::File(file.unwrap_or_default()),
            (None, archive, Some(entry)) => *image = ImageSource::Packed { archive, entry },
            _ => reader.reject("expected either FilePath, or AssetEntryName with an optional AssetsFilePath"),
        }
        Ok(())
    }

    fn write(writer: &mut Writer, image: &ImageSource) {
        let fields = match image.clone() {
            ImageSource::File(file) => ImageFields { file: Some(file), ..ImageFields::default() },
            ImageSource::Packed { archive, entry } => ImageFields { file: None, archive, entry: Some(entry) },
        };
        Plain::write(writer, &fields);
    }
}
