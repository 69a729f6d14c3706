//! Lays out a macOS app. The bundle is among its resources, since `codesign` refuses a program with data after it.

use super::{BUNDLE, Cover, escaped};
use crate::desktop::icon::Icon;
use gondwana_formats::PackageFile;

const ICON_KINDS: [(&[u8; 4], u32); 4] = [(b"ic11", 32), (b"ic07", 128), (b"ic08", 256), (b"ic09", 512)];

pub fn app(program: Vec<u8>, bundle: Vec<u8>, cover: &Cover) -> Vec<PackageFile> {
    let name = cover.manifest.config.title.replace(['/', '\\', ':'], "-");
    let name: String = name.trim_start_matches(['.', ' ']).chars().take(60).collect();
    let name = if name.is_empty() { "Game" } else { &name };
    let files = [("Info.plist".into(), property_list(cover).into_bytes()), (format!("Resources/{BUNDLE}"), bundle)];
    let icon = cover.icon.as_ref().map(|icon| ("Resources/icon.icns".into(), icns_file(icon)));
    let file = |(path, bytes): (String, _), is_program| PackageFile {
        path: format!("{name}.app/Contents/{path}"),
        bytes,
        is_program,
    };
    let resources = files.into_iter().chain(icon).map(|resource| file(resource, false));
    resources.chain([file(("MacOS/game".into(), program), true)]).collect()
}

fn property_list(cover: &Cover) -> String {
    let (config, [major, minor, patch, _]) = (&cover.manifest.config, cover.version_numbers());
    let identity = config.identity.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.', "-");
    // An identity such as com.example.game is the author's own identifier.
    let identifier = if identity.contains('.') { identity } else { format!("gondwana.{identity}") };
    let version = format!("{major}.{minor}.{patch}");
    let fields = [
        ("CFBundleDisplayName", &*config.title),
        ("CFBundleExecutable", "game"),
        ("CFBundleIdentifier", &identifier),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleName", &config.title),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", &version),
        ("CFBundleVersion", &version),
        ("LSApplicationCategoryType", "public.app-category.games"),
        ("LSMinimumSystemVersion", "13.0"),
    ];
    let fields = fields.into_iter().chain(cover.icon.as_ref().map(|_| ("CFBundleIconFile", "icon")));
    let rows: String =
        fields.map(|(key, text)| format!("  <key>{key}</key><string>{}</string>\n", escaped(text))).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
{rows}  <key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
"#
    )
}

/// Chunks within a chunk, each a kind, its whole length, and its contents.
fn icns_file(icon: &Icon) -> Vec<u8> {
    let chunk = |kind: &[u8], contents: Vec<u8>| [kind, &(contents.len() as u32 + 8).to_be_bytes(), &contents].concat();
    chunk(b"icns", ICON_KINDS.map(|(kind, side)| chunk(kind, icon.square(side).to_png())).concat())
}
