//! Tests that drive an `Engine` directly, to reach what the command line cannot.

mod harness;
mod misuse;
mod redraw;
mod script_reload;
mod state_hash;
