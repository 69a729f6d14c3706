//! `gw.expect`: a deep comparison that reports both values, and where they first differ. And
//! `gw.expect_error`.

use crate::bind::{Call, Function, Seconds};
use crate::vm::{Kind, Result, Value};
use gondwana_formats::limits;
use rustc_hash::FxHashSet;

/// A shown value is cut after this many bytes.
const LONGEST_SHOWN: usize = 300;

pub(super) fn expect(call: Call) -> Result<usize> {
    if call.arg_count() < 2 {
        return Err("gw.expect takes the actual value and the expected one".into());
    }
    let (actual, expected, tolerance): (Value, Value, Option<Seconds>) = call.args()?;
    let mut comparison =
        Comparison { tolerance: tolerance.map_or(0.0, |tolerance| tolerance.0), seen: FxHashSet::default() };
    let Some((path, detail)) = comparison.difference(actual, expected, 0)? else { return Ok(0) };
    let within = tolerance.map_or(String::new(), |tolerance| format!(" within {}", tolerance.0));
    let place = if path.is_empty() { String::new() } else { format!("\n  at {path}: {detail}") };
    Err(format!("expected {}{within}, got {}{place}", show(expected)?, show(actual)?).into())
}

pub(super) fn expect_error(call: Call) -> Result<usize> {
    let (text, Function(body)): (&str, _) = call.args()?;
    match body.call(()) {
        Err(error) if error.is_interruption() => Err(error),
        Err(error) if error.message().contains(text) => call.returns(error.message()),
        Err(error) => Err(format!("expected an error with {text:?}, got {}", error.message()).into()),
        Ok(_) => Err(format!("expected an error with {text:?}, got none").into()),
    }
}

struct Comparison {
    tolerance: f64,
    /// Pairs of tables already under comparison, so that cycles end.
    seen: FxHashSet<(usize, usize)>,
}

impl Comparison {
    /// The path to the first difference, and the two values there.
    fn difference(&mut self, actual: Value, expected: Value, depth: usize) -> Result<Option<(String, String)>> {
        let is_near = |(a, b): (f64, f64)| self.tolerance > 0.0 && (a - b).abs() <= self.tolerance;
        if actual.raw_equal(expected) || actual.as_number().zip(expected.as_number()).is_some_and(is_near) {
            return Ok(None);
        }
        if !actual.is_table() || !expected.is_table() {
            return Ok(Some((String::new(), format!("expected {}, got {}", show(expected)?, show(actual)?))));
        }
        if depth >= limits::NESTING {
            return Err(format!("the tables are nested past the limit of {}", limits::NESTING).into());
        }
        let mut found = None;
        if self.seen.insert((actual.identity(), expected.identity())) {
            for table in [expected, actual] {
                table.for_each(|key, _| {
                    if found.is_none() {
                        let (actual, expected) = (key.lua().push(actual).get(key), key.lua().push(expected).get(key));
                        if let Some((path, detail)) = self.difference(actual, expected, depth + 1)? {
                            found = Some((format!("[{}]{path}", show(key)?), detail));
                        }
                    }
                    Ok(())
                })?;
            }
        }
        Ok(found)
    }
}

fn show(value: Value) -> Result<String> {
    let mut text = String::new();
    write(value, &mut text)?;
    if text.len() > LONGEST_SHOWN {
        text.truncate(text.floor_char_boundary(LONGEST_SHOWN));
        text += "...";
    }
    Ok(text)
}

/// Every level adds to the text, so its limit also ends cycles.
fn write(value: Value, text: &mut String) -> Result<()> {
    match value.kind() {
        _ if text.len() > LONGEST_SHOWN => {}
        Kind::String => *text += &format!("{:?}", String::from_utf8_lossy(value.as_bytes().unwrap_or_default())),
        // Lua's own form rounds, and can show two different numbers alike.
        Kind::Number if !value.is_integer() => *text += &format!("{:?}", value.as_number().unwrap_or_default()),
        Kind::Table => {
            *text += "{";
            let mut count = 0;
            value.for_each(|key, item| {
                count += 1;
                if text.len() <= LONGEST_SHOWN {
                    *text += if count == 1 { " " } else { ", " };
                    match key.as_str() {
                        Some(name) => *text += &format!("{name} = "),
                        None if key.as_integer() == Some(count) => {}
                        None => {
                            *text += "[";
                            write(key, text)?;
                            *text += "] = ";
                        }
                    }
                    write(item, text)?;
                }
                Ok(())
            })?;
            *text += if count == 0 { "}" } else { " }" };
        }
        _ => *text += &String::from_utf8_lossy(value.to_text()?),
    }
    Ok(())
}
