//! What comes of collisions: their events, a sprite's contacts, and a layer's queries.

use super::collider::Groups;
use super::share;
use crate::bind::{Builder, Call, Extent, FromLua, List, Whole, listeners_of};
use crate::vm::{Result, Value};
use gondwana_formats::Named;
use gondwana_runtime::{Event, LayerId, Meeting, Object, Piece, QueryFilter, SpriteId, Touch};

pub(super) const EVENTS: &[&str] =
    &["collision_enter", "collision_stay", "collision_exit", "trigger_enter", "trigger_stay", "trigger_exit"];

pub(super) fn add_contacts(sprite: &mut Builder<SpriteId>) {
    sprite.checked_field("bounce", |world, id| &mut world.sprites[id].bounce, share);
    sprite.getter("on_ground", |call, id| call.world().sprites[id].contacts.ground);
    sprite.method("ground_normal", |call, id| match call.world().sprites[id].ground_normal() {
        Some(normal) => call.returns(normal),
        None => call.returns(None::<f64>),
    });
    sprite.property(
        "max_slope",
        |call, id| Whole(call.world().sprites[id].max_slope()),
        |call, id, degrees: f64| match (0.0..=90.0).contains(&degrees) {
            true => super::rig::edit(call, id, |rig| rig.max_slope = Some(degrees)),
            false => Err(format!("expected 0 to 90 degrees, got {degrees}").into()),
        },
    );
    sprite.getter("on_ceiling", |call, id| call.world().sprites[id].contacts.ceiling);
    sprite.getter("on_wall_left", |call, id| call.world().sprites[id].contacts.wall_left);
    sprite.getter("on_wall_right", |call, id| call.world().sprites[id].contacts.wall_right);
}

/// A sprite or tile, or a list of them. One that has been removed cannot be found anyway, so it is no error.
struct Ignored(Vec<Piece>);

impl FromLua<'_> for Ignored {
    fn from_lua(value: Value) -> Result<Self> {
        let one = |handle: Value| {
            let call = Call::new(handle.lua());
            let is_gone = handle.as_handle().is_some() && !call.game.api().is_valid(call, handle);
            (!is_gone).then(|| Piece::from_lua(handle)).transpose()
        };
        let mut pieces = Vec::new();
        if value.is_table() {
            for index in 1..=value.len() {
                pieces.extend(value.lua().scope(|lua| one(lua.push(value).get(index)))?);
            }
        } else {
            pieces.extend(one(value)?);
        }
        Ok(Self(pieces))
    }
}

/// From the options that are argument `n`.
fn query_filter(call: Call, layer: LayerId, n: usize) -> Result<QueryFilter> {
    let options = call.options(n, &["groups", "ignore"])?;
    let (groups, Ignored(ignore)) = (options.get::<Option<Groups>>("groups")?, options.or("ignore", Ignored(vec![]))?);
    let world = call.world();
    let groups = groups.map(|groups| groups.mask(&world.scenes[world.layers[layer].scene()].rules)).transpose()?;
    Ok(QueryFilter { groups, ignore })
}

fn set_numbers<const N: usize>(call: Call, table: Value, fields: [(&str, f64); N]) {
    fields.into_iter().for_each(|(name, value)| table.set(name, call.push(Whole(value))));
}

pub(super) fn add_queries(layer: &mut Builder<LayerId>) {
    layer.events(EVENTS);
    layer.method("query", |call, id| {
        let (area, filter) = (call.area(1)?, query_filter(call, id, 5)?);
        let found = call.world().query(id, area, &filter);
        call.returns(List(found.into_iter().map(Object::from)))
    });
    layer.method("query_circle", |call, id| {
        let (center, Extent(radius), filter) = (call.point(1)?, call.arg(3)?, query_filter(call, id, 4)?);
        let found = call.world().query_circle(id, center, radius, &filter);
        call.returns(List(found))
    });
    layer.property(
        "solid_layers",
        |call, id| List(call.world().solid_layers(id)),
        |call, id, listed: Option<Vec<LayerId>>| Ok(call.world().set_solid_layers(id, listed.unwrap_or_default())?),
    );
    layer.method("raycast", |call, id| {
        let (from, to, filter) = (call.point(1)?, call.point(3)?, query_filter(call, id, 5)?);
        let hit = call.world().raycast(id, from, to, &filter)?;
        call.returns(hit.map(|hit| {
            let (table, point, normal) = (call.lua.table_with_capacity(0, 5), hit.point, hit.normal);
            table.set("other", call.push(Object::from(hit.other)));
            set_numbers(call, table, [("x", point.x), ("y", point.y), ("normal_x", normal.x), ("normal_y", normal.y)]);
            table
        }))
    });
}

/// Tells the target's listeners, then its layer's, each only if both parties are still there.
pub(crate) fn deliver_meeting(call: Call, event: &Event, meeting: Meeting) -> Result<()> {
    let Some(layer) = call.world().layer_of_meeting(meeting) else { return Ok(()) };
    let (target, mut table) = (call.push(event.target), None);
    for hearer in [target, call.push(layer)] {
        if let Some(listeners) = listeners_of(hearer, event.what.topic().name())
            && !call.world().has_lapsed(event)
        {
            listeners.notify(*table.get_or_insert_with(|| describe(call, target, meeting)))?;
        }
    }
    Ok(())
}

fn describe<'a>(call: Call<'a>, target: Value, meeting: Meeting) -> Value<'a> {
    let event = call.lua.table_with_capacity(0, 4);
    event.set("target", target);
    event.set("other", call.push(Object::from(meeting.other)));
    match meeting.touch {
        Touch::Solid { normal } => set_numbers(call, event, [("normal_x", normal.x), ("normal_y", normal.y)]),
        Touch::Trigger { overlap } => {
            let (table, corner, size) = (call.lua.table_with_capacity(4, 4), overlap.min, overlap.size());
            let fields = [("x", corner.x), ("y", corner.y), ("w", size.x), ("h", size.y)];
            set_numbers(call, table, fields);
            // As a list too, which is how other calls take a rectangle.
            (1_usize..).zip(fields).for_each(|(index, (_, value))| table.set(index, call.push(Whole(value))));
            event.set("overlap", table);
        }
    }
    event
}
