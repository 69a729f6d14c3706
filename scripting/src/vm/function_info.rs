//! What Lua knows of a function, or of a call in progress. Built-in Lua looks like C, and is never handed out.

use std::ffi::{CStr, c_char, c_int};
use std::{mem, slice};

use gondwana_lua as ffi;

use super::{Kind, Lua, Value};

pub(crate) struct FunctionInfo<'a> {
    /// Only if it is the game's.
    pub function: Option<Value<'a>>,
    pub source: Vec<u8>,
    pub short_source: Vec<u8>,
    /// `Lua`, `main` or `C`.
    pub what: String,
    /// Its first and last.
    pub lines: [i64; 2],
    pub current_line: i64,
    pub name: Option<String>,
    pub name_role: String,
    pub parameters: i64,
}

impl<'a> Value<'a> {
    /// The call at a level of this coroutine's stack, if there is one.
    pub(crate) fn level_info(self, level: i64) -> Option<FunctionInfo<'a>> {
        let (lua, thread, level) = (self.lua(), self.as_thread()?, c_int::try_from(level).ok()?);
        lua.reserve(1);
        // SAFETY: all zeroes is a valid `lua_Debug`. This slot keeps the coroutine alive, and both stacks have room for
        // the function, which is moved to this one.
        unsafe {
            let mut info: ffi::lua_Debug = mem::zeroed();
            if ffi::lua_getstack(thread, level, &mut info) == 0 || ffi::lua_checkstack(thread, 1) == 0 {
                return None;
            }
            ffi::lua_getinfo(thread, c"Slnuf".as_ptr(), &mut info);
            ffi::lua_xmove(thread, lua.state, 1);
            Some(copy(lua, &info))
        }
    }

    pub(crate) fn function_info(self) -> Option<FunctionInfo<'a>> {
        let lua = self.lua();
        (lua.push(self).kind() == Kind::Function).then(|| {
            lua.reserve(1);
            // SAFETY: all zeroes is a valid `lua_Debug`. The function on top is popped and pushed again.
            unsafe {
                let mut info: ffi::lua_Debug = mem::zeroed();
                ffi::lua_getinfo(lua.state, c">Slnuf".as_ptr(), &mut info);
                copy(lua, &info)
            }
        })
    }
}

/// # Safety
/// `lua_getinfo` has just filled `info` for `Slnu`, and its function is on top of the stack.
unsafe fn copy<'a>(lua: Lua<'a>, info: &ffi::lua_Debug) -> FunctionInfo<'a> {
    // SAFETY: the caller's promise: each is null, or a string that the function or its caller keeps alive.
    let text = |start: *const c_char| (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_bytes());
    let word = |start| text(start).map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    // SAFETY: the same.
    let source: &[u8] = unsafe { slice::from_raw_parts(info.source.cast(), info.srclen) };
    let (name, name_role) = (word(info.name), word(info.namewhat).unwrap_or_default());
    if source.starts_with(b"=[") {
        let (source, short_source, what) = (b"=[C]".into(), b"[C]".into(), "C".into());
        let (function, lines, current_line, parameters) = (None, [-1; 2], -1, 0);
        return FunctionInfo { function, source, short_source, what, lines, current_line, name, name_role, parameters };
    }
    FunctionInfo {
        function: Some(lua.top()),
        source: source.into(),
        short_source: source.strip_prefix(b"@").or(text(info.short_src.as_ptr())).unwrap_or_default().into(),
        what: word(info.what).unwrap_or_default(),
        lines: [info.linedefined.into(), info.lastlinedefined.into()],
        current_line: info.currentline.into(),
        name,
        name_role,
        parameters: info.nparams.into(),
    }
}
