//! What few sprites have: a pivot, a scale, a body that turns, shaders, a parent or children.

use super::{Sprite, SpriteId};
use crate::assets::library::{BodyShape, Library};
use crate::base::digest::Digest;
use crate::base::geometry::{Area, Outline, rotor, wrap_into};
use crate::{Result, World};
use glam::{BVec2, DVec2, dvec2};
use gondwana_formats::{Rect, Transform};
use std::sync::Arc;

#[derive(Clone)]
pub struct Rig {
    /// From the picture's top-left, before any flip. With none it is the centre.
    pub pivot: Option<DVec2>,
    pub scale: DVec2,
    pub rotates_body: bool,
    /// In degrees, if it has been set.
    pub max_slope: Option<f64>,
    /// From the parent's pivot to its own, before the parent's bearing.
    pub offset: DVec2,
    pub is_behind: bool,
    /// Counts only while its shape is [`BodyShape::OWN`].
    pub(crate) outline: Option<Arc<Outline>>,
    /// Whether it is one of a map's shapes, which like a tile is met from the layers to which its own is solid.
    pub(crate) is_map_shape: bool,
    pub(crate) shaders: Vec<crate::world::shaders::ShaderId>,
    pub(super) parent: Option<SpriteId>,
    pub(super) children: Vec<SpriteId>,
    /// The parent's.
    pub(super) inherited: Bearing,
    /// Where its parent last put it. Whatever has moved it since has changed its offset.
    pub(super) placed_at: DVec2,
}

static PLAIN: Rig = Rig {
    pivot: None,
    scale: DVec2::ONE,
    rotates_body: false,
    max_slope: None,
    offset: DVec2::ZERO,
    is_behind: false,
    outline: None,
    is_map_shape: false,
    shaders: Vec::new(),
    parent: None,
    children: Vec::new(),
    inherited: Bearing::UPRIGHT,
    placed_at: DVec2::ZERO,
};

impl Rig {
    /// Of one sprite, and with those of its ancestors.
    pub const LARGEST_SCALE: f64 = 1e6;

    pub(crate) fn is_plain(&self) -> bool {
        self.settings() == PLAIN.settings()
            && self.outline.is_none()
            && self.shaders.is_empty()
            && self.parent.is_none()
            && self.children.is_empty()
    }

    fn settings(&self) -> ([Option<[u64; 2]>; 3], Option<u64>, [bool; 3]) {
        let pairs = [self.pivot, Some(self.scale), Some(self.offset)];
        let pairs = pairs.map(|pair| pair.map(|pair| (pair + 0.0).to_array().map(f64::to_bits)));
        (pairs, self.max_slope.map(f64::to_bits), [self.rotates_body, self.is_behind, self.is_map_shape])
    }

    pub(crate) fn digest(&self, digest: &mut Digest) {
        let (pairs, slope, flags) = self.settings();
        pairs.into_iter().flatten().flatten().chain(slope).for_each(|bits| digest.add(bits));
        flags.into_iter().for_each(|flag| digest.add(flag));
        digest.add((self.parent, self.outline.as_ref().map(|outline| outline.digest)));
    }

    /// The same, for a sprite with no family.
    pub(super) fn alone(&self) -> Self {
        Self { parent: None, children: Vec::new(), shaders: Vec::new(), inherited: Bearing::UPRIGHT, ..self.clone() }
    }
}

/// How a sprite lies, with all that it takes from its ancestors. It is flipped, then scaled, then turned.
#[derive(Clone, Copy)]
pub(crate) struct Bearing {
    flip: BVec2,
    pub scale: DVec2,
    pub rotation: f64,
    pub is_visible: bool,
}

impl Bearing {
    pub const UPRIGHT: Self = Self { flip: BVec2::FALSE, scale: DVec2::ONE, rotation: 0.0, is_visible: true };

    pub fn flips(self) -> Transform {
        Self::transform_of(self.flip)
    }

    /// With those of a negative scale.
    pub fn shown_flips(self) -> Transform {
        Self::transform_of(self.flip ^ self.scale.cmplt(DVec2::ZERO))
    }

    fn transform_of(flip: BVec2) -> Transform {
        [Transform::Identity, Transform::FlipHorizontal, Transform::FlipVertical, Transform::Rotate180]
            [flip.bitmask() as usize]
    }

    /// From a vector in the sprite's own picture to one in the world.
    pub fn carry(self, vector: DVec2) -> DVec2 {
        self.spread(DVec2::select(self.flip, -vector, vector))
    }

    /// Undoes [`Bearing::carry`], as far as a scale of 0 allows.
    pub fn carry_back(self, vector: DVec2) -> DVec2 {
        let scaled = rotor(-self.rotation).rotate(vector) / DVec2::select(self.flip, -self.scale, self.scale);
        DVec2::select(scaled.is_finite_mask(), scaled, DVec2::ZERO)
    }

    fn spread(self, vector: DVec2) -> DVec2 {
        if self.rotation == 0.0 { vector * self.scale } else { rotor(self.rotation).rotate(vector * self.scale) }
    }

    /// Where an area of the flipped picture goes before it is turned about its own centre.
    pub fn place(self, area: Area, pivot: DVec2) -> Area {
        let size = area.size() * self.scale.abs();
        Area::new(pivot + self.spread(area.center() - pivot) - size / 2.0, size)
    }
}

impl Sprite {
    #[doc(hidden)]
    #[inline]
    pub fn rig(&self) -> &Rig {
        self.rig.as_deref().unwrap_or(&PLAIN)
    }

    pub(crate) fn rig_mut(&mut self) -> &mut Rig {
        self.rig.get_or_insert_with(|| Box::new(PLAIN.clone()))
    }

    pub(crate) fn outline<'a>(&'a self, library: &'a Library) -> Option<&'a Arc<Outline>> {
        match self.figure.collider.shape {
            BodyShape::OWN => self.rig().outline.as_ref(),
            shape => library.outline(shape),
        }
    }

    pub(crate) fn bearing(&self) -> Bearing {
        let (rig, largest) = (self.rig(), DVec2::splat(Rig::LARGEST_SCALE));
        let Bearing { flip, scale, rotation, is_visible } = rig.inherited;
        let is_mirrored = flip.x ^ flip.y ^ (scale.x < 0.0) ^ (scale.y < 0.0);
        Bearing {
            flip: flip ^ BVec2::new(self.flip_x, self.flip_y),
            scale: (scale * rig.scale).clamp(-largest, largest),
            rotation: wrap_into(rotation + if is_mirrored { -self.rotation } else { self.rotation }, 360.0),
            is_visible: is_visible && self.figure.visible,
        }
    }

    /// In pixels from the picture's top-left.
    #[doc(hidden)]
    pub fn pivot(&self) -> DVec2 {
        self.rig().pivot.unwrap_or(self.size.as_dvec2() / 2.0)
    }

    /// The draw rectangle as its scale and pivot leave it, before it is turned about its own centre.
    #[inline]
    pub(crate) fn shown_rect(&self, grid: &crate::Grid) -> Area {
        let rect = self.rect(grid);
        if self.rig.is_none() {
            return rect;
        }
        self.bearing().place(rect, rect.min + self.pivot_as_borne(self.bearing()))
    }

    /// From the draw rectangle's top-left. It stays on the same pixel of a picture that is flipped.
    pub(crate) fn pivot_as_borne(&self, bearing: Bearing) -> DVec2 {
        DVec2::select(bearing.flip, self.size.as_dvec2() - self.pivot(), self.pivot())
    }

    /// Points away from the ground that it is on.
    #[doc(hidden)]
    pub fn ground_normal(&self) -> Option<DVec2> {
        self.contacts.ground.then(|| dvec2(self.ground_tilt, -(1.0 - self.ground_tilt * self.ground_tilt).sqrt()))
    }

    #[doc(hidden)]
    pub fn max_slope(&self) -> f64 {
        self.rig().max_slope.unwrap_or(crate::world::collision::USUAL_MAX_SLOPE)
    }
}

impl World {
    #[doc(hidden)]
    pub fn edit_rig(&mut self, id: SpriteId, edit: impl FnOnce(&mut Rig)) {
        self.take_in_move(id);
        edit(self.sprites[id].rig_mut());
        self.pose_family(id);
        self.sprites[id].rig.take_if(|rig| rig.is_plain());
    }

    /// The least upright area around a slice of a sprite's frame, as that is shown.
    #[doc(hidden)]
    pub fn slice(&mut self, id: SpriteId, name: &str) -> Result<Option<Area>> {
        let sprite = &self.sprites[id];
        let Some(frame) = sprite.figure.frame else { return Ok(None) };
        let Some(Rect { x, y, w, h }) = self.library.slice(frame, name)? else { return Ok(None) };
        let (bearing, stretch) = (sprite.bearing(), sprite.size.as_dvec2() / self.library[frame].size.as_dvec2());
        let pivot = sprite.rect(&self.layers[sprite.layer].grid).min + sprite.pivot_as_borne(bearing);
        let slice = Area::new(dvec2(x.into(), y.into()), dvec2(w.into(), h.into()));
        Ok(Some(slice.mapped(|point| pivot + bearing.carry(point * stretch - sprite.pivot()))))
    }
}
