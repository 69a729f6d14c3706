//! The error that natives return and calls give back.

use std::fmt;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// A message, and a traceback if it came out of Lua code. One pointer wide, so that results stay in registers.
#[derive(Clone)]
pub(crate) struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    message: String,
    traceback: Option<String>,
    is_from_lua: bool,
    is_interruption: bool,
}

impl Error {
    /// An error that Lua raised. It has whatever position it needs, and a native passes it on as it is.
    pub(super) fn from_lua(message: String, traceback: Option<String>) -> Self {
        Self(Box::new(Details { message, traceback, is_from_lua: true, is_interruption: false }))
    }

    pub(super) fn is_from_lua(&self) -> bool {
        self.0.is_from_lua
    }

    pub(super) fn into_interruption(mut self) -> Self {
        self.0.is_interruption = true;
        self
    }

    /// Whether time or memory ran out or the engine panicked, which nothing may catch.
    pub(crate) fn is_interruption(&self) -> bool {
        self.0.is_interruption
    }

    pub(crate) fn message(&self) -> &str {
        &self.0.message
    }

    /// `file:line` of the game's innermost frame.
    pub(crate) fn place(&self) -> Option<String> {
        self.traceback().and_then(super::traceback::first_place)
    }

    /// `stack traceback:` and a line for each of the game's frames, innermost first.
    pub(crate) fn traceback(&self) -> Option<&str> {
        self.0.traceback.as_deref()
    }
}

impl From<String> for Error {
    #[cold]
    fn from(message: String) -> Self {
        Self(Box::new(Details { message, traceback: None, is_from_lua: false, is_interruption: false }))
    }
}

impl From<&str> for Error {
    #[cold]
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

/// The message, then the traceback on lines of its own.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        self.traceback().map_or(Ok(()), |traceback| write!(f, "\n{traceback}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
