//! Files as people save them, and the messages for those that cannot be read.

use gondwana_formats::*;

use crate::{assert_messages, faults, lines, parsed};

const CLEAN: &str = r#"{"Definitions": [{
  "Name": "tilé😀",
  "Image": {"FilePath": "art/tiles.png"},
  "Regions": [{"Area": "0, 0, 64, 16", "TileSize": "16, 16", "CollisionType": "Trigger", "Frames": [{"XTile": 2}]}],
  "PremultiplyAlpha": true
}]}"#;

#[test]
fn other_spellings_give_the_same_definition() {
    let clean: SheetDef = parsed(CLEAN);
    assert_eq!((clean.name.as_str(), clean.regions[0].frames[0].x), ("tilé😀", 2));
    let changes = [
        ("\n", "\r\n"),
        ("\n", " // note\r"),
        ("\n", " // note\n"),
        (": ", " /* a\n * note */ :\t\u{a0}"),
        ("}]", ",},],"),
        ("\"", "'"),
        ("\"Name\"", "Name"),
        ("Definitions", "DEFINITIONS"),
        ("TileSize", "tilesize"),
        ("\"Name\"", "\"name\": \"loses\", \"NAME\""),
        ("\"Name\"", "\"Mask\": null, \"Source\": {\"Kind\": 3}, \"Name\""),
        ("é😀", r"\u00e9\ud83d\uDE00"),
        ("art/", r"art\\"),
        ("art/", r"art\/"),
        ("Trigger", "tRIGGER"),
        ("\"Trigger\"", "2"),
        ("Trigger", "2"),
        ("true", "\"True\""),
        ("true", "1"),
        (": 2", ": \"2\""),
        (": 2", ": 0x2"),
        (": 2", ": 02"),
        (": 2", ": 2.0"),
        (": 2", ": +.2e1"),
        ("16, 16", "16,16.0"),
        ("\"16, 16\"", "[16, 16]"),
        ("\"16, 16\"", "{\"width\": 16, \"Height\": 16, \"IsEmpty\": false}"),
        ("\"0, 0, 64, 16\"", "{\"Width\": 64, \"Height\": 16}"),
    ];
    for (from, to) in changes {
        let changed = CLEAN.replace(from, to).replace(",,", ",");
        assert_ne!(changed, CLEAN);
        assert_eq!(parsed::<SheetDef>(&changed), clean, "{changed}");
    }
    assert_eq!(parsed::<SheetDef>(&CLEAN[17..CLEAN.len() - 2]), clean, "as a singleton");
}

#[test]
fn every_unicode_encoding_is_read_with_or_without_its_mark() {
    for text in [CLEAN.to_owned(), format!("\u{feff}{CLEAN}")] {
        let encodings: [Vec<u8>; 5] = [
            text.bytes().collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        ];
        for bytes in encodings {
            assert_eq!(parsed::<SheetDef>(bytes), parsed(CLEAN));
        }
    }
    assert_eq!(faults::<SheetDef>(b"{\nName: 'caf\xe9'}"), ["f:2: expected Unicode text; save the file as UTF-8"]);
}

#[test]
fn absent_fields_take_the_formats_defaults() {
    let layer = parsed::<SceneDef>("{Layers: [{Parallax: null, Tiles: [{Frame: {}}]}]}").layers.remove(0);
    assert_eq!(
        (layer.tile, layer.parallax, layer.visible, layer.tile_profile.as_str()),
        ([32, 32], 1.0, true, "World")
    );
    assert!(layer.id.is_empty() && layer.tiles[0].visible);
    assert_eq!(layer.tiles[0].frame.as_ref().unwrap().region, "default");
    let sprite = parsed::<SpriteGroupDef>("{Sprites: [{}]}").sprites.remove(0);
    assert_eq!((sprite.visible, sprite.z, sprite.align_x, sprite.align_y), (true, 1, AlignX::Center, AlignY::Bottom));
    assert_eq!(parsed::<SheetDef>("{Mask: {}}").mask, Some(Mask { color: Color::new(0, 0, 0, 255), tolerance: 5 }));
}

#[test]
fn sprite_fields_take_every_form() {
    let sprite = |fields: &str| parsed::<SpriteGroupDef>(format!("{{Sprites: [{{{fields}}}]}}")).sprites.remove(0);
    for position in ["{X: 1.5, Y: -2, IsEmpty: true}", "'1.5, -2'", "[1.5, '-2']"] {
        assert_eq!(sprite(&format!("Position: {position}")).position, [1.5, -2.0]);
    }
    for id in ["5A3C9E107B424D6F8A1E000000000010", "{5a3c9e10-7b42-4d6f-8a1e-000000000010}"] {
        assert_eq!(sprite(&format!("Id: '{id}'")).id.unwrap().to_string(), "5a3c9e10-7b42-4d6f-8a1e-000000000010");
    }
    assert_eq!(sprite("Id: '00000000-0000-0000-0000-000000000000', Nickname: ' '"), sprite(""));
    assert_eq!(sprite("Nickname: 7").name.as_deref(), Some("7"));
    assert_eq!(sprite("AnimationKey: ' a '").animation.as_deref(), Some(" a "));
    assert_eq!(sprite("CollisionType: 'Blocking'").collisions_enabled, Some(true));
    assert_eq!(sprite("CollisionType: 'Blocking', CollisionsEnabled: false").collisions_enabled, Some(false));
    assert_eq!(sprite("CollisionTypeByFrame: true").collisions_enabled, None);
}

#[test]
fn names_are_tidied() {
    let system =
        |name| parsed::<SceneDef>(format!("{{Layers: [{{CoordinateSystemType: '{name}'}}]}}")).layers[0].system;
    assert_eq!(["HexAxialFlatTop", "hex_flat", "3"].map(system), [CoordinateSystem::HexFlat; 3]);
    assert_eq!(system("oblique"), CoordinateSystem::ObliqueRight);
    let next = |key| parsed::<AnimationDef>(format!("{{NextCycleKey: '{key}', Key: 'Walk'}}")).next;
    assert_eq!(["walk", " ", "run"].map(next), [None, None, Some("run".into())]);
    let scene: SceneDef = parsed("{Layers: [{Tiles: [{AnimationKey: ' water '}]}]}");
    assert_eq!(scene.layers[0].tiles[0].animation.as_deref(), Some("water"));
}

#[test]
fn doubtful_things_are_warned_about_once() {
    let mut warnings = Vec::new();
    let text = "{Layers: [{Rows: 010,\nColums: 4}, {Colums: 5}]}";
    let document = Document::<SceneDef>::parse("f", text.as_bytes(), &mut warnings).unwrap();
    assert_eq!(document.members[0].layers[0].size, [0, 8]);
    assert_eq!(
        lines(&warnings),
        [
            "f:1: Layers[0].Rows: 010 starts with 0, so it is read in base 8, as 8",
            "f:2: Layers[0]: unknown key 'Colums'; did you mean 'Columns'?"
        ]
    );
}

#[test]
fn every_wrong_value_is_listed_with_its_line_and_field() {
    let text = "{Definitions: [{ID: 'a', Layers: [\r\n{Columns: 3.5,\n/*\n*/ Visible: 'yes', OriginPx: '1',\r\
                Tiles: [null, {Id: '', Transform: 8, CollisionType: 'Blockng', X: 3e9, X: 1}]}]}]}";
    assert_messages(
        &faults::<SceneDef>(text),
        &[
            "f:2: Definitions[0].Layers[0].Columns: expected a whole number, found 3.5",
            "f:4: Definitions[0].Layers[0].Visible: expected true or false, found \"yes\"",
            "OriginPx: expected two whole numbers",
            "f:5: Definitions[0].Layers[0].Tiles[0]: expected an object, found null",
            "Tiles[1].Id: expected a GUID",
            "Transform: expected 0 to 7, or one of Identity,",
            "CollisionType: unknown collision type 'Blockng'; did you mean 'Blocking'?",
            "X: expected a whole number from -2147483648 to 2147483647",
            "Tiles[1]: the key 'X' is given twice",
        ],
    );
}

#[test]
fn bad_syntax_and_bad_envelopes_are_explained() {
    let deep = format!("{{a: {}", "[".repeat(100_000));
    let cases = [
        ("", "f:1: expected a value, found the end of the file"),
        ("[]", "expected an object, found a list"),
        ("{}\n{}", "f:2: expected the end of the file, found '{'"),
        ("{Name: 'a'\nMask: {}}", "f:2: expected ',' or '}', found 'M'"),
        ("{Name: 'a,\n}", "f:1: Name: the text has no closing quote"),
        ("{Name: tiles}", "found tiles"),
        ("{Name: “a”}", "curly quote"),
        ("{,}", "expected a key or '}'"),
        ("{Name 'a'}", "expected ':'"),
        ("{} /* ", "no closing */"),
        (r"{Image: {FilePath: 'art\img.png'}}", "in a path, write /"),
        ("{Mask: {Red: 256}}", "Mask.Red: expected a whole number from 0 to 255, found 256"),
        ("{Image: {FilePath: 'a', AssetEntryName: 'b'}}", "Image: expected either FilePath"),
        ("{Image: {AssetsFilePath: 'a'}}", "Image: expected either FilePath"),
        ("{Regions: [{Area: [1, 2, 3]}]}", "found a list of 3"),
        (&deep, "the nesting is over the limit of 128"),
        ("{Definitions: [], Name: 'a'}", "'Name' cannot stand beside Definitions"),
        ("{Name: 'a', definitions: []}", "Definitions: must be the only key"),
        ("{Definitions: [{Name: 'a', Definitions: []}]}", "Definitions[0].Definitions: must be the only key"),
        ("{Definitions: null}", "Definitions: expected a list, found null"),
        ("{Definitions: [3]}", "Definitions[0]: expected an object, found 3"),
        ("{Definitions: [{}]}", "Definitions[0].Name: expected a name"),
        ("{Definitions: [{Name: 'a'},\n{Name: 'a'}]}", "f:2: Definitions[1].Name: another tilesheet"),
    ];
    for (text, message) in cases {
        assert_messages(&faults::<SheetDef>(text), &[message]);
    }
    assert_messages(&faults::<AnimationDef>("{Definitions: [{Key: 'a'}, {Key: 'A'}]}"), &["another animation"]);
    assert_messages(&faults::<SceneDef>("{Definitions: [{ID: 'a'}, {ID: 'A'}]}"), &[]);
    assert_messages(&faults::<SceneDef>("{Definitions: []}"), &[]);
}

#[test]
fn a_flood_of_faults_is_counted() {
    for tile in ["{X: 'x'},", "{X: 9},"] {
        let messages = faults::<SceneDef>(format!("{{Layers: [{{Tiles: [{}]}}]}}", tile.repeat(1500)));
        assert_eq!((messages.len(), messages[1000].as_str()), (1001, "f: and 500 more faults"));
    }
}
