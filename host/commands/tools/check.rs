//! The `check` subcommand: lists every fault in a game's files, and runs none of them.

use crate::commands::arguments::{GamePath, Password};
use crate::commands::play::open_files;
use crate::desktop::messages::{report, say};
use anyhow::{Result, bail};
use gondwana_formats::Fault;
use gondwana_runtime::Findings;
use gondwana_scripting::check_game;
use std::sync::Arc;

/// Gives the exit status.
pub fn run_check(game: &GamePath, password: &Password) -> Result<i32> {
    let files = open_files(Some(game), password.text())?;
    let endings = [".lua", ".gscn", ".gts", ".gani", ".gspr", ".gsnd", ".tmx", ".tmj", ".ldtk", ".aseprite", ".ase"];
    let is_checked = |path: &String| endings.iter().any(|end| path.to_ascii_lowercase().ends_with(end));
    if !files.all_files().iter().any(is_checked) {
        bail!("{}: this is not a game: there is no script, definition file, map or Aseprite file", files.name());
    }
    let [faults, warnings] = report_findings(&check_game(&Arc::new(files)));
    let counted = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    say(format_args!("{}, {}", counted(faults, "fault"), counted(warnings, "warning")));
    Ok(i32::from(faults > 0))
}

/// Prints the warnings and then the faults, and gives the number of faults and of warnings.
pub fn report_findings(findings: &Findings) -> [usize; 2] {
    let (faults, warnings) = (findings.faults(), findings.warnings());
    for warning in &warnings {
        report(Fault { message: format!("warning: {}", warning.message), ..warning.clone() });
    }
    faults.iter().for_each(report);
    [faults.len(), warnings.len()]
}
