//! An edit changes only its own part of a file's text.

use gondwana_formats::internal::{FrameShape, named_members, revised};
use gondwana_formats::*;

#[track_caller]
fn edited<T: Definition>(text: &str, edit: impl FnOnce(&mut Vec<T>)) -> String {
    let mut members = named_members::<T>("file.x", text.as_bytes(), &mut Vec::new()).unwrap();
    edit(&mut members);
    String::from_utf8(revised("file.x", text.as_bytes(), members).unwrap()).unwrap()
}

const WALK: &str = "\u{feff}// The hero's walk.\r
{\r
\tframes: [ // In order.\r
\t\t// Left foot.\r
\t\t{ Tilesheet: 'hero', XTile: 0x1, Note: 'first' },\r
\t\t{ Tilesheet: 'hero', XTile: 2 }, // Passing, /* see, */ above.\r
\t\t{ Tilesheet: 'hero', XTile: 3, Note: 'last' },\r
\t],\r
\tthrottletime: .25 /* fast */,\r
\tKey: 'walk', Mine: [1, 2]\r
}";

#[test]
fn no_edit_changes_no_byte_in_any_encoding() {
    let wide: Vec<u8> = WALK.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [WALK.as_bytes(), &wide] {
        let members = named_members::<AnimationDef>("walk.gani", bytes, &mut Vec::new()).unwrap();
        assert_eq!(revised("walk.gani", bytes, members).unwrap(), bytes);
    }
}

#[test]
fn a_value_is_replaced_where_it_stands() {
    assert_eq!(edited::<AnimationDef>(WALK, |all| all[0].frame_time = 0.5), WALK.replace(".25", "0.5"));
    assert_eq!(edited::<AnimationDef>(WALK, |all| all[0].frames[1].frame.x = 7), WALK.replace("XTile: 2", "XTile: 7"));
}

#[test]
fn a_new_key_follows_the_files_habits() {
    let expected = WALK.replace("[1, 2]", "[1, 2],\r\n\t\"HideTileOnCycleEnd\": true");
    assert_eq!(edited::<AnimationDef>(WALK, |all| all[0].hide_on_end = true), expected);
    let expected = WALK.replace("XTile: 2 }", "XTile: 2, \"DurationSeconds\": 1.0 }");
    assert_eq!(edited::<AnimationDef>(WALK, |all| all[0].frames[1].duration = Some(1.0)), expected);
}

#[test]
fn an_item_takes_its_comments_and_unknown_keys_with_it() {
    let first = "\r\n\t\t// Left foot.\r\n\t\t{ Tilesheet: 'hero', XTile: 0x1, Note: 'first' },";
    assert_eq!(edited::<AnimationDef>(WALK, |all| drop(all[0].frames.remove(0))), WALK.replace(first, ""));
    let expected = WALK.replace(first, "").replace("\r\n\t],", &format!("{first}\r\n\t],"));
    assert_eq!(edited::<AnimationDef>(WALK, |all| all[0].frames.rotate_left(1)), expected);
}

#[test]
fn a_comment_never_swallows_what_is_moved_after_it() {
    let text = "{ CollisionGroups: ['a', 'b', // about b\n 'c'] }";
    assert_eq!(
        edited::<SceneDef>(text, |all| drop(all[0].groups.pop())),
        "{ CollisionGroups: ['a', 'b' // about b\n] }"
    );
}

#[test]
fn a_second_member_puts_the_first_in_an_envelope() {
    let text = edited::<SoundGroupDef>("// Mine.\n{\n  Resources: [] // None yet.\n}\n", |all| {
        all.push(SoundGroupDef { key: "b".into(), ..Default::default() })
    });
    let expected = r#"// Mine.
{
  "Definitions": [
    {
      Resources: [], // None yet.
      "Key": "file"
    },
    {
      "Key": "b",
      "Resources": []
    }
  ]
}
"#;
    assert_eq!(text, expected);
}

#[test]
fn an_edit_that_changes_what_another_key_means_changes_that_too() {
    let text = edited::<AnimationDef>("{ Key: 'a', NextCycleKey: 'a' }", |all| all[0].key = "b".into());
    assert_eq!(text, "{ Key: \"b\" }");
    let text = edited::<SpriteGroupDef>("{ Sprites: [{}, { Id: null }] }", |all| {
        all[0].sprites[1].collider.collision = CollisionType::Trigger
    });
    assert_eq!(text, r#"{ Sprites: [{}, { Id: null, "CollisionType": "Trigger", "CollisionsEnabled": false }] }"#);
}

#[test]
fn a_scripts_keys_keep_their_letter_case() {
    let text = "{ Sprites: [{ data: { hp: 1, /* most */ HP: 2 } }] }";
    let edit =
        |all: &mut Vec<SpriteGroupDef>| all[0].sprites[0].set_data(Some(serde_json::json!({ "hp": 5, "HP": 2 })));
    assert_eq!(edited(text, edit), text.replace('1', "5"));
}

#[test]
fn a_painted_tile_is_one_line() {
    let text = "{ Layers: [{ Columns: 2, Rows: 1, Tiles: [\n  { X: 0, Y: 0, Nickname: 'door' }\n] }] }";
    let tile =
        TileDef { x: 1, frame: Some(FrameRef { sheet: "s".into(), x: 2, ..Default::default() }), ..Default::default() };
    let line = r#"{ "X": 1, "Y": 0, "Frame": { "Tilesheet": "s", "XTile": 2 } }"#;
    assert_eq!(
        edited::<SceneDef>(text, |all| all[0].layers[0].tiles.push(tile)),
        text.replace("' }", &format!("' }},\n  {line}"))
    );
}

#[test]
fn collision_shapes_are_kept_and_checked() {
    let sheet = |shapes: &str| {
        format!(
            "{{ Image: {{ FilePath: 'a.png' }}, Regions: [{{ Area: '0,0,8,8', TileSize: '8,8', CollisionShapes: [{shapes}] }}] }}"
        )
    };
    let read: SheetDef = crate::parsed(sheet("{ Points: ['0, 8', [8, 0], '8, 8'] }"));
    assert_eq!(read.regions[0].shapes(), [FrameShape { x: 0, y: 0, points: vec![[0, 8], [8, 0], [8, 8]] }]);
    assert_eq!(crate::parsed::<SheetDef>(Document::new("f", vec![read.clone()]).to_bytes()), read);
    let faults = crate::faults::<SheetDef>(sheet("{ XTile: 1, Points: ['0, 8', '8, 0'] }"));
    crate::assert_messages(
        &faults,
        &["frame 1, 0 is outside the grid of 1 x 1", "expected a polygon of 3 to 4096 points, found 2"],
    );
}

#[test]
fn an_edited_item_keeps_its_own_text_when_its_neighbour_goes() {
    for key in ["Nickname", "SceneLayerId"] {
        let sprite =
            |name: &str, x| format!("  // About {name}.\n  {{ {key}: '{name}', Position: [{x}, 2], Visible: true }}");
        let file = |sprites: &[String]| format!("{{ Key: 'cast', Sprites: [\n{}\n] }}", sprites.join(",\n"));
        let text = edited::<SpriteGroupDef>(&file(&[sprite("guard", 1), sprite("boss", 5)]), |all| {
            all[0].sprites.remove(0);
            all[0].sprites[0].visible = false;
        });
        assert_eq!(text, file(&[sprite("boss", 5).replace("true", "false")]));
    }
}
