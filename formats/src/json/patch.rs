//! Carries an edit into a file's own text, so that its comments, order, spelling and unknown keys stay.
//!
//! It is a merge of three texts: the file, what our writer makes of the file, and what it makes of the edited
//! contents. Only where the last two differ is the first touched.

use std::collections::{HashMap, VecDeque};

use super::layout::{Container, Habits, Slot};
use super::{Scan, Scanner};

/// The keys by which an edited item is known for the one that it was.
const NAMING_KEYS: [&str; 10] = ["X", "Y", "XTile", "YTile", "Id", "ID", "Name", "Nickname", "Key", "Script"];
/// Of the old items that an edited one with no name might be.
const MOST_COMPARED: usize = 32;
/// With more new items, a list that was on one line gives each a line.
const MOST_ADDED_IN_LINE: usize = 3;

/// `file`, changed as `old` was to give `new`.
pub(crate) fn patched(file: &str, old: &str, new: &str) -> Scan<String> {
    let root = Scanner::new(file).next_span()?;
    let line = Line { indent: "", is_shared: false };
    let value = Patcher(Habits::of(file)).value(&file[root.clone()], old.trim_end(), new.trim_end(), line)?;
    Ok([&file[..root.start], &value, &file[root.end..]].concat())
}

/// `file`, with its root as the only item of a list under `key`.
pub(crate) fn enclosed(file: &str, key: &str) -> Scan<String> {
    let (root, Habits { line_end, step }) = (Scanner::new(file).next_span()?, Habits::of(file));
    let (before, after) = (&file[..root.start], &file[root.end..]);
    let item = file[root].replace('\n', &format!("\n{step}{step}"));
    Ok(format!(
        "{before}{{{line_end}{step}\"{key}\": [{line_end}{step}{step}{item}{line_end}{step}]{line_end}}}{after}"
    ))
}

/// The line on which a value starts.
#[derive(Clone, Copy)]
struct Line<'a> {
    indent: &'a str,
    /// Whether the value's neighbours are on it too.
    is_shared: bool,
}

impl<'a> Line<'a> {
    fn within(self, indent: Option<&'a str>) -> Self {
        Self { indent: indent.unwrap_or(self.indent), is_shared: indent.is_none() }
    }
}

struct Patcher<'a>(Habits<'a>);

impl Patcher<'_> {
    fn value(&self, own: &str, old: &str, new: &str, line: Line) -> Scan<String> {
        if old == new {
            return Ok(own.into());
        }
        let all_open_with = |bracket| [own, old, new].iter().all(|text| text.starts_with(bracket));
        if all_open_with('{') || all_open_with('[') {
            let (file, was, is) = (Container::cut(own)?, Container::cut(old)?.slots, Container::cut(new)?.slots);
            if all_open_with('{') && !file.slots.is_empty() {
                return self.object(&file, &was, &is, line);
            }
            if all_open_with('[') && file.slots.len() == was.len() && !file.is_bare() {
                return self.list(&file, &was, &is, line);
            }
        }
        Ok(self.fresh(new, line))
    }

    fn fresh(&self, value: &str, line: Line) -> String {
        self.0.lay_out(value, line.indent, line.is_shared)
    }

    fn added<'a>(&self, slot: &Slot<'a>, line: Line) -> Slot<'a> {
        let (lead, value) = (self.separator(line).into(), self.fresh(&slot.value, line).into());
        Slot { lead, value, ..slot.clone() }
    }

    fn separator(&self, line: Line) -> String {
        if line.is_shared { " ".into() } else { [self.0.line_end, line.indent].concat() }
    }

    fn object(&self, file: &Container, was: &[Slot], is: &[Slot], line: Line) -> Scan<String> {
        let (old, new) = (values_by_key(was), values_by_key(is));
        // Our own keys are read in any letter case, but a script's may differ in nothing else.
        let is_known = |key: &str| old.contains_key(key) || new.contains_key(key);
        let means =
            |slot: &Slot, key: &str| slot.key == key || !is_known(&slot.key) && slot.key.eq_ignore_ascii_case(key);
        let (mut slots, inner) = (file.slots.clone(), line.within(file.indent()));
        for gone in was.iter().filter(|slot| !new.contains_key(&*slot.key)) {
            slots.retain(|slot| !means(slot, &gone.key));
        }
        for field in is.iter().filter(|slot| old.get(&*slot.key) != Some(&&*slot.value)) {
            match slots.iter_mut().rfind(|slot| means(slot, &field.key)) {
                Some(slot) => {
                    let old = old.get(&*field.key).unwrap_or(&"");
                    slot.value = self.value(&slot.value, old, &field.value, line.within(slot.indent()))?.into();
                }
                None => slots.push(self.added(field, inner)),
            }
        }
        Ok(self.joined(file, slots, inner))
    }

    fn list(&self, file: &Container, was: &[Slot], is: &[Slot], line: Line) -> Scan<String> {
        let (origins, deeper) = (origins(was, is)?, [line.indent, self.0.step].concat());
        let is_crowded = origins.iter().filter(|origin| origin.is_none()).count() > MOST_ADDED_IN_LINE;
        let inner = line.within(file.indent().or((is_crowded || file.slots.is_empty()).then_some(&deeper)));
        let slots = is.iter().zip(origins).map(|(item, origin)| {
            let Some(origin) = origin else { return Ok(self.added(item, inner)) };
            let mut slot = file.slots[origin].clone();
            if was[origin].value != item.value {
                slot.value =
                    self.value(&slot.value, &was[origin].value, &item.value, line.within(slot.indent()))?.into();
            }
            Ok(slot)
        });
        Ok(self.joined(file, slots.collect::<Scan<_>>()?, inner))
    }

    fn joined(&self, file: &Container, slots: Vec<Slot>, inner: Line) -> String {
        let is_dense = file.slots.get(1).is_some_and(|second| second.lead.is_empty());
        file.with(slots, &if is_dense { String::new() } else { self.separator(inner) }, self.0.line_end)
    }
}

fn values_by_key<'a>(slots: &'a [Slot]) -> HashMap<&'a str, &'a str> {
    slots.iter().map(|slot| (&*slot.key, &*slot.value)).collect()
}

/// An item has none unless it is an object.
fn fields_of<'a>(item: &'a Slot) -> Scan<Vec<Slot<'a>>> {
    Ok(if item.value.starts_with('{') { Container::cut(&item.value)?.slots } else { Vec::new() })
}

fn name_of(item: &Slot) -> Scan<String> {
    let fields = fields_of(item)?;
    let naming = fields.iter().filter(|field| NAMING_KEYS.contains(&&*field.key) && field.value != "null");
    Ok(naming.flat_map(|field| [&*field.label, &*field.value]).collect())
}

fn shared_fields(one: &Slot, other: &Slot) -> Scan<usize> {
    let (one, other) = (fields_of(one)?, fields_of(other)?);
    let values = values_by_key(&one);
    Ok(other.iter().filter(|field| values.get(&*field.key) == Some(&&*field.value)).count())
}

/// For each new item, the old one that it is: one that is equal, or has its name, or else the likest near its place.
fn origins(old: &[Slot], new: &[Slot]) -> Scan<Vec<Option<usize>>> {
    let (mut origins, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    let is_equal = |&(old, new): &(&Slot, &Slot)| old.value == new.value;
    let head = old.iter().zip(new).take_while(is_equal).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_equal).count();
    for (was, is) in (0..head).map(|at| (at, at)).chain((1..=tail).map(|back| (old.len() - back, new.len() - back))) {
        (origins[is], is_taken[was]) = (Some(was), true);
    }
    for likeness in [|item: &Slot| Ok(item.value.to_string()), name_of] {
        let mut free = HashMap::<String, VecDeque<usize>>::new();
        for was in (0..old.len()).filter(|&was| !is_taken[was]) {
            free.entry(likeness(&old[was])?).or_default().push_back(was);
        }
        free.remove("");
        for (origin, item) in origins.iter_mut().zip(new).filter(|(origin, _)| origin.is_none()) {
            *origin = free.get_mut(&likeness(item)?).and_then(VecDeque::pop_front);
            origin.inspect(|&was| is_taken[was] = true);
        }
    }
    // Unless some have gone, an edited item is the one that was in its place.
    let (mut next, reach) = (0, (old.len().saturating_sub(new.len()) + 1).min(MOST_COMPARED));
    for (origin, item) in origins.iter_mut().zip(new) {
        // A tile in another cell is another tile.
        if origin.is_none() && is_taken.get(next) == Some(&false) && !name_of(item)?.starts_with("\"X\"") {
            let (mut likest, mut most) = (next, 0);
            for was in (next..old.len()).take(reach).take_while(|&was| !is_taken[was]) {
                let shared = shared_fields(&old[was], item)?;
                (likest, most) = if shared > most { (was, shared) } else { (likest, most) };
            }
            (*origin, is_taken[likest]) = (Some(likest), true);
        }
        next = origin.map_or(next, |was| was + 1);
    }
    Ok(origins)
}
