//! Warnings that arise while a game runs.

use std::collections::BTreeSet;

/// Past this many, a game has been told enough.
const MOST_NOTICES: usize = 64;

/// Each is given once, however many frames it holds for.
#[derive(Default)]
pub(crate) struct Notices {
    given: BTreeSet<String>,
    waiting: Vec<String>,
}

impl Notices {
    #[cold]
    pub fn give(&mut self, notice: &str) {
        if self.given.len() < MOST_NOTICES && !self.given.contains(notice) {
            self.given.insert(notice.to_owned());
            self.waiting.push(notice.to_owned());
        }
    }

    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.waiting)
    }
}
