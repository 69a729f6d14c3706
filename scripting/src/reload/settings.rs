//! Reloads `game.json`. Only the keys that were edited change, so what the game has set since stays.

use super::{CONFIG_FILE, Live};
use crate::bind::Call;
use crate::vm::Result;
use gondwana_formats::Manifest;
use gondwana_runtime::input::InputState;

/// Says whether anything changed.
pub(super) fn reload(call: Call, live: &Live, notices: &mut Vec<String>) -> Result<bool> {
    let files = &call.game.files;
    if !files.read(CONFIG_FILE).is_ok_and(|bytes| !bytes.trim_ascii().is_empty()) {
        return Ok(false);
    }
    let mut warnings = Vec::new();
    let manifest = Manifest::load(files, &mut warnings).map_err(|faults| faults.to_string())?;
    bind_actions(&mut InputState::default(), &manifest.config.actions)?;
    if manifest.fonts != live.manifest.borrow().fonts {
        set_fonts(call, &manifest.fonts)?;
    }
    notices.extend(warnings.iter().map(ToString::to_string));
    crate::framing::apply_manifest(call, &manifest);
    let before = live.manifest.replace(manifest.clone());
    let (old, new) = (&before.config, &manifest.config);

    let mut input = call.game.input.borrow_mut();
    for (action, _) in old.actions.iter().filter(|(action, _)| !new.actions.iter().any(|(kept, _)| kept == action)) {
        // A key that it hid comes back. Any other name stays known, since a script may still ask for it.
        input.bind(action, std::slice::from_ref(action)).or_else(|_| input.bind(action, &[]))?;
    }
    bind_actions(&mut input, new.actions.iter().filter(|action| !old.actions.contains(action)))?;
    if new.title != old.title {
        call.game.window.borrow_mut().title.clone_from(&new.title);
    }
    if new.background != old.background {
        call.world().background = new.background;
    }
    if new.filter != old.filter {
        call.world().filter = new.filter;
    }

    let first = &live.first_config;
    let fixed = [
        ("size", new.size == first.size),
        ("tick_rate", new.tick_rate == first.tick_rate),
        ("scene", new.scene == first.scene),
    ];
    let edited = fixed.iter().filter(|(_, is_unchanged)| !is_unchanged);
    notices.extend(edited.map(|(key, _)| format!("{CONFIG_FILE}: a restart is needed for the edit to '{key}'")));
    Ok(manifest != before)
}

pub(crate) fn set_fonts(call: Call, paths: &[String]) -> Result<()> {
    let list = call.world().font_list(paths).map_err(|message| format!("{CONFIG_FILE}: font: {message}"))?;
    call.world().set_default_fonts(list);
    Ok(())
}

pub(crate) fn bind_actions<'a>(
    input: &mut InputState,
    actions: impl IntoIterator<Item = &'a (String, Vec<String>)>,
) -> Result<()> {
    for (action, names) in actions {
        input.bind(action, names).map_err(|message| format!("{CONFIG_FILE}: actions.{action}: {message}"))?;
    }
    Ok(())
}
