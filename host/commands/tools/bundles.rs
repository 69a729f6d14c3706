//! The `list` and `unpack` subcommands.

use crate::commands::arguments::Password;
use crate::desktop::messages::{report, say};
use anyhow::Result;
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use gondwana_formats::{Archive, GameFiles};
use std::path::PathBuf;

#[derive(Args)]
pub struct ListOptions {
    /// A .gaf bundle, a zipped folder or a packed executable
    #[arg(value_parser = PathBufValueParser::new().try_map(existing_file))]
    pub bundle: PathBuf,
    #[command(flatten)]
    pub password: Password,
}

#[derive(Args)]
pub struct UnpackOptions {
    /// A .gaf bundle, a zipped folder or a packed executable
    #[arg(value_parser = PathBufValueParser::new().try_map(existing_file))]
    pub bundle: PathBuf,
    /// The folder to write to; nothing in it is overwritten
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    #[command(flatten)]
    pub password: Password,
}

fn existing_file(path: PathBuf) -> Result<PathBuf, String> {
    match path.metadata() {
        Ok(found) if found.is_file() => Ok(path),
        Ok(_) => Err("expected a bundle, which is a file".into()),
        Err(_) => Err("no such file".into()),
    }
}

/// Names are not encrypted, so no password is needed. One that is given is tried.
pub fn list(options: &ListOptions) -> Result<i32> {
    let archive = match options.password.text() {
        None => Archive::open_locked(&options.bundle)?,
        password => Archive::open(&options.bundle, password)?,
    };
    archive.warnings().for_each(report);
    for entry in archive.entries() {
        let name: String = entry.name.chars().map(|letter| if letter.is_control() { '?' } else { letter }).collect();
        say(format_args!("{:<19} {:>10}  {name}", entry.kind.name(), entry.size));
    }
    Ok(0)
}

pub fn unpack(options: &UnpackOptions) -> Result<i32> {
    let bundle = GameFiles::bundle(&options.bundle, options.password.text())?;
    bundle.take_warnings().iter().for_each(report);
    let count = gondwana_formats::unpack(&bundle, &options.output)?;
    say(format_args!("{}: {}", options.output.display(), counted_files(count)));
    Ok(0)
}

pub fn counted_files(count: usize) -> String {
    format!("{count} file{}", if count == 1 { "" } else { "s" })
}
