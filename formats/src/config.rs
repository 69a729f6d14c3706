//! `game.json`: a game's settings.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::json::{Codec, PathText, Plain, Reader, Scan, Size, Token, about, decode_text, lines_of};
use crate::{Color, Fault, Faults, Filter, GameFiles, Named, Scaling, limits, unknown_name};

const FILE: &str = "game.json";
const KEYS: &[&str] = &[
    "title",
    "identity",
    "size",
    "scaling",
    "filter",
    "background",
    "font",
    "tick_rate",
    "scene",
    "actions",
    "exclude",
    "icon",
    "version",
    "tiled",
    "snap",
    "interpolate",
    "frame_rate",
    "$schema",
];
const TICK_RATES: RangeInclusive<i32> = 1..=1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameConfig {
    pub title: String,
    /// The name of the save folder; always one plain name, never a path.
    pub identity: String,
    /// The logical frame, in pixels.
    pub size: [u32; 2],
    pub scaling: Scaling,
    pub filter: Filter,
    pub background: Color,
    /// Ticks in a second.
    pub tick_rate: u32,
    /// Opened before `main.lua` runs.
    pub scene: Option<String>,
    /// Each action with the names of its inputs, in the file's order.
    pub actions: Vec<(String, Vec<String>)>,
    /// Patterns for the files that a bundle leaves out.
    pub exclude: Vec<String>,
}

impl Default for GameConfig {
    fn default() -> Self {
        Self {
            title: "game".into(),
            identity: "game".into(),
            size: [1280, 720],
            scaling: Scaling::default(),
            filter: Filter::default(),
            background: Color::BLACK,
            tick_rate: 60,
            scene: None,
            actions: Vec::new(),
            exclude: Vec::new(),
        }
    }
}

/// All of `game.json`. New keys are fields of this, since [`GameConfig`] cannot take more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Manifest {
    pub config: GameConfig,
    /// The paths of the default font and its fallbacks.
    pub fonts: Vec<String>,
    /// The path of the picture for the window, the executable and the page.
    pub icon: Option<String>,
    /// The game's own, as its author writes it.
    pub version: Option<String>,
    /// Whether Tiled maps are as its editor shows them.
    pub has_exact_maps: bool,
    /// Whether the frame grows to the window's shape. It is then fitted.
    pub expands: bool,
    /// Whether sprites and cameras are placed to the screen's pixel, and not the world's.
    pub snaps_to_screen: bool,
    /// Whether frames between ticks show things between their places.
    pub interpolates: bool,
    /// The most frames in a second, where 0 is no limit. With none, the display decides.
    pub frame_rate: Option<u32>,
}

impl GameConfig {
    /// The file is optional, as is each key. The title and identity default to the game's name.
    pub fn load(files: &GameFiles, warnings: &mut Vec<Fault>) -> Result<Self, Faults> {
        Manifest::load(files, warnings).map(|manifest| manifest.config)
    }

    /// As much as can be read of a file that may have faults.
    pub fn load_draft(files: &GameFiles, warnings: &mut Vec<Fault>) -> (Self, Result<(), Faults>) {
        let (manifest, validity) = Manifest::load_draft(files, warnings);
        (manifest.config, validity)
    }

    /// [`Manifest::fonts`] alone. Loading the file reports any faults in it.
    pub fn fonts(files: &GameFiles) -> Vec<String> {
        Manifest::load_draft(files, &mut Vec::new()).0.fonts
    }

    /// A fault in a field such as `actions.jump`, at its line.
    pub fn fault_in(files: &GameFiles, field: &str, message: &str) -> Fault {
        let text = files.read(FILE).and_then(|bytes| decode_text(FILE, bytes)).unwrap_or_default();
        Fault::new(FILE, about(field, message)).at_line(lines_of(&text, [field].into_iter())[0])
    }

    /// The name that a bundle records for its game: the folder's, unless `game.json` leaves nothing to depend on that.
    pub(crate) fn bundle_name(files: &GameFiles) -> String {
        let load = |files| Self::load(files, &mut Vec::new()).ok();
        let bare = GameFiles::embedded(files.name(), []);
        match load(files).zip(load(&bare)) {
            Some((own, usual)) if own.title != usual.title && own.identity != usual.identity => own.identity,
            _ => files.name().into(),
        }
    }
}

impl Manifest {
    /// The file is optional, as is each key. The title and identity default to the game's name.
    pub fn load(files: &GameFiles, warnings: &mut Vec<Fault>) -> Result<Self, Faults> {
        let (manifest, validity) = Self::load_draft(files, warnings);
        validity.map(|()| manifest)
    }

    /// As much as can be read of a file that may have faults.
    pub fn load_draft(files: &GameFiles, warnings: &mut Vec<Fault>) -> (Self, Result<(), Faults>) {
        let mut manifest = Self::default();
        manifest.config.title = files.name().into();
        let identity = files.name().replace(is_unsafe_in_folder_name, "_");
        if is_folder_name(&identity) {
            manifest.config.identity = identity;
        }
        let validity = if files.is_taken(FILE) { manifest.read(files, warnings) } else { Ok(()) };
        (manifest, validity)
    }

    fn read(&mut self, files: &GameFiles, warnings: &mut Vec<Fault>) -> Result<(), Faults> {
        let text = decode_text(FILE, files.read(FILE)?)?;
        Reader::read(FILE, &text, warnings, |reader, root| {
            reader.fields(root, KEYS, &mut |reader, key, token| self.read_field(reader, key, token))
        })
    }

    fn read_field(&mut self, reader: &mut Reader, key: &str, token: Token) -> Scan {
        let Self { config, fonts, icon, version, has_exact_maps, expands, snaps_to_screen, interpolates, frame_rate } =
            self;
        let word = if let Token::Text(text) = &token { text.trim().to_ascii_lowercase() } else { String::new() };
        match key {
            "title" => {
                Plain::read(reader, token, &mut config.title)?;
                // Window systems take one line, and end it at a zero byte.
                config.title = config.title.replace(char::is_control, " ").trim().into();
                Ok(())
            }
            "identity" => {
                Plain::read(reader, token, &mut config.identity)?;
                if !is_folder_name(&config.identity) {
                    let found = &config.identity;
                    reader.reject(format_args!(
                        r#"expected a folder's name, with none of / \ : * ? " < > |, found {found:?}"#
                    ));
                }
                Ok(())
            }
            "size" => read_size(reader, token, &mut config.size),
            "scaling" => {
                *expands = word == "expand";
                let names = || Scaling::ALL.iter().map(|scaling| scaling.name()).chain(["expand"]);
                match token {
                    _ if *expands => config.scaling = Scaling::Fit,
                    Token::Text(_) if Scaling::from_name(&word).is_err() => {
                        reader.reject(unknown_name("scaling", &word, names()))
                    }
                    token => Plain::read(reader, token, &mut config.scaling)?,
                }
                Ok(())
            }
            "filter" => Plain::read(reader, token, &mut config.filter),
            "background" => {
                let color = if let Token::Text(text) = &token { Color::parse(text.trim()) } else { None };
                reader.store(token, color, &mut config.background, r##"a colour such as "#203040""##)
            }
            "font" => read_one_or_list::<PathText>(reader, token, fonts),
            "tick_rate" => {
                let rate = token.number().filter(|rate| rate.fract() == 0.0 && TICK_RATES.contains(&(*rate as i32)));
                let expected = format!("a whole number from {} to {}", TICK_RATES.start(), TICK_RATES.end());
                reader.store(token, rate.map(|rate| rate as u32), &mut config.tick_rate, &expected)
            }
            "scene" => {
                PathText::read(reader, token, &mut config.scene)?;
                config.scene.take_if(|scene| scene.trim().is_empty());
                Ok(())
            }
            "actions" => read_actions(reader, token, &mut config.actions),
            "exclude" => read_one_or_list::<PathText>(reader, token, &mut config.exclude),
            "icon" => PathText::read(reader, token, icon),
            "version" => {
                Plain::read(reader, token, version)?;
                *version = version.as_ref().map(|text| text.replace(char::is_control, " ").trim().into());
                Ok(())
            }
            "tiled" => reader.store(token, (word == "exact").then_some(true), has_exact_maps, r#""exact""#),
            "snap" => {
                let choice = ["world", "screen"].contains(&word.as_str()).then_some(word == "screen");
                reader.store(token, choice, snaps_to_screen, r#""world" or "screen""#)
            }
            "interpolate" => Plain::read(reader, token, interpolates),
            "frame_rate" => {
                let rate = token.number().filter(|rate| rate.fract() == 0.0 && (0.0..=1000.0).contains(rate));
                reader.store(token, rate.map(|rate| Some(rate as u32)), frame_rate, "a whole number from 0 to 1000")
            }
            _ => reader.scanner.skip(token),
        }
    }
}

fn is_unsafe_in_folder_name(letter: char) -> bool {
    letter.is_control() || r#"/\:*?"<>|"#.contains(letter)
}

fn is_folder_name(name: &str) -> bool {
    !name.trim_matches(['.', ' ']).is_empty() && !name.contains(is_unsafe_in_folder_name)
}

fn read_size(reader: &mut Reader, token: Token, size: &mut [u32; 2]) -> Scan {
    // As on the command line: "1280x720".
    let token = if let Token::Text(text) = token { Token::Text(text.replace(['x', 'X'], ",").into()) } else { token };
    let (mut sides, faults_before) = ([0; 2], reader.fault_count());
    Size::read(reader, token, &mut sides)?;
    if sides.iter().all(|side| (1..=limits::FRAME_SIDE as i32).contains(side)) {
        *size = sides.map(i32::unsigned_abs);
    } else if reader.fault_count() == faults_before {
        let ([width, height], limit) = (sides, limits::FRAME_SIDE);
        reader.reject(format_args!("the limit for each side is 1 to {limit} pixels, found {width} x {height}"));
    }
    Ok(())
}

fn read_actions(reader: &mut Reader, token: Token, actions: &mut Vec<(String, Vec<String>)>) -> Scan {
    let Token::Object = token else { return reader.mismatch(token, r#"an object such as {"jump": ["space"]}"#) };
    actions.clear();
    let mut names = HashSet::new();
    while let Some(name) = reader.scanner.next_key()? {
        if !names.insert(name.clone()) {
            reader.reject(format_args!("the action '{name}' is given twice"));
        }
        let mut inputs = Vec::new();
        match reader.scanner.token()? {
            token @ (Token::List | Token::Text(_)) => read_one_or_list::<Plain>(reader, token, &mut inputs)?,
            Token::Null => continue,
            token => reader.mismatch(token, format_args!("a list of inputs for '{name}'"))?,
        }
        actions.push((name.into_owned(), inputs));
    }
    Ok(())
}

fn read_one_or_list<C: Codec<String>>(reader: &mut Reader, token: Token, items: &mut Vec<String>) -> Scan {
    if let Token::Text(_) = token {
        *items = vec![String::new()];
        <C as Codec<String>>::read(reader, token, &mut items[0])
    } else {
        // Sound items are kept after a fault elsewhere in the file, so that a draft can be checked further.
        items.clear();
        reader.items(token, |reader, token| {
            let (mut item, faults_before) = (String::new(), reader.fault_count());
            <C as Codec<String>>::read(reader, token, &mut item)?;
            items.extend((reader.fault_count() == faults_before).then_some(item));
            Ok(())
        })
    }
}
