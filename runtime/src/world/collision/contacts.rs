//! Which sides of a sprite touch a solid.

use glam::DVec2;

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

impl Contacts {
    /// Adds a solid whose face has this normal.
    pub(super) fn add(&mut self, normal: DVec2, one_way: bool) {
        if normal.y < 0.0 {
            self.on_one_way = one_way && (self.on_one_way || !self.ground);
            self.ground = true;
        }
        self.ceiling |= normal.y > 0.0;
        self.wall_left |= normal.x > 0.0;
        self.wall_right |= normal.x < 0.0;
    }
}
