//! Holds what definition files say about behaviours to the scripts that they name.

use super::fields::{Field, FieldType};
use super::scripts::script_file;
use gondwana_formats::{BehaviourDef, Fault, GameFiles, Located, Property, nearest_name, unknown_name};
use gondwana_runtime::Survey;
use std::collections::BTreeMap;

/// The fields of each script that compiles, by its path.
pub(crate) type Declared = BTreeMap<String, Vec<Field>>;

/// The public fields of the script that a definition names. None of it is run.
pub fn declared_fields(files: &GameFiles, script: &str) -> Result<Vec<Field>, String> {
    let path = script_file(files, script)?;
    let source = files.read(&path).map_err(|fault| fault.to_string())?;
    let text = crate::sandbox::lua_text(&path, &source).map_err(|error| error.to_string())?;
    let first_fault = |faults: Vec<Fault>| faults.first().map(Fault::to_string).unwrap_or_default();
    Ok(super::translate(&path, text).map_err(first_fault)?.fields)
}

pub(crate) fn check_definitions(files: &GameFiles, declared: &Declared, survey: &mut Survey) {
    for Located { file, def: group } in survey.sprite_groups() {
        for (sprite, entity) in group.sprites.iter().filter_map(|sprite| Some((sprite, sprite.entity()?))) {
            let subject = sprite.name.as_ref().map_or("a sprite".into(), |name| format!("sprite '{name}'"));
            let placed = |message| Fault::new(&file, format!("{subject}: {message}")).at_line(sprite.extra.line());
            for behaviour in &entity.behaviours {
                for (message, is_warning) in findings(files, declared, behaviour, sprite.map().is_some()) {
                    if is_warning {
                        survey.findings.warn(placed(message))
                    } else {
                        survey.findings.fault(placed(message))
                    }
                }
            }
            for texture in entity.pictures.iter().flat_map(|picture| &picture.textures).filter(|path| !path.is_empty())
            {
                survey.missing_image(texture).into_iter().for_each(|message| survey.findings.fault(placed(message)));
            }
        }
    }
}

/// Each says whether it is only a warning.
fn findings(files: &GameFiles, declared: &Declared, behaviour: &BehaviourDef, is_tiled: bool) -> Vec<(String, bool)> {
    let path = match script_file(files, &behaviour.script) {
        Ok(path) => path,
        // A blank one has been reported.
        Err(message) => return Vec::from_iter((!behaviour.script.trim().is_empty()).then_some((message, false))),
    };
    let Some(fields) = declared.get(&path) else { return Vec::new() };
    let names = || fields.iter().map(|field| &field.name);
    let check = |(name, value): (&String, &Property)| match fields.iter().find(|field| field.name == *name) {
        Some(Field { kind: FieldType::Reference(_), .. }) if !is_tiled && matches!(value, Property::Int(_)) => Some((
            format!("field '{name}' of {path}: only a Tiled map numbers its objects; give a sprite's name"),
            true,
        )),
        Some(field) => Some((format!("field '{name}' of {path}: {}", field.kind.accept(value).err()?), false)),
        // An object may have properties for other uses, so only a likely slip is worth a word.
        None if is_tiled && nearest_name(name, names()).is_none() => None,
        None => Some((format!("{path}: {}", unknown_name("public field", name, names())), true)),
    };
    behaviour.fields.iter().filter_map(check).collect()
}
