//! Writing strict JSON with two-space indents.

use std::fmt::Display;
use std::io::Write;

use serde_json::Value;

use super::{push_index, push_key};
use crate::Extra;
use crate::definitions::UnknownKeys;

#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    depth: usize,
    has_just_opened: bool,
    /// The present record's unknown keys that are still to be written.
    unknown: Option<Box<UnknownKeys>>,
    /// From the present record to the present value. Only kept while there are unknown keys.
    path: String,
}

impl Writer {
    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.bytes.push(b'\n');
        self.bytes
    }

    /// A number or keyword.
    pub(crate) fn bare(&mut self, value: impl Display) {
        let _ = write!(self.bytes, "{value}");
    }

    pub(crate) fn text(&mut self, text: &str) {
        let _ = serde_json::to_writer(&mut self.bytes, text);
    }

    /// Runs `write_record`, putting each of `extra`'s unknown keys back in the object that it came from.
    pub(crate) fn with_extra(&mut self, extra: &Extra, write_record: impl FnOnce(&mut Self)) {
        let outer = (std::mem::replace(&mut self.unknown, extra.unknown.clone()), std::mem::take(&mut self.path));
        write_record(self);
        (self.unknown, self.path) = outer;
    }

    pub(crate) fn object(&mut self, write_fields: impl FnOnce(&mut Self)) {
        self.enclose(*b"{}", |writer| {
            write_fields(writer);
            let unknown = writer.unknown.as_mut().and_then(|unknown| unknown.remove(&writer.path));
            for (key, value) in unknown.into_iter().flatten() {
                writer.field(&key, |writer| writer.any_value(&value));
            }
        });
    }

    pub(crate) fn field(&mut self, key: &str, write_value: impl FnOnce(&mut Self)) {
        self.start_element();
        self.text(key);
        self.bytes.extend_from_slice(b": ");
        self.descend(|path| push_key(path, key), write_value);
    }

    pub(crate) fn list<T>(&mut self, items: &[T], write_item: impl Fn(&mut Self, &T)) {
        self.enclose(*b"[]", |writer| {
            for (index, item) in items.iter().enumerate() {
                writer.start_element();
                writer.descend(|path| push_index(path, index), |writer| write_item(writer, item));
            }
        });
    }

    pub(crate) fn any_value(&mut self, value: &Value) {
        match value {
            Value::Array(items) => self.list(items, Self::any_value),
            Value::Object(fields) => self.enclose(*b"{}", |writer| {
                fields.iter().for_each(|(key, value)| writer.field(key, |writer| writer.any_value(value)));
            }),
            simple => self.bare(simple),
        }
    }

    fn descend(&mut self, extend_path: impl FnOnce(&mut String), write_value: impl FnOnce(&mut Self)) {
        let length = self.path.len();
        if self.unknown.is_some() {
            extend_path(&mut self.path);
        }
        write_value(self);
        self.path.truncate(length);
    }

    fn enclose(&mut self, [opener, closer]: [u8; 2], write_elements: impl FnOnce(&mut Self)) {
        self.bytes.push(opener);
        (self.depth, self.has_just_opened) = (self.depth + 1, true);
        write_elements(self);
        self.depth -= 1;
        if !std::mem::take(&mut self.has_just_opened) {
            self.start_line();
        }
        self.bytes.push(closer);
    }

    fn start_element(&mut self) {
        if !std::mem::take(&mut self.has_just_opened) {
            self.bytes.push(b',');
        }
        self.start_line();
    }

    fn start_line(&mut self) {
        self.bytes.push(b'\n');
        self.bytes.resize(self.bytes.len() + 2 * self.depth, b' ');
    }
}
