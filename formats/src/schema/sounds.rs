//! The keys of GSND.

use super::records::{Identity, Misplaced, Origin, drop_blank};
use crate::json::{Codec, PathText, Plain, Reader, Scan, Token, Writer, record};
use crate::{SoundDef, SoundGroupDef};

record!(Plain for SoundGroupDef, keeping extra {
    "Key" => .key as Identity,
    "Resources" => .sounds,
    "Source" => as Origin,
    "Definitions" => as Misplaced,
});

record!(Plain for SoundDef, keeping extra, then tidy_sound {
    "Key" => .key,
    "SourceKind" => .source,
    "FilePath" => .path as PathText,
    "AssetsFilePath" => .archive as PathText,
    "AssetEntryName" => .entry as PathText,
    "SourceUri" => .uri,
    "SourceExtension" => .extension,
    "Volume" => .volume,
    "Pan" => .pan,
    "PlaybackSpeed" => .speed,
    "IsLooping" => .looping,
});

fn tidy_sound(sound: &mut SoundDef) {
    let SoundDef { path, archive, entry, uri, extension, .. } = sound;
    [path, archive, entry, uri, extension].into_iter().for_each(drop_blank);
}
