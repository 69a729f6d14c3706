//! Declares the members of a class or a namespace.

use super::class::{Getter, Property, RawSetter, Setter, bad_object};
use super::write::ToLuaMany;
use super::{Api, Call, FromLua, ToLua};
use crate::vm::{Lua, Result, Value};
use gondwana_runtime::World;
use std::marker::PhantomData;

/// What a namespace's properties get in place of an object.
pub(crate) struct Namespace;

impl FromLua<'_> for Namespace {
    fn from_lua(_: Value) -> Result<Self> {
        Ok(Self)
    }
}

/// Adds members whose object is read as a `T`.
pub(crate) struct Builder<'a, 'b, T> {
    pub api: &'b mut Api,
    pub lua: Lua<'a>,
    pub(super) members: Value<'a>,
    pub(super) options: Value<'a>,
    pub(super) events: Vec<&'static str>,
    pub(super) own_events: Option<u8>,
    object: PhantomData<T>,
}

impl<'a, 'b, T> Builder<'a, 'b, T> {
    pub(super) fn new(api: &'b mut Api, lua: Lua<'a>) -> Self {
        Self {
            api,
            lua,
            members: lua.table(),
            options: lua.table(),
            events: Vec::new(),
            own_events: None,
            object: PhantomData,
        }
    }

    /// Adds members to the same class that read the object as a `U`.
    pub fn with<U>(&mut self, members: impl FnOnce(&mut Builder<U>)) {
        let Self { lua, members: table, options, .. } = *self;
        let mut builder = Builder {
            api: self.api,
            lua,
            members: table,
            options,
            events: Vec::new(),
            own_events: None,
            object: PhantomData,
        };
        members(&mut builder);
        self.events.append(&mut builder.events);
    }

    pub fn events(&mut self, names: &[&'static str]) {
        self.events.extend(names);
    }

    /// Gives each handle the events that are listed in this user value of its own.
    pub fn events_in(&mut self, slot: u8) {
        self.own_events = Some(slot);
    }

    pub fn constant(&mut self, name: &str, value: Value) {
        self.members.set(name, value);
    }

    /// A function that takes no object, or that reads its own.
    pub fn function(&mut self, name: &str, body: impl Fn(Call) -> Result<usize> + 'static) {
        let members = self.members;
        self.lua.scope(|lua| members.set(name, lua.function(move |lua| body(Call::new(lua)))));
    }

    /// A nested namespace of `gw`.
    pub fn nest(&mut self, name: &str, members: impl FnOnce(&mut Builder<Namespace>)) {
        let table = self.api.namespace(self.lua, &format!("gw.{name}"), members);
        self.constant(name, table);
    }

    /// A name that reads as nil, and that is refused with a reason when assigned.
    pub fn absent(&mut self, name: &'static str, reason: &'static str) {
        #[cfg(test)]
        self.api.listing.absent.push(self.api.properties.len());
        let (get, set): (Getter, Setter) =
            (Box::new(|call, _| Ok(call.lua.push(()))), Box::new(move |_, _, _| Err(reason.into())));
        self.add(Property { name, get: Some(get), set: Some(set) });
    }

    fn add(&mut self, property: Property) {
        let number = self.api.properties.len();
        if property.get.is_some() {
            self.members.set(property.name, number);
        }
        if property.set.is_some() {
            self.options.set(property.name, number);
        }
        self.api.properties.push(property);
    }

    /// A property that works on Lua values: the handle, and for `set` the new value.
    pub fn raw_property(
        &mut self,
        name: &'static str,
        get: for<'c> fn(Call<'c>, Value<'c>) -> Result<Value<'c>>,
        set: Option<RawSetter>,
    ) {
        self.add(Property { name, get: Some(Box::new(get)), set: set.map(|set| Box::new(set) as Setter) });
    }
}

impl<T: for<'c> FromLua<'c> + 'static> Builder<'_, '_, T> {
    pub fn method(&mut self, name: &str, body: impl Fn(Call, T) -> Result<usize> + 'static) {
        self.function(name, move |call| {
            let object = T::from_lua(call.lua.arg(1)).map_err(|error| bad_object(call.lua, error))?;
            body(Call::in_method(call.lua), object)
        });
    }

    fn typed_getter<R: ToLua>(get: impl Fn(Call, T) -> R + 'static) -> Option<Getter> {
        Some(Box::new(move |call, object| Ok(call.push(get(call, T::from_lua(object)?)))))
    }

    fn typed_setter<V: for<'c> FromLua<'c>>(set: impl Fn(Call, T, V) -> Result<()> + 'static) -> Option<Setter> {
        Some(Box::new(move |call, object, value| set(call, T::from_lua(object)?, V::from_lua(value)?)))
    }

    pub fn getter<R: ToLua>(&mut self, name: &'static str, get: impl Fn(Call, T) -> R + 'static) {
        self.add(Property { name, get: Self::typed_getter(get), set: None });
    }

    /// A writable property, which creation takes as an option too.
    pub fn property<R: ToLua, V: for<'c> FromLua<'c>>(
        &mut self,
        name: &'static str,
        get: impl Fn(Call, T) -> R + 'static,
        set: impl Fn(Call, T, V) -> Result<()> + 'static,
    ) {
        self.add(Property { name, get: Self::typed_getter(get), set: Self::typed_setter(set) });
    }

    /// An option that only creation takes.
    pub fn option<V: for<'c> FromLua<'c>>(
        &mut self,
        name: &'static str,
        set: impl Fn(Call, T, V) -> Result<()> + 'static,
    ) {
        self.add(Property { name, get: None, set: Self::typed_setter(set) });
    }

    /// A property that is one field in the world.
    pub fn field<V: ToLua + Clone + for<'c> FromLua<'c> + 'static>(
        &mut self,
        name: &'static str,
        place: fn(&mut World, T) -> &mut V,
    ) {
        self.checked_field(name, place, |value: V| value);
    }

    /// A field whose new value is read as a `U` and then converted.
    pub fn checked_field<V: ToLua + Clone + 'static, U: for<'c> FromLua<'c> + 'static>(
        &mut self,
        name: &'static str,
        place: fn(&mut World, T) -> &mut V,
        convert: fn(U) -> V,
    ) {
        let set = move |call: Call, object, value| {
            *place(&mut call.world(), object) = convert(value);
            Ok(())
        };
        self.property(name, move |call, object| place(&mut call.world(), object).clone(), set);
    }

    /// Several numbers: the methods `name` and `set_name`, and the option `name = { ... }`.
    pub fn numbers<R: ToLuaMany, V: for<'c> FromLua<'c> + Copy + Default, const N: usize>(
        &mut self,
        name: &'static str,
        get: impl Fn(Call, T) -> R + 'static,
        set: impl Fn(Call, T, [V; N]) -> Result<()> + Copy + 'static,
    ) {
        self.method(name, move |call, object| call.returns(get(call, object)));
        self.method(&format!("set_{name}"), move |call, object| set(call, object, call.spread(1)?).map(|()| 0));
        self.option(name, set);
    }
}
