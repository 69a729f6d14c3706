//! Editing a Tiled map, and the files that it uses, while the game runs.

use crate::editing::EditedGame;
use crate::harness::Folder;
use gondwana_formats::{Image, Pixel};

const MAIN: &str = "
    gw.open_scene('level.tmx')
    ground, hero = gw.scene:layer('ground'), gw.sprites.find('hero')
    function shown(c, r) local frame = ground:tile(c, r or 0).frame; return frame and frame.x + 1 or 0 end";
const TILESET: &str = "<tileset name='tiles' tilewidth='8' tileheight='8'><image source='tiles.png'/></tileset>";
const TEMPLATE: &str = "<template><tileset firstgid='1' source='tiles.tsx'/><object name='hero' gid='1'/></template>";

fn picture(columns: u32, rows: u32) -> Vec<u8> {
    Image::filled(columns * 8, rows * 8, Pixel::WHITE).to_png()
}

fn map(chunks: &str, objects: &str) -> String {
    format!(
        "<map orientation='orthogonal' infinite='1' width='4' height='1' tilewidth='8' tileheight='8'>
           <tileset firstgid='1' source='tiles.tsx'/>
           <layer name='ground'><data encoding='csv'>{chunks}</data></layer>
           <objectgroup name='things'><object id='1' template='hero.tx' x='0' y='8'/>{objects}</objectgroup>
         </map>"
    )
}

fn game(map: &str) -> EditedGame {
    let folder = Folder::new();
    folder.write("tiles.png", picture(2, 2));
    EditedGame::in_folder(
        folder,
        &[("main.lua", MAIN), ("level.tmx", map), ("tiles.tsx", TILESET), ("hero.tx", TEMPLATE)],
    )
}

#[test]
fn only_what_differs_changes_even_when_the_map_grows_to_the_left() {
    let chunks = "<<|<chunk x='-4' y='0'>2,0,0,0</chunk> >><chunk x='0' y='0'>1,<<1|2>>,<<1|0>>,1</chunk>";
    let mut game = game(&map(chunks, "<object id='<<2|3>>' name='<<old|new>>' gid='2' x='8' y='8'/>"));
    game.run("ground:set(0, 0, nil); hero.x = 3; door, old = ground:tile(3, 0), gw.sprites.find('old')");
    game.edit_cleanly().run(
        "expect({ shown(-4), shown(0), shown(1), shown(2), shown(3) }, { 2, 0, 2, 0, 1 })
         expect({ hero.x, door.column, door == ground:tile(3, 0) }, { 3, 3, true })
         expect({ old.valid, gw.sprites.find('new').object_id }, { false, 3 })",
    );
}

#[test]
fn a_saved_tileset_template_or_image_reloads_the_map() {
    let mut game = game(&map("<chunk x='0' y='0'>1,2,3,0</chunk>", ""));
    let solid =
        "<tile id='1'><properties><property name='collision' type='bool' value='true'/></properties></tile></tileset>";
    assert_eq!(game.save("tiles.tsx", TILESET.replace("</tileset>", solid)).refused.len(), 0);
    game.run(
        "expect({ ground:tile(1, 0).collision, ground:tile(1, 0).properties }, { 'blocking', { collision = true } })",
    );
    game.save("hero.tx", TEMPLATE.replace(" gid='1'", " gid='2' type='knight'"));
    game.run("expect({ hero.frame.x, hero.class, shown(2) }, { 1, 'knight', 1 })");
    assert_eq!(game.save("tiles.png", picture(4, 1)).refused.len(), 0);
    game.run("expect(shown(2), 3)");
}

#[test]
fn a_broken_tileset_is_refused_and_play_goes_on() {
    let mut game = game(&map("<chunk x='0' y='0'>1,2,3,0</chunk>", ""));
    assert_eq!(game.save("tiles.tsx", &TILESET[..30]).refused.len(), 1);
    game.run("gw.step(); expect(shown(1), 2)");
    assert_eq!(game.save("tiles.tsx", TILESET).refused.len(), 0);
}

#[test]
fn an_edited_sprite_layer_or_one_way_property_reaches_the_running_game() {
    let properties =
        "<property name='sprite_layer' value='<<|ground>>'/><property name='collision' value='<<true|one_way>>'/>";
    let raft = format!("<object id='2' name='raft' gid='2' x='8' y='8'><properties>{properties}</properties></object>");
    let mut game = game(&map("<chunk x='0' y='0'>1,2,3,0</chunk>", &raft));
    game.run(
        "raft = gw.sprites.find('raft'); raft.x = 2; expect({ raft.layer.name, raft.one_way }, { 'things', false })",
    );
    game.edit_cleanly().run("expect({ raft.layer.name, raft.one_way, raft.x }, { 'ground', true, 2 })");
}

#[test]
fn an_exact_map_follows_edits_to_its_texts_and_blend_modes() {
    let level = "<map orientation='orthogonal' width='4' height='1' tilewidth='8' tileheight='8' backgroundcolor='#808080'>
          <objectgroup name='words' mode='<<normal|difference>>'>
            <object id='1' x='<<0|30>>' y='0' width='30' height='40'><text pixelsize='40' color='#ff0000'>H</text></object>
          </objectgroup></map>";
    let count = "function count(left, red) local n = 0
        for at = 0, 1199 do n = n + (gw.pixel(left + at % 30, at // 30) == red and 1 or 0) end
        return n end
        gw.open_scene('level.tmx')";
    let settings = r#"{ "size": [64, 48], "tiled": "exact" }"#;
    EditedGame::with(&[("main.lua", count), ("level.tmx", level), ("game.json", settings)])
        .run("ink = count(0, 255); expect(ink > 50, true); expect(count(30, 128), 1200)")
        .edit_cleanly()
        .run("expect(count(0, 128), 1200); expect(count(30, 127) >= ink, true); expect(count(30, 255), 0)");
}

#[test]
fn a_half_written_project_leaves_its_defaults_in_place() {
    let project = r#"{ "propertyTypes": [{ "type": "class", "name": "Cave",
        "members": [{ "name": "depth", "type": "int", "value": <<1|2>> }] }] }"#;
    let level = "<map class='Cave' orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'/>";
    let mut game =
        EditedGame::with(&[("main.lua", "gw.open_scene('a.tmx')"), ("a.tmx", level), ("a.tiled-project", project)]);
    assert_eq!(game.save("a.tiled-project", &project[..40]).refused.len(), 1);
    game.run("expect(gw.scene.properties.depth, 1)").edit_cleanly().run("expect(gw.scene.properties.depth, 2)");
}
