//! How simple values, lists and records are read and written.

use super::scanner::is_octal;
use super::{Reader, Scan, Token, Writer};
use crate::Guid;

/// One way of storing a `T`. A type can have several: a pair of numbers is a point in one field and a size in another.
pub(crate) trait Codec<T> {
    /// Reads the value that `token` begins. A wrong one is reported to `reader` and leaves `value` as it was.
    fn read(reader: &mut Reader, token: Token, value: &mut T) -> Scan;

    fn write(writer: &mut Writer, value: &T);

    /// Whether the field is left out.
    fn is_absent(_value: &T) -> bool {
        false
    }
}

/// The usual way of storing each type.
pub(crate) struct Plain;

/// Implements [`Codec`] for a struct from one table of keys and places, which serves both reading and writing.
///
/// A field with no place gives its codec the whole struct. `keeping` names the field of type `Extra`, and `then` a
/// function that tidies what was read.
macro_rules! record {
    ($codec:ident for $type:ty $(, keeping $extra:ident)? $(, then $tidy:path)? {
        $($key:literal => $(.$place:ident)* $([$index:literal])? $(as $by:ty)?),+ $(,)?
    }) => {
        impl Codec<$type> for $codec {
            fn read(reader: &mut Reader, token: Token, record: &mut $type) -> Scan {
                let read_fields = |reader: &mut Reader| {
                    reader.fields(token, &[$($key),+], &mut |reader, key, token| match key {
                        $($key => <record!(@by $($by)?)>::read(reader, token, &mut (*record)$(.$place)*$([$index])?),)+
                        _ => reader.scanner.skip(token),
                    })
                };
                record!(@read reader, read_fields $(, record.$extra)?);
                $($tidy(record);)?
                Ok(())
            }

            fn write(writer: &mut Writer, record: &$type) {
                let write_fields = |writer: &mut Writer| {
                    writer.object(|writer| {$(
                        let value = &(*record)$(.$place)*$([$index])?;
                        if !<record!(@by $($by)?)>::is_absent(value) {
                            writer.field($key, |writer| <record!(@by $($by)?)>::write(writer, value));
                        }
                    )+})
                };
                record!(@write writer, write_fields $(, record.$extra)?);
            }
        }
    };
    (@by) => { Plain };
    (@by $by:ty) => { $by };
    (@read $reader:ident, $fields:ident) => { $fields($reader)? };
    (@read $reader:ident, $fields:ident, $extra:expr) => {{
        let extra = $reader.extra_of($fields)?;
        $extra.renew(extra)
    }};
    (@write $writer:ident, $fields:ident) => { $fields($writer) };
    (@write $writer:ident, $fields:ident, $extra:expr) => { $writer.with_extra(&$extra, $fields) };
}
pub(crate) use record;

impl<T: Default, C: Codec<T>> Codec<Option<T>> for C {
    fn read(reader: &mut Reader, token: Token, value: &mut Option<T>) -> Scan {
        C::read(reader, token, value.insert(T::default()))
    }

    fn write(writer: &mut Writer, value: &Option<T>) {
        value.iter().for_each(|value| C::write(writer, value));
    }

    fn is_absent(value: &Option<T>) -> bool {
        value.is_none()
    }
}

impl<T: Default, C: Codec<T>> Codec<Vec<T>> for C {
    fn read(reader: &mut Reader, token: Token, items: &mut Vec<T>) -> Scan {
        items.clear();
        reader.items(token, |reader, token| {
            C::read(reader, token, items.push_mut(T::default()))?;
            // A file with a fault gives no definitions, so a flood of wrong items need take no memory.
            if reader.fault_count() > 0 {
                items.pop();
            }
            Ok(())
        })
    }

    fn write(writer: &mut Writer, items: &Vec<T>) {
        writer.list(items, C::write);
    }
}

impl Token<'_> {
    /// A number, in quotes or not.
    pub(crate) fn number(&self) -> Option<f64> {
        match self {
            Self::Number(value, _) => Some(*value),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }
}

impl Reader<'_> {
    /// Stores what was made of `token`, or reports that it is not what was `expected`.
    pub(crate) fn store<T>(&mut self, token: Token, made: Option<T>, place: &mut T, expected: &str) -> Scan {
        let Some(made) = made else { return self.mismatch(token, expected) };
        self.warn_if_octal(&token);
        *place = made;
        Ok(())
    }
}

#[inline(always)]
pub(super) fn whole(number: f64) -> Option<i32> {
    Some(number as i32).filter(|&whole| f64::from(whole) == number)
}

impl Codec<i32> for Plain {
    fn read(reader: &mut Reader, token: Token, value: &mut i32) -> Scan {
        if let Token::Number(number, written) = token
            && let Some(number) = whole(number).filter(|_| !is_octal(written))
        {
            *value = number;
            return Ok(());
        }
        let number = token.number();
        let is_huge = number.is_some_and(|number| number.abs() > i32::MAX.into());
        let expected = if is_huge { "a whole number from -2147483648 to 2147483647" } else { "a whole number" };
        reader.store(token, number.and_then(whole), value, expected)
    }

    fn write(writer: &mut Writer, value: &i32) {
        writer.bare(value);
    }
}

impl Codec<u8> for Plain {
    fn read(reader: &mut Reader, token: Token, value: &mut u8) -> Scan {
        let byte = token.number().and_then(whole).and_then(|whole| whole.try_into().ok());
        reader.store(token, byte, value, "a whole number from 0 to 255")
    }

    fn write(writer: &mut Writer, value: &u8) {
        writer.bare(value);
    }
}

impl Codec<f64> for Plain {
    fn read(reader: &mut Reader, token: Token, value: &mut f64) -> Scan {
        let number = token.number();
        reader.store(token, number, value, "a number")
    }

    fn write(writer: &mut Writer, value: &f64) {
        match *value {
            f64::INFINITY => writer.text("Infinity"),
            f64::NEG_INFINITY => writer.text("-Infinity"),
            value if value.is_nan() => writer.text("NaN"),
            value => writer.bare(format_args!("{value:?}")),
        }
    }
}

impl Codec<bool> for Plain {
    fn read(reader: &mut Reader, token: Token, value: &mut bool) -> Scan {
        let truth = match &token {
            Token::Bool(truth) => Some(*truth),
            Token::Text(text) if text.trim().eq_ignore_ascii_case("true") => Some(true),
            Token::Text(text) if text.trim().eq_ignore_ascii_case("false") => Some(false),
            other => other.number().and_then(whole).map(|number| number != 0),
        };
        reader.store(token, truth, value, "true or false")
    }

    fn write(writer: &mut Writer, value: &bool) {
        writer.bare(value);
    }
}

impl Codec<String> for Plain {
    fn read(reader: &mut Reader, token: Token, value: &mut String) -> Scan {
        match token {
            Token::Text(text) => text.as_ref().clone_into(value),
            Token::Number(_, written) => written.clone_into(value),
            Token::Bool(truth) => *value = truth.to_string(),
            other => return reader.mismatch(other, "text"),
        }
        Ok(())
    }

    fn write(writer: &mut Writer, value: &String) {
        writer.text(value);
    }
}

/// A path, in which `\` is read and written as `/`.
pub(crate) struct PathText;

impl Codec<String> for PathText {
    fn read(reader: &mut Reader, token: Token, path: &mut String) -> Scan {
        Plain::read(reader, token, path)?;
        *path = path.replace('\\', "/");
        Ok(())
    }

    fn write(writer: &mut Writer, path: &String) {
        writer.text(&path.replace('\\', "/"));
    }
}

impl Codec<Guid> for Plain {
    fn read(reader: &mut Reader, token: Token, value: &mut Guid) -> Scan {
        let guid = if let Token::Text(text) = &token { Guid::parse(text) } else { None };
        reader.store(token, guid, value, "a GUID of 32 hex digits")
    }

    fn write(writer: &mut Writer, value: &Guid) {
        writer.text(&value.to_string());
    }
}
