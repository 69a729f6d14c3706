//! What a watched game keeps between saves: the watcher, and what the author has yet to put right.

use super::halt::shortened;
use super::watcher::{Changes, Watcher};
use crate::arguments::PlayOptions;
use crate::messages::report;
use gondwana_scripting::{Engine, Reloaded};
use std::collections::BTreeMap;
use std::path::Path;

pub struct Watch {
    watcher: Watcher,
    /// The fault of each file whose last good version goes on.
    refused: BTreeMap<String, String>,
    notices: Vec<String>,
}

impl Watch {
    /// Nothing if the game is not to be watched, or cannot be.
    pub fn start(options: &PlayOptions, wake: impl Fn() + Send + 'static) -> Option<Self> {
        if options.no_watch || (options.headless && !options.watch) {
            return None;
        }
        let Some(folder) = options.game.as_ref().and_then(|game| game.folder()) else {
            if options.watch {
                report("warning: --watch needs a game in a folder, so nothing will reload");
            }
            return None;
        };
        let outputs: Vec<&Path> = options.outputs().collect();
        let watcher = Watcher::start(folder, &outputs, wake).inspect_err(|error| {
            report(format_args!("warning: cannot watch {}, so nothing will reload: {error}", folder.display()))
        });
        Some(Self { watcher: watcher.ok()?, refused: BTreeMap::new(), notices: Vec::new() })
    }

    pub fn take_changes(&self) -> Option<Changes> {
        self.watcher.take()
    }

    pub fn reload(&mut self, engine: &mut Engine, changes: &Changes, root: &Path) -> Reloaded {
        let mut before = std::mem::take(&mut self.refused);
        before.retain(|path, _| !changes.deleted.iter().any(|deleted| Path::new(path).starts_with(deleted)));
        // A file may have been refused over another that has now been saved, so each gets a second try.
        let mut paths = changes.saved.clone();
        for (path, fault) in &before {
            if root.join(path).metadata().is_ok_and(|found| found.len() > 0) {
                paths.push(path.clone());
            } else {
                self.refused.insert(path.clone(), fault.clone());
            }
        }
        paths.sort_unstable();
        paths.dedup();
        let reloaded = engine.reload(&paths);
        for (path, error) in &reloaded.refused {
            let fault = shortened(&error.message);
            if before.get(path) != Some(&fault) {
                report(error);
            }
            self.refused.insert(path.clone(), fault);
        }
        let is_outdated = |notice: &String| {
            notice.split_once(':').is_some_and(|(file, _)| reloaded.applied.iter().any(|path| path == file))
        };
        self.notices.retain(|notice| !is_outdated(notice));
        self.add_notices(reloaded.notices.clone());
        reloaded
    }

    pub fn add_notices(&mut self, notices: Vec<String>) {
        for notice in notices {
            if !self.notices.contains(&notice) {
                report(&notice);
                self.notices.push(notice);
            }
        }
    }

    pub fn is_refused(&self, path: &str) -> bool {
        self.refused.contains_key(path)
    }

    pub fn faults(&self) -> Vec<String> {
        self.refused.values().cloned().collect()
    }

    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// A new run reads every file afresh.
    pub fn forget(&mut self) {
        self.refused.clear();
        self.notices.clear();
    }
}
