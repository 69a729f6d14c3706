//! Subscriptions. An object's listeners are a table from event names to lists, and a list is replaced, never changed,
//! when one is cancelled, so a handler may subscribe and cancel freely while its event is delivered.

use super::handles::{has_lost, object_of, table_in};
use super::{AnyHandle, Api, Call, Class, FromLua, Life, Slot};
use crate::vm::{Lua, Result, Value};
use gondwana_formats::{Named, unknown_name};
use gondwana_runtime::{Object, Topic};

/// A subscription's own user values. The handler is nil once it is cancelled, and the target is nil for the game.
const HANDLER: u8 = Slot::OWN;
const TARGET: u8 = Slot::OWN + 1;
const EVENT: u8 = Slot::OWN + 2;
const OWNER: u8 = Slot::OWN + 3;

pub(crate) fn install_subscriptions(api: &mut Api, lua: Lua) {
    lua.registry().set("listeners", lua.table());
    let is_valid = |_: Call, subscription: Value| {
        !subscription.user_value(HANDLER).is_nil() && ![TARGET, OWNER].iter().any(|&slot| has_lost(subscription, slot))
    };
    api.declare(lua, Class::Subscription, Life { is_valid, remove: unsubscribe }, 4, |class| {
        class.function("cancel", |call| {
            let subscription = call.lua.arg(1);
            Class::Subscription.id_of(subscription).map_err(|error| call.bad_argument(1, &error))?;
            unsubscribe(call, subscription).map(|()| 0)
        });
    });
}

/// Listens to the game for as long as `owner`, if there is one, is valid.
pub(crate) fn subscribe_to_game<'a>(
    call: Call<'a>,
    event: &str,
    handler: Value,
    owner: Option<AnyHandle>,
) -> Result<Value<'a>> {
    let game = call.lua.push(());
    let subscription = subscribe(call, game, event, handler)?;
    subscription.set_user_value(OWNER, owner.map(|owner| owner.0));
    // An event that never comes would keep its orphans, so they are looked for each time that the list doubles.
    let list = lists_of(game).get(event);
    if list.len().is_power_of_two() {
        for index in 1..=list.len() {
            call.scope(|call| {
                let other = call.push(list).get(index);
                if has_lost(other, OWNER) { unsubscribe(call, other) } else { Ok(()) }
            })?;
        }
    }
    Ok(subscription)
}

/// The lists of a handle, or of the game for nil.
fn lists_of(target: Value<'_>) -> Value<'_> {
    if target.is_nil() { target.lua().registry().get("listeners") } else { target.user_value(Slot::LISTENERS) }
}

/// Tells the world whether an event of its own has listeners.
fn tell_world(call: Call, target: Value, event: &str, on: bool) {
    let Some(&topic) = Topic::ALL.iter().find(|topic| topic.name() == event) else { return };
    match object_of(target) {
        Some(object) => call.world().listen(object, topic, on),
        None if target.is_nil() => call.world().game_topics.set(topic, on),
        None => {}
    }
}

fn check_event(call: Call, target: Value, event: &str) -> Result<()> {
    let (api, class) = (call.game.api(), Class::of(target));
    let declared = class.map_or(api.game_events, |class| &api.class(class).events);
    if declared.contains(&event) {
        return Ok(());
    }
    let own = class.and_then(|class| api.class(class).own_events);
    let own = own.map_or(Ok(Vec::new()), |slot| Vec::<String>::from_lua(target.user_value(slot)))?;
    let known = Vec::from_iter(declared.iter().copied().chain(own.iter().map(String::as_str)));
    match class {
        _ if known.contains(&event) => Ok(()),
        Some(class) if known.is_empty() => {
            Err(format!("unknown event '{event}': {} has no events", class.with_article()).into())
        }
        _ => Err(unknown_name("event", event, known).into()),
    }
}

/// Adds a handler for an event of `target`, or of the game for nil, and gives the subscription.
pub(crate) fn subscribe<'a>(call: Call<'a>, target: Value<'a>, event: &str, handler: Value) -> Result<Value<'a>> {
    check_event(call, target, event)?;
    if object_of(target).is_some() {
        Object::from_lua(target)?;
    }
    let lists = if target.is_nil() { lists_of(target) } else { table_in(target, Slot::LISTENERS) };
    let mut list = lists.get(event);
    if list.is_nil() {
        list = call.lua.table();
        lists.set(event, list);
    }
    let subscription = call.new_handle(Class::Subscription, 0);
    subscription.set_user_value(HANDLER, handler);
    subscription.set_user_value(TARGET, target);
    subscription.set_user_value(EVENT, event);
    list.set(list.len() + 1, subscription);
    call.pin(target);
    tell_world(call, target, event, true);
    Ok(subscription)
}

pub(crate) fn unsubscribe(call: Call, subscription: Value) -> Result<()> {
    if subscription.user_value(HANDLER).is_nil() {
        return Ok(());
    }
    subscription.set_user_value(HANDLER, ());
    let (target, event) = (subscription.user_value(TARGET), subscription.user_value(EVENT));
    let lists = lists_of(target);
    let list = lists.get(event);
    // The list is rebuilt only once half of it is cancelled, so that cancelling many costs no more than adding them.
    let cancelled = list.get("cancelled").as_integer().unwrap_or(0) as usize + 1;
    if cancelled * 2 < list.len() {
        list.set("cancelled", cancelled);
    } else if list.is_table() {
        let rest = call.lua.table();
        for index in 1..=list.len() {
            call.scope(|call| {
                let other = call.push(list).get(index);
                if !other.user_value(HANDLER).is_nil() {
                    rest.set(rest.len() + 1, other);
                }
            });
        }
        lists.set(event, Some(rest).filter(|rest| rest.len() > 0));
        tell_world(call, target, event.as_str().unwrap_or_default(), rest.len() > 0);
    }
    Ok(())
}

/// The subscriptions to one event, as they stand.
#[derive(Clone, Copy)]
pub(crate) struct Listeners<'a>(Value<'a>);

/// Who listens to an event of `target`, or of the game for nil, if anyone does.
pub(crate) fn listeners_of<'a>(target: Value<'a>, event: &str) -> Option<Listeners<'a>> {
    Some(lists_of(target).get(event)).filter(|list| list.is_table()).map(Listeners)
}

impl Listeners<'_> {
    /// Calls each handler with `event`, in the order subscribed. One that is added meanwhile waits for the next.
    pub fn notify(self, event: Value) -> Result<()> {
        for index in 1..=self.0.len() {
            self.0.lua().scope(|lua| {
                let subscription = lua.push(self.0).get(index);
                if has_lost(subscription, OWNER) {
                    return unsubscribe(Call::new(lua), subscription);
                }
                let handler = subscription.user_value(HANDLER);
                if handler.is_nil() { Ok(()) } else { handler.call(event).map(drop) }
            })?;
        }
        Ok(())
    }
}
