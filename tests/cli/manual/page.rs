//! A Markdown page, split into its prose and its blocks of code.

use crate::scratch::in_checkout;
use std::fs;

pub struct Page {
    /// Its path in the checkout.
    pub name: String,
    pub prose: Vec<String>,
    pub blocks: Vec<Block>,
}

/// A fenced block, or one indented line.
pub struct Block {
    pub place: String,
    /// That of the opening fence, from 1.
    pub line: usize,
    pub language: String,
    pub text: String,
}

impl Page {
    pub fn all() -> Vec<Self> {
        let entries = in_checkout("docs").read_dir().unwrap();
        let mut names: Vec<_> = entries.map(|entry| format!("docs/{}", entry.unwrap().file_name().display())).collect();
        names.push("README.md".into());
        names.sort();
        names.iter().filter(|name| name.ends_with(".md")).map(|name| Self::read(name)).collect()
    }

    pub fn read(name: &str) -> Self {
        let text = fs::read_to_string(in_checkout(name)).unwrap();
        let mut page = Self { name: name.into(), prose: Vec::new(), blocks: Vec::new() };
        let mut lines = text.lines().zip(1..);
        while let Some((text, line)) = lines.next() {
            let block = |language: &str, text: String| Block {
                place: format!("{name}:{line}"),
                line,
                language: language.into(),
                text,
            };
            if let Some(language) = after_fence(text) {
                let inside = lines.by_ref().map(|(text, _)| text).take_while(|text| after_fence(text).is_none());
                page.blocks.push(block(language, inside.flat_map(|text| [text, "\n"]).collect()));
            } else if text.starts_with("    ") || text.starts_with('\t') {
                page.blocks.push(block("", text.into()));
            } else {
                page.prose.push(text.into());
            }
        }
        page
    }
}

fn after_fence(line: &str) -> Option<&str> {
    ["```", "~~~"].into_iter().find_map(|fence| line.trim().strip_prefix(fence))
}

impl Block {
    pub fn is_lua(&self) -> bool {
        self.language == "lua" || self.language == "behaviour"
    }

    /// The game's file that this is, and whether it goes on from an earlier block.
    pub fn file(&self) -> Option<(&str, bool)> {
        let first = self.text.lines().next()?;
        let comment = first.strip_prefix("-- ").or(first.strip_prefix("// ")).unwrap_or("");
        let path = comment.trim_end_matches(", continued");
        if path.contains('.') && !path.contains(' ') {
            Some((path, path != comment))
        } else {
            (self.language == "lua").then_some(("main.lua", false))
        }
    }
}
