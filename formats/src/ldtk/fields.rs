//! The fields of entities and levels, as custom properties.

use super::Project;
use crate::json::{Node, Read};
use crate::{ImageSource, Properties, Property, sibling_path};

pub(super) struct Fields<'a> {
    pub project: &'a Project,
    /// Where the holder's layer starts in the world, and the side of its cells.
    pub corner: [f64; 2],
    pub grid: i32,
}

fn whole(node: &Node) -> Read<i32> {
    node.whole(i32::MIN..=i32::MAX)
}

fn number(value: f64) -> Property {
    if value.fract() == 0.0 { Property::Int(value as i64) } else { Property::Float(value) }
}

impl Fields<'_> {
    /// One that is not set is left out.
    pub fn of(&self, holder: &Node) -> Read<Properties> {
        let mut properties = Properties::new();
        for field in holder.items("fieldInstances")? {
            let name = field.get("__identifier")?.text()?;
            let value = field.optional("__value", |value| self.value(field.get("__type")?.text()?, value));
            properties.extend(value.map_err(|fault| fault.within("field", name))?.map(|value| (name.into(), value)));
        }
        Ok(properties)
    }

    fn value(&self, kind: &str, value: &Node) -> Read<Property> {
        if let Some(kind) = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>')) {
            // A list in Lua can have no hole.
            let item = |item: &Node| if item.is_null() { Ok(Property::Bool(false)) } else { self.value(kind, item) };
            return value.list()?.iter().map(item).collect::<Read<_>>().map(Property::List);
        }
        let members = |keys: &[&str], read: fn(&Node) -> Read<Property>| {
            keys.iter().map(|&key| Ok((key.to_owned(), read(value.get(key)?)?))).collect::<Read<Properties>>()
        };
        let integer = |node: &Node| whole(node).map(|number| Property::Int(number.into()));
        Ok(match kind {
            "Int" => number(value.number()?),
            "Float" => Property::Float(value.number()?),
            "Bool" => Property::Bool(value.flag()?),
            "Color" => Property::Text(value.color()?.to_string()),
            "FilePath" => Property::Text(sibling_path(&self.project.file, value.text()?)),
            "Point" => {
                let mut point = members(&["cx", "cy"], integer)?;
                for (axis, (cell, key)) in [("cx", "x"), ("cy", "y")].into_iter().enumerate() {
                    let centre = (f64::from(whole(value.get(cell)?)?) + 0.5) * f64::from(self.grid);
                    point.insert(key.into(), number(self.corner[axis] + centre));
                }
                Property::Members(point)
            }
            "Tile" => {
                let mut tile = members(&["tilesetUid", "x", "y", "w", "h"], integer)?;
                if let Some(Ok(sheet)) = self.project.tilesets.get(&whole(value.get("tilesetUid")?)?)
                    && let ImageSource::File(image) = &sheet.image
                {
                    tile.insert("image".into(), Property::Text(sibling_path(&self.project.file, image)));
                }
                Property::Members(tile)
            }
            "EntityRef" => {
                let text = |node: &Node| node.text().map(|text| Property::Text(text.into()));
                Property::Members(members(&["entityIid", "layerIid", "levelIid", "worldIid"], text)?)
            }
            // Strings, and the values of enums.
            _ => Property::Text(value.text()?.into()),
        })
    }
}
