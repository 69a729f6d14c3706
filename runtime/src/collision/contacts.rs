//! Which sides of a sprite touch a solid.

/// What the last step of collisions found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Contacts {
    pub ground: bool,
    pub ceiling: bool,
    pub wall_left: bool,
    pub wall_right: bool,
    /// It is on the ground, and all that it stands on is one-way.
    pub on_one_way: bool,
}
