//! What collides with what.

mod collider;
mod contacts;
mod rules;

pub use collider::Collider;
pub use contacts::Contacts;
pub use rules::{CollisionFilter, CollisionRules};
