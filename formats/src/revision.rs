//! Writing edited definitions into the file that they were read from, which changes only where they did.

use crate::document::{ENVELOPE, written};
use crate::files::{own_name, stem};
use crate::json::{Writer, enclosed, patched};
use crate::{Definition, Document, Fault, Faults};

/// One edit can change what another key means, as a new name does to a `NextCycleKey` that was the old one.
const MOST_ROUNDS: usize = 3;

/// The members of a file, where one that has no name goes by the file's, as it does in a game.
pub fn named_members<T: Definition>(file: &str, bytes: &[u8], warnings: &mut Vec<Fault>) -> Result<Vec<T>, Faults> {
    let mut members = Document::<T>::parse(file, bytes, warnings)?.members;
    for member in members.iter_mut().filter(|member| member.identity().trim().is_empty()) {
        member.set_identity(stem(own_name(file)).into());
    }
    Ok(members)
}

/// A file that has just `members`, from which [`revised`] would make what it makes from them.
pub fn plain_bytes<T: Definition>(members: &[T]) -> Vec<u8> {
    written(members, false, Writer::for_edits())
}

/// `original` with `members` in place of its own, to be written as `file`.
pub fn revised<T: Definition>(file: &str, original: &[u8], mut members: Vec<T>) -> Result<Vec<u8>, Faults> {
    let parse = |text: String| Document::<T>::parse(file, text.into_bytes(), &mut Vec::new());
    let unscanned = |why: Box<str>| Fault::new(file, why);
    let mut document = Document::<T>::parse(file, original, &mut Vec::new())?;
    let is_singleton = document.is_singleton && members.len() == 1;
    let plain =
        |members: &[T]| String::from_utf8_lossy(&written(members, is_singleton, Writer::for_edits())).into_owned();
    let was_nameless = is_singleton && document.members[0].identity().trim().is_empty();
    if was_nameless && members[0].identity() == stem(own_name(file)) {
        members[0].set_identity(document.members[0].identity().into());
    }
    let (mut present, mut goal) = (plain(&document.members), plain(&members));
    drop(members);
    if present == goal {
        return Ok(original.into());
    }
    if document.is_singleton && !is_singleton {
        document.text = enclosed(&document.text, ENVELOPE).map_err(unscanned)?;
    }
    for _ in 0..MOST_ROUNDS {
        document.members = Vec::new();
        document = parse(patched(&document.text, &present, &goal).map_err(unscanned)?)?;
        present = plain(&document.members);
        if present != goal {
            // Reading tidies some values, such as a blank nickname.
            goal = plain(&parse(goal)?.members);
        }
        if present == goal {
            return Ok(document.text.into_bytes());
        }
    }
    Err(Fault::new(file, "the edits cannot be written into this file's text").into())
}
