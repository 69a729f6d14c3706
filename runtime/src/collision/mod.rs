//! What collides with what.

mod collider;
mod rules;

pub use collider::Collider;
pub use rules::{CollisionFilter, CollisionRules};
