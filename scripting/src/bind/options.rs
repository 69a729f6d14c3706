//! The tables of optional arguments. An unknown key is refused before anything changes.

use super::{Call, Class, FromLua, expected};
use crate::vm::{Error, Result, Value};
use gondwana_formats::unknown_name;
use gondwana_runtime::Object;

/// A table, or nil for none.
pub(crate) struct Options<'a> {
    table: Value<'a>,
    /// The numbers of the class's properties that it gives, in the order to apply them.
    properties: Vec<usize>,
}

/// A table's string keys.
pub(super) fn names_in(table: Value) -> Vec<String> {
    let mut names = Vec::new();
    let listed = table.for_each(|key, _| {
        names.extend(key.as_str().map(String::from));
        Ok(())
    });
    listed.map_or(Vec::new(), |()| names)
}

fn in_option(name: &str, error: &Error) -> Error {
    format!("option '{name}': {}", error.message()).into()
}

impl<'a> Options<'a> {
    /// Options with these names.
    pub fn read(table: Value<'a>, names: &[&str]) -> Result<Self> {
        Self::check(table, names, table.lua().push(()))
    }

    /// The options that make an object of `class`: its writable properties, and `names`, which the caller reads.
    pub fn for_class(table: Value<'a>, class: Class, names: &[&str]) -> Result<Self> {
        let call = Call::new(table.lua());
        Self::check(table, names, call.push(&call.game.api().class(class).options))
    }

    fn check(table: Value<'a>, names: &[&str], settable: Value) -> Result<Self> {
        if !table.is_nil() && !table.is_table() {
            return Err(expected("a table of options", table));
        }
        let mut properties = Vec::new();
        table.for_each(|key, _| {
            let name = key.as_str().ok_or_else(|| expected("options with names, as in { name = value }", key))?;
            if !names.contains(&name) {
                let known = || names_in(settable).into_iter().chain(names.iter().map(|&name| name.to_owned()));
                properties.push(settable.get(key).as_integer().ok_or_else(|| unknown_name("option", name, known()))? as usize);
            }
            Ok(())
        })?;
        properties.sort_unstable();
        Ok(Self { table, properties })
    }

    pub fn has(&self, name: &str) -> bool {
        !self.table.get(name).is_nil()
    }

    /// An option's value. Ask for an `Option` unless it is required.
    pub fn get<T: FromLua<'a>>(&self, name: &str) -> Result<T> {
        T::from_lua(self.table.get(name)).map_err(|error| in_option(name, &error))
    }

    pub fn or<T: FromLua<'a>>(&self, name: &str, default: T) -> Result<T> {
        Ok(self.get::<Option<T>>(name)?.unwrap_or(default))
    }

    /// The `data` option, for objects that are not set up through their properties.
    pub fn data(&self) -> Result<Value<'a>> {
        let data = self.table.get("data");
        if data.is_nil() || data.is_table() { Ok(data) } else { Err(in_option("data", &expected("a table", data))) }
    }

    /// Sets the given properties on `handle`, stopping at the first that is refused.
    pub fn apply(&self, handle: Value) -> Result<()> {
        // Checked first, so that an object that is already there does not take its new name and then fail.
        self.data()?;
        Call::new(self.table.lua()).scope(|call| {
            let (handle, table) = (call.push(handle), call.push(self.table));
            for property in self.properties.iter().map(|&number| &call.game.api().properties[number]) {
                let applied = property.set.as_ref().map(|set| set(call, handle, table.get(property.name)));
                applied.transpose().map_err(|error| in_option(property.name, &error))?;
            }
            Ok(())
        })
    }

    /// Sets up an object that has just been made, and gives its handle. If an option is refused, the object goes.
    pub fn set_up(&self, object: impl Into<Object>) -> Result<Value<'a>> {
        let (call, object) = (Call::new(self.table.lua()), object.into());
        let handle = call.push(object);
        self.apply(handle).map(|()| handle).inspect_err(|_| {
            call.forget(object);
            call.world().discard(object);
        })
    }
}

impl<'a> Call<'a> {
    /// Argument `n` as options with these names.
    pub fn options(self, n: usize, names: &[&str]) -> Result<Options<'a>> {
        Options::read(self.arg(n)?, names)
    }
}
