//! Worlds of rooms: `gw.open_world`, and the handles of a world and of its rooms.

use super::maps::PropertyTable;
use super::scene::{Solid, make_handles};
use crate::bind::{
    Api, Builder, Call, Class, FromLua, Life, List, Namespace, Slot, ToLua, event_of, expected, listeners_of, table_in,
};
use crate::vm::{Kind, Lua, Result, Value};
use glam::DVec2;
use gondwana_runtime::internal::{Focus, Room, RoomEvent, Rooms};
use gondwana_runtime::{Id, SceneId, SpriteId};

/// On a world, its rooms' handles by their places. On a room, its place.
const ROOMS: u8 = Slot::OWN;
const PLACE: u8 = Slot::OWN;

/// In the order of [`RoomEvent`].
const EVENTS: [&str; 4] = ["room_loaded", "room_dropped", "room_entered", "room_left"];

/// Both kinds of handle have their scene's id.
fn scene_of(handle: Value) -> SceneId {
    Id::from_bits(handle.as_handle().map_or(0, |handle| handle.id))
}

fn existing(handle: Value, class: Class) -> Result<SceneId> {
    let scene = class.id_of(handle).map(Id::from_bits)?;
    let exists = Call::new(handle.lua()).world().rooms(scene).is_some();
    if exists { Ok(scene) } else { Err("this world's scene has been removed".into()) }
}

#[derive(Clone, Copy)]
struct WorldOf(SceneId);

impl WorldOf {
    fn with<R: Default>(self, call: Call, body: impl FnOnce(&mut Rooms) -> R) -> R {
        call.world().rooms(self.0).map(body).unwrap_or_default()
    }
}

impl FromLua<'_> for WorldOf {
    fn from_lua(value: Value) -> Result<Self> {
        existing(value, Class::World).map(Self)
    }
}

impl ToLua for WorldOf {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        Call::new(lua).kept_handle(Class::World, self.0.slot(), self.0.to_bits())
    }
}

#[derive(Clone, Copy)]
struct RoomOf(SceneId, usize);

impl RoomOf {
    fn of(handle: Value) -> Self {
        Self(scene_of(handle), handle.user_value(PLACE).as_integer().unwrap_or_default() as usize)
    }

    fn with<R: Default>(self, call: Call, body: impl FnOnce(&Room) -> R) -> R {
        WorldOf(self.0).with(call, |rooms| rooms.all.get(self.1).map(body).unwrap_or_default())
    }
}

impl FromLua<'_> for RoomOf {
    fn from_lua(value: Value) -> Result<Self> {
        existing(value, Class::Room).map(|_| Self::of(value))
    }
}

/// It borrows the world.
impl ToLua for RoomOf {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        let found = lua.build(|lua| {
            let call = Call::new(lua);
            let handles = table_in(call.push(WorldOf(self.0)), ROOMS);
            if handles.get(self.1).is_nil() {
                let handle = call.new_handle(Class::Room, self.0.to_bits());
                handle.set_user_value(PLACE, self.1);
                handle.set_user_value(Slot::NAME, self.with(call, |room| room.def.name.clone()));
                handles.set(self.1, handle);
            }
            Ok(handles.get(self.1))
        });
        found.unwrap_or_else(|_| lua.push(()))
    }
}

/// A sprite, a point `{ x, y }`, or nil for the camera.
impl FromLua<'_> for Focus {
    fn from_lua(value: Value) -> Result<Self> {
        match value.kind() {
            Kind::Nil => Ok(Self::Camera),
            Kind::Table => DVec2::from_lua(value).map(Self::Point),
            Kind::Handle => SpriteId::from_lua(value).map(Self::Sprite),
            _ => Err(expected("a sprite, a point { x, y } or nil", value)),
        }
    }
}

impl ToLua for Focus {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        match self {
            Self::Camera => lua.push(()),
            Self::Point(point) => List(point.to_array()).to_lua(lua),
            Self::Sprite(id) => id.to_lua(lua),
        }
    }
}

const WORLD_LIFE: Life = Life {
    is_valid: |call, handle| call.world().is_valid(scene_of(handle).into()),
    remove: |call, handle| {
        call.world().remove(scene_of(handle).into());
        Ok(())
    },
};

const ROOM_LIFE: Life = Life {
    is_valid: |call, handle| (WORLD_LIFE.is_valid)(call, handle) && RoomOf::of(handle).with(call, |room| !room.is_gone),
    ..Life::PERMANENT
};

pub(super) fn declare(api: &mut Api, lua: Lua) {
    api.declare(lua, Class::World, WORLD_LIFE, 1, |class| class.with(add_world_members));
    api.declare(lua, Class::Room, ROOM_LIFE, 1, |class| class.with(add_room_members));
}

fn add_world_members(world: &mut Builder<WorldOf>) {
    world.events(&EVENTS);
    world.getter("scene", |_, it| it.0);
    world.getter("room", |call, it| it.with(call, |rooms| rooms.current).map(|place| RoomOf(it.0, place)));
    let followed = |call: Call, it: WorldOf| {
        let focus = it.with(call, |rooms| Some(rooms.focus));
        focus.filter(|focus| !matches!(focus, Focus::Sprite(id) if !call.world().is_valid((*id).into())))
    };
    world.property("follow", followed, |call, it, focus: Focus| {
        if let Focus::Sprite(id) = focus
            && let world = call.world()
            && world.layers[world.sprites[id].layer()].scene() != it.0
        {
            return Err("that sprite is in another scene".into());
        }
        it.with(call, |rooms| rooms.focus = focus);
        // So that the ground is there for whatever the script does next.
        Ok(call.world().step_rooms(false)?)
    });
    world.method("rooms", |call, it| {
        let places = it.with(call, |rooms| Vec::from_iter((0..rooms.all.len()).filter(|&at| !rooms.all[at].is_gone)));
        call.returns(List(places.into_iter().map(|place| RoomOf(it.0, place))))
    });
}

fn add_room_members(room: &mut Builder<RoomOf>) {
    room.getter("loaded", |call, it| it.with(call, Room::is_loaded));
    room.getter("properties", |call, it| PropertyTable(it.with(call, Room::custom)));
    room.method("rect", |call, it| call.returns(it.with(call, Room::area)));
    room.method("objects", |call, it| {
        call.returns(List(&it.with(call, |room| Vec::from_iter(room.objects().cloned()))))
    });
    room.method("add", |call, it| {
        let sprite: SpriteId = call.arg(1)?;
        call.world().add_to_room(it.0, it.1, sprite)?;
        call.returns(sprite)
    });
}

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.function("open_world", |call| {
        let (name, options) = (call.arg(1)?, call.options(2, &["follow", "solid", "keep"])?);
        let (focus, Solid(solid), keep) = (options.get("follow")?, options.get("solid")?, options.or("keep", false)?);
        if matches!(focus, Focus::Sprite(id) if !call.world().is_valid(id.into())) {
            return Err("option 'follow': that sprite has been removed".into());
        }
        let scene = call.world().open_world(name, focus, solid, keep)?;
        make_handles(call, scene);
        let world = call.push(WorldOf(scene));
        world.set_user_value(Slot::NAME, call.world().name(scene.into()));
        call.returns(world)
    });
}

/// Loads and drops the open world's rooms, and tells its listeners.
pub(crate) fn step_rooms(call: Call, works_ahead: bool) -> Result<()> {
    call.world().step_rooms(works_ahead)?;
    let world = WorldOf(call.world().open_scene());
    // What the handlers bring about waits, so that two of them cannot send the focus to and fro for ever.
    let count = world.with(call, |rooms| rooms.events.len());
    for _ in (0..count).take_while(|_| call.world().is_valid(world.0.into())) {
        let Some((what, place)): Option<(RoomEvent, usize)> = world.with(call, |rooms| rooms.events.pop_front()) else {
            break;
        };
        call.scope(|call| {
            let target = call.push(world);
            let Some(listeners) = listeners_of(target, EVENTS[what as usize]) else { return Ok(()) };
            let event = event_of(target);
            event.set("room", call.push(RoomOf(world.0, place)));
            listeners.notify(event)
        })?;
    }
    Ok(())
}
