//! A world that shows definitions while they are being edited. It animates, and nothing in it moves or collides.

use crate::render::{Backbuffer, SoftwareBackbuffer, SoftwareOptions};
use crate::{CameraBounds, CellContents, LayerId, Painter, Result, Scene, SpriteId, World};
use glam::{DVec2, UVec2};
use gondwana_formats::{AnimationDef, Catalog, Color, GameConfig, Image, Located, Rect, SceneDef, SpriteDef, TileDef};

/// Fainter than a game's, since one works under it all day.
const GRID_LINE: Color = Color::new(160, 170, 190, 56);

pub struct Preview {
    pub world: World,
    painter: Painter,
    backbuffer: SoftwareBackbuffer,
}

impl Preview {
    pub fn new(catalog: Catalog, config: &GameConfig, font: &'static [u8]) -> Self {
        let mut world = World::new(catalog.files().clone(), config, font, 0);
        world.library.catalog = catalog;
        let view = world.main_view();
        world.views[view].camera.bounds = CameraBounds::Free;
        let painter = Painter { grid_line: Some(GRID_LINE), ..Painter::default() };
        Self { world, painter, backbuffer: SoftwareBackbuffer::new(SoftwareOptions::default()) }
    }

    /// Shows a valid scene in place of the last, and gives its layers. After a fault, it shows none.
    pub fn open(&mut self, scene: &Located<SceneDef>) -> Result<Vec<LayerId>> {
        let world = &mut self.world;
        let id = world.scenes.insert(Scene::default());
        let old = std::mem::replace(&mut world.open_scene, id);
        world.discard(old.into());
        let filled = world.fill_scene(id, scene, &[]);
        let layers = Vec::from_iter(world.layers_of(id).map(|(layer, _)| layer));
        filled.inspect_err(|_| layers.iter().for_each(|&layer| world.discard(layer.into()))).map(|()| layers)
    }

    /// What a tile puts in a cell. Its animation is in step with those that are there.
    pub fn cell(&mut self, layer: LayerId, tile: &TileDef) -> Result<CellContents> {
        match tile.start_animation {
            true => self.world.defined_cell(layer, tile),
            false => self.world.defined_cell(layer, &TileDef { animation: None, ..tile.clone() }),
        }
    }

    pub fn add_sprite(&mut self, layer: LayerId, sprite: &SpriteDef) -> Result<SpriteId> {
        self.world.add_defined_sprite_on(layer, sprite)
    }

    pub fn remove_sprites(&mut self, sprites: impl Iterator<Item = SpriteId>) {
        sprites.for_each(|id| self.world.remove(id.into()));
        while self.world.announce_removals() {}
        self.world.sweep();
    }

    /// Takes the place of any animation that has its key.
    pub fn define_animation(&mut self, animation: AnimationDef) -> Result<()> {
        self.world.library.share_animation(&animation.into())
    }

    /// Whether anything in it is playing an animation.
    pub fn is_animated(&self) -> bool {
        let world = &self.world;
        let plays =
            |&id: &SpriteId| world.sprites.get(id).and_then(|it| it.animator.as_ref()).is_some_and(|it| it.playing);
        world
            .layers_of(world.open_scene)
            .any(|(_, layer)| !layer.tiles.animators.is_empty() || layer.sprites.iter().any(plays))
    }

    pub fn animate(&mut self, seconds: f64) {
        self.world.tick += 1;
        self.world.step_animations(seconds);
    }

    /// Makes the frame `size` pixels, with the world point `corner` at its top-left.
    pub fn look(&mut self, size: UVec2, corner: DVec2, zoom: f64) {
        self.world.screen = size;
        let view = self.world.main_view();
        let view = &mut self.world.views[view];
        (view.rect, view.zoom, view.camera.position) = (Rect::new(0, 0, size.x as i32, size.y as i32), zoom, corner);
    }

    /// The frame, if it differs from the last.
    pub fn draw(&mut self) -> Option<&Image> {
        let report = self.painter.draw(&mut self.world, Default::default(), &mut self.backbuffer);
        (report.redrawn_pixels > 0).then(|| self.backbuffer.frame())
    }
}
