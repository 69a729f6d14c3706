//! A page's canvas, as a window for wgpu.

use wgpu::rwh::{DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WebWindowHandle, WindowHandle};

/// The value of the element's `data-raw-handle`.
pub(super) struct PageCanvas(pub u32);

impl HasWindowHandle for PageCanvas {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: the handle is a number, and points to nothing.
        Ok(unsafe { WindowHandle::borrow_raw(WebWindowHandle::new(self.0).into()) })
    }
}

impl HasDisplayHandle for PageCanvas {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::web())
    }
}
