//! Checks a game's scripts, settings and definitions without running any of it.

mod literals;

use crate::vm::Vm;
use crate::{behaviours, sandbox};
use gondwana_formats::{Fault, GameConfig, GameFiles, Manifest, Named, is_refused_by_windows, nearest_name};
use gondwana_runtime::input::Button;
use gondwana_runtime::{Findings, ScriptNames, Survey};
use literals::{Asked, Lexed};
use std::rc::Rc;
use std::sync::Arc;

/// Every fault and warning in a game's files.
pub fn check_game(files: &Arc<GameFiles>) -> Findings {
    let mut paths = files.all_files();
    paths.retain(|path| path.to_ascii_lowercase().ends_with(".lua"));
    let texts: Vec<_> = paths.iter().map(|path| read_script(files, path)).collect();
    let sources: Vec<_> = texts.iter().map(|text| Lexed::new(text.as_deref().unwrap_or_default())).collect();
    let mut made = ScriptNames::default();
    sources.iter().for_each(|source| source.add_names_made(&mut made));
    let mut survey = Survey::of(files.clone(), made);
    check_config(files, &mut survey);
    check_names(files, &mut survey.findings);

    let vm = Vm::new(Rc::new(()));
    let has_own_modules = sources.iter().any(Lexed::uses_package);
    let mut declared = behaviours::Declared::new();
    for ((path, text), source) in paths.iter().zip(&texts).zip(&sources) {
        let plain =
            text.as_ref().map_err(|fault| vec![fault.clone()]).and_then(|text| behaviours::translate(path, text));
        match plain.and_then(|plain| compile(&vm, path, &plain.text).map(|()| plain).map_err(|fault| vec![fault])) {
            Ok(plain) => {
                plain.warnings.into_iter().for_each(|warning| survey.findings.warn(warning));
                declared.insert(path.clone(), plain.fields);
            }
            Err(faults) => {
                faults.into_iter().for_each(|fault| survey.findings.fault(fault));
                continue;
            }
        }
        text.iter().filter_map(|text| stray_bytes(path, text)).for_each(|warning| survey.findings.warn(warning));
        for (asked, name, line) in source.names_asked_for() {
            let missing = match asked {
                Asked::Module if has_own_modules => None,
                Asked::Module => missing_module(files, &paths, name),
                Asked::Sheet => survey.missing_sheet(name),
                Asked::Image => survey.missing_image(name),
                Asked::Sound => survey.missing_sound(name),
                Asked::Font => survey.missing_font(name),
                Asked::Scene => survey.missing_scene(name),
            };
            // Only a warning, since the call may never run, or be meant to fail.
            match missing.map(|message| Fault::new(path, message).at_line(line)) {
                Some(warning) if !matches!(asked, Asked::Module) && files.leaves_game(name) => {
                    survey.findings.warn_of_leaving(warning)
                }
                Some(warning) => survey.findings.warn(warning),
                None => {}
            }
        }
    }
    behaviours::check_definitions(files, &declared, &mut survey);
    survey.finish()
}

/// A bundle can hold any name, but the game's folder could not be copied to Windows.
fn check_names(files: &GameFiles, findings: &mut Findings) {
    for path in files.all_files() {
        if let Some(name) = path.split('/').find(|name| is_refused_by_windows(name)) {
            findings.warn(Fault::new(&path, format!("Windows allows no file or folder named '{name}'; rename it")));
        }
    }
}

/// A message that starts with `name:line:`, as a fault in `path`.
fn placed(path: &str, name: &str, message: &str) -> Fault {
    let parts = message.strip_prefix(name).and_then(|rest| rest.strip_prefix(':')?.split_once(": "));
    match parts.and_then(|(line, rest)| Some((line.parse::<u32>().ok()?, rest))) {
        Some((line, rest)) => Fault::new(path, rest).at_line(line),
        None => Fault::new(path, message),
    }
}

fn read_script(files: &GameFiles, path: &str) -> Result<Vec<u8>, Fault> {
    let source = files.read(path)?;
    sandbox::lua_text(path, &source).map(Vec::from).map_err(|error| placed(path, path, error.message()))
}

fn compile(vm: &Vm, path: &str, text: &[u8]) -> Result<(), Fault> {
    // Not under its path, which Lua would shorten.
    let compiled = vm.lua().scope(|lua| lua.load(text, "=script", None).map(drop));
    compiled.map_err(|error| placed(path, "script", error.message()))
}

fn stray_bytes(path: &str, text: &[u8]) -> Option<Fault> {
    let sound = &text[..str::from_utf8(text).err()?.valid_up_to()];
    let line = sound.iter().filter(|&&byte| byte == b'\n').count() as u32 + 1;
    Some(Fault::new(path, "this line is not UTF-8, so its text would not show; save the file as UTF-8").at_line(line))
}

fn missing_module(files: &GameFiles, scripts: &[String], name: &str) -> Option<String> {
    let stem = name.strip_prefix("./").unwrap_or(name).replace('.', "/");
    let is_found = [".lua", "/init.lua"].iter().any(|ending| files.exists(&format!("{stem}{ending}")));
    if is_found || sandbox::LIBRARIES.contains(&name) {
        return None;
    }
    let modules =
        scripts.iter().map(|path| path[..path.len() - ".lua".len()].trim_end_matches("/init").replace('/', "."));
    let hint = nearest_name(name, modules).map(|nearest| format!("; did you mean '{nearest}'?"));
    Some(format!("unknown module '{name}'{}", hint.unwrap_or_default()))
}

fn check_config(files: &GameFiles, survey: &mut Survey) {
    let mut warnings = Vec::new();
    let (Manifest { config, fonts, icon, .. }, validity) = Manifest::load_draft(files, &mut warnings);
    warnings.into_iter().for_each(|warning| survey.findings.warn(warning));
    validity.err().into_iter().flatten().for_each(|fault| survey.findings.fault(fault));
    for (action, keys) in &config.actions {
        for message in keys.iter().filter_map(|key| Button::from_name(key).err()) {
            survey.findings.fault(GameConfig::fault_in(files, &format!("actions.{action}"), &message));
        }
    }
    for message in fonts.iter().filter_map(|path| survey.missing_font(path)).collect::<Vec<_>>() {
        survey.findings.fault(GameConfig::fault_in(files, "font", &message));
    }
    if let Some(message) = icon.and_then(|path| survey.missing_image(&path)) {
        survey.findings.fault(GameConfig::fault_in(files, "icon", &message));
    }
    if is_refused_by_windows(&config.identity) {
        let message = format!("Windows allows no folder named '{}', so saves there go to another", config.identity);
        survey.findings.warn(GameConfig::fault_in(files, "identity", &message));
    }
    if let Some(message) = config.scene.and_then(|scene| survey.missing_scene(&scene)) {
        survey.findings.fault(GameConfig::fault_in(files, "scene", &message));
    }
}
