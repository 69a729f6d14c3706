//! What has been run of one script, and what a new version of it asks for: code to run, and notices of what only a
//! restart can show. Nothing here touches Lua.

use super::fields::{Fields, is_resized_list, pair_fields, rearrangement, waiting_key};
use super::matching::{Candidate, pair_up};
use super::outline::{Capture, Expression, Form, Outline, Role, Span, Unit, VERSION};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::rc::Rc;

/// The callback that has already run, and that nothing calls again.
const LOAD: &str = "gw.load";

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

/// Lua source on its own lines, whose free variables are to be joined to a run's.
pub(super) struct Fragment {
    pub source: Vec<u8>,
    pub line: u32,
    pub captures: Vec<Capture>,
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
            let mut edit = Edit {
                old: applied.outline(),
                new: &latest.0,
                unit: latest.unit(),
                fragments: Vec::new(),
                moves: Vec::new(),
                refused: None,
            };
            edit.compare_units(applied.unit());
            let Edit { mut fragments, moves, refused, .. } = edit;
            fragments.extend(moves);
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

/// Passes lasting numbers from a unit's old functions to its new ones.
struct Inheritance<'a> {
    old: &'a Version,
    new: &'a Outline,
    keys: &'a mut [Option<u32>],
    /// Whether the unit's functions were made by a call that is known to be over.
    has_ended: bool,
    plan: &'a mut Plan,
}

impl Inheritance<'_> {
    /// Pairs the functions of two values, each given with them. Those in a table go with their fields.
    fn pair_values(&mut self, (old, old_sites): (&Expression, &[usize]), (new, new_sites): (&Expression, &[usize])) {
        let (old_outline, new_outline) = (&self.old.outline, self.new);
        match (&old.form, &new.form) {
            (&Form::Function(before), &Form::Function(after)) => self.inherit(before, after),
            (Form::Table { fields: before, constructor: was }, Form::Table { fields: after, constructor: is }) => {
                for ((_, value), pair) in
                    after.iter().zip(pair_fields(Fields(old_outline, before), Fields(new_outline, after)))
                {
                    let Some((_, earlier)) = pair.map(|pair| &before[pair]) else { continue };
                    self.pair_values(
                        (earlier, old_outline.sites_within(old_sites, &earlier.span)),
                        (value, new_outline.sites_within(new_sites, &value.span)),
                    );
                }
                self.pair_sites(
                    old_outline.sites_within(old_sites, &(was.end..old.span.end)),
                    new_outline.sites_within(new_sites, &(is.end..new.span.end)),
                );
            }
            _ => self.pair_sites(old_sites, new_sites),
        }
    }

    fn pair_sites(&mut self, old: &[usize], new: &[usize]) {
        fn candidates<'a>(outline: &'a Outline, sites: &[usize]) -> Vec<Candidate<'a>> {
            let sites = sites.iter().map(|&site| &outline.sites[site]);
            sites
                .map(|site| Candidate {
                    label: &site.label,
                    is_named: site.is_named,
                    content: outline.content(site.span.clone()),
                })
                .collect()
        }
        let (old_outline, new_outline) = (&self.old.outline, self.new);
        for (&site, pair) in new.iter().zip(pair_up(&candidates(old_outline, old), &candidates(new_outline, new))) {
            if let Some(pair) = pair {
                self.inherit(old[pair], site);
            }
        }
    }

    fn inherit(&mut self, before: usize, site: usize) {
        let (old_outline, new_outline) = (&self.old.outline, self.new);
        self.keys[site] = Some(self.old.keys[before]);
        let (before, site) = (&old_outline.sites[before], &new_outline.sites[site]);
        let is_lost =
            |capture: &&Capture| capture.cell.is_none() && !before.captures.iter().any(|had| had.name == capture.name);
        // Elsewhere the function may be made anew each time, so the notice waits until an old one is called.
        if let Some(lost) = site.captures.iter().find(is_lost).filter(|_| self.has_ended) {
            self.plan.notices.push((new_outline.line(site.span.start), lost_local(&lost.name)));
        }
        self.pair_sites(&before.children, &site.children);
    }
}

pub(super) fn lost_local(name: &str) -> String {
    format!("the edit to this function, which now needs '{name}', a local of a call that has ended")
}

/// `before`, the code and `after` as the body of a function, with the code on the line of `token`.
fn fragment(
    version: &Version,
    captures: Vec<Capture>,
    token: usize,
    before: &[u8],
    code: impl FnOnce(&mut Vec<u8>),
    after: &str,
) -> Fragment {
    let names: String = captures.iter().map(|capture| format!(", {}", capture.name)).collect();
    let mut source = format!("local {VERSION}{names} = ...; ").into_bytes();
    let line = version.outline.line(token);
    source.resize(source.len() + line as usize - 1, b'\n');
    source.extend(before);
    code(&mut source);
    source.extend(after.bytes());
    Fragment { source, line, captures }
}

/// A function as an expression, however it was declared.
fn write_function(version: &Version, index: usize, out: &mut Vec<u8>) {
    let site = &version.outline.sites[index];
    out.extend(b"function");
    let opening = out.len() + 1;
    version.outline.rewrite(site.span.clone(), &version.keys, out);
    if site.is_method {
        out.splice(opening..opening, *b"self, ");
    }
}

fn write_value(version: &Version, value: &Expression, out: &mut Vec<u8>) {
    match value.form {
        Form::Function(site) => write_function(version, site, out),
        _ => version.outline.rewrite(value.span.clone(), &version.keys, out),
    }
}

/// What a unit assigns to, as source. A local goes by another name, since its value may use an earlier one of its own.
fn target(outline: &Outline, unit: &Unit, captures: &mut Vec<Capture>) -> Vec<u8> {
    match &unit.role {
        Role::Local(cells) => {
            let first = captures.len();
            captures.extend(
                (first..)
                    .zip(cells)
                    .map(|(number, cell)| Capture { name: format!("__gw_{number}"), cell: Some(cell.clone()) }),
            );
            captures[first..].iter().map(|capture| capture.name.as_str()).collect::<Vec<_>>().join(", ").into_bytes()
        }
        Role::Assign(span) => {
            let is_method_name = |token: usize| token + 2 == span.end && outline.text(token) == b":";
            span.clone()
                .map(|token| if is_method_name(token) { b"." } else { outline.text(token) })
                .collect::<Vec<_>>()
                .join(&b' ')
        }
        Role::Return | Role::Effect => format!("{VERSION}.run.returned").into_bytes(),
    }
}

/// The code of units of one statement that have never run.
fn first_run(version: &Version, units: &[&Unit]) -> Option<Fragment> {
    let (first, mut captures) = (units.first()?, units[0].captures.clone());
    let mut before = b"return function(...) ".to_vec();
    match first.role {
        Role::Return => return None,
        Role::Effect => {}
        Role::Local(_) | Role::Assign(_) => {
            let targets: Vec<_> = units.iter().map(|unit| target(&version.outline, unit, &mut captures)).collect();
            before.extend(targets.join(&b", "[..]).into_iter().chain(*b" = "));
        }
    }
    let write_values = |out: &mut Vec<u8>| {
        for (index, unit) in units.iter().enumerate() {
            out.extend(if index > 0 { ", " } else { "" }.bytes());
            match &unit.value {
                Some(value) => write_value(version, value, out),
                None => out.extend(b"nil"),
            }
        }
    };
    let start = first.value.as_ref().map_or(first.statement.start, |value| value.span.start);
    Some(fragment(version, captures, start, &before, write_values, " end"))
}

/// The difference between the version of a unit that has run and its latest.
struct Edit<'a> {
    old: &'a Outline,
    new: &'a Version,
    unit: &'a Unit,
    fragments: Vec<Fragment>,
    /// What moves the items of lists. It runs last, as the rest may fail and be run again after a fix.
    moves: Vec<Fragment>,
    /// A token of the new version, and what cannot be applied there.
    refused: Option<(usize, &'static str)>,
}

const CALL_ALREADY_MADE: &str = "the edit to a top-level call or block that has already run";

impl Edit<'_> {
    fn differs(&self, old: Span, new: Span) -> bool {
        self.old.shape(old) != self.new.outline.shape(new)
    }

    fn compare_units(&mut self, old: &Unit) {
        let (start, outline) = (self.unit.statement.start, &self.new.outline);
        let Some(new) = &self.unit.value else { return };
        match (&self.unit.role, old.value.as_ref().map(|old| (old, &old.form)), &new.form) {
            (_, Some((_, &Form::Function(before))), &Form::Function(after)) if self.unit.key == LOAD => {
                let body = |span: &Span| span.start + 1..span.end;
                let differs = self.differs(body(&self.old.sites[before].span), body(&outline.sites[after].span));
                self.refused = differs.then_some((start, "the edit to gw.load, which has already run"));
            }
            (Role::Effect, Some((old, _)), _) => {
                self.refused = self.differs(old.span.clone(), new.span.clone()).then_some((start, CALL_ALREADY_MADE));
            }
            _ => self.compare(old.value.as_ref(), new, &mut Vec::new()),
        }
    }

    /// Plans to change only what differs, at `path` within the unit's target.
    fn compare(&mut self, old: Option<&Expression>, new: &Expression, path: &mut Vec<Vec<u8>>) {
        let Some(old) = old else { return self.assign(path, Some(new)) };
        match (&old.form, &new.form) {
            (Form::Function(_), Form::Function(_)) => {}
            _ if !self.differs(old.span.clone(), new.span.clone()) => {}
            (Form::Table { fields: before, constructor: was }, Form::Table { fields: after, constructor: is }) => {
                if self.differs(was.end..old.span.end, is.end..new.span.end) {
                    self.refused = Some((new.span.start, CALL_ALREADY_MADE));
                }
                self.compare_fields(Fields(self.old, before), Fields(&self.new.outline, after), path);
            }
            _ if self.old.has_effect(&old.span) => self.refused = Some((new.span.start, CALL_ALREADY_MADE)),
            _ => self.assign(path, Some(new)),
        }
    }

    fn compare_fields(&mut self, old: Fields, new: Fields, path: &mut Vec<Vec<u8>>) {
        let (pairs, is_resized) = (pair_fields(old, new), is_resized_list(old, new));
        for (index, ((key, value), pair)) in new.1.iter().zip(&pairs).enumerate() {
            let earlier = pair.map(|pair| &old.1[pair]);
            path.push(match earlier {
                Some((key, _)) => key.clone(),
                None if is_resized => waiting_key(index),
                None => key.clone(),
            });
            self.compare(earlier.map(|(_, value)| value), value, path);
            path.pop();
        }
        if is_resized {
            let (captures, mut before, list) = self.reach(path);
            before.extend([b" and ", &list[..], b" then local __gw_list = ", &list[..], b"; "].concat());
            let write = |out: &mut Vec<u8>| out.extend(rearrangement(old.1.len(), &pairs).bytes());
            return self.moves.push(fragment(
                self.new,
                captures,
                self.unit.statement.start,
                &before,
                write,
                " end end",
            ));
        }
        let kept: FxHashSet<&Vec<u8>> = new.1.iter().map(|(key, _)| key).collect();
        for (key, _) in old.1.iter().rev().filter(|(key, _)| !kept.contains(key)) {
            self.assign(&[&path[..], std::slice::from_ref(key)].concat(), None);
        }
    }

    /// The variables, the start of a function up to the end of a condition, and the place that `path` leads to if that
    /// holds. The game may have dropped a table on the way since it was made.
    fn reach(&self, path: &[Vec<u8>]) -> (Vec<Capture>, Vec<u8>, Vec<u8>) {
        let mut captures = self.unit.captures.clone();
        let mut place = target(&self.new.outline, self.unit, &mut captures);
        let mut before = b"return function(...) if true".to_vec();
        for key in path {
            before.extend([b" and ", &place[..]].concat());
            place.extend([b"[ ", &key[..], b" ]"].concat());
        }
        (captures, before, place)
    }

    fn assign(&mut self, path: &[Vec<u8>], value: Option<&Expression>) {
        let start = value.map_or(self.unit.statement.start, |value| value.span.start);
        if path.is_empty() && matches!(self.unit.role, Role::Return) {
            return self.refused = Some((start, "the edit to what this script has already returned"));
        }
        let (captures, mut before, place) = self.reach(path);
        before.extend([b" then ", &place[..], b" = "].concat());
        let write = |out: &mut Vec<u8>| match value {
            Some(value) => write_value(self.new, value, out),
            None => out.extend(b"nil"),
        };
        self.fragments.push(fragment(self.new, captures, start, &before, write, " end end"));
    }
}
