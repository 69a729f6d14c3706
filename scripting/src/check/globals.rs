//! The globals that scripts read and that nothing assigns.

use super::engine_names::EngineNames;
use crate::source::outline::{Outline, Renames};
use crate::source::parser::parse;
use gondwana_formats::{Fault, nearest_name};
use std::collections::BTreeSet;

/// What libraries look for, to learn which Lua or which engine they are in.
const OF_OTHER_LUAS: [&str; 22] = [
    "arg",
    "bit",
    "bit32",
    "class_commons",
    "common",
    "ffi",
    "gcinfo",
    "getfenv",
    "jit",
    "lfs",
    "loadstring",
    "love",
    "module",
    "newproxy",
    "ngx",
    "setfenv",
    "socket",
    "system",
    "unpack",
    "vim",
    "_PROMPT",
    "_TEST",
];

/// In tokens.
const LONGEST_KEY: usize = 16;
const MOST_WARNINGS: usize = 1000;

#[derive(Default)]
pub(super) struct Globals {
    scripts: Vec<(String, Outline)>,
    assigned: BTreeSet<String>,
    /// Whether a script makes globals whose names only running it shows.
    any_computed: bool,
    /// The files that are loaded with globals of the game's own choosing.
    given_globals: BTreeSet<String>,
}

fn name_at(outline: &Outline, token: usize) -> String {
    outline.joined(token..(token + 1).min(outline.tokens.len()))
}

fn is_string(outline: &Outline, token: usize) -> bool {
    matches!(outline.text(token).first(), Some(b'"' | b'\''))
}

/// Whether it is only asked whether the name is there.
fn is_probe(outline: &Outline, token: usize) -> bool {
    let before = |back: usize| token.checked_sub(back).map_or(&[][..], |token| outline.text(token));
    matches!(outline.text(token + 1), b"then" | b"and" | b"or" | b"==" | b"~=")
        || matches!((before(2), before(1)), (_, b"not" | b"or") | (b"type", b"("))
}

impl Globals {
    /// `text` is plain Lua that compiles.
    pub fn add(&mut self, path: &str, text: &[u8]) {
        let outline = parse(text, &Renames::default());
        self.assigned.extend(outline.globals_assigned.iter().map(|&token| name_at(&outline, token)));
        for at in 0..outline.tokens.len() {
            let word = |ahead: usize| outline.text(at + ahead);
            let is_table = |ahead: usize| matches!(word(ahead), b"_G" | b"_ENV");
            match (word(0), word(1)) {
                (_, b".") if is_table(0) && matches!(word(3), b"=" | b",") => {
                    self.assigned.extend([name_at(&outline, at + 2)])
                }
                (b"function", _) if is_table(1) => self.assigned.extend([name_at(&outline, at + 3)]),
                (_, b"[") if is_table(0) => {
                    let closes = |ahead: &usize| word(*ahead) == b"]" && word(ahead + 1) == b"=";
                    self.note_key(&outline, at + 2, (3..LONGEST_KEY).find(closes).map(|ahead| at + ahead));
                }
                (b"rawset", b"(") if is_table(2) => self.note_key(&outline, at + 4, Some(at + 5)),
                (b"setmetatable", b"(") if is_table(2) => self.any_computed = true,
                (b"loadfile", b"(") if word(3) == b"," => self.given_globals.extend([name_at(&outline, at + 2)]),
                _ => {}
            }
        }
        self.scripts.push((path.to_owned(), outline));
    }

    /// A key that starts at the token `start`, with the token after it if it is assigned to.
    fn note_key(&mut self, outline: &Outline, start: usize, end: Option<usize>) {
        match end {
            Some(end) if end == start + 1 && is_string(outline, start) => {
                self.assigned.extend([name_at(outline, start)])
            }
            end => self.any_computed |= end.is_some(),
        }
    }

    /// Each name once for a file.
    pub fn unassigned(&self, engine: &EngineNames) -> Vec<Fault> {
        let given = || engine.globals.iter().chain(&engine.behaviour_globals);
        let mut faults = Vec::new();
        for (path, outline) in self.scripts.iter().filter(|(path, _)| !self.given_globals.contains(path)) {
            let probed = outline.globals.iter().filter(|&&token| is_probe(outline, token));
            let mut passed: BTreeSet<String> = probed.map(|&token| name_at(outline, token)).collect();
            passed.retain(|name| OF_OTHER_LUAS.contains(&name.as_str()));
            let locals = outline.own_cells.keys().map(|cell| crate::source::outline::first_name(cell));
            for &token in &outline.globals {
                let name = name_at(outline, token);
                let is_known = self.assigned.contains(&name)
                    || engine.globals.contains(&name)
                    || (path != "main.lua" && engine.behaviour_globals.contains(&name));
                if is_known || faults.len() == MOST_WARNINGS || !passed.insert(name.clone()) {
                    continue;
                }
                let known = given().chain(&self.assigned).map(String::as_str).chain(locals.clone());
                let nearest = nearest_name(&name, known.filter(|known| *known != name));
                // Where any name may be made, only what looks like a slip is worth a word.
                if nearest.is_some_and(|nearest| nearest.len().abs_diff(name.len()) <= 1) || !self.any_computed {
                    let hint = nearest.map_or(String::new(), |nearest| format!("; did you mean '{nearest}'?"));
                    let message = format!("nothing assigns the global '{name}'{hint}");
                    faults.push(Fault::new(path, message).at_line(outline.line(token)));
                }
            }
        }
        faults
    }
}
