//! The Gondwana engine's Lua sandbox and API.

#[allow(dead_code, unused_imports)]
mod sandbox;
#[allow(dead_code, unused_imports)]
mod vm;
