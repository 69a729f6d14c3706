//! Behaviours: scripts attached to sprites, each with globals of its own.
//!
//! Most of it is Lua, in `lua/behaviours/`, and none of that is loaded until a sprite has a script. This side turns a
//! behaviour's text into plain Lua, checks field values, and gives that Lua its way into the world.

mod check;
mod components;
mod declarations;
mod fields;
mod scripts;
mod translation;
mod write_through;

pub use check::declared_fields;
pub(crate) use check::{Declared, check_definitions};
pub use fields::{Field, FieldType, key_names};
pub(crate) use scripts::{compile, script_file, translate_again};
pub(crate) use translation::{Translation, translate};

use crate::bind::{Builder, Call, List};
use crate::built_in;
use crate::copies::Copies;
use crate::game::Game;
use crate::vm::{PushMany, Ref, Result, Value};
use gondwana_formats::{Named, unknown_name};
use gondwana_runtime::SpriteId;
use gondwana_runtime::input::Button;
use rustc_hash::FxHashSet;
use std::cell::RefCell;

const MOST_WARNINGS: usize = 1000;

#[derive(Default)]
pub(crate) struct Behaviours {
    /// The Lua module, once it has been needed.
    module: RefCell<Option<Ref>>,
    scripts: RefCell<scripts::Scripts>,
    warnings: RefCell<Vec<String>>,
    /// What running scripts have been warned of, since each is told only once.
    warned: RefCell<FxHashSet<String>>,
}

impl Behaviours {
    pub fn copy(&self) -> Copies<Self> {
        Copies::of(self).part(|it| &it.module).part(|it| &it.scripts).done()
    }
}

/// The table of functions that the Lua side has as `behaviours.native`.
#[derive(Clone, Copy)]
struct Natives<'a>(Value<'a>);

impl Natives<'_> {
    fn add(self, name: &str, body: impl Fn(Call) -> Result<usize> + 'static) {
        self.0.lua().scope(|lua| self.0.set(name, lua.function(move |lua| body(Call::new(lua)))));
    }
}

/// Those that concern no sprite.
fn add_services(natives: Natives) {
    natives.add("fail", |call| {
        Err(String::from_utf8_lossy(call.lua.arg(1).as_bytes().unwrap_or_default()).into_owned().into())
    });
    natives.add("tick_length", |call| call.returns(call.world().dt()));
    natives.add("button", |call| {
        let [down, pressed, released] = call.game.input.borrow().state_of(Button::from_name(call.arg(1)?)?);
        call.returns((down, pressed, released))
    });
    natives.add("keys", |call| call.returns(List(fields::key_names().map(|(name, button)| List([name, button])))));
    natives.add("unknown_name", |call| {
        let (what, name, known): (&str, &str, Vec<String>) = call.args()?;
        call.returns(unknown_name(what, name, known))
    });
    natives.add("warn", |call| {
        let (message, place) =
            (String::from_utf8_lossy(call.lua.arg(1).as_bytes().unwrap_or_default()), call.lua.place());
        let warning = place.map_or(message.to_string(), |place| format!("{place}: {message}"));
        let mut warned = call.game.behaviours.warned.borrow_mut();
        if warned.len() < MOST_WARNINGS && warned.insert(warning.clone()) {
            call.game.behaviours.warnings.borrow_mut().push(warning);
        }
        Ok(0)
    });
    natives.add("log", |call| {
        call.game.console.warn(call.lua.arg(1).as_bytes().unwrap_or_default());
        Ok(0)
    });
}

fn module<'a>(call: Call<'a>) -> Result<Value<'a>> {
    if let Some(module) = &*call.game.behaviours.module.borrow() {
        return Ok(call.push(module));
    }
    let natives = Natives(call.lua.table());
    natives.0.set("gw", call.root());
    add_services(natives);
    scripts::add_to(natives);
    components::add_to(natives);
    built_in::provide("behaviours.native", natives.0);
    let module = built_in::require(call.lua, "behaviours")?;
    call.game.behaviours.module.replace(Some(module.keep()));
    Ok(module)
}

/// The globals that every behaviour has.
pub(crate) fn shared_globals<'a>(call: Call<'a>) -> Result<Value<'a>> {
    module(call)?;
    built_in::require(call.lua, "behaviours.globals")
}

/// Calls one of the module's functions, unless the game has no behaviours.
fn tell(call: Call, name: &str, arguments: impl PushMany) -> Result<()> {
    if call.game.behaviours.module.borrow().is_none() {
        return Ok(());
    }
    call.scope(|call| module(call)?.get(name).call(arguments).map(drop))
}

pub(crate) fn add_to_sprite(sprite: &mut Builder<SpriteId>) {
    sprite.method("attach", |call, id| {
        let (script, fields): (&str, Value) = call.args()?;
        call.returns(module(call)?.get("attach").call((call.push(id), script, fields))?)
    });
    sprite.method("script", |call, id| {
        let name: &str = call.arg(1)?;
        call.returns(module(call)?.get("script").call((call.push(id), name))?)
    });
}

/// Loads the scripts of the sprites that have come from files or been cloned. A lone map or scene runs none.
pub(crate) fn load_waiting(call: Call) -> Result<()> {
    if call.world().waiting_entity(None).is_none() || !call.game.files.is_confined() {
        return Ok(());
    }
    call.scope(|call| module(call)?.get("load_waiting").call(()).map(drop))
}

/// Runs `Update` and the callbacks around it. They are part of the scene, so they stop with it.
pub(crate) fn update(call: Call) -> Result<()> {
    load_waiting(call)?;
    let dt = call.world().scene_dt();
    dt.map_or(Ok(()), |dt| tell(call, "update", dt))
}

/// Runs the callbacks for this tick's collisions, then removes what has been destroyed.
pub(crate) fn finish_tick(call: Call) -> Result<()> {
    tell(call, "finish_tick", ())
}

/// An edit may have added a callback, or a texture that was missing.
pub(crate) fn after_reload(call: Call) -> Result<()> {
    call.world().find_missing_textures();
    tell(call, "after_reload", ())
}

pub(crate) fn take_warnings(game: &Game) -> Vec<String> {
    [game.world.borrow_mut().take_entity_warnings(), game.behaviours.warnings.take()].concat()
}
