//! The keys that we add to a GSPR entry for behaviours. Each is written only when it says something.

use std::sync::Arc;

use serde_json::Value;

use crate::json::{Codec, PathText, Plain, Reader, Scan, Token, Writer, record};
use crate::{BehaviourDef, EntityDef, PictureDef, Properties, Property, SpriteDef};

macro_rules! entity_keys {
    ($($codec:ident => $field:ident as $by:ty;)+) => {$(
        pub(super) struct $codec;

        impl Codec<SpriteDef> for $codec {
            fn read(reader: &mut Reader, token: Token, sprite: &mut SpriteDef) -> Scan {
                let entity = Arc::make_mut(sprite.extra.entity.get_or_insert_default());
                <$by>::read(reader, token, &mut entity.$field)?;
                sprite.extra.entity.take_if(|entity| **entity == EntityDef::default());
                Ok(())
            }

            fn write(writer: &mut Writer, sprite: &SpriteDef) {
                sprite.entity().into_iter().for_each(|entity| <$by>::write(writer, &entity.$field));
            }

            fn is_absent(sprite: &SpriteDef) -> bool {
                sprite.entity().is_none_or(|entity| entity.$field == EntityDef::default().$field)
            }
        }
    )+};
}

entity_keys! {
    Behaviours => behaviours as PathOrRecord;
    Pictures => pictures as Plain;
    Facing => facing as Plain;
    Elevation => elevation as Plain;
}

/// It stays among the unknown keys, so that whatever a file has there is written back whole.
pub(crate) const DATA: &str = "Data";

impl SpriteDef {
    /// What its `data` starts as, if it has a `Data` object.
    #[doc(hidden)]
    pub fn data(&self) -> Option<Properties> {
        if let Property::Members(members) = property_of(self.written_data()?.clone())? { Some(members) } else { None }
    }

    /// Its `Data` as the file has it.
    #[doc(hidden)]
    pub fn written_data(&self) -> Option<&Value> {
        let mut keys = self.extra.unknown.as_ref()?.get("")?.iter();
        keys.find(|(key, _)| key.eq_ignore_ascii_case(DATA)).map(|(_, value)| value)
    }

    #[doc(hidden)]
    pub fn set_data(&mut self, data: Option<Value>) {
        let unknown = self.extra.unknown.get_or_insert_default();
        let keys = unknown.entry(String::new()).or_default();
        match (keys.iter().position(|(key, _)| key.eq_ignore_ascii_case(DATA)), data) {
            (Some(place), Some(data)) => keys[place].1 = data,
            (Some(place), None) => drop(keys.remove(place)),
            (None, data) => keys.extend(data.map(|data| (DATA.into(), data))),
        }
        unknown.retain(|_, keys| !keys.is_empty());
        self.extra.unknown.take_if(|unknown| unknown.is_empty());
    }
}

record!(Plain for BehaviourDef {
    "Script" => .script as PathText,
    "Fields" => .fields as Fields,
});

record!(Plain for PictureDef {
    "Textures" => .textures as PathText,
    "SideCount" => .side_count,
    "Color" => .color as Numbers,
    "Offset" => .offset as Numbers,
    "IsActive" => .is_active,
    "IsStatic" => .is_static,
    "MirrorSides" => .mirror_sides,
    "Cutout" => .cutout,
});

/// A behaviour with no fields may be just its script's path.
struct PathOrRecord;

impl Codec<BehaviourDef> for PathOrRecord {
    fn read(reader: &mut Reader, token: Token, behaviour: &mut BehaviourDef) -> Scan {
        match token {
            Token::Text(_) => PathText::read(reader, token, &mut behaviour.script),
            _ => Plain::read(reader, token, behaviour),
        }
    }

    fn write(writer: &mut Writer, behaviour: &BehaviourDef) {
        Plain::write(writer, behaviour);
    }
}

struct Numbers;

impl<const N: usize> Codec<[f64; N]> for Numbers {
    fn read(reader: &mut Reader, token: Token, numbers: &mut [f64; N]) -> Scan {
        let (mut list, faults) = (Vec::<f64>::new(), reader.fault_count());
        Plain::read(reader, token, &mut list)?;
        match list[..].try_into() {
            Ok(read) => *numbers = read,
            // After a fault, a list keeps no items.
            Err(_) if faults + reader.fault_count() > 0 => {}
            Err(_) => reader.reject(format_args!("expected a list of {N} numbers, found {}", list.len())),
        }
        Ok(())
    }

    fn write(writer: &mut Writer, numbers: &[f64; N]) {
        writer.list(numbers, <Plain as Codec<f64>>::write);
    }
}

/// An object whose keys are the script's own, so their letter case counts.
struct Fields;

impl Codec<Properties> for Fields {
    fn read(reader: &mut Reader, token: Token, fields: &mut Properties) -> Scan {
        let Token::Object = token else { return reader.mismatch(token, "an object") };
        if let Some(Property::Members(members)) = property_of(reader.any_value(token)?) {
            *fields = members;
        }
        Ok(())
    }

    fn write(writer: &mut Writer, fields: &Properties) {
        writer.any_value(&object_of(fields));
    }

    fn is_absent(fields: &Properties) -> bool {
        fields.is_empty()
    }
}

pub fn property_of(value: Value) -> Option<Property> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(truth) => Property::Bool(truth),
        Value::Number(number) => number.as_i64().map(Property::Int).or(number.as_f64().map(Property::Float))?,
        Value::String(text) => Property::Text(text),
        Value::Array(items) => Property::List(items.into_iter().filter_map(property_of).collect()),
        Value::Object(members) => {
            Property::Members(members.into_iter().filter_map(|(key, value)| Some((key, property_of(value)?))).collect())
        }
    })
}

fn object_of(members: &Properties) -> Value {
    members.iter().map(|(key, member)| (key.clone(), value_of(member))).collect()
}

pub fn value_of(property: &Property) -> Value {
    match property {
        Property::Bool(truth) => (*truth).into(),
        Property::Int(number) => (*number).into(),
        Property::Float(number) => (*number).into(),
        Property::Text(text) => text.as_str().into(),
        Property::List(items) => items.iter().map(value_of).collect(),
        Property::Members(members) => object_of(members),
    }
}
