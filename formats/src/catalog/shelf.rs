//! What the catalog knows of one kind of definition. Files are first only scanned for their names, and parsed when used.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Library, Located};
use crate::aseprite;
use crate::document::identities;
use crate::fault::one_line;
use crate::files::{extension, own_name, stem};
use crate::{
    AssetKind, Definition, Document, Fault, Faults, SheetDef, SourceKind, SourceRecord, sibling_path, split_entry,
    unknown_name,
};

/// Scanning a longer file takes more than a millisecond.
const LARGE_FILE_BYTES: u64 = 256 << 10;

/// A file's members, or why it could not be parsed.
type Parsed<T> = Result<Arc<Members<T>>, Faults>;

pub(super) struct Members<T> {
    pub(super) defs: Vec<Arc<T>>,
    /// By folded identity.
    positions: BTreeMap<String, usize>,
    /// A document is used whole or not at all.
    pub(super) validity: Result<(), Faults>,
}

/// A member's identity and its file.
type Candidate = (String, String);

#[derive(Clone, Default)]
pub(super) struct Shelf<T> {
    /// By folded identity. `None` until it is needed, and after any file changes.
    index: Option<BTreeMap<String, Vec<Candidate>>>,
    /// The large files that the index leaves out, until a name is not found without them.
    deferred: Vec<String>,
    scanned: BTreeMap<String, Result<Vec<String>, Faults>>,
    parsed: BTreeMap<String, Parsed<T>>,
    /// Source records by folded identity, then by the file that holds them.
    hints: BTreeMap<String, BTreeMap<String, SourceRecord>>,
    /// Files that were skipped with a warning.
    skipped: BTreeSet<String>,
    /// Files that were parsed and let go, whose warnings have been given.
    released: BTreeSet<String>,
}

impl<T: Definition> Shelf<T> {
    /// The one definition called `name`: in the game's files, or else where a source record says.
    pub(super) fn by_name(&mut self, library: &mut Library, name: &str) -> Result<Located<T>, Faults> {
        if self.candidates(library, name).is_empty()
            && !self.hints.contains_key(&T::fold(name))
            && let Some(found) = self.in_art(library, name)
        {
            return found;
        }
        let mut candidates = self.candidates(library, name).to_vec();
        // A large file counts only where it would be scanned for this name, so that no answer depends on earlier ones.
        if candidates.iter().any(|(_, file)| is_final(file) && !is_large(library, file)) {
            candidates.retain(|(_, file)| !is_large(library, file) || stem(file) == name);
        }
        let file = match &candidates[..] {
            [] => self.hinted_file(library, name)?,
            [(_, file)] => file.clone(),
            [(_, one), others @ ..] => match others.iter().find(|(_, other)| other != one) {
                Some((_, other)) => return Err(defined_twice::<T>(name, one, other).into()),
                // Parsing gives the line of the repeat.
                None => one.clone(),
            },
        };
        self.member(library, &file, name)?.ok_or_else(|| self.not_in(library, &file, name))
    }

    /// A sheet or animation of an Aseprite file or an export, by any name that means only that file.
    fn in_art(&mut self, library: &mut Library, name: &str) -> Option<Result<Located<T>, Faults>> {
        let is_sheet = T::EXTENSION == SheetDef::EXTENSION;
        let mut files = if aseprite::holds::<T>() { library.art_named(name) } else { Vec::new() };
        files.retain(|(_, tag)| tag.is_empty() == is_sheet);
        Some(match &files[..] {
            [] => return None,
            [(file, _)] if is_sheet => self.by_path(library, file),
            [(file, tag)] => {
                let key = format!("{}{tag}", library.art_name(file));
                self.member(library, file, &key).and_then(|found| found.ok_or_else(|| self.not_in(library, file, name)))
            }
            [(one, _), (other, _), ..] => {
                let message =
                    format!("the {} '{name}' could be in {one} or {other}; put its folder before it", T::WHAT);
                Err(Fault::new("", one_line(message)).into())
            }
        })
    }

    fn not_in(&mut self, library: &mut Library, file: &str, name: &str) -> Faults {
        let members = self.parse(library, file).map(|members| members.defs.clone()).unwrap_or_default();
        Fault::new(file, unknown_name(T::WHAT, name, members.iter().map(|def| def.identity()))).into()
    }

    /// The only definition in the file at `path`.
    pub(super) fn by_path(&mut self, library: &mut Library, path: &str) -> Result<Located<T>, Faults> {
        let file = library.files.resolve(path)?;
        let members = self.parse(library, &file)?;
        members.validity.clone()?;
        let message = match &members.defs[..] {
            [def] => return Ok(Located { file, def: def.clone() }),
            [] => format!("the file holds no {}", T::WHAT),
            several => {
                let names: Vec<&str> = several.iter().map(|def| def.identity()).collect();
                let (count, kind, first) = (names.len(), T::WHAT, names[0]);
                format!(
                    "the file holds {count} {kind}s; ask for one by name: {}, as in {file}#{first}",
                    names.join(", ")
                )
            }
        };
        Err(Fault::new(file, message).into())
    }

    /// By path if that is what `name_or_path` looks like and no definition is so called, and otherwise by name.
    /// `PATH#NAME` is one of the definitions in a file.
    pub(super) fn by_name_or_path(&mut self, library: &mut Library, name_or_path: &str) -> Result<Located<T>, Faults> {
        let mut parts = name_or_path.match_indices('#').map(|(at, _)| (&name_or_path[..at], &name_or_path[at + 1..]));
        if let Some((path, name)) = parts.find(|(path, _)| has_extension::<T>(path) && library.files.exists(path)) {
            let file = library.files.resolve(path)?;
            return self.member(library, &file, name)?.ok_or_else(|| self.not_in(library, &file, name));
        }
        let is_export = aseprite::holds::<T>() && library.is_export(name_or_path);
        if aseprite::holds::<T>()
            && extension(name_or_path) == "json"
            && !is_export
            && library.files.exists(name_or_path)
        {
            let expected = "expected a sheet as Aseprite or TexturePacker exports it, with \"frames\" at the top";
            return self.by_name(library, name_or_path).map_err(|_| Fault::new(name_or_path, expected).into());
        }
        let is_path = (has_extension::<T>(name_or_path) || is_export)
            && (library.files.exists(name_or_path) || !self.has(library, name_or_path));
        if is_path { self.by_path(library, name_or_path) } else { self.by_name(library, name_or_path) }
    }

    /// The definition called `name` in `file`, which is spelt as it is stored.
    pub(super) fn member(
        &mut self,
        library: &mut Library,
        file: &str,
        name: &str,
    ) -> Result<Option<Located<T>>, Faults> {
        let members = self.parse(library, file)?;
        let Some(&position) = members.positions.get(&T::fold(name)) else { return Ok(None) };
        members.validity.clone()?;
        Ok(Some(Located { file: file.into(), def: members.defs[position].clone() }))
    }

    pub(super) fn has(&mut self, library: &mut Library, name: &str) -> bool {
        !self.candidates(library, name).is_empty() || self.hints.contains_key(&T::fold(name))
    }

    /// Sorted.
    pub(super) fn names(&mut self, library: &mut Library) -> Vec<String> {
        let mut names: Vec<String> = self.index(library).values().map(|found| found[0].0.clone()).collect();
        names.sort_unstable();
        names
    }

    pub(super) fn parse(&mut self, library: &mut Library, file: &str) -> Parsed<T> {
        let warnings_before = library.warnings.len();
        let parsed = self.parsed.entry(file.into()).or_insert_with(|| parse(library, file)).clone();
        if self.released.contains(file) {
            library.warnings.truncate(warnings_before);
        }
        parsed
    }

    pub(super) fn adopt(&mut self, other: Self) {
        other.parsed.into_iter().for_each(|(file, parsed)| _ = self.parsed.entry(file).or_insert(parsed));
        other.scanned.into_iter().for_each(|(file, names)| _ = self.scanned.entry(file).or_insert(names));
    }

    pub(super) fn release(&mut self, file: &str) {
        self.parsed.remove(file);
        self.released.insert(file.into());
    }

    /// Warns, once, that `file` is passed over.
    pub(super) fn skip(&mut self, library: &mut Library, file: &str, why: &Faults) {
        if self.skipped.insert(file.into()) && library.warns_of_skips {
            library.warnings.push(super::library::skip_warning(&why[0]));
        }
    }

    pub(super) fn add_hints(&mut self, file: &str, records: &[SourceRecord]) {
        for record in records {
            self.hints.entry(T::fold(&record.name)).or_default().insert(file.into(), record.clone());
        }
    }

    pub(super) fn forget(&mut self, library: &Library, is_affected: &impl Fn(&str) -> bool) {
        self.index = None;
        self.scanned.retain(|file, _| !is_affected(file));
        self.parsed.retain(|file, _| !is_affected(file));
        self.released.retain(|file| !is_affected(file));
        self.skipped.retain(|file| !is_affected(file));
        // What a changed file gave is still in use until it is loaded again, which renews its records.
        self.hints.retain(|_, holders| {
            holders.retain(|file, _| !is_affected(file) || library.files.exists(file));
            !holders.is_empty()
        });
    }

    fn candidates(&mut self, library: &mut Library, name: &str) -> &[Candidate] {
        let key = T::fold(name);
        if self.index.is_none() {
            let files = library.files_of::<T>();
            let is_put_off = |file: &String| !self.scanned.contains_key(file) && is_large(library, file);
            self.deferred = files.into_iter().filter(is_put_off).collect();
            self.scan(library);
        }
        // `check` reads every file, and finds a name that is in two.
        let is_settled =
            self.index.as_ref().and_then(|index| index.get(&key)).is_some_and(|found| is_final(&found[0].1))
                && !self.deferred.iter().any(|file| stem(file) == name);
        let index = if is_settled { self.scan(library) } else { self.index(library) };
        index.get(&key).map_or(&[], Vec::as_slice)
    }

    /// Of every file.
    fn index(&mut self, library: &mut Library) -> &BTreeMap<String, Vec<Candidate>> {
        if !std::mem::take(&mut self.deferred).is_empty() {
            self.index = None;
        }
        self.scan(library)
    }

    fn scan(&mut self, library: &mut Library) -> &BTreeMap<String, Vec<Candidate>> {
        let index = self.index.take().unwrap_or_else(|| {
            let mut index = BTreeMap::<_, Vec<_>>::new();
            for file in library.files_of::<T>() {
                if self.deferred.contains(&file) {
                    continue;
                }
                let scan = || identities::<T>(&file, library.read::<T>(&file)?);
                match self.scanned.entry(file.clone()).or_insert_with(scan).clone() {
                    Ok(names) => {
                        for name in names.into_iter().map(|name| name_or_stem(&name, &file)) {
                            let found: &mut Vec<Candidate> = index.entry(T::fold(&name)).or_default();
                            // A loose definition hides those in archives.
                            let is_loose = |file: &str| split_entry(file).is_none();
                            if found.first().is_none_or(|(_, first)| is_loose(first) == is_loose(&file)) {
                                found.push((name, file.clone()));
                            }
                        }
                    }
                    Err(faults) => self.skip(library, &file, &faults),
                }
            }
            index.values_mut().for_each(|found| super::Catalog::prefer_imported(found, |(_, file)| file));
            index
        });
        self.index.insert(index)
    }

    /// The file to which the source records for `name` lead.
    fn hinted_file(&mut self, library: &mut Library, name: &str) -> Result<String, Faults> {
        let mut files = BTreeSet::new();
        let mut dead_ends = Vec::new();
        for (holder, record) in self.hints.get(&T::fold(name)).into_iter().flatten() {
            let found = match record.kind {
                SourceKind::Loose => {
                    let path = sibling_path(holder, record.path.as_deref().unwrap_or_default());
                    library.files.resolve(&path).map_err(|fault| format!("'{}': {}", fault.file, fault.message))
                }
                SourceKind::Packed => {
                    let (kind, entry) =
                        (AssetKind::of_extension(T::EXTENSION), record.entry.as_deref().unwrap_or_default());
                    let path = library.files.entry_path(holder, record.archive.as_deref(), kind, entry);
                    path.map_err(|fault| format!("the entry '{entry}': {fault}"))
                }
            };
            match found {
                Ok(file) => drop(files.insert(file)),
                Err(why) => dead_ends.push(Fault::new(holder, format!("the source of {} '{name}' is {why}", T::WHAT))),
            }
        }
        match (files.pop_first(), files.pop_first()) {
            (Some(file), None) => Ok(file),
            (Some(one), Some(other)) => Err(defined_twice::<T>(name, &one, &other).into()),
            (None, _) => Err(self.missing(library, name, dead_ends)),
        }
    }

    fn missing(&mut self, library: &mut Library, name: &str, dead_ends: Vec<Fault>) -> Faults {
        let mut candidates = self.index(library).values().flatten();
        let message = match candidates.find(|(_, file)| stem(own_name(file)) == name) {
            Some((other, file)) => format!("unknown {} '{name}'; did you mean '{other}', which is in {file}?", T::WHAT),
            None => unknown_name(T::WHAT, name, self.names(library)),
        };
        let mut faults = Faults::from(Fault::new("", one_line(message)));
        dead_ends.into_iter().for_each(|fault| faults.push(fault));
        let unscanned = self.scanned.values().filter_map(|scanned| scanned.as_ref().err()).map(|why| &why[0]);
        for why in unscanned.chain(&library.unopened) {
            faults.push(Fault { message: format!("{} ('{name}' may be in this file)", why.message), ..why.clone() });
        }
        faults
    }
}

fn parse<T: Definition>(library: &mut Library, file: &str) -> Parsed<T> {
    let document = Document::<T>::parse(file, library.read::<T>(file)?, &mut library.warnings)?;
    let validity = document.validate(&mut library.warnings);
    let name = |mut def: T| {
        def.set_identity(name_or_stem(def.identity(), file));
        Arc::new(def)
    };
    let defs: Vec<Arc<T>> = document.members.into_iter().map(name).collect();
    let positions = defs.iter().enumerate().map(|(position, def)| (T::fold(def.identity()), position)).collect();
    Ok(Arc::new(Members { defs, positions, validity }))
}

fn is_large(library: &Library, file: &str) -> bool {
    library.files.length(file).is_some_and(|bytes| bytes > LARGE_FILE_BYTES)
}

/// Whether no other file's definition could hide one of this file's.
fn is_final(file: &str) -> bool {
    split_entry(file).is_none() && !aseprite::has_name(file)
}

fn defined_twice<T: Definition>(name: &str, one: &str, other: &str) -> Fault {
    Fault::new(one, format!("the {} '{name}' is also defined in {other}; rename or remove one", T::WHAT))
}

pub(super) fn has_extension<T: Definition>(path: &str) -> bool {
    extension(path) == T::EXTENSION || (aseprite::holds::<T>() && aseprite::has_name(path))
}

fn name_or_stem(name: &str, file: &str) -> String {
    if name.trim().is_empty() { stem(own_name(file)) } else { name }.into()
}
