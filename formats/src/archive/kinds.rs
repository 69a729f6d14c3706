//! The types of an archive's entries.

use crate::files::extension;

/// What an entry holds. Declared in the order that archives number it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AssetKind {
    Image,
    Audio,
    Video,
    Cursor,
    Font,
    Misc,
    Svg,
    Sheets,
    Scenes,
    Animations,
    Sounds,
    Sprites,
}

/// Each kind with its name in an archive, and the extensions of its files.
const KINDS: [(AssetKind, &str, &[&str]); 12] = [
    (AssetKind::Image, "Image", &["png", "jpg", "jpeg", "bmp", "gif", "webp", "tiff", "ico"]),
    (AssetKind::Audio, "Audio", &["wav", "mp3", "ogg", "flac", "aac", "wma", "mid", "midi"]),
    (AssetKind::Video, "Video", &["mp4", "avi", "mkv", "mov", "wmv", "webm", "m4v"]),
    (AssetKind::Cursor, "Cursor", &["cur", "ani"]),
    (AssetKind::Font, "Font", &["ttf", "otf", "woff", "woff2"]),
    (AssetKind::Misc, "Misc", &[]),
    (AssetKind::Svg, "Svg", &["svg"]),
    (AssetKind::Sheets, "TilesheetDefinition", &["gts"]),
    (AssetKind::Scenes, "SceneDefinition", &["gscn"]),
    (AssetKind::Animations, "AnimationDefinition", &["gani"]),
    (AssetKind::Sounds, "AudioDefinition", &["gsnd"]),
    (AssetKind::Sprites, "SpriteDefinition", &["gspr"]),
];

impl AssetKind {
    /// The kind under which a file of this name is packed.
    pub fn of_file(path: &str) -> Self {
        Self::of_extension(&extension(path))
    }

    /// `extension` is in lower case, without the dot.
    pub fn of_extension(extension: &str) -> Self {
        KINDS.iter().find(|(_, _, extensions)| extensions.contains(&extension)).map_or(Self::Misc, |row| row.0)
    }

    /// As it leads an entry's name.
    pub fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    #[doc(hidden)]
    pub fn names() -> impl Iterator<Item = &'static str> {
        KINDS.iter().map(|row| row.1)
    }

    /// From a name in any letter case, or a number.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Self> {
        let by_name = || KINDS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(text));
        text.parse().map_or_else(|_| by_name(), |number: usize| KINDS.get(number)).map(|row| row.0)
    }

    /// The extension of a kind of definition.
    #[doc(hidden)]
    pub fn definition_extension(self) -> Option<&'static str> {
        (self >= Self::Sheets).then(|| KINDS[self as usize].2[0])
    }
}
