//! The names that have been declared, for the test that compares them with the stubs.

use super::options::names_in;
use super::{Api, Class};
use crate::vm::{Lua, Ref, Value};

#[derive(Default)]
pub(super) struct Listing {
    /// The members table of each class and namespace, by its name.
    tables: Vec<(String, Ref)>,
    /// The numbers of the properties that are there only to be refused.
    pub absent: Vec<usize>,
}

impl Listing {
    pub fn add(&mut self, owner: &str, members: Value) {
        self.tables.push((owner.to_owned(), members.keep()));
    }
}

impl Api {
    /// The methods and properties of a class, such as `sprite`, or of a namespace, such as `gw.input`.
    pub fn member_names(&self, lua: Lua, owner: &str) -> Vec<String> {
        let Some((_, members)) = self.listing.tables.iter().find(|(name, _)| name == owner) else { return Vec::new() };
        let is_absent = |name: &str| {
            let number = lua.scope(|lua| lua.push(members).get(name).as_integer());
            number.is_some_and(|number| self.listing.absent.contains(&(number as usize)))
        };
        lua.scope(|lua| names_in(lua.push(members))).into_iter().filter(|name| !is_absent(name)).collect()
    }

    pub fn option_names(&self, lua: Lua, class: Class) -> Vec<String> {
        lua.scope(|lua| names_in(lua.push(&self.class(class).options)))
    }

    pub fn event_names(&self, class: Class) -> &[&'static str] {
        &self.class(class).events
    }
}
