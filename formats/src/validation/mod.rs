//! The rules that a definition must meet by itself. Whether the names that it uses exist is for whoever loads it.

mod animation;
mod records;
mod scene;
mod sheet;
mod sounds;
mod sprites;

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::json::{MOST_FAULTS, about, lines_of, push_index, push_key};
use crate::{Fault, Faults, unknown_name};

pub(crate) trait Validate {
    fn validate(&self, check: &mut Check);
}

struct Problem {
    path: String,
    message: String,
}

/// Gathers problems, each with the path of its field.
#[derive(Default)]
pub(crate) struct Check {
    /// Without its indices, which would take longer to write than an item takes to check.
    path: String,
    /// Each with its place in the path.
    indices: Vec<(usize, usize)>,
    /// Leads each message, where a name says more than an index does.
    subject: String,
    faults: Vec<Problem>,
    fault_count: usize,
    warnings: Vec<Problem>,
}

impl Check {
    /// Runs `check_item` on each item of the list at `key`.
    pub(crate) fn each<'a, T>(&mut self, key: &str, items: &'a [T], mut check_item: impl FnMut(&mut Self, &'a T)) {
        self.within(key, |check| {
            for (index, item) in items.iter().enumerate() {
                check.indices.push((check.path.len(), index));
                check_item(check, item);
                check.indices.pop();
            }
        });
    }

    pub(crate) fn within(&mut self, key: &str, check_value: impl FnOnce(&mut Self)) {
        let length = self.path.len();
        push_key(&mut self.path, key);
        check_value(self);
        self.path.truncate(length);
    }

    /// A fault in the field `key`, or with `""` in the present value as a whole.
    pub(crate) fn fault(&mut self, key: &str, message: impl Display) {
        self.fault_count += 1;
        if self.fault_count <= MOST_FAULTS {
            self.faults.push(self.problem(key, message));
        }
    }

    fn warn(&mut self, key: &str, message: impl Display) {
        if self.warnings.len() < MOST_FAULTS {
            self.warnings.push(self.problem(key, message));
        }
    }

    /// Whether `name` is there. A blank one is a fault.
    pub(crate) fn named(&mut self, key: &str, name: &str) -> bool {
        let is_blank = !name.as_bytes().first().is_some_and(u8::is_ascii_graphic) && name.trim().is_empty();
        if is_blank {
            self.fault(key, "expected a name, but it is missing or blank");
        }
        !is_blank
    }

    #[inline(always)]
    fn range(&mut self, key: &str, value: i32, range: RangeInclusive<i32>) {
        match (*range.start(), *range.end()) {
            _ if range.contains(&value) => {}
            (least, _) if value < least && least >= 0 => {
                self.fault(key, format_args!("expected {least} or more, found {value}"))
            }
            (least, most) => self.fault(key, format_args!("{value} is past the limit; expected {least} to {most}")),
        }
    }

    fn finite(&mut self, key: &str, value: f64) {
        if !value.is_finite() {
            self.fault(key, format_args!("expected a finite number, found {value}"));
        }
    }

    fn unknown(&mut self, key: &str, what: &str, name: &str, known: &[&str]) {
        // Only a fault that is shown pays for the search, and that among no more names than a person would write.
        let known = &known[..known.len().min(MOST_FAULTS)];
        self.fault(key, std::fmt::from_fn(|f| f.write_str(&unknown_name(what, name, known))));
    }

    fn problem(&self, key: &str, message: impl Display) -> Problem {
        let (mut path, mut written) = (String::new(), 0);
        for &(place, index) in &self.indices {
            path += &self.path[std::mem::replace(&mut written, place)..place];
            push_index(&mut path, index);
        }
        path += &self.path[written..];
        push_key(&mut path, key);
        Problem { path, message: about(&self.subject, message) }
    }

    /// How many faults have been found so far.
    pub(crate) fn fault_count(&self) -> usize {
        self.fault_count
    }

    /// Gives each problem its line in `text`, which may be empty.
    pub(crate) fn finish(self, file: &str, text: &str, warnings: &mut Vec<Fault>) -> Result<(), Faults> {
        let problems = || self.faults.iter().chain(&self.warnings);
        let lines = lines_of(text, problems().map(|problem| problem.path.as_str()));
        let placed =
            |(problem, line): (&Problem, _)| Fault::new(file, about(&problem.path, &problem.message)).at_line(line);
        let mut faults: Vec<Fault> = problems().zip(lines).map(placed).collect();
        warnings.extend(faults.drain(self.faults.len()..));
        if self.fault_count > MOST_FAULTS {
            faults.push(Fault::new(file, format!("and {} more faults", self.fault_count - MOST_FAULTS)));
        }
        Faults::check(faults)
    }
}
