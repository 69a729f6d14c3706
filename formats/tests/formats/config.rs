//! `game.json`.

use gondwana_formats::{Color, Faults, Filter, GameConfig, GameFiles, Scaling};

use crate::{assert_fails, assert_messages, lines};

fn load(text: &'static str) -> Result<GameConfig, Faults> {
    GameConfig::load(&GameFiles::embedded("demo", [("game.json", text.as_bytes())]), &mut Vec::new())
}

#[test]
fn the_file_is_optional() {
    let config = GameConfig::load(&GameFiles::embedded("My: Game", []), &mut Vec::new()).unwrap();
    assert_eq!((config.title.as_str(), config.identity.as_str()), ("My: Game", "My_ Game"));
    assert_eq!((config.size, config.tick_rate, config.background), ([1280, 720], 60, Color::BLACK));
}

#[test]
fn every_key_is_read() {
    let text = "\u{feff}{Title: 'T', identity: 'i', size: [320, 180], scaling: 'Integer', filter: 'linear', // note
        background: '#102030', tick_rate: 30, scene: 'maps\\\\a', actions: {z: ['a', 'b'], y: 'c'}, exclude: ['*.psd',],}";
    let expected = GameConfig {
        title: "T".into(),
        identity: "i".into(),
        size: [320, 180],
        scaling: Scaling::Integer,
        filter: Filter::Linear,
        background: Color::new(16, 32, 48, 255),
        tick_rate: 30,
        scene: Some("maps/a".into()),
        actions: vec![("z".into(), vec!["a".into(), "b".into()]), ("y".into(), vec!["c".into()])],
        exclude: vec!["*.psd".into()],
    };
    assert_eq!(load(text), Ok(expected));
    assert_eq!(load(r"{title: 'a\nb\u0000'}").unwrap().title, "a b");
    assert_eq!(load("{size: '8192x1'}").unwrap().size, [8192, 1]);
}

#[test]
fn wrong_values_and_keys_are_reported() {
    let text =
        "{identity: '../x',\nsize: [8193, 1], scaling: 'strech', background: 'red', tick_rate: 0, actions: {a: 1}}";
    assert_messages(
        &lines(&load(text).unwrap_err()),
        &[
            "game.json:1: identity",
            "game.json:2: size: the limit",
            "'stretch'?",
            "background",
            "1 to 1000",
            "inputs for 'a'",
        ],
    );
    assert_fails(load("{identity: '..'}"), "identity");
    assert_fails(load("{scaling: 'ｉｎｔｅｇｅｒ'}"), "expected one of: expand, fit, integer, stretch");
    assert_fails(load(r"{filter: 'a\n\u001b'}"), r"unknown filter 'a\n\u{1b}'");
    let mut warnings = Vec::new();
    GameConfig::load(&GameFiles::embedded("demo", [("game.json", &b"{tickrate: 30}"[..])]), &mut warnings).unwrap();
    assert_eq!(lines(&warnings), ["game.json:1: unknown key 'tickrate'; did you mean 'tick_rate'?"]);
}
