//! Working out what adding files to a bundle would do, before any is added.

use super::disk::{Trouble, file_of};
use super::document::{Entries, Snapshot};
use super::index::Index;
use super::links::Links;
use super::member::Kind;
use super::{Bytes, Progress};
use gondwana_formats::internal::{entry_path, fault_in_entry_name, own_name};
use gondwana_formats::{Archive, AssetKind, split_entry};
use std::collections::BTreeMap;

/// A file, and the entry that it is to be.
#[derive(Clone, PartialEq)]
pub struct Candidate {
    pub source: String,
    pub kind: AssetKind,
    pub name: String,
}

#[derive(Clone, PartialEq)]
pub enum Outcome {
    Added(Bytes),
    /// The bundle has it already, byte for byte.
    Reused,
    Refused(String),
}

pub struct Plan(pub Vec<(Candidate, Outcome)>);

impl Candidate {
    pub fn of(links: &Links, source: &str) -> Self {
        let in_game = Some(links.disk.shown(source)).filter(|_| links.disk.holds(source));
        let name = split_entry(source).map(|(_, entry)| entry).or(in_game).unwrap_or(own_name(source));
        Self { source: source.into(), kind: AssetKind::of_file(source), name: name.into() }
    }
}

/// Adds to `candidates` all that they use, and all that this uses, unless it is in `bundle`.
fn pull_in(links: &Links, index: &Index, bundle: &str, candidates: &mut Vec<Candidate>) {
    let mut done = 0;
    while let Some(Candidate { source, kind, .. }) = candidates.get(done).cloned() {
        done += 1;
        let mut used = Vec::from_iter(index.used_by(links, &source, None).into_iter().filter_map(|end| end.path));
        // The index knows only the game's own files.
        let parse = |kind: Kind| kind.parse(&source, &links.disk.require(&source).ok()?, &mut Vec::new()).ok();
        for mut member in Kind::of_asset(kind).and_then(parse).unwrap_or_default() {
            member.redirect(&mut |reference| {
                used.extend(links.find(&source, reference.kind, &reference.place));
                None
            });
        }
        for path in used.iter().filter(|path| file_of(path) != bundle) {
            if !candidates.iter().any(|known| known.source == *path) {
                candidates.push(Candidate::of(links, path));
            }
        }
    }
}

impl Plan {
    /// With `pulls_in`, it has more candidates than it was given.
    pub fn of(
        links: &Links,
        index: &Index,
        bundle: &Snapshot,
        mut candidates: Vec<Candidate>,
        pulls_in: bool,
        progress: Progress,
    ) -> Self {
        if pulls_in {
            pull_in(links, index, &bundle.path, &mut candidates);
        }
        let goal = |it: &Candidate| entry_path(&bundle.path, &Archive::path_for(it.kind, &it.name));
        let goals = BTreeMap::from_iter(candidates.iter().map(|it| (it.source.clone(), goal(it))));
        let held = BTreeMap::from_iter(bundle.entries().into_iter().map(|entry| (entry.path.to_lowercase(), entry)));
        let mut planned = BTreeMap::<String, Bytes>::new();
        let mut outcome = |it: &Candidate| -> Result<Outcome, Trouble> {
            fault_in_entry_name(&it.name).map_or(Ok(()), |why| Err(Trouble::at("", why)))?;
            let (bytes, key) = (links.disk.require(&it.source)?, goal(it).to_lowercase());
            let bytes = links.relinked(it.kind, &bytes, &it.source, &goal(it), &|path| goals.get(path).cloned())?;
            Ok(match held.get(&key).map(|entry| bundle.read_entry(entry)).transpose()?.or(planned.get(&key).cloned()) {
                Some(there) if there == bytes => Outcome::Reused,
                Some(_) => Outcome::Refused("another entry has this name".into()),
                None => Outcome::Added(planned.entry(key).or_insert(bytes).clone()),
            })
        };
        let rows = candidates.iter().enumerate().map(|(done, candidate)| {
            progress(done as f32 / goals.len() as f32);
            (candidate.clone(), outcome(candidate).unwrap_or_else(|trouble| Outcome::Refused(trouble.to_string())))
        });
        Self(rows.collect())
    }

    /// Nothing if any file is refused.
    pub fn entries(&self) -> Option<Entries> {
        let mut entries = Entries::new();
        for (Candidate { kind, name, .. }, outcome) in &self.0 {
            match outcome {
                Outcome::Added(bytes) => drop(entries.insert((*kind, name.clone()), bytes.clone())),
                Outcome::Reused => {}
                Outcome::Refused(_) => return None,
            }
        }
        Some(entries)
    }
}
