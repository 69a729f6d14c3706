//! What has been run of one script, and what a new version of it asks for: code to run, and notices of what only a
//! restart can show. Nothing here touches Lua.

use super::edit::{LOAD, plan_edit};
use super::fragments::{Fragment, first_run, fragment, write_function};
use super::inheritance::Inheritance;
use super::matching::{Candidate, pair_up};
use crate::source::outline::{Outline, Role, Unit};
use std::collections::BTreeSet;
use std::rc::Rc;

/// A version of a script, with the lasting number of each of its functions.
pub(super) struct Version {
    pub outline: Outline,
    pub keys: Vec<u32>,
}

/// One unit of one version.
#[derive(Clone)]
struct Place(Rc<Version>, usize);

impl Place {
    fn outline(&self) -> &Outline {
        &self.0.outline
    }

    fn unit(&self) -> &Unit {
        &self.0.outline.units[self.1]
    }
}

/// A unit through its versions. It stays when it is deleted, so that it is not run again if it comes back.
struct Record {
    latest: Place,
    /// The version whose effect the running game has, if any has run.
    applied: Option<Place>,
}

/// The code that brings some records up to date. Report it with [`History::applied`] once it has run.
pub(super) struct Step {
    pub fragments: Vec<Fragment>,
    records: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Plan {
    pub steps: Vec<Step>,
    /// Each is a line of the new version, and what was edited.
    pub notices: Vec<(u32, String)>,
}

pub(super) struct History {
    pub current: Rc<Version>,
    records: Vec<Record>,
    /// The latest code of every function that there has been, by its lasting number.
    functions: Vec<(Rc<Version>, usize)>,
}

impl History {
    /// The history of a script that is about to run whole.
    pub fn new(outline: Outline) -> Self {
        let current = Rc::new(Version { keys: (0..outline.sites.len() as u32).collect(), outline });
        let places = (0..current.outline.units.len()).map(|unit| Place(current.clone(), unit));
        let records = places.map(|place| Record { latest: place.clone(), applied: Some(place) }).collect();
        let functions = (0..current.keys.len()).map(|site| (current.clone(), site)).collect();
        Self { current, records, functions }
    }

    /// Source that gives the latest version of a function.
    pub fn function(&self, key: usize) -> Option<Fragment> {
        let (version, index) = self.functions.get(key)?;
        let site = &version.outline.sites[*index];
        Some(fragment(
            version,
            site.captures.clone(),
            site.span.start,
            b"return ",
            |out| write_function(version, *index, out),
            "",
        ))
    }

    pub fn applied(&mut self, step: &Step) {
        for &index in &step.records {
            self.records[index].applied = Some(self.records[index].latest.clone());
        }
    }

    /// Takes in a new version. Its functions count from now on, and the plan says what else it needs.
    pub fn advance(&mut self, outline: Outline) -> Plan {
        let mut plan = Plan::default();
        let old: Vec<_> =
            self.records.iter().map(|record| unit_candidate(record.latest.outline(), record.latest.unit())).collect();
        let pairs = pair_up(&old, &outline.units.iter().map(|unit| unit_candidate(&outline, unit)).collect::<Vec<_>>());

        let mut keys = vec![None; outline.sites.len()];
        for (unit, record) in outline.units.iter().zip(&pairs) {
            if let Some(latest) = record.map(|record| &self.records[record].latest) {
                let has_ended = unit.key == LOAD || matches!(unit.role, Role::Effect);
                let mut inherit =
                    Inheritance { old: &latest.0, new: &outline, keys: &mut keys, has_ended, plan: &mut plan };
                if let (Some(old), Some(new)) = (&latest.unit().value, &unit.value) {
                    inherit.pair_values((old, &latest.unit().sites), (new, &unit.sites));
                }
            }
        }
        let mut fresh = self.functions.len() as u32..;
        let keys: Vec<u32> = keys.into_iter().filter_map(|key| key.or_else(|| fresh.next())).collect();
        let previous = std::mem::replace(&mut self.current, Rc::new(Version { outline, keys }));
        self.functions.resize(fresh.start as usize, (self.current.clone(), 0));
        for (site, &key) in self.current.keys.iter().enumerate() {
            self.functions[key as usize] = (self.current.clone(), site);
        }

        let mut records = Vec::new();
        for (unit, record) in pairs.into_iter().enumerate() {
            let latest = Place(self.current.clone(), unit);
            records.push(record.unwrap_or(self.records.len()));
            match record {
                Some(record) => self.records[record].latest = latest,
                None => self.records.push(Record { latest, applied: None }),
            }
        }
        for statement in records
            .chunk_by(|&a, &b| self.records[a].latest.unit().statement == self.records[b].latest.unit().statement)
        {
            self.plan_statement(statement, &mut plan);
        }
        let is_deleted = |record: &&Record| record.applied.is_some() && Rc::ptr_eq(&record.latest.0, &previous);
        let deleted: BTreeSet<usize> =
            self.records.iter().filter(is_deleted).map(|record| record.latest.unit().statement.start).collect();
        if let Some(&first) = deleted.first() {
            let what = match deleted.len() {
                1 => "deleting the statement that was here".into(),
                count => format!("deleting {count} statements, the first of which was here"),
            };
            plan.notices.push((previous.outline.line(first), what));
        }
        plan.notices.sort();
        plan.notices.dedup();
        plan
    }

    fn plan_statement(&self, records: &[usize], plan: &mut Plan) {
        // New variables of one statement are set together, as `a, b = b, a` needs.
        let (new, known): (Vec<usize>, Vec<usize>) =
            records.iter().partition(|&&record| self.records[record].applied.is_none());
        let units: Vec<&Unit> = new.iter().map(|&record| self.records[record].latest.unit()).collect();
        if let Some(first) = units.first() {
            if first.key == LOAD || matches!(first.role, Role::Return) {
                plan.notices
                    .push((self.current.outline.line(first.statement.start), format!("the new '{}'", first.key)));
            }
            plan.steps.push(Step { fragments: first_run(&self.current, &units).into_iter().collect(), records: new });
        }
        for record in known {
            let Record { latest, applied: Some(applied) } = &self.records[record] else { continue };
            let (fragments, refused) = plan_edit((applied.outline(), applied.unit()), &latest.0, latest.unit());
            // What was refused stays owed, so that undoing the edit needs nothing and keeping it is noticed again.
            let records = if refused.is_none() || !fragments.is_empty() { vec![record] } else { Vec::new() };
            plan.notices.extend(refused.map(|(token, what)| (latest.outline().line(token), what.to_owned())));
            plan.steps.push(Step { fragments, records });
        }
    }
}

fn unit_candidate<'a>(outline: &Outline, unit: &'a Unit) -> Candidate<'a> {
    let content = unit.value.as_ref().map_or(Vec::new(), |value| outline.content(value.span.clone()));
    Candidate { label: &unit.key, is_named: !matches!(unit.role, Role::Effect), content }
}
