//! Sorting a table's keys: numbers, strings by their bytes, false, true, then objects by creation.

use std::cmp::Ordering;
use std::ops::Range;
use std::{ptr, slice};

use gondwana_lua as ffi;

use super::allocator::serial_of;
use super::{Handle, Lua};

/// Runs of strings this short are compared whole.
const SHORT_RUN: usize = 6;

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

/// A key that is neither a number nor a string. The fields are in order of significance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Object {
    /// One of the two constants, or a creation serial moved up past them.
    age: u64,
    rank: u32,
    class: u8,
    id: u64,
    position: u32,
}

impl Object {
    const BOOLEAN: u64 = 0;
    /// A C function with no upvalues is only an address, whose order is the same in each run of one executable.
    const BUILT_IN: u64 = 1;
}

/// Keys by kind, each with the position at which it was gathered. Kept between uses to save allocating.
#[derive(Default)]
pub(super) struct KeySorter {
    numbers: Vec<(Number, u32)>,
    texts: Vec<Text>,
    objects: Vec<Object>,
}

impl KeySorter {
    pub fn clear(&mut self) {
        self.numbers.clear();
        self.texts.clear();
        self.objects.clear();
    }

    /// True if a key is a number that could never be a list position.
    pub fn has_unlistable_number(&self) -> bool {
        self.numbers.iter().any(|(number, _)| !matches!(number, Number::Integer(1..)))
    }

    /// Takes the key on top of the stack, unless it is an integer from 1 to `ignored`.
    #[inline(always)]
    pub fn add(&mut self, lua: Lua<'_>, position: u32, ignored: i64) -> bool {
        let (state, key) = (lua.state, lua.slot(-1));
        let ageless = |age, id| Object { age, rank: 0, class: 0, id, position };
        let created = |serial: u64| ageless(serial.saturating_add(Object::BUILT_IN + 1), 0);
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
                ffi::LUA_TBOOLEAN => ageless(Object::BOOLEAN, key.truthy().into()),
                ffi::LUA_TTHREAD => created(serial_of(ffi::lua_getextraspace(ffi::lua_tothread(state, -1)))),
                ffi::LUA_TFUNCTION if ffi::lua_tocfunction(state, -1).is_some_and(|f| f as usize == key.identity()) => {
                    ageless(Object::BUILT_IN, key.identity() as u64)
                }
                _ => match key.as_handle() {
                    Some(Handle { class, id, order: (serial, rank) }) => Object { rank, class, id, ..created(serial) },
                    None => created(serial_of(ffi::lua_topointer(state, -1))),
                },
            }
        };
        self.objects.push(object);
        true
    }

    /// Gives each key's position to `emit`, in order.
    ///
    /// # Safety
    /// The strings that were added are still alive.
    #[inline(always)]
    pub unsafe fn sort(&mut self, mut emit: impl FnMut(u32)) {
        self.numbers.sort_unstable_by(|a, b| a.0.compare(b.0));
        // SAFETY: the caller's promise.
        unsafe { sort_texts(&mut self.texts) };
        self.objects.sort_unstable_by_key(|object| object.age);
        self.objects.chunk_by_mut(|a, b| a.age == b.age).for_each(<[Object]>::sort_unstable);
        self.numbers.iter().for_each(|&(_, position)| emit(position));
        self.texts.iter().for_each(|text| emit(text.position));
        self.objects.iter().for_each(|object| emit(object.position));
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
pub(super) fn window(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(&chunk) => u64::from_be_bytes(chunk),
        None => bytes.iter().enumerate().fold(0, |window, (at, &byte)| window | u64::from(byte) << (56 - 8 * at)),
    }
}
