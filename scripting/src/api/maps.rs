//! What comes from Tiled and LDtk: classes, custom properties, a layer's objects, and the layout of staggered layers.

use crate::bind::{Builder, Call, FromLua, Length, List, Options, ToLua, Whole};
use crate::vm::{Lua, Result, Value};
use gondwana_formats::{Custom, MapObject, Named, Properties, Property, Stagger};
use gondwana_runtime::{LayerId, Object, SpriteId};
use std::sync::Arc;

impl ToLua for &Properties {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        let table = lua.table_with_capacity(0, self.len());
        self.iter().for_each(|(name, value)| lua.scope(|lua| table.set(name.as_str(), value.to_lua(lua))));
        table
    }
}

impl ToLua for &Property {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        match self {
            Property::Bool(value) => value.to_lua(lua),
            Property::Int(value) => value.to_lua(lua),
            Property::Float(value) => value.to_lua(lua),
            Property::Text(text) => text.as_str().to_lua(lua),
            Property::Members(members) => members.to_lua(lua),
            Property::List(items) => List(items).to_lua(lua),
        }
    }
}

/// The table of an object's custom properties, which is empty unless it came from Tiled.
pub(super) struct PropertyTable(pub Option<Arc<Custom>>);

impl ToLua for PropertyTable {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        self.0.map_or_else(|| lua.table(), |custom| (&custom.properties).to_lua(lua))
    }
}

fn set(table: Value, key: &str, value: impl ToLua) {
    table.lua().scope(|lua| table.set(key, value.to_lua(lua)));
}

struct Point([f64; 2]);

impl ToLua for Point {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        let table = lua.table_with_capacity(0, 2);
        ["x", "y"].into_iter().zip(self.0).for_each(|(key, at)| set(table, key, Whole(at)));
        table
    }
}

impl ToLua for &MapObject {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        let table = Point(self.position).to_lua(lua);
        set(table, "id", self.id);
        set(table, "name", self.name.as_deref());
        set(table, "class", self.custom.class.as_deref());
        set(table, "shape", self.shape.name());
        set(table, "width", Whole(self.size[0]));
        set(table, "height", Whole(self.size[1]));
        set(table, "rotation", Whole(self.rotation));
        set(table, "visible", self.visible);
        set(table, "points", (!self.points.is_empty()).then(|| List(self.points.iter().copied().map(Point))));
        set(table, "text", self.text.as_deref());
        set(table, "properties", &self.custom.properties);
        table
    }
}

impl FromLua<'_> for Stagger {
    fn from_lua(value: Value) -> Result<Self> {
        let (options, default) = (Options::read(value, &["axis", "index", "side"])?, Self::default());
        let choice = |name| options.get::<Option<String>>(name);
        Ok(Self {
            axis: choice("axis")?.map_or(Ok(default.axis), |name| Named::from_name(&name))?,
            index: choice("index")?.map_or(Ok(default.index), |name| Named::from_name(&name))?,
            side: options.get::<Option<Length>>("side")?.map_or(0, |side| side.0),
        })
    }
}

pub(super) fn add_custom<T: for<'c> FromLua<'c> + Into<Object> + 'static>(class: &mut Builder<T>) {
    class.getter("properties", |call: Call, id| PropertyTable(call.world().custom(id.into())));
    class.getter("class", |call: Call, id| call.world().custom(id.into()).and_then(|custom| custom.class.clone()));
}

pub(super) fn add_to_sprite(sprite: &mut Builder<SpriteId>) {
    add_custom(sprite);
    sprite.getter("object_id", |call, id| call.world().sprites[id].object_id());
}

pub(super) fn add_to_layer(layer: &mut Builder<LayerId>) {
    add_custom(layer);
    layer.field("tint", |world, id| &mut world.layers[id].tint);
    layer.field("ambient_light", |world, id| &mut world.layers[id].ambient_light);
    layer.method("objects", |call, id| {
        let objects = call.world().layers[id].objects().clone();
        call.returns(List(objects.iter()))
    });
    layer.method("first_cell", |call, id| call.returns(call.world().layers[id].grid().first));
    layer.method("stagger", |call, id| {
        let Stagger { axis, index, side } = call.world().layers[id].grid().stagger;
        call.returns((axis.name(), index.name(), side))
    });
}
