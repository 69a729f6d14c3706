//! The `pack`, `list` and `unpack` subcommands.

use super::arguments::{GamePath, ListOptions, PackOptions, UnpackOptions};
use super::check::report_findings;
use super::play::open_files;
use crate::desktop::messages::{report, say};
use anyhow::{Context, Result, bail};
use gondwana_formats::{Archive, AssetKind, GameConfig, GameFiles, Shipment, has_appended_bundle};
use gondwana_scripting::check_game;
use std::{env, fs};

/// The game that is appended to this program, if any.
pub fn appended_game() -> Option<GamePath> {
    env::current_exe().ok().filter(|program| has_appended_bundle(program)).map(GamePath::Bundle)
}

pub fn pack(options: &PackOptions) -> Result<i32> {
    let (password, output) = (options.password.text(), options.output.display());
    let mut warnings = Vec::new();
    let shipment = Shipment::choose(open_files(Some(&options.game), password)?, &options.output, &mut warnings);
    warnings.iter().for_each(report);
    let shipment = shipment?;
    let (files, paths) = (shipment.files(), shipment.files().all_files());
    // Without a script or a scene it is an archive of assets for other games, which cannot be run.
    let is_runnable = paths.iter().any(|path| AssetKind::of_file(path) == AssetKind::Scenes)
        || files.exists("main.lua")
        || GameConfig::load(files, &mut Vec::new()).is_ok_and(|config| config.scene.is_some());
    if paths.is_empty() || (options.exe && !is_runnable) {
        bail!("{}: nothing to run: there is no main.lua and no scene", files.name());
    }
    // For `check`, a script's path that leads nowhere is only a warning, since the call may never run.
    if report_findings(&check_game(files).for_shipping())[0] > 0 {
        bail!("{output}: not written, since the game has faults");
    }
    let program = options.exe.then(own_program).transpose().context("cannot read this program's own file")?;
    shipment.write(program.as_deref(), password)?;
    say(format_args!("{output}: {}, {} bytes", counted_files(paths.len()), options.output.metadata()?.len()));
    Ok(0)
}

/// Without any game that is already appended to it.
fn own_program() -> Result<Vec<u8>> {
    let path = env::current_exe()?;
    let mut program = fs::read(&path)?;
    if has_appended_bundle(&path) {
        program.truncate(Archive::open_locked(&path)?.start().try_into()?);
    }
    Ok(program)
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

fn counted_files(count: usize) -> String {
    format!("{count} file{}", if count == 1 { "" } else { "s" })
}
