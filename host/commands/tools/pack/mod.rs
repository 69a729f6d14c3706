//! The `pack` subcommand, and a file for each target that needs more than the bundle after a program.

mod macos;
mod runtimes;
pub mod web;
mod windows;

pub use runtimes::{Target, describe_runtimes};

use super::bundles::counted_files;
use super::check::report_findings;
use super::progress::{self, ProgressOption};
use crate::commands::arguments::{GamePath, Password};
use crate::commands::play::open_files;
use crate::desktop::icon::Icon;
use crate::desktop::messages::{report, say};
use anyhow::{Result, bail};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{ArgGroup, Args};
use gondwana_formats::internal::extension;
use gondwana_formats::{AssetKind, GameConfig, GameFiles, Manifest, PackageFile, Shipment};
use gondwana_scripting::check_game;
use std::path::PathBuf;

/// The bundle's name in a page or an app.
const BUNDLE: &str = "game.gaf";

#[derive(Args)]
#[command(group = ArgGroup::new("system").args(["exe", "target"]))]
pub struct PackOptions {
    /// A game's folder, or a bundle
    #[arg(default_value = ".", value_parser = PathBufValueParser::new().try_map(super::whole_game))]
    game: GamePath,
    /// The file to write, such as game.gaf; for the web, a folder or a .zip
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Write one executable for this system
    #[arg(long)]
    exe: bool,
    /// Write an executable, a zipped app or a page, for players on that system
    #[arg(long, value_enum)]
    target: Option<Target>,
    /// The runtime to pack with, or a folder of them
    #[arg(long, value_name = "PATH", requires = "system")]
    runtime: Option<PathBuf>,
    #[command(flatten)]
    progress: ProgressOption,
    #[command(flatten)]
    password: Password,
}

/// What a system shows of a game before it runs.
pub struct Cover {
    manifest: Manifest,
    icon: Option<Icon>,
}

impl Cover {
    pub fn of(files: &GameFiles) -> Self {
        // `check` tells of any fault in these.
        let (manifest, _) = Manifest::load_draft(files, &mut Vec::new());
        Self { icon: Icon::load(files, &manifest).ok().flatten(), manifest }
    }

    fn version(&self) -> &str {
        self.manifest.version.as_deref().unwrap_or("1.0")
    }

    /// The numbers that the version starts with, as in `v1.2.3-beta`, for systems that take nothing else.
    fn version_numbers(&self) -> [u16; 4] {
        let digits = self.version().trim_start_matches(|letter: char| !letter.is_ascii_digit());
        let dotted = digits.split(|letter: char| !letter.is_ascii_digit() && letter != '.').next().unwrap_or_default();
        let mut numbers =
            dotted.split('.').filter(|part| !part.is_empty()).map(|part| part.parse().unwrap_or(u16::MAX));
        [(); 4].map(|()| numbers.next().unwrap_or(0))
    }
}

pub fn pack(options: &PackOptions) -> Result<i32> {
    let (password, output) = (options.password.text(), options.output.display());
    let target = options.target.or(options.exe.then_some(Target::HERE));
    let ending = options.output.extension().unwrap_or_default().to_ascii_lowercase();
    if options.target == Some(Target::Macos) && ending != "zip" {
        bail!("{output}: an app is written as a ZIP file, which keeps it runnable; give a name that ends in .zip");
    }
    if target == Some(Target::Web) && ending == "html" {
        bail!("{output}: a page is several files; give a folder, or a name that ends in .zip");
    }
    let shipment = checked_shipment(options, target.is_some())?.with_progress(progress::count);
    let stage = options.progress.begin("Writing");
    let (cover, runtime) = (Cover::of(shipment.files()), options.runtime.as_deref());
    let file = |path: &str, bytes| PackageFile { path: path.into(), bytes, is_program: false };
    match target {
        None => shipment.write(None, password)?,
        Some(Target::Web) => {
            let bundle = file(BUNDLE, shipment.to_bytes(password)?);
            let files = web::page(web::read_runtime(runtime)?, &cover, Some((bundle, password.is_some())))?;
            if ending == "zip" { shipment.write_zip(&files)? } else { shipment.write_page(&files)? }
        }
        Some(target) => {
            let program = target.read_program(runtime, options.exe, has_video(shipment.files()))?;
            match target {
                Target::Windows => shipment.write(Some(&windows::dress(&program, &cover)?), password)?,
                Target::Macos if !options.exe => {
                    shipment.write_zip(&macos::app(program, shipment.to_bytes(password)?, &cover))?
                }
                _ => shipment.write(Some(&program), password)?,
            }
        }
    }
    drop(stage);
    if ending == "exe" && target != Some(Target::Windows) {
        report(format_args!("warning: {output} will not run on Windows; for that, give --target windows"));
    }
    if ending != "exe" && target == Some(Target::Windows) {
        report(format_args!("warning: Windows will not run {output} until its name ends in .exe"));
    }
    let count = counted_files(shipment.files().all_files().len());
    let count = if options.target.is_some() { format!("the engine and the game's {count}") } else { count };
    match options.output.metadata()? {
        written if written.is_dir() => say(format_args!("{output}: {count}; serve the folder, or zip it for a host")),
        written => say(format_args!("{output}: {count}, {} bytes", written.len())),
    }
    Ok(0)
}

fn checked_shipment(options: &PackOptions, must_run: bool) -> Result<Shipment> {
    let mut warnings = Vec::new();
    let shipment =
        Shipment::choose(open_files(Some(&options.game), options.password.text())?, &options.output, &mut warnings);
    warnings.iter().for_each(report);
    let shipment = shipment?;
    let (files, paths) = (shipment.files(), shipment.files().all_files());
    // Without a script or a scene it is an archive of assets for other games, which cannot be run.
    let is_runnable = paths.iter().any(|path| AssetKind::of_file(path) == AssetKind::Scenes)
        || files.exists("main.lua")
        || GameConfig::load(files, &mut Vec::new()).is_ok_and(|config| config.scene.is_some());
    if paths.is_empty() || (must_run && !is_runnable) {
        bail!("{}: nothing to run: there is no main.lua and no scene", files.name());
    }
    // For `check`, a script's path that leads nowhere is only a warning, since the call may never run.
    let stage = options.progress.begin(&format!("Checking {}", counted_files(paths.len())));
    let findings = check_game(files).for_shipping();
    drop(stage);
    if report_findings(&findings)[0] > 0 {
        bail!("{}: not written, since the game has faults", options.output.display());
    }
    Ok(shipment)
}

/// Text for HTML or XML, which stays text there.
fn escaped(text: &str) -> String {
    let needs_escape = |letter: char| "&<>\"'{".contains(letter);
    let escape = |letter: char| if needs_escape(letter) { format!("&#{};", u32::from(letter)) } else { letter.into() };
    text.chars().filter(|letter| !letter.is_control()).map(escape).collect()
}

/// Loose, or in one of the game's own archives.
fn has_video(files: &GameFiles) -> bool {
    let holds_one = |path: &str| {
        let archive =
            matches!(&*extension(path), "gaf" | "zip" | "assets").then(|| files.archive(path, None).ok()).flatten();
        archive.is_some_and(|archive| archive.entries().iter().any(|entry| entry.kind == AssetKind::Video))
    };
    files.all_files().iter().any(|path| AssetKind::of_file(path) == AssetKind::Video || holds_one(path))
}
