//! Interrupts the thread that runs the scripts by suspending it, so that it cannot free the coroutine being armed.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};

use windows_sys::Win32::System::Diagnostics::Debug::{CONTEXT, GetThreadContext};
use windows_sys::Win32::System::Threading::{
    GetCurrentThreadId, OpenThread, ResumeThread, SuspendThread, THREAD_GET_CONTEXT, THREAD_SUSPEND_RESUME,
};

use super::Watch;

pub(super) struct ScriptThread(Option<OwnedHandle>);

#[repr(align(16))]
struct AlignedContext(CONTEXT);

impl ScriptThread {
    pub fn current() -> Self {
        // SAFETY: the call gives null or a handle that nothing else owns.
        let handle = unsafe {
            HandleOrNull::from_raw_handle(OpenThread(
                THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT,
                0,
                GetCurrentThreadId(),
            ))
        };
        Self(handle.try_into().ok())
    }

    pub fn interrupt(&self, watch: &Watch) {
        let Some(thread) = self.0.as_ref().map(AsRawHandle::as_raw_handle) else { return };
        // SAFETY: the handle is open, and all zeroes is a valid context that asks for nothing. `attend` neither locks
        // nor allocates, so it cannot wait for the suspended thread.
        unsafe {
            if SuspendThread(thread) != u32::MAX {
                // Suspending only asks. This returns once the thread has stopped.
                GetThreadContext(thread, &mut AlignedContext(std::mem::zeroed()).0);
                watch.attend();
                ResumeThread(thread);
            }
        }
    }
}
