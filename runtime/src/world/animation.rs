//! Playback of animation cycles on tiles and sprites.

use crate::assets::library::{AnimationId, Library};
use crate::base::digest::Digest;
use crate::base::time::TIME_SLACK;
use crate::world::events::{Events, Happening, Topic, Topics};
use crate::world::scene::{Figure, Piece, TileId};
use crate::{Object, World};
use gondwana_formats::CycleType;

/// A frame with less time than this stops its animation, which would otherwise never leave the tick.
const SHORTEST_FRAME: f64 = 1e-6;

/// The most frames that one animation passes in a tick: a whole second of the shortest.
const MOST_FRAMES_PER_TICK: usize = 1_000_000;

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

/// One piece's figure and listeners, with what playback needs of the world.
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
    fn current(&self, library: &Library) -> (crate::FrameId, f64) {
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
        for _ in 0..MOST_FRAMES_PER_TICK {
            let time = self.current(stage.library).1;
            if time < SHORTEST_FRAME {
                return self.stop(stage);
            }
            if !self.playing || self.clock < time - TIME_SLACK || stage.events.overflowed() {
                return;
            }
            self.clock -= time;
            self.pass_frame(stage);
            self.skip_whole_loops(stage);
        }
        self.clock = 0.0;
    }

    /// Whole loops change nothing that anyone sees, unless they listen for each frame.
    fn skip_whole_loops(&mut self, stage: &Stage) {
        let animation = &stage.library[self.animation];
        let is_far_behind = self.index == 0 && self.clock > animation.frames[0].1;
        if is_far_behind && animation.mode != CycleType::Simple && !stage.topics.has(Topic::AnimationCycled) {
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

impl World {
    pub fn animator(&self, piece: Piece) -> Option<&Animator> {
        match piece {
            Piece::Sprite(id) => self.sprites[id].animator.as_deref(),
            Piece::Tile(id) => self.layers[id.layer].tiles.animators.get(&id.index),
        }
    }

    /// Selects frame 0 of a cycle, without starting or showing it.
    pub fn select_animation(&mut self, piece: Piece, animation: AnimationId) {
        let fresh = || Animator::new(animation);
        if let Piece::Sprite(id) = piece {
            self.scene_of_mut(id).has_animated_sprites = true;
        }
        match piece {
            Piece::Sprite(id) => self.sprites[id].animator.get_or_insert_with(|| Box::new(fresh())).select(animation),
            Piece::Tile(id) => {
                self.layers[id.layer].tiles.animators.entry(id.index).or_insert_with(fresh).select(animation)
            }
        }
    }

    /// Plays the selected cycle from its present frame, or from the first if it had ended.
    pub fn resume_animation(&mut self, piece: Piece) {
        let tick = self.tick;
        self.with_animator(piece, |animator, stage| animator.start(stage, tick));
    }

    /// Keeps the shown frame, and selects the next cycle if there is one.
    pub fn stop_animation(&mut self, piece: Piece) {
        self.with_animator(piece, Animator::stop);
    }

    /// Stops, and leaves no cycle selected.
    pub fn clear_animation(&mut self, piece: Piece) {
        self.stop_animation(piece);
        match piece {
            Piece::Sprite(id) => self.sprites[id].animator = None,
            Piece::Tile(id) => drop(self.layers[id.layer].tiles.animators.remove(&id.index)),
        }
    }

    /// Shows a frame of the selected cycle, with its whole time ahead of it.
    pub fn seek_animation(&mut self, piece: Piece, index: u32) {
        let tick = self.tick;
        self.with_animator(piece, |animator, stage| {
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

    fn with_animator(&mut self, piece: Piece, act: impl FnOnce(&mut Animator, &mut Stage)) {
        let (target, library, events) = (piece.into(), &self.library, &mut self.events);
        match piece {
            Piece::Sprite(id) => {
                let sprite = &mut self.sprites[id];
                if let Some(animator) = sprite.animator.as_mut().filter(|_| !sprite.removed) {
                    act(
                        animator,
                        &mut Stage { target, figure: &mut sprite.figure, topics: sprite.topics, library, events },
                    );
                }
            }
            Piece::Tile(TileId { layer, index }) => {
                let tiles = &mut self.layers[layer].tiles;
                let (mut tile, topics) = (*tiles.get(index), tiles.topics.get(&index).copied().unwrap_or_default());
                if let Some(animator) = tiles.animators.get_mut(&index) {
                    act(animator, &mut Stage { target, figure: &mut tile.figure, topics, library, events });
                    tiles.set(index, tile);
                }
            }
        }
    }

    /// Advances the open scene's animations: sprites in creation order, then each layer's tiles.
    pub(crate) fn step_animations(&mut self, dt: f64) {
        let mut due = std::mem::take(&mut self.due_animations);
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
            self.with_animator(piece, Animator::catch_up);
        }
        self.due_animations = due;
    }
}
