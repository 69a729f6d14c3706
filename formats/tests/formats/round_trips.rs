//! Writing then reading gives the same definition, and no damage to a file causes a panic.

use std::fmt::Debug;

use fastrand::Rng;
use gondwana_formats::*;
use serde_json::{Value, json};

fn name(rng: &mut Rng) -> String {
    let letters = ['a', 'Z', '7', ' ', '"', '\'', '/', '*', '\n', '\0', 'é', '😀'];
    format!("n{}{}", (0..rng.usize(..6)).map(|_| rng.choice(letters).unwrap()).collect::<String>(), rng.u32(..))
}

fn int(rng: &mut Rng) -> i32 {
    let choices = [rng.i32(-3..40), rng.i32(0..40), rng.i32(..), i32::MIN, i32::MAX];
    rng.choice(choices).unwrap()
}

fn float(rng: &mut Rng) -> f64 {
    let choices = [rng.f64(), f64::from(int(rng)), f64::from_bits(rng.u64(..)), f64::NEG_INFINITY];
    rng.choice(choices).filter(|value| !value.is_nan()).unwrap_or(0.0)
}

fn any<E: Named>(rng: &mut Rng) -> E {
    *rng.choice(E::ALL).unwrap()
}

fn maybe<T>(rng: &mut Rng, make: fn(&mut Rng) -> T) -> Option<T> {
    rng.bool().then(|| make(rng))
}

fn some<T>(rng: &mut Rng, make: fn(&mut Rng) -> T) -> Vec<T> {
    (0..rng.usize(..4)).map(|_| make(rng)).collect()
}

fn edges(rng: &mut Rng) -> Edges {
    Edges::new(int(rng), int(rng), int(rng), int(rng))
}

fn frame(rng: &mut Rng) -> FrameRef {
    FrameRef { sheet: name(rng), region: name(rng), x: int(rng), y: int(rng) }
}

fn source(rng: &mut Rng) -> SourceRecord {
    SourceRecord {
        name: name(rng),
        kind: any(rng),
        path: maybe(rng, name),
        archive: maybe(rng, name),
        entry: maybe(rng, name),
    }
}

fn collider(rng: &mut Rng) -> ColliderDef {
    ColliderDef {
        collision: any(rng),
        collision_by_frame: rng.bool(),
        insets: edges(rng),
        insets_by_frame: rng.bool(),
        profile: maybe(rng, name),
    }
}

fn region(rng: &mut Rng) -> RegionDef {
    RegionDef {
        name: name(rng),
        area: Rect::new(int(rng), int(rng), int(rng), int(rng)),
        tile: [int(rng), int(rng)],
        padding: edges(rng),
        margin: edges(rng),
        overhang: edges(rng),
        insets: edges(rng),
        collision: any(rng),
        frames: some(rng, |rng| FrameOverride {
            x: int(rng),
            y: int(rng),
            insets: maybe(rng, edges),
            collision: maybe(rng, any),
        }),
        extra: Extra::default(),
    }
}

fn sheet(rng: &mut Rng) -> SheetDef {
    let packed = ImageSource::Packed { archive: maybe(rng, name), entry: name(rng) };
    SheetDef {
        name: name(rng),
        image: if rng.bool() { ImageSource::File(name(rng)) } else { packed },
        regions: some(rng, region),
        mask: maybe(rng, |rng| Mask {
            color: Color::new(rng.u8(..), rng.u8(..), rng.u8(..), rng.u8(..)),
            tolerance: rng.u8(..),
        }),
        premultiply_alpha: rng.bool(),
        extra: Extra::default(),
    }
}

fn animation(rng: &mut Rng) -> AnimationDef {
    AnimationDef {
        key: name(rng),
        frame_time: float(rng),
        mode: any(rng),
        hide_on_end: rng.bool(),
        next: maybe(rng, name),
        frames: some(rng, |rng| AnimationFrameDef { frame: frame(rng), duration: maybe(rng, float) }),
        sheet_sources: some(rng, source),
        extra: Extra::default(),
    }
}

fn tile(rng: &mut Rng) -> TileDef {
    TileDef {
        x: int(rng),
        y: int(rng),
        id: maybe(rng, |rng| Guid(rng.u128(1..))),
        name: maybe(rng, name),
        visible: rng.bool(),
        transform: any(rng),
        frame: maybe(rng, frame),
        enable_animator: rng.bool(),
        animation: maybe(rng, name),
        start_animation: rng.bool(),
        fog: rng.bool(),
        collider: collider(rng),
        extra: Extra::default(),
    }
}

fn layer(rng: &mut Rng) -> LayerDef {
    LayerDef {
        id: maybe(rng, name).unwrap_or_default(),
        system: any(rng),
        size: [int(rng), int(rng)],
        tile: [int(rng), int(rng)],
        z: int(rng),
        parallax: float(rng),
        visible: rng.bool(),
        wrap: [rng.bool(), rng.bool()],
        show_grid: rng.bool(),
        show_collision: rng.bool(),
        origin: [int(rng), int(rng)],
        tile_profile: name(rng),
        tiles: some(rng, tile),
        extra: Extra::default(),
    }
}

fn scene(rng: &mut Rng) -> SceneDef {
    SceneDef {
        id: name(rng),
        groups: some(rng, name),
        profiles: some(rng, |rng| ProfileDef {
            name: name(rng),
            group: name(rng),
            collides_with: some(rng, name),
            collides_with_all: rng.bool(),
        }),
        layers: some(rng, layer),
        sheet_sources: some(rng, source),
        animation_sources: some(rng, source),
        extra: Extra::default(),
    }
}

fn sprite(rng: &mut Rng) -> SpriteDef {
    let collider = collider(rng);
    SpriteDef {
        id: maybe(rng, |rng| Guid(rng.u128(1..))),
        name: maybe(rng, name),
        scene: name(rng),
        layer: name(rng),
        position: [float(rng), float(rng)],
        frame: maybe(rng, frame),
        animation: maybe(rng, name),
        start_animation: rng.bool(),
        visible: rng.bool(),
        z: int(rng),
        rotation: float(rng),
        align_x: any(rng),
        align_y: any(rng),
        nudge: [int(rng), int(rng)],
        size: [int(rng), int(rng)],
        fog: rng.bool(),
        collisions_enabled: if collider.collision_by_frame { maybe(rng, Rng::bool) } else { Some(rng.bool()) },
        collider,
        extra: Extra::default(),
    }
}

fn sprite_group(rng: &mut Rng) -> SpriteGroupDef {
    SpriteGroupDef {
        key: name(rng),
        sprites: some(rng, sprite),
        sheet_sources: some(rng, source),
        scene_sources: some(rng, source),
        animation_sources: some(rng, source),
        extra: Extra::default(),
    }
}

fn parse<T: Definition>(bytes: &[u8]) -> Result<Document<T>, Faults> {
    Document::parse("f", bytes, &mut Vec::new())
}

fn add_unknown_keys(rng: &mut Rng, value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| add_unknown_keys(rng, item)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| add_unknown_keys(rng, field));
            if rng.bool() {
                fields.insert(name(rng), json!({"a": [null, rng.u64(..), rng.f64(), {}], "b": name(rng)}));
            }
        }
        _ => {}
    }
}

fn check_kind<T: Definition + PartialEq + Debug>(make: fn(&mut Rng) -> T) {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let document = Document::new("f", some(rng, make));
        let bytes = document.to_bytes();
        let mut warnings = Vec::new();
        assert_eq!(Document::parse("f", &bytes, &mut warnings).as_ref(), Ok(&document), "seed {seed}");
        assert_eq!(warnings, []);

        let mut strict: Value = serde_json::from_slice(&bytes).unwrap();
        add_unknown_keys(rng, &mut strict["Definitions"]);
        let rewritten = parse::<T>(strict.to_string().as_bytes()).unwrap().to_bytes();
        assert_eq!(serde_json::from_slice::<Value>(&rewritten).unwrap(), strict, "seed {seed}");

        let commented =
            String::from_utf8_lossy(&bytes).replace("\n", [" // a, ]\n", " /* ,\n */", "\r\n", ""][seed as usize % 4]);
        let mut others = [document.members.clone(), some(rng, make)].concat();
        rng.shuffle(&mut others);
        others.truncate(rng.usize(..=others.len()));
        let revision = internal::revised("f", commented.as_bytes(), others.clone()).unwrap();
        assert_eq!(parse(&revision), parse::<T>(&Document::new("f", others).to_bytes()), "seed {seed}");

        for _ in 0..20 {
            let mut damaged = bytes.clone();
            let at = rng.usize(..damaged.len());
            let scraps = ["", "\\u", "\\ud83d", "/*", "//", "\"", "é", "[", "}", ",", "-", "0x", "1e999", "null", "\r"];
            damaged.splice(at..rng.usize(at..=bytes.len().min(at + 3)), rng.choice(scraps).unwrap().bytes());
            let line_count = damaged.iter().filter(|byte| b"\r\n".contains(byte)).count() as u32 + 1;
            let outcome = parse::<T>(&damaged).and_then(|document| {
                assert_eq!(parse(&document.to_bytes()).as_ref(), Ok(&document), "seed {seed}");
                document.validate(&mut Vec::new())
            });
            for fault in outcome.err().into_iter().flatten() {
                assert!(fault.line.is_some_and(|line| (1..=line_count).contains(&line)), "seed {seed}: {fault}");
            }
        }
    }
}

#[test]
fn sheets() {
    check_kind(sheet);
}

#[test]
fn animations() {
    check_kind(animation);
}

#[test]
fn scenes() {
    check_kind(scene);
}

#[test]
fn sprite_groups() {
    check_kind(sprite_group);
}

#[test]
fn a_nameless_singleton_stays_one_and_a_named_one_gets_an_envelope() {
    let nameless = parse::<SceneDef>(b"{Layers: [{}]}").unwrap();
    assert_eq!(parse(&nameless.to_bytes()), Ok(nameless));
    assert!(parse::<SceneDef>(b"{ID: 'a'}").unwrap().to_bytes().starts_with(b"{\n  \"Definitions\": [\n    {\n"));
}

#[test]
fn collisions_enabled_is_written_from_the_type() {
    let collider = ColliderDef { collision: CollisionType::Trigger, ..ColliderDef::default() };
    let group =
        SpriteGroupDef { sprites: vec![SpriteDef { collider, ..SpriteDef::default() }], ..SpriteGroupDef::default() };
    let written: Value = serde_json::from_slice(&Document::new("f", vec![group]).to_bytes()).unwrap();
    assert_eq!(written["Sprites"][0]["CollisionsEnabled"], true);
}
