//! A scene with its sprites, which can be dragged about it. The scene's editor and the sprites' both show one.

use super::Desk;
use crate::documents::member::{Kind, Member};
use crate::documents::scene::{Layer, Scene};
use crate::documents::shared::Shared;
use crate::documents::sprites::Sprite;
use crate::widgets::canvas::{Canvas, Viewport};
use crate::widgets::stage::{Look, Stage};
use crate::widgets::theme::{ACCENT, ERROR, FAINT, WARNING};
use crate::widgets::{Dragged, SpriteKey};
use egui::{Color32, DragAndDrop, Key, Modifiers, PointerButton::Primary, Shape, Ui};
use glam::DVec2;
use gondwana_formats::{CollisionType, SpriteDef, split_entry};
use gondwana_runtime::internal::defined_grid;
use gondwana_runtime::{Area, Grid};
use std::collections::HashSet;

/// A position that is not a whole cell is a multiple of this, which a file shows exactly.
const FINEST_STEP: f64 = 1.0 / 64.0;

/// Where a sprite has been put.
#[derive(Clone)]
pub struct Placement {
    pub key: SpriteKey,
    scene: String,
    layer: String,
    position: [f64; 2],
}

impl Placement {
    pub fn apply(&self, sprite: &mut SpriteDef) {
        (sprite.scene, sprite.layer, sprite.position) = (self.scene.clone(), self.layer.clone(), self.position);
    }
}

/// A sprite that the pointer has hold of.
struct Hold {
    key: SpriteKey,
    layer: usize,
    start: DVec2,
    from: DVec2,
}

pub struct Map {
    pub viewport: Viewport,
    stage: Option<Stage>,
    pub animates: bool,
    pub shows_bodies: bool,
    hold: Option<Hold>,
    /// The sprites that the stage has, in its order.
    shown: Vec<(SpriteKey, Sprite)>,
}

impl Default for Map {
    fn default() -> Self {
        Self {
            viewport: Viewport::default(),
            stage: None,
            animates: true,
            shows_bodies: false,
            hold: None,
            shown: Vec::new(),
        }
    }
}

/// The groups of sprites that a game would load, by file and place, with those of open files as they are edited.
pub fn sprite_groups(desk: &Desk) -> Vec<(String, usize, Shared<Member>)> {
    let is_open = |path: &str| desk.open.iter().any(|(open, _)| open == path);
    let items = desk.project.index.items().filter(|item| !item.is_shipped && !is_open(&item.path));
    let saved = items.flat_map(|item| {
        item.members.iter().enumerate().filter_map(|(place, it)| Some((item.path.clone(), place, it.sprites.clone()?)))
    });
    let open = desk
        .open
        .iter()
        .flat_map(|(path, members)| members.iter().enumerate().map(|(place, it)| (path.clone(), place, it.clone())));
    let mut groups = Vec::from_iter(saved.chain(open.filter(|(.., member)| member.kind() == Kind::Sprites)));
    groups.sort_by(|one, other| (&one.0, one.1).cmp(&(&other.0, other.1)));
    groups
}

pub fn sprites_of(groups: &[(String, usize, Shared<Member>)]) -> impl Iterator<Item = (SpriteKey, Sprite)> {
    groups.iter().flat_map(|(path, group, member)| {
        let sprites = if let Member::Sprites(it) = &**member { &it.sprites[..] } else { &[] };
        sprites
            .iter()
            .enumerate()
            .map(|(place, sprite)| (SpriteKey { path: path.clone(), group: *group, place }, sprite.clone()))
    })
}

/// A loose sprite takes the place of a packed one that has its GUID or nickname.
fn drop_overridden(sprites: &mut Vec<(SpriteKey, Sprite)>) {
    let is_loose = |key: &SpriteKey| split_entry(&key.path).is_none();
    if !sprites.iter().all(|(key, _)| is_loose(key)) {
        let loose = || sprites.iter().filter(|(key, _)| is_loose(key)).map(|(_, sprite)| sprite);
        let ids = HashSet::<_>::from_iter(loose().filter_map(|it| it.id));
        let names = HashSet::<_>::from_iter(loose().filter_map(|it| it.name.clone()));
        let is_taken = |it: &Sprite| {
            it.id.is_some_and(|id| ids.contains(&id)) || it.name.as_ref().is_some_and(|it| names.contains(it))
        };
        sprites.retain(|(key, sprite)| is_loose(key) || !is_taken(sprite));
    }
}

/// The grid of a layer, if the engine would take it.
pub fn grid_of(layer: &Layer) -> Option<Grid> {
    Some(defined_grid(&layer.def))
        .filter(|grid| grid.validate().is_ok() && grid.tile.max_element() <= gondwana_formats::limits::PIXELS)
}

/// Outlines a block of cells, by its corner cells.
pub fn outline_block(canvas: &Canvas, grid: &Grid, block: gondwana_formats::Rect, color: Color32) {
    let corners = [
        (block.x, block.y),
        (block.right() - 1, block.y),
        (block.right() - 1, block.bottom() - 1),
        (block.x, block.bottom() - 1),
    ];
    let anchors = corners.map(|(x, y)| grid.anchor(DVec2::new(x.into(), y.into())));
    let mut points =
        Vec::from_iter(anchors.into_iter().flat_map(|anchor| grid.outline().map(|corner| anchor + corner)));
    points.sort_by(|one, other| one.x.total_cmp(&other.x).then(one.y.total_cmp(&other.y)));
    points.dedup();
    let hull = half_hull(points.iter()).into_iter().chain(half_hull(points.iter().rev()));
    canvas.painter.add(Shape::convex_polygon(
        hull.map(|point| canvas.to_screen(point)).collect(),
        color.gamma_multiply(0.12),
        (1.5, color),
    ));
}

/// One side of the convex hull of sorted points, without its last point.
fn half_hull<'a>(points: impl Iterator<Item = &'a DVec2>) -> Vec<DVec2> {
    let mut side = Vec::<DVec2>::new();
    for &point in points {
        while matches!(side[..], [.., before, last] if (last - before).perp_dot(point - before) <= 0.0) {
            side.pop();
        }
        side.push(point);
    }
    side.pop();
    side
}

impl Map {
    pub fn toolbar(&mut self, ui: &mut Ui) {
        ui.toggle_value(&mut self.shows_bodies, "Bodies").on_hover_text("Outline what collides");
        ui.toggle_value(&mut self.animates, "Animate");
        self.viewport.zoom_menu(ui);
    }

    /// Takes the rest of the pane. It shows `focus`, or else the whole scene.
    pub fn canvas(&mut self, ui: &mut Ui, scene: &Scene, focus: Option<Area>, desk: &Desk) -> Canvas {
        let stage = Stage::current(&mut self.stage, desk.project);
        stage.show_scene(scene);
        self.viewport.show(ui, "Map", focus.unwrap_or(stage.bounds()))
    }

    pub fn is_holding(&self) -> bool {
        self.hold.is_some()
    }

    /// Takes hold of the frontmost sprite under a press, and gives it.
    pub fn grab(&mut self, canvas: &Canvas, scene: &Scene, look: &Look) -> Option<SpriteKey> {
        let stage = self.stage.as_ref().filter(|_| canvas.press(Primary).is_some())?;
        let hits = self.shown.iter().enumerate().filter_map(|(place, (key, sprite))| {
            let layer = scene
                .layers
                .iter()
                .position(|layer| layer.def.id == sprite.layer)
                .filter(|&it| look.shown.get(it) != Some(&false))?;
            let (from, [area, _]) =
                (canvas.at_depth(scene.layers[layer].def.parallax).press(Primary)?, stage.rects(stage.sprite(place)?));
            let hold = Hold { key: key.clone(), layer, start: sprite.position.into(), from };
            area.contains(from).then_some(((scene.layers[layer].def.z, layer, sprite.z, area.max.y as i64), hold))
        });
        self.hold = hits.max_by_key(|(rank, _)| *rank).map(|(_, hold)| hold);
        self.hold.as_ref().map(|hold| hold.key.clone())
    }

    /// Where the sprite that is being dragged would go, and whether it has been let go. One from a list goes on `layer`.
    pub fn dragged(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        scene: &Scene,
        layer: usize,
        desk: &Desk,
    ) -> Option<(Placement, bool)> {
        if self.hold.is_some() && desk.key(ui, Modifiers::NONE, Key::Escape) {
            self.hold = None;
        }
        let offered = DragAndDrop::payload::<Dragged>(ui.ctx()).filter(|_| canvas.response.contains_pointer());
        let (key, layer) = match (&self.hold, offered.as_deref()) {
            (Some(hold), _) => (hold.key.clone(), scene.layers.get(hold.layer)?),
            (None, Some(Dragged::Sprite(key))) => (key.clone(), scene.layers.get(layer)?),
            _ => return None,
        };
        let (grid, (at, is_over)) = (grid_of(layer)?, canvas.at_depth(layer.def.parallax).drag(Primary));
        let (start, from) = self
            .hold
            .as_ref()
            .map_or((grid.pick(at), grid.cell_box(grid.pick(at)).center()), |hold| (hold.start, hold.from));
        let is_click = self.hold.is_some() && at.distance(from) * canvas.scale < 4.0;
        self.hold.take_if(|_| is_over);
        let position = match ui.input(|input| input.modifiers.alt) {
            true => (grid.moved_by_pixels(start, at - from) / FINEST_STEP).round() * FINEST_STEP,
            false => grid.pick(grid.cell_box(start).center() + at - from),
        };
        let (scene, layer, position) = (scene.def.id.clone(), layer.def.id.clone(), (position + 0.0).into());
        (!is_click).then_some((Placement { key, scene, layer, position }, is_over))
    }

    /// Shows those of `sprites` that are in the scene, with one perhaps moved.
    pub fn paint(
        &mut self,
        canvas: &Canvas,
        scene: &Scene,
        sprites: impl Iterator<Item = (SpriteKey, Sprite)>,
        moved: Option<&Placement>,
        look: &Look,
    ) {
        let Some(stage) = &mut self.stage else { return };
        let placed = sprites.map(|(key, mut sprite)| {
            moved.filter(|moved| moved.key == key).inspect(|moved| moved.apply(&mut sprite));
            (key, sprite)
        });
        self.shown = placed.filter(|(_, sprite)| sprite.scene == scene.def.id).collect();
        drop_overridden(&mut self.shown);
        stage.show_scene(scene);
        stage.show_sprites(self.shown.iter().map(|(_, sprite)| sprite.clone()).collect());
        if self.animates {
            stage.animate(canvas.painter.ctx());
        }
        stage.paint(canvas, &Look { shows_bodies: self.shows_bodies, ..look.clone() });
        canvas.outline(stage.bounds(), 1.0, Color32::from_white_alpha(50));
        for (place, _) in
            self.shown.iter().enumerate().filter(|(_, (_, it))| it.frame.is_none() && it.animation.is_none())
        {
            self.rects(canvas, scene, place).inspect(|(canvas, _, [area, _])| canvas.outline(*area, 1.0, FAINT));
        }
    }

    /// The canvas of a shown sprite's layer, the sprite's anchor, and where it is drawn and collides.
    fn rects(&self, canvas: &Canvas, scene: &Scene, place: usize) -> Option<(Canvas, DVec2, [Area; 2])> {
        let stage = self.stage.as_ref()?;
        let (sprite, rects) = (&self.shown[place].1, stage.rects(stage.sprite(place)?));
        let layer = scene.layers.iter().find(|layer| layer.def.id == sprite.layer)?;
        Some((canvas.at_depth(layer.def.parallax), grid_of(layer)?.anchor(sprite.position.into()), rects))
    }

    /// Marks a sprite with its bounds, its anchor and its body.
    pub fn mark(&self, canvas: &Canvas, scene: &Scene, key: &SpriteKey) {
        let Some(place) = self.shown.iter().position(|(shown, _)| shown == key) else { return };
        let Some((canvas, anchor, [area, body])) = self.rects(canvas, scene, place) else { return };
        canvas.outline(area, 2.0, ACCENT);
        let collides = |sprite: &Sprite| {
            sprite
                .collisions_enabled
                .unwrap_or(sprite.collider.collision != CollisionType::None || sprite.collider.collision_by_frame)
        };
        if collides(&self.shown[place].1) {
            canvas.outline(body, 1.0, ERROR);
        }
        canvas.painter.circle(canvas.to_screen(anchor), 3.5, WARNING, (1.0, Color32::BLACK));
    }

    /// Says what could not be shown, or else `usual`.
    pub fn caption(&self, canvas: &Canvas, usual: &str) {
        match self.stage.as_ref().and_then(|stage| stage.trouble.as_ref()) {
            Some(trouble) => canvas.caption(trouble, WARNING),
            None => canvas.caption(usual, FAINT),
        }
    }
}
