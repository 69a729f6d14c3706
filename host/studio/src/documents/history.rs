//! Undo and redo, by keeping each state. States share what is equal, so a step costs what it changed.

use std::collections::VecDeque;

pub const MOST_STEPS: usize = 200;
/// Of the files that steps have put into a bundle.
pub const MOST_BYTES: usize = 64 << 20;

pub struct History<T> {
    /// The state before each step, with the bytes that the step took.
    past: VecDeque<(T, usize)>,
    present: T,
    future: Vec<(T, usize)>,
    /// The state before the gesture that is going on.
    before_gesture: Option<T>,
    version: u64,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn new(present: T) -> Self {
        Self { past: VecDeque::new(), present, future: Vec::new(), before_gesture: None, version: 0 }
    }

    pub fn present(&self) -> &T {
        &self.present
    }

    /// Differs after every change.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Begins a gesture or goes on with it. All of a gesture is one step.
    pub fn amend(&mut self, state: T) {
        let before = self.replace(state);
        self.before_gesture.get_or_insert(before);
    }

    pub fn end_gesture(&mut self) {
        self.end_step(0);
    }

    pub fn cancel_gesture(&mut self) {
        if let Some(before) = self.before_gesture.take() {
            self.replace(before);
        }
    }

    /// A step of its own, which holds `bytes` of files.
    pub fn step(&mut self, state: T, bytes: usize) {
        self.end_gesture();
        self.amend(state);
        self.end_step(bytes);
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.before_gesture.is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        if let Some((state, bytes)) = self.past.pop_back() {
            let undone = self.replace(state);
            self.future.push((undone, bytes));
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        if let Some((state, bytes)) = self.future.pop() {
            let before = self.replace(state);
            self.past.push_back((before, bytes));
        }
    }

    /// Changes every state, which is no step.
    pub fn rewrite(&mut self, change: impl Fn(&mut T)) {
        let others = self.past.iter_mut().chain(&mut self.future).map(|(state, _)| state);
        others.chain(&mut self.before_gesture).chain([&mut self.present]).for_each(change);
        self.version += 1;
    }

    fn replace(&mut self, state: T) -> T {
        self.version += 1;
        std::mem::replace(&mut self.present, state)
    }

    fn end_step(&mut self, bytes: usize) {
        let Some(before) = self.before_gesture.take().filter(|before| *before != self.present) else { return };
        self.future.clear();
        self.past.push_back((before, bytes));
        while self.past.len() > MOST_STEPS || self.past.iter().map(|(_, bytes)| bytes).sum::<usize>() > MOST_BYTES {
            self.past.pop_front();
        }
    }
}
