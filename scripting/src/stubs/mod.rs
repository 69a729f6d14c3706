//! The LuaCATS description of the API, for editors. Its tests hold it to the bindings, and write the reference from it.

#[cfg(test)]
mod tests;

/// The name and text of each stub file, sorted by name.
pub const API_STUBS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/stubs.rs"));
