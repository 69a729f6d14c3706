//! Reads the part of LuaCATS that the stubs use.
//!
//! Each annotation, an alias included, is one line. An event is a field named `on` whose type names it:
//! `fun(self: gw.Sprite, event: "moved", handler: ...)`.

use std::collections::BTreeMap;

/// A field, a parameter, an event with the type of its table, or an alias.
#[derive(Clone, Default)]
pub struct Declared {
    pub name: String,
    /// It ends in `?` if the entry is optional.
    pub type_name: String,
    pub description: String,
}

#[derive(Default)]
pub struct Function {
    pub name: String,
    /// As it is declared: `gw.quit` or `Sprite:position`.
    pub path: String,
    pub description: String,
    pub parameters: Vec<Declared>,
    /// Each a type, and perhaps a name.
    pub results: Vec<String>,
}

#[derive(Default)]
pub struct Class {
    pub description: String,
    pub parents: Vec<String>,
    pub fields: Vec<Declared>,
    pub functions: Vec<Function>,
    pub events: Vec<Declared>,
    /// Whether it is a table that scripts reach by name, such as `gw.input`.
    pub is_namespace: bool,
}

#[derive(Default)]
pub struct Stubs {
    pub classes: BTreeMap<String, Class>,
    pub aliases: Vec<Declared>,
}

impl Stubs {
    pub fn read(files: &[(&str, &str)]) -> Self {
        let mut stubs = Self::default();
        // Those in folders describe what only some scripts see, and their own guides list them.
        for (file, text) in files.iter().filter(|(file, _)| !file.contains('/')) {
            let mut reader =
                Reader { stubs: &mut stubs, open: None, locals: BTreeMap::new(), pending: Function::default() };
            for (number, line) in (1..).zip(text.lines()) {
                reader.take(line.trim_end()).unwrap_or_else(|| panic!("{file}:{number}: not understood: {line}"));
            }
        }
        stubs
    }

    /// A class, then what it inherits from, nearest first.
    pub fn lineage<'a>(&'a self, name: &str) -> Vec<(&'a str, &'a Class)> {
        let Some((name, class)) = self.classes.get_key_value(name) else { return Vec::new() };
        let inherited = class.parents.iter().flat_map(|parent| self.lineage(parent));
        std::iter::once((name.as_str(), class)).chain(inherited).collect()
    }

    pub fn members(&self, name: &str) -> Vec<&str> {
        let mut names = Vec::new();
        for (_, class) in self.lineage(name) {
            names.extend(class.fields.iter().map(|field| field.name.as_str()));
            names.extend(class.functions.iter().map(|function| function.name.as_str()));
            names.extend(class.events.first().map(|_| "on"));
        }
        let namespaces = self.classes.iter().filter(|(_, class)| class.is_namespace);
        names.extend(
            namespaces
                .filter_map(|(path, _)| path.rsplit_once('.').filter(|&(owner, _)| owner == name))
                .map(|(_, nested)| nested),
        );
        names
    }

    /// As in lua-language-server, a class that declares any event hides all those that it would inherit.
    pub fn events(&self, name: &str) -> Vec<&str> {
        let nearest = self.lineage(name).into_iter().find(|(_, class)| !class.events.is_empty());
        nearest.into_iter().flat_map(|(_, class)| &class.events).map(|event| event.name.as_str()).collect()
    }
}

/// The strings in a type such as `"x"|"y"`.
pub fn strings_in(type_name: &str) -> impl Iterator<Item = &str> {
    type_name.split('"').skip(1).step_by(2)
}

/// A type, and the description that follows it.
fn split_type(text: &str) -> (&str, &str) {
    let (mut depth, mut last) = (0, ' ');
    for (at, character) in text.char_indices() {
        match character {
            '(' | '{' | '<' | '[' => depth += 1,
            ')' | '}' | '>' | ']' => depth -= 1,
            ' ' if depth == 0 && !matches!(last, ':' | '|') && !text[at..].starts_with(" |") => {
                return (&text[..at], text[at..].trim_start_matches([' ', '#']));
            }
            _ => {}
        }
        last = character;
    }
    (text, "")
}

/// `name[?] type [description]`
fn entry(text: &str) -> Option<Declared> {
    let (name, rest) = text.split_once(' ')?;
    let (type_name, description) = split_type(rest);
    let mark = if name.ends_with('?') && !type_name.ends_with('?') { "?" } else { "" };
    let (name, type_name) = (name.trim_end_matches('?').to_owned(), format!("{type_name}{mark}"));
    Some(Declared { name, type_name, description: description.to_owned() })
}

struct Reader<'a> {
    stubs: &'a mut Stubs,
    /// The class whose fields are being listed.
    open: Option<String>,
    /// The class that each local of this file stands for.
    locals: BTreeMap<String, String>,
    /// The comments since the last declaration.
    pending: Function,
}

impl Reader<'_> {
    fn take(&mut self, line: &str) -> Option<()> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word {
            "" => (self.open, self.pending) = (None, Function::default()),
            "--" | "---@meta" | "---@overload" | "---@generic" | "---@async" | "---@nodiscard" => {}
            "---@class" => self.open_class(rest),
            "---@field" if rest.starts_with("[string] ") => {}
            "---@field" => self.add_field(entry(rest)?)?,
            "---@param" => self.pending.parameters.push(entry(rest)?),
            "---@return" => self.pending.results.push(rest.to_owned()),
            "---@alias" => self.stubs.aliases.push(Declared { description: self.description(), ..entry(rest)? }),
            "local" => drop(self.locals.insert(rest.strip_suffix(" = {}")?.to_owned(), self.open.take()?)),
            "function" => self.add_function(rest.split_once('(')?.0)?,
            _ if rest == "= {}" => self.class(word).is_namespace = true,
            _ => {
                let text = line.strip_prefix("---").filter(|text| !text.starts_with(['@', '|']))?;
                self.pending.description += &format!(" {}", text.trim());
            }
        }
        Some(())
    }

    fn description(&self) -> String {
        self.pending.description.trim().to_owned()
    }

    fn class(&mut self, name: &str) -> &mut Class {
        self.stubs.classes.entry(name.to_owned()).or_default()
    }

    fn open_class(&mut self, declaration: &str) {
        let mut names = declaration.split([':', ',']).map(|name| name.trim().to_owned());
        let (name, description) = (names.next().unwrap_or_default(), self.description());
        let class = self.class(&name);
        class.parents.extend(names);
        class.description = format!("{} {description}", class.description).trim().to_owned();
        (self.open, self.pending) = (Some(name), Function::default());
    }

    fn add_field(&mut self, field: Declared) -> Option<()> {
        let class = self.stubs.classes.get_mut(self.open.as_ref()?)?;
        if field.name == "on" {
            let table = field.type_name.rsplit_once("fun(")?.1.split_once(": ")?.1.split_once(')')?.0;
            let event = |name: &str| Declared { name: name.to_owned(), type_name: table.to_owned(), ..field.clone() };
            class.events.extend(strings_in(&field.type_name).map(event));
        } else {
            class.fields.push(field);
        }
        Some(())
    }

    fn add_function(&mut self, path: &str) -> Option<()> {
        let (owner, name) = path.rsplit_once(['.', ':'])?;
        let owner = self.locals.get(owner).map_or(owner, String::as_str).to_owned();
        let (name, path, description) = (name.to_owned(), path.to_owned(), self.description());
        let function = Function { name, path, description, ..std::mem::take(&mut self.pending) };
        self.class(&owner).functions.push(function);
        Some(())
    }
}
