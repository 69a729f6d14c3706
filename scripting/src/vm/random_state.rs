//! Reading where `math.random` has got to, without moving it.

use gondwana_lua as ffi;

use super::Value;

impl Value<'_> {
    /// The generator's state, if this is the stock `math.random`, which keeps it in its one upvalue.
    pub(crate) fn random_state(self) -> Option<[u64; 4]> {
        self.lua().reserve(1);
        // SAFETY: the index is acceptable and there is room. The block is read only if it is a full userdata of the
        // right size, and the upvalue is popped before anything else can see it.
        unsafe {
            if ffi::lua_getupvalue(self.state, self.index, 1).is_null() {
                return None;
            }
            let is_state = ffi::lua_type(self.state, -1) == ffi::LUA_TUSERDATA
                && ffi::lua_rawlen(self.state, -1) == size_of::<[u64; 4]>();
            let state = is_state.then(|| ffi::lua_touserdata(self.state, -1).cast::<[u64; 4]>().read_unaligned());
            ffi::lua_pop(self.state, 1);
            state
        }
    }
}
