//! JSON as people and upstream's editors write it, streamed straight into definitions and back.
//!
//! No tree is built for our own formats, since a scene can run to hundreds of megabytes. serde_json cannot serve: it has no comments,
//! single quotes or octal numbers, and it stops at the first wrong value where an author wants them all.

mod codec;
mod encoding;
mod layout;
mod lines;
mod patch;
mod reader;
mod scanner;
mod shapes;
mod tree;
mod writer;

use crate::fault::one_line;

pub(crate) use codec::{Codec, PathText, Plain, record};
pub use encoding::decode_text;
pub(crate) use lines::lines_of;
pub(crate) use patch::{enclosed, patched};
pub(crate) use reader::Reader;
pub(crate) use scanner::{Scan, Scanner, Token};
pub(crate) use shapes::{Point, PointF, Size};
pub(crate) use tree::{Node, Read};
pub(crate) use writer::Writer;

/// Past this many faults or warnings in one file, the rest are only counted.
pub(crate) const MOST_FAULTS: usize = 1000;

/// `Layers[0]` and `ID` give `Layers[0].ID`.
pub(crate) fn push_key(path: &mut String, key: &str) {
    if !path.is_empty() && !key.is_empty() {
        path.push('.');
    }
    path.push_str(key);
}

pub(crate) fn push_index(path: &mut String, index: usize) {
    use std::fmt::Write;
    let _ = write!(path, "[{index}]");
}

/// A message led by the path of its field, if it has one.
pub(crate) fn about(path: &str, message: impl std::fmt::Display) -> String {
    one_line(if path.is_empty() { message.to_string() } else { format!("{path}: {message}") })
}
