//! The machinery that the files in `api` are written with: typed arguments and results, handles, classes, option
//! tables and listeners.

mod builder;
mod call;
mod class;
mod common_members;
pub(crate) mod easing;
mod endings;
mod handles;
mod listeners;
#[cfg(test)]
mod listing;
mod options;
mod read;
mod write;

pub(crate) use builder::{Builder, Namespace};
pub(crate) use call::Call;
pub(crate) use class::{Api, Class, Life, OwnProperties};
pub(crate) use endings::{OUTCOME, Told, announce_end, event_of, on_complete};
pub(crate) use handles::{Handles, Slot, has_lost, object_of, table_in};
pub(crate) use listeners::{install_subscriptions, listeners_of, subscribe, subscribe_to_game, unsubscribe};
pub(crate) use options::Options;
pub(crate) use read::{AnyHandle, Cell, Extent, FromLua, Function, Length, Offset, Px, Seconds, expected};
pub(crate) use write::{List, ToLua, Whole};
