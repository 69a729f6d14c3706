//! The fonts that a game has loaded, and the lists that its texts name. None of the system's is ever among them, so
//! that text is the same on every machine.

use super::face::Face;
use crate::Result;
use gondwana_formats::{AssetKind, GameFiles, sibling_path};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, OnceLock};

const LONGEST_LIST: usize = 16;
const MOST_LISTS: usize = 1 << 16;
/// All font files together.
const MOST_BYTES: usize = 1 << 30;

/// Fonts to try in order, before the game's default ones. The default list is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FontList(u32);

struct Loaded {
    file: String,
    /// Its place in a collection.
    index: u32,
    face: Arc<Face>,
}

pub(crate) struct Shelf {
    built_in_bytes: &'static [u8],
    built_in: OnceLock<Option<Arc<Face>>>,
    loaded: Vec<Loaded>,
    /// Places in `loaded`.
    lists: Vec<Vec<usize>>,
    list_ids: FxHashMap<Vec<usize>, FontList>,
    default: FontList,
    /// The files that could not be loaded, in lower case, so that a reload knows the fix for an error.
    failed: FxHashSet<String>,
    /// Rises whenever a list comes to mean other faces.
    generation: u32,
    last_serial: u32,
}

/// `cjk.ttc#2` is the third font of that file.
fn split_index(name: &str) -> (&str, u32) {
    name.rsplit_once('#').and_then(|(path, index)| Some((path, index.parse().ok()?))).unwrap_or((name, 0))
}

/// Whether a file's name says that it is a font that games can use.
pub(crate) fn is_font_file(path: &str) -> bool {
    let path = path.to_ascii_lowercase();
    [".ttf", ".otf", ".ttc", ".otc"].iter().any(|ending| path.ends_with(ending))
}

/// Adds what someone who wrote `font = "Arial"` needs to know.
fn not_found(path: &str, message: String) -> String {
    let is_path = is_font_file(path) || AssetKind::of_file(path) == AssetKind::Font;
    if is_path { message } else { format!("{message} (a font is a TTF or OTF file in the game, never the system's)") }
}

impl Shelf {
    pub fn new(built_in: &'static [u8]) -> Self {
        Self {
            built_in_bytes: built_in,
            built_in: OnceLock::new(),
            loaded: Vec::new(),
            lists: vec![Vec::new()],
            list_ids: [Default::default()].into_iter().collect(),
            default: FontList::default(),
            failed: FxHashSet::default(),
            generation: 0,
            last_serial: 0,
        }
    }

    pub fn list(&mut self, files: &GameFiles, names: &[String]) -> Result<FontList> {
        if names.len() > LONGEST_LIST {
            return Err(format!("a list of {} fonts is past the limit of {LONGEST_LIST}", names.len()));
        }
        let mut places = Vec::new();
        for (path, index) in names.iter().map(|name| split_index(name)) {
            let place = self.load(files, path, index);
            self.failed.extend(place.is_err().then(|| sibling_path("", path).to_lowercase()));
            places.push(place?);
        }
        if let Some(&list) = self.list_ids.get(&places) {
            return Ok(list);
        }
        if self.lists.len() == MOST_LISTS {
            return Err(format!("past the limit of {MOST_LISTS} different lists of fonts"));
        }
        let list = FontList(self.lists.len() as u32);
        self.lists.push(places.clone());
        self.list_ids.insert(places, list);
        Ok(list)
    }

    fn load(&mut self, files: &GameFiles, path: &str, index: u32) -> Result<usize> {
        let file = files.resolve(path).map_err(|fault| not_found(path, fault.to_string()))?;
        if let Some(place) = self.loaded.iter().position(|loaded| loaded.file == file && loaded.index == index) {
            return Ok(place);
        }
        let bytes = files.read(&file).map_err(|fault| fault.to_string())?;
        if self.loaded.iter().map(|loaded| loaded.face.byte_count()).sum::<usize>() + bytes.len() > MOST_BYTES {
            return Err(format!("{file}: past the limit of {} GiB for all fonts", MOST_BYTES >> 30));
        }
        let face = self.parse(&file, bytes, index)?;
        self.loaded.push(Loaded { file, index, face });
        Ok(self.loaded.len() - 1)
    }

    fn parse(&mut self, file: &str, bytes: Vec<u8>, index: u32) -> Result<Arc<Face>> {
        self.last_serial += 1;
        Face::parse(bytes.into(), index, self.last_serial).map(Arc::new).map_err(|why| format!("{file}: {why}"))
    }

    pub fn has_asked_for(&self, file: &str) -> bool {
        self.loaded.iter().any(|loaded| loaded.file == file) || self.failed.contains(&file.to_lowercase())
    }

    /// Takes a file's new contents, unless they are at fault. Says whether that changes or mends anything.
    pub fn reload(&mut self, file: &str, bytes: &[u8]) -> Result<bool> {
        let is_stale = |loaded: &Loaded| loaded.file == file && !loaded.face.is_from(bytes);
        let stale: Vec<_> = (0..self.loaded.len()).filter(|&place| is_stale(&self.loaded[place])).collect();
        let faces = stale.iter().map(|&place| self.parse(file, bytes.to_vec(), self.loaded[place].index));
        for (&place, face) in stale.iter().zip(faces.collect::<Result<Vec<_>>>()?) {
            self.loaded[place].face = face;
            self.generation += 1;
        }
        Ok(self.failed.remove(&file.to_lowercase()) || !stale.is_empty())
    }

    pub fn default_list(&self) -> FontList {
        self.default
    }

    pub fn set_default_list(&mut self, list: FontList) {
        self.generation += u32::from(list != self.default);
        self.default = list;
    }

    pub fn generation(&self) -> u32 {
        self.generation
    }

    fn members(&self, list: FontList) -> impl Iterator<Item = &Loaded> {
        self.lists.get(list.0 as usize).into_iter().flatten().map(|&place| &self.loaded[place])
    }

    pub fn names(&self, list: FontList) -> Vec<String> {
        let name = |Loaded { file, index, .. }: &Loaded| match index {
            0 => file.clone(),
            _ => format!("{file}#{index}"),
        };
        self.members(list).map(name).collect()
    }

    /// The list's own, then the game's, then the built-in one.
    pub(super) fn faces(&self, list: FontList) -> impl Iterator<Item = &Arc<Face>> {
        let parse = || Face::parse(self.built_in_bytes.into(), 0, 0).ok().map(Arc::new);
        let built_in = std::iter::once_with(move || self.built_in.get_or_init(parse)).flatten();
        self.members(list).chain(self.members(self.default)).map(|loaded| &loaded.face).chain(built_in)
    }
}
