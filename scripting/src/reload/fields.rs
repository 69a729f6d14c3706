//! Decides which field of an edited table constructor is which of the old one.

use super::matching::{Candidate, pair_up};
use crate::source::outline::{Expression, Outline};
use rustc_hash::FxHashMap;

/// A constructor's keys and values, with the version that they are in.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(pub &'a Outline, pub &'a [(Vec<u8>, Expression)]);

impl Fields<'_> {
    fn is_list(self) -> bool {
        self.1.iter().all(|(_, value)| self.0.text(value.span.start - 1) != b"=")
    }

    fn items(self) -> Vec<Candidate<'static>> {
        let item =
            |value: &Expression| Candidate { label: "", is_named: false, content: self.0.content(value.span.clone()) };
        self.1.iter().map(|(_, value)| item(value)).collect()
    }
}

/// Whether a list has gained or lost items, so that a position no longer says which item is which.
pub(super) fn is_resized_list(old: Fields, new: Fields) -> bool {
    old.1.len() != new.1.len() && old.is_list() && new.is_list()
}

/// For each new field, the old one that it is a version of.
pub(super) fn pair_fields(old: Fields, new: Fields) -> Vec<Option<usize>> {
    if is_resized_list(old, new) {
        return pair_up(&old.items(), &new.items());
    }
    let mut known: FxHashMap<&[u8], usize> = old.1.iter().enumerate().map(|(at, (key, _))| (&key[..], at)).collect();
    new.1.iter().map(|(key, _)| known.remove(&key[..])).collect()
}

/// The key, as Lua source, under which a list's new item waits until the others have moved.
pub(super) fn waiting_key(index: usize) -> Vec<u8> {
    format!("'__gw_item{index}'").into_bytes()
}

/// Statements that put the items of `__gw_list`, which had `old_length`, in their new places.
pub(super) fn rearrangement(old_length: usize, pairs: &[Option<usize>]) -> String {
    let mut code = format!("local __gw_was = {{}} for i = 1, {old_length} do __gw_was[i] = __gw_list[i] end ");
    for (index, pair) in pairs.iter().enumerate().filter(|&(index, &pair)| pair != Some(index)) {
        let place = format!("__gw_list[{}]", index + 1);
        code += &match pair {
            Some(old) => format!("{place} = __gw_was[{}] ", old + 1),
            None => {
                let waiting = format!("__gw_list[{}]", String::from_utf8_lossy(&waiting_key(index)));
                format!("{place}, {waiting} = {waiting}, nil ")
            }
        };
    }
    code + &format!("for i = {old_length}, {}, -1 do __gw_list[i] = nil end", pairs.len() + 1)
}
