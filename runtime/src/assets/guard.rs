//! Decoders, the synthesiser and the SVG library panic on some damaged files. Here that becomes an error, with nothing printed.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });

/// After an error, whatever `work` was using must not be used again.
pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> crate::Result<T> {
    // In a page nothing unwinds, and only the usual hook can say why the game has ended.
    if cfg!(panic = "abort") {
        return Ok(work());
    }
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                usual(info);
            }
        }));
    });
    let before = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(before);
    outcome.map_err(|_| "the file is damaged".into())
}
