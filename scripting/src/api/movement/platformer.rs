//! The platformer controller.

use crate::bind::{Api, Builder, Call, Class, FromLua, Life, Namespace, Options, Seconds, Slot, expected};
use crate::vm::{Lua, Result, Value};
use gondwana_runtime::{Id, Platformer, PlatformerId, PlatformerSettings, SpriteId};

/// A handle's id is its sprite's; this user value tells the controllers that a sprite has had apart.
const SERIAL: u8 = Slot::OWN;

/// A shorter jump would need a gravity that overflows.
const SHORTEST_JUMP: f64 = 1e-6;

type Setting = fn(&mut PlatformerSettings) -> &mut f64;

/// The settings that take any number that is not negative.
const AMOUNTS: [(&str, Setting); 10] = [
    ("speed", |settings| &mut settings.speed),
    ("acceleration", |settings| &mut settings.acceleration),
    ("braking", |settings| &mut settings.braking),
    ("air_acceleration", |settings| &mut settings.air_acceleration),
    ("air_braking", |settings| &mut settings.air_braking),
    ("jump_height", |settings| &mut settings.jump_height),
    ("fall_gravity", |settings| &mut settings.fall_gravity),
    ("max_fall_speed", |settings| &mut settings.max_fall_speed),
    ("coyote_time", |settings| &mut settings.coyote_time),
    ("jump_buffer", |settings| &mut settings.jump_buffer),
];

struct JumpTime(f64);

impl FromLua<'_> for JumpTime {
    fn from_lua(value: Value) -> Result<Self> {
        let seconds = Some(f64::from_lua(value)?).filter(|&seconds| seconds >= SHORTEST_JUMP);
        seconds.map(Self).ok_or_else(|| expected(&format!("at least {SHORTEST_JUMP} seconds"), value))
    }
}

#[derive(Clone, Copy)]
struct Controller {
    sprite: SpriteId,
    id: PlatformerId,
}

impl Controller {
    /// Whether or not it still exists.
    fn of(handle: Value) -> Result<Self> {
        let sprite = Id::from_bits(Class::Platformer.id_of(handle)?);
        Ok(Self { sprite, id: PlatformerId(handle.user_value(SERIAL).as_integer().unwrap_or_default() as u64) })
    }

    fn with<R>(self, call: Call, body: impl FnOnce(&mut Platformer) -> R) -> Option<R> {
        call.world().platformer_mut(self.sprite, self.id).map(body)
    }

    fn edit(self, call: Call, edit: impl FnOnce(&mut Platformer)) -> Result<()> {
        self.with(call, edit);
        Ok(())
    }

    fn is_in_charge(self, call: Call) -> bool {
        self.with(call, |_| ()).is_some()
    }
}

/// One that has been removed or replaced is harmless for as long as its sprite exists.
impl FromLua<'_> for Controller {
    fn from_lua(value: Value) -> Result<Self> {
        let controller = Self::of(value)?;
        let exists = Call::new(value.lua()).world().sprites.get(controller.sprite).is_some();
        if exists { Ok(controller) } else { Err("this platformer's sprite has been removed".into()) }
    }
}

const LIFE: Life = Life {
    is_valid: |call, handle| {
        Controller::of(handle).is_ok_and(|it| it.is_in_charge(call) && call.world().is_valid(it.sprite.into()))
    },
    remove: |call, handle| {
        let controller = Controller::of(handle)?;
        if controller.is_in_charge(call) {
            call.world().remove_platformer(controller.sprite);
        }
        Ok(())
    },
};

pub(super) fn declare(api: &mut Api, lua: Lua) {
    api.declare(lua, Class::Platformer, LIFE, 1, |class| {
        class.with(add_settings);
        class.with(add_controls);
    });
}

fn add_settings(class: &mut Builder<Controller>) {
    for (name, setting) in AMOUNTS {
        class.property(
            name,
            move |call, it| it.with(call, |platformer| *setting(&mut platformer.settings)),
            move |call, it, Seconds(amount)| it.edit(call, |platformer| *setting(&mut platformer.settings) = amount),
        );
    }
    class.property(
        "jump_time",
        |call, it| it.with(call, |platformer| platformer.settings.jump_time),
        |call, it, JumpTime(seconds)| it.edit(call, |platformer| platformer.settings.jump_time = seconds),
    );
    class.property(
        "jump_cut",
        |call, it| it.with(call, |platformer| platformer.settings.jump_cut),
        |call, it, cut| it.edit(call, |platformer| platformer.settings.jump_cut = crate::api::share(cut)),
    );
    class.property(
        "wall_slide_speed",
        |call, it| it.with(call, |platformer| platformer.settings.wall_slide_speed),
        |call, it, speed: Option<Seconds>| {
            it.edit(call, |platformer| platformer.settings.wall_slide_speed = speed.map(|speed| speed.0))
        },
    );
    class.property(
        "gravity_scale",
        |call, it| it.with(call, |platformer| platformer.gravity_scale),
        |call, it, scale| it.edit(call, |platformer| platformer.gravity_scale = scale),
    );
    class.property(
        "enabled",
        |call, it| it.with(call, |platformer| platformer.enabled),
        |call, it, enabled| it.edit(call, |platformer| platformer.enabled = enabled),
    );
    class.property(
        "climb_speed",
        |call, it| it.with(call, |platformer| platformer.climb_speed),
        |call, it, Seconds(speed)| it.edit(call, |platformer| platformer.climb_speed = speed),
    );
    class.getter("gravity", |call, it| it.with(call, |platformer| platformer.settings.gravity()));
}

fn add_controls(class: &mut Builder<Controller>) {
    class.getter("sprite", |_, it| it.sprite);
    class.getter("axis", |call, it| it.with(call, |platformer| platformer.axis()));
    class.getter("jumping", |call, it| it.with(call, |platformer| platformer.is_jumping()));
    class.getter("wall_sliding", |call, it| it.with(call, |platformer| platformer.is_wall_sliding()));
    class.method("run", |call, it| {
        let axis = call.arg(1)?;
        it.edit(call, |platformer| platformer.run(axis)).map(|()| 0)
    });
    class.getter("climbing", |call, it| it.with(call, |platformer| platformer.is_climbing()));
    class.method("climb", |call, it| {
        let axis = call.arg(1)?;
        it.edit(call, |platformer| platformer.climb(axis)).map(|()| 0)
    });
    class.method("jump", |call, it| it.edit(call, Platformer::jump).map(|()| 0));
    class.method("release_jump", |call, it| it.edit(call, Platformer::release_jump).map(|()| 0));
    class.method("drop", |call, it| call.returns(it.is_in_charge(call) && call.world().drop_platformer(it.sprite)));
}

/// Reads every setting before the sprite is touched, so that a bad one changes nothing.
fn read_settings(options: &Options) -> Result<PlatformerSettings> {
    let mut settings = PlatformerSettings::default();
    for (name, setting) in AMOUNTS {
        let amount = setting(&mut settings);
        *amount = options.or(name, Seconds(*amount))?.0;
    }
    settings.jump_time = options.or("jump_time", JumpTime(settings.jump_time))?.0;
    settings.jump_cut = crate::api::share(options.or("jump_cut", settings.jump_cut)?);
    settings.wall_slide_speed = options.get::<Option<Seconds>>("wall_slide_speed")?.map(|speed| speed.0);
    Ok(settings)
}

pub(in crate::api) fn add_to(gw: &mut Builder<Namespace>) {
    gw.function("platformer", |call| {
        let (sprite, options) = (call.arg::<SpriteId>(1)?, Options::for_class(call.arg(2)?, Class::Platformer, &[])?);
        let (settings, name, data) = (read_settings(&options)?, options.get::<Option<&str>>("name")?, options.data()?);
        let (scale, enabled) = (options.or("gravity_scale", 1.0)?, options.or("enabled", true)?);
        let Seconds(climb) = options.or("climb_speed", Seconds(Platformer::USUAL_CLIMB_SPEED))?;
        let id = call.world().add_platformer(sprite, settings);
        Controller { sprite, id }
            .with(call, |it| (it.gravity_scale, it.enabled, it.climb_speed) = (scale, enabled, climb));
        let handle = call.new_handle(Class::Platformer, sprite.to_bits());
        handle.set_user_value(SERIAL, id.0 as i64);
        handle.set_user_value(Slot::NAME, name);
        handle.set_user_value(Slot::DATA, data);
        call.returns(handle)
    });
}
