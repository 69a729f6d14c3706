//! GSND: reading, validating, writing and finding sounds.

use std::sync::Arc;

use gondwana_formats::*;

use crate::{assert_fails, assert_messages, faults, folder_with, parsed};

const EVERY_FIELD: &str = r#"{ "Key": "all", "Resources": [
    { "Key": "step", "FilePath": "sfx\\step.wav" },
    { "Key": "tune", "SourceKind": "PackedAsset", "AssetsFilePath": "a.gaf", "AssetEntryName": "tune",
      "SourceExtension": ".ogg", "Volume": 0.5, "Pan": -1, "PlaybackSpeed": "4", "IsLooping": true },
    { "Key": "radio", "SourceKind": 2, "SourceUri": "https://example.com/a.mp3" }
] }"#;

#[test]
fn every_field_is_read_and_written_back() {
    let group: SoundGroupDef = parsed(EVERY_FIELD);
    let [step, tune, radio] = &group.sounds[..] else { panic!("{group:?}") };
    assert_eq!((step.path.as_deref(), step.volume, step.pan, step.speed), (Some("sfx/step.wav"), 1.0, 0.0, 1.0));
    assert_eq!(
        (tune.source, tune.volume, tune.pan, tune.speed, tune.looping),
        (SoundSource::Packed, 0.5, -1.0, 4.0, true)
    );
    assert_eq!(radio.source, SoundSource::Uri);
    let written = Document::new("f", vec![group.clone()]).to_bytes();
    assert_messages(&faults::<SoundGroupDef>(&written), &[]);
    assert!(str::from_utf8(&written).unwrap().contains(r#""SourceKind": "PackedAsset""#));
    assert_eq!(parsed::<SoundGroupDef>(written), group);
}

#[test]
fn every_broken_rule_is_listed() {
    let text = r#"{ "Resources": [
        { "Key": "a", "Volume": 1.5 },
        { "Key": "a", "SourceKind": "PackedAsset", "AssetEntryName": "tune", "Pan": NaN },
        { "SourceKind": "Uri", "PlaybackSpeed": 0.2 }
    ] }"#;
    let expected = [
        "f:2: Resources[0].FilePath",
        "Volume: expected 0 to 1, found 1.5",
        "f:3: Resources[1].Key: another sound",
        "AssetsFilePath",
        "SourceExtension",
        "Pan: expected -1 to 1, found NaN",
        "Resources[2].Key",
        "SourceUri",
        "PlaybackSpeed: expected 0.25 to 4",
    ];
    assert_messages(&faults::<SoundGroupDef>(text), &expected);
}

#[test]
fn sounds_are_found_by_key_in_any_group() {
    let again = r#"{ "Resources": [{ "Key": "tune", "FilePath": "x.wav" }] }"#;
    let folder = folder_with(&[("a/all.gsnd", EVERY_FIELD), ("a/sfx/step.wav", ""), ("more.gsnd", again)]);
    let mut catalog = Catalog::new(Arc::new(GameFiles::folder(folder.path()).unwrap()));
    assert_eq!(catalog.sound("step").unwrap().audio_path(catalog.files()).unwrap(), "a/sfx/step.wav");
    assert_fails(catalog.sound("radio").unwrap().audio_path(catalog.files()), "never fetched");
    assert_fails(catalog.sound("stpe"), "did you mean 'step'?");
    assert_fails(catalog.sound("tune"), "more.gsnd:1: the sound 'tune' is also defined in a/all.gsnd");
    assert_eq!(catalog.sound_group("more").unwrap().def.sounds.len(), 1);
}
