//! The faults and warnings of a check, with what repeats folded together.

use gondwana_formats::Fault;
use rustc_hash::FxHashMap;

/// Of the messages in one file that differ only in their numbers, this many are listed.
const MOST_ALIKE: usize = 5;

struct Finding {
    first: Fault,
    is_warning: bool,
    /// How many more it stands for.
    others: usize,
}

#[derive(Default)]
pub struct Findings {
    list: Vec<Finding>,
    /// Places in the list, by file and cause.
    causes: FxHashMap<(String, String), usize>,
    alike: FxHashMap<(String, String), Vec<usize>>,
    /// The places of the warnings that a bundle cannot have.
    unshippable: Vec<usize>,
    seen: rustc_hash::FxHashSet<Fault>,
}

impl Findings {
    pub fn fault(&mut self, fault: Fault) {
        self.add(fault, false);
    }

    pub fn warn(&mut self, warning: Fault) {
        self.add(warning, true);
    }

    /// A warning about a path that leads out of the game, which [`Findings::for_shipping`] makes a fault.
    pub fn warn_of_leaving(&mut self, warning: Fault) {
        let place = self.add(warning, true);
        self.unshippable.extend(place);
    }

    /// The findings as they count for a bundle, which holds nothing from outside the game.
    #[must_use]
    pub fn for_shipping(mut self) -> Self {
        self.unshippable.drain(..).for_each(|place| self.list[place].is_warning = false);
        self
    }

    /// Adds what `describe` gives, if this is the first finding in `file` with this cause.
    pub(super) fn add_once(&mut self, file: &str, cause: &str, is_warning: bool, describe: impl FnOnce() -> Fault) {
        let key = (file.to_owned(), cause.to_owned());
        match self.causes.get(&key) {
            Some(&place) => self.list[place].others += 1,
            None => {
                let place = self.add(describe(), is_warning);
                self.causes.extend(place.map(|place| (key, place)));
            }
        }
    }

    /// Gives the finding that stands for it, unless the very same has been added.
    fn add(&mut self, fault: Fault, is_warning: bool) -> Option<usize> {
        if !self.seen.insert(fault.clone()) {
            return None;
        }
        let shape = fault.message.replace(|letter: char| letter.is_ascii_digit(), "");
        let alike = self.alike.entry((fault.file.clone(), shape)).or_default();
        if alike.len() == MOST_ALIKE {
            self.list[alike[MOST_ALIKE - 1]].others += 1;
        } else {
            alike.push(self.list.len());
            self.list.push(Finding { first: fault, is_warning, others: 0 });
        }
        alike.last().copied()
    }

    /// In order of file and line.
    pub fn faults(&self) -> Vec<Fault> {
        self.sorted(false)
    }

    /// In order of file and line.
    pub fn warnings(&self) -> Vec<Fault> {
        self.sorted(true)
    }

    fn sorted(&self, are_warnings: bool) -> Vec<Fault> {
        let counted = |Finding { first, others, .. }: &Finding| match others {
            0 => first.clone(),
            _ => Fault { message: format!("{} (and {others} more like it)", first.message), ..first.clone() },
        };
        let mut faults: Vec<_> =
            self.list.iter().filter(|found| found.is_warning == are_warnings).map(counted).collect();
        faults.sort_by_cached_key(|fault| (fault.file.clone(), fault.line.unwrap_or(u32::MAX)));
        faults
    }
}
