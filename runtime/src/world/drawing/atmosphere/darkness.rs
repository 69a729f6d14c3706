//! Darkness, and the reveal sources that cut holes in it.

use super::{AtmosphereKind, Drawing, Falloff, Light, LightGroup};
use crate::{Area, Arena, Digest, DrawingId, LayerId, Result, Surface, World};
use glam::DVec2;
use gondwana_formats::Color;

#[derive(Clone, Debug, PartialEq)]
pub struct Darkness {
    pub color: Color,
    pub falloff: Falloff,
    /// On a view: the layer in whose pixels its untracked sources are. With none, one of parallax 1.
    pub layer: Option<LayerId>,
    /// Some may have been removed.
    pub(crate) sources: Vec<DrawingId>,
}

impl Darkness {
    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.add((self.color, self.layer));
        digest.numbers(self.falloff.numbers());
    }
}

/// How a reveal source's radius and intensity come from its light's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracking {
    pub radius_scale: f64,
    pub intensity_scale: f64,
    pub follow_intensity: bool,
}

impl Default for Tracking {
    fn default() -> Self {
        Self { radius_scale: 1.0, intensity_scale: 1.0, follow_intensity: true }
    }
}

impl Tracking {
    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.numbers([self.radius_scale, self.intensity_scale]);
        digest.add(self.follow_intensity);
    }
}

/// One hole. It has the area of the light that it tracks, or else of its own drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct RevealSource {
    pub enabled: bool,
    pub intensity: f64,
    pub tracking: Tracking,
    darkness: DrawingId,
    light: Option<DrawingId>,
}

impl RevealSource {
    pub fn darkness(&self) -> DrawingId {
        self.darkness
    }

    pub fn light(&self) -> Option<DrawingId> {
        self.light
    }

    /// The bounds and the intensity of the hole, where `own` is the drawing that holds this source.
    pub fn hole(&self, own: &Drawing, drawings: &Arena<Drawing>) -> (Area, f64) {
        let model = self.light.and_then(|light| drawings.get(light)).unwrap_or(own);
        let Some(light) = Light::of(&model.content) else { return (own.area(), self.intensity) };
        let Tracking { radius_scale, intensity_scale, follow_intensity } = self.tracking;
        let lineage = || std::iter::successors(Some(model), |drawing| drawings.get(drawing.group()?));
        let intensity = match follow_intensity {
            _ if lineage().any(|drawing| !drawing.visible) => 0.0,
            true => lineage().fold(light.current_intensity(), |intensity, drawing| intensity * drawing.opacity),
            false => self.intensity,
        };
        let radii = model.size * (radius_scale / 2.0);
        (Area { min: model.position - radii, max: model.position + radii }, (intensity * intensity_scale).min(1.0))
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.add((self.enabled, self.darkness, self.light));
        digest.numbers([self.intensity]);
        self.tracking.digest(digest);
    }
}

impl World {
    pub fn add_darkness(&mut self, surface: Surface) -> DrawingId {
        let falloff = Falloff { inner: 0.2, midpoint: 0.62, strength: 0.45 };
        let darkness = Darkness { color: Color::BLACK, falloff, layer: None, sources: Vec::new() };
        let id = self.add_drawing(surface, darkness.into_content());
        (self.drawings[id].z, self.drawings[id].opacity) = (20_000, 190.0 / 255.0);
        id
    }

    pub fn add_reveal_source(&mut self, darkness: DrawingId) -> DrawingId {
        let source =
            RevealSource { enabled: true, intensity: 1.0, tracking: Tracking::default(), darkness, light: None };
        let id = self.add_owned(darkness, source);
        self.drawings[id].set_size(DVec2::splat(128.0));
        id
    }

    /// The source with which a darkness tracks a light.
    pub fn tracking_source(&self, darkness: DrawingId, light: DrawingId) -> Option<DrawingId> {
        self.owned_by(light).find(|&id| self.atmosphere(id).map(RevealSource::darkness) == Some(darkness))
    }

    /// Has a darkness track a light or a light group. A light has one source for it, which is returned.
    pub fn track(&mut self, darkness: DrawingId, target: DrawingId, tracking: Tracking) -> Result<Option<DrawingId>> {
        match (self.drawings[darkness].surface, self.drawings[target].surface) {
            (own, other) if own == other => {}
            (Surface::View(_), Surface::Layer(_)) => {}
            (Surface::Layer(_), _) => return Err("darkness on a layer tracks only the lights of that layer".into()),
            (Surface::View(_), _) => return Err("darkness on a view cannot track the lights of another view".into()),
        }
        let Some(group) = self.atmosphere::<LightGroup>(target) else {
            return Ok(Some(self.track_light(darkness, target, tracking)));
        };
        let others = group.trackers.iter().filter(|&&(other, _)| other != darkness && self.is_valid(other.into()));
        let trackers = others.copied().chain([(darkness, tracking)]).collect();
        if let Some(group) = self.atmosphere_mut::<LightGroup>(target) {
            group.trackers = trackers;
        }
        for light in self.owned_by(target).collect::<Vec<_>>() {
            self.track_light(darkness, light, tracking);
        }
        Ok(None)
    }

    pub(super) fn track_light(&mut self, darkness: DrawingId, light: DrawingId, tracking: Tracking) -> DrawingId {
        let id = self.tracking_source(darkness, light).unwrap_or_else(|| {
            let id = self.add_reveal_source(darkness);
            self.adopt(light, id);
            id
        });
        if let Some(source) = self.atmosphere_mut::<RevealSource>(id) {
            (source.light, source.tracking) = (Some(light), tracking);
        }
        id
    }

    /// Removes the source of a light, or those of a group's lights, now and to come.
    pub fn untrack(&mut self, darkness: DrawingId, target: DrawingId) {
        let lights = match self.atmosphere_mut::<LightGroup>(target) {
            Some(group) => {
                group.trackers.retain(|&(other, _)| other != darkness);
                self.owned_by(target).collect()
            }
            None => vec![target],
        };
        for light in lights {
            self.tracking_source(darkness, light).into_iter().for_each(|source| self.remove(source.into()));
        }
    }
}
