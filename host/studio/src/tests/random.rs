//! Works each editor's widgets at random. What it saves loads, and undoing it all gives back the same bytes.

use super::driver::Driver;
use egui::accesskit::Role;
use egui::{Key, Modifiers, PointerButton, Rect};
use egui_kittest::kittest::NodeT;
use fastrand::Rng;
use gondwana_formats::internal::check_definition;
use gondwana_formats::{GameConfig, GameFiles, SceneDef};
use gondwana_runtime::{SpriteChoice, World};
use std::collections::HashSet;

const ACTIONS: usize = 70;
const TEXTS: [&str; 10] = ["0", "1", "2", "3", "-1", "16", "0.5", "99999999999", "", "é\"\\ // x"];
const KEYS: [Key; 12] = [
    Key::B,
    Key::E,
    Key::R,
    Key::F,
    Key::S,
    Key::M,
    Key::Z,
    Key::X,
    Key::Enter,
    Key::Delete,
    Key::ArrowRight,
    Key::Escape,
];

/// Those of the editor, or of the menu that is open.
fn widgets(driver: &Driver, editor: Rect) -> Vec<(Role, String, Rect)> {
    let usable = driver.harness.root().children_recursive().filter_map(|node| {
        let (own, name) = (node.accesskit_node(), node.accesskit_node().label()?);
        let leaves = name.ends_with('…') || name.contains("uses") || name == "View scene" || own.role() == Role::Link;
        (own.has_bounds() && !own.is_disabled() && !leaves && editor.contains(node.rect().center()))
            .then(|| (own.role(), name, node.rect()))
    });
    usable.collect()
}

fn act(driver: &mut Driver, rng: &mut Rng, editor: Rect) {
    let before = widgets(driver, editor);
    let surfaces = Vec::from_iter(
        before.iter().filter(|(_, name, _)| ["Map", "Picture", "Frame picture", "Frame grid"].contains(&&**name)),
    );
    let (role, _, rect) = rng.choice(surfaces).filter(|_| rng.u8(..3) == 0).or(rng.choice(&before)).unwrap().clone();
    let [from, to] = [(); 2].map(|()| rect.intersect(editor).lerp_inside([rng.f32(), rng.f32()]));
    match role {
        _ if rng.u8(..8) == 0 => driver.key(rng.choice(KEYS).unwrap()),
        Role::SpinButton | Role::TextInput => {
            driver.drag(&[rect.center()]);
            driver.answer(rng.choice(TEXTS).unwrap());
        }
        Role::ComboBox => {
            driver.drag(&[rect.center()]);
            let items = Vec::from_iter(
                widgets(driver, editor).into_iter().filter(|item| item.0 == Role::Button && !before.contains(item)),
            );
            rng.choice(items).into_iter().for_each(|(.., item)| driver.drag(&[item.center()]));
        }
        Role::Button | Role::CheckBox | Role::Tab => driver.drag(&[rect.center()]),
        _ => driver
            .drag_by(if rng.u8(..6) == 0 { PointerButton::Secondary } else { PointerButton::Primary }, &[from, to]),
    }
    if driver.has("Cancel") || driver.has("OK") || driver.harness.ctx.any_popup_open() {
        driver.key(Key::Escape);
    }
}

/// A draft must parse, and what Studio finds nothing wrong with must load.
fn save_and_load(driver: &mut Driver, file: &str) -> String {
    driver.press(Modifiers::COMMAND, Key::S);
    // A dialog takes a few frames to find its size, and its buttons move until then.
    driver.settle();
    if driver.has("Save anyway") {
        driver.click("Save anyway");
    }
    driver.click("Validation pane");
    let is_draft = driver.texts().contains("\nError");
    assert!(!driver.studio().title().contains('*'), "{}", driver.texts());
    let text = driver.read(file);
    crate::documents::member::Kind::of_file(file).unwrap().parse(file, text.as_bytes(), &mut Vec::new()).unwrap();
    let [faults, _] = check_definition(file, text.clone().into()).unwrap();
    assert!(is_draft || faults.is_empty(), "{faults:?} in {text}");
    if !is_draft && !driver.texts().contains("\nWarning") && !file.ends_with(".gts") {
        let mut world = World::new(GameFiles::folder(&driver.path("")).unwrap().into(), &GameConfig::default(), &[], 0);
        for scene in driver.members::<SceneDef>("level.gscn") {
            let sprites = if file.ends_with(".gspr") { SpriteChoice::All } else { SpriteChoice::Groups(Vec::new()) };
            world.load_scene(&scene.id, &sprites).unwrap_or_else(|why| panic!("{why} in {text}"));
        }
        for key in world.library.catalog.animation_names() {
            world.library.animation(&key).unwrap_or_else(|why| panic!("{why} in {text}"));
        }
    }
    text
}

fn work_at_random(file: &str) {
    let seeds = std::env::var("GONDWANA_SEEDS").map_or(2, |count| count.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let (mut driver, mut rng) = (Driver::with(file), Rng::with_seed(seed));
        let (original, corner) = (driver.read(file), driver.rect("Member").min);
        let editor =
            Rect::from_min_max(corner, egui::pos2(super::driver::SIZE[0] as f32, super::driver::SIZE[1] as f32 - 50.0));
        let mut versions = HashSet::new();
        for action in 1..=ACTIONS {
            act(&mut driver, &mut rng, editor);
            versions.extend((action % 10 == 0).then(|| save_and_load(&mut driver, file)));
        }
        assert!(versions.len() > 2, "hardly anything was edited");
        while driver.studio().can_step(false) {
            driver.undo();
        }
        assert_eq!(save_and_load(&mut driver, file), original);
    }
}

#[test]
fn a_sheet() {
    work_at_random("art/tiles.gts");
}

#[test]
fn animations() {
    work_at_random("art/tiles.gani");
}

#[test]
fn a_scene() {
    work_at_random("level.gscn");
}

#[test]
fn sprites() {
    work_at_random("cast.gspr");
}

#[test]
fn sounds() {
    work_at_random("noises.gsnd");
}
