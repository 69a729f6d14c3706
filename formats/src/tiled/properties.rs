//! Classes and custom properties, and the `collision` property, which the engine acts on.

use std::sync::Arc;

use super::element::{Element, color, flag, whole};
use crate::{CollisionType, Custom, Fault, Named, Properties, Property, sibling_path, unknown_name};

const COLLISION: &str = "collision";
const ONE_WAY: &str = "one_way";

pub(super) fn read_custom(element: &Element) -> Result<Arc<Custom>, Fault> {
    // Only Tiled 1.9 calls the class of an object or tile by that name.
    let old_class = element.filled("type").filter(|_| element.name == "object" || element.name == "tile");
    let class = element.filled("class").or(old_class).map(Into::into);
    Ok(Arc::new(Custom { class, properties: members(element)? }))
}

fn members(holder: &Element) -> Result<Properties, Fault> {
    let properties = holder.all("properties").flat_map(|list| list.all("property"));
    let name =
        |property: &Element| property.get("name").map(String::from).ok_or_else(|| property.fault("name is missing"));
    properties.map(|property| Ok((name(property)?, value(property)?))).collect()
}

fn value(property: &Element) -> Result<Property, Fault> {
    let text = property.get("value").unwrap_or(&property.text);
    let trimmed = text.trim();
    let (value, expected) = match property.filled("type").or(property.get("impliedtype")).unwrap_or_default() {
        "bool" => (flag(trimmed).map(Property::Bool), "true or false"),
        "int" | "object" => (whole(trimmed).map(Property::Int), "a whole number"),
        "float" => (trimmed.parse().ok().filter(|real: &f64| real.is_finite()).map(Property::Float), "a number"),
        "color" if !trimmed.is_empty() => (color(trimmed).map(|color| Property::Text(color.to_string())), "a colour"),
        "file" if !trimmed.is_empty() => return Ok(Property::Text(sibling_path(&property.file, text))),
        "class" => return members(property).map(Property::Members),
        "list" => return property.all("item").map(value).collect::<Result<_, _>>().map(Property::List),
        _ => return Ok(Property::Text(text.into())),
    };
    value.ok_or_else(|| property.mismatch("value", expected, text))
}

/// `own`, with whatever it lacks taken from `base`.
pub(super) fn inherit(own: &Arc<Custom>, base: &Arc<Custom>) -> Arc<Custom> {
    if **own == Custom::default() {
        return base.clone();
    }
    let mut properties = base.properties.clone();
    overlay(&mut properties, &own.properties);
    Arc::new(Custom { class: own.class.clone().or_else(|| base.class.clone()), properties })
}

fn overlay(base: &mut Properties, own: &Properties) {
    for (name, value) in own {
        match (base.get_mut(name), value) {
            (Some(Property::Members(base)), Property::Members(own)) => overlay(base, own),
            _ => drop(base.insert(name.clone(), value.clone())),
        }
    }
}

/// A value of the `collision` property.
#[derive(Clone, Copy, Default)]
pub(super) struct Collision {
    pub kind: CollisionType,
    pub one_way: bool,
}

impl From<CollisionType> for Collision {
    fn from(kind: CollisionType) -> Self {
        Self { kind, one_way: false }
    }
}

/// What the `collision` property says, if there is one. The error is a warning.
pub(super) fn collision(custom: &Custom) -> Result<Option<Collision>, String> {
    let solid_if = |is_solid| if is_solid { CollisionType::Blocking } else { CollisionType::None };
    let Some(value) = custom.properties.get(COLLISION) else { return Ok(None) };
    let found = match value {
        Property::Bool(is_solid) => Ok(solid_if(*is_solid)),
        Property::Int(number @ (0 | 1)) => Ok(solid_if(*number == 1)),
        Property::Text(text) => {
            let text = text.trim().to_lowercase();
            if text == ONE_WAY {
                return Ok(Some(Collision { kind: CollisionType::Blocking, one_way: true }));
            }
            let names = CollisionType::ALL.iter().map(|kind| kind.name()).chain([ONE_WAY]);
            let kind = flag(&text).map(solid_if).or_else(|| CollisionType::from_name(&text).ok());
            kind.ok_or_else(|| unknown_name("collision type", &text, names))
        }
        _ => Err("expected true, false, blocking, one_way, trigger or none".into()),
    };
    found.map(|kind| Some(kind.into())).map_err(|why| format!("the {COLLISION} property is ignored: {why}"))
}
