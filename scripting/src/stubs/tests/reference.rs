//! `docs/api.md`, written from the stubs.

use super::in_checkout;
use super::parse::{Class, Declared, Function, Stubs};
use crate::API_STUBS;

/// With this in the environment, the test rewrites the page.
const REWRITE: &str = "GONDWANA_WRITE_DOCS";

const INTRODUCTION: &str = "# Lua API reference

`./dev docs` writes this page from [the stubs](../scripting/stubs), so edit those. A `?` marks what may be nil or left
out. An unknown property, option, event or enum value is an error that offers the nearest valid name, and a call that
fails changes nothing.
";

const PARTS: [&str; 4] = ["Namespaces", "Objects", "Options and other tables", "Event tables"];

/// Which of [`PARTS`] a class is in.
fn part_of(stubs: &Stubs, name: &str) -> usize {
    let lineage = stubs.lineage(name);
    let is_object = lineage.iter().any(|(name, class)| *name == "gw.Object" || !class.functions.is_empty());
    match () {
        () if stubs.classes[name].is_namespace => 0,
        () if is_object => 1,
        () if name.ends_with("Event") => 3,
        () => 2,
    }
}

fn link(name: &str) -> String {
    format!("[{name}](#{})", name.replace('.', "").to_lowercase())
}

/// A type as code, or as a link if it is just one class.
fn show_type(stubs: &Stubs, type_name: &str) -> String {
    let bare = type_name.trim_end_matches(['?', '[', ']']);
    if stubs.classes.contains_key(bare) { link(bare) + &type_name[bare.len()..] } else { format!("`{type_name}`") }
}

fn table<const N: usize>(heads: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: String =
        rows.map(|row| format!("| {} |\n", row.map(|cell| cell.replace('|', "\\|")).join(" | "))).collect();
    if rows.is_empty() { rows } else { format!("\n| {} |\n{}|\n{rows}", heads.join(" | "), "|---".repeat(N)) }
}

/// An option with no description is the property of that name, or the arguments of its setter.
fn describe_field(stubs: &Stubs, owner: &str, field: &Declared) -> String {
    let made = owner.strip_suffix("Options").filter(|_| field.description.is_empty());
    let (lineage, setter) = (made.map_or(Vec::new(), |made| stubs.lineage(made)), format!("set_{}", field.name));
    let borrowed = lineage.iter().find_map(|(_, class)| {
        let property = class.fields.iter().find(|property| property.name == field.name);
        let setter = class.functions.iter().find(|function| function.name == setter);
        property.map(|property| property.description.clone()).or(setter.map(|setter| format!("As `{}`.", setter.path)))
    });
    borrowed.unwrap_or_else(|| field.description.clone())
}

fn show_function(stubs: &Stubs, function: &Function) -> String {
    let Function { path, description, parameters, results, .. } = function;
    let list: Vec<_> = parameters.iter().map(|entry| format!("{}: {}", entry.name, entry.type_name)).collect();
    let arrow = if results.is_empty() { "" } else { " → " };
    let mut text = format!("- `{path}({}){arrow}{}`\\\n  {description}", list.join(", "), results.join(", "));
    for Declared { name, type_name, description } in parameters {
        let bare = type_name.trim_end_matches('?');
        if !description.is_empty() {
            text += &format!("\n  - `{name}`: {description}");
        } else if stubs.classes.contains_key(bare) && part_of(stubs, bare) == 2 {
            text += &format!("\n  - `{name}`: see {}.", link(bare));
        }
    }
    text + "\n"
}

fn show_class(stubs: &Stubs, name: &str, class: &Class) -> String {
    let mut text = format!("\n### {name}\n");
    let parents: Vec<_> = stubs.lineage(name).iter().skip(1).map(|(name, _)| link(name)).collect();
    let inherited = if parents.is_empty() { String::new() } else { format!("Has all of {}.", parents.join(", ")) };
    for paragraph in [&class.description, &inherited].into_iter().filter(|paragraph| !paragraph.is_empty()) {
        text += &format!("\n{paragraph}\n");
    }
    let row = |entry: &Declared, about| [format!("`{}`", entry.name), show_type(stubs, &entry.type_name), about];
    let fields = class.fields.iter().map(|field| row(field, describe_field(stubs, name, field)));
    text += &table(["Field", "Type", "Meaning"], fields);
    if !class.functions.is_empty() {
        text += "\n";
        text.extend(class.functions.iter().map(|function| show_function(stubs, function)));
    }
    text + &table(["Event", "Table", "When"], class.events.iter().map(|event| row(event, event.description.clone())))
}

fn page(stubs: &Stubs) -> String {
    let classes_in = |part| stubs.classes.iter().filter(move |(name, _)| part_of(stubs, name) == part);
    let mut text = format!("{INTRODUCTION}\n");
    for (part, title) in PARTS.iter().enumerate().take(2) {
        text +=
            &format!("- {title}: {}\n", classes_in(part).map(|(name, _)| link(name)).collect::<Vec<_>>().join(", "));
    }
    for (part, title) in PARTS.iter().enumerate() {
        text += &format!("\n## {title}\n");
        text.extend(classes_in(part).map(|(name, class)| show_class(stubs, name, class)));
    }
    let mut aliases: Vec<_> = stubs.aliases.iter().collect();
    aliases.sort_by_key(|alias| &alias.name);
    let row = |alias: &Declared| {
        [
            format!("`{}`", alias.name),
            format!("`{}`", alias.type_name.replace("\"|\"", "\"`, `\"")),
            alias.description.clone(),
        ]
    };
    text + "\n## Types\n" + &table(["Type", "Values", "Meaning"], aliases.into_iter().map(row))
}

#[test]
fn the_reference_is_up_to_date() {
    let (path, fresh) = (in_checkout("docs/api.md"), page(&Stubs::read(API_STUBS)));
    if std::env::var_os(REWRITE).is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(committed.lines().eq(fresh.lines()), "docs/api.md is stale; run ./dev docs");
}

#[test]
fn every_function_is_described() {
    let stubs = Stubs::read(API_STUBS);
    let functions = stubs.classes.values().flat_map(|class| &class.functions);
    let bare: Vec<_> =
        functions.filter(|function| function.description.is_empty()).map(|function| &function.path).collect();
    assert!(bare.is_empty(), "these have no description: {bare:?}");
}
