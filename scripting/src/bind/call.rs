//! What a binding works with: the Lua frame, the game, and typed access to arguments and results.

use super::write::ToLuaMany;
use super::{FromLua, ToLua};
use crate::game::Game;
use crate::vm::{Error, Lua, Result, Value};
use gondwana_runtime::World;
use std::cell::RefMut;

#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub lua: Lua<'a>,
    pub game: &'a Game,
    /// 1 in a method, whose first argument is the object.
    skipped: usize,
}

impl<'a> Call<'a> {
    #[inline]
    pub fn new(lua: Lua<'a>) -> Self {
        Self { lua, game: lua.app(), skipped: 0 }
    }

    #[inline]
    pub(super) fn in_method(lua: Lua<'a>) -> Self {
        Self { skipped: 1, ..Self::new(lua) }
    }

    /// Let go of it before reading an argument that is a handle, and before running any Lua.
    #[inline]
    pub fn world(self) -> RefMut<'a, World> {
        self.game.world.borrow_mut()
    }

    /// The `gw` table, whatever the game has done to the global.
    pub fn root(self) -> Value<'a> {
        self.lua.registry().get("gw")
    }

    /// Argument `n`, counting from 1 after the object.
    #[inline(always)]
    pub fn arg<T: FromLua<'a>>(self, n: usize) -> Result<T> {
        T::from_lua(self.lua.arg(n + self.skipped)).map_err(|error| self.bad_argument(n, &error))
    }

    /// The first arguments, as a tuple.
    #[inline]
    pub fn args<T: Arguments<'a>>(self) -> Result<T> {
        T::read(self)
    }

    /// `N` arguments of one type, from argument `first` on.
    #[inline(always)]
    pub fn spread<T: FromLua<'a> + Copy + Default, const N: usize>(self, first: usize) -> Result<[T; N]> {
        let mut values = [T::default(); N];
        for (offset, value) in values.iter_mut().enumerate() {
            *value = self.arg(first + offset)?;
        }
        Ok(values)
    }

    pub fn arg_count(self) -> usize {
        self.lua.arg_count().saturating_sub(self.skipped)
    }

    #[cold]
    pub fn bad_argument(self, n: usize, error: &Error) -> Error {
        match self.lua.called_name() {
            Some(name) => format!("bad argument #{n} to '{name}': {}", error.message()).into(),
            None => format!("bad argument #{n}: {}", error.message()).into(),
        }
    }

    #[inline]
    pub fn push(self, value: impl ToLua) -> Value<'a> {
        value.to_lua(self.lua)
    }

    /// Ends a binding with these results. A vector is two of them and an area four.
    #[inline]
    pub fn returns(self, values: impl ToLuaMany) -> Result<usize> {
        Ok(values.to_lua_many(self.lua))
    }

    /// Runs `body`, then pops what it pushed.
    #[inline]
    pub fn scope<R>(self, body: impl FnOnce(Call<'_>) -> R) -> R {
        self.lua.scope(|lua| body(Call { lua, game: self.game, skipped: self.skipped }))
    }
}

pub(crate) trait Arguments<'a>: Sized {
    fn read(call: Call<'a>) -> Result<Self>;
}

macro_rules! arguments {
    ($(($($n:literal $type:ident),+))+) => {$(
        impl<'a, $($type: FromLua<'a>),+> Arguments<'a> for ($($type,)+) {
            #[inline]
            fn read(call: Call<'a>) -> Result<Self> {
                Ok(($(call.arg::<$type>($n)?,)+))
            }
        }
    )+};
}

arguments!((1 A, 2 B) (1 A, 2 B, 3 C) (1 A, 2 B, 3 C, 4 D));
