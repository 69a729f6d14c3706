//! A text's `shadow` and `outline`: each is false, true, or a table of settings.

use super::{edit, read};
use crate::api::share;
use crate::bind::{Builder, FromLua, List, Options, ToLua, Whole, expected};
use crate::vm::{Kind, Lua, Result, Value};
use glam::Vec2;
use gondwana_runtime::{DrawingId, OutlineStyle, ShadowStyle};

const FARTHEST_SHADOW: f64 = 256.0;
/// Of a blur or an outline.
const WIDEST: f64 = 64.0;

#[derive(Clone, Copy, Default)]
struct Offset(f32);

impl FromLua<'_> for Offset {
    fn from_lua(value: Value) -> Result<Self> {
        within(value, -FARTHEST_SHADOW, FARTHEST_SHADOW).map(Self)
    }
}

struct Width(f32);

impl FromLua<'_> for Width {
    fn from_lua(value: Value) -> Result<Self> {
        within(value, 0.0, WIDEST).map(Self)
    }
}

fn within(value: Value, low: f64, high: f64) -> Result<f32> {
    let pixels = Some(f64::from_lua(value)?).filter(|pixels| (low..=high).contains(pixels));
    pixels.map(|pixels| pixels as f32).ok_or_else(|| expected(&format!("pixels from {low} to {high}"), value))
}

trait Settings: Default + PartialEq {
    const NAMES: &[&str];
    fn read(options: &Options) -> Result<Self>;
    fn write(&self, table: Value);
}

impl Settings for ShadowStyle {
    const NAMES: &[&str] = &["offset", "color", "alpha", "blur"];

    fn read(options: &Options) -> Result<Self> {
        let mut color = options.or("color", Self::default().color)?;
        if let Some(alpha) = options.get("alpha")? {
            color.a = (share(alpha) * 255.0).round() as u8;
        }
        let offset = options.get::<Option<[Offset; 2]>>("offset")?.map(|[x, y]| Vec2::new(x.0, y.0));
        Ok(Self { color, offset, blur: options.get::<Option<Width>>("blur")?.map(|blur| blur.0) })
    }

    fn write(&self, table: Value) {
        let offset = self.offset.map(|offset| List(offset.as_dvec2().to_array().map(Whole)));
        table.set("color", self.color.to_lua(table.lua()));
        table.set("offset", offset.to_lua(table.lua()));
        table.set("blur", self.blur.map(f64::from));
    }
}

impl Settings for OutlineStyle {
    const NAMES: &[&str] = &["color", "width"];

    fn read(options: &Options) -> Result<Self> {
        let width = options.get::<Option<Width>>("width")?.map(|width| width.0);
        Ok(Self { color: options.or("color", Self::default().color)?, width })
    }

    fn write(&self, table: Value) {
        table.set("color", self.color.to_lua(table.lua()));
        table.set("width", self.width.map(f64::from));
    }
}

/// Whether it is on, and how. It reads back as a table only if that has something to say.
struct Decoration<S>(bool, S);

impl<S: Settings> FromLua<'_> for Decoration<S> {
    fn from_lua(value: Value) -> Result<Self> {
        match value.kind() {
            Kind::Boolean => Ok(Self(value.truthy(), S::default())),
            Kind::Table => Ok(Self(true, S::read(&Options::read(value, S::NAMES)?)?)),
            _ => Err(expected(&format!("true, false or a table with any of {}", S::NAMES.join(", ")), value)),
        }
    }
}

impl<S: Settings> ToLua for Decoration<S> {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        if !self.0 || self.1 == S::default() {
            return lua.push(self.0);
        }
        let table = lua.table();
        lua.scope(|lua| self.1.write(lua.push(table)));
        table
    }
}

pub(super) fn add_members(text: &mut Builder<DrawingId>) {
    text.property(
        "shadow",
        |call, id| read(call, id, |text| Decoration(text.style.shadow, text.style.shadow_style)),
        |call, id, Decoration(is_on, how): Decoration<ShadowStyle>| {
            edit(call, id, |text| (text.style.shadow, text.style.shadow_style) = (is_on, how))
        },
    );
    text.property(
        "outline",
        |call, id| read(call, id, |text| Decoration(text.style.outline, text.style.outline_style)),
        |call, id, Decoration(is_on, how): Decoration<OutlineStyle>| {
            edit(call, id, |text| (text.style.outline, text.style.outline_style) = (is_on, how))
        },
    );
}
