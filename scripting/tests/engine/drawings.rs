//! What drawings keep between frames, what they add to the state's hash, and the files that SVGs may be.

use crate::harness::{Folder, noise_sheet, start};
use gondwana_formats::{Image, Rect};
use gondwana_runtime::input::TickInput;
use gondwana_runtime::render::{Backbuffer, DisplayList, FrameReport, Pictures, SoftwareBackbuffer, SoftwareOptions};
use gondwana_scripting::{Engine, check_game};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16">{body}</svg>"#)
}

fn game(main: &str) -> Folder {
    let folder = Folder::new();
    folder.write("game.json", r#"{ "size": [96, 64] }"#).write("main.lua", main).write("noise.png", noise_sheet(1));
    folder.write("disc.svg", svg(r#"<circle cx="8" cy="8" r="8" fill="red"/>"#));
    folder
}

fn software() -> SoftwareBackbuffer {
    SoftwareBackbuffer::new(SoftwareOptions::default())
}

fn started(folder: &Folder) -> Engine {
    start(folder.options(), software())
}

/// Notes the version of the store of pictures, which changes whenever one is made.
struct Watching(SoftwareBackbuffer, Rc<Cell<u64>>);

impl Backbuffer for Watching {
    fn name(&self) -> &'static str {
        "watching"
    }

    fn draw(&mut self, list: &DisplayList, pictures: &Pictures) -> FrameReport {
        self.1.set(pictures.version());
        self.0.draw(list, pictures)
    }

    fn redrawn(&self) -> &[Rect] {
        self.0.redrawn()
    }

    fn frame(&mut self) -> &Image {
        self.0.frame()
    }
}

#[test]
fn moving_fading_revealing_and_pulsing_make_no_new_picture() {
    let folder = game(
        r##"
        local view, points, frame = gw.view, { { 0, 0 }, { 20, 5 }, { 9, 19 } }, gw.image("noise.png")
        local group = view:add_group { velocity = { 13, 7 } }
        for _, drawing in ipairs {
          view:add_ellipse { size = { 20, 9 }, border_color = "#ff0000" }, view:add_line { points = points, dash = 2 },
          view:add_polygon { points = points, pattern = frame }, view:add_rect { size = { 9, 9 }, corner_radius = 3 },
          view:add_text { text = "a" },
        } do
          group:add(drawing):pulse_color { from = "#102030", to = "#ffffff80" }
        end
        group:add(view:add_svg { path = "disc.svg" })
        group:add(view:add_image { frame = frame, slices = 4, size = { 30, 20 } })
        group:fade_out { duration = 2 }
        group:reveal_to(0.5, { duration = 1 })
        "##,
    );
    let version = Rc::new(Cell::new(0));
    let mut engine = start(folder.options(), Watching(software(), version.clone()));
    engine.draw();
    let first = version.get();
    for tick in 0..30 {
        engine.tick(&TickInput::default()).unwrap();
        assert!(engine.draw().redrawn_pixels > 0);
        assert_eq!(version.get(), first, "tick {tick}");
    }
}

#[test]
fn every_setting_reaches_the_hash() {
    let setup = r##"
        local view, frame = gw.view, gw.image("noise.png")
        local rect, line = view:add_rect {}, view:add_line { points = { { 0, 0 }, { 1, 1 }, { 5, 5 } } }
        local image, svg, group = view:add_image { frame = frame }, view:add_svg { path = "disc.svg" }, view:add_group {}
        local instance, pulse = view:add_instances {}:add(), { from = "#000000", to = "#ffffff" }
    "##;
    let changes = "_ = 0; rect.dash = 1; rect.gap = 1; rect.pattern = frame; rect.pattern = { frame = frame, scale = 2 }; \
        rect:fade_out(); rect:reveal_to(0); rect.reveal = 0.5; rect:set_clip(0, 0, 1, 1); rect:pulse_color(pulse); \
        rect:pulse_border(pulse); rect.hide_when_transparent = true; rect.reveal_direction = 'top_to_bottom'; \
        line.cap = 'round'; line:set_point(2, 2, 1); image.slices = 1; image.slice_center = 'tile'; \
        image:set_source(0, 0, 32, 32); svg.rotation = 1; group:add(rect); group:add(line); instance.spin = 1";
    let mut hashes = BTreeSet::new();
    for change in changes.split("; ") {
        assert!(hashes.insert(started(&game(&format!("{setup}{change}"))).state_hash()), "{change}");
    }
}

/// Ten elements on each of ten levels, each of which refers to the level below.
fn pyramid(wrapper: &str, reference: impl Fn(usize) -> String) -> String {
    let level = |n: usize| format!(r#"<{wrapper} id="e{n}">{}</{wrapper}>"#, reference(n - 1).repeat(10));
    svg(&format!(
        r#"<{wrapper} id="e0"><path d="M0 0H9V9z"/></{wrapper}>{}{}"#,
        String::from_iter((1..10).map(level)),
        reference(9)
    ))
}

#[test]
fn check_refuses_svgs_that_are_broken_or_past_a_limit() {
    let painted = |attribute: &'static str| move |n| format!(r#"<path d="M0 0H9V9z" {attribute}="url(#e{n})"/>"#);
    let entities =
        |declared: &str, used: &str| format!("<!DOCTYPE svg [{declared}]>{}", svg(&format!("<desc>{used}</desc>")));
    let cases = [
        (svg("\n\n<g>"), "bad.svg:3: cannot read the SVG"),
        ("<html/>".to_owned(), "not <svg>"),
        (svg(r#"<image href="absent.png"/>"#), "absent.png"),
        (svg(r#"<image href="../outside.png"/>"#), "cannot load an image"),
        (svg(r#"<image href="bad.svg"/>"#), "SVGs inside another"),
        (svg(&format!("{}{}", "<g>".repeat(5000), "</g>".repeat(5000))), "inside one another"),
        (entities(r#"<!ENTITY a "x"><!ENTITY b "&a;&a;">"#, "&b;"), "entities"),
        (entities(&format!(r#"<!ENTITY a "{}">"#, "x".repeat(50_000)), &"&a;".repeat(1000)), "entities"),
        (pyramid("g", |n| format!(r##"<use href="#e{n}"/>"##)), "references are expanded"),
        (pyramid("marker", painted("marker-mid")), "references are expanded"),
        (pyramid("mask", painted("mask")), "references are expanded"),
        (svg(r#"<path d="M0 0H9e6" stroke="red" stroke-dasharray="0.01"/>"#), "too costly"),
    ];
    for (text, expected) in cases {
        let outer = Folder::new();
        outer.write("outside.png", noise_sheet(1)).write("game/bad.svg", text).write("game/main.lua", "");
        let files = gondwana_formats::GameFiles::folder(&outer.options().files.root().unwrap().join("game")).unwrap();
        let faults = check_game(&files.into()).faults();
        assert!(faults.len() == 1 && faults[0].to_string().contains(expected), "{expected}: {faults:?}");
    }
}

#[test]
fn an_svg_with_vast_filters_or_patterns_is_still_drawn() {
    let filtered = |primitive: &str| {
        let region = r#"x="-1e4" y="-1e4" width="2e4" height="2e4""#;
        svg(&format!(r#"<filter id="f" {region}>{primitive}</filter><rect width="16" height="16" filter="url(#f)"/>"#))
    };
    let pattern = r#"<pattern id="p" width="900" height="900" patternUnits="userSpaceOnUse"><rect width="9" height="9"/></pattern>"#;
    for text in [
        filtered(r#"<feGaussianBlur stdDeviation="1e9"/>"#),
        filtered(r#"<feMorphology operator="dilate" radius="1e9"/>"#),
        filtered(r#"<feDropShadow dx="1e9" stdDeviation="1e5"/>"#),
        filtered(r#"<feTurbulence baseFrequency="0.1" numOctaves="999999"/>"#),
        svg(&format!(r#"{pattern}<rect width="16" height="16" fill="url(#p)"/>"#)),
    ] {
        let folder = game("gw.view:add_svg { path = 'vast.svg', size = { 1e6, 1e6 } }");
        folder.write("vast.svg", text);
        assert!(started(&folder).draw().redrawn_pixels > 0);
    }
}

#[test]
fn svgs_patterns_and_slices_follow_their_files() {
    let main = "svg = gw.view:add_svg { path = 'a.svg' }
        gw.view:add_ellipse { position = { 40, 0 }, size = { 9, 9 }, pattern = gw.image('b.png') }
        gw.view:add_image { position = { 60, 0 }, size = { 9, 9 }, frame = gw.image('b.png'), slices = 1 }
        function expect_all(color) for _, x in ipairs { 4, 44, 64 } do gw.expect({ gw.pixel(x, 4) }, color) end end";
    let square = |color| Image::filled(16, 16, gondwana_formats::Pixel(color)).to_png();
    let folder = Folder::new();
    folder.write("b.png", square(0xffff_0000)).write("a.svg", svg(r#"<image href="b.png"/>"#));
    let mut game = crate::editing::EditedGame::in_folder(folder, &[("main.lua", main)]);
    game.run("expect_all { 255, 0, 0 }").save("b.png", square(0xff00_ff00));
    game.run("expect_all { 0, 255, 0 }");
    assert_eq!(game.save("a.svg", "<svg").refused.len(), 1);
    game.run("expect_all { 0, 255, 0 }");
    let wider = svg(r#"<rect width="30" height="9" fill="blue"/>"#).replacen("16", "30", 1);
    assert!(game.save("a.svg", wider).refused.is_empty());
    game.run("expect({ svg:size() }, { 30, 16 }); expect({ gw.pixel(25, 4) }, { 0, 0, 255 })");
}
