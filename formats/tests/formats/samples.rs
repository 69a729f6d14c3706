//! Files in upstream's layout: our own samples, and upstream's, which are read where they lie.

use std::path::Path;
use std::sync::Arc;

use gondwana_formats::*;
use serde_json::Value;

use crate::assert_fails;

const OURS: &str = "../tests/fixtures/samples/written";
const UPSTREAMS: &str = "../../shared/samples/upstream";

fn samples(folder: &str) -> Catalog {
    Catalog::new(Arc::new(GameFiles::folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap()))
}

/// Whether `written` has all of `original`, in the same forms and order, but for what is dropped on purpose.
fn keeps(written: &Value, original: &Value) -> bool {
    match (written, original) {
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| keeps(a, b))
        }
        (Value::Object(ours), Value::Object(theirs)) => {
            let mut remaining = ours.iter();
            theirs.iter().all(|(key, value)| match key.as_str() {
                "Source" => true,
                "Id" if value == &Guid(0).to_string() => true,
                "NextCycleKey" if value == &theirs["Key"] => true,
                _ => remaining.find(|(ours, _)| *ours == key).is_some_and(|(_, ours)| keeps(ours, value)),
            })
        }
        _ => written == original,
    }
}

fn check_files<T: Definition + PartialEq + std::fmt::Debug>(files: &GameFiles) -> usize {
    let paths: Vec<_> = files.all_files().into_iter().filter(|path| path.ends_with(T::EXTENSION)).collect();
    for path in &paths {
        let (bytes, mut warnings) = (files.read(path).unwrap(), Vec::new());
        let document = Document::<T>::parse(path, &bytes, &mut warnings).unwrap();
        document.validate(&mut warnings).unwrap();
        let written = document.to_bytes();
        assert_eq!(Document::parse(path, &written, &mut warnings), Ok(document));
        assert_eq!(warnings, []);
        let [written, original] = [written, bytes].map(|bytes| {
            let root: Value = serde_json::from_slice(&bytes).unwrap();
            root.get("Definitions").cloned().unwrap_or_else(|| vec![root].into())
        });
        assert!(keeps(&written, &original), "{path}: {written:#}");
    }
    paths.len()
}

/// How many sheets, animation files, scenes and sprite files there are.
fn check_folder(folder: &str) -> [usize; 4] {
    let checks =
        [check_files::<SheetDef>, check_files::<AnimationDef>, check_files::<SceneDef>, check_files::<SpriteGroupDef>];
    checks.map(|check| check(samples(folder).files()))
}

#[test]
fn every_sample_is_valid_and_is_written_back_in_its_own_forms() {
    assert_eq!(check_folder(OURS), [1, 1, 1, 2]);
}

#[test]
#[ignore = "reads other people's files in ../shared"]
fn so_is_every_file_of_upstreams() {
    assert_eq!(check_folder(UPSTREAMS), [6, 2, 1, 0]);
}

#[test]
fn the_written_game_resolves() {
    let mut catalog = samples(OURS);
    let scene = catalog.scene("level").unwrap().def;
    assert_eq!((scene.layers[0].size, scene.layers[1].id.as_str()), ([4, 3], "objects"));
    let groups = catalog.sprite_groups_for_scene("level").unwrap();
    let names: Vec<_> = groups.iter().flat_map(|group| &group.def.sprites).flat_map(|sprite| &sprite.name).collect();
    assert_eq!(names, ["hero", "coin", "statue"]);
    assert_eq!(catalog.animation("hero.walk").unwrap().def.frames[1].duration, Some(0.1));
    let sheet = catalog.sheet("tiles").unwrap();
    let path = sheet.image_path(catalog.files()).unwrap();
    let image = Image::decode(&path, &catalog.files().read(&path).unwrap(), sheet.def.mask).unwrap();
    assert!(image.pixels().contains(&Pixel::CLEAR));
    assert!(sheet.def.validate_against_image(image.width(), image.height()).is_empty());
    assert_eq!(catalog.take_warnings(), []);
}

#[test]
#[ignore = "reads other people's files in ../shared"]
fn upstreams_sheets_fit_their_images() {
    let mut catalog = samples(UPSTREAMS);
    let sizes =
        [("zelda-environment", 558, 499), ("zelda-link", 495, 465), ("spot_defaults", 93, 480), ("rooster", 200, 50)];
    for (name, width, height) in sizes {
        let sheet = catalog.sheet(name).unwrap().def;
        assert!(sheet.validate_against_image(width, height).is_empty());
        assert!(!sheet.validate_against_image(width - 1, height).is_empty());
    }
    assert_eq!(catalog.sheet("beach_tileset").unwrap().def.regions[0].grid(), [36, 26]);
    assert_fails(catalog.sheet("spots").unwrap().image_path(catalog.files()), "needs a bundle");
}
