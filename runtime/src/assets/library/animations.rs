//! Animation cycles, found by a name that ignores case.

use super::{FrameId, Library, fault_in};
use crate::Result;
use gondwana_formats::{AnimationDef, CycleType, Located, unknown_name};
use rustc_hash::FxHashSet;
use std::ops::Index;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnimationId(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    pub name: String,
    /// Each frame with its time in seconds. Never empty.
    pub frames: Vec<(FrameId, f64)>,
    pub mode: CycleType,
    /// The cycle that follows, which need not exist until this one is played.
    pub next: Option<String>,
    pub hide_on_end: bool,
}

impl Animation {
    /// The seconds until it ends or is back where it began.
    pub fn duration(&self) -> f64 {
        let sum = |frames: &[(FrameId, f64)]| frames.iter().map(|(_, time)| time).sum::<f64>();
        let inner = self.frames.get(1..self.frames.len() - 1).unwrap_or_default();
        sum(&self.frames) + if self.mode == CycleType::PingPong { sum(inner) } else { 0.0 }
    }
}

impl Index<AnimationId> for Library {
    type Output = Animation;

    #[inline]
    fn index(&self, id: AnimationId) -> &Animation {
        &self.animations[id.0 as usize]
    }
}

impl Library {
    /// Adds a cycle, or replaces the one of that name wherever it is playing.
    pub fn define_animation(&mut self, mut animation: Animation) -> Result<AnimationId> {
        if animation.frames.is_empty() {
            return Err(format!("animation '{}' needs at least one frame", animation.name));
        }
        let key = animation.name.to_lowercase();
        animation.next.take_if(|next| next.to_lowercase() == key);
        let id = *self.animation_names.entry(key).or_insert(AnimationId(self.animations.len() as u32));
        self.animation_files.remove(&id.0);
        match self.animations.get_mut(id.0 as usize) {
            Some(old) => {
                if old.next != animation.next {
                    self.linked_animations = FxHashSet::default();
                }
                *old = animation;
            }
            None => self.animations.push(animation),
        }
        Ok(id)
    }

    /// The cycle of this name, with every cycle that follows it loaded too.
    pub fn animation(&mut self, name: &str) -> Result<AnimationId> {
        let first = self.load_animation(name)?;
        self.load_animations_after(first).map(|()| first)
    }

    /// Loads every cycle that follows one, so that a broken link shows before it is reached.
    pub fn load_animations_after(&mut self, mut last: AnimationId) -> Result<()> {
        let mut passed = FxHashSet::default();
        while !self.linked_animations.contains(&last.0)
            && let Some(next) = self[last].next.clone().filter(|_| passed.insert(last.0))
        {
            last = self.load_animation(&next).map_err(|message| self.broken_link(last, &message))?;
        }
        self.linked_animations.extend(passed);
        Ok(())
    }

    fn broken_link(&mut self, from: AnimationId, message: &str) -> String {
        let Animation { name, next, .. } = &self.animations[from.0 as usize];
        let message = format!("the animation after '{name}': {message}");
        // A script may have replaced the file's cycle with one that has another link.
        match self.catalog.animation(name) {
            Ok(Located { file, def }) if def.next == *next => fault_in(&file, &def.extra, message),
            _ => message,
        }
    }

    /// The class and custom properties of the Tiled tile that a cycle belongs to.
    pub(crate) fn custom_of(&self, id: AnimationId) -> Option<std::sync::Arc<gondwana_formats::Custom>> {
        self.animation_files.get(&id.0)?.def.map().cloned()
    }

    pub(crate) fn animation_after(&self, id: AnimationId) -> Option<AnimationId> {
        self.animation_names.get(&self[id].next.as_ref()?.to_lowercase()).copied()
    }

    fn load_animation(&mut self, name: &str) -> Result<AnimationId> {
        let names = &self.animation_names;
        if let Some(&id) = names.get(name).or_else(|| names.get(&name.to_lowercase())) {
            return Ok(id);
        }
        let found = self.catalog.animation(name).map_err(|faults| faults.to_string());
        let found = found.map_err(|message| match self.animations.is_empty() || self.catalog.has_animation(name) {
            true => message,
            // The catalog cannot offer the cycles that scripts made.
            false => {
                let loaded = self.animations.iter().map(|animation| animation.name.clone());
                unknown_name("animation", name, loaded.chain(self.catalog.animation_names()))
            }
        })?;
        // It may have been asked for by its folder or path.
        if let Some(&id) = self.animation_names.get(&found.def.key.to_lowercase())
            && self.animation_files.get(&id.0).is_some_and(|loaded| loaded.file == found.file)
        {
            return Ok(id);
        }
        let animation = self.build_animation(&found)?;
        let id = self.define_animation(animation)?;
        self.animation_files.insert(id.0, found);
        Ok(id)
    }

    /// Adds a room's cycle, or replaces the one of its name if that differs.
    pub(crate) fn share_animation(&mut self, def: &std::sync::Arc<AnimationDef>) -> Result<()> {
        // With no file, no reload looks for it in the catalog.
        let found = Located { file: String::new(), def: def.clone() };
        let animation = self.build_animation(&found)?;
        let id = self.define_animation(animation)?;
        self.animation_files.insert(id.0, found);
        Ok(())
    }

    pub(super) fn build_animation(&mut self, Located { file, def }: &Located<AnimationDef>) -> Result<Animation> {
        let frames = def.frames.iter().enumerate().map(|(index, step)| match self.referenced_frame(&step.frame) {
            Ok(frame) => Ok((frame, step.duration.unwrap_or(def.frame_time))),
            Err(message) => {
                Err(fault_in(file, &def.extra, format!("animation '{}', Frames[{index}]: {message}", def.key)))
            }
        });
        let frames = frames.collect::<Result<_>>()?;
        Ok(Animation {
            name: def.key.clone(),
            frames,
            mode: def.mode,
            next: def.next.clone(),
            hide_on_end: def.hide_on_end,
        })
    }
}
