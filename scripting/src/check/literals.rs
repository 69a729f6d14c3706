//! The names that a script spells out: those that it asks for, and those that it gives to what it makes.

use crate::source::tokens::{Token, TokenKind, tokenize};
use gondwana_formats::AssetKind;
use gondwana_runtime::{Names, ScriptNames};

#[derive(Clone, Copy)]
pub(super) enum Asked {
    Module,
    Sheet,
    Image,
    Font,
    Scene,
    Sound,
}

pub(super) struct Lexed<'a> {
    text: &'a [u8],
    tokens: Vec<Token>,
}

impl<'a> Lexed<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, tokens: tokenize(text) }
    }

    /// The text of a token, or `""` if there is none there.
    fn word(&self, at: usize) -> &'a str {
        let bytes = self.tokens.get(at).and_then(|token| self.text.get(token.bytes.clone()));
        str::from_utf8(bytes.unwrap_or_default()).unwrap_or_default()
    }

    fn before(&self, at: usize, back: usize) -> &'a str {
        at.checked_sub(back).map_or("", |at| self.word(at))
    }

    /// The value of a quoted string that has no escapes.
    fn string(&self, at: usize) -> Option<&'a str> {
        let is_string = self.tokens.get(at)?.kind == TokenKind::String;
        let inside = self.word(at).strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
        (is_string && !inside.contains('\\')).then_some(inside)
    }

    /// The first argument of a call of the token `at`, if that is a string and nothing more.
    fn first_argument(&self, at: usize) -> Option<&'a str> {
        match self.word(at + 1) {
            "(" => self.string(at + 2).filter(|_| [")", ","].contains(&self.word(at + 3))),
            _ => self.string(at + 1),
        }
    }

    /// The path in `font = "path.ttf"`. A game's own field of that name may hold any other string.
    fn assigned_font(&self, at: usize) -> Option<&'a str> {
        let is_font = |path: &&str| AssetKind::of_file(path) == AssetKind::Font;
        self.string(at + 2).filter(is_font).filter(|_| self.word(at + 1) == "=" && self.word(at + 3) != "..")
    }

    /// Each with its line.
    pub fn names_asked_for(&self) -> impl Iterator<Item = (Asked, &'a str, u32)> {
        (0..self.tokens.len()).filter_map(|at| {
            let asked = match (self.before(at, 2), self.before(at, 1), self.word(at)) {
                ("gw", ".", "require") => Asked::Module,
                (_, "." | ":", "require") => return None,
                (_, _, "require") => Asked::Module,
                ("gw", ".", "sheet") => Asked::Sheet,
                ("gw", ".", "sound") => Asked::Sound,
                ("gw", ".", "image") => Asked::Image,
                ("gw", ".", "open_scene" | "load_scene") => Asked::Scene,
                (_, _, "font") => return Some((Asked::Font, self.assigned_font(at)?, self.tokens[at].line)),
                _ => return None,
            };
            Some((asked, self.first_argument(at)?, self.tokens[at].line))
        })
    }

    /// Whether it may change where `require` looks.
    pub fn uses_package(&self) -> bool {
        (0..self.tokens.len()).any(|at| {
            (self.word(at), self.word(at + 1)) == ("package", ".")
                && ["path", "preload", "loaded"].contains(&self.word(at + 2))
        })
    }

    pub fn add_names_made(&self, made: &mut ScriptNames) {
        for at in (0..self.tokens.len()).filter(|&at| [".", ":"].contains(&self.before(at, 1))) {
            let names = match self.word(at) {
                "new_sheet" => &mut made.sheets,
                "new_animation" => &mut made.animations,
                "new_scene" => &mut made.scenes,
                "add_layer" => &mut made.layers,
                "define_profile" => &mut made.profiles,
                _ => continue,
            };
            // A stub's declaration makes nothing.
            if self.before(at, 3) != "function" {
                self.add_name_option(at + 1 + usize::from(self.word(at + 1) == "("), names);
            }
        }
    }

    /// Reads the `name` of the options that start at the token `start`.
    fn add_name_option(&self, start: usize, names: &mut Names) {
        if self.word(start) != "{" {
            names.any_computed |= self.word(start) != ")";
            return;
        }
        let mut depth = 0;
        for at in start..self.tokens.len() {
            match self.word(at) {
                "{" => depth += 1,
                "}" if depth == 1 => return,
                "}" => depth -= 1,
                "name" if depth == 1 && self.word(at + 1) == "=" => {
                    let name = self.string(at + 2).filter(|_| [",", ";", "}"].contains(&self.word(at + 3)));
                    names.any_computed |= name.is_none();
                    return names.literal.extend(name.map(String::from));
                }
                _ => {}
            }
        }
    }
}
