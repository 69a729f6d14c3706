//! Gives a Windows runtime the game's icon, name and version.

use super::Cover;
use crate::desktop::icon::Icon;
use anyhow::{Context, Result};
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use editpe::types::{FixedFileInfo, VersionU16, VersionU32};
use editpe::{Image, VersionInfo, VersionStringTable};

const ICON_SIDES: [u32; 6] = [256, 64, 48, 32, 24, 16];
/// American English and UTF-16, which Windows falls back on.
const LANGUAGE: VersionU16 = VersionU16 { major: 0x0409, minor: 0x04b0 };

pub fn dress(program: &[u8], cover: &Cover) -> Result<Vec<u8>> {
    let mut image = Image::parse(program).context("the runtime for windows is damaged")?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    if let Some(icon) = &cover.icon {
        resources.set_main_icon(ico_file(icon))?;
    }
    resources.set_version_info(&version_info(cover))?;
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().into())
}

fn version_info(cover: &Cover) -> VersionInfo {
    let [major, minor, patch, build] = cover.version_numbers().map(u32::from);
    let version = VersionU32 { major: major << 16 | minor, minor: patch << 16 | build };
    let (title, written) = (cover.manifest.config.title.as_str(), cover.version());
    let strings =
        [("FileDescription", title), ("FileVersion", written), ("ProductName", title), ("ProductVersion", written)];
    let strings = strings.into_iter().map(|(key, text)| (key.into(), text.chars().take(256).collect())).collect();
    VersionInfo {
        info: FixedFileInfo { file_version: version, product_version: version, ..FixedFileInfo::default() },
        strings: vec![VersionStringTable { key: "040904b0".into(), strings }],
        vars: vec![LANGUAGE],
    }
}

/// A header, a row for each size, and then a PNG of each.
fn ico_file(icon: &Icon) -> Vec<u8> {
    let pictures = ICON_SIDES.map(|side| icon.square(side).to_png());
    let (mut file, mut start) = (vec![0, 0, 1, 0, pictures.len() as u8, 0], 6 + 16 * pictures.len() as u32);
    for (side, png) in ICON_SIDES.into_iter().zip(&pictures) {
        // 256 is written as 0.
        file.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        file.extend([png.len() as u32, start].map(u32::to_le_bytes).as_flattened());
        start += png.len() as u32;
    }
    [file, pictures.concat()].concat()
}
