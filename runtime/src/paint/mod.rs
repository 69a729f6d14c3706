//! Turns the world into a display list: culls, orders and projects. Its cost follows what is visible, apart from one
//! test for each sprite.

mod atmosphere;
mod blocks;
mod bodies;
mod canvases;
mod derived;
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
mod preview;
mod rasters;
mod shading;
mod shapes;
mod sprites;
mod text;
mod tiles;
mod turning;
mod videos;
mod views;
mod window;

pub use canvases::Stamp;
pub use preview::Preview;

use crate::assets::raster::Fonts;
use crate::render::{Backbuffer, DisplayList, FrameReport, Item, OverlappingBackbuffer, Pictures};
use crate::{Arena, Drawing, Layer, LayerId, Library, Sprite, ViewId, World};
use glam::UVec2;
use gondwana_formats::{Color, Filter, Rect, limits};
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
    screenings: videos::Screenings,
    atmosphere: atmosphere::AtmosphereMemory,
    mosaics: mosaics::Mosaics,
    mixers: mixing::Mixers,
    tiles: tiles::TilePlan,
    blocks: blocks::BlockMemory,
    derived: derived::Derived,
    passes: shading::Passes,
    undercoats: canvases::Undercoats,
    views: Vec<(i32, usize, ViewId)>,
    layers: Vec<(i32, usize, LayerId)>,
    /// Outlines the bodies of every layer.
    pub show_collision: bool,
    /// In place of the usual colour.
    grid_line: Option<Color>,
}

/// What decides a frame, besides the world.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// How much of the last tick has yet to be shown, from 0 to 1.
    pub lag: f64,
    /// How many of the window's pixels the frame covers.
    pub shown_size: Option<UVec2>,
    /// Whether it is shown in real time, and so cannot wait long for a video's picture.
    pub is_live: bool,
}

/// The size of the picture for a frame that is shown at `shown`, and how many pixels that has for each of the frame's.
fn drawn_size(frame: UVec2, shown: UVec2) -> (UVec2, f64) {
    let ratios = shown.as_dvec2() / frame.as_dvec2();
    let fitted = frame.as_dvec2() * ratios.min_element();
    match ratios.min_element() {
        ..=1.0 => (frame, 1.0),
        // Rounding must not leave it a pixel off its place, which would blur all of it.
        least if (shown.as_dvec2() - fitted).max_element() <= least => (shown, ratios.max_element()),
        least => (fitted.round().as_uvec2(), least),
    }
}

/// What painting a layer or a view reads and writes.
struct Canvas<'a> {
    list: &'a mut DisplayList,
    order: &'a mut DrawOrder,
    rasters: &'a mut Rasters,
    screenings: &'a mut videos::Screenings,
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
    grid_line: Color,
    derived: &'a mut derived::Derived,
    passes: &'a mut shading::Passes,
    shaders: &'a Arena<crate::world::shaders::Shader>,
    /// In a composition, its first item and its rectangle.
    surface: Option<(usize, Rect)>,
    /// The view that is being painted, and the same at the window's pixels if it is sharp.
    view: Option<ViewId>,
    magnified: Option<crate::View>,
    snaps_to_screen: bool,
    time: f64,
    /// The seconds by which the scene, and what is on views, are shown before the end of the last tick.
    lags: [f64; 2],
}

impl Painter {
    /// The frame last painted.
    pub fn last_list(&self) -> &DisplayList {
        &self.list
    }

    /// The present frame. The world changes only in the pictures that it stores.
    pub fn paint(&mut self, world: &mut World) -> &DisplayList {
        self.derived.defers = false;
        self.paint_at(world, Moment::default());
        &self.list
    }

    /// For when its world has gone to a snapshot, whose tiles may be others under the same version.
    #[doc(hidden)]
    pub fn forget_tiles(&mut self) {
        self.blocks = Default::default();
    }

    /// Paints a frame and draws it. A renderer that is on a GPU runs the shaders there.
    #[doc(hidden)]
    pub fn draw(&mut self, world: &mut World, moment: Moment, backbuffer: &mut dyn Backbuffer) -> FrameReport {
        self.paint_for(world, moment, backbuffer);
        backbuffer.draw(&self.list, world.library.pictures())
    }

    /// Has other threads start on the frame last painted, of a world that has not changed since.
    #[doc(hidden)]
    pub fn begin_drawing(&self, world: &World, backbuffer: &mut OverlappingBackbuffer) {
        backbuffer.begin(&self.list, world.library.pictures());
    }

    #[doc(hidden)]
    pub fn paint_for(&mut self, world: &mut World, moment: Moment, backbuffer: &mut dyn Backbuffer) {
        // Mixing reads the pixels of all that is beneath.
        let mixes = world.layers_of(world.open_scene).any(|(_, layer)| layer.visible && views::is_mixed(layer));
        (self.derived.defers, self.derived.threads) = (backbuffer.on_gpu().is_some() && !mixes, backbuffer.threads());
        backbuffer.on_gpu().into_iter().for_each(|gpu| gpu.recipes = Default::default());
        self.paint_at(world, moment);
        backbuffer.on_gpu().into_iter().for_each(|gpu| gpu.recipes = self.derived.recipes.clone());
    }

    fn paint_at(&mut self, world: &mut World, Moment { lag, shown_size, is_live }: Moment) {
        let share = if world.smoothing.interpolates { 1.0 - lag } else { 1.0 };
        self.screenings.is_live = is_live;
        let poses = world.pose_for_frame(share);
        let (mut views, mut layers) = (std::mem::take(&mut self.views), std::mem::take(&mut self.layers));
        let screen = Rect::new(0, 0, world.screen.x as i32, world.screen.y as i32);
        let is_shown =
            |&(_, id): &(usize, ViewId)| world.views[id].visible && !world.views[id].rect.intersect(screen).is_empty();
        views.clear();
        views.extend(world.live_views().enumerate().filter(is_shown).map(|(age, id)| (world.views[id].z, age, id)));
        views.sort_unstable();
        let shown = world.layers_of(world.open_scene).enumerate();
        let shown = shown.filter(|(_, (_, layer))| layer.visible && layer.opacity > 0.0 && !layer.is_annex);
        layers.clear();
        layers.extend(shown.map(|(age, (id, layer))| (layer.z, age, id)));
        layers.sort_unstable();

        let shown_size = shown_size.filter(|_| views.iter().any(|&(.., id)| world.views[id].is_sharp));
        let shown_size = shown_size.unwrap_or(world.screen).min(UVec2::splat(limits::FRAME_SIDE as u32));
        let (size, density) = drawn_size(world.screen, shown_size);
        self.blocks.begin_frame(&mut self.list);
        self.list.reset(size, world.scenes[world.open_scene].background.unwrap_or(world.background));
        let canvases = if world.canvases().next().is_some() { world.canvases_in_order(None).0 } else { Vec::new() };
        self.with_canvas(world, share, |canvas, undercoats| {
            canvas.paint_canvases(undercoats, &canvases);
            canvas.paint_views(&views, &layers, screen, density);
        });
        (self.views, self.layers) = (views, layers);

        world.take_poses(poses);
        world.library.settle_solids(self.list.pictures());
        self.drop_unused(&mut world.library.pictures);
        let serials = Vec::from_iter(world.playheads().map(|(_, playhead)| playhead.serial));
        self.screenings.end_frame(&mut world.library.pictures, |serial| serials.contains(&serial));
    }

    /// Drops what has not been used since the last call, or for longer if it is likely to come back.
    fn drop_unused(&mut self, pictures: &mut Pictures) {
        self.rasters.end_frame(pictures);
        self.atmosphere.end_frame(pictures);
        self.mosaics.end_frame(pictures);
        self.mixers.end_frame(pictures);
        self.derived.end_frame(pictures);
    }

    /// `share` is how much of the last tick is shown.
    fn with_canvas(
        &mut self,
        world: &mut World,
        share: f64,
        paint: impl FnOnce(&mut Canvas, &mut canvases::Undercoats),
    ) {
        self.derived.begin_sweep();
        self.passes.clear();
        self.atmosphere.begin_sweep();
        let lags = [world.scene_dt().unwrap_or(0.0), world.dt()].map(|dt| dt * (1.0 - share));
        let mut canvas = Canvas {
            time: (world.time() - lags[1]).max(0.0),
            lags,
            list: &mut self.list,
            order: &mut self.order,
            rasters: &mut self.rasters,
            screenings: &mut self.screenings,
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
            grid_line: self.grid_line.unwrap_or(overlays::GRID_LINE),
            derived: &mut self.derived,
            passes: &mut self.passes,
            shaders: &world.shaders,
            surface: None,
            view: None,
            magnified: None,
            snaps_to_screen: world.smoothing.snaps_to_screen,
        };
        paint(&mut canvas, &mut self.undercoats);
        canvas.finish_shadows();
    }
}

impl Canvas<'_> {
    /// A frame cannot fail, so past the limit what has yet to be made is left out.
    fn has_room_to_rasterise(&mut self) -> bool {
        let has_room = self.rasters.bytes + self.mosaics.bytes + self.derived.bytes <= MOST_RASTERISED_BYTES;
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
