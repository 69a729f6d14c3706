//! Playback of animation cycles on tiles, sprites and image drawings.

use crate::assets::library::{AnimationId, Library};
use crate::base::digest::Digest;
use crate::base::time::TIME_SLACK;
use crate::world::events::{Events, Happening, Topic, Topics};
use crate::world::scene::{Figure, Piece, TileId};
use crate::{Content, DrawingId, FrameId, Object, SceneId, World};
use gondwana_formats::CycleType;

/// A frame with less time than this stops its animation, which would otherwise never leave the tick.
const SHORTEST_FRAME: f64 = 1e-6;

/// The most frames that one animation passes in a tick, one by one.
const MOST_FRAMES_PER_TICK: usize = 20_000;
/// After this many in a tick, whole loops are skipped even if each frame is listened for.
const MOST_HEARD_FRAMES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Animator {
    pub animation: AnimationId,
    /// The shown frame's place in the cycle.
    pub index: u32,
    pub playing: bool,
    pub(crate) clock: f64,
    backward: bool,
    ended: bool,
    /// The tick in which it started, and in which its clock does not yet run.
    began: u64,
}

/// Whatever can play a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Animated {
    Piece(Piece),
    Image(DrawingId),
}

impl From<Piece> for Animated {
    fn from(piece: Piece) -> Self {
        Self::Piece(piece)
    }
}

impl From<Animated> for Object {
    fn from(subject: Animated) -> Self {
        match subject {
            Animated::Piece(piece) => piece.into(),
            Animated::Image(id) => id.into(),
        }
    }
}

/// One subject's figure and listeners, with what playback needs of the world.
struct Stage<'a> {
    target: Object,
    figure: &'a mut Figure,
    topics: Topics,
    library: &'a Library,
    events: &'a mut Events,
}

impl Stage<'_> {
    fn raise(&mut self, what: Happening) {
        self.events.raise(self.topics, self.target, what);
    }
}

impl Animator {
    pub(crate) fn digest(&self, library: &Library, digest: &mut Digest) {
        digest.add((&library[self.animation].name, self.index, self.playing, self.backward, self.ended));
        digest.numbers([self.clock]);
    }

    fn new(animation: AnimationId) -> Self {
        Self { animation, index: 0, playing: false, clock: 0.0, backward: false, ended: false, began: 0 }
    }

    fn select(&mut self, animation: AnimationId) {
        *self = Self::new(animation);
    }

    /// The shown frame and its time. The cycle may have been replaced by a shorter one since the index was set.
    fn current(&self, library: &Library) -> (FrameId, f64) {
        let frames = &library[self.animation].frames;
        frames[(self.index as usize).min(frames.len() - 1)]
    }

    fn show(&self, stage: &mut Stage) {
        stage.figure.set_frame(Some(self.current(stage.library).0), stage.library);
    }

    fn start(&mut self, stage: &mut Stage, tick: u64) {
        if self.ended {
            self.select(self.animation);
        }
        (self.playing, self.clock, self.began) = (true, 0.0, tick);
        self.show(stage);
        stage.raise(Happening::AnimationStarted(self.animation));
    }

    /// Nobody hears of the frames that it passes to get there.
    fn fall_in_step(&mut self, stage: &mut Stage, (clock, began): (f64, u64)) {
        let duration = stage.library[self.animation].duration().max(SHORTEST_FRAME);
        (self.clock, self.began) = (((clock + TIME_SLACK) % duration - TIME_SLACK).max(0.0), began);
        let heard = std::mem::take(&mut stage.topics);
        self.catch_up(stage);
        stage.topics = heard;
    }

    fn stop(&mut self, stage: &mut Stage) {
        if std::mem::take(&mut self.playing) {
            stage.raise(Happening::AnimationStopped(self.animation));
            if let Some(next) = stage.library.animation_after(self.animation) {
                self.select(next);
            }
        }
    }

    /// Runs the clock, and says whether the shown frame's time is up.
    #[inline]
    fn run_clock(&mut self, library: &Library, dt: f64, tick: u64) -> bool {
        let runs = self.playing && self.began != tick;
        if runs {
            self.clock += dt;
        }
        runs && self.clock >= self.current(library).1 - TIME_SLACK
    }

    /// Passes every frame whose time is up.
    fn catch_up(&mut self, stage: &mut Stage) {
        for passed in 0..MOST_FRAMES_PER_TICK {
            let time = self.current(stage.library).1;
            if time < SHORTEST_FRAME {
                return self.stop(stage);
            }
            if !self.playing || self.clock < time - TIME_SLACK || stage.events.overflowed() {
                return;
            }
            self.clock -= time;
            self.pass_frame(stage);
            if passed >= MOST_HEARD_FRAMES || !stage.topics.has(Topic::AnimationCycled) {
                self.skip_whole_loops(stage);
            }
        }
        self.clock = 0.0;
    }

    /// Whole loops change nothing that anyone sees, unless they listen for each frame.
    fn skip_whole_loops(&mut self, stage: &Stage) {
        let animation = &stage.library[self.animation];
        let is_far_behind = self.index == 0 && self.clock > animation.frames[0].1;
        if is_far_behind && animation.mode != CycleType::Simple {
            self.clock %= animation.duration().max(SHORTEST_FRAME);
        }
    }

    fn pass_frame(&mut self, stage: &mut Stage) {
        let animation = &stage.library[self.animation];
        let last = animation.frames.len() as u32 - 1;
        let index = self.index.min(last);
        self.index = match animation.mode {
            CycleType::Simple if index == last => return self.end(stage),
            CycleType::Repeating if index == last => 0,
            CycleType::Simple | CycleType::Repeating => index + 1,
            CycleType::PingPong => {
                self.backward = index == last || (self.backward && index > 0);
                if self.backward { index.saturating_sub(1) } else { index + 1 }
            }
        };
        self.show(stage);
        stage.raise(Happening::AnimationCycled { animation: self.animation, index: self.index });
    }

    fn end(&mut self, stage: &mut Stage) {
        let (ending, leftover, began) = (self.animation, self.clock, self.began);
        self.stop(stage);
        if self.animation == ending {
            self.ended = true;
            stage.figure.visible &= !stage.library[ending].hide_on_end;
        } else {
            self.start(stage, began);
            self.clock = leftover;
        }
    }
}

impl crate::Scene {
    /// Its clock, and the tick in which what is to keep in step with that must not run.
    fn moment(&self, tick: u64) -> (f64, u64) {
        (self.clock, if self.began == tick { tick } else { u64::MAX })
    }
}

impl World {
    pub fn animator(&self, subject: impl Into<Animated>) -> Option<&Animator> {
        match subject.into() {
            Animated::Piece(Piece::Sprite(id)) => self.sprites[id].animator.as_deref(),
            Animated::Piece(Piece::Tile(id)) => self.layers[id.layer].tiles.animators.get(&id.index),
            Animated::Image(id) => self.drawings[id].animator.as_deref(),
        }
    }

    pub(crate) fn set_animator(&mut self, subject: Animated, animator: Option<Animator>) {
        match (subject, animator) {
            (Animated::Piece(Piece::Sprite(id)), animator) => {
                self.scene_of_mut(id).has_animated_sprites |= animator.is_some();
                self.sprites[id].animator = animator.map(Box::new);
            }
            (Animated::Piece(Piece::Tile(id)), Some(animator)) => {
                self.layers[id.layer].tiles.animators.insert(id.index, animator);
            }
            (Animated::Piece(Piece::Tile(id)), None) => drop(self.layers[id.layer].tiles.animators.remove(&id.index)),
            (Animated::Image(id), animator) => self.drawings[id].animator = animator.map(Box::new),
        }
    }

    /// The part of a subject that playback reads and writes. An image has a frame, `visible` and a pause.
    #[doc(hidden)]
    pub fn animated_figure(&self, subject: Animated) -> Figure {
        match subject {
            Animated::Piece(piece) => *self.figure(piece),
            Animated::Image(id) => {
                let drawing = &self.drawings[id];
                let (frame, visible, animation_paused) =
                    (drawing.content.frame(), drawing.visible, drawing.animation_paused);
                Figure { frame, visible, animation_paused, ..Figure::default() }
            }
        }
    }

    #[doc(hidden)]
    pub fn edit_animated_figure(&mut self, subject: Animated, edit: impl FnOnce(&mut Figure, &Library)) {
        match subject {
            Animated::Piece(piece) => self.edit_figure(piece, edit),
            Animated::Image(id) => {
                let mut figure = self.animated_figure(subject);
                edit(&mut figure, &self.library);
                self.show_on_image(id, figure);
            }
        }
    }

    fn show_on_image(&mut self, id: DrawingId, figure: Figure) {
        let drawing = &mut self.drawings[id];
        (drawing.visible, drawing.animation_paused) = (figure.visible, figure.animation_paused);
        if let (Content::Image(image), Some(frame)) = (&mut drawing.content, figure.frame) {
            image.frame = frame;
            self.fit_drawing(id);
        }
    }

    /// Selects frame 0 of a cycle, without starting or showing it.
    pub fn select_animation(&mut self, subject: impl Into<Animated>, animation: AnimationId) {
        self.set_animator(subject.into(), Some(Animator::new(animation)));
    }

    /// Plays the selected cycle from its present frame, or from the first if it had ended.
    pub fn resume_animation(&mut self, subject: impl Into<Animated>) {
        let tick = self.tick;
        self.with_animator(subject.into(), |animator, stage| animator.start(stage, tick));
    }

    /// Takes a cycle that has just started to where it would be had it looped ever since the open scene was loaded.
    #[doc(hidden)]
    pub fn synchronize_animation(&mut self, subject: Animated) {
        let moment = self.scenes[self.open_scene].moment(self.tick);
        self.with_animator(subject, |animator, stage| animator.fall_in_step(stage, moment));
    }

    /// A cycle that is playing in step with a scene's clock. `figure` is given its present frame.
    pub(crate) fn animator_in_step(&mut self, animation: AnimationId, scene: SceneId, figure: &mut Figure) -> Animator {
        let (mut animator, library, events) = (Animator::new(animation), &self.library, &mut self.events);
        let stage = &mut Stage { target: scene.into(), figure, topics: Topics::default(), library, events };
        animator.start(stage, self.tick);
        animator.fall_in_step(stage, self.scenes[scene].moment(self.tick));
        animator
    }

    /// Keeps the shown frame, and selects the next cycle if there is one.
    pub fn stop_animation(&mut self, subject: impl Into<Animated>) {
        self.with_animator(subject.into(), Animator::stop);
    }

    /// Stops, and leaves no cycle selected.
    pub fn clear_animation(&mut self, subject: impl Into<Animated>) {
        let subject = subject.into();
        self.stop_animation(subject);
        self.set_animator(subject, None);
    }

    /// Shows a frame of the selected cycle, with its whole time ahead of it.
    pub fn seek_animation(&mut self, subject: impl Into<Animated>, index: u32) {
        let tick = self.tick;
        self.with_animator(subject.into(), |animator, stage| {
            (animator.index, animator.clock, animator.ended, animator.began) = (index, 0.0, false, tick);
            animator.show(stage);
        });
    }

    /// Gives a sprite's playing animation more time this tick, or with negative `seconds` less.
    pub(crate) fn hasten_animation(&mut self, id: crate::SpriteId, seconds: f64) {
        let sprite = &mut self.sprites[id];
        let runs = |animator: &&mut Box<Animator>| animator.playing && animator.began != self.tick;
        if let Some(animator) = sprite.animator.as_mut().filter(runs).filter(|_| !sprite.figure.animation_paused) {
            animator.clock += seconds;
        }
    }

    fn with_animator(&mut self, subject: Animated, act: impl FnOnce(&mut Animator, &mut Stage)) {
        let (target, library) = (subject.into(), &self.library);
        match subject {
            Animated::Image(id) => {
                let (mut figure, drawing, events) =
                    (self.animated_figure(subject), &mut self.drawings[id], &mut self.events);
                if let Some(animator) = drawing.animator.as_mut().filter(|_| !drawing.removed) {
                    act(animator, &mut Stage { target, figure: &mut figure, topics: drawing.topics, library, events });
                    self.show_on_image(id, figure);
                }
            }
            Animated::Piece(Piece::Sprite(id)) => {
                let events = &mut self.events;
                let sprite = &mut self.sprites[id];
                if let Some(animator) = sprite.animator.as_mut().filter(|_| !sprite.removed) {
                    act(
                        animator,
                        &mut Stage { target, figure: &mut sprite.figure, topics: sprite.topics, library, events },
                    );
                }
            }
            Animated::Piece(Piece::Tile(TileId { layer, index })) => {
                let (tiles, events) = (&mut self.layers[layer].tiles, &mut self.events);
                let (mut tile, topics) = (*tiles.get(index), tiles.topics.get(&index).copied().unwrap_or_default());
                if let Some(animator) = tiles.animators.get_mut(&index) {
                    act(animator, &mut Stage { target, figure: &mut tile.figure, topics, library, events });
                    tiles.set(index, tile);
                }
            }
        }
    }

    pub(super) fn step_image_animation(&mut self, id: DrawingId, dt: f64) {
        let drawing = &mut self.drawings[id];
        let animator = drawing.animator.as_mut().filter(|_| !drawing.animation_paused);
        if animator.is_some_and(|animator| animator.run_clock(&self.library, dt, self.tick)) {
            self.with_animator(Animated::Image(id), Animator::catch_up);
        }
    }

    /// Advances the open scene's animations: sprites in creation order, then each layer's tiles.
    pub(crate) fn step_animations(&mut self, dt: f64) {
        let mut due = std::mem::take(&mut self.due_animations);
        let scene = &mut self.scenes[self.open_scene];
        scene.clock += if scene.began == self.tick { 0.0 } else { dt };
        let (scene, library, tick) = (&self.scenes[self.open_scene], &self.library, self.tick);
        let is_due = |animator: &mut Animator, figure: &Figure| {
            !figure.animation_paused && animator.run_clock(library, dt, tick)
        };
        for &id in if scene.has_animated_sprites { &scene.sprites[..] } else { &[] } {
            let sprite = &mut self.sprites[id];
            if sprite.animator.as_mut().is_some_and(|animator| is_due(animator, &sprite.figure)) {
                due.push(Piece::Sprite(id));
            }
        }
        for &layer in &scene.layers {
            if !self.layers[layer].removed {
                let animated = self.layers[layer].tiles.animated();
                let indices =
                    animated.filter_map(|(index, animator, tile)| is_due(animator, &tile.figure).then_some(index));
                due.extend(indices.map(|index| Piece::Tile(TileId { layer, index })));
            }
        }
        for piece in due.drain(..) {
            self.with_animator(piece.into(), Animator::catch_up);
        }
        self.due_animations = due;
    }
}
