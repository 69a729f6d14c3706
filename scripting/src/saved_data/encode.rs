//! A Lua value to a save's bytes.

use super::{MAGIC, MOST_BYTES, VERSION, tag};
use crate::vm::{Kind, Result, Value};
use gondwana_formats::limits::NESTING;
use rustc_hash::FxHashMap;

/// The most steps of the way to a fault that a message shows.
const STEPS_SHOWN: usize = 12;

pub(crate) fn encode(value: Value) -> Result<Vec<u8>> {
    let mut encoder = Encoder { bytes: [MAGIC, &VERSION.to_le_bytes()].concat(), ..Encoder::default() };
    if let Err(error) = encoder.value(value, 0) {
        let path: String = encoder.fault_steps.iter().rev().take(STEPS_SHOWN).map(String::as_str).collect();
        let more = if encoder.fault_steps.len() > STEPS_SHOWN { "..." } else { "" };
        return Err(format!("value{path}{more} {}", error.message()).into());
    }
    let checksum = crc32fast::hash(&encoder.bytes);
    encoder.bytes.extend(checksum.to_le_bytes());
    Ok(encoder.bytes)
}

#[derive(Default)]
struct Encoder {
    bytes: Vec<u8>,
    /// By identity: each table's number, and once it is finished, how many levels it has.
    tables: FxHashMap<usize, (u64, Option<usize>)>,
    /// After a failure, the steps that led to it, innermost first.
    fault_steps: Vec<String>,
}

impl Encoder {
    /// Gives how many levels of tables the value has.
    fn value(&mut self, value: Value, depth: usize) -> Result<usize> {
        if self.bytes.len() + value.as_bytes().map_or(0, <[u8]>::len) > MOST_BYTES {
            return Err(format!("takes the save past the limit of {} MiB", MOST_BYTES >> 20).into());
        }
        match value.kind() {
            Kind::Boolean => self.bytes.push(if value.truthy() { tag::TRUE } else { tag::FALSE }),
            Kind::Number if value.is_integer() => {
                let integer = value.as_integer().unwrap_or_default();
                self.counted(tag::INTEGER, (integer << 1 ^ integer >> 63).cast_unsigned());
            }
            Kind::Number => {
                self.bytes.push(tag::FLOAT);
                self.bytes.extend(value.as_number().unwrap_or_default().to_le_bytes());
            }
            Kind::String => {
                let bytes = value.as_bytes().unwrap_or_default();
                self.counted(tag::STRING, bytes.len() as u64);
                self.bytes.extend_from_slice(bytes);
            }
            Kind::Table => return self.table(value, depth),
            Kind::Nil => return Err("is nil; gw.storage.delete removes a save".into()),
            Kind::Handle => return Err("is an engine object; save its name or position instead".into()),
            Kind::Function => return Err("is a function".into()),
            Kind::Thread => return Err("is a coroutine".into()),
        }
        Ok(0)
    }

    fn counted(&mut self, tag: u8, mut count: u64) {
        self.bytes.push(tag);
        while count >= 0x80 {
            self.bytes.push(count as u8 | 0x80);
            count >>= 7;
        }
        self.bytes.push(count as u8);
    }

    fn table(&mut self, table: Value, depth: usize) -> Result<usize> {
        let too_deep = || Err(format!("is nested deeper than the limit of {NESTING}").into());
        match self.tables.get(&table.identity()).copied() {
            Some((_, None)) => return Err("is a table that contains itself".into()),
            Some((_, Some(levels))) if depth + levels > NESTING => return too_deep(),
            Some((number, Some(levels))) => {
                self.counted(tag::SAME_TABLE, number);
                return Ok(levels);
            }
            None if depth == NESTING => return too_deep(),
            None => {}
        }
        let number = self.tables.len() as u64;
        self.tables.insert(table.identity(), (number, None));
        self.bytes.push(tag::TABLE);
        let (mut next_index, mut below) = (1, 0);
        table.for_each(|key, value| {
            if key.as_integer() == Some(next_index) {
                self.bytes.push(tag::NEXT_INDEX);
                next_index += 1;
            } else {
                let levels = self.value(key, depth + 1).inspect_err(|_| self.fault_steps.push("[a key]".into()))?;
                below = below.max(levels);
            }
            below = below.max(self.value(value, depth + 1).inspect_err(|_| self.fault_steps.push(step_to(key)))?);
            Ok(())
        })?;
        self.bytes.push(tag::END);
        self.tables.insert(table.identity(), (number, Some(below + 1)));
        Ok(below + 1)
    }
}

fn step_to(key: Value) -> String {
    match (key.as_bytes(), key.as_number()) {
        (Some(name), _) => format!(".{}", String::from_utf8_lossy(&name[..name.len().min(40)]).escape_debug()),
        (_, Some(number)) => format!("[{number}]"),
        _ => format!("[a {}]", key.type_name()),
    }
}
