//! Has the engine draw a scene and its sprites, and tells it only what has changed since the last frame.

use super::art::color_image;
use super::canvas::Canvas;
use crate::documents::cells::Cells;
use crate::documents::member::Member;
use crate::documents::scene::Scene;
use crate::documents::shared::Shared;
use crate::documents::sprites::{Group, Sprite};
use crate::project::Project;
use egui::{Color32, Rect, TextureHandle, TextureOptions, pos2};
use glam::{DVec2, UVec2};
use gondwana_formats::{Located, SceneDef, limits};
use gondwana_runtime::internal::Preview;
use gondwana_runtime::{Area, CellContents, LayerId, Piece, SpriteId};
use std::collections::HashMap;
use std::time::Duration;

/// Grid lines closer than this would hide the tiles.
const LEAST_GRID_PIXELS: f64 = 6.0;
const ANIMATION_PERIOD: Duration = Duration::from_millis(33);
/// After a longer pause, animations go on from where they were.
const LONGEST_STEP: f64 = 0.25;

/// What is shown besides the definitions.
#[derive(Clone, Default, PartialEq)]
pub struct Look {
    /// For each layer.
    pub shown: Vec<bool>,
    pub grid_on: Option<usize>,
    pub shows_bodies: bool,
}

pub struct Stage {
    pub preview: Preview,
    art_version: u64,
    outline: Option<Shared<SceneDef>>,
    layers: Vec<(LayerId, Cells)>,
    sprites: Vec<(Sprite, Option<SpriteId>)>,
    bounds: Area,
    /// The first thing that could not be shown.
    pub trouble: Option<String>,
    /// What the texture was drawn for. Nothing once the world has changed.
    drawn: Option<(UVec2, DVec2, f64, Look)>,
    texture: Option<TextureHandle>,
    animated_at: f64,
}

impl Stage {
    fn new(project: &Project) -> Self {
        Self {
            preview: Preview::new(project.catalog.clone(), &project.config, project.font),
            art_version: project.art_version,
            outline: None,
            layers: Vec::new(),
            sprites: Vec::new(),
            bounds: Area::default(),
            trouble: None,
            drawn: None,
            texture: None,
            animated_at: 0.0,
        }
    }

    /// The stage in `slot`, made anew if any art has changed.
    pub fn current<'a>(slot: &'a mut Option<Self>, project: &Project) -> &'a mut Self {
        slot.take_if(|stage| stage.art_version != project.art_version);
        slot.get_or_insert_with(|| Self::new(project))
    }

    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// For when its world has been changed directly.
    pub fn redraw(&mut self) {
        self.drawn = None;
    }

    pub fn show_scene(&mut self, scene: &Scene) {
        let outline = Some(Shared::new(scene.outline()));
        if self.outline != outline {
            self.outline = outline;
            self.open(scene);
        }
        for ((id, shown), layer) in self.layers.iter_mut().zip(&scene.layers) {
            let (grid, mut made) = (*self.preview.world.layers[*id].grid(), HashMap::new());
            layer.cells.each_change(shown, |cell, tile| {
                let Some(index) = grid.index_of(cell.as_i64vec2()) else { return };
                let contents = made.entry(tile.map(Shared::address)).or_insert_with(|| {
                    let contents = tile.map_or(Ok(CellContents::default()), |tile| self.preview.cell(*id, tile));
                    contents.map_err(|why| self.trouble = self.trouble.take().or(Some(why))).unwrap_or_default()
                });
                self.preview.world.replace_cells(*id, [index].into_iter(), contents);
                self.drawn = None;
            });
            *shown = layer.cells.clone();
        }
    }

    fn open(&mut self, scene: &Scene) {
        let def = scene.outline();
        // The engine takes only what is valid.
        let [faults, _] = Member::Scene(Scene::of(def.clone())).validate();
        let def = if faults.is_empty() { def } else { SceneDef::default() };
        let opened = self.preview.open(&Located { file: String::new(), def: def.into() });
        self.trouble = faults.into_iter().next().or(opened.clone().err());
        self.layers = opened.into_iter().flatten().map(|id| (id, Cells::default())).collect();
        self.bounds = self.preview.world.scene_bounds(self.preview.world.open_scene()).unwrap_or(self.bounds);
        (self.sprites, self.drawn) = (Vec::new(), None);
    }

    pub fn show_sprites(&mut self, sprites: Vec<Sprite>) {
        if sprites.iter().eq(self.sprites.iter().map(|(sprite, _)| sprite)) {
            return;
        }
        // All are made again, since the order in which they are made settles ties in depth.
        self.preview.remove_sprites(self.sprites.drain(..).filter_map(|(_, id)| id));
        let mut trouble = None;
        for sprite in sprites {
            let id = self.add_sprite(&sprite).map_err(|why| trouble = trouble.take().or(Some(why))).ok();
            self.sprites.push((sprite, id));
        }
        (self.trouble, self.drawn) = (trouble.or(self.trouble.take().filter(|_| self.layers.is_empty())), None);
    }

    fn add_sprite(&mut self, sprite: &Sprite) -> Result<SpriteId, String> {
        let world = &self.preview.world;
        let layer = world
            .find_layer(world.open_scene(), &sprite.layer)
            .ok_or_else(|| format!("There is no layer '{}'.", sprite.layer))?;
        let mut alone = Group::of(gondwana_formats::SpriteGroupDef { key: "alone".into(), ..Default::default() });
        alone.sprites.push(sprite.clone());
        let [faults, _] = Member::Sprites(alone).validate();
        faults.into_iter().next().map_or(Ok(()), Err)?;
        self.preview.add_sprite(layer, sprite).or_else(|why| {
            // With no picture it still has its bounds.
            let bare = gondwana_formats::SpriteDef {
                frame: None,
                animation: None,
                start_animation: false,
                ..(**sprite).clone()
            };
            self.preview.add_sprite(layer, &bare).map_err(|_| why)
        })
    }

    /// That of the sprite at this place among those last shown.
    pub fn sprite(&self, place: usize) -> Option<SpriteId> {
        self.sprites.get(place)?.1
    }

    /// Where a sprite is drawn, and where it collides.
    pub fn rects(&self, id: SpriteId) -> [Area; 2] {
        [self.preview.world.draw_rect(Piece::Sprite(id)), self.preview.world.collision_rect(Piece::Sprite(id))]
    }

    /// Runs the animations by the time that has passed.
    pub fn animate(&mut self, context: &egui::Context) {
        let (now, elapsed) = (context.time(), context.time() - self.animated_at);
        if self.preview.is_animated() {
            context.request_repaint_after(ANIMATION_PERIOD);
            self.preview.animate(if elapsed > LONGEST_STEP { 0.0 } else { elapsed });
            self.drawn = None;
        }
        self.animated_at = now;
    }

    pub fn paint(&mut self, canvas: &Canvas, look: &Look) {
        let (rect, density) = (canvas.response.rect, canvas.painter.pixels_per_point());
        let size = (rect.size() * density).round();
        let size = UVec2::new(size.x as u32, size.y as u32).clamp(UVec2::ONE, UVec2::splat(limits::FRAME_SIDE as u32));
        let zoom = canvas.scale * f64::from(density);
        let wanted = Some((size, canvas.corner, zoom, look.clone()));
        if self.drawn != wanted {
            self.drawn = wanted;
            self.apply(look, zoom);
            self.preview.look(size, canvas.corner, zoom);
            match (self.preview.draw().map(color_image), &mut self.texture) {
                (Some(image), Some(texture)) => texture.set(image, TextureOptions::NEAREST),
                (Some(image), None) => {
                    self.texture = Some(canvas.painter.ctx().load_texture("stage", image, TextureOptions::NEAREST))
                }
                (None, _) => {}
            }
        }
        if let Some(texture) = &self.texture {
            canvas.painter.image(
                texture.id(),
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }

    fn apply(&mut self, look: &Look, zoom: f64) {
        let defs = self.outline.iter().flat_map(|outline| &outline.layers);
        for (place, ((id, _), def)) in self.layers.iter().zip(defs).enumerate() {
            let layer = &mut self.preview.world.layers[*id];
            let has_room = f64::from(def.tile[0].min(def.tile[1])) * zoom >= LEAST_GRID_PIXELS;
            layer.visible = look.shown.get(place).copied().unwrap_or(def.visible);
            layer.show_grid = has_room && (def.show_grid || look.grid_on == Some(place));
            layer.show_collision = has_room && (def.show_collision || look.shows_bodies);
        }
    }
}
