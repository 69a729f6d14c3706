//! Top-level statements such as `local clamp = util.clamp` and `M.draw = draw`, which give a function a second name.
//! An edit can put another function under the first name, or under the second, and the statement then runs again.

use super::fragments::{Fragment, first_run, fragment, target, write_value};
use super::history::Version;
use crate::source::outline::{Form, Outline, Role, Unit};
use crate::source::tokens::TokenKind;
use rustc_hash::{FxHashMap, FxHashSet};

/// No edit changes what these hold.
const LIBRARIES: [&[u8]; 6] = [b"gw", b"math", b"string", b"table", b"coroutine", b"utf8"];

pub(super) struct Alias {
    /// The first token of its statement.
    pub start: usize,
    /// Gives what is under the second name, and under the first.
    pub probe: Fragment,
    pub assignment: Fragment,
    /// It has been out of the file, and so has missed edits, and nothing else assigns to it.
    pub is_revived: bool,
}

pub(super) fn is_alias(outline: &Outline, unit: &Unit) -> bool {
    let Some(value) = &unit.value else { return false };
    let is_path = value.span.clone().enumerate().all(|(place, token)| match place % 2 {
        0 => outline.tokens[token].kind == TokenKind::Word,
        _ => outline.text(token) == b".",
    });
    let has_one_target = match &unit.role {
        Role::Local(cells) => cells.len() == 1,
        Role::Assign(span) => !outline.has_effect(span) && span.clone().all(|token| outline.text(token) != b","),
        Role::Return | Role::Effect => false,
    };
    is_path && has_one_target && !LIBRARIES.contains(&outline.text(value.span.start))
}

fn is_constant(outline: &Outline, unit: &Unit) -> bool {
    let name = outline.text(unit.statement.start + 1);
    let may_assign = |token: usize| outline.text(token) == name && matches!(outline.text(token + 1), b"=" | b",");
    matches!(unit.role, Role::Local(_)) && !(unit.statement.end..outline.tokens.len()).any(may_assign)
}

pub(super) fn aliases(version: &Version) -> impl Iterator<Item = Alias> {
    let units = version.outline.units.iter().enumerate().filter(|(_, unit)| is_alias(&version.outline, unit));
    units.filter_map(move |(place, unit)| {
        let (value, mut captures) = (unit.value.as_ref()?, unit.captures.clone());
        let before = [b"return function() return ", &target(&version.outline, unit, &mut captures)[..], b", "].concat();
        let probe = fragment(version, captures, 0, &before, |out| write_value(version, value, out), " end");
        let is_revived = version.revived.contains(&place) && is_constant(&version.outline, unit);
        Some(Alias { start: unit.statement.start, probe, assignment: first_run(version, &[unit])?, is_revived })
    })
}

/// The function that each variable or field is last given, by itself or by the name of a local function.
fn last_functions(outline: &Outline) -> FxHashMap<&str, usize> {
    let (mut by_key, mut by_cell) = (FxHashMap::default(), FxHashMap::default());
    for unit in &outline.units {
        let site = unit.value.as_ref().and_then(|value| match value.form {
            Form::Function(site) => Some(site),
            _ if value.span.len() == 1 => {
                let named = unit.captures.iter().find(|it| it.name.as_bytes() == outline.text(value.span.start))?;
                by_cell.get(named.cell.as_ref()?).copied()
            }
            _ => None,
        });
        match (&unit.role, site) {
            (Role::Local(cells), Some(site)) => by_cell.extend(cells.first().map(|cell| (cell, site))),
            (Role::Assign(_), Some(site)) => drop(by_key.insert(unit.key.as_str(), site)),
            _ => {}
        }
    }
    by_key
}

/// Pairs the functions that have no counterpart yet, and that the two versions put in one place under different names.
pub(super) fn inherit_by_place(old: &Version, new: &Outline, keys: &mut [Option<u32>]) {
    let mut taken = FxHashSet::from_iter(keys.iter().flatten().copied());
    let (before, mut after) = (last_functions(&old.outline), Vec::from_iter(last_functions(new)));
    after.sort_unstable();
    for (place, site) in after {
        let key = before.get(place).map(|&site| old.keys[site]);
        if keys[site].is_none() && key.is_some_and(|key| taken.insert(key)) {
            keys[site] = key;
        }
    }
}
