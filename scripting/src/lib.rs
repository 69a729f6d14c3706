//! The Gondwana engine's Lua sandbox and API.
