//! Lua values to Rust ones. Every check that an argument gets is in its type.

use super::Call;
use crate::vm::{Error, Kind, Result, Value};
use glam::{DVec2, IVec2};
use gondwana_formats::{
    AlignX, AlignY, CollisionType, Color, CoordinateSystem, CycleType, Edges, Filter, Named, Transform, limits,
};
use gondwana_runtime::render::Blend;
use gondwana_runtime::{
    Area, Cap, CompositeAnchor, Direction, Fit, PatternWrap, RevealDirection, Shape, SliceFill, StrokeAlign, Wave,
};

/// No number is taken beyond this, so that a product of a few of them is still finite.
const LARGEST_NUMBER: f64 = 1e50;

pub(crate) trait FromLua<'a>: Sized {
    /// The error says what was expected and what was found. The caller adds where.
    fn from_lua(value: Value<'a>) -> Result<Self>;
}

/// `expected WHAT, got ...`
#[cold]
pub(crate) fn expected(what: &str, value: Value) -> Error {
    let found = match value.kind() {
        Kind::Nil => "nil".to_owned(),
        Kind::Boolean => value.truthy().to_string(),
        Kind::Number => match value.as_number().unwrap_or_default() {
            number if number.is_nan() => "NaN".to_owned(),
            number if number.is_infinite() => if number < 0.0 { "-infinity" } else { "infinity" }.to_owned(),
            number if number.abs() >= 1e15 || (number != 0.0 && number.abs() < 1e-6) => format!("{number:e}"),
            number => number.to_string(),
        },
        Kind::String => {
            let text = String::from_utf8_lossy(value.as_bytes().map_or(&[], |bytes| &bytes[..bytes.len().min(60)]));
            format!("the string {text:?}")
        }
        Kind::Handle => super::Class::of(value).map_or("a handle".to_owned(), |class| class.with_article()),
        Kind::Table | Kind::Function | Kind::Thread => format!("a {}", value.type_name()),
    };
    format!("expected {what}, got {found}").into()
}

impl<'a> FromLua<'a> for Value<'a> {
    fn from_lua(value: Value<'a>) -> Result<Self> {
        Ok(value)
    }
}

impl<'a, T: FromLua<'a>> FromLua<'a> for Option<T> {
    #[inline]
    fn from_lua(value: Value<'a>) -> Result<Self> {
        if value.is_nil() { Ok(None) } else { T::from_lua(value).map(Some) }
    }
}

impl FromLua<'_> for bool {
    fn from_lua(value: Value) -> Result<Self> {
        value.as_bool().ok_or_else(|| expected("true or false", value))
    }
}

#[inline]
fn number_within(value: Value, low: f64, high: f64) -> Result<f64> {
    #[cold]
    fn refusal(value: Value, low: f64, high: f64) -> Error {
        match value.as_number() {
            None => expected("a number", value),
            Some(number) if !number.is_finite() => expected("a finite number", value),
            Some(number) if number < low && low == 0.0 => expected("a number that is not negative", value),
            Some(_) if high == LARGEST_NUMBER => expected(&format!("a number within the limit of ±{high:e}"), value),
            Some(_) => expected(&format!("a number within the limits of {low} and {high}"), value),
        }
    }
    value.as_number().filter(|number| (low..=high).contains(number)).ok_or_else(|| refusal(value, low, high))
}

impl FromLua<'_> for f64 {
    #[inline]
    fn from_lua(value: Value) -> Result<Self> {
        number_within(value, -LARGEST_NUMBER, LARGEST_NUMBER)
    }
}

/// A whole number.
impl FromLua<'_> for i32 {
    fn from_lua(value: Value) -> Result<Self> {
        let number = number_within(value, i32::MIN.into(), i32::MAX.into())?;
        if number.fract() == 0.0 { Ok(number as i32) } else { Err(expected("a whole number", value)) }
    }
}

macro_rules! bounded {
    ($($(#[$doc:meta])* $name:ident($type:ty) in $low:expr, $high:expr => $convert:expr;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub(crate) struct $name(pub $type);

        impl FromLua<'_> for $name {
            #[inline]
            fn from_lua(value: Value) -> Result<Self> {
                number_within(value, $low, $high).map($convert).map(Self)
            }
        }
    )+};
}

const PIXELS: f64 = limits::PIXELS as f64;

bounded! {
    /// A grid coordinate, which may be fractional.
    Cell(f64) in -limits::POSITION, limits::POSITION => |number| number;
    /// Pixels, rounded to whole ones.
    Px(i32) in -PIXELS, PIXELS => |number| number.round() as i32;
    /// A size in pixels, rounded to whole ones.
    Length(i32) in 0.0, PIXELS => |number| number.round() as i32;
    /// A size in pixels, which may be fractional.
    Extent(f64) in 0.0, PIXELS => |number| number;
    /// Pixels, which may be fractional.
    Offset(f64) in -PIXELS, PIXELS => |number| number;
    Seconds(f64) in 0.0, LARGEST_NUMBER => |number| number;
}

impl<'a> FromLua<'a> for &'a str {
    #[inline]
    fn from_lua(value: Value<'a>) -> Result<Self> {
        value
            .as_str()
            .ok_or_else(|| expected(if value.kind() == Kind::String { "UTF-8 text" } else { "a string" }, value))
    }
}

impl FromLua<'_> for String {
    fn from_lua(value: Value) -> Result<Self> {
        <&str>::from_lua(value).map(String::from)
    }
}

/// The handle of any engine object, even one that has been removed, as an `owner` option takes.
pub(crate) struct AnyHandle<'a>(pub Value<'a>);

impl<'a> FromLua<'a> for AnyHandle<'a> {
    fn from_lua(value: Value<'a>) -> Result<Self> {
        super::Class::of(value).map(|_| Self(value)).ok_or_else(|| expected("an engine object", value))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Function<'a>(pub Value<'a>);

impl<'a> FromLua<'a> for Function<'a> {
    fn from_lua(value: Value<'a>) -> Result<Self> {
        if value.kind() == Kind::Function { Ok(Self(value)) } else { Err(expected("a function", value)) }
    }
}

fn item<T: for<'b> FromLua<'b>>(list: Value, index: usize) -> Result<T> {
    let read = list.lua().scope(|lua| T::from_lua(lua.push(list).get(index)));
    read.map_err(|error| format!("item {index}: {}", error.message()).into())
}

impl<T: for<'b> FromLua<'b>> FromLua<'_> for Vec<T> {
    fn from_lua(value: Value) -> Result<Self> {
        if !value.is_table() {
            return Err(expected("a list", value));
        }
        // A table with holes can claim any length, so nothing is reserved for it.
        let mut items = Vec::new();
        for index in 1..=value.len() {
            items.push(item(value, index)?);
        }
        Ok(items)
    }
}

/// A short list of numbers, such as `{ x, y }`.
impl<T: for<'b> FromLua<'b> + Copy + Default, const N: usize> FromLua<'_> for [T; N] {
    fn from_lua(value: Value) -> Result<Self> {
        if !value.is_table() {
            return Err(expected(&format!("a list of {N} numbers"), value));
        }
        if value.len() != N {
            let found = match value.len() {
                0 => "a table that is empty or has only named keys".to_owned(),
                count => format!("a list of {count}"),
            };
            return Err(format!("expected a list of {N} numbers, got {found}").into());
        }
        let mut items = [T::default(); N];
        for (index, place) in items.iter_mut().enumerate() {
            *place = item(value, index + 1)?;
        }
        Ok(items)
    }
}

impl FromLua<'_> for DVec2 {
    fn from_lua(value: Value) -> Result<Self> {
        <[f64; 2]>::from_lua(value).map(Self::from)
    }
}

impl FromLua<'_> for IVec2 {
    fn from_lua(value: Value) -> Result<Self> {
        <[Px; 2]>::from_lua(value).map(|[x, y]| Self::new(x.0, y.0))
    }
}

fn area([x, y, w, h]: [f64; 4]) -> Result<Area> {
    if w < 0.0 || h < 0.0 {
        return Err(format!("a rectangle's size must not be negative, got {w} x {h}").into());
    }
    Ok(Area::new(DVec2::new(x, y), DVec2::new(w, h)))
}

impl FromLua<'_> for Area {
    fn from_lua(value: Value) -> Result<Self> {
        area(FromLua::from_lua(value)?)
    }
}

impl Call<'_> {
    /// The arguments `x, y`, from argument `first` on.
    #[inline]
    pub fn point(self, first: usize) -> Result<DVec2> {
        self.spread(first).map(DVec2::from_array)
    }

    /// The arguments `column, row`, from argument `first` on.
    #[inline]
    pub fn grid_position(self, first: usize) -> Result<DVec2> {
        self.spread(first).map(|[Cell(column), Cell(row)]| DVec2::new(column, row))
    }

    /// The arguments `x, y, w, h`, from argument `first` on.
    pub fn area(self, first: usize) -> Result<Area> {
        area(self.spread(first)?)
    }
}

/// `{ left = 1, top = 2 }`, where a side that is left out is 0; all four in that order; or one number for all.
impl FromLua<'_> for Edges {
    fn from_lua(value: Value) -> Result<Self> {
        let [left, top, right, bottom] = match value.kind() {
            Kind::Number => [Px::from_lua(value)?; 4],
            Kind::Table if value.len() > 0 => FromLua::from_lua(value)?,
            Kind::Table => {
                let sides = super::Options::read(value, &["left", "top", "right", "bottom"])?;
                let side = |name| sides.or(name, Px(0));
                [side("left")?, side("top")?, side("right")?, side("bottom")?]
            }
            _ => return Err(expected("a table of left, top, right and bottom", value)),
        };
        Ok(Self::new(left.0, top.0, right.0, bottom.0))
    }
}

impl FromLua<'_> for Color {
    fn from_lua(value: Value) -> Result<Self> {
        let refusal = || expected(r##"a colour: "#rrggbb", "#rrggbbaa" or { r, g, b, a } in 0..1"##, value);
        if !value.is_table() {
            return value.as_str().and_then(Color::parse).ok_or_else(refusal);
        }
        let channel = |index: usize, name: &str, default: Option<f64>| {
            let given = [value.get(index), value.get(name)].into_iter().find(|channel| !channel.is_nil());
            let share = given.map_or(default, |given| given.as_number()).ok_or_else(refusal)?;
            // A little over is arithmetic, such as a fade that overshoots. Far over is a colour written in 0..255.
            match (-1.0..=2.0).contains(&share) {
                true => Ok((share.clamp(0.0, 1.0) * 255.0).round() as u8),
                false => Err(Error::from(format!("a colour's channels run from 0 to 1, but {name} is {share}"))),
            }
        };
        Ok(Self::new(
            channel(1, "r", None)?,
            channel(2, "g", None)?,
            channel(3, "b", None)?,
            channel(4, "a", Some(1.0))?,
        ))
    }
}

/// Lets enums that have names pass to and from Lua as those names.
macro_rules! by_name {
    ($($type:ty),+) => {$(
        impl $crate::bind::FromLua<'_> for $type {
            fn from_lua(value: $crate::vm::Value) -> $crate::vm::Result<Self> {
                Ok(Self::from_name($crate::bind::FromLua::from_lua(value)?)?)
            }
        }

        impl $crate::bind::ToLua for $type {
            fn to_lua(self, lua: $crate::vm::Lua<'_>) -> $crate::vm::Value<'_> {
                lua.push(self.name())
            }
        }
    )+};
}

by_name!(
    AlignX,
    AlignY,
    Cap,
    CollisionType,
    CompositeAnchor,
    CoordinateSystem,
    CycleType,
    Direction,
    Filter,
    Fit,
    PatternWrap,
    RevealDirection,
    Shape,
    SliceFill,
    StrokeAlign,
    Transform,
    Wave
);

/// The blend modes that scripts may ask for.
const BLENDS: [(&str, Blend); 4] =
    [("normal", Blend::Normal), ("add", Blend::Add), ("multiply", Blend::Multiply), ("screen", Blend::Screen)];

impl FromLua<'_> for Blend {
    fn from_lua(value: Value) -> Result<Self> {
        let name = <&str>::from_lua(value)?;
        let found = BLENDS.iter().find(|(known, _)| *known == name).map(|&(_, blend)| blend);
        found.ok_or_else(|| gondwana_formats::unknown_name("blend mode", name, BLENDS.map(|(known, _)| known)).into())
    }
}

impl super::ToLua for Blend {
    fn to_lua(self, lua: crate::vm::Lua<'_>) -> Value<'_> {
        lua.push(BLENDS.iter().find(|&&(_, blend)| blend == self).map(|&(name, _)| name))
    }
}
