//! GSND: groups of sounds.

use super::Extra;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SoundGroupDef {
    pub key: String,
    pub sounds: Vec<SoundDef>,
    pub extra: Extra,
}

crate::named_enum! {
    #[derive(Default)]
    pub enum SoundSource as "sound source" { #[default] Loose = "loose", Packed = "packed", Uri = "uri" }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SoundDef {
    /// The sounds of all groups share one set of keys.
    pub key: String,
    /// Says which of the next four fields count.
    pub source: SoundSource,
    /// A loose file, relative to the file that holds the sound.
    pub path: Option<String>,
    /// A bundle, relative to the file that holds the sound.
    pub archive: Option<String>,
    pub entry: Option<String>,
    /// Kept when the file is written, and never fetched.
    pub uri: Option<String>,
    /// Such as `.wav`, for an entry whose name has none.
    pub extension: Option<String>,
    /// 0 to 1.
    pub volume: f64,
    /// -1, left, to 1.
    pub pan: f64,
    /// 0.25 to 4.
    pub speed: f64,
    pub looping: bool,
    pub extra: Extra,
}

impl Default for SoundDef {
    fn default() -> Self {
        Self {
            key: String::new(),
            source: SoundSource::default(),
            path: None,
            archive: None,
            entry: None,
            uri: None,
            extension: None,
            volume: 1.0,
            pan: 0.0,
            speed: 1.0,
            looping: false,
            extra: Extra::default(),
        }
    }
}
