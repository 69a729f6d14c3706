//! Classes of handles, and namespaces such as `gw.input`: their methods, properties, creation options and events.
//!
//! A class's members are one Lua table. A name maps to a function, or to the number of a [`Property`].

use super::common_members::{common_members, describe};
use super::handles::object_of;
use super::{Builder, Call, Namespace, Slot, expected};
use crate::vm::{Error, Kind, Lua, Ref, Result, Value};
use gondwana_formats::{Named, named_enum, unknown_name};
use gondwana_runtime::Object;

named_enum! {
    pub(crate) enum Class as "kind" {
        Sprite = "sprite",
        Composite = "composite",
        Timer = "timer",
        Task = "task",
        Tween = "tween",
        Plugin = "plugin",
        Tile = "tile",
        Layer = "layer",
        Scene = "scene",
        View = "view",
        Camera = "camera",
        Effect = "effect",
        Widget = "widget",
        Move = "move",
        Platformer = "platformer",
        Typewriter = "typewriter",
        Text = "text",
        Rect = "rect",
        Ellipse = "ellipse",
        Line = "line",
        Polygon = "polygon",
        Group = "group",
        Svg = "svg",
        Instances = "instances",
        Instance = "instance",
        Transition = "transition",
        Image = "image",
        Sound = "sound",
        Voice = "voice",
        Bus = "bus",
        Particles = "particles",
        Emitter = "emitter",
        Light = "light",
        LightGroup = "light_group",
        Darkness = "darkness",
        RevealSource = "reveal_source",
        Sheet = "sheet",
        Frame = "frame",
        Animation = "animation",
        Subscription = "subscription",
        DistanceField = "distance_field",
        Random = "random",
        World = "world",
        Room = "room",
        Shader = "shader",
        Canvas = "canvas",
        Video = "video",
        Capture = "capture",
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
            Self::Rect | Self::Image | Self::Video => Self::Text,
            Self::Particles | Self::Emitter | Self::Light | Self::LightGroup => Self::Text,
            Self::Darkness | Self::RevealSource => Self::Text,
            Self::Ellipse | Self::Line | Self::Polygon | Self::Group | Self::Instances | Self::Svg => Self::Text,
            Self::Canvas => Self::View,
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

pub(super) type Getter = Box<dyn for<'a> Fn(Call<'a>, Value<'a>) -> Result<Value<'a>>>;
pub(super) type RawSetter = for<'a> fn(Call<'a>, Value<'a>, Value<'a>) -> Result<()>;
pub(super) type Setter = Box<dyn for<'a> Fn(Call<'a>, Value<'a>, Value<'a>) -> Result<()>>;

/// A property, or with no getter an option that only creation takes. Options apply in the order declared.
pub(super) struct Property {
    pub name: &'static str,
    pub get: Option<Getter>,
    pub set: Option<Setter>,
}

/// Properties that differ from one object of a class to the next. `get` and `set` give nothing for an unknown name.
#[derive(Clone, Copy)]
pub(crate) struct OwnProperties {
    pub names: fn(Call, Value) -> Vec<String>,
    pub get: for<'a> fn(Call<'a>, Value<'a>, &str) -> Option<Value<'a>>,
    pub set: fn(Call, Value, &str, Value) -> Option<Result<()>>,
}

pub(super) struct ClassTable {
    pub metatable: Ref,
    pub user_values: u8,
    members: Ref,
    /// The names that creation takes, each with the number of its property.
    pub options: Ref,
    pub events: Vec<&'static str>,
    pub own_events: Option<u8>,
    pub own_properties: Option<OwnProperties>,
    pub life: Life,
}

/// Everything that has been declared.
pub(crate) struct Api {
    pub(super) properties: Vec<Property>,
    classes: Vec<Option<ClassTable>>,
    pub(super) weak_values: Ref,
    /// What `gw.on` hears.
    pub(super) game_events: &'static [&'static str],
    #[cfg(test)]
    pub(super) listing: super::listing::Listing,
}

impl Api {
    pub fn new(lua: Lua, game_events: &'static [&'static str]) -> Self {
        let weak_values = lua.table();
        weak_values.set("__mode", "v");
        Self {
            properties: Vec::new(),
            classes: Class::ALL.iter().map(|_| None).collect(),
            weak_values: weak_values.keep(),
            game_events,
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

    /// What can be read of a handle, each with whether that takes a call, as `position` does.
    pub fn properties_of(&self, call: Call, handle: Value) -> Vec<(String, bool)> {
        let Some(class) = Class::of(handle).map(|class| self.class(class)) else { return Vec::new() };
        let own = class.own_properties.map_or(Vec::new(), |own| (own.names)(call, handle));
        let declared = call.scope(|call| {
            let (members, options) = (call.push(&class.members), call.push(&class.options));
            let described = |name: String| {
                let is_call = members.get(name.as_str()).kind() == Kind::Function;
                let has_setter =
                    || !options.get(name.as_str()).is_nil() && !members.get(format!("set_{name}")).is_nil();
                (!is_call || has_setter()).then_some((name, is_call))
            };
            Vec::from_iter(super::options::names_in(members).into_iter().filter_map(described))
        });
        declared.into_iter().chain(own.into_iter().map(|name| (name, false))).collect()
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
            let Builder { members, options, events, own_events, .. } = builder;
            #[cfg(test)]
            self.listing.add(class.name(), members);
            let metatable = lua.table();
            metatable.set("__index", lua.method_finder(index, members));
            metatable.set("__newindex", lua.closure(assign, &[members]));
            metatable.set("__tostring", lua.function(describe));
            metatable.set("__name", class.name());
            metatable.set("__metatable", class.name());
            let user_values = Slot::OWN - 1 + own_values;
            self.classes[class as usize] = Some(ClassTable {
                metatable: metatable.keep(),
                user_values,
                members: members.keep(),
                options: options.keep(),
                events,
                own_events,
                own_properties: None,
                life,
            });
        });
    }

    /// For a class that has been declared.
    pub fn give_own_properties(&mut self, class: Class, properties: OwnProperties) {
        self.classes[class as usize].iter_mut().for_each(|table| table.own_properties = Some(properties));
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

#[cold]
pub(super) fn bad_object(lua: Lua, error: Error) -> Error {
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

fn own_properties(lua: Lua) -> Option<OwnProperties> {
    Call::new(lua).game.api().class(Class::of(lua.arg(1))?).own_properties
}

#[cold]
fn unknown_member(lua: Lua, hint: &str) -> Error {
    let Some(key) = lua.arg(2).as_str() else {
        return expected(&format!("the name of a member of {}", owner_name(lua)), lua.arg(2));
    };
    let own = own_properties(lua).map_or(Vec::new(), |own| (own.names)(Call::new(lua), lua.arg(1)));
    let unknown = unknown_name("member", key, own.into_iter().chain(super::options::names_in(lua.upvalue(1))));
    format!("{}: {unknown}{hint}", owner_name(lua)).into()
}

#[cold]
fn in_property(lua: Lua, name: &str, error: &Error) -> Error {
    format!("{}.{name}: {}", owner_name(lua), error.message()).into()
}

fn index(lua: Lua) -> Result<usize> {
    let member = lua.upvalue(1).get(lua.arg(2));
    match member.kind() {
        Kind::Nil => {
            let own = own_properties(lua).zip(lua.arg(2).as_str());
            let value = own.and_then(|(own, name)| (own.get)(Call::new(lua), lua.arg(1), name));
            Call::new(lua).returns(value.ok_or_else(|| unknown_member(lua, ""))?)
        }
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
        if let Some((own, name)) = own_properties(lua).zip(key.as_str())
            && let Some(outcome) = (own.set)(call, lua.arg(1), name, lua.arg(3))
        {
            return outcome.map(|()| 0).map_err(|error| in_property(lua, name, &error));
        }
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
