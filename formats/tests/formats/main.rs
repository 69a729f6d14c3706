//! The formats, tested through the crate's public interface.

mod archives;
mod catalog;
mod config;
mod files;
mod images;
mod leniency;
mod revisions;
mod round_trips;
mod rules;
mod samples;
mod saves;
mod shipping;
mod sounds;

use std::fs;

use gondwana_formats::{Definition, Document, Fault};
use tempfile::TempDir;

/// The first member of a document that parses with no warning.
#[track_caller]
fn parsed<T: Definition>(text: impl AsRef<[u8]>) -> T {
    let mut warnings = Vec::new();
    let mut document = Document::<T>::parse("f", text.as_ref(), &mut warnings).unwrap();
    assert_eq!(warnings, []);
    document.members.remove(0)
}

/// Every fault of parsing or, if there is none, of validation.
fn faults<T: Definition>(text: impl AsRef<[u8]>) -> Vec<String> {
    let document = Document::<T>::parse("f", text.as_ref(), &mut Vec::new());
    document.and_then(|document| document.validate(&mut Vec::new())).err().map_or(Vec::new(), |faults| lines(&faults))
}

fn lines(faults: &[Fault]) -> Vec<String> {
    faults.iter().map(Fault::to_string).collect()
}

/// There are as many messages as `parts`, and each holds its part.
#[track_caller]
fn assert_messages(messages: &[String], parts: &[&str]) {
    let agree =
        messages.len() == parts.len() && messages.iter().zip(parts).all(|(message, part)| message.contains(part));
    assert!(agree, "expected {parts:#?}, found {messages:#?}");
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T, impl std::fmt::Display>, part: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(part), "expected {part:?} in {message:?}");
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}
