//! Writing strict JSON with two-space indents.

use std::cell::Cell;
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
    /// Whether [`Writer::terse_list`] is as its name says.
    is_terse: bool,
    /// Inside an item of such a list: the fields to leave out, as they would be written.
    usual_fields: Option<Vec<Vec<u8>>>,
    /// Whether each field is to be added to those.
    is_learning: bool,
    /// Whether it leaves out the unknown keys that are known only by a place in a list, which an edit may have moved.
    is_for_edits: bool,
}

impl Writer {
    pub(crate) fn terse() -> Self {
        Self { is_terse: true, ..Self::default() }
    }

    pub(crate) fn for_edits() -> Self {
        Self { is_for_edits: true, ..Self::terse() }
    }

    /// A list whose items, in a terse writer, take a line each and leave out the fields that they share with `usual`,
    /// unless their keys are among those `kept`.
    pub(crate) fn terse_list<T>(&mut self, items: &[T], usual: &T, kept: &[&str], write_item: impl Fn(&mut Self, &T)) {
        if !self.is_terse {
            return self.list(items, write_item);
        }
        let mut sample = Self { usual_fields: Some(Vec::new()), is_learning: true, ..Self::default() };
        write_item(&mut sample, usual);
        let is_kept = |field: &Vec<u8>| kept.iter().any(|key| field.starts_with(format!("\"{key}\"").as_bytes()));
        sample.usual_fields.iter_mut().for_each(|fields| fields.retain(|field| !is_kept(field)));
        let usual_fields = Cell::new(sample.usual_fields);
        self.list(items, |writer, item| {
            writer.usual_fields = usual_fields.take();
            write_item(writer, item);
            usual_fields.set(writer.usual_fields.take());
        });
    }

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
        if let Some(unknown) = self.unknown.as_mut().filter(|_| self.is_for_edits) {
            unknown.retain(|path, _| !path.contains('['));
        }
        write_record(self);
        (self.unknown, self.path) = outer;
    }

    pub(crate) fn object(&mut self, write_fields: impl FnOnce(&mut Self)) {
        self.enclose(*b"{}", |writer| {
            write_fields(writer);
            let unknown = writer.unknown.as_mut().and_then(|unknown| unknown.remove(&writer.path));
            // An unknown key has no default, whatever it is called.
            let usual = writer.usual_fields.as_mut().map(std::mem::take);
            for (key, value) in unknown.into_iter().flatten() {
                writer.field(&key, |writer| writer.any_value(&value));
            }
            writer.usual_fields = usual;
        });
    }

    pub(crate) fn field(&mut self, key: &str, write_value: impl FnOnce(&mut Self)) {
        let before = (self.bytes.len(), self.has_just_opened);
        self.start_element();
        let start = self.bytes.len();
        self.text(key);
        self.bytes.extend_from_slice(b": ");
        self.descend(|path| push_key(path, key), write_value);
        if let Some(usual) = &mut self.usual_fields {
            let field = &self.bytes[start..];
            usual.extend(self.is_learning.then(|| field.to_vec()));
            if usual.iter().any(|other| other == field) {
                self.bytes.truncate(before.0);
                self.has_just_opened = before.1;
            }
        }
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
        if self.usual_fields.is_some() {
            return self.bytes.push(b' ');
        }
        self.bytes.push(b'\n');
        self.bytes.resize(self.bytes.len() + 2 * self.depth, b' ');
    }
}
