//! A colliding sprite as the solver sees it: the rectangle around it in world pixels, and little else.

use super::moulds::{Cast, Foundry, Mould};
use super::shapes::Shapes;
use super::space::{Found, Interest, Party, Probe};
use super::{CollisionFilter, Contacts};
use crate::assets::library::{BodyShape, Library};
use crate::base::geometry::{Area, Grid};
use crate::{Sprite, SpriteId};
use glam::{DVec2, IVec2};
use gondwana_formats::CollisionType;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A solid that nothing moves: a tile, or an immovable sprite.
    Fixed = 1,
    /// Any other solid.
    Mover = 2,
    Trigger = 4,
}

/// A set of roles.
#[derive(Clone, Copy)]
pub(super) struct Roles(u8);

impl Roles {
    pub const FIXED: Self = Self(Role::Fixed as u8);
    pub const MOVERS: Self = Self(Role::Mover as u8);
    pub const TRIGGERS: Self = Self(Role::Trigger as u8);
    pub const SOLIDS: Self = Self(Self::FIXED.0 | Self::MOVERS.0);
    pub const ALL: Self = Self(Self::SOLIDS.0 | Self::TRIGGERS.0);
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn has(self, role: Role) -> bool {
        self.0 & role as u8 != 0
    }
}

/// What fills a collider's area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Silhouette {
    Rect,
    /// The area with its short ends rounded, which of a square is a circle.
    Round,
    /// A form that is kept beside it.
    Cast,
}

/// What decides whether two colliders meet, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Nature {
    pub groups: u32,
    pub collides_with: u32,
    pub role: Role,
    pub one_way: bool,
    pub drops_through: bool,
    pub silhouette: Silhouette,
}

impl Nature {
    pub fn new(filter: CollisionFilter, role: Role, one_way: bool, silhouette: Silhouette) -> Self {
        let CollisionFilter { groups, collides_with, .. } = filter;
        Self {
            groups,
            collides_with,
            role,
            one_way: one_way && role != Role::Trigger,
            drops_through: false,
            silhouette,
        }
    }

    /// That of something that is only looked for, or looked with.
    pub fn inert(silhouette: Silhouette) -> Self {
        Self { groups: 1, collides_with: 0, role: Role::Trigger, one_way: false, drops_through: false, silhouette }
    }

    #[inline]
    pub fn is_rect(self) -> bool {
        self.silhouette == Silhouette::Rect
    }

    /// Whether the two are solid to each other from every side. A one-way mover still lands on what is fixed.
    #[inline]
    pub fn is_firm_against(self, other: Self) -> bool {
        other.role != Role::Trigger && !other.one_way && !(self.one_way && other.role == Role::Mover)
    }

    /// Whether the face of `other` that has this normal is solid to this one.
    #[inline]
    pub fn is_stopped_by(self, other: Self, normal: DVec2) -> bool {
        self.is_firm_against(other)
            || (normal.y < 0.0 && other.one_way && !self.drops_through)
            || (normal.y > 0.0 && self.one_way && other.role == Role::Mover && !other.drops_through)
    }
}

/// Whether anyone listens to a body's collisions. Pairs of sprites that nobody hears are not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heard {
    No,
    /// Only since the last step, so its open pairs have yet to be found.
    Lately,
    Yes,
}

#[derive(Clone, Copy)]
pub(super) struct Body {
    /// Its top-left corner when the step began.
    pub from: DVec2,
    /// Its top-left corner now.
    pub at: DVec2,
    /// The displacement that movement proposed.
    pub travel: DVec2,
    pub size: IVec2,
    pub id: SpriteId,
    pub serial: u64,
    pub nature: Nature,
    pub contacts: Contacts,
    /// Whether the solver may have more to tell its sprite than that it took its travel.
    pub has_news: bool,
    /// On each axis, the sign of the normal of the face that blocked it, or 0.
    pub blocked: [i8; 2],
    pub carried: bool,
    /// Whether it is on the open cells of a path, where no tile is solid to it.
    pub passes_walls: bool,
    pub heard: Heard,
    /// Whether the last step left it on the ground.
    pub was_grounded: bool,
}

/// By the number of the body. It ends with the last that has a form.
pub(super) type Casts = Vec<Option<Arc<Cast>>>;

/// `number` is after all those that `casts` has.
pub(super) fn keep_cast(casts: &mut Casts, number: usize, cast: Arc<Cast>) {
    casts.resize(number, None);
    casts.push(Some(cast));
}

impl Body {
    /// The body of a sprite that came to its position by `stride`, if it collides at all. One that has a form leaves
    /// it in `cast`.
    #[inline(always)]
    pub fn of(
        (id, sprite): (SpriteId, &Sprite),
        stride: DVec2,
        grid: &Grid,
        (library, foundry): (&Library, &mut Foundry),
        cast: impl FnOnce(Arc<Cast>),
    ) -> Option<Self> {
        let collider = &sprite.figure.collider;
        let role = match collider.kind {
            CollisionType::None => return None,
            CollisionType::Trigger => Role::Trigger,
            CollisionType::Blocking if collider.immovable || sprite.parent().is_some() => Role::Fixed,
            CollisionType::Blocking => Role::Mover,
        };
        let (filter, shape) = (collider.filter.filter(|_| !sprite.removed)?, Self::shape(sprite, grid));
        let (shape, silhouette) = match collider.shape {
            BodyShape::RECT if sprite.rig.is_none() => (shape, Silhouette::Rect),
            BodyShape::CIRCLE if sprite.rig.is_none() => (shape.middle_square(), Silhouette::Round),
            _ => {
                let (shape, silhouette, form) = foundry.shape(&Mould::of_sprite(sprite, grid, library));
                if let Some(form) = form.filter(|_| !shape.is_empty()) {
                    cast(form);
                }
                (shape, silhouette)
            }
        };
        if shape.is_empty() {
            return None;
        }
        let from = grid.project(sprite.position - stride) + shape.min;
        Some(Self {
            from,
            at: from,
            travel: grid.project(sprite.position) + shape.min - from,
            size: (shape.size() + 0.5).as_ivec2(),
            id,
            serial: sprite.serial,
            nature: Nature {
                drops_through: sprite.drops_through,
                ..Nature::new(filter, role, collider.one_way, silhouette)
            },
            contacts: Contacts::default(),
            has_news: false,
            blocked: [0; 2],
            carried: false,
            passes_walls: sprite.passes_walls(grid),
            heard: Heard::No,
            was_grounded: sprite.contacts.ground,
        })
    }

    /// A body that holds a sprite's draw rectangle and meets nothing, for finding it by where it is drawn.
    pub fn of_picture(id: SpriteId, sprite: &Sprite, grid: &Grid) -> Option<Self> {
        let rect = sprite.shown_rect(grid);
        Some(Self {
            from: rect.min,
            at: rect.min,
            travel: DVec2::ZERO,
            size: rect.size().ceil().as_ivec2(),
            id,
            serial: sprite.serial,
            nature: Nature::inert(Silhouette::Rect),
            contacts: Contacts::default(),
            has_news: false,
            blocked: [0; 2],
            carried: false,
            passes_walls: false,
            heard: Heard::No,
            was_grounded: false,
        })
    }

    /// A sprite's collision rectangle when its anchor is at (0, 0).
    #[inline]
    pub fn shape(sprite: &Sprite, grid: &Grid) -> Area {
        sprite.shape(grid).shrunk(sprite.figure.collider.insets)
    }

    #[inline]
    pub fn area(&self) -> Area {
        Area::new(self.at, self.size.as_dvec2())
    }

    #[inline]
    pub fn first_area(&self) -> Area {
        Area::new(self.from, self.size.as_dvec2())
    }

    /// Body `number` as a search would find it.
    #[inline]
    pub fn found(&self, number: usize) -> Found {
        Found { area: self.area(), party: Party::Body(number as u32), nature: self.nature }
    }

    pub fn is_platform(&self) -> bool {
        self.nature.role == Role::Fixed && self.travel != DVec2::ZERO
    }

    /// A search for the tiles and sprites with these roles that meet this body, whose number is `number`.
    #[inline]
    pub fn probe(&self, number: usize, tiles: Roles, sprites: Roles) -> Probe {
        let Nature { groups, collides_with, .. } = self.nature;
        let tiles = if self.passes_walls { Roles(tiles.0 & !Roles::FIXED.0) } else { tiles };
        Probe { skip: number as u32, ..Probe::new(Interest::Mutual { groups, collides_with }, tiles, sprites) }
    }

    /// The normal of the face of `other` that it touches, if that face is solid to it. `own` is the body as found.
    #[inline]
    pub fn rests_against(&self, own: &Found, other: &Found, shapes: &Shapes) -> Option<DVec2> {
        let normal = shapes.contact(own, other)?;
        let is_rising_through = other.nature.one_way && normal.y < 0.0 && self.travel.y < 0.0;
        (!is_rising_through).then_some(normal)
    }
}
