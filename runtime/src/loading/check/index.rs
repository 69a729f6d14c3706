//! Every definition of one kind, valid or not, and the difference between a name that is missing and one whose
//! definition is at fault.

use super::Findings;
use gondwana_formats::{Catalog, Contents, Definition, Fault, Located, nearest_name, unknown_name};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// The names that scripts give to one kind of thing.
#[derive(Default)]
pub struct Names {
    pub literal: BTreeSet<String>,
    /// Whether any is worked out while the game runs, so that a name that seems unknown may not be.
    pub any_computed: bool,
}

/// Nothing if it cannot be looked into: a script makes it, or it has a fault of its own.
type Lookup<T> = Result<Option<Located<T>>, String>;

pub(super) struct Index<T> {
    pub made: Names,
    /// By folded name, each with whether its file is valid.
    named: BTreeMap<String, Vec<(Located<T>, bool)>>,
    /// The path and text of each file that cannot be parsed, folded as names are.
    unparsed: Vec<(String, String)>,
    lookups: FxHashMap<String, Lookup<T>>,
}

impl<T: Definition> Index<T> {
    pub fn read(catalog: &mut Catalog, listing: &[String], made: Names, findings: &mut Findings) -> Self {
        let mut index = Self { made, named: BTreeMap::new(), unparsed: Vec::new(), lookups: FxHashMap::default() };
        for file in listing.iter().filter(|file| Catalog::holds::<T>(file)) {
            let Contents { members, validity } = catalog.contents::<T>(file);
            if members.is_empty() && validity.is_err() {
                let bytes = catalog.files().read(file).unwrap_or_default();
                // Without the zeros of UTF-16.
                let text = String::from_utf8_lossy(&bytes).replace('\0', "");
                index.unparsed.push((Catalog::fold::<T>(file), Catalog::fold::<T>(&text)));
            }
            for member in members {
                let name = Catalog::fold::<T>(member.def.identity());
                index.named.entry(name).or_default().push((member, validity.is_ok()));
            }
            validity.err().into_iter().flatten().for_each(|fault| findings.fault(fault));
        }
        index.named.values_mut().for_each(|found| Catalog::prefer_imported(found, |(member, _)| &member.file));
        index
    }

    pub fn members(&self) -> Vec<Located<T>> {
        self.named.values().flatten().map(|(member, _)| member.clone()).collect()
    }

    /// Each definition that has the name of one in another file.
    pub fn repeats(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        for ((first, _), others) in self.named.values().filter_map(|found| found.split_first()) {
            for (Located { file, def }, _) in others.iter().filter(|(other, _)| other.file != first.file) {
                let message = format!("'{}' is also defined in {}; rename or remove one", def.identity(), first.file);
                faults.push(Fault::new(file, message).at_line(def.line()));
            }
        }
        faults
    }

    pub fn has_a_name_near(&self, name: &str) -> bool {
        nearest_name(name, self.named.keys().chain(&self.made.literal)).is_some()
    }

    /// Among the files and what scripts make.
    pub fn find(&mut self, catalog: &mut Catalog, name: &str) -> Lookup<T> {
        if let Some(found) = self.lookups.get(name) {
            return found.clone();
        }
        let (made, key) = (&self.made.literal, Catalog::fold::<T>(name));
        let found = match made.iter().any(|made| Catalog::fold::<T>(made) == key) {
            true => Ok(None),
            false => self.find_in_files(catalog, name).map_err(|message| match nearest_name(name, made) {
                Some(nearest) if nearest_name(name, self.named.keys()).is_none() => {
                    unknown_name("name", name, [nearest])
                }
                _ => message,
            }),
        };
        self.lookups.insert(name.to_owned(), found.clone());
        found
    }

    pub fn find_in_files(&self, catalog: &mut Catalog, name: &str) -> Lookup<T> {
        let key = Catalog::fold::<T>(name);
        match self.named.get(&key).map(Vec::as_slice) {
            Some([(only, true)]) => return Ok(Some(only.clone())),
            Some(_) => return Ok(None),
            None => {}
        }
        let faults = match catalog.find::<T>(name) {
            Ok(found) => return Ok(Some(found)),
            Err(faults) => faults,
        };
        let is_in_unparsed = self.unparsed.iter().any(|(file, text)| {
            file.contains(&key) || ['"', '\''].iter().any(|quote| text.contains(&format!("{quote}{key}{quote}")))
        });
        let is_in_invalid =
            self.named.values().flatten().any(|(other, is_valid)| !is_valid && other.file == faults[0].file);
        // Every map is checked by itself.
        let is_in_map = faults[0].line.is_some()
            && (gondwana_formats::is_tiled_file(&faults[0].file) || faults[0].file.to_lowercase().contains(".ldtk"));
        if is_in_unparsed || is_in_invalid || is_in_map { Ok(None) } else { Err(faults[0].to_string()) }
    }

    /// As [`Self::find`] by name alone, and even if its file has faults.
    pub fn draft(&self, name: &str) -> Option<&Located<T>> {
        match self.named.get(&Catalog::fold::<T>(name))?.as_slice() {
            [(only, _)] => Some(only),
            _ => None,
        }
    }
}
