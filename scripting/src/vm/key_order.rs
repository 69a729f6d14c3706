//! The fixed order of a table's keys: the list part, other numbers, strings by their bytes, false, true, then objects
//! by creation.

use std::cmp::Ordering;
use std::ffi::c_int;
use std::ops::Range;
use std::{ptr, slice};

use mlua::ffi;

use super::allocator::serial_of;
use super::{Lua, Value};

/// Up to this many sorted keys stay on the stack, from where they can become an iterator's upvalues.
const MAX_ON_STACK: c_int = 240;
/// Runs of strings this short are compared whole.
const SHORT_RUN: usize = 6;

/// A table's keys at one moment: 1 to `list_length`, some of which may be absent, then the others, sorted.
pub(super) struct OrderedKeys {
    pub list_length: i64,
    pub other_count: c_int,
    /// The slot of the first of the others, which reach to the top, or of a list of them.
    pub first_slot: c_int,
}

impl OrderedKeys {
    /// Pushes the keys of `table`, which must be one.
    #[inline]
    pub fn of(lua: Lua<'_>, table: Value<'_>) -> Self {
        assert!(table.is_table() && table.state == lua.state);
        lua.reserve(8);
        let first_slot = lua.height() + 1;
        let state = lua.state;
        // SAFETY: it is a table, and there is room. Key `skipped` is in the array part, so `lua_next` accepts it.
        unsafe {
            let skipped = ffi::lua_rawlen(state, table.index).min(array_limit(table)) as i64;
            if !first_key_after(table, skipped) {
                return Self { list_length: skipped, other_count: 0, first_slot };
            }
            let mut sorter = lua.shared().key_sorter.borrow_mut();
            let mut keys = Self { list_length: skipped, other_count: 0, first_slot };
            keys.gather(lua, table, &mut sorter, 0);
            // Positive integers simply follow on in rising order. Any other number comes after the list part, so then
            // it matters exactly where that ends.
            if sorter.numbers.iter().any(|(number, _)| !matches!(number, Number::Integer(1..))) {
                lua.truncate(first_slot - 1);
                let mut list_length = 0;
                while ffi::lua_rawgeti(state, table.index, list_length + 1) != ffi::LUA_TNIL {
                    ffi::lua_pop(state, 1);
                    list_length += 1;
                }
                ffi::lua_pop(state, 1);
                keys = Self { list_length, other_count: 0, first_slot };
                if first_key_after(table, 0) {
                    keys.gather(lua, table, &mut sorter, list_length);
                }
            }
            keys.arrange(lua, &mut sorter);
            keys
        }
    }

    pub fn is_on_stack(&self) -> bool {
        self.other_count <= MAX_ON_STACK
    }

    pub fn count(&self) -> i64 {
        self.list_length + i64::from(self.other_count)
    }

    /// Pushes the key at `position`, counting from 0.
    pub fn push<'a>(&self, lua: Lua<'a>, position: i64) -> Value<'a> {
        match position - self.list_length {
            ..0 => lua.push(position + 1),
            other if self.is_on_stack() => lua.push(lua.slot(self.first_slot + other as c_int)),
            other => lua.slot(self.first_slot).get(other + 1),
        }
    }

    /// Hands `sorter` every key from the one that `lua_next` has just pushed, except 1 to `ignored`, and leaves them
    /// from `first_slot` up, or in a list there.
    ///
    /// # Safety
    /// That key is in `first_slot` with its value on top, and there is room for 6 more values.
    unsafe fn gather(&mut self, lua: Lua<'_>, table: Value<'_>, sorter: &mut KeySorter, ignored: i64) {
        let state = lua.state;
        sorter.clear();
        // SAFETY: no Lua code runs, so the table does not change and `lua_next` accepts each key. Room is reserved
        // ahead of the keys that stay on the stack, and allocation does not fail.
        unsafe {
            loop {
                ffi::lua_settop(state, -2);
                if sorter.add(lua, self.other_count as u32, ignored) {
                    self.other_count += 1;
                    if self.other_count == MAX_ON_STACK + 1 {
                        self.move_to_list(state);
                    }
                    ffi::lua_pushvalue(state, -1);
                    if !self.is_on_stack() {
                        ffi::lua_rawseti(state, self.first_slot, self.other_count.into());
                    } else if self.other_count % 4 == 0 {
                        lua.reserve(8);
                    }
                }
                if ffi::lua_next(state, table.index) == 0 {
                    return;
                }
            }
        }
    }

    /// Replaces the keys on the stack, except the current one on top, with a list of them.
    ///
    /// # Safety
    /// There are `MAX_ON_STACK + 1` of them, and room for one more value.
    #[cold]
    unsafe fn move_to_list(&self, state: *mut ffi::lua_State) {
        // SAFETY: the caller's promise.
        unsafe {
            ffi::lua_createtable(state, 4 * MAX_ON_STACK, 0);
            ffi::lua_rotate(state, self.first_slot, 2);
            for position in (1..=MAX_ON_STACK).rev() {
                ffi::lua_rawseti(state, self.first_slot + 1, position.into());
            }
            ffi::lua_rotate(state, self.first_slot, 1);
        }
    }

    /// Pushes the gathered keys again, in order.
    ///
    /// # Safety
    /// The stack is as `gather` left it.
    unsafe fn arrange(&mut self, lua: Lua<'_>, sorter: &mut KeySorter) {
        let (state, unsorted) = (lua.state, self.first_slot);
        self.first_slot = lua.height() + 1;
        // SAFETY: the stack keeps every gathered key alive, each position is that of one, and room is reserved.
        unsafe {
            if self.is_on_stack() {
                lua.reserve(self.other_count);
                sorter.sort(|position| ffi::lua_pushvalue(state, unsorted + position as c_int));
            } else {
                ffi::lua_createtable(state, self.other_count, 0);
                let mut rank = 0;
                sorter.sort(|position| {
                    rank += 1;
                    ffi::lua_rawgeti(state, unsorted, i64::from(position) + 1);
                    ffi::lua_rawseti(state, self.first_slot, rank);
                });
                *sorter = KeySorter::default();
            }
        }
    }
}

/// A count of leading keys that surely lie in the table's array part, which `lua_next` visits first and in order.
///
/// Lua's API does not tell, and without it every list would have to be walked twice: once to look for other keys.
///
/// # Safety
/// `table` is a table.
unsafe fn array_limit(table: Value<'_>) -> usize {
    /// The start of `Table` in Lua 5.4's `lobject.h`.
    #[repr(C)]
    struct TableHead {
        next: *const u8,
        tag_mark_flags_and_hash_size: [u8; 4],
        array_limit: std::ffi::c_uint,
    }
    // SAFETY: a table's pointer is the address of its `Table`.
    unsafe { (*ffi::lua_topointer(table.state, table.index).cast::<TableHead>()).array_limit as usize }
}

/// Pushes the key and value that follow the first `skipped` slots of the array part, if there are any.
///
/// # Safety
/// `table` is a table whose array part is that long, and there is room for two values.
unsafe fn first_key_after(table: Value<'_>, skipped: i64) -> bool {
    // SAFETY: the caller's promise.
    unsafe {
        if skipped == 0 {
            ffi::lua_pushnil(table.state)
        } else {
            ffi::lua_pushinteger(table.state, skipped)
        }
        ffi::lua_next(table.state, table.index) != 0
    }
}

#[derive(Clone, Copy)]
enum Number {
    Integer(i64),
    /// Never NaN, and never equal to an integer: Lua stores such a key as that integer.
    Float(f64),
}

impl Number {
    fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a.cmp(&b),
            (Self::Float(a), Self::Float(b)) => a.total_cmp(&b),
            // Only the largest integers can round to a float key, 2^63, and they are less than it.
            (Self::Integer(a), Self::Float(b)) => (a as f64).total_cmp(&b).then(Ordering::Less),
            (Self::Float(_), Self::Integer(_)) => other.compare(self).reverse(),
        }
    }
}

#[derive(Clone, Copy)]
struct Text {
    /// The eight bytes that the current pass sorts on, so that it need not visit the strings.
    window: u64,
    start: *const u8,
    length: u32,
    position: u32,
}

impl Text {
    /// # Safety
    /// The string is still alive.
    unsafe fn tail<'a>(self, offset: usize) -> &'a [u8] {
        // SAFETY: the caller's promise.
        unsafe { slice::from_raw_parts(self.start, self.length as usize) }.get(offset..).unwrap_or_default()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Object {
    Boolean(bool),
    /// A C function with no upvalues is only an address, whose order is the same in each run of one executable.
    BuiltIn(usize),
    Created {
        order: (u64, u32),
        class: u8,
        id: u64,
    },
}

/// Keys by kind, each with the position at which it was gathered. Kept between uses to save allocating.
#[derive(Default)]
pub(super) struct KeySorter {
    numbers: Vec<(Number, u32)>,
    texts: Vec<Text>,
    objects: Vec<(Object, u32)>,
}

impl KeySorter {
    fn clear(&mut self) {
        self.numbers.clear();
        self.texts.clear();
        self.objects.clear();
    }

    /// Takes the key on top of the stack, unless it is an integer from 1 to `ignored`.
    #[inline(always)]
    fn add(&mut self, lua: Lua<'_>, position: u32, ignored: i64) -> bool {
        let (state, key) = (lua.state, lua.slot(-1));
        let created = |serial| Object::Created { order: (serial, 0), class: 0, id: 0 };
        // SAFETY: each read suits the key's type. A table's or closure's pointer is the start of its block, and a
        // coroutine's block starts with its extra space.
        let object = unsafe {
            match key.tag() {
                ffi::LUA_TSTRING => {
                    let mut length = 0;
                    let start = ffi::lua_tolstring(state, -1, &mut length).cast();
                    self.texts.push(Text { window: 0, start, length: length.try_into().unwrap_or(u32::MAX), position });
                    return true;
                }
                ffi::LUA_TNUMBER => {
                    let number = match key.is_integer() {
                        true => Number::Integer(ffi::lua_tointegerx(state, -1, ptr::null_mut())),
                        false => Number::Float(ffi::lua_tonumberx(state, -1, ptr::null_mut())),
                    };
                    let is_ignored = matches!(number, Number::Integer(integer) if (1..=ignored).contains(&integer));
                    self.numbers.extend((!is_ignored).then_some((number, position)));
                    return !is_ignored;
                }
                ffi::LUA_TBOOLEAN => Object::Boolean(key.truthy()),
                ffi::LUA_TTHREAD => created(serial_of(ffi::lua_getextraspace(ffi::lua_tothread(state, -1)))),
                ffi::LUA_TFUNCTION if ffi::lua_tocfunction(state, -1).is_some_and(|f| f as usize == key.identity()) => {
                    Object::BuiltIn(key.identity())
                }
                _ => match key.as_handle() {
                    Some(handle) => Object::Created { order: handle.order, class: handle.class, id: handle.id },
                    None => created(serial_of(ffi::lua_topointer(state, -1))),
                },
            }
        };
        self.objects.push((object, position));
        true
    }

    /// Gives each key's position to `emit`, in order.
    ///
    /// # Safety
    /// The strings that were added are still alive.
    #[inline(always)]
    unsafe fn sort(&mut self, mut emit: impl FnMut(u32)) {
        self.numbers.sort_unstable_by(|a, b| a.0.compare(b.0));
        // SAFETY: the caller's promise.
        unsafe { sort_texts(&mut self.texts) };
        self.objects.sort_unstable();
        self.numbers.iter().for_each(|&(_, position)| emit(position));
        self.texts.iter().for_each(|text| emit(text.position));
        self.objects.iter().for_each(|&(_, position)| emit(position));
    }
}

/// Sorts on the eight bytes after what all the strings share, then does the same within each run that ties.
///
/// # Safety
/// The strings are alive.
unsafe fn sort_texts(texts: &mut [Text]) {
    // SAFETY: the caller's promise.
    let tail = |text: &Text, offset| unsafe { text.tail(offset) };
    let mut pending: Vec<(Range<usize>, usize)> = Vec::new();
    let mut next = Some((0..texts.len(), 0));
    while let Some((range, offset)) = next.take().or_else(|| pending.pop()) {
        let mut start = range.start;
        let run = &mut texts[range];
        if run.len() <= SHORT_RUN {
            run.sort_unstable_by(|a, b| tail(a, offset).iter().cmp(tail(b, offset)));
            continue;
        }
        let mut common = tail(&run[0], offset);
        for text in &run[1..] {
            common = &common[..common.iter().zip(tail(text, offset)).take_while(|(a, b)| a == b).count()];
            if common.is_empty() {
                break;
            }
        }
        let offset = offset + common.len();
        run.iter_mut().for_each(|text| text.window = window(tail(text, offset)));
        run.sort_unstable_by_key(|text| text.window);
        for tie in run.chunk_by_mut(|a, b| a.window == b.window) {
            if tie.len() > 1 {
                // A string that ends within the window ties only through its padding, and comes before longer ones.
                let end = offset + size_of::<u64>();
                tie.sort_unstable_by_key(|text| (text.length as usize).min(end + 1));
                let ended = tie.partition_point(|text| text.length as usize <= end);
                pending.push((start + ended..start + tie.len(), end));
            }
            start += tie.len();
        }
    }
}

/// The first eight bytes as a number that sorts as they do, padded with zeroes.
#[inline(always)]
fn window(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(&chunk) => u64::from_be_bytes(chunk),
        None => bytes.iter().enumerate().fold(0, |window, (at, &byte)| window | u64::from(byte) << (56 - 8 * at)),
    }
}
