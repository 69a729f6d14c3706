//! The scene's preview, and the tools that work on it.

use super::SceneEditor;
use super::properties::turn_buttons;
use crate::app::Question;
use crate::documents::cells::is_within;
use crate::documents::member::{Kind, Member};
use crate::documents::painting::{Brush, LARGE_FILL, block_between, cells_of, line_between};
use crate::documents::scene::{Layer, Scene};
use crate::editors::Desk;
use crate::editors::map::{grid_of, outline_block, sprite_groups, sprites_of};
use crate::widgets::canvas::Canvas;
use crate::widgets::form;
use crate::widgets::stage::Look;
use crate::widgets::theme::{ACCENT, ERROR, WARNING};
use egui::PointerButton::{self, Primary, Secondary};
use egui::{Color32, Key, Modifiers, Ui};
use glam::{DVec2, IVec2};
use gondwana_formats::{Rect, Transform};
use gondwana_runtime::Grid;
use std::collections::BTreeSet;

/// A larger brush is shown under the pointer by its outline alone.
const MOST_GHOST_TILES: i32 = 1024;
/// The pointer counts as no further than this from the grid, in cells.
const OVERSHOOT: i32 = 4096;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    Select,
    #[default]
    Paint,
    Erase,
    PaintBlock,
    EraseBlock,
    Fill,
    Pick,
    Sprites,
}

const TOOLS: [(Tool, &str, Key, &str); 8] = [
    (
        Tool::Select,
        "Select",
        Key::S,
        "Drag, or use Shift and the arrows. Enter paints the selection, and Delete clears it.",
    ),
    (Tool::Paint, "Paint", Key::B, "Right-click or right-drag picks from the map."),
    (Tool::Erase, "Erase", Key::E, ""),
    (Tool::PaintBlock, "Box", Key::R, "Drag from corner to corner. Escape cancels."),
    (Tool::EraseBlock, "Erase box", Key::D, "Drag from corner to corner. Escape cancels."),
    (Tool::Fill, "Fill", Key::F, ""),
    (Tool::Pick, "Pick", Key::I, "Click a tile, or drag over several, to paint with them."),
    (Tool::Sprites, "Move", Key::M, "Drag a sprite by whole cells, or with Alt freely. Escape cancels."),
];

impl Tool {
    pub fn uses_brush(self) -> bool {
        matches!(self, Self::Paint | Self::PaintBlock | Self::Fill)
    }
}

#[derive(Clone, Copy)]
pub struct Gesture {
    tool: Tool,
    button: PointerButton,
    start: IVec2,
    last: IVec2,
}

/// On a layer that wraps, it is the cell that the copy under the point repeats.
fn cell_at(grid: &Grid, point: DVec2) -> IVec2 {
    grid.wrapped(grid.pick(point)).as_ivec2().clamp(IVec2::splat(-OVERSHOOT), grid.size + OVERSHOOT)
}

fn names_in(brush: &Brush) -> BTreeSet<(Kind, String)> {
    let names = brush.tiles().flat_map(|(_, tile)| {
        [
            tile.frame.as_ref().map(|it| (Kind::Sheet, &it.sheet)),
            tile.animation.as_ref().map(|it| (Kind::Animation, it)),
        ]
    });
    BTreeSet::from_iter(names.flatten()).into_iter().map(|(kind, name)| (kind, name.clone())).collect()
}

impl SceneEditor {
    pub(super) fn preview(&mut self, ui: &mut Ui, scene: &mut Scene, desk: &mut Desk) {
        ui.horizontal_wrapped(|ui| self.toolbar(ui, desk));
        let canvas = self.map.canvas(ui, scene, None, desk);
        let look = Look {
            shown: self.shown_layers(scene),
            grid_on: (!self.hides_grid).then_some(self.layer),
            ..Look::default()
        };
        let mut caption = TOOLS[self.tool as usize].3.to_owned();
        let layer = scene.layers.get_mut(self.layer).filter(|_| look.shown[self.layer]);
        let surface = layer.and_then(|layer| Some((grid_of(layer)?, canvas.at_depth(layer.def.parallax), layer))).map(
            |(grid, canvas, layer)| {
                self.follow_keys(ui, layer, desk);
                self.follow_pointer(&canvas, &grid, layer, desk);
                (grid, canvas)
            },
        );
        if self.tool == Tool::Sprites && canvas.press(Primary).is_some() {
            self.sprite = self.map.grab(&canvas, scene, &look);
            self.sprite.clone().into_iter().for_each(|key| desk.later(move |studio| studio.open_behind(&key.path)));
        }
        let moved = self.map.dragged(ui, &canvas, scene, self.layer, desk);
        self.map.paint(
            &canvas,
            scene,
            sprites_of(&sprite_groups(desk)),
            moved.as_ref().map(|(placement, _)| placement),
            &look,
        );
        if let Some((placement, true)) = moved {
            let tab = desk.place.tab;
            desk.later(move |studio| {
                studio.edit_sprite(tab, placement.key.clone(), move |sprite| placement.apply(sprite))
            });
        }
        match &surface {
            _ if self.tool == Tool::Sprites => self.sprite.iter().for_each(|key| self.map.mark(&canvas, scene, key)),
            Some((grid, canvas)) => {
                if self.tool.uses_brush() && self.brush.is_none() {
                    caption = "Choose a frame or an animation to paint with, or right-click a tile.".into();
                }
                self.paint_marks(canvas, grid, desk)
                    .inspect(|cell| caption = format!("{}, {}    {caption}", cell.x, cell.y));
            }
            None => caption = "Only a layer that is shown can be edited.".into(),
        }
        self.map.caption(&canvas, caption.trim_end());
    }

    fn toolbar(&mut self, ui: &mut Ui, desk: &Desk) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (tool, name, key, _) in TOOLS {
            let button = ui.selectable_label(self.tool == tool, name).on_hover_text(key.name());
            if button.clicked() || desk.key(ui, Modifiers::NONE, key) {
                self.tool = tool;
            }
        }
        ui.separator();
        let keys = [
            (Modifiers::SHIFT, Key::Z, Transform::Rotate270),
            (Modifiers::NONE, Key::Z, Transform::Rotate90),
            (Modifiers::NONE, Key::X, Transform::FlipHorizontal),
            (Modifiers::NONE, Key::Y, Transform::FlipVertical),
        ];
        let pressed = keys.into_iter().find(|&(modifiers, key, _)| desk.key(ui, modifiers, key)).map(|(.., turn)| turn);
        let mut orientation =
            turn_buttons(ui, "the brush").or(pressed).map_or(self.orientation, |turn| self.orientation.then(turn));
        ui.allocate_ui([84.0, 22.0].into(), |ui| form::choice_box(ui, "Brush orientation", &mut orientation));
        if orientation != self.orientation {
            self.orient_brush(orientation);
        }
        ui.separator();
        self.hides_grid ^= ui.selectable_label(!self.hides_grid, "Grid").on_hover_text("G").clicked()
            || desk.key(ui, Modifiers::NONE, Key::G);
        self.map.toolbar(ui);
    }

    pub(super) fn paint_block(&self, layer: &mut Layer, block: Rect, desk: &mut Desk) {
        let count = block.w.max(0) as usize * block.h.max(0) as usize;
        self.fill(layer, cells_of(block), count, IVec2::new(block.x, block.y), desk);
    }

    fn paint(&self, layer: &mut Layer, cells: impl Iterator<Item = IVec2>, anchor: IVec2, desk: &mut Desk) {
        if let Some([_, brush]) = &self.brush {
            layer.paint(cells, brush, anchor);
            desk.used.extend(names_in(brush));
        }
    }

    fn follow_keys(&mut self, ui: &Ui, layer: &mut Layer, desk: &mut Desk) {
        if !self.map.is_holding() && desk.key(ui, Modifiers::NONE, Key::Escape) {
            desk.cancels = self.gesture.take().is_some();
            self.selection.take_if(|_| !desk.cancels);
        }
        let last = (IVec2::from(layer.def.size) - 1).max(IVec2::ZERO);
        for (key, step) in [
            (Key::ArrowLeft, IVec2::NEG_X),
            (Key::ArrowRight, IVec2::X),
            (Key::ArrowUp, IVec2::NEG_Y),
            (Key::ArrowDown, IVec2::Y),
        ] {
            let [start, end] = self.selection.unwrap_or([-step; 2]);
            let moved = (end + step).clamp(IVec2::ZERO, last);
            for (modifiers, start) in [(Modifiers::SHIFT, start.max(IVec2::ZERO)), (Modifiers::NONE, moved)] {
                if desk.key(ui, modifiers, key) {
                    self.selection = Some([start, moved]);
                }
            }
        }
        if desk.key(ui, Modifiers::COMMAND, Key::A) {
            self.selection = Some([IVec2::ZERO, last]);
        }
        let Some(block) = self.selection.map(|[start, end]| block_between(start, end).intersect(layer.block())) else {
            return;
        };
        if desk.key(ui, Modifiers::NONE, Key::Enter) {
            self.paint_block(layer, block, desk);
        }
        if desk.key(ui, Modifiers::NONE, Key::Delete) || desk.key(ui, Modifiers::NONE, Key::Backspace) {
            layer.erase(cells_of(block));
        }
    }

    fn follow_pointer(&mut self, canvas: &Canvas, grid: &Grid, layer: &mut Layer, desk: &mut Desk) {
        let was_going_on = self.gesture.is_some();
        for (button, tool) in [(Primary, self.tool), (Secondary, Tool::Pick)] {
            if let Some(start) = canvas
                .press(button)
                .map(|at| cell_at(grid, at))
                .filter(|_| self.gesture.is_none() && tool != Tool::Sprites)
            {
                self.gesture = Some(Gesture { tool, button, start, last: start });
            }
        }
        let Some(Gesture { tool, button, start, last }) = self.gesture else { return };
        let (at, is_over) = canvas.drag(button);
        let (cell, whole) = (cell_at(grid, at), layer.block());
        // A stroke that has crossed a seam did not pass over the cells between.
        let has_wrapped = ((cell - last).abs() * 2).cmpgt(grid.size) & grid.wrap;
        let (path, block) = (
            line_between(if has_wrapped.any() { cell } else { last }, cell),
            block_between(start, cell).intersect(whole),
        );
        self.gesture = (!is_over).then_some(Gesture { tool, button, start, last: cell });
        match (tool, &self.brush) {
            (Tool::Paint, Some([_, brush])) => {
                let mut copies = Vec::from_iter(path.map(|cell| brush.block_at(start, cell)));
                copies.dedup();
                // The stroke's last copy was painted as the pointer came to it.
                let new = copies.into_iter().skip(usize::from(was_going_on && !has_wrapped.any()));
                self.paint(layer, new.flat_map(cells_of), start, desk)
            }
            (Tool::Erase, _) => layer.erase(path),
            (Tool::Select, _) if block.is_empty() => self.selection = None,
            (Tool::Select, _) => {
                self.selection = Some([start, cell].map(|corner| corner.clamp(IVec2::ZERO, grid.size - 1)))
            }
            _ if !is_over => {}
            (Tool::PaintBlock, _) => self.paint_block(layer, block, desk),
            (Tool::EraseBlock, _) => layer.erase(cells_of(block)),
            (Tool::Fill, Some(_)) => {
                let cells = layer.flood(cell);
                let count = cells.len();
                self.fill(layer, cells.into_iter(), count, cell, desk)
            }
            (Tool::Pick, _) => {
                let side = super::BRUSH_SIDE;
                Brush::picked(layer, Rect { w: block.w.min(side), h: block.h.min(side), ..block })
                    .into_iter()
                    .for_each(|it| self.take_brush(it));
                self.frames.deselect();
            }
            _ => {}
        }
    }

    /// Paints `count` cells, and asks first if they are many.
    fn fill(
        &self,
        layer: &mut Layer,
        cells: impl Iterator<Item = IVec2> + 'static,
        count: usize,
        start: IVec2,
        desk: &mut Desk,
    ) {
        let Some([_, brush]) = self.brush.as_ref().filter(|_| count > LARGE_FILL) else {
            return self.paint(layer, cells, start, desk);
        };
        let (place, layer, brush, question) =
            (desk.place, self.layer, brush.clone(), format!("This fills {count} cells."));
        let fill = move |studio: &mut crate::Studio| {
            studio.edit_member_using(place, names_in(&brush), |member, _| {
                if let Member::Scene(scene) = member
                    && let Some(layer) = scene.layers.get_mut(layer)
                {
                    layer.paint(cells, &brush, start);
                }
            });
        };
        desk.later(move |studio| {
            studio.ask(Question::new("Fill a large area?", question).choice("Fill them", fill).or_cancel())
        });
    }

    /// Shows the selection and what the tool would do, and gives the cell under the pointer.
    fn paint_marks(&self, canvas: &Canvas, grid: &Grid, desk: &mut Desk) -> Option<IVec2> {
        self.selection.inspect(|&[start, end]| outline_block(canvas, grid, block_between(start, end), WARNING));
        let color = |tool| if matches!(tool, Tool::Erase | Tool::EraseBlock) { ERROR } else { ACCENT };
        if let Some(Gesture { tool, start, last, .. }) = self.gesture {
            if matches!(tool, Tool::PaintBlock | Tool::EraseBlock | Tool::Pick) {
                outline_block(canvas, grid, block_between(start, last), color(tool));
            }
            return Some(last);
        }
        let cell = canvas.hover().map(|at| cell_at(grid, at)).filter(|&cell| is_within(cell, grid.size.into()))?;
        let brush = self.brush.as_ref().map(|[_, brush]| brush).filter(|_| self.tool.uses_brush());
        for (offset, tile) in
            brush.filter(|brush| brush.size.element_product() <= MOST_GHOST_TILES).into_iter().flat_map(Brush::tiles)
        {
            let Some(frame) = &tile.frame else { continue };
            let Ok(sheet) = desk.art.sheet(canvas.painter.ctx(), desk.project, &frame.sheet) else { continue };
            let (rect, tint) =
                (canvas.rect_of(grid.cell_box((cell + offset).as_dvec2())), Color32::from_white_alpha(170));
            sheet.region_of(frame).inspect(|it| {
                sheet.picture.paint(&canvas.painter, it.frame_rect(frame.x, frame.y), rect, tile.transform, tint)
            });
        }
        outline_block(
            canvas,
            grid,
            brush.map_or(block_between(cell, cell), |brush| brush.block_at(cell, cell)),
            color(self.tool),
        );
        Some(cell)
    }
}
