//! Opens the game that the command line names, and makes engines for it.

use crate::arguments::{EngineSettings, GamePath};
use crate::messages::report;
use crate::recording::Setup;
use crate::renderers::Renderers;
use crate::templates;
use anyhow::{Result, bail};
use gondwana_formats::{Catalog, GameConfig, GameFiles, SaveFolder};
use gondwana_scripting::{Engine, EngineOptions, Main};
use std::path::PathBuf;
use std::sync::Arc;

const FONT: &[u8] = include_bytes!("../assets/fonts/DejaVuSans.ttf");
const VIEWER: &str = include_str!("../assets/viewer.lua");
const MAIN_SCRIPT: &str = "main.lua";

pub struct Game {
    files: Arc<GameFiles>,
    config: GameConfig,
    main: Main,
    settings: EngineSettings,
    /// With none, each engine saves to a scratch folder.
    save_dir: Option<PathBuf>,
}

impl Game {
    /// With no path, the built-in demo.
    pub fn open(path: Option<&GamePath>, settings: &EngineSettings) -> Result<Self> {
        let files = Self::open_files(path, settings.password.text())?;
        let mut warnings = Vec::new();
        let config = GameConfig::load(&files, &mut warnings);
        warnings.iter().for_each(report);
        let mut config = config?;
        if let Some(size) = settings.size {
            config.size = size;
        }
        let main = match path {
            Some(GamePath::Script { file, .. }) => Main::Script(file.clone()),
            Some(GamePath::Scene { file, .. }) => {
                config.scene = Some(file.clone());
                Main::None
            }
            _ if files.exists(MAIN_SCRIPT) => Main::Script(MAIN_SCRIPT.into()),
            _ => Main::None,
        };
        Ok(Self { files: Arc::new(files), config, main, settings: settings.clone(), save_dir: None })
    }

    pub fn open_files(path: Option<&GamePath>, password: Option<&str>) -> Result<GameFiles> {
        let files = match path {
            None => {
                let files = templates::files_of(templates::DEMO).filter(|(path, _)| !path.starts_with("tests/"));
                GameFiles::embedded(templates::DEMO, files)
            }
            Some(GamePath::Folder(folder) | GamePath::Script { folder, .. }) => GameFiles::folder(folder)?,
            Some(GamePath::Scene { folder, .. }) => GameFiles::unconfined(folder)?,
            Some(GamePath::Bundle(file)) => GameFiles::bundle(file, password)?,
        };
        Ok(files.with_password(password))
    }

    pub fn files(&self) -> &GameFiles {
        &self.files
    }

    pub fn config(&self) -> &GameConfig {
        &self.config
    }

    /// Has engines keep their saves in `folder`, or else in the player's own.
    pub fn save_to(&mut self, folder: Option<PathBuf>) {
        let usual = || dirs::data_dir().unwrap_or_default().join("gondwana").join(&self.config.identity);
        self.save_dir = Some(folder.unwrap_or_else(usual));
    }

    /// What an engine made with `default_seed` starts from.
    pub fn setup(&self, default_seed: u64) -> Setup {
        let (seed, args) = (self.settings.seed.unwrap_or(default_seed), self.settings.args.clone());
        Setup { seed, args, size: self.config.size, tick_rate: self.config.tick_rate }
    }

    pub fn set_setup(&mut self, Setup { seed, args, size, tick_rate }: Setup) {
        (self.settings.seed, self.settings.args, self.settings.size) = (Some(seed), args, Some(size));
        (self.config.size, self.config.tick_rate) = (size, tick_rate);
    }

    pub fn has_script(&self) -> bool {
        !matches!(self.main, Main::None)
    }

    /// Makes the scene viewer the main script. Unless `framed`, it leaves the camera and zoom at their defaults.
    pub fn view_scene(&mut self, framed: bool) -> Result<()> {
        let scene = match self.config.scene.take() {
            Some(scene) => scene,
            None => self.only_scene()?,
        };
        self.main = Main::BuiltIn { name: "viewer", source: VIEWER };
        self.settings.args = [scene].into_iter().chain(framed.then(|| "framed".into())).collect();
        Ok(())
    }

    fn only_scene(&self) -> Result<String> {
        let game = self.files.name();
        let mut catalog = Catalog::new(self.files.clone());
        let mut scenes = catalog.scene_names();
        scenes.extend(catalog.map_files());
        if scenes.is_empty() {
            // A file too broken to give a name is opened by its path, so that its fault is shown.
            scenes.extend(self.files.all_files().into_iter().find(|path| path.to_ascii_lowercase().ends_with(".gscn")));
        }
        match &scenes[..] {
            [] => bail!("{game}: nothing to run: there is no {MAIN_SCRIPT} and no .gscn scene or Tiled map"),
            [scene] => Ok(scene.clone()),
            scenes => bail!(
                "{game}: there is no {MAIN_SCRIPT}, and several scenes to view ({}); \
                 give one's file, or set \"scene\" in game.json",
                scenes.join(", ")
            ),
        }
    }

    /// An engine that has not started. `--seed` wins over `default_seed`.
    pub fn new_engine(&self, default_seed: u64, renderers: &Renderers) -> Result<Engine> {
        let options = EngineOptions {
            files: self.files.clone(),
            config: self.config.clone(),
            main: self.main.clone(),
            seed: self.settings.seed.unwrap_or(default_seed),
            args: self.settings.args.clone(),
            font: FONT,
            script_timeout: Some(self.settings.script_timeout).filter(|timeout| !timeout.is_zero()),
            on_stuck: |message| {
                report(message);
                std::process::exit(1)
            },
        };
        let engine = Engine::new(options, renderers.new_backbuffer())?;
        *engine.saves() = self.save_dir.clone().map(SaveFolder::at).unwrap_or_default();
        Ok(engine)
    }
}
