//! `gw.state`: the world's definitions as an EngineState file.

use super::make_handles;
use crate::bind::{Builder, Call, FromLua, List, Namespace, Options};
use crate::vm::{Result, Value};
use gondwana_formats::{Named, Part, Parts, Persistence, State, StateOptions};
use gondwana_runtime::Merging;
use std::collections::BTreeMap;

/// The words of the rest of the API are taken too.
impl FromLua<'_> for Part {
    fn from_lua(value: Value) -> Result<Self> {
        Ok(match <&str>::from_lua(value)? {
            "sheets" => Self::Tilesheets,
            "animations" => Self::Cycles,
            "sounds" => Self::Audio,
            name => Self::from_name(name)?,
        })
    }
}

/// A list of parts, one part, or `"all"`, which is the default.
fn parts(options: &Options) -> Result<Parts> {
    let value: Value = options.get("parts")?;
    let parts: Vec<Part> = match value.as_str() {
        None => options.or("parts", Part::ALL.to_vec())?,
        Some("all") => Part::ALL.to_vec(),
        Some(_) => vec![options.get("parts")?],
    };
    if parts.is_empty() {
        return Err(r#"option 'parts': expected a list of at least one part, as in { "scenes" }"#.into());
    }
    Ok(parts.into_iter().collect())
}

/// One way of saving for every part, or a table of them by part.
struct Sources(BTreeMap<Part, Persistence>);

impl FromLua<'_> for Sources {
    fn from_lua(value: Value) -> Result<Self> {
        let way = |value: Value| -> Result<Persistence> { Ok(Persistence::from_name(<&str>::from_lua(value)?)?) };
        if !value.is_table() {
            let way = way(value)?;
            return Ok(Self(Part::ALL.iter().map(|&part| (part, way)).collect()));
        }
        let mut ways = BTreeMap::new();
        value.for_each(|part, value| {
            ways.insert(Part::from_lua(part)?, way(value)?);
            Ok(())
        })?;
        Ok(Self(ways))
    }
}

fn failure(verb: &str, name: &str, reason: &str) -> String {
    format!("cannot {verb} the state '{name:.100}': {reason}")
}

fn save(call: Call) -> Result<usize> {
    let name: &str = call.arg(1)?;
    let options = call.options(2, &["parts", "sources", "compress", "passwords"])?;
    let options = StateOptions {
        parts: parts(&options)?,
        sources: options.or("sources", Sources(BTreeMap::new()))?.0,
        compress: options.or("compress", false)?,
        passwords: options.or("passwords", false)?,
    };
    let saved = call.world().save_state(name, &options, &mut call.game.saves.borrow_mut());
    saved.map_err(|reason| failure("save", name, &reason))?;
    Ok(0)
}

fn load(call: Call) -> Result<usize> {
    let name: &str = call.arg(1)?;
    let options = call.options(2, &["parts", "merge", "overwrite"])?;
    let merging = match (options.or("merge", false)?, options.get::<Option<bool>>("overwrite")?) {
        (false, Some(false)) => return Err("option 'overwrite': only with merge = true is anything kept".into()),
        (false, _) => Merging::Replace,
        (true, Some(true)) => Merging::Overwrite,
        (true, _) => Merging::Keep,
    };
    let parts = parts(&options)?;
    let loaded = call.world().load_state(name, &parts, merging, &mut call.game.saves.borrow_mut());
    let made = loaded.map_err(|reason| failure("load", name, &reason))?;
    made.scenes.iter().for_each(|&scene| make_handles(call, scene));
    let (scenes, sprites) = (call.push(List(made.scenes)), call.push(List(made.sprites)));
    call.returns((scenes, sprites))
}

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.nest("state", |state| {
        state.function("save", save);
        state.function("load", load);
        state.function("delete", |call| {
            let name: &str = call.arg(1)?;
            State::delete(name, &mut call.game.saves.borrow_mut())
                .map_err(|reason| failure("delete", name, &reason))?;
            Ok(0)
        });
        state.function("list", |call| {
            let names = State::list(&mut call.game.saves.borrow_mut());
            call.returns(List(names.map_err(|reason| format!("cannot list the states: {reason}"))?))
        });
    });
}
