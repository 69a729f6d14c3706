//! The `import` and `merge` subcommands, which write definition files.

use super::progress::{self, ProgressOption};
use crate::desktop::messages::{report, say};
use anyhow::{Context, Result, bail};
use clap::Args;
use gondwana_formats::{GameFiles, write_atomically};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct ImportOptions {
    /// A Tiled map, or an Aseprite file
    file: PathBuf,
    /// The folder to write to; nothing in it is overwritten
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    progress: ProgressOption,
}

#[derive(Args)]
pub struct MergeOptions {
    /// A .gts, .gani, .gscn, .gspr or .gsnd file, which is not changed
    source: PathBuf,
    /// The file of the same format to append to
    #[arg(long, value_name = "DOCUMENT")]
    into: PathBuf,
    /// Take only this member; may be repeated
    #[arg(long, value_name = "KEY")]
    only: Vec<String>,
}

pub fn import(ImportOptions { file, output, progress }: &ImportOptions) -> Result<i32> {
    let folder = file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let files = GameFiles::unconfined(folder)?;
    let stage = progress.begin(&format!("Reading {}", file.display()));
    let imported = gondwana_formats::import(&files, &file.file_name().unwrap_or_default().to_string_lossy());
    drop(stage);
    files.take_warnings().iter().for_each(report);
    let imported = imported?;

    let mut wanted: Vec<_> = imported.files.iter().map(|(path, bytes)| (output.join(path), bytes)).collect();
    // Importing again what has not changed is no clash.
    wanted.retain(|(path, bytes)| !(path.is_file() && fs::read(path).is_ok_and(|there| there == **bytes)));
    if let Some((taken, _)) = wanted.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("{}: it already exists, so nothing was written", taken.display());
    }
    let stage = progress.begin("Writing");
    for (done, (path, bytes)) in wanted.iter().enumerate() {
        progress::count(done, wanted.len(), &path.to_string_lossy());
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| write_atomically(path, bytes));
        let undo = |_: &_| wanted[..done].iter().for_each(|(path, _)| drop(fs::remove_file(path)));
        written.inspect_err(undo).with_context(|| format!("{}: cannot write", path.display()))?;
    }
    drop(stage);
    imported.losses.iter().for_each(report);
    wanted.iter().for_each(|(path, _)| say(path.display()));
    Ok(0)
}

pub fn merge(MergeOptions { source, into, only }: &MergeOptions) -> Result<i32> {
    for (old, new) in gondwana_formats::merge(source, into, only)? {
        if old == new { say(old) } else { say(format_args!("{old}, as {new}")) }
    }
    Ok(0)
}
