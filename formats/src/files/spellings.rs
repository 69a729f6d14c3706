//! The names in a folder by their folded form, kept so that a name that is absent or misspelt costs no new listing.

use super::folded;
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

struct Listing {
    version: Option<SystemTime>,
    names: HashMap<String, Vec<String>>,
}

#[derive(Default)]
pub(super) struct Spellings(Mutex<HashMap<String, Listing>>);

impl Spellings {
    /// The names in `folder` that differ from `name` in no more than folding drops, sorted.
    pub(super) fn of(&self, store: &dyn super::Listing, folder: &str, name: &str) -> Vec<String> {
        let mut listings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let version = store.version(folder);
        if version.is_none() || listings.get(folder).is_none_or(|listing| listing.version != version) {
            let mut names = HashMap::<_, Vec<_>>::new();
            for name in store.names(folder).unwrap_or_default() {
                names.entry(folded(&name)).or_default().push(name);
            }
            listings.insert(folder.into(), Listing { version, names });
        }
        let mut alike = listings[folder].names.get(&folded(name)).cloned().unwrap_or_default();
        alike.sort_unstable();
        alike
    }
}
