//! A sprite: a figure at a fractional grid position, and where that puts it in the world.

use super::{Figure, LayerId};
use crate::base::arena::Id;
use crate::base::blend::Blend;
use crate::base::digest::mix;
use crate::base::geometry::{Area, Grid};
use crate::base::time::Countdown;
use crate::world::animation::Animator;
use crate::world::collision::Contacts;
use crate::world::events::{Happening, Topics};
use crate::world::movement::within_limits;
use crate::world::sprite_effects::SpriteEffects;
use crate::{Result, World};
use glam::{DVec2, IVec2};
use gondwana_formats::{AlignX, AlignY, Color, Edges, Guid, MapSprite, limits};

pub type SpriteId = Id<Sprite>;

/// Whatever most sprites lack is boxed, since every tick and frame walks all of them.
#[derive(Clone)]
pub struct Sprite {
    pub figure: Figure,
    /// The render size, in pixels.
    pub size: IVec2,
    pub nudge: IVec2,
    pub align_x: AlignX,
    pub align_y: AlignY,
    pub flip_x: bool,
    pub flip_y: bool,
    pub opacity: f64,
    pub tint: Color,
    pub blend: Blend,
    /// Once the sprite has been set up, change it through [`World::set_name`], or it will not be found by it.
    pub name: Option<Box<str>>,
    /// The share of blocked velocity that is reversed, from 0 to 1.
    pub bounce: f64,
    /// While true, one-way solids do not block it.
    pub drops_through: bool,
    pub contacts: Contacts,
    /// The x of the normal of the ground that it is on.
    pub(crate) ground_tilt: f64,
    pub(crate) layer: LayerId,
    pub(crate) position: DVec2,
    /// In cells a second.
    pub(crate) velocity: DVec2,
    /// The part of this tick's change of position that collisions sweep, in cells. Teleports are not in it.
    pub(crate) stride: DVec2,
    pub(crate) motion: Option<Box<crate::world::movement::Motion>>,
    pub(crate) rotation: f64,
    pub(crate) serial: u64,
    pub(crate) guid: Option<Box<Guid>>,
    /// The Tiled object that it was made from.
    pub(crate) object: Option<std::sync::Arc<MapSprite>>,
    pub(crate) animator: Option<Box<Animator>>,
    pub(crate) effects: Option<Box<SpriteEffects>>,
    pub(crate) lifetime: Option<Box<Countdown>>,
    pub(crate) rig: Option<Box<super::Rig>>,
    pub(crate) topics: Topics,
    /// Whether it has an entry in the world's table of entities.
    pub(crate) is_entity: bool,
    pub(crate) removed: bool,
}

impl Sprite {
    pub fn layer(&self) -> LayerId {
        self.layer
    }

    /// In cells.
    #[inline]
    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// Degrees clockwise, in [0, 360).
    pub fn rotation(&self) -> f64 {
        self.rotation
    }

    pub fn set_rotation(&mut self, degrees: f64) {
        self.rotation = crate::base::geometry::wrap_into(degrees, 360.0);
    }

    /// Grows with each sprite made, so it gives creation order.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// The id from its definition, or else one that is the same in every run.
    pub fn guid(&self) -> Guid {
        let made_up = || Guid(u128::from(mix(!self.serial)) << 64 | u128::from(mix(self.serial)));
        self.guid.as_deref().copied().unwrap_or_else(made_up)
    }

    /// The draw rectangle when the anchor is at (0, 0).
    #[inline]
    pub(crate) fn shape(&self, grid: &Grid) -> Area {
        let spare = grid.tile - self.size;
        let aligned = IVec2::new(spare.x * self.align_x as i32, spare.y * self.align_y as i32) / 2;
        Area::new((aligned + self.nudge).as_dvec2(), self.size.as_dvec2())
    }

    /// The draw rectangle, in whole world pixels.
    #[inline(always)]
    pub(crate) fn rect(&self, grid: &Grid) -> Area {
        self.shape(grid).shifted(grid.anchor(self.position))
    }

    /// What orders sprites of one z when a copy is drawn at `rect`: its depth, then its place across.
    #[inline]
    pub(crate) fn draw_rank(&self, rect: Area, grid: &Grid, overhang: Edges) -> (f64, f64) {
        if let Some(object) = &self.object {
            // As in Tiled, objects of one depth go by their order in the file.
            return (rect.max.y - 1.0 + f64::from(object.depth_shift), 0.0);
        }
        (rect.max.y - 1.0 - f64::from(overhang.bottom), if grid.wrap.any() { rect.min.x } else { self.position.x })
    }
}

impl World {
    /// Adds a visible sprite of the cell's size with no frame. Call [`World::announce_sprite`] once it is set up.
    pub fn add_sprite(&mut self, layer_id: LayerId) -> Result<SpriteId> {
        if self.sprites.count() - self.removals.sprite_count >= limits::SPRITES {
            return Err(format!("one more sprite is past the limit of {} live sprites", limits::SPRITES));
        }
        let layer = &mut self.layers[layer_id];
        let scene = &mut self.scenes[layer.scene];
        let mut figure = Figure { z: 1, ..Figure::default() };
        figure.collider.filter = Some(scene.rules.for_sprites());
        self.last_serial += 1;
        let id = self.sprites.insert(Sprite {
            figure,
            size: layer.grid.tile,
            nudge: IVec2::ZERO,
            align_x: AlignX::default(),
            align_y: AlignY::default(),
            flip_x: false,
            flip_y: false,
            opacity: 1.0,
            tint: Color::WHITE,
            blend: Blend::Normal,
            name: None,
            bounce: 0.0,
            drops_through: false,
            contacts: Contacts::default(),
            ground_tilt: 0.0,
            layer: layer_id,
            position: DVec2::ZERO,
            velocity: DVec2::ZERO,
            stride: DVec2::ZERO,
            motion: None,
            rotation: 0.0,
            serial: self.last_serial,
            guid: None,
            object: None,
            animator: None,
            effects: None,
            lifetime: None,
            rig: None,
            topics: Topics::default(),
            is_entity: false,
            removed: false,
        });
        layer.sprites.push(id);
        scene.sprites.push(id);
        self.share_fate(id.into(), layer_id.into());
        Ok(id)
    }

    pub fn announce_sprite(&mut self, id: SpriteId) {
        self.events.raise(self.game_topics, id.into(), Happening::SpriteCreated);
    }

    /// Teleports a sprite to a grid position.
    #[inline]
    pub fn place_sprite(&mut self, id: SpriteId, position: DVec2) {
        let sprite = &mut self.sprites[id];
        let to = within_limits(position);
        let from = std::mem::replace(&mut sprite.position, to);
        if from != to {
            self.events.raise(sprite.topics, id.into(), Happening::Moved { from, to });
            if sprite.rig.is_some() {
                self.follow_pose(id);
            }
        }
    }

    /// Teleports a sprite by world pixels.
    pub fn shift_sprite(&mut self, id: SpriteId, pixels: DVec2) {
        let sprite = &self.sprites[id];
        self.place_sprite(id, self.layers[sprite.layer].grid.moved_by_pixels(sprite.position, pixels));
    }

    /// Teleports a sprite so that its centre is at a world point.
    pub fn center_sprite(&mut self, id: SpriteId, center: DVec2) {
        let sprite = &self.sprites[id];
        let grid = &self.layers[sprite.layer].grid;
        self.place_sprite(id, grid.unproject(center - sprite.shape(grid).center()));
    }
}
