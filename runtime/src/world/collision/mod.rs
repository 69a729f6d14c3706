//! What collides with what, and what comes of it.
//!
//! Each tick, `step` copies a layer's colliding sprites into a compact list of bodies. `platforms` and `solver` move
//! them, `triggers` finds what they crossed, and `pairs` turns the difference from the last tick into events. All of
//! them, and `queries`, look around through a `space`: tiles by cell, and sprites through an `index`.
//! That finds the rectangles around things. `moulds` makes the forms inside them, and `shapes` says how two meet.

mod body;
mod cells;
mod census;
mod collider;
mod contacts;
mod corrections;
mod crowding;
mod gait;
mod impact;
mod index;
mod laps;
mod moulds;
mod pairs;
mod perches;
mod platforms;
mod queries;
mod rays;
mod rules;
mod shapes;
mod sliding;
mod solver;
mod space;
mod step;
#[cfg(test)]
mod tests;
mod triggers;

pub use collider::Collider;
pub use contacts::Contacts;
pub(crate) use gait::USUAL_MAX_SLOPE;
pub use moulds::ShapeChoice;
pub(crate) use moulds::{Foundry, Mould};
pub use pairs::{Meeting, Phase, Touch};
pub use queries::{QueryFilter, RayHit};
pub use rules::{CollisionFilter, CollisionRules};
pub(crate) use step::LayerCollisions;
