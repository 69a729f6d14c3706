//! The widgets' stubs against the classes in `lua/ui/kinds/`.

use super::agreement::{Comparison, stub_name_of};
use crate::api::ui::{WIDGET_KINDS, call_ui};
use crate::bind::{Call, FromLua};
use crate::built_in;
use crate::vm::Result;

pub(super) fn compare_widgets(comparison: &mut Comparison, call: Call) -> Result<()> {
    for kind in WIDGET_KINDS {
        let (class, name) = (call_ui(call, "class", kind)?, stub_name_of(kind).replace("gw.", "gw.ui."));
        let names = |list| Vec::<String>::from_lua(class.get(list));
        comparison.members(&name, "member", &names("member_names")?);
        comparison.members(&format!("{name}Options"), "option", &names("option_names")?);
        comparison.events(&name, &names("events")?.iter().map(String::as_str).collect::<Vec<_>>());
    }
    let mut theme_keys = Vec::new();
    built_in::require(call.lua, "ui.theme")?.get("checks").for_each(|key, _| {
        theme_keys.push(String::from_lua(key)?);
        Ok(())
    })?;
    comparison.members("gw.ui.Theme", "key", &theme_keys);
    Ok(())
}
