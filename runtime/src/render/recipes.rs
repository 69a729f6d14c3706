//! Pictures that are made from others. The painter makes them in software, unless the renderer is on a GPU: then the
//! store has only a blank for each, whose version stands for its recipe's, and the GPU makes it.

use super::reference::draw_reference_on;
use super::software::Workshop;
use super::{DisplayList, PictureId, Pictures};
use crate::assets::shader::Program;
use glam::UVec2;
use gondwana_formats::Pixel;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

pub(crate) enum Recipe {
    /// On a clear surface.
    Composed(DisplayList),
    Shaded(Shading),
}

/// One pass of a shader.
pub(crate) struct Shading {
    pub program: Arc<Program>,
    /// Both pictures are given as lying at (0, 0).
    pub uniforms: Vec<u32>,
    pub source: PictureId,
    pub image: Option<PictureId>,
    /// With the margin.
    pub size: UVec2,
}

impl Recipe {
    pub fn size(&self) -> UVec2 {
        match self {
            Self::Composed(list) => list.size,
            Self::Shaded(shading) => shading.size,
        }
    }

    pub fn ingredients(&self) -> Vec<PictureId> {
        match self {
            Self::Composed(list) => list.pictures().collect(),
            Self::Shaded(shading) => [shading.source].into_iter().chain(shading.image).collect(),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Recipes(Arc<FxHashMap<PictureId, Arc<Recipe>>>);

impl Recipes {
    pub fn set(&mut self, id: PictureId, recipe: Option<Recipe>) {
        match recipe {
            Some(recipe) => drop(Arc::make_mut(&mut self.0).insert(id, recipe.into())),
            None if self.0.contains_key(&id) => drop(Arc::make_mut(&mut self.0).remove(&id)),
            None => {}
        }
    }

    /// Those that a list needs, each after its ingredients. What `is_made` needs nothing more.
    pub fn needed_by(
        &self,
        list: &DisplayList,
        mut is_made: impl FnMut(PictureId) -> bool,
    ) -> Vec<(PictureId, &Recipe)> {
        let (mut needed, mut seen) = (Vec::new(), FxHashSet::default());
        let mut waiting = Vec::from_iter(list.pictures().take_while(|_| !self.0.is_empty()).map(|id| (id, false)));
        while let Some((id, has_ingredients)) = waiting.pop() {
            let Some(recipe) = self.0.get(&id) else { continue };
            if has_ingredients {
                needed.push((id, &**recipe));
            } else if seen.insert(id) && !is_made(id) {
                waiting.push((id, true));
                waiting.extend(recipe.ingredients().into_iter().map(|id| (id, false)));
            }
        }
        needed
    }

    /// Puts what a list needs in the place of its blanks, slowly, for when the GPU has failed.
    pub fn realize(&self, list: &DisplayList, pictures: &mut Pictures) {
        let mut workshop = Workshop::new(Some(1));
        for (id, recipe) in self.needed_by(list, |id| pictures.get(id).is_none()) {
            let image = match recipe {
                Recipe::Composed(list) => draw_reference_on(list, pictures, Pixel::CLEAR),
                Recipe::Shaded(shading) => workshop.shade(shading, pictures),
            };
            let whole = image.rect();
            pictures.replace(id, image.into(), whole);
        }
    }
}
