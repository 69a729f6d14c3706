//! Which of a game's files go into its bundle.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use super::package::PAGE_MARK;
use crate::files::{extension, file_name, folded, split_root};
use crate::{AssetKind, Fault, Faults, GameConfig, GameFiles, limits};

const STUB_MARK: &[u8] = b"---@meta";
/// How programs for Linux, Windows and macOS begin, and ZIP files.
const BUNDLE_STARTS: [&[u8]; 4] = [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"PK"];

#[derive(Default)]
pub(super) struct Choice {
    pub(super) files: Vec<String>,
    /// Those in which nothing was chosen, which no path implies.
    pub(super) empty_folders: Vec<String>,
    pub(super) left_out: BTreeMap<String, String>,
    pub(super) warnings: Vec<Fault>,
}

struct Exclusion {
    written: String,
    pattern: Pattern,
    /// Whether it is matched against the whole path, and not each name.
    is_anchored: bool,
    is_for_folders: bool,
}

impl Exclusion {
    fn parse(written: &String) -> Result<Self, Fault> {
        let body = written.trim_end_matches('/');
        let pattern = Pattern::new(body.trim_start_matches("./").trim_start_matches('/'))
            .map_err(|error| Fault::new("game.json", format!("exclude: '{written}' is no pattern: {}", error.msg)))?;
        Ok(Self { written: written.clone(), pattern, is_anchored: body.contains('/'), is_for_folders: body != written })
    }

    fn matches(&self, path: &str, is_folder: bool) -> bool {
        let options = MatchOptions { case_sensitive: false, require_literal_separator: true, ..MatchOptions::new() };
        let subject = if self.is_anchored { path } else { file_name(path) };
        (is_folder || !self.is_for_folders) && self.pattern.matches_with(subject, options)
    }
}

struct Chooser<'a> {
    game: &'a GameFiles,
    exclusions: Vec<Exclusion>,
    /// Free of links.
    output: PathBuf,
    /// The real places of the folders being walked, so that a link to one of them is not followed for ever.
    ancestors: Vec<PathBuf>,
    choice: Choice,
}

impl Choice {
    pub(super) fn of(game: &GameFiles, output: &Path) -> Result<Self, Faults> {
        let patterns = GameConfig::load(game, &mut Vec::new()).map(|config| config.exclude).unwrap_or_default();
        let exclusions = patterns.iter().map(Exclusion::parse).collect::<Result<_, _>>()?;
        let (output, ancestors) = (real_place(output), game.root().map(Path::to_owned).into_iter().collect());
        let mut chooser = Chooser { game, exclusions, output, ancestors, choice: Self::default() };
        chooser.walk("")?;
        chooser.choice.files.sort_by_cached_key(|path| (AssetKind::of_file(path), path.to_lowercase()));
        Faults::check(chooser.choice.name_faults())?;
        Ok(chooser.choice)
    }

    fn name_faults(&self) -> Vec<Fault> {
        let (mut seen, mut faults) = (BTreeMap::new(), Vec::new());
        for path in self.files.iter().chain(&self.empty_folders) {
            if let Some(other) = seen.insert(folded(path), path) {
                let message = format!("only letter case tells it from '{other}', which a bundle ignores; rename one");
                faults.push(Fault::new(path, message));
            }
            if !split_root(path).0.is_empty() {
                faults.push(Fault::new(path, "the name reads as a drive on Windows; rename it"));
            }
        }
        faults
    }
}

impl Chooser<'_> {
    /// Gives whether the folder is there only for the tools, holding nothing but stubs or bundles of this game.
    fn walk(&mut self, folder: &str) -> Result<bool, Fault> {
        let count = |choice: &Choice| choice.files.len() + choice.empty_folders.len();
        let count_before = count(&self.choice);
        let mut is_for_tools = self.game.root().is_some_and(|root| self.output.starts_with(root.join(folder)));
        for (path, is_folder) in self.game.survey(folder).map_err(|why| Fault::new(folder, why))? {
            if let Some(why) = self.why_unwanted(&path, is_folder != Ok(false)) {
                self.leave_out(path, &why);
                continue;
            }
            match is_folder {
                Ok(true) if self.game.exists(&format!("{path}/{PAGE_MARK}")) => {
                    self.leave_out(path, "it is a packed page");
                    is_for_tools = true;
                }
                Ok(true) => is_for_tools |= self.enter(&path)?,
                Ok(false) => match self.made_by_tools(&path) {
                    Some(why) => {
                        self.leave_out(path, why);
                        is_for_tools = true;
                    }
                    None => self.choice.files.push(path),
                },
                Err(why) => self.warn_of(path, &why),
            }
            if count(&self.choice) > limits::BUNDLE_ENTRIES {
                let limit = limits::BUNDLE_ENTRIES;
                return Err(Fault::new(self.game.name(), format!("its files are past the limit of {limit} entries")));
            }
        }
        let is_empty = count(&self.choice) == count_before;
        if is_empty && !is_for_tools && !folder.is_empty() {
            self.choice.empty_folders.push(folder.into());
        }
        Ok(is_empty && is_for_tools)
    }

    fn enter(&mut self, folder: &str) -> Result<bool, Fault> {
        let real = self.game.root().map_or_else(|| folder.into(), |root| real_place(&root.join(folder)));
        if self.ancestors.contains(&real) {
            self.warn_of(folder.into(), "it is a link to a folder that holds it");
            return Ok(false);
        }
        if self.ancestors.len() >= limits::NESTING {
            return Err(Fault::new(folder, format!("folders are nested past the limit of {}", limits::NESTING)));
        }
        self.ancestors.push(real);
        let is_for_tools = self.walk(folder);
        self.ancestors.pop();
        is_for_tools
    }

    fn why_unwanted(&self, path: &str, is_folder: bool) -> Option<String> {
        match self.exclusions.iter().find(|exclusion| exclusion.matches(path, is_folder)) {
            _ if file_name(path).starts_with('.') => Some("its name starts with a dot".into()),
            _ if is_folder && path.eq_ignore_ascii_case("tests") => Some("it is in tests/".into()),
            // Maps need it, though it looks like only an editor's file.
            _ if !is_folder && crate::tiled::is_project(path) => None,
            found => found.map(|exclusion| format!("\"exclude\" in game.json has '{}'", exclusion.written)),
        }
    }

    fn made_by_tools(&self, file: &str) -> Option<&'static str> {
        if self.game.root().is_some_and(|root| root.join(file) == self.output) {
            return Some("it is the output");
        }
        if AssetKind::of_file(file) != AssetKind::Misc {
            return None;
        }
        let start = self.game.start_of(file, STUB_MARK.len() as u64);
        if extension(file) == "lua" {
            return (start == STUB_MARK).then_some("it is a stub for editors, marked ---@meta");
        }
        let is_earlier_output = BUNDLE_STARTS.iter().any(|mark| start.starts_with(mark))
            && self
                .game
                .locked_archive(file)
                .is_ok_and(|archive| archive.is_package() || archive.is_packed_from(self.game));
        is_earlier_output.then_some("it is an earlier bundle of this game")
    }

    fn leave_out(&mut self, path: String, why: &str) {
        self.choice.left_out.insert(path, format!("it is left out of the bundle: {why}"));
    }

    fn warn_of(&mut self, path: String, why: &str) {
        self.choice.warnings.push(Fault::new(&path, format!("warning: left out of the bundle: {why}")));
        self.leave_out(path, why);
    }
}

/// Absolute and free of links, even if its last names do not exist yet.
fn real_place(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(real).map_or_else(|| path.clone(), |real| real.components().collect())
}
