//! Particles, lights and darkness.
//!
//! Emitters, light groups and reveal sources show nothing themselves. They are kept as drawings all the same, which
//! gives them positions, following, lifetimes and removal.

mod darkness;
mod emitter;
mod light;
mod particle;
mod particles;

pub use darkness::{Darkness, RevealSource, Tracking};
pub use emitter::{Emitter, SpawnShape};
pub use light::{Falloff, Light, LightGroup};
pub use particle::Particle;
pub use particles::Particles;

use super::{Content, Drawing, DrawingId, Surface};
use crate::{Area, Digest, FrameId, Object, Piece, World};
use glam::DVec2;

/// One of the kinds of [`Atmosphere`].
pub trait AtmosphereKind: Sized {
    fn into_content(self) -> Content;
    fn of(content: &Content) -> Option<&Self>;
    fn of_mut(content: &mut Content) -> Option<&mut Self>;
}

macro_rules! kinds {
    ($($kind:ident),+) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Atmosphere { $($kind($kind)),+ }

        impl Atmosphere {
            pub(crate) fn digest(&self, digest: &mut Digest) {
                match self { $(Self::$kind(kind) => kind.digest(digest)),+ }
            }
        }

        $(impl AtmosphereKind for $kind {
            fn into_content(self) -> Content {
                Content::Atmosphere(Box::new(Atmosphere::$kind(self)))
            }

            fn of(content: &Content) -> Option<&Self> {
                let Content::Atmosphere(atmosphere) = content else { return None };
                if let Atmosphere::$kind(kind) = &**atmosphere { Some(kind) } else { None }
            }

            fn of_mut(content: &mut Content) -> Option<&mut Self> {
                let Content::Atmosphere(atmosphere) = content else { return None };
                if let Atmosphere::$kind(kind) = &mut **atmosphere { Some(kind) } else { None }
            }
        })+
    };
}

kinds!(Particles, Emitter, Light, LightGroup, Darkness, RevealSource);

impl Drawing {
    /// The rectangle that particles or darkness keep to, if they have been given one.
    pub fn given_area(&self) -> Option<Area> {
        self.size_is_given.then(|| self.area())
    }

    pub fn clear_size(&mut self) {
        (self.size, self.size_is_given) = (DVec2::ZERO, false);
    }

    /// Whether its position is its centre, and not its top-left.
    pub(crate) fn is_centered(&self) -> bool {
        matches!(self.atmosphere(), Some(Atmosphere::Light(_) | Atmosphere::Emitter(_) | Atmosphere::RevealSource(_)))
    }

    fn atmosphere(&self) -> Option<&Atmosphere> {
        if let Content::Atmosphere(atmosphere) = &self.content { Some(atmosphere) } else { None }
    }

    /// The frames that its particles show, or will.
    pub(crate) fn particle_frames(&self) -> impl Iterator<Item = FrameId> {
        let (own, live) = match self.atmosphere() {
            Some(Atmosphere::Particles(particles)) => (particles.frame, particles.live()),
            Some(Atmosphere::Emitter(emitter)) => (emitter.frame, &[][..]),
            _ => (None, &[][..]),
        };
        own.into_iter().chain(live.iter().filter_map(|particle| particle.frame))
    }
}

impl World {
    /// What a drawing holds, unless it is of another kind or has been swept.
    pub fn atmosphere<T: AtmosphereKind>(&self, id: DrawingId) -> Option<&T> {
        T::of(&self.drawings.get(id)?.content)
    }

    pub fn atmosphere_mut<T: AtmosphereKind>(&mut self, id: DrawingId) -> Option<&mut T> {
        T::of_mut(&mut self.drawings.get_mut(id)?.content)
    }

    /// Adds a drawing that goes when `owner` does, on the same surface.
    fn add_owned(&mut self, owner: DrawingId, kind: impl AtmosphereKind) -> DrawingId {
        let id = self.add_drawing(self.drawings[owner].surface, kind.into_content());
        self.adopt(owner, id);
        id
    }

    fn adopt(&mut self, owner: DrawingId, id: DrawingId) {
        let mut owned = self.owned_mut(owner).map(std::mem::take).unwrap_or_default();
        // Forgetting the removed only when the list would grow keeps the cost of each addition constant.
        if owned.len() == owned.capacity() {
            owned.retain(|&other| self.is_valid(other.into()));
            owned.reserve(owned.len());
        }
        owned.push(id);
        if let Some(place) = self.owned_mut(owner) {
            *place = owned;
        }
        self.share_fate(id.into(), owner.into());
    }

    fn owned_mut(&mut self, id: DrawingId) -> Option<&mut Vec<DrawingId>> {
        let Content::Atmosphere(atmosphere) = &mut self.drawings[id].content else { return None };
        match &mut **atmosphere {
            Atmosphere::Particles(Particles { emitters: owned, .. })
            | Atmosphere::Light(Light { sources: owned, .. })
            | Atmosphere::LightGroup(LightGroup { lights: owned, .. })
            | Atmosphere::Darkness(Darkness { sources: owned, .. }) => Some(owned),
            Atmosphere::Emitter(_) | Atmosphere::RevealSource(_) => None,
        }
    }

    /// What goes when a drawing does, oldest first: the emitters of particles, the lights of a light group, and the
    /// reveal sources of a darkness or a light.
    pub fn owned_by(&self, id: DrawingId) -> impl Iterator<Item = DrawingId> {
        let owned = match self.drawings.get(id).and_then(Drawing::atmosphere) {
            Some(
                Atmosphere::Particles(Particles { emitters: owned, .. })
                | Atmosphere::Light(Light { sources: owned, .. })
                | Atmosphere::LightGroup(LightGroup { lights: owned, .. })
                | Atmosphere::Darkness(Darkness { sources: owned, .. }),
            ) => &owned[..],
            _ => &[],
        };
        owned.iter().copied().filter(|&id| self.is_valid(id.into()))
    }

    /// From the point at which an object is followed to its centre, in pixels.
    pub(crate) fn offset_to_center(&self, target: Object) -> Option<DVec2> {
        let (area, layer, cell) = match target {
            Object::Sprite(id) => {
                (self.draw_rect(Piece::Sprite(id)), self.sprites[id].layer, self.sprites[id].position)
            }
            Object::Composite(id) => {
                (self.composite_rect(id)?, self.composites[id].layer()?, self.composite_position(id))
            }
            Object::Drawing(id) => return Some(self.drawings[id].area().center() - self.drawings[id].position),
            _ => return None,
        };
        Some(area.center() - self.layers[layer].grid.anchor(cell))
    }

    /// The seconds that pass this tick for something that began in the tick `began`, or nothing while it is frozen.
    fn dt_since(&self, began: u64, surface: Surface) -> Option<f64> {
        self.surface_dt(surface).filter(|_| began != self.tick)
    }
}
