//! Tiled maps: against Tiled's own `tmxrasterizer`, from the command line, and when they are at fault.

use crate::scratch::{Scratch, color_at};
use gondwana_formats::{GameFiles, Image, ImportedMap};
use std::fs;
use std::path::Path;
use std::process::Command;

const EXAMPLES: &str = "/usr/share/doc/tiled/examples";
const OWN_MAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lua/tiled");

/// Shows a map as `tmxrasterizer` does: from its first cell, with no background colour or parallax.
const VIEW: &str = "
    local scene = gw.open_scene(gw.args[1])
    scene.background = nil
    gw.view.camera:set_bounds()
    gw.view.camera:set_position(0, 0)";

/// Copies a folder to `to`, unpacking what Debian has compressed, and lists its maps.
fn copy(scratch: &Scratch, from: &Path, to: &str) -> Vec<String> {
    let mut maps = Vec::new();
    for path in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path()) {
        let name = format!("{to}/{}", path.file_name().unwrap().to_str().unwrap());
        if path.is_dir() {
            maps.extend(copy(scratch, &path, &name));
            continue;
        }
        let (name, mut bytes) = match name.strip_suffix(".gz") {
            Some(name) => (name, Command::new("gzip").arg("-dc").arg(&path).output().unwrap().stdout),
            None => (&name[..], fs::read(&path).unwrap()),
        };
        if name.ends_with(".tmx") {
            bytes = without_shapes(str::from_utf8(&bytes).unwrap()).into();
        }
        maps.extend((name.ends_with(".tmx") || name.ends_with("title.json")).then(|| name.to_owned()));
        scratch.write(name, bytes);
    }
    maps.sort();
    maps
}

/// Tiled draws the outlines of shapes, and a game does not. `tmxrasterizer` 1.8 reads no templates, and so
/// takes their objects for shapes too.
fn without_shapes(map: &str) -> String {
    let hide = |line: &str| match line.contains(" gid=") || line.contains(" visible=") {
        true => line.to_owned(),
        false => line.replace("<object ", "<object visible=\"0\" "),
    };
    map.lines().map(hide).collect::<Vec<_>>().join("\n")
}

fn rasterize(scratch: &Scratch, map: &str) -> Option<Image> {
    let mut command = Command::new("tmxrasterizer");
    command
        .env("QT_QPA_PLATFORM", "offscreen")
        .arg("--no-smoothing")
        .args([scratch.path(map), scratch.path("tiled.png")]);
    let output = command.output().ok()?;
    assert!(output.status.success(), "{map}: {}", String::from_utf8_lossy(&output.stderr));
    Some(scratch.image("tiled.png"))
}

/// Draws the scene at `path`, which is in `game/`, at the size of `like`.
fn draw(scratch: &Scratch, path: &str, like: &Image) -> Image {
    scratch.write("game/main.lua", VIEW);
    let (width, height, scene) = (like.width(), like.height(), &path["game/".len()..]);
    scratch.run(&format!("game --headless --frames 0 --size {width}x{height} --screenshot ours.png -- {scene}"), 0);
    scratch.image("ours.png")
}

/// The share of pixels that differ by more than 3 in a channel, over black.
fn difference(a: &Image, b: &Image) -> f64 {
    let pairs = a.pixels().iter().zip(b.pixels()).map(|(a, b)| (a.channels(), b.channels()));
    pairs.filter(|(a, b)| (0..3).any(|at| a[at].abs_diff(b[at]) > 3)).count() as f64 / a.pixels().len() as f64
}

/// `is_rough` picks the maps that have pictures which are rotated, scaled or placed between pixels.
fn compare_with_tiled(folder: &str, at_least: usize, is_skipped: fn(&str) -> bool, is_rough: fn(&str) -> bool) {
    if !Path::new(folder).exists() {
        return crate::skip::skip(format_args!("there is no {folder}; install Debian's tiled package"));
    }
    let scratch = Scratch::new(&[]);
    let maps = copy(&scratch, Path::new(folder), "game");
    assert!(maps.len() >= at_least, "{maps:?}");
    let mut wrong = Vec::new();
    for map in maps.iter().filter(|map| !is_skipped(map)) {
        let Some(theirs) = rasterize(&scratch, map) else { return crate::skip::skip("there is no tmxrasterizer") };
        let share = difference(&draw(&scratch, map, &theirs), &theirs);
        println!("{map}: {:.3}% of pixels differ", share * 100.0);
        wrong.extend((share > if is_rough(map) { 0.02 } else { 0.0 }).then_some(map));
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn tileds_examples_draw_as_tiled_draws_them() {
    let is_rough = |map: &str| ["sticker-knight", "60x60x30", "outside"].iter().any(|part| map.contains(part));
    compare_with_tiled(EXAMPLES, 20, |_| false, is_rough);
}

#[test]
fn our_own_maps_draw_as_tiled_draws_them() {
    // Debian's Tiled may lack zstd, and it frames an infinite map by chunks of its own.
    compare_with_tiled(OWN_MAPS, 14, |map| map.contains("encodings") || map.contains("infinite"), |_| false);
}

fn with_own_maps() -> Scratch {
    let scratch = Scratch::new(&[]);
    copy(&scratch, Path::new(OWN_MAPS), "game");
    scratch
}

#[test]
fn a_map_runs_alone_as_the_only_scene_or_as_the_one_in_game_json() {
    let scratch = with_own_maps();
    copy(&scratch, &Path::new(OWN_MAPS).join("art"), "only/art");
    scratch.write("only/level.tmx", fs::read(scratch.path("game/level.tmx")).unwrap());
    scratch.write("game/game.json", r#"{ "scene": "level.tmx" }"#);
    for game in ["game/level.tmx", "only", "game"] {
        scratch.run(&format!("{game} --headless --frames 0 --size 64x48 --screenshot shot.png"), 0);
        let shot = scratch.image("shot.png");
        assert_eq!([color_at(&shot, 4, 4), color_at(&shot, 60, 40)], [0xff0000, 0x102030], "{game}");
    }
    scratch.run("check game", 0);
}

#[test]
fn faults_and_warnings_name_their_file_and_line() {
    let scratch = with_own_maps();
    let map = |size: u32, rest: &str| {
        format!(
            "<map orientation='orthogonal' width='{size}' height='{size}' tilewidth='8' tileheight='8'>\n{rest}\n</map>"
        )
    };
    let layer = |data: &str| format!("<layer name='a'><data {data}</data></layer>");
    // 4096 zero bytes.
    let zeros = layer("encoding='base64' compression='zlib'>eJztwQENAAAAwqD3T20PBxQAAADwbhAAAAE=");
    let cases = [
        (map(2, &layer("encoding='csv'>1,2,3")), 1, "bad.tmx:2: layer 'a': expected 2 x 2 tiles, found 3"),
        (map(2, &zeros), 1, "bad.tmx:2: layer 'a': expected 2 x 2 tiles, found more"),
        (map(5000, &zeros), 1, "bad.tmx:2: layer 'a': 5000 x 5000 cells are past the limit"),
        (map(2, &layer("encoding='base46'>AA")), 1, "did you mean 'base64'?"),
        (map(2, "<tileset firstgid='1' source='art/tile.tsx'/>"), 1, "did you mean 'art/tiles.tsx'?"),
        (map(2, "<tileset firstgid='1' source='art/post.tx'/>"), 1, "art/post.tx:2: expected a Tiled tileset"),
        (map(2, &"<group>".repeat(200)), 1, "bad.tmx:2: the nesting is over the limit"),
        (map(2, "<layer>"), 1, "bad.tmx:3: "),
        ("{\n'orientation': 'orthogonal', 'tilewidth': -8 }".into(), 1, "tilewidth: expected a whole number from 1"),
        (map(1, &layer("encoding='csv'>9")), 0, "bad.tmx:2: layer 'a': no tileset has the tile 9"),
        (map(1, "<layer mode='screen'/>"), 0, "bad.tmx:2: the blend mode 'screen' is not supported"),
    ];
    for (text, status, message) in cases {
        scratch.write("game/bad.tmx", text);
        scratch.run("game/bad.tmx --headless --frames 1", status).complains_of(message);
        let checked = scratch.run("check game", status);
        assert!(checked.err.replace("warning: ", "").contains(message), "{message}");
    }
}

#[test]
fn imported_maps_draw_alike_and_name_what_is_lost() {
    let scratch = with_own_maps();
    // With no offset, a post covers its cell, and so stays a tile.
    scratch.write("game/art/props.tsj", r#"{ "name": "posts", "tiles": [{ "id": 3, "image": "post.png" }] }"#);
    let files = GameFiles::folder(&scratch.path("game")).unwrap();
    let read = |name: &str| ImportedMap::read(&files, &format!("{name}.tmx")).unwrap();
    let size = Image::filled(80, 60, Default::default());
    for name in ["encodings", "right-down", "infinite", "isometric", "staggered-x-even", "staggered-y-odd", "hexagons"]
    {
        let out = Scratch::new(&[]);
        for (path, bytes) in read(name).into_files(&files).unwrap() {
            out.write(&format!("game/{path}"), bytes);
        }
        let map = draw(&scratch, &format!("game/{name}.tmx"), &size);
        assert_eq!(difference(&draw(&out, &format!("game/{name}.gscn"), &size), &map), 0.0, "{name}");
        out.run("check game", 0);
    }
    let losses = format!("{:?}", ["groups", "level", "infinite"].map(|name| read(name).warnings));
    for lost in
        ["its opacity", "its tint", "vertical parallax", "#102030", "show no tile (3)", "properties", "(-4, -2)"]
    {
        assert!(losses.contains(lost), "{lost}: {losses}");
    }
}

#[test]
fn lone_carriage_returns_are_line_ends_and_a_property_needs_a_name() {
    let map = |property: &str| {
        let head = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">"#;
        format!("{head}\r<properties>\r{property}\r</properties>\r</map>\r")
    };
    let scratch = Scratch::with_main("assert(gw.open_scene('level.tmx').properties.title == 'Caves\\ncliffs')");
    scratch.write("game/level.tmx", map("<property name=\"title\">Caves\rcliffs</property>"));
    scratch.run("game --headless --frames 0", 0);
    scratch.write("game/level.tmx", map("<property value=\"1\"/>"));
    scratch.run("game --headless --frames 0", 1).complains_of("level.tmx:3").complains_of("name is missing");
}
