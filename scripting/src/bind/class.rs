//! Classes of handles, and namespaces such as `gw.input`: their methods, properties, creation options and events.
//!
//! A class's members are one Lua table. A name maps to a function, or to the number of a [`Property`].

use super::handles::{object_of, table_in};
use super::write::ToLuaMany;
use super::{Call, FromLua, Function, Slot, ToLua, expected, subscribe};
use crate::vm::{Error, Kind, Lua, Ref, Result, Value};
use gondwana_formats::{Named, named_enum, unknown_name};
use gondwana_runtime::{Object, World};
use std::marker::PhantomData;

named_enum! {
    pub(crate) enum Class as "kind" {
        Sprite = "sprite",
        Composite = "composite",
        Timer = "timer",
        Task = "task",
        Tween = "tween",
        Tile = "tile",
        Layer = "layer",
        Scene = "scene",
        View = "view",
        Camera = "camera",
        Move = "move",
        Platformer = "platformer",
        Text = "text",
        Rect = "rect",
        Image = "image",
        Sheet = "sheet",
        Frame = "frame",
        Animation = "animation",
        Subscription = "subscription",
    }
}

impl Class {
    #[inline]
    pub(super) fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }

    #[inline]
    pub fn of(value: Value) -> Option<Self> {
        Self::from_number(value.as_handle()?.class)
    }

    /// The id in a handle of this class.
    #[inline]
    pub fn id_of(self, value: Value) -> Result<u64> {
        let handle = value.as_handle().filter(|handle| handle.class == self as u8);
        handle.map(|handle| handle.id).ok_or_else(|| match self {
            Self::Frame => expected("a frame (from sheet:frame, gw.image or gw.solid)", value),
            _ => expected(&self.with_article(), value),
        })
    }

    pub(super) fn with_article(self) -> String {
        format!("{} {}", if self.name().starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }, self.name())
    }

    /// Classes whose objects share one arena, and so one run of slots, stand for each other as the first of them.
    #[inline]
    pub(super) fn family(self) -> Self {
        match self {
            Self::Rect | Self::Image => Self::Text,
            class => class,
        }
    }
}

/// How a class answers `valid` and `remove`.
#[derive(Clone, Copy)]
pub(crate) struct Life {
    pub is_valid: fn(Call, Value) -> bool,
    pub remove: fn(Call, Value) -> Result<()>,
}

impl Life {
    /// Objects of the world.
    pub const IN_WORLD: Self = Self {
        is_valid: |call, handle| object_of(handle).is_some_and(|object| call.world().is_valid(object)),
        remove: |call, handle| {
            let mut world = call.world();
            match object_of(handle) {
                Some(Object::View(id)) if id == world.main_view() => {
                    Err("gw.view cannot be removed; set its 'visible' to false".into())
                }
                object => {
                    object.into_iter().for_each(|object| world.remove(object));
                    Ok(())
                }
            }
        },
    };

    /// What lasts as long as the game.
    pub const PERMANENT: Self = Self {
        is_valid: |_, _| true,
        remove: |_, handle| {
            Err(format!("{} cannot be removed", Class::of(handle).map_or("it".into(), Class::with_article)).into())
        },
    };
}

type Getter = Box<dyn for<'a> Fn(Call<'a>, Value<'a>) -> Result<Value<'a>>>;
type RawSetter = for<'a> fn(Call<'a>, Value<'a>, Value<'a>) -> Result<()>;
type Setter = Box<dyn for<'a> Fn(Call<'a>, Value<'a>, Value<'a>) -> Result<()>>;

/// A property, or with no getter an option that only creation takes. Options apply in the order declared.
pub(super) struct Property {
    pub name: &'static str,
    get: Option<Getter>,
    pub set: Option<Setter>,
}

pub(super) struct ClassTable {
    pub metatable: Ref,
    pub user_values: u8,
    /// The names that creation takes, each with the number of its property.
    pub options: Ref,
    pub events: Vec<&'static str>,
    pub life: Life,
}

/// Everything that has been declared.
pub(crate) struct Api {
    pub(super) properties: Vec<Property>,
    classes: Vec<Option<ClassTable>>,
    pub(super) weak_values: Ref,
    #[cfg(test)]
    pub(super) listing: super::listing::Listing,
}

impl Api {
    pub fn new(lua: Lua) -> Self {
        let weak_values = lua.table();
        weak_values.set("__mode", "v");
        Self {
            properties: Vec::new(),
            classes: Class::ALL.iter().map(|_| None).collect(),
            weak_values: weak_values.keep(),
            #[cfg(test)]
            listing: Default::default(),
        }
    }

    #[inline]
    pub(super) fn class(&self, class: Class) -> &ClassTable {
        self.classes[class as usize].as_ref().expect("every class is declared at start-up")
    }

    /// Whether a value is a handle whose object has not been removed.
    pub fn is_valid(&self, call: Call, handle: Value) -> bool {
        Class::of(handle).is_some_and(|class| (self.class(class).life.is_valid)(call, handle))
    }

    /// Declares a class whose handles have `own_values` user values from [`Slot::OWN`] on.
    pub fn declare(
        &mut self,
        lua: Lua,
        class: Class,
        life: Life,
        own_values: u8,
        members: impl FnOnce(&mut Builder<Value>),
    ) {
        lua.scope(|lua| {
            let mut builder = Builder::new(self, lua);
            common_members(&mut builder);
            members(&mut builder);
            let Builder { members, options, events, .. } = builder;
            #[cfg(test)]
            self.listing.add(class.name(), members);
            let metatable = lua.table();
            metatable.set("__index", lua.method_finder(index, &[members]));
            metatable.set("__newindex", lua.closure(assign, &[members]));
            metatable.set("__tostring", lua.function(describe));
            metatable.set("__name", class.name());
            metatable.set("__metatable", class.name());
            let user_values = Slot::OWN - 1 + own_values;
            self.classes[class as usize] =
                Some(ClassTable { metatable: metatable.keep(), user_values, options: options.keep(), events, life });
        });
    }

    /// Declares a table such as `gw.input`. Its functions are plain fields, so calling one costs nothing extra.
    pub fn namespace<'a>(
        &mut self,
        lua: Lua<'a>,
        name: &str,
        members: impl FnOnce(&mut Builder<Namespace>),
    ) -> Value<'a> {
        let mut builder = Builder::new(self, lua);
        members(&mut builder);
        let (table, members, metatable) = (lua.table(), builder.members, lua.table());
        #[cfg(test)]
        self.listing.add(name, members);
        let copied = members.for_each(|key, member| {
            if member.kind() != Kind::Number {
                table.set(key, member);
            }
            Ok(())
        });
        debug_assert!(copied.is_ok());
        let upvalues = [members, lua.push(name)];
        metatable.set("__index", lua.closure(index, &upvalues));
        metatable.set("__newindex", lua.closure(assign, &upvalues));
        metatable.set("__metatable", name);
        table.set_metatable(metatable);
        table
    }
}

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
    members: Value<'a>,
    options: Value<'a>,
    events: Vec<&'static str>,
    object: PhantomData<T>,
}

impl<'a, 'b, T> Builder<'a, 'b, T> {
    fn new(api: &'b mut Api, lua: Lua<'a>) -> Self {
        Self { api, lua, members: lua.table(), options: lua.table(), events: Vec::new(), object: PhantomData }
    }

    /// Adds members to the same class that read the object as a `U`.
    pub fn with<U>(&mut self, members: impl FnOnce(&mut Builder<U>)) {
        let Self { lua, members: table, options, .. } = *self;
        let mut builder =
            Builder { api: self.api, lua, members: table, options, events: Vec::new(), object: PhantomData };
        members(&mut builder);
        self.events.append(&mut builder.events);
    }

    pub fn events(&mut self, names: &[&'static str]) {
        self.events.extend(names);
    }

    pub fn constant(&mut self, name: &str, value: Value) {
        self.members.set(name, value);
    }

    /// A function that takes no object, or that reads its own.
    pub fn function(&mut self, name: &str, body: impl Fn(Call) -> Result<usize> + 'static) {
        let members = self.members;
        self.lua.scope(|lua| members.set(name, lua.function(move |lua| body(Call::new(lua)))));
    }

    /// A method that works on the handle itself, which must be of `class`.
    pub fn raw_method(&mut self, name: &str, class: Class, body: for<'c> fn(Call<'c>, Value<'c>) -> Result<usize>) {
        self.function(name, move |call| {
            class.id_of(call.lua.arg(1)).map_err(|error| bad_object(call.lua, error))?;
            body(Call::in_method(call.lua), call.lua.arg(1))
        });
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

#[cold]
fn bad_object(lua: Lua, error: Error) -> Error {
    let name = lua.called_name().unwrap_or_else(|| "this method".to_owned());
    match lua.arg(1).kind() {
        Kind::Handle => format!("cannot call '{name}': {}", error.message()).into(),
        _ => format!("call '{name}' with a colon, as object:{name}(...): {}", error.message()).into(),
    }
}

/// `sprite` or `gw.input`, within `index` and `assign`.
fn owner_name(lua: Lua) -> String {
    Class::of(lua.arg(1)).map(Class::name).or(lua.upvalue(2).as_str()).unwrap_or_default().to_owned()
}

#[cold]
fn unknown_member(lua: Lua, hint: &str) -> Error {
    let Some(key) = lua.arg(2).as_str() else {
        return expected(&format!("the name of a member of {}", owner_name(lua)), lua.arg(2));
    };
    let unknown = unknown_name("member", key, super::options::names_in(lua.upvalue(1)));
    format!("{}: {unknown}{hint}", owner_name(lua)).into()
}

#[cold]
fn in_property(lua: Lua, name: &str, error: &Error) -> Error {
    format!("{}.{name}: {}", owner_name(lua), error.message()).into()
}

fn index(lua: Lua) -> Result<usize> {
    let member = lua.upvalue(1).get(lua.arg(2));
    match member.kind() {
        Kind::Nil => Err(unknown_member(lua, "")),
        Kind::Number => {
            let call = Call::new(lua);
            let property = &call.game.api().properties[member.as_integer().unwrap_or_default() as usize];
            let value = property.get.as_ref().map(|get| get(call, lua.arg(1))).transpose();
            call.returns(value.map_err(|error| in_property(lua, property.name, &error))?)
        }
        _ => Ok(1),
    }
}

fn assign(lua: Lua) -> Result<usize> {
    let (call, members, key) = (Call::new(lua), lua.upvalue(1), lua.arg(2));
    let member = members.get(key);
    if member.is_nil() {
        let is_handle = lua.arg(1).kind() == Kind::Handle;
        return Err(unknown_member(
            lua,
            if is_handle { " (keep the game's own fields in its 'data' table)" } else { "" },
        ));
    }
    let name = key.as_str().unwrap_or_default();
    let Some(set) = member.as_integer().and_then(|number| call.game.api().properties[number as usize].set.as_ref())
    else {
        let has_setter = !members.get(format!("set_{name}")).is_nil();
        let hint = if has_setter { format!("; call set_{name}(...)") } else { String::new() };
        return Err(format!("{}.{name} is read-only{hint}", owner_name(lua)).into());
    };
    set(call, lua.arg(1), lua.arg(3)).map(|()| 0).map_err(|error| in_property(lua, name, &error))
}

fn name_of<'a>(call: Call<'a>, handle: Value<'a>) -> Result<Value<'a>> {
    let world = call.world();
    let in_world = object_of(handle).filter(|&object| world.knows_name_of(object));
    Ok(in_world.map_or_else(|| handle.user_value(Slot::NAME), |object| call.push(world.name(object))))
}

fn describe(lua: Lua) -> Result<usize> {
    let (call, handle) = (Call::new(lua), lua.arg(1));
    let class = Class::of(handle).ok_or_else(|| expected("a handle", handle))?;
    let mut text = class.name().to_owned();
    if let Some(name) = name_of(call, handle)?.as_str() {
        text += &format!(" '{name}'");
    }
    match (class, object_of(handle)) {
        _ if !call.game.api().is_valid(call, handle) => text += " (removed)",
        (_, Some(Object::Tile(id))) => {
            let cell = call.world().layers[id.layer].grid().cell_of(id.index);
            text += &format!(" ({}, {})", cell.x, cell.y);
        }
        (_, Some(Object::Sprite(id))) => text += &format!(" #{}", call.world().sprites[id].serial()),
        (Class::Frame, _) => {
            let id = gondwana_runtime::FrameId::from_lua(handle)?;
            text += &format!(" {}", call.world().library.describe(id));
        }
        _ => {}
    }
    call.returns(text)
}

fn common_members(class: &mut Builder<Value>) {
    class.raw_property("kind", |call, handle| Ok(call.push(Class::of(handle).map(Class::name))), None);
    class.raw_property("valid", |call, handle| Ok(call.push(call.game.api().is_valid(call, handle))), None);
    class.raw_property(
        "name",
        name_of,
        Some(|call, handle, value| {
            let name = Option::<&str>::from_lua(value)?;
            let mut world = call.world();
            if let Some(object) = object_of(handle).filter(|&object| world.knows_name_of(object)) {
                world.set_name(object, name);
            }
            handle.set_user_value(Slot::NAME, name);
            Ok(())
        }),
    );
    class.raw_property(
        "data",
        |call, handle| {
            call.pin(handle);
            Ok(table_in(handle, Slot::DATA))
        },
        Some(|call, handle, value| {
            if !value.is_table() {
                return Err(expected("a table", value));
            }
            call.pin(handle);
            handle.set_user_value(Slot::DATA, value);
            Ok(())
        }),
    );
    class.function("remove", |call| {
        let handle = call.lua.arg(1);
        let class = Class::of(handle).ok_or_else(|| bad_object(call.lua, expected("an object", handle)))?;
        (call.game.api().class(class).life.remove)(call, handle).map(|()| 0)
    });
    class.function("on", |call| {
        let (call, handle) = (Call::in_method(call.lua), call.lua.arg(1));
        Class::of(handle).ok_or_else(|| bad_object(call.lua, expected("an object", handle)))?;
        let (name, Function(handler)) = call.args()?;
        call.returns(subscribe(call, handle, name, handler)?)
    });
}
