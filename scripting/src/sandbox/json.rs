//! `gw.json`: Lua values to JSON text and back.

use std::fmt::{self, Write};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::vm::{Error, Kind, Lua, Result, Value};

const MAX_NESTING: usize = 128;
/// Neither direction can be interrupted, and a table that holds another twice doubles the text at each level.
const MAX_TEXT: usize = 64 << 20;
/// A list may have this many gaps, or as many as it has elements. Each is written as `null`.
const FREE_GAPS: usize = 8;

pub(crate) fn json_library(lua: Lua<'_>) -> Value<'_> {
    let library = lua.table();
    lua.scope(|lua| {
        library.set("encode", lua.function(encode));
        library.set("decode", lua.function(decode));
    });
    library
}

fn too_deep() -> String {
    format!("nested deeper than the limit of {MAX_NESTING}")
}

fn too_long() -> String {
    format!("the text is longer than the limit of {} MiB", MAX_TEXT >> 20)
}

/// `gw.json.encode(value [, { pretty = true }])`
fn encode(lua: Lua<'_>) -> Result<usize> {
    let mut encoder = Encoder::default();
    if !matches!(lua.arg(2).kind(), Kind::Nil | Kind::Table) {
        return Err(lua.bad_argument(2, "encode", "table"));
    }
    lua.arg(2).for_each(|key, value| match (key.to_text()?, value.as_bool()) {
        (b"pretty", Some(is_pretty)) => {
            encoder.is_pretty = is_pretty;
            Ok(())
        }
        (b"pretty", None) => Err(format!("'pretty' must be true or false, got {}", value.type_name()).into()),
        (name, _) => Err(gondwana_formats::unknown_name("option", &String::from_utf8_lossy(name), ["pretty"]).into()),
    })?;
    match encoder.value(lua.arg(1)) {
        Ok(()) => Ok(lua.returns(encoder.text.as_slice())),
        Err(error) => Err(format!("cannot encode {} as JSON: {}", encoder.fault_path(), error.message()).into()),
    }
}

#[derive(Default)]
struct Encoder {
    text: Vec<u8>,
    is_pretty: bool,
    /// The tables being written, outermost first.
    open: Vec<usize>,
    /// After a failure, the steps that led to it, innermost first.
    fault_steps: Vec<String>,
}

impl Encoder {
    fn fault_path(&self) -> String {
        const SHOWN: usize = 12;
        let mut path: String =
            self.fault_steps.iter().rev().take(SHOWN).fold("value".to_owned(), |path, step| path + step);
        if self.fault_steps.len() > SHOWN {
            path.push_str("...");
        }
        path
    }

    fn value(&mut self, value: Value<'_>) -> Result<()> {
        match value.kind() {
            Kind::Nil => self.scalar(()),
            Kind::Boolean => self.scalar(value.truthy()),
            Kind::Number if value.is_integer() => self.scalar(value.as_integer()),
            Kind::Number => match value.as_number() {
                Some(number) if number.is_finite() => self.scalar(number),
                Some(number) if number.is_infinite() => Err("it is infinite".into()),
                _ => Err("it is NaN".into()),
            },
            Kind::String => self.scalar(value.as_str().ok_or("the string is not valid UTF-8")?),
            Kind::Table => self.table(value),
            Kind::Handle => Err("it is an engine object".into()),
            Kind::Function | Kind::Thread => Err(format!("it is a {}", value.type_name()).into()),
        }
    }

    fn scalar(&mut self, value: impl serde::Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.text, &value).map_err(|error| error.to_string())?;
        self.check_length()
    }

    fn check_length(&self) -> Result<()> {
        if self.text.len() > MAX_TEXT { Err(too_long().into()) } else { Ok(()) }
    }

    fn table(&mut self, table: Value<'_>) -> Result<()> {
        if self.open.contains(&table.identity()) {
            return Err("the table contains itself".into());
        }
        if self.open.len() == MAX_NESTING {
            return Err(too_deep().into());
        }
        let length = list_length(table)?;
        let [opening, closing] = *if length.is_some() { b"[]" } else { b"{}" };
        self.text.push(opening);
        let start = self.text.len();
        self.open.push(table.identity());
        match length {
            Some(length) => (1..=length).try_for_each(|index| {
                self.begin_item(start);
                let written = table.lua().scope(|lua| self.value(lua.push(table).get(index)));
                written.inspect_err(|_| self.fault_steps.push(format!("[{index}]")))
            })?,
            None => table.for_each(|key, value| {
                let name = key.as_str().ok_or("a key is not valid UTF-8")?;
                self.begin_item(start);
                self.scalar(name)?;
                self.text.extend_from_slice(if self.is_pretty { b": " } else { b":" });
                self.value(value).inspect_err(|_| self.fault_steps.push(format!(".{name}")))
            })?,
        }
        self.open.pop();
        if self.text.len() > start {
            self.break_line();
        }
        self.text.push(closing);
        self.check_length()
    }

    fn begin_item(&mut self, start: usize) {
        if self.text.len() > start {
            self.text.push(b',');
        }
        self.break_line();
    }

    fn break_line(&mut self) {
        if self.is_pretty {
            self.text.push(b'\n');
            self.text.resize(self.text.len() + 2 * self.open.len(), b' ');
        }
    }
}

/// The length of a table that is a JSON array, as an empty one is; `None` for an object.
fn list_length(table: Value<'_>) -> Result<Option<usize>> {
    let (mut names, mut elements, mut length) = (0, 0, 0);
    table.for_each(|key, _| {
        match key.as_integer().and_then(|index| usize::try_from(index).ok()) {
            Some(index @ 1..) => (elements, length) = (elements + 1, index),
            _ if key.kind() == Kind::String => names += 1,
            _ => return Err(bad_key(key)),
        }
        Ok(())
    })?;
    match (names, elements) {
        (0, _) if length - elements <= FREE_GAPS.max(elements) => Ok(Some(length)),
        (0, _) => Err(format!("the list is mostly gaps, up to index {length}; use strings as keys").into()),
        (_, 0) => Ok(None),
        _ => Err("the table has both list elements and named fields".into()),
    }
}

fn bad_key(key: Value<'_>) -> Error {
    let mut message = "keys must be strings or list positions from 1, not ".to_owned();
    let _ = match key.as_number() {
        Some(number) => write!(message, "{number}"),
        None => write!(message, "a {}", key.type_name()),
    };
    message.into()
}

/// `gw.json.decode(text)`
fn decode(lua: Lua<'_>) -> Result<usize> {
    let text = lua.arg(1).as_bytes().ok_or_else(|| lua.bad_argument(1, "decode", "string"))?;
    if text.len() > MAX_TEXT {
        return Err(format!("cannot decode JSON: {}", too_long()).into());
    }
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let text = str::from_utf8(text).map_err(|error| {
        format!("cannot decode JSON: the text is not valid UTF-8 at byte {}", error.valid_up_to() + 1)
    })?;
    let mut parser = serde_json::Deserializer::from_str(text);
    // The parser's own limit is one level short of ours, which `Decoder` enforces.
    parser.disable_recursion_limit();
    let decoded = Decoder { lua, depth: 0 }.deserialize(&mut parser).and_then(|value| parser.end().map(|()| value));
    Ok(lua.returns(decoded.map_err(|error| format!("cannot decode JSON: {error}"))?))
}

/// Pushes one JSON value as the parser reads it. `null` is nil.
#[derive(Clone, Copy)]
struct Decoder<'a> {
    lua: Lua<'a>,
    depth: usize,
}

impl<'a> Decoder<'a> {
    /// A table filled by `add_item`, which runs in a scope of its own until it gives false.
    fn table<E: de::Error>(
        self,
        mut add_item: impl FnMut(Value<'a>, Decoder<'_>) -> std::result::Result<bool, E>,
    ) -> std::result::Result<Value<'a>, E> {
        if self.depth == MAX_NESTING {
            return Err(E::custom(too_deep()));
        }
        let table = self.lua.table();
        while self.lua.scope(|lua| add_item(table, Decoder { lua, depth: self.depth + 1 }))? {}
        Ok(table)
    }
}

impl<'de, 'a> DeserializeSeed<'de> for Decoder<'a> {
    type Value = Value<'a>;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> std::result::Result<Value<'a>, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de, 'a> Visitor<'de> for Decoder<'a> {
    type Value = Value<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> std::result::Result<Value<'a>, E> {
        Ok(self.lua.push(()))
    }

    fn visit_bool<E>(self, value: bool) -> std::result::Result<Value<'a>, E> {
        Ok(self.lua.push(value))
    }

    fn visit_i64<E>(self, value: i64) -> std::result::Result<Value<'a>, E> {
        Ok(self.lua.push(value))
    }

    fn visit_u64<E>(self, value: u64) -> std::result::Result<Value<'a>, E> {
        Ok(i64::try_from(value).map_or_else(|_| self.lua.push(value as f64), |integer| self.lua.push(integer)))
    }

    fn visit_f64<E>(self, value: f64) -> std::result::Result<Value<'a>, E> {
        Ok(self.lua.push(value))
    }

    fn visit_str<E>(self, value: &str) -> std::result::Result<Value<'a>, E> {
        Ok(self.lua.push(value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> std::result::Result<Value<'a>, A::Error> {
        let mut index = 0usize;
        self.table(|table, decoder| {
            index += 1;
            Ok(elements.next_element_seed(decoder)?.map(|element| table.set(index, element)).is_some())
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> std::result::Result<Value<'a>, A::Error> {
        self.table(|table, decoder| {
            Ok(fields.next_entry_seed(decoder, decoder)?.map(|(key, value)| table.set(key, value)).is_some())
        })
    }
}
