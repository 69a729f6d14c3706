//! The script functions that moves, follows and cameras read each tick. The world never calls Lua, so their values
//! are handed to it just before it needs them.

use crate::api::easing::{bad_result, call_easing};
use crate::bind::{Call, FromLua};
use crate::vm::{Lua, Ref, Result, Value};
use glam::DVec2;
use gondwana_runtime::{FollowId, FollowTarget, MoveId, Mover, ViewId, World};
use std::cell::RefCell;
use std::rc::Rc;

/// Calls a function for two results.
const READ_POINT: &str = "local source = ... local x, y = source() return { x, y }";

#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Move(Mover, MoveId),
    Follow(Mover, FollowId),
    Camera(ViewId),
}

struct Source {
    reader: Reader,
    function: Ref,
    /// Where the script gave it.
    place: Option<String>,
}

/// In the order given.
#[derive(Default)]
pub(crate) struct Sources(RefCell<Vec<Rc<Source>>>);

pub(super) fn install(lua: Lua) {
    let read_point = lua.load(READ_POINT.as_bytes(), "=[follow]", None).expect("the chunk is valid Lua");
    lua.registry().set("read_point", read_point);
}

impl Sources {
    fn add(&self, reader: Reader, function: Ref, place: Option<String>) {
        self.0.borrow_mut().push(Rc::new(Source { reader, function, place }));
    }

    pub(super) fn add_easing(&self, mover: Mover, id: MoveId, function: Ref, place: Option<String>) {
        self.add(Reader::Move(mover, id), function, place);
    }

    pub(super) fn add_target(&self, mover: Mover, id: FollowId, function: Value) {
        self.add(Reader::Follow(mover, id), function.keep(), function.lua().place());
    }

    pub(in crate::api) fn set_camera_target(&self, view: ViewId, function: Value) {
        self.0.borrow_mut().retain(|source| source.reader != Reader::Camera(view));
        self.add(Reader::Camera(view), function.keep(), function.lua().place());
    }

    /// Drops those that nothing reads any more, and lists the rest. The list is a copy, since they may add more.
    fn current(&self, world: &mut World) -> Vec<Rc<Source>> {
        let mut sources = self.0.borrow_mut();
        sources.retain(|source| match source.reader {
            Reader::Move(mover, id) => world.is_move_running(mover, id),
            Reader::Follow(mover, id) => world.is_follow_running(mover, id),
            Reader::Camera(view) => camera_point(world, view).is_some(),
        });
        sources.clone()
    }
}

/// The point that a view's camera follows, if it follows one.
fn camera_point(world: &mut World, view: ViewId) -> Option<&mut Option<DVec2>> {
    match &mut world.views.get_mut(view)?.camera.follow.as_mut()?.target {
        FollowTarget::Point(point) => Some(point),
        FollowTarget::Object(_) => None,
    }
}

impl Source {
    fn point(&self, call: Call) -> Result<DVec2> {
        call.scope(|call| {
            let results = call.lua.registry().get("read_point").call(call.push(&self.function))?;
            let coordinate = |index: usize, name| {
                f64::from_lua(results.get(index)).map_err(|error| {
                    bad_result("followed", self.place.as_deref(), &format!("{name}: {}", error.message()))
                })
            };
            Ok(DVec2::new(coordinate(1, "x")?, coordinate(2, "y")?))
        })
    }
}

/// Reads the easing functions and followed functions of all that will move in this tick.
pub(crate) fn supply_movers(call: Call) -> Result<()> {
    let sources = call.game.sources.current(&mut call.world());
    for source in sources {
        match source.reader {
            Reader::Move(mover, id) => {
                let Some(t) = call.world().next_time_share(mover, id) else { continue };
                let share = call.scope(|call| call_easing(call.push(&source.function), t, source.place.as_deref()))?;
                call.world().supply_share(mover, id, share);
            }
            Reader::Follow(mover, id) => {
                let is_running = call.world().is_follow_running(mover, id);
                if is_running && call.world().mover_dt(mover).is_some() {
                    let point = source.point(call)?;
                    call.world().supply_point(mover, id, point);
                }
            }
            Reader::Camera(_) => {}
        }
    }
    Ok(())
}

/// Reads the functions that cameras follow, once all else has moved.
pub(crate) fn supply_cameras(call: Call) -> Result<()> {
    if call.world().scene_dt().is_none() {
        return Ok(());
    }
    let sources = call.game.sources.current(&mut call.world());
    for source in sources {
        if let Reader::Camera(view) = source.reader {
            let point = source.point(call)?;
            camera_point(&mut call.world(), view).into_iter().for_each(|followed| *followed = Some(point));
        }
    }
    Ok(())
}
