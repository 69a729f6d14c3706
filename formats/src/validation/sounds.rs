//! The rules of GSND.

use std::collections::HashSet;

use super::{Check, Validate};
use crate::files::extension;
use crate::{SoundDef, SoundGroupDef, SoundSource};

impl Validate for SoundGroupDef {
    fn validate(&self, check: &mut Check) {
        let mut keys = HashSet::new();
        check.each("Resources", &self.sounds, |check, sound| {
            if check.named("Key", &sound.key) && !keys.insert(&sound.key) {
                check.fault("Key", format_args!("another sound has the key '{}'", sound.key));
            }
            sound.validate(check);
        });
    }
}

impl Validate for SoundDef {
    fn validate(&self, check: &mut Check) {
        let needed: &[_] = match self.source {
            SoundSource::Loose => &[("FilePath", &self.path)],
            SoundSource::Packed => &[("AssetsFilePath", &self.archive), ("AssetEntryName", &self.entry)],
            SoundSource::Uri => &[("SourceUri", &self.uri)],
        };
        for (key, _) in needed.iter().filter(|(_, value)| value.as_deref().is_none_or(|value| value.trim().is_empty()))
        {
            check.fault(key, "expected a path, but it is missing or blank");
        }
        let is_unmarked =
            self.extension.is_none() && self.entry.as_deref().is_some_and(|name| extension(name).is_empty());
        if self.source == SoundSource::Packed && is_unmarked {
            check.fault("SourceExtension", r#"expected one such as ".wav", since the entry's name has none"#);
        }
        let ranges =
            [("Volume", self.volume, 0.0, 1.0), ("Pan", self.pan, -1.0, 1.0), ("PlaybackSpeed", self.speed, 0.25, 4.0)];
        for (key, value, least, most) in ranges {
            if !(least..=most).contains(&value) {
                check.fault(key, format_args!("expected {least} to {most}, found {value}"));
            }
        }
    }
}
