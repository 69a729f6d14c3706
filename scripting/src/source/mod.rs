//! Reads Lua text without running it, for reloading, for `check` and for behaviours.

pub(crate) mod outline;
pub(crate) mod parser;
pub(crate) mod tokens;
