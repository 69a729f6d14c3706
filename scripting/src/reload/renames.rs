//! Finds the top-level locals that an edit has only renamed, so that they keep their values and their holders.

use crate::source::outline::{Form, Outline, Renames, Role, Unit, first_name};
use rustc_hash::FxHashSet;

/// A declaration that only one of two versions has.
struct Lone<'a> {
    outline: &'a Outline,
    unit: &'a Unit,
    cells: &'a [String],
    /// The key of the last unit before it that both versions have.
    after: &'a str,
}

fn lone_locals<'a>(outline: &'a Outline, other: &Outline) -> Vec<Lone<'a>> {
    let shared: FxHashSet<&str> = other.units.iter().map(|unit| unit.key.as_str()).collect();
    let (mut found, mut after) = (Vec::new(), "");
    for unit in &outline.units {
        match &unit.role {
            Role::Local(_) if shared.contains(unit.key.as_str()) => after = &unit.key,
            Role::Local(cells) => found.push(Lone { outline, unit, cells, after }),
            _ => {}
        }
    }
    found
}

/// Adds each local of `new` that stands where one of `old` did, with the same value and, unless that is a function,
/// the same uses. Says whether there was any.
pub(super) fn note_renames(old: &Outline, new: &Outline, renames: &mut Renames) -> bool {
    let (gone, come) = (lone_locals(old, new), lone_locals(new, old));
    let cells = gone.iter().chain(&come).flat_map(|lone| lone.cells);
    let changed: FxHashSet<&[u8]> = cells.map(|cell| first_name(cell).as_bytes()).collect();
    let text = |outline: &Outline, unit: &Unit| {
        let tokens = unit.value.iter().flat_map(|value| value.span.clone());
        let kept = tokens.map(|token| outline.comparable(token)).filter(|text| !changed.contains(text));
        kept.collect::<Vec<_>>().join(&b' ')
    };
    let likeness = |&Lone { outline, unit, cells, after }: &Lone| {
        let has_state = !unit.value.as_ref().is_some_and(|value| matches!(value.form, Form::Function(_)));
        let is_user = |user: &&Unit| user.captures.iter().flat_map(|it| &it.cell).any(|cell| cells.contains(cell));
        let users = outline.units.iter().filter(|_| has_state).filter(is_user);
        (after.to_owned(), cells.len(), text(outline, unit), Vec::from_iter(users.map(|user| text(outline, user))))
    };
    let mut waiting = rustc_hash::FxHashMap::<_, Vec<&Lone>>::default();
    gone.iter().rev().for_each(|lone| waiting.entry(likeness(lone)).or_default().push(lone));
    let mut is_any = false;
    for lone in &come {
        let Some(earlier) = waiting.get_mut(&likeness(lone)).and_then(Vec::pop) else { continue };
        for (kept, cell) in earlier.cells.iter().zip(lone.cells) {
            renames.retain(|_, other| other != kept);
            renames.insert(new.own_cells[cell].clone(), kept.clone());
        }
        is_any = true;
    }
    is_any
}
