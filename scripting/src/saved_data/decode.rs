//! A save's bytes to a Lua value.

use super::{MAGIC, MOST_BYTES, VERSION, tag};
use crate::vm::{Error, Lua, Result, Value};
use gondwana_formats::limits::NESTING;

/// The encoder checks the limit before each value, so a last number, the ends of tables and the checksum may pass it.
const SLACK: usize = 1024;

pub(crate) fn decode<'a>(lua: Lua<'a>, bytes: &[u8]) -> Result<Value<'a>> {
    let Some((version, rest)) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk) else {
        return Err(damaged("it does not start as a save does"));
    };
    let version = u16::from_le_bytes(*version);
    let (rest, checksum) = rest.split_last_chunk().ok_or_else(|| damaged("it is cut short"))?;
    if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
        return Err(damaged("its checksum is wrong"));
    }
    if version != VERSION {
        return Err(format!("it is in format {version}, from a newer engine; this one reads format {VERSION}").into());
    }
    if bytes.len() > MOST_BYTES + SLACK {
        return Err(format!("it is past the limit of {} MiB", MOST_BYTES >> 20).into());
    }
    let mut decoder = Decoder { rest, tables: lua.table(), table_count: 0 };
    let value = decoder.value(lua, 0)?;
    if decoder.rest.is_empty() { Ok(value) } else { Err(damaged("something follows its value")) }
}

fn damaged(how: &str) -> Error {
    format!("the file is damaged: {how}").into()
}

struct Decoder<'a, 'b> {
    rest: &'b [u8],
    /// The finished tables, by their number plus 1.
    tables: Value<'a>,
    table_count: usize,
}

impl<'b> Decoder<'_, 'b> {
    fn take(&mut self, count: usize) -> Result<&'b [u8]> {
        self.rest.split_off(..count).ok_or_else(|| damaged("it is cut short"))
    }

    fn skip(&mut self, tag: u8) -> bool {
        self.rest.first() == Some(&tag) && self.rest.split_off_first().is_some()
    }

    fn count(&mut self) -> Result<u64> {
        let mut count = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.take(1)?[0];
            count |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(count);
            }
        }
        Err(damaged("a number is too long"))
    }

    fn size(&mut self) -> Result<usize> {
        Ok(usize::try_from(self.count()?).unwrap_or(usize::MAX))
    }

    fn value<'l>(&mut self, lua: Lua<'l>, depth: usize) -> Result<Value<'l>> {
        Ok(match self.take(1)?[0] {
            tag::FALSE => lua.push(false),
            tag::TRUE => lua.push(true),
            tag::INTEGER => {
                let folded = self.count()?;
                lua.push((folded >> 1).cast_signed() ^ -(folded & 1).cast_signed())
            }
            tag::FLOAT => lua.push(f64::from_le_bytes(self.take(8)?.try_into().unwrap_or_default())),
            tag::STRING => {
                let length = self.size()?;
                lua.push(self.take(length)?)
            }
            tag::TABLE if depth < NESTING => self.table(lua, depth)?,
            tag::TABLE => return Err(damaged("its tables are nested too deeply")),
            tag::SAME_TABLE => {
                let number = self.size()?;
                let table = lua.push(self.tables).get(number.saturating_add(1));
                table.is_table().then_some(table).ok_or_else(|| damaged("it refers to a table that it lacks"))?
            }
            _ => return Err(damaged("a value is of no known kind")),
        })
    }

    fn table<'l>(&mut self, lua: Lua<'l>, depth: usize) -> Result<Value<'l>> {
        self.table_count += 1;
        let (table, place, mut index) = (lua.table(), self.table_count, 0usize);
        while !self.skip(tag::END) {
            lua.scope(|lua| {
                let key = if self.skip(tag::NEXT_INDEX) {
                    index += 1;
                    lua.push(index)
                } else {
                    self.value(lua, depth + 1)?
                };
                if key.as_number().is_some_and(f64::is_nan) {
                    return Err(damaged("a key is NaN"));
                }
                table.set(key, self.value(lua, depth + 1)?);
                Ok(())
            })?;
        }
        self.tables.set(place, table);
        Ok(table)
    }
}
