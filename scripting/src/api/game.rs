//! The game itself: its callbacks, clock, events and window.

use crate::bind::{Builder, Call, FromLua, Function, Namespace, Seconds, subscribe_to_game};
use crate::testing;
use crate::vm::Result;

pub(crate) const GAME_EVENTS: &[&str] = &[
    "sprite_created",
    "scene_opened",
    "key_down",
    "key_up",
    "key_repeat",
    "text",
    "composition",
    "pointer_down",
    "pointer_up",
    "pointer_move",
    "wheel",
    "tap",
    "swipe",
    "pinch",
    "pad_connected",
    "pad_disconnected",
    "focus",
    "resize",
    "quit",
    "error",
];

/// A faster scene would skip through more than its animations and timers can count.
const FASTEST_TIME_SCALE: f64 = 1000.0;

pub(crate) const NO_DRAW_CALLBACK: &str = "there is no draw callback. Drawings are retained: make one once, with gw.view:add_text, \
    add_rect or add_image, and then change it";

/// Declares a callback that the game may define. Once it has, the function is a plain field of `gw`.
macro_rules! callback {
    ($gw:ident, $name:literal) => {
        $gw.raw_property(
            $name,
            |call, _| Ok(call.lua.push(())),
            Some(|_, gw, callback| Option::<Function>::from_lua(callback).map(|_| gw.set($name, callback))),
        )
    };
}

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    callback!(gw, "load");
    callback!(gw, "update");
    callback!(gw, "reloaded");
    gw.absent("draw", NO_DRAW_CALLBACK);
    testing::NAMES.iter().for_each(|name| gw.absent(name, testing::ONLY_IN_TESTS));

    gw.getter("tick", |call, _| call.world().tick() as i64);
    gw.getter("time", |call, _| call.world().time());
    gw.field("paused", |world, _| &mut world.paused);
    gw.property("time_scale", |call, _| call.world().time_scale, set_time_scale);
    gw.field("background", |world, _| &mut world.background);
    gw.field("filter", |world, _| &mut world.filter);
    gw.function("screen_size", |call| call.returns(call.world().screen().as_ivec2()));
    gw.function("quit", |call| {
        let code = call.arg::<Option<i32>>(1)?.unwrap_or(0);
        if !(0..=255).contains(&code) {
            return Err(format!("an exit status is from 0 to 255, got {code}").into());
        }
        call.game.quit_code.set(call.game.quit_code.get().or(Some(code)));
        Ok(0)
    });
    gw.function("on", |call| {
        let (name, Function(handler)) = call.args()?;
        call.returns(subscribe_to_game(call, name, handler, call.options(3, &["owner"])?.get("owner")?)?)
    });
    gw.nest("window", window);
}

fn set_time_scale(call: Call, _: Namespace, Seconds(scale): Seconds) -> Result<()> {
    if scale > FASTEST_TIME_SCALE {
        return Err(format!("{scale} is past the limit of {FASTEST_TIME_SCALE}").into());
    }
    call.world().time_scale = scale;
    Ok(())
}

fn window(window: &mut Builder<Namespace>) {
    macro_rules! setting {
        ($name:ident) => {
            window.property(
                stringify!($name),
                |call, _| call.game.window.borrow().clone().$name,
                |call, _, value| {
                    call.game.window.borrow_mut().$name = value;
                    Ok(())
                },
            )
        };
    }
    setting!(title);
    setting!(fullscreen);
    setting!(cursor_visible);
    window.property(
        "text_input",
        |call, _| call.game.wants_text.get(),
        |call, _, is_wanted| {
            call.game.wants_text.set(is_wanted);
            Ok(())
        },
    );
    window.function("set_text_input_rect", |call| {
        call.game.text_area.set(Some(call.area(1)?));
        Ok(0)
    });
}
