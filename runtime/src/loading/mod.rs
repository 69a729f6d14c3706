//! Between definitions and the world: the first load, reloads, engine states, and the check that loads nothing.

pub(crate) mod check;
mod exact_layers;
mod maps;
mod painting;
mod preloading;
pub(crate) mod reload;
mod rooms;
pub(crate) mod scenes;
pub(crate) mod state;
