//! The keys of a state, spelt and ordered as upstream writes them.

use super::Part;
use crate::json::{Codec, PathText, Plain, Reader, Scan, Token, Writer, record};
use crate::{AnimationDef, Definition, SceneDef, SheetDef, SoundGroupDef, SpriteGroupDef};

/// A kind of definition that is a part of a state.
pub(super) trait InState: Definition {
    const PART: Part;
    /// The keys of its entries. The second is that of the loose path.
    const KEYS: &'static [&'static str];
}

macro_rules! in_state {
    ($($type:ty, $part:ident, $path:literal;)+) => {$(
        impl InState for $type {
            const PART: Part = Part::$part;
            const KEYS: &'static [&'static str] =
                &["Definition", $path, "AssetsFilePath", "AssetEntryName", "DefinitionIdentity"];
        }
    )+};
}

in_state! {
    SheetDef, Tilesheets, "GtsPath";
    AnimationDef, Cycles, "GaniPath";
    SceneDef, Scenes, "GscnPath";
    SpriteGroupDef, Sprites, "GsprPath";
    SoundGroupDef, Audio, "GsndPath";
}

/// Inline, loose or packed.
#[derive(Default)]
pub(super) struct Reference<T> {
    pub(super) definition: Option<T>,
    pub(super) path: Option<String>,
    pub(super) archive: Option<String>,
    pub(super) entry: Option<String>,
    pub(super) identity: Option<String>,
    /// Its key, if it is in a map.
    pub(super) key: String,
    pub(super) line: u32,
}

#[derive(Default)]
pub(super) struct ArchiveRecord {
    pub(super) path: String,
    pub(super) password: Option<String>,
    pub(super) is_encrypted: bool,
}

/// A part that was not saved is `None`.
#[derive(Default)]
pub(super) struct StateFile {
    pub(super) archives: Option<Vec<ArchiveRecord>>,
    pub(super) sheets: Option<Map<SheetDef>>,
    pub(super) animations: Option<Map<AnimationDef>>,
    pub(super) scenes: Option<Vec<Reference<SceneDef>>>,
    pub(super) sprites: Option<Reference<SpriteGroupDef>>,
    pub(super) sprite_groups: Option<Vec<Reference<SpriteGroupDef>>>,
    pub(super) sounds: Option<Reference<SoundGroupDef>>,
    pub(super) sound_groups: Option<Vec<Reference<SoundGroupDef>>>,
}

#[derive(Default)]
pub(super) struct Map<T>(pub(super) Vec<Reference<T>>);

record!(Plain for StateFile {
    "AssetsFiles" => .archives,
    "Tilesheets" => .sheets,
    "Cycles" => .animations,
    "Scenes" => .scenes,
    "Sprites" => .sprites,
    "SpriteGroups" => .sprite_groups,
    "Audio" => .sounds,
    "AudioGroups" => .sound_groups,
    "SoundResources" => as RawSounds,
});

record!(Plain for ArchiveRecord {
    "FilePath" => .path as PathText,
    "Password" => .password,
    "UseEncryption" => .is_encrypted,
});

/// Refusing them has the state read again, as one of raw objects.
struct RawSounds;

impl Codec<StateFile> for RawSounds {
    fn read(reader: &mut Reader, token: Token, _layout: &mut StateFile) -> Scan {
        reader.reject("expected raw sounds by key");
        reader.scanner.skip(token)
    }

    fn write(_writer: &mut Writer, _layout: &StateFile) {}

    fn is_absent(_layout: &StateFile) -> bool {
        true
    }
}

impl<T: InState> Codec<Reference<T>> for Plain {
    fn read(reader: &mut Reader, token: Token, entry: &mut Reference<T>) -> Scan {
        match token {
            Token::Object => entry.line = reader.scanner.line(),
            _ => return reader.mismatch(token, "an object"),
        }
        reader.fields(token, T::KEYS, &mut |reader, key, token| match key {
            "Definition" => T::read(reader, token, entry.definition.insert(T::default())),
            "DefinitionIdentity" => <Plain as Codec<String>>::read(reader, token, entry.identity.insert(String::new())),
            "AssetsFilePath" => PathText::read(reader, token, &mut entry.archive),
            "AssetEntryName" => PathText::read(reader, token, &mut entry.entry),
            _ => PathText::read(reader, token, &mut entry.path),
        })?;
        for text in [&mut entry.path, &mut entry.archive, &mut entry.entry, &mut entry.identity] {
            text.take_if(|text| text.trim().is_empty());
        }
        let forms = format_args!("one of Definition, {}, or AssetsFilePath with AssetEntryName", T::KEYS[1]);
        match (&entry.definition, &entry.path, &entry.archive, &entry.entry) {
            (Some(_), None, None, None) | (None, Some(_), None, None) | (None, None, Some(_), Some(_)) => {}
            (None, None, None, None) => reader.reject(format_args!("expected {forms}")),
            _ => reader.reject(format_args!("expected exactly {forms}")),
        }
        Ok(())
    }

    fn write(writer: &mut Writer, entry: &Reference<T>) {
        writer.object(|writer| {
            if let Some(definition) = &entry.definition {
                writer.field(T::KEYS[0], |writer| T::write(writer, definition));
            }
            for (key, text) in T::KEYS[1..].iter().zip([&entry.path, &entry.archive, &entry.entry, &entry.identity]) {
                if let Some(text) = text {
                    writer.field(key, |writer| writer.text(text));
                }
            }
        });
    }
}

impl<T: InState> Codec<Map<T>> for Plain {
    fn read(reader: &mut Reader, token: Token, map: &mut Map<T>) -> Scan {
        let Token::Object = token else { return reader.mismatch(token, "an object of entries by name") };
        while let Some(key) = reader.scanner.next_key()? {
            let (mut entry, token) =
                (Reference { key: key.into_owned(), ..Reference::default() }, reader.scanner.token()?);
            <Plain as Codec<Reference<T>>>::read(reader, token, &mut entry)?;
            if reader.fault_count() == 0 {
                map.0.push(entry);
            }
        }
        Ok(())
    }

    fn write(writer: &mut Writer, map: &Map<T>) {
        writer.object(|writer| {
            for entry in &map.0 {
                writer.field(&entry.key, |writer| <Plain as Codec<Reference<T>>>::write(writer, entry));
            }
        });
    }
}
