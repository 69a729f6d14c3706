//! The editor of bundles, and documents that are in one.

use super::SHEET;
use super::driver::{Driver, color, picture};
use egui::{Key, Modifiers};
use gondwana_formats::*;

const PASSWORD: &str = "open sesame";

fn archive(driver: &Driver, file: &str, password: Option<&str>) -> Archive {
    Archive::open(&driver.path(file), password).unwrap()
}

fn names(archive: &Archive) -> Vec<&str> {
    archive.entries().iter().map(|entry| &*entry.name).collect()
}

fn packed_sheet(archive: &Archive) -> SheetDef {
    Document::parse("", archive.read(AssetKind::Sheets, "art/tiles.gts").unwrap(), &mut Vec::new())
        .unwrap()
        .members
        .remove(0)
}

fn add(driver: &mut Driver, file: &str) {
    driver.click("Add…");
    driver.answer(file);
    driver.click("See the plan");
}

/// With the sheet and its image in `art.gaf`, and no longer loose.
fn with_bundle(password: &str) -> Driver {
    let mut driver = Driver::new();
    driver.choose("File", "New bundle…");
    driver.answer("art");
    driver.answer(password);
    add(&mut driver, "art/tiles.gts");
    driver.shows("Name of tiles.png = art/tiles.png");
    driver.click("Apply");
    driver.press(Modifiers::COMMAND, Key::S);
    ["art/tiles.gts", "art/tiles.png"].into_iter().for_each(|file| std::fs::remove_file(driver.path(file)).unwrap());
    driver.wait();
    driver
}

#[test]
fn adding_pulls_in_references_reuses_what_is_there_and_overwrites_nothing() {
    let mut driver = with_bundle("");
    let bundle = archive(&driver, "art.gaf", None);
    assert_eq!(packed_sheet(&bundle).image, ImageSource::Packed { archive: None, entry: "art/tiles.png".into() });
    driver.write("art/tiles.png", picture());
    add(&mut driver, "art/tiles.png");
    driver.shows("Is there already");
    driver.click("Cancel");
    driver.write("art/tiles.png", "other");
    add(&mut driver, "art/tiles.png");
    driver.shows("another entry has this name");
    driver.fill_in("Name of tiles.png", "Other.png");
    driver.choose("Type of tiles.png", "Misc");
    driver.choose("See the plan", "Apply");
    driver.choose("art/tiles.png", "Replace…");
    driver.answer("beep.wav");
    driver.undo();
    driver.fill_in("Search", "OTH");
    assert!(driver.has("Other.png") && !driver.has("art/tiles.gts"));
    let mut driver = driver.kill_and_launch("");
    driver.press(Modifiers::COMMAND, Key::S);
    let bundle = archive(&driver, "art.gaf", None);
    assert_eq!(names(&bundle), ["Other.png", "art/tiles.gts", "art/tiles.png"]);
    assert_eq!(
        [bundle.read(AssetKind::Misc, "other.png"), bundle.read(AssetKind::Image, "art/tiles.png")],
        [Ok("other".into()), Ok(picture())]
    );
}

#[test]
fn a_packed_document_saves_in_place_and_stays_locked() {
    let mut driver = with_bundle(PASSWORD).kill_and_launch("");
    driver.answer("wrong");
    driver.shows("That is not its password.");
    driver.answer(PASSWORD);
    driver.click("art.gaf::art/tiles.gts");
    assert_eq!(driver.pixel(driver.point("Picture", [1.5, 0.5], [4.0, 2.0])), color(1, 0));
    driver.set("Overhang top", "7");
    driver.press(Modifiers::COMMAND, Key::S);
    assert!(Archive::open(&driver.path("art.gaf"), None).is_err() && !driver.texts().contains("(changed)"));
    assert_eq!(packed_sheet(&archive(&driver, "art.gaf", Some(PASSWORD))).regions[0].overhang.top, 7);
    driver.choose("File", "Save as…");
    driver.answer("loose/tiles.gts");
    let image = ImageSource::Packed { archive: Some("../art.gaf".into()), entry: "art/tiles.png".into() };
    assert_eq!(driver.members::<SheetDef>("loose/tiles.gts")[0].image, image);
    assert!(!driver.read("loose/tiles.gts").contains(PASSWORD));
}

#[test]
fn a_packed_document_that_changed_elsewhere_is_not_saved() {
    let mut driver = with_bundle("");
    driver.click("art.gaf::art/tiles.gts");
    driver.set("Overhang top", "7");
    let theirs = internal::Amendment { kind: AssetKind::Sheets, name: "art/tiles.gts", bytes: Some(SHEET.as_bytes()) };
    driver.write("art.gaf", archive(&driver, "art.gaf", None).amended(&[theirs], None, &|_| {}).unwrap());
    driver.press(Modifiers::COMMAND, Key::S);
    driver.shows("it has changed on disk");
    assert_eq!(archive(&driver, "art.gaf", None).read(AssetKind::Sheets, "art/tiles.gts").unwrap(), SHEET.as_bytes());
}

#[test]
fn a_move_rewrites_references_and_an_export_rebases_them() {
    let mut driver = with_bundle("");
    driver.choose("art/tiles.png", "Rename or move…");
    driver.type_text("pictures/all.png");
    driver.fill_in("In the bundle", "");
    driver.click("See the plan");
    driver.shows("References are rewritten in:\n    art.gaf::art/tiles.gts");
    driver.click("Move");
    let bundle = archive(&driver, "art.gaf", None);
    assert_eq!(
        (names(&bundle), packed_sheet(&bundle).image),
        (vec!["art/tiles.gts"], ImageSource::File("pictures/all.png".into()))
    );
    assert_eq!(std::fs::read(driver.path("pictures/all.png")).unwrap(), picture());
    driver.choose("art/tiles.gts", "Export…");
    driver.answer("out/tiles.gts");
    assert_eq!(driver.members::<SheetDef>("out/tiles.gts")[0].image, ImageSource::File("../pictures/all.png".into()));
    assert!(driver.read("out/tiles.gts").starts_with("// The only sheet."));
    driver.choose("File", "Save as…");
    driver.answer("deep/locked");
    driver.answer(PASSWORD);
    assert_eq!(
        packed_sheet(&archive(&driver, "deep/locked.gaf", Some(PASSWORD))).image,
        ImageSource::File("../pictures/all.png".into())
    );
    driver.shows("Locked with a password.");
}

#[test]
fn deleting_what_is_used_takes_two_confirmations() {
    let mut driver = with_bundle("");
    driver.choose("art/tiles.gts", "Delete…");
    driver.shows("level in level.gscn");
    driver.choose("Delete anyway…", "Cancel");
    assert_eq!(archive(&driver, "art.gaf", None).entries().len(), 2);
    ["Delete…", "Delete anyway…", "Delete", "art/tiles.png", "Delete…", "Delete"]
        .into_iter()
        .for_each(|name| driver.click(name));
    assert_eq!(archive(&driver, "art.gaf", None).entries(), []);
}

#[test]
fn saving_a_bundle_keeps_what_was_saved_into_it_since_its_own_last_save() {
    let mut driver = with_bundle("");
    add(&mut driver, "beep.wav");
    driver.choose("Apply", "art.gaf::art/tiles.gts");
    driver.set("Overhang top", "7");
    driver.press(Modifiers::COMMAND, Key::S);
    driver.choose("File", "Save all");
    let bundle = archive(&driver, "art.gaf", None);
    assert_eq!((packed_sheet(&bundle).regions[0].overhang.top, names(&bundle).len()), (7, 3));
}

#[test]
fn what_was_pulled_in_can_be_left_out_again() {
    let mut driver = Driver::new();
    driver.choose("File", "New bundle…");
    driver.answer("art");
    driver.answer("");
    add(&mut driver, "art/tiles.gts");
    ["Leave out tiles.png", "See the plan", "Apply"].into_iter().for_each(|name| driver.click(name));
    driver.press(Modifiers::COMMAND, Key::S);
    assert_eq!(names(&archive(&driver, "art.gaf", None)), ["art/tiles.gts"]);
}
