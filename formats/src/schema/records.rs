//! The keys of the records that several kinds of definition share.

use crate::json::{Codec, PathText, Plain, Reader, Scan, Token, Writer, record};
use crate::{Definition, Edges, FrameRef, SourceRecord};

pub(super) struct Spacing;
pub(super) struct Insets;
pub(super) struct SheetSource;
pub(super) struct AnimationSource;
pub(super) struct SceneSource;

record!(Spacing for Edges { "left" => .left, "top" => .top, "right" => .right, "bottom" => .bottom });
record!(Insets for Edges { "Top" => .top, "Bottom" => .bottom, "Left" => .left, "Right" => .right });
record!(Plain for FrameRef { "Tilesheet" => .sheet, "RegionName" => .region, "XTile" => .x, "YTile" => .y });

macro_rules! source {
    ($codec:ident, $name:literal, $path:literal) => {
        record!($codec for SourceRecord {
            $name => .name,
            "Kind" => .kind,
            $path => .path as PathText,
            "AssetsFilePath" => .archive as PathText,
            "AssetEntryName" => .entry as PathText,
        });
    };
}

source!(SheetSource, "Tilesheet", "GtsPath");
source!(AnimationSource, "AnimationKey", "GaniPath");
source!(SceneSource, "SceneId", "GscnPath");

/// A name that is left out when empty, so that upstream makes one up.
pub(super) struct Identity;

impl Codec<String> for Identity {
    fn read(reader: &mut Reader, token: Token, name: &mut String) -> Scan {
        Plain::read(reader, token, name)
    }

    fn write(writer: &mut Writer, name: &String) {
        writer.text(name);
    }

    fn is_absent(name: &String) -> bool {
        name.is_empty()
    }
}

/// A member's `Source`, an editor's note of where it came from, which means nothing in another place.
pub(super) struct Origin;

impl<T: Definition> Codec<T> for Origin {
    fn read(reader: &mut Reader, token: Token, _member: &mut T) -> Scan {
        reader.scanner.skip(token)
    }

    fn write(_writer: &mut Writer, _member: &T) {}

    fn is_absent(_member: &T) -> bool {
        true
    }
}

/// `Definitions` among a member's keys.
pub(super) struct Misplaced;

impl<T: Definition> Codec<T> for Misplaced {
    fn read(reader: &mut Reader, token: Token, _member: &mut T) -> Scan {
        reader.reject("must be the only key of the outermost object");
        reader.scanner.skip(token)
    }

    fn write(_writer: &mut Writer, _member: &T) {}

    fn is_absent(_member: &T) -> bool {
        true
    }
}

pub(super) fn drop_blank(text: &mut Option<String>) {
    text.take_if(|text| text.trim().is_empty());
}
