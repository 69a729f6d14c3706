//! Classes and custom properties, and the `collision` property, which the engine acts on.

use std::sync::Arc;

use super::classes::Classes;
use super::element::{Element, color, flag, whole};
use crate::{CollisionType, Custom, Fault, Named, Properties, Property, sibling_path, unknown_name};

const COLLISION: &str = "collision";
const ONE_WAY: &str = "one_way";

/// What an element has, with the defaults of its class if that is for this `kind` of thing.
pub(super) fn read_complete(element: &Element, kind: &str, classes: &Classes) -> Result<Arc<Custom>, Fault> {
    classes.complete(&read_custom(element, classes)?, &[kind]).map_err(|why| element.fault(why))
}

/// Only what is written on the element.
pub(super) fn read_custom(element: &Element, classes: &Classes) -> Result<Arc<Custom>, Fault> {
    // Only Tiled 1.9 calls the class of an object or tile by that name.
    let old_class = element.filled("type").filter(|_| element.name == "object" || element.name == "tile");
    let class = element.filled("class").or(old_class).map(Into::into);
    Ok(Arc::new(Custom { class, properties: members(element, "", classes)? }))
}

fn members(holder: &Element, class: &str, classes: &Classes) -> Result<Properties, Fault> {
    let properties = holder.all("properties").flat_map(|list| list.all("property"));
    let read = |property: &Element| {
        let name = property.get("name").ok_or_else(|| property.fault("name is missing"))?;
        // A value from before the member's type was changed keeps its own.
        let as_declared = classes.type_of_member(class, name).map(|declared| value(property, Some(declared), classes));
        let read = as_declared.filter(|read| read.is_ok() || property.get("impliedtype") == Some("class"));
        Ok((name.to_owned(), read.unwrap_or_else(|| value(property, None, classes))?))
    };
    properties.map(read).collect()
}

/// `declared` is the type and the class that a project gives it.
pub(super) fn value(property: &Element, declared: Option<&[String; 2]>, classes: &Classes) -> Result<Property, Fault> {
    let text = property.get("value").unwrap_or(&property.text);
    let trimmed = text.trim();
    let implied = property.get("impliedtype");
    let fits = |kind: &str| ["class", "list"].iter().all(|&holder| (kind == holder) == (implied == Some(holder)));
    let declared = declared.filter(|[kind, _]| implied.is_some() && fits(kind));
    let kind = property.filled("type").or(declared.map(|[kind, _]| kind.as_str())).or(implied);
    let (value, expected) = match kind.unwrap_or_default() {
        "bool" => (flag(trimmed).map(Property::Bool), "true or false"),
        "int" | "object" => (whole(trimmed).map(Property::Int), "a whole number"),
        "float" => (trimmed.parse().ok().filter(|real: &f64| real.is_finite()).map(Property::Float), "a number"),
        "color" if !trimmed.is_empty() => (color(trimmed).map(|color| Property::Text(color.to_string())), "a colour"),
        "file" if !trimmed.is_empty() => return Ok(Property::Text(sibling_path(&property.file, text))),
        "class" => {
            let class = property.get("propertytype").or(property.get("propertyType"));
            let class = class.or(declared.map(|[_, class]| class.as_str())).unwrap_or_default();
            let mut all = classes.defaults_of(class).map_err(|why| property.fault(why))?;
            overlay(&mut all, &members(property, class, classes)?);
            return Ok(Property::Members(all));
        }
        "list" => {
            return property
                .all("item")
                .map(|item| value(item, None, classes))
                .collect::<Result<_, _>>()
                .map(Property::List);
        }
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
