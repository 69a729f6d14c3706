//! The types of `public` fields, and the values that each takes from a file or a script.

use gondwana_formats::{Color, Property, unknown_name};

#[derive(Clone, Debug, PartialEq)]
pub enum FieldType {
    Number,
    Integer,
    Bool,
    Text,
    Path,
    Vector(usize),
    Enum(Vec<String>),
    Key,
    /// An entity, or the script or component of this type that it has.
    Reference(&'static str),
    /// Something of the 3D engine that these scripts come from.
    Meaningless,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    /// As the script spells it.
    pub type_name: String,
    pub kind: FieldType,
    /// As the script spells it, or empty if it gives none.
    pub default: String,
}

const TYPES: [(&str, FieldType); 28] = [
    ("number", FieldType::Number),
    ("float", FieldType::Number),
    ("int", FieldType::Integer),
    ("integer", FieldType::Integer),
    ("bool", FieldType::Bool),
    ("boolean", FieldType::Bool),
    ("string", FieldType::Text),
    ("Vector2", FieldType::Vector(2)),
    ("Vector3", FieldType::Vector(3)),
    ("Vector4", FieldType::Vector(4)),
    ("Key", FieldType::Key),
    ("Entity", FieldType::Reference("Entity")),
    ("Behaviour", FieldType::Reference("Script")),
    ("Script", FieldType::Reference("Script")),
    ("Transform", FieldType::Reference("Transform")),
    ("Sprite", FieldType::Reference("Sprite")),
    ("Flipbook", FieldType::Reference("Flipbook")),
    ("Rigidbody", FieldType::Reference("Rigidbody")),
    ("Collider", FieldType::Reference("Collider")),
    ("AudioSource", FieldType::Reference("AudioSource")),
    ("Asset", FieldType::Path),
    ("Texture", FieldType::Path),
    ("FlipbookAsset", FieldType::Path),
    ("Sector", FieldType::Meaningless),
    ("Wall", FieldType::Meaningless),
    ("Camera", FieldType::Meaningless),
    ("Model", FieldType::Meaningless),
    ("PlayerController", FieldType::Meaningless),
];

const NAMED_KEYS: [(&str, &str); 15] = [
    ("Space", "space"),
    ("Escape", "escape"),
    ("Enter", "enter"),
    ("Tab", "tab"),
    ("Backspace", "backspace"),
    ("Left", "left"),
    ("Right", "right"),
    ("Up", "up"),
    ("Down", "down"),
    ("LShift", "left_shift"),
    ("RShift", "right_shift"),
    ("LCtrl", "left_ctrl"),
    ("RCtrl", "right_ctrl"),
    ("LAlt", "left_alt"),
    ("RAlt", "right_alt"),
];

/// Each member of `Key` with its name in `gw.input`. A key's value is its place here, from 1.
pub fn key_names() -> impl Iterator<Item = (String, String)> {
    let letters = ('A'..='Z').map(|letter| (letter.to_string(), letter.to_ascii_lowercase().to_string()));
    let digits = (0..10).map(|digit| (format!("Alpha{digit}"), digit.to_string()));
    letters.chain(digits).chain(NAMED_KEYS.map(|(name, button)| (name.to_owned(), button.to_owned())))
}

impl FieldType {
    pub(super) fn named(name: &str) -> Result<Self, String> {
        let found = TYPES.into_iter().find(|&(known, _)| known == name).map(|(_, kind)| kind);
        found.ok_or_else(|| unknown_name("field type", name, TYPES.map(|(known, _)| known).into_iter().chain(["enum"])))
    }

    /// What the Lua side knows it by.
    pub(super) fn tag(&self) -> &'static str {
        match self {
            Self::Enum(_) => "enum",
            Self::Reference(name) => name,
            _ => TYPES.into_iter().find(|(_, kind)| kind == self).map_or("", |(name, _)| name),
        }
    }

    /// The value of a field with no default, as Lua source.
    pub(super) fn zero(&self) -> String {
        match self {
            Self::Number | Self::Integer | Self::Enum(_) => "0".into(),
            Self::Bool => "false".into(),
            Self::Text | Self::Path => r#""""#.into(),
            Self::Vector(size) => format!("Vector{size}()"),
            Self::Key | Self::Reference(_) | Self::Meaningless => "nil".into(),
        }
    }

    /// What a default may be, in words.
    pub(super) fn literal(&self) -> String {
        match self {
            Self::Vector(size) => format!("Vector{size}(...) of {size} numbers"),
            Self::Key => "a key, such as Key.E".into(),
            Self::Reference(_) | Self::Meaningless => "nil".into(),
            _ => self.expected(),
        }
    }

    fn expected(&self) -> String {
        match self {
            Self::Number => "a number".into(),
            Self::Integer => "a whole number".into(),
            Self::Bool => "true or false".into(),
            Self::Text => "a string".into(),
            Self::Path => "a path".into(),
            Self::Vector(size) => format!("a vector of {size} numbers"),
            Self::Enum(options) => format!("one of {}", options.join(", ")),
            Self::Key => "a key's name".into(),
            Self::Reference(_) => "a sprite, or its name or id".into(),
            Self::Meaningless => "nothing".into(),
        }
    }

    /// A number or a truth that is given as text, as it is by a Tiled property whose type was left alone.
    fn spelt_in(&self, value: &Property) -> Option<Property> {
        let Property::Text(text) = value else { return None };
        let fraction = || text.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(Property::Float);
        match self {
            Self::Number | Self::Integer => text.trim().parse().ok().map(Property::Int).or_else(fraction),
            Self::Bool => text.trim().to_ascii_lowercase().parse().ok().map(Property::Bool),
            _ => None,
        }
    }

    /// A given value in its one form: a vector is a list, and an option or a key is its number.
    pub(super) fn accept(&self, value: &Property) -> Result<Property, String> {
        let spelt = self.spelt_in(value);
        let value = spelt.as_ref().unwrap_or(value);
        let whole = match *value {
            Property::Int(number) => Some(number),
            Property::Float(number) => Some(number as i64).filter(|&whole| whole as f64 == number),
            _ => None,
        };
        let accepted = match (self, value) {
            (Self::Number, Property::Int(_) | Property::Float(_))
            | (Self::Bool, Property::Bool(_))
            | (Self::Text | Self::Path, Property::Text(_))
            | (Self::Reference(_), Property::Text(_) | Property::Int(_))
            | (Self::Meaningless, _) => Some(value.clone()),
            (Self::Integer, _) => whole.map(Property::Int),
            (Self::Vector(size), _) => components(value, *size).map(Property::List),
            (Self::Enum(options), Property::Text(name)) => Some(place_among("option", name, options.clone(), 0)?),
            (Self::Enum(options), _) => {
                whole.filter(|&place| (0..options.len() as i64).contains(&place)).map(Property::Int)
            }
            (Self::Key, Property::Text(name)) => {
                let names = key_names().map(|(name, _)| name).collect();
                Some(place_among("key", name.strip_prefix("Key.").unwrap_or(name), names, 1)?)
            }
            (Self::Key, _) => whole.filter(|&key| (1..=key_names().count() as i64).contains(&key)).map(Property::Int),
            _ => None,
        };
        accepted.ok_or_else(|| format!("expected {}, got {}", self.expected(), describe(value)))
    }
}

fn place_among(what: &str, name: &str, known: Vec<String>, first: i64) -> Result<Property, String> {
    let place = (first..).zip(&known).find(|(_, known)| *known == name).map(|(place, _)| Property::Int(place));
    place.ok_or_else(|| unknown_name(what, name, known))
}

/// From a list, from the members x, y, z and w, from text such as `1, 2, 3`, or for four numbers from a colour.
fn components(value: &Property, size: usize) -> Option<Vec<Property>> {
    let number = |part: &Property| match *part {
        Property::Int(number) => Some(number as f64),
        Property::Float(number) => Some(number),
        _ => None,
    };
    let axes = &["x", "y", "z", "w"][..size];
    let numbers: Vec<f64> = match value {
        Property::List(items) => items.iter().map(number).collect::<Option<_>>()?,
        // Tiled leaves out the members that are as their class has them.
        Property::Members(members) if members.keys().all(|key| axes.contains(&key.as_str())) => {
            axes.iter().map(|&axis| members.get(axis).map_or(Some(0.0), number)).collect::<Option<_>>()?
        }
        Property::Text(text) => match Color::parse(text).filter(|_| text.starts_with('#')) {
            Some(Color { r, g, b, a }) => [r, g, b, a].map(|channel| f64::from(channel) / 255.0).into(),
            None => text.split(',').map(|part| part.trim().parse().ok()).collect::<Option<_>>()?,
        },
        _ => return None,
    };
    let fits = numbers.len() == size && numbers.iter().all(|number| number.is_finite());
    fits.then(|| numbers.into_iter().map(Property::Float).collect())
}

fn describe(value: &Property) -> String {
    match value {
        Property::Bool(truth) => truth.to_string(),
        Property::Int(number) => number.to_string(),
        Property::Float(number) => number.to_string(),
        Property::Text(text) => format!("the string {:?}", text.chars().take(60).collect::<String>()),
        Property::List(items) => format!("a list of {}", items.len()),
        Property::Members(members) => format!("a table of {}", members.keys().cloned().collect::<Vec<_>>().join(", ")),
    }
}
