//! The Gondwana engine's Lua sandbox and API.
//!
//! An [`Engine`] is one running game: a world, the Lua state that scripts it, and the backbuffer that shows it. It
//! knows nothing of windows, devices or the clock.

mod api;
mod behaviours;
mod bind;
mod built_in;
mod check;
mod console;
mod copies;
mod engine;
mod framing;
mod game;
mod members;
mod metrics;
mod outside;
mod plugins;
mod reload;
mod sandbox;
mod saved_data;
mod schedule;
mod series;
mod source;
mod stubs;
mod testing;
mod tick;
mod tools;
mod vm;

pub use check::check_game;
pub use engine::{Engine, EngineOptions, Main, ScriptError};
pub use game::WindowSettings;
pub use metrics::{Metrics, Timings};
pub use reload::Reloaded;
pub use stubs::API_STUBS;

/// For the engine's own crates. These names may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::api::{LONGEST_CLIPBOARD, LogLevel};
    pub use crate::behaviours::{Field, FieldType, declared_fields, key_names};
    pub use crate::console::Stream;
    pub use crate::metrics::Rates;
    pub use crate::outside::{Deed, Outside, Question};
    pub use crate::tools::{
        Breakpoint, Checkpoint, DebugClient, Inspected, Profile, Reason, Resume, Sample, Span, StackFrame, Stop,
        Variable, Wishes, line_with_code,
    };
}
