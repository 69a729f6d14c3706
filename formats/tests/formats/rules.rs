//! Validation, and the arithmetic of regions.

use gondwana_formats::*;

use crate::{assert_messages, faults, lines, parsed};

fn sheet(regions: &str) -> String {
    format!("{{Image: {{FilePath: 'a.png'}}, Regions: [{regions}]}}")
}

#[test]
fn regions_are_cut_by_padding_and_margin() {
    let sheet: SheetDef = parsed(sheet(
        "{Name: 'water', Area: '0,16,54,18', TileSize: '16,16', TilePadding: {right: 2},
          RegionMargin: {left: 1, top: 1, right: -1, bottom: 1}},
         {Name: 'hero', Area: '0,34,36,18', TileSize: '16,16', TilePadding: {left: 1, top: 1, right: 1, bottom: 1}},
         {Area: '0,0,93,480', TileSize: '93,96'}",
    ));
    let [water, hero, tall] = &sheet.regions[..] else { panic!() };
    assert_eq!([water.grid(), hero.grid(), tall.grid()], [[3, 1], [2, 1], [1, 5]]);
    assert_eq!([0, 1, 2].map(|x| water.frame_rect(x, 0)), [1, 19, 37].map(|x| Rect::new(x, 17, 16, 16)));
    assert_eq!([0, 1].map(|x| hero.frame_rect(x, 0)), [1, 19].map(|x| Rect::new(x, 35, 16, 16)));
    assert_eq!(tall.frame_rect(0, 4), Rect::new(0, 384, 93, 96));
    assert_messages(&sheet.validate_against_image(93, 480), &[]);
    assert_eq!(
        sheet.validate_against_image(93, 479),
        ["region 'default': the area 0, 0, 93, 480 is not inside the image, which is 93 x 479"]
    );
    assert_eq!(RegionDef::default().grid(), [0, 0]);
}

#[test]
fn each_region_rule_is_enforced() {
    let cases = [
        ("Name: ' '", "expected a name"),
        ("area: '0,0,0,16'", "at least 1 x 1"),
        ("area: '-1,0,32,16'", "not inside any image"),
        ("area: '2147483647,0,2147483647,16'", "not inside any image"),
        ("tilesize: '0,16'", "expected a tile size"),
        ("tilesize: '33,16'", "no 33 x 16 frame fits in 32 x 16"),
        ("TilePadding: {top: -1}", "the top of the padding to be 0 or more"),
        ("TilePadding: {left: 2147483647}", "past the limit"),
        ("RegionMargin: {left: -1}", "the left of the margin to be 0 or more"),
        ("TilePadding: {right: 2}, RegionMargin: {right: -3}", "the right of the margin to be -2 or more"),
        ("Overhang: {bottom: -1}", "the bottom of the overhang"),
        ("CollisionAdjust: {Left: 9, Right: 8}", "left and right insets"),
        ("Frames: [{CollisionAdjust: {Top: 17}}]", "top and bottom insets"),
        ("Frames: [{XTile: 2}]", "frame 2, 0 is outside the grid of 2 x 1"),
        ("Frames: [{}, {}]", "listed twice"),
    ];
    let with = |fields| sheet(&format!("{{Area: '0,0,32,16', TileSize: '16,16', {fields}}}"));
    for (fields, message) in cases {
        assert_messages(&faults::<SheetDef>(with(fields)), &[message]);
    }
    assert_messages(&faults::<SheetDef>(with("CollisionAdjust: {Left: -4, Right: 20}")), &[]);
    let twins = sheet("{Name: 'a', Area: '0,0,1,1', TileSize: '1,1'}, {Name: 'A', Area: '0,0,1,1', TileSize: '1,1'}");
    assert_messages(&faults::<SheetDef>(twins), &["Regions[1].Name: region 'A': another region"]);
    assert_messages(&faults::<SheetDef>("{}"), &["f:1: Image: expected an image"]);
}

#[test]
fn animation_rules() {
    assert_messages(&faults::<AnimationDef>("{ThrottleTime: NaN}"), &["Key:", "ThrottleTime:", "at least one frame"]);
    assert_messages(
        &faults::<AnimationDef>(
            "{Key: 'a', Frames: [{DurationSeconds: 0, YTile: -1}],
              TilesheetSources: [{Tilesheet: 't'}, {Tilesheet: 't', Kind: 1, AssetsFilePath: 'b.gaf'}]}",
        ),
        &[
            "f:2: TilesheetSources[0].GtsPath",
            "'t' is listed twice",
            "[1].AssetEntryName",
            "f:1: Frames[0].Tilesheet",
            "YTile: expected 0 or more, found -1",
            "DurationSeconds",
        ],
    );
    let mut warnings = Vec::new();
    let text = b"{Key: 'a', Frames: [{Tilesheet: 't', DurationSeconds: 1}, {Tilesheet: 't'}]}";
    Document::<AnimationDef>::parse("f", text, &mut warnings).unwrap().validate(&mut warnings).unwrap();
    assert_messages(&lines(&warnings), &["Frames[1] has no DurationSeconds"]);
}

#[test]
fn scene_faults_are_all_listed_with_their_lines() {
    let text = "{Definitions: [{ID: 's',
        CollisionGroups: ['Actors', 'Pick_ups', 'pickups', ''],
        CollisionProfiles: [{Name: 'world', CollisionGroup: 'world_static', CollidesWith: ['PICKUPS',
            'Actrs']}],
        Layers: [{}, {}, {ID: 'a', Rows: -1, TileWidth: 0, Parallax: Infinity, OriginPx: '0, 16777217'},
            {ID: 'a', Columns: 2, Rows: 2, defaulttilecollisionprofile: 'Wrld', Tiles: [
                {X: 1,
                 Y: 2},
                {AnimationKey: ''},
                {StartAnimation: true, Frame: {}, CollisionProfileName: 'Senser'}]}]}]}";
    assert_messages(
        &faults::<SceneDef>(text),
        &[
            "f:2: Definitions[0].CollisionGroups[2]: the collision group 'pickups' is listed twice",
            "CollisionGroups[3]: expected a name",
            "f:4: Definitions[0].CollisionProfiles[0].CollidesWith[1]: unknown collision group 'Actrs'; did you mean 'Actors'?",
            "f:5: Definitions[0].Layers[2].Rows",
            "TileWidth: expected 1 or more, found 0",
            "Parallax",
            "OriginPx: 16777217 is past the limit",
            "f:6: Definitions[0].Layers[3].ID",
            "did you mean 'World'?",
            "f:8: Definitions[0].Layers[3].Tiles[0].Y: cell 1, 2 is outside the grid of 2 x 2",
            "f:9: Definitions[0].Layers[3].Tiles[1].AnimationKey",
            "cell 0, 0 is listed twice",
            "f:10: Definitions[0].Layers[3].Tiles[2].Frame.Tilesheet",
            "no AnimationKey to start",
            "did you mean 'Sensor'?",
        ],
    );
}

#[test]
fn scene_limits_are_exact() {
    let layers = |layer: &str, count| faults::<SceneDef>(format!("{{Layers: [{}]}}", layer.repeat(count)));
    assert_messages(&layers("{Columns: 4096, Rows: 4096},", 16), &[]);
    assert_messages(&layers("{Columns: 4096, Rows: 4096},", 17), &["limit of 268435456"]);
    assert_messages(&layers("{Columns: 4096, Rows: 4097}", 1), &["limit of 16777216"]);
    assert_messages(&layers("{Columns: 2147483647, Rows: 2147483647}", 1), &["limit of 16777216"]);
    assert_messages(&layers("{},", 4096), &[]);
    assert_messages(&layers("{},", 4097), &["limit of 4096"]);
    let groups = |count| faults::<SceneDef>(format!("{{CollisionGroups: {:?}}}", Vec::from_iter(0..count)));
    assert_messages(&groups(27), &[]);
    assert_messages(&groups(28), &["limit of 31"]);
}

#[test]
fn sprite_rules() {
    let twin = "Id: '00000000000000000000000000000001', Nickname: 'a'";
    let text = format!(
        "{{Sprites: [{{{twin}, SceneId: 's', SceneLayerId: 'l'}}, {{{twin}, Position: [NaN, 2e9], ZOrder: 0,
           Rotation: 'Infinity', NudgeY: -2147483648, RenderSize: '-1, 0', AdjustCollisionArea: {{Top: 99999999}}}}]}}"
    );
    let fields = [
        "Id",
        "Nickname",
        "SceneId",
        "SceneLayerId",
        "Position.X",
        "Position.Y",
        "ZOrder",
        "Rotation",
        "NudgeY",
        "RenderSize",
        "AdjustCollisionArea",
    ];
    let fields = fields.map(|field| format!("Sprites[1].{field}: "));
    assert_messages(&faults::<SpriteGroupDef>(text), &fields.each_ref().map(String::as_str));
}
