//! Reads `public TYPE NAME [= DEFAULT]`, and leaves `NAME = __public(_ENV, "NAME", "TYPE", DEFAULT);` in its place.
//!
//! A reload runs that statement again when its default is edited, and `__public` then spares an overridden field.

use super::fields::{Field, FieldType, key_names};
use super::translation::Draft;
use crate::source::tokens::TokenKind;
use gondwana_formats::{Fault, unknown_name};

const RESERVED: &str = "entity sector gw Global GameTime Input Game Debug Key Component mathT Vector2 Vector3 Vector4 \
    _ENV OnEnable Start Update FixedUpdate OnDisable OnDestroy OnCollisionEnter OnCollision OnCollisionExit \
    OnTriggerEnter OnTrigger OnTriggerExit OnFlipbookFrame OnEntityEnter OnEntityExit OnSectorChange";

/// Gives the fields and the warnings, or else the faults.
pub(super) fn translate(path: &str, draft: &mut Draft) -> Result<(Vec<Field>, Vec<Fault>), Vec<Fault>> {
    let (mut fields, mut faults, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for at in 0..draft.count() {
        if !is_declaration(draft, at) {
            continue;
        }
        let line = draft.line(at);
        match declare(draft, at, &fields) {
            Ok(field) => {
                if field.kind == FieldType::Meaningless {
                    let message = format!("a {} has no meaning in 2D, so '{}' is nil", field.type_name, field.name);
                    warnings.push(Fault::new(path, message).at_line(line));
                }
                fields.push(field);
            }
            Err(message) => faults.push(Fault::new(path, message).at_line(line)),
        }
    }
    if faults.is_empty() { Ok((fields, warnings)) } else { Err(faults) }
}

/// Where `public` is an ordinary name, no other name follows it but one that starts a new statement.
fn is_declaration(draft: &Draft, at: usize) -> bool {
    if draft.word(at) != "public" || draft.line(at + 1) != draft.line(at) {
        return false;
    }
    let may_continue = at.checked_sub(1).is_some_and(|before| match draft.word(before) {
        "local" | "return" | "and" | "or" | "not" | "goto" | "until" => true,
        word => draft.kind(before) == Some(TokenKind::Symbol) && ![")", "]", "}", ";", "::", "..."].contains(&word),
    });
    match draft.word(at + 1) {
        "local" | "function" => !may_continue,
        _ => draft.is_name(at + 1) && (!may_continue || draft.is_name(at + 2)),
    }
}

fn declare(draft: &mut Draft, start: usize, earlier: &[Field]) -> Result<Field, String> {
    let type_name = draft.word(start + 1);
    if draft.before(start) == "local" || type_name == "local" {
        return Err("a public field is a global, so it cannot be 'local'".into());
    }
    if type_name == "function" {
        return Err(
            "a function needs no 'public': other scripts can call any global one, as function Name(self)".into()
        );
    }
    if !draft.opener(start).is_empty() {
        return Err("a public field can be declared only at the top level of a script".into());
    }
    if draft.word(start + 2) == "=" {
        return Err(format!("expected a type and a name, as in 'public number {type_name} = 1'"));
    }
    let (kind, at) = match type_name {
        "enum" => options(draft, start + 2)?,
        _ => (FieldType::named(type_name)?, start + 2),
    };
    let name = draft.word(at);
    if name == "[" || draft.word(at + 1) == "[" {
        return Err("a public field cannot be an array".into());
    }
    if !draft.is_name(at) || draft.line(at) != draft.line(at - 1) {
        return Err(format!("expected a field's name after 'public {type_name}'"));
    }
    if RESERVED.split(' ').any(|reserved| reserved == name) {
        return Err(format!("'{name}' is reserved, so no public field can have that name"));
    }
    if earlier.iter().any(|field| field.name == name) {
        return Err(format!("the public field '{name}' is declared twice"));
    }
    let opening = format!(r#"{name} = __public(_ENV, "{name}", "{}","#, kind.tag());
    let mut written = String::new();
    if draft.word(at + 1) == "=" {
        let end = default(draft, at + 2, &kind).map_err(|message| format!("the default of '{name}': {message}"))?;
        written.extend((at + 2..end).map(|token| draft.word(token)));
        draft.replace(at + 1, "");
        draft.insert_after(end - 1, ");");
        draft.replace(at, opening);
    } else {
        draft.replace(at, format!("{opening} {});", kind.zero()));
    }
    (start..at).for_each(|token| draft.replace(token, ""));
    Ok(Field { name: name.to_owned(), type_name: type_name.to_owned(), kind, default: written })
}

/// Reads an enum's `(A, B, C)`, and gives the token after it.
fn options(draft: &Draft, mut at: usize) -> Result<(FieldType, usize), String> {
    let mut options: Vec<String> = Vec::new();
    while draft.word(at) == if options.is_empty() { "(" } else { "," } && draft.is_name(at + 1) {
        let option = draft.word(at + 1);
        if options.iter().any(|earlier| earlier == option) {
            return Err(format!("the option '{option}' is listed twice"));
        }
        options.push(option.to_owned());
        at += 2;
    }
    if options.is_empty() || draft.word(at) != ")" {
        return Err("expected a list of names, as in 'public enum(Idle, Walk) state'".into());
    }
    Ok((FieldType::Enum(options), at + 1))
}

/// The token after the number at `at`, with its sign.
fn number(draft: &Draft, at: usize) -> Option<usize> {
    let digits = at + usize::from(draft.word(at) == "-");
    (draft.kind(digits) == Some(TokenKind::Number)).then_some(digits + 1)
}

fn is_whole(digits: &str) -> bool {
    match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => hex.bytes().all(|byte| byte.is_ascii_hexdigit()),
        None => digits.parse::<i64>().is_ok(),
    }
}

fn vector(draft: &Draft, at: usize, size: usize) -> Option<usize> {
    if draft.word(at) != format!("Vector{size}") || draft.word(at + 1) != "(" {
        return None;
    }
    if draft.word(at + 2) == ")" {
        return Some(at + 3);
    }
    let component = |at: usize, left: usize| {
        number(draft, at).filter(|&end| draft.word(end) == if left == 0 { ")" } else { "," }).map(|end| end + 1)
    };
    (0..size).rev().try_fold(at + 2, component)
}

/// Checks the literal at `at`, makes it Lua, and gives the token after it.
fn default(draft: &mut Draft, at: usize, kind: &FieldType) -> Result<usize, String> {
    let (word, is_string) = (draft.word(at), draft.kind(at) == Some(TokenKind::String));
    let end = match kind {
        FieldType::Number => number(draft, at),
        FieldType::Integer => number(draft, at).filter(|&end| is_whole(draft.before(end))),
        FieldType::Bool => ["true", "false"].contains(&word).then_some(at + 1),
        FieldType::Text | FieldType::Path if is_string => Some(at + 1),
        FieldType::Vector(size) => vector(draft, at, *size),
        FieldType::Enum(options) if draft.is_name(at) => {
            let place = options.iter().position(|option| option == word);
            draft.replace(at, place.ok_or_else(|| unknown_name("option", word, options))?.to_string());
            Some(at + 1)
        }
        FieldType::Enum(options) => word.parse().is_ok_and(|place: usize| place < options.len()).then_some(at + 1),
        FieldType::Key if (word, draft.word(at + 1)) == ("Key", ".") => {
            let key = draft.word(at + 2);
            if !key_names().any(|(name, _)| name == key) {
                return Err(unknown_name("key", key, key_names().map(|(name, _)| name)));
            }
            Some(at + 3)
        }
        FieldType::Text => None,
        FieldType::Path | FieldType::Key | FieldType::Reference(_) | FieldType::Meaningless => {
            (word == "nil").then(|| draft.replace(at, kind.zero())).map(|()| at + 1)
        }
    };
    let continues = |end: usize| match draft.word(end) {
        "and" | "or" => true,
        "(" => draft.line(end) == draft.line(end - 1),
        word => draft.kind(end) == Some(TokenKind::Symbol) && ![";", "::"].contains(&word),
    };
    match end {
        Some(end) if continues(end) => Err("expected a plain value, with nothing to work out".into()),
        Some(end) => Ok(end),
        None => Err(format!("expected {}, found '{word}'", kind.literal())),
    }
}
