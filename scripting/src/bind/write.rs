//! Rust values to Lua ones. Nothing here borrows the world or runs Lua, so it is safe while the world is held.

use crate::vm::{Lua, Ref, Value};
use glam::{DVec2, I64Vec2, IVec2};
use gondwana_formats::{Color, Edges, Rect};
use gondwana_runtime::Area;

pub(crate) trait ToLua {
    /// Leaves exactly one more value on the stack.
    fn to_lua(self, lua: Lua<'_>) -> Value<'_>;
}

macro_rules! pushed_as_they_are {
    ($($type:ty),+) => {$(
        impl ToLua for $type {
            #[inline]
            fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
                lua.push(self)
            }
        }
    )+};
}

pushed_as_they_are!(bool, i32, u32, i64, usize, f64, &str, String, &[u8], Value<'_>, &Ref);

impl ToLua for f32 {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        lua.push(f64::from(self))
    }
}

impl<T: ToLua> ToLua for Option<T> {
    #[inline]
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        self.map_or_else(|| lua.push(()), |value| value.to_lua(lua))
    }
}

/// A coordinate: a Lua integer if it is whole, else a float.
#[derive(Clone, Copy)]
pub(crate) struct Whole(pub f64);

impl ToLua for Whole {
    #[inline]
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 && self.0.abs() < 1e15 { lua.push(whole) } else { lua.push(self.0) }
    }
}

/// A Lua list of an iterator's items.
pub(crate) struct List<I>(pub I);

impl<I: IntoIterator<Item: ToLua>> ToLua for List<I> {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        let items = self.0.into_iter();
        let list = lua.table_with_capacity(items.size_hint().0, 0);
        for (index, item) in items.enumerate() {
            lua.scope(|lua| list.set(index + 1, item.to_lua(lua)));
        }
        list
    }
}

impl ToLua for Color {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        lua.push(self.to_string())
    }
}

impl ToLua for Edges {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        let table = lua.table_with_capacity(0, 4);
        for (name, amount) in [("left", self.left), ("top", self.top), ("right", self.right), ("bottom", self.bottom)] {
            table.set(name, amount);
        }
        table
    }
}

pub(crate) trait ToLuaMany {
    /// Pushes the values and gives their count.
    fn to_lua_many(self, lua: Lua) -> usize;
}

impl<T: ToLua> ToLuaMany for T {
    #[inline]
    fn to_lua_many(self, lua: Lua) -> usize {
        self.to_lua(lua);
        1
    }
}

macro_rules! tuples {
    ($(($($type:ident $index:tt),*))+) => {$(
        impl<$($type: ToLua),*> ToLuaMany for ($($type,)*) {
            #[inline]
            fn to_lua_many(self, _lua: Lua) -> usize {
                0 $(+ self.$index.to_lua_many(_lua))*
            }
        }
    )+};
}

tuples!(() (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

macro_rules! spread {
    ($($type:ty: $value:pat => $parts:expr;)+) => {$(
        impl ToLuaMany for $type {
            #[inline]
            fn to_lua_many(self, lua: Lua) -> usize {
                let $value = self;
                $parts.to_lua_many(lua)
            }
        }
    )+};
}

/// A pair that may be absent, which is no values.
macro_rules! optional_pairs {
    ($($type:ty),+) => {$(
        impl ToLuaMany for Option<$type> {
            fn to_lua_many(self, lua: Lua) -> usize {
                self.map_or(0, |pair| pair.to_lua_many(lua))
            }
        }
    )+};
}

optional_pairs!(DVec2, [f32; 2]);

spread! {
    [f32; 2]: [x, y] => (Whole(x.into()), Whole(y.into()));
    DVec2: point => (Whole(point.x), Whole(point.y));
    IVec2: point => (point.x, point.y);
    I64Vec2: point => (point.x, point.y);
    Rect: rect => (rect.x, rect.y, rect.w, rect.h);
    Area: area => (Whole(area.min.x), Whole(area.min.y), Whole(area.size().x), Whole(area.size().y));
}
