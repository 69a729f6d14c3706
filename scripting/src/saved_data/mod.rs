//! The format of `gw.storage`: one Lua value between a versioned header and a checksum. `docs/saves-and-replays.md`
//! gives the layout.

mod decode;
mod encode;

pub(crate) use decode::decode;
pub(crate) use encode::encode;

const MAGIC: &[u8] = b"GWSAVE";
const VERSION: u16 = 1;
/// Neither direction can be interrupted.
const MOST_BYTES: usize = 64 << 20;

/// The byte that starts each value.
mod tag {
    pub const FALSE: u8 = 0;
    pub const TRUE: u8 = 1;
    pub const INTEGER: u8 = 2;
    pub const FLOAT: u8 = 3;
    pub const STRING: u8 = 4;
    pub const TABLE: u8 = 5;
    pub const SAME_TABLE: u8 = 6;
    /// In a table: the key after the last such one, from 1.
    pub const NEXT_INDEX: u8 = 7;
    pub const END: u8 = 8;
}
