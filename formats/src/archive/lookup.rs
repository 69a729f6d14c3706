//! Finding an entry by the name that a definition gives it.

use std::collections::BTreeMap;

use super::AssetKind;
use crate::files::{folded, normalize, stem};
use crate::unknown_name;

/// Items by kind and name, whatever the letter case.
pub(crate) struct Lookup<T> {
    by_name: BTreeMap<(AssetKind, String), T>,
}

impl<T> Lookup<T> {
    /// Of two with one kind and name, the later wins.
    pub(crate) fn new<'a>(items: impl IntoIterator<Item = (AssetKind, &'a str, T)>) -> Self {
        Self { by_name: items.into_iter().map(|(kind, name, item)| ((kind, folded(name)), item)).collect() }
    }

    /// By the whole name, or else the only one that matches once folders and extensions are dropped.
    pub(crate) fn find(&self, kind: AssetKind, name: &str) -> Result<&T, String> {
        let wanted = folded(&normalize(name));
        if let Some(item) = self.by_name.get(&(kind, wanted.clone())) {
            return Ok(item);
        }
        let of_kind = self.by_name.range((kind, String::new())..).take_while(|((other, _), _)| *other == kind);
        let of_kind = of_kind.map(|((_, name), item)| (name, item));
        let mut alike = of_kind.clone().filter(|(other, _)| stem(other) == stem(&wanted));
        match (alike.next(), alike.next()) {
            (Some((_, item)), None) => Ok(item),
            (Some((one, _)), Some((other, _))) => Err(format!("the entry '{name}' could be '{one}' or '{other}'")),
            (None, _) => Err(unknown_name(&format!("{} entry", kind.name()), name, of_kind.map(|(name, _)| name))),
        }
    }
}
