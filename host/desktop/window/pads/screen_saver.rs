//! Holds off the screen saver while a pad is played with. Systems count only keys, the mouse and touch as activity.

use gondwana_runtime::input::InputEvent;
use std::time::{Duration, Instant};
use winit::window::Window;

/// Less than the shortest wait that systems offer, which is a minute.
const RENEWAL: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct ScreenSaver {
    /// Since when it has been held off, and what holds it, where that must be kept.
    held: Option<(Instant, Option<system::Hold>)>,
}

/// A stick that lies untouched still trembles.
pub fn is_deliberate(event: &InputEvent) -> bool {
    !matches!(event, InputEvent::Stick { x, y, .. } if x.abs().max(y.abs()) < 0.3)
}

impl ScreenSaver {
    pub fn follow(&mut self, is_played: bool, window: &Window) {
        match self.held.as_ref().map(|(since, _)| since.elapsed()) {
            Some(age) if age > 2 * RENEWAL && !is_played => self.held = None,
            age if is_played && age.is_none_or(|age| age > RENEWAL) => {
                self.held = Some((Instant::now(), system::hold_off(window)));
            }
            _ => {}
        }
    }
}

#[cfg(target_os = "linux")]
mod system {
    use wayland_client::backend::{Backend, ObjectId};
    use wayland_client::globals::{GlobalListContents, registry_queue_init};
    use wayland_client::protocol::wl_registry::{self, WlRegistry};
    use wayland_client::protocol::wl_surface::WlSurface;
    use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, delegate_noop};
    use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
    use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
    use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
    use winit::window::Window;
    use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};

    /// It must be dropped before the window is.
    pub struct Hold {
        inhibitor: ZwpIdleInhibitorV1,
        _connection: Connection,
    }

    pub fn hold_off(window: &Window) -> Option<Hold> {
        let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(handle)) =
            (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw())
        else {
            x11rb::connect(None).ok()?.0.force_screen_saver(ScreenSaver::RESET).ok()?.check().ok()?;
            return None;
        };
        // SAFETY: the window keeps its display and its surface alive, and outlives the hold.
        let (backend, surface) = unsafe {
            (
                Backend::from_foreign_display(display.display.as_ptr().cast()),
                ObjectId::from_ptr(WlSurface::interface(), handle.surface.as_ptr().cast()).ok()?,
            )
        };
        let connection = Connection::from_backend(backend);
        let (globals, queue) = registry_queue_init::<Hold>(&connection).ok()?;
        let manager: ZwpIdleInhibitManagerV1 = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
        let inhibitor = manager.create_inhibitor(&WlSurface::from_id(&connection, surface).ok()?, &queue.handle(), ());
        manager.destroy();
        Some(Hold { inhibitor, _connection: connection })
    }

    impl Drop for Hold {
        fn drop(&mut self) {
            self.inhibitor.destroy();
        }
    }

    impl Dispatch<WlRegistry, GlobalListContents> for Hold {
        fn event(
            _: &mut Self,
            _: &WlRegistry,
            _: wl_registry::Event,
            _: &GlobalListContents,
            _: &Connection,
            _: &QueueHandle<Self>,
        ) {
        }
    }
    delegate_noop!(Hold: ZwpIdleInhibitManagerV1);
    delegate_noop!(Hold: ZwpIdleInhibitorV1);
}

#[cfg(not(target_os = "linux"))]
mod system {
    /// Here activity is declared, and there is nothing to keep.
    pub enum Hold {}

    pub fn hold_off(_: &winit::window::Window) -> Option<Hold> {
        #[cfg(windows)]
        {
            use windows_sys::Win32::System::Power::{ES_DISPLAY_REQUIRED, ES_SYSTEM_REQUIRED, SetThreadExecutionState};
            // SAFETY: it takes only flags.
            unsafe { SetThreadExecutionState(ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED) };
        }
        #[cfg(target_os = "macos")]
        if let Ok(mut child) = std::process::Command::new("/usr/bin/caffeinate").args(["-u", "-t", "1"]).spawn() {
            let _ = std::thread::Builder::new().spawn(move || child.wait());
        }
        None
    }
}
