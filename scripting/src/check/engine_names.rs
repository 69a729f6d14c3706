//! The names that the engine gives to scripts, asked of an engine that runs none.

use super::literals::Lexed;
use crate::bind::Call;
use crate::vm::{Kind, Result, Value};
use crate::{Engine, EngineOptions, Main, behaviours};
use gondwana_formats::{GameConfig, GameFiles, Manifest};
use gondwana_runtime::render::{SoftwareBackbuffer, SoftwareOptions};
use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) struct EngineNames {
    engine: Engine,
    pub globals: BTreeSet<String>,
    /// What a behaviour has in their place.
    pub behaviour_globals: BTreeSet<String>,
}

fn keys(table: Value) -> Result<BTreeSet<String>> {
    let mut keys = BTreeSet::new();
    table.for_each(|key, _| {
        keys.extend(key.as_str().map(String::from));
        Ok(())
    })?;
    Ok(keys)
}

impl EngineNames {
    pub fn new(config: &GameConfig) -> Self {
        const SOUND: &str = "an engine starts when it has no file to read";
        let options = EngineOptions {
            files: Arc::new(GameFiles::embedded("check", [])),
            config: GameConfig { size: [1, 1], ..GameConfig::default() },
            main: Main::None,
            seed: 0,
            args: Vec::new(),
            font: &[],
            script_timeout: None,
            on_stuck: |_| {},
        };
        let software = SoftwareBackbuffer::new(SoftwareOptions { threads: Some(1), ..SoftwareOptions::default() });
        let mut engine = Engine::with_manifest(options, Manifest::default(), Box::new(software)).expect(SOUND);
        engine.enable_tests(false);
        let both = |call: Call| Ok((keys(call.lua.globals())?, keys(behaviours::shared_globals(call)?)?));
        let (globals, mut behaviour_globals) = engine.with(both).expect(SOUND);
        behaviour_globals.insert("entity".into());
        let names = Self { engine, globals, behaviour_globals };
        config.actions.iter().for_each(|(action, _)| names.add_action(action));
        names
    }

    pub fn add_action(&self, action: &str) {
        drop(self.engine.with(|call| Ok(call.game.input.borrow_mut().bind(action, &[])?)));
    }

    pub fn missing_action(&self, name: &str) -> Option<String> {
        self.engine.with(|call| Ok(call.game.input.borrow().buttons_of(name)?)).err().map(|error| error.message)
    }

    pub fn is_near_an_action(&self, name: &str) -> bool {
        self.engine.with(|call| Ok(call.game.input.borrow().is_near_an_action(name))).unwrap_or(false)
    }

    /// What is wrong with each chain such as `gw.input.pressed`, with its line. `added` are the game's own members.
    pub fn misspellings(&self, source: &Lexed, added: &BTreeSet<&str>) -> Vec<(String, u32)> {
        let follow = |call: Call, chain: &[&str]| {
            let mut value = call.root();
            for &name in chain.iter().take_while(|name| !added.contains(*name)) {
                if !matches!(value.kind(), Kind::Table | Kind::Handle) {
                    break;
                }
                value = value.index(name)?;
            }
            Ok(())
        };
        let fault = |(chain, line): (Vec<&str>, u32)| {
            let hint = (chain.first() == Some(&"draw")).then(|| crate::api::NO_DRAW_CALLBACK.to_owned());
            Some((hint.or_else(|| Some(self.engine.with(|call| follow(call, &chain)).err()?.message))?, line))
        };
        source.chains_from_gw().filter_map(fault).collect()
    }
}
