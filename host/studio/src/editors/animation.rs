//! The editor of GANI files.

use super::{Desk, Editor, selected};
use crate::documents::member::{Kind, Member};
use crate::documents::shared::Shared;
use crate::documents::sprites::Sprite;
use crate::widgets::canvas::Viewport;
use crate::widgets::frames::{Choice, FramePicker, describe, frames_between};
use crate::widgets::layout::{Layout, Pane, above, beside, tabs};
use crate::widgets::stage::{Look, Stage};
use crate::widgets::theme::{ERROR, FAINT};
use crate::widgets::{Dragged, ROW_HEIGHT, counted, form, hint, list_row, long_list, scrolled, tool_button};
use egui::{Key, Modifiers, Sense, Ui, Vec2};
use glam::{DVec2, IVec2};
use gondwana_formats::{AlignX, AlignY, AnimationDef, AnimationFrameDef, FrameRef, SpriteDef};
use gondwana_runtime::{Area, Piece, SpriteId};

pub fn layout() -> Layout {
    let middle = above(0.78, tabs(&[Pane::Preview]), tabs(&[Pane::Validation, Pane::Sources]));
    let right = above(0.6, tabs(&[Pane::Sequence]), tabs(&[Pane::Properties]));
    beside(0.28, tabs(&[Pane::Frames]), beside(0.62, middle, right))
}

#[derive(Default)]
pub struct AnimationEditor {
    frames: FramePicker,
    step: usize,
    viewport: Viewport,
    stage: Option<Stage>,
    /// What the stage is playing, with the version of the art that it has.
    playing: Option<(Shared<AnimationDef>, u64)>,
    /// A frame that is being looked at, in place of the animation.
    glimpse: Option<FrameRef>,
    is_paused: bool,
    seeks_step: bool,
}

impl AnimationEditor {
    fn append(&mut self, animation: &mut AnimationDef, frames: Vec<FrameRef>, desk: &mut Desk) {
        desk.used.extend(frames.first().map(|frame| (Kind::Sheet, frame.sheet.clone())));
        animation.frames.extend(frames.into_iter().map(|frame| AnimationFrameDef { frame, duration: None }));
        (self.step, self.glimpse) = (animation.frames.len().saturating_sub(1), None);
    }

    fn sources(&mut self, ui: &mut Ui, animation: &mut AnimationDef, desk: &mut Desk) {
        hint(ui, "Double-click, or drag along a row, to append.");
        self.frames.suggest(animation.frames.first().map(|step| &step.frame));
        match self.frames.show(ui, desk.project, desk.art, false) {
            Some(Choice::DoubleClicked(frame)) => self.append(animation, vec![frame], desk),
            Some(Choice::Block(first, last)) if last == IVec2::new(first.x, first.y) => self.glimpse = Some(first),
            Some(Choice::Block(first, last)) => self.append(animation, frames_between(&first, last), desk),
            None => {}
        }
    }

    fn sequence(&mut self, ui: &mut Ui, animation: &mut AnimationDef, desk: &mut Desk) {
        let (frames, step) = (&mut animation.frames, self.step);
        ui.horizontal_wrapped(|ui| {
            if tool_button(ui, step > 0, "↑", "Move the frame up") {
                frames.swap(step, step - 1);
                self.step -= 1;
            }
            if tool_button(ui, step + 1 < frames.len(), "↓", "Move the frame down") {
                frames.swap(step, step + 1);
                self.step += 1;
            }
            let is_any = step < frames.len();
            if tool_button(ui, is_any, "Remove", "Remove the frame")
                || is_any && desk.key(ui, Modifiers::NONE, Key::Delete)
            {
                frames.remove(step);
            }
            ui.weak(counted(frames.len(), "frame"));
        });
        long_list(ui, frames.len(), |ui, place| {
            let AnimationFrameDef { frame, duration } = &frames[place];
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT), Sense::hover());
                desk.art.thumbnail(ui.painter(), desk.project, frame, rect);
                let time = duration.map(|seconds| format!("{seconds} s")).unwrap_or_default();
                if list_row(ui, place == self.step, &format!("{}. {}", place + 1, describe(frame)), &time).clicked() {
                    (self.step, self.glimpse, self.is_paused, self.seeks_step) = (place, None, true, true);
                }
            });
        });
    }

    fn properties(&mut self, ui: &mut Ui, animation: &mut AnimationDef, desk: &mut Desk) {
        super::name_field(ui, "Key", &mut animation.key, desk);
        form::number(ui, "Frame time", &mut animation.frame_time, 0.0..=3600.0, 0.005);
        form::choice(ui, "Cycle", &mut animation.mode);
        form::flag(ui, "Hide at the end", &mut animation.hide_on_end);
        let mut keys = Vec::from_iter(siblings(desk).map(|other| other.key.clone()));
        keys.extend(Vec::from_iter(desk.project.animation_names.iter().filter(|key| !keys.contains(key)).cloned()));
        keys.retain(|key| *key != animation.key);
        form::optional_name(ui, "Next", &mut animation.next, "None", &keys);
        let usual = animation.frame_time;
        let Some(step) = selected(&mut animation.frames, &mut self.step) else { return };
        form::heading(ui, &format!("Frame {}", self.step + 1));
        let mut has_own = step.duration.is_some();
        if form::flag(ui, "Has its own time", &mut has_own) {
            step.duration = has_own.then_some(if usual > 0.0 { usual } else { 0.1 });
        }
        if let Some(seconds) = &mut step.duration {
            ui.push_id(self.step, |ui| form::number(ui, "Seconds", seconds, 0.001..=3600.0, 0.005));
        }
    }

    /// Has the stage show a sprite that plays the animation, or the frame that is being looked at.
    fn stage(&mut self, animation: &AnimationDef, desk: &Desk) -> Result<SpriteId, String> {
        let stage = Stage::current(&mut self.stage, desk.project);
        let Member::Scene(scene) = Kind::Scene.blank("preview") else { return Err(String::new()) };
        stage.show_scene(&scene);
        let wanted = Some((Shared::new(animation.clone()), desk.project.art_version));
        if self.playing != wanted && self.glimpse.is_none() {
            stage.show_sprites(Vec::new());
            let [faults, _] = Member::Animation(animation.clone()).validate();
            faults.into_iter().next().map_or(Ok(()), Err)?;
            // One of these may be next, and a fault in it is shown when it is edited.
            siblings(desk).for_each(|other| drop(stage.preview.define_animation(other.clone())));
            stage.preview.define_animation(animation.clone())?;
            stage.preview.world.library.animation(&animation.key)?;
            self.playing = wanted;
        }
        let (scene, layer, is_playing) = (scene.def.id.clone(), scene.layers[0].def.id.clone(), self.glimpse.is_none());
        let (frame, animation) = (self.glimpse.clone(), is_playing.then(|| animation.key.clone()));
        let (align_x, align_y) = (AlignX::Left, AlignY::Top);
        let sprite = SpriteDef {
            scene,
            layer,
            frame,
            animation,
            start_animation: is_playing,
            align_x,
            align_y,
            ..SpriteDef::default()
        };
        stage.show_sprites(vec![Sprite::new(sprite)]);
        stage.sprite(0).ok_or_else(String::new)
    }

    fn preview(&mut self, ui: &mut Ui, animation: &AnimationDef, desk: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            let (text, name) = if self.is_paused || self.glimpse.is_some() {
                ("▶", "Play the preview")
            } else {
                ("❚❚", "Pause the preview")
            };
            if tool_button(ui, true, text, name) {
                self.is_paused = self.glimpse.take().is_none() && !self.is_paused;
            }
            if tool_button(ui, true, "↺", "Restart the preview") {
                (self.playing, self.glimpse) = (None, None);
            }
            if tool_button(ui, !animation.frames.is_empty(), "Step", "Step to the next frame") {
                let shown =
                    self.stage.as_ref().and_then(|stage| stage.preview.world.animator(Piece::Sprite(stage.sprite(0)?)));
                self.step = shown.map_or(0, |animator| animator.index as usize + 1) % animation.frames.len();
                (self.glimpse, self.is_paused, self.seeks_step) = (None, true, true);
            }
            self.viewport.zoom_menu(ui);
        });
        let staged = self.stage(animation, desk);
        let (Ok(id), Some(stage)) = (&staged, &mut self.stage) else {
            let canvas = self.viewport.show(ui, "Animation", Area::default());
            canvas.backdrop(Area::default());
            return match staged.err().filter(|_| !animation.frames.is_empty()) {
                Some(why) => canvas.caption(&why, ERROR),
                None => canvas.caption("Append a frame to see it play.", FAINT),
            };
        };
        let piece = Piece::Sprite(*id);
        if std::mem::take(&mut self.seeks_step) {
            stage.preview.world.seek_animation(piece, self.step as u32);
            stage.redraw();
        }
        if !self.is_paused {
            stage.animate(ui.ctx());
        }
        let world = &mut stage.preview.world;
        let size = world.figure(piece).frame().map_or(IVec2::ONE, |frame| world.library[frame].size);
        world.sprites[*id].size = size;
        let playing = world.animator(piece).map(|it| (&world.library[it.animation], it.index));
        let largest = playing
            .iter()
            .flat_map(|(cycle, _)| &cycle.frames)
            .fold(size, |most, (frame, _)| most.max(world.library[*frame].size));
        let caption = match playing {
            Some((cycle, index)) => format!("{}: frame {} of {}", cycle.name, index + 1, cycle.frames.len()),
            None => self.glimpse.as_ref().map(describe).unwrap_or_default(),
        };
        let canvas = self.viewport.show(ui, "Animation", Area::new(DVec2::ZERO, largest.as_dvec2()));
        stage.paint(&canvas, &Look::default());
        canvas.caption(&caption, FAINT);
    }
}

/// The animations of the document, as they are edited.
fn siblings<'a>(desk: &'a Desk) -> impl Iterator<Item = &'a AnimationDef> {
    desk.own_members().iter().filter_map(|member| if let Member::Animation(it) = &**member { Some(it) } else { None })
}

impl Editor for AnimationEditor {
    fn show(&mut self, ui: &mut Ui, pane: Pane, member: &mut Member, desk: &mut Desk) {
        let Member::Animation(animation) = member else { return };
        selected(&mut animation.frames, &mut self.step);
        match pane {
            Pane::Frames => self.sources(ui, animation, desk),
            Pane::Sequence => self.sequence(ui, animation, desk),
            Pane::Preview => self.preview(ui, animation, desk),
            _ => scrolled(ui, |ui| self.properties(ui, animation, desk)),
        }
    }

    fn receive(&mut self, dropped: &Dragged, member: &mut Member, desk: &mut Desk) {
        match (dropped, member) {
            (Dragged::Member { kind: Kind::Sheet, name, .. }, _) => self.frames.show_sheet(name),
            (Dragged::Member { kind: Kind::Animation, name, .. }, Member::Animation(animation))
                if *name != animation.key =>
            {
                animation.next = Some(name.clone());
            }
            (Dragged::Frame(frame), Member::Animation(animation)) => self.append(animation, vec![frame.clone()], desk),
            _ => {}
        }
    }
}
