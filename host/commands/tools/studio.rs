//! The `studio` subcommand.

use crate::commands::arguments::Password;
use crate::desktop::{Display, data_folder};
use crate::player::{game_font, overlay_font};
use anyhow::{Result, anyhow};
use gondwana_studio::{Fonts, Options, Studio};
use std::path::PathBuf;

pub fn existing(path: PathBuf) -> Result<PathBuf, &'static str> {
    if path.exists() { Ok(path) } else { Err("no such file or folder") }
}

/// Gives the exit status.
pub fn run(target: PathBuf, password: &Password) -> Result<i32> {
    let display = Display::connect_for("Studio needs one")?;
    let interface = include_bytes!("../../../assets/fonts/Inter-Regular.otf");
    let options = Options {
        target,
        own_folder: data_folder().join(".studio"),
        program: std::env::current_exe()?,
        password: password.text().map(String::from),
        fonts: Fonts { interface, game: game_font(), mono: overlay_font() },
    };
    let studio = Studio::new(&Default::default(), options).map_err(anyhow::Error::msg)?;
    studio.run(display.into_events()).map_err(|error| anyhow!("cannot draw in the window: {error}"))?;
    Ok(0)
}
