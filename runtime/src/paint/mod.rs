//! Turns the world into a display list: culls, orders and projects. Its cost follows what is visible, apart from one
//! test for each sprite.

mod atmosphere;
mod blocks;
mod bodies;
mod drawings;
mod entities;
mod images;
mod inheritance;
mod instances;
mod lens;
mod mixing;
mod mosaics;
mod order;
mod overlays;
mod rasters;
mod shapes;
mod sprites;
mod text;
mod tiles;
mod turning;
mod views;
mod window;

use crate::assets::raster::Fonts;
use crate::render::{DisplayList, Item};
use crate::{Arena, Drawing, Layer, LayerId, Library, Sprite, ViewId, World};
use gondwana_formats::{Filter, Rect};
use lens::Lens;
use order::DrawOrder;
use rasters::Rasters;

/// For all the text, shapes and the like that are kept as pictures.
const MOST_RASTERISED_BYTES: usize = 1 << 30;

/// Keeps the memory and the rasterised pictures that one frame can hand to the next. It belongs to one world.
#[derive(Default)]
pub struct Painter {
    list: DisplayList,
    order: DrawOrder,
    rasters: Rasters,
    atmosphere: atmosphere::AtmosphereMemory,
    mosaics: mosaics::Mosaics,
    mixers: mixing::Mixers,
    tiles: tiles::TilePlan,
    blocks: blocks::BlockMemory,
    views: Vec<(i32, usize, ViewId)>,
    layers: Vec<(i32, usize, LayerId)>,
    /// Outlines the bodies of every layer.
    pub show_collision: bool,
}

/// What painting a layer or a view reads and writes.
struct Canvas<'a> {
    list: &'a mut DisplayList,
    order: &'a mut DrawOrder,
    rasters: &'a mut Rasters,
    atmosphere: &'a mut atmosphere::AtmosphereMemory,
    mosaics: &'a mut mosaics::Mosaics,
    mixers: &'a mut mixing::Mixers,
    notices: &'a mut crate::base::notices::Notices,
    instances: &'a Arena<crate::Instance>,
    tiles: &'a mut tiles::TilePlan,
    blocks: &'a mut blocks::BlockMemory,
    library: &'a mut Library,
    fonts: &'a mut Fonts,
    sprites: &'a Arena<Sprite>,
    entities: &'a crate::world::entity::Entities,
    drawings: &'a Arena<Drawing>,
    layers: &'a Arena<Layer>,
    views: &'a Arena<crate::View>,
    open_scene: crate::SceneId,
    filter: Filter,
    show_collision: bool,
}

impl Painter {
    /// The frame last painted.
    pub fn last_list(&self) -> &DisplayList {
        &self.list
    }

    /// The present frame. The world changes only in the pictures that it stores.
    pub fn paint(&mut self, world: &mut World) -> &DisplayList {
        self.blocks.begin_frame(&mut self.list);
        self.list.reset(world.screen, world.scenes[world.open_scene].background.unwrap_or(world.background));
        self.views.clear();
        self.views.extend(world.live_views().enumerate().map(|(age, id)| (world.views[id].z, age, id)));
        self.views.sort_unstable();
        self.layers.clear();
        let layers = world
            .layers_of(world.open_scene)
            .enumerate()
            .filter(|(_, (_, layer))| layer.visible && layer.opacity > 0.0 && !layer.is_annex);
        self.layers.extend(layers.map(|(age, (id, layer))| (layer.z, age, id)));
        self.layers.sort_unstable();

        let screen = Rect::new(0, 0, world.screen.x as i32, world.screen.y as i32);
        let mut canvas = Canvas {
            list: &mut self.list,
            order: &mut self.order,
            rasters: &mut self.rasters,
            atmosphere: &mut self.atmosphere,
            mosaics: &mut self.mosaics,
            mixers: &mut self.mixers,
            notices: &mut world.notices,
            instances: &world.instances,
            tiles: &mut self.tiles,
            blocks: &mut self.blocks,
            library: &mut world.library,
            fonts: &mut world.fonts,
            sprites: &world.sprites,
            entities: &world.entities,
            drawings: &world.drawings,
            layers: &world.layers,
            views: &world.views,
            open_scene: world.open_scene,
            filter: world.filter,
            show_collision: self.show_collision,
        };
        for view in self.views.iter().map(|&(_, _, id)| &world.views[id]) {
            let clip = view.rect.intersect(screen);
            if view.visible && !clip.is_empty() {
                let shown = self.layers.iter().filter(|&&(_, _, id)| view.shows(id));
                canvas.paint_view(view, clip, shown.map(|&(_, _, id)| &world.layers[id]));
            }
        }
        world.library.settle_solids(self.list.pictures());
        self.rasters.end_frame(&mut world.library.pictures);
        self.atmosphere.end_frame(&mut world.library.pictures);
        self.mosaics.end_frame(&mut world.library.pictures);
        self.mixers.end_frame(&mut world.library.pictures);
        &self.list
    }
}

impl Canvas<'_> {
    /// A frame cannot fail, so past the limit what has yet to be made is left out.
    fn has_room_to_rasterise(&mut self) -> bool {
        let has_room = self.rasters.bytes + self.mosaics.bytes <= MOST_RASTERISED_BYTES;
        if !has_room {
            self.notices.give("a frame's text and shapes are past the limit of 1 GiB of pixels; the rest are left out");
        }
        has_room
    }

    fn paint_layer(&mut self, layer: &Layer, lens: &Lens) {
        let layers = self.layers;
        for annex in layer.annexes.iter().filter_map(|&id| layers.get(id)).filter(|annex| !annex.removed) {
            self.paint_layer(annex, lens);
            if layer.show_collision {
                self.paint_bodies(annex, lens);
            }
        }
        let first_block = self.list.blocks.len() as u32;
        self.stage_tiles(layer, lens);
        let any_fogged_sprite = self.stage_sprites(layer, lens);
        self.stage_drawings(&layer.drawings, &layer.grid, lens);
        let blocks = first_block..self.list.blocks.len() as u32;
        self.order.flush(&mut self.list.items, |items| items.extend(blocks.map(Item::Tiles)));

        if self.tiles.any_fog || any_fogged_sprite {
            self.paint_fog(layer, lens);
        }
        if layer.show_grid {
            self.paint_grid_lines(layer, lens);
        }
        if layer.show_collision || self.show_collision {
            self.paint_bodies(layer, lens);
        }
    }
}
