//! What a window is opened with, in each system's terms.

use crate::desktop::icon::Icon;
use crate::desktop::messages::report;
use crate::player::{Player, opening_size};
use glam::UVec2;
use gondwana_scripting::WindowSettings;
use winit::dpi::{PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{self, Fullscreen, Window, WindowAttributes};

const ICON_SIDE: u32 = 64;

pub fn attributes(events: &ActiveEventLoop, player: &mut Player) -> WindowAttributes {
    let (settings, icon) = (player.window(), icon(player));
    let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
    let attributes = Window::default_attributes()
        .with_title(title(&settings))
        .with_inner_size(size_on(monitor, player.config().size.into()))
        .with_fullscreen(fullscreen(&settings))
        .with_window_icon(icon.clone());
    #[cfg(windows)]
    let attributes = winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon);
    // By this name a desktop finds the game's .desktop file, which is where Wayland takes the icon from.
    #[cfg(target_os = "linux")]
    let attributes = {
        let name: String = player.config().identity.chars().take(256).collect();
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, &name, &name)
    };
    attributes
}

fn icon(player: &mut Player) -> Option<window::Icon> {
    let engine = player.run()?.engine();
    let loaded = Icon::load(&engine.files(), &engine.manifest());
    let icon = loaded.inspect_err(|fault| report(format_args!("warning: the window has no icon: {fault}"))).ok()??;
    let channels = icon.square(ICON_SIDE).pixels().iter().flat_map(|pixel| pixel.straight_channels()).collect();
    window::Icon::from_rgba(channels, ICON_SIDE, ICON_SIDE).ok()
}

/// In logical units, since Wayland takes a new window's scale to be 1.
pub fn size_on(monitor: Option<MonitorHandle>, frame: UVec2) -> Size {
    let Some(monitor) = monitor.filter(|monitor| monitor.size().width > 1) else {
        return PhysicalSize::new(frame.x, frame.y).into();
    };
    let size = opening_size(frame, pixels(monitor.size()), monitor.scale_factor());
    PhysicalSize::new(size.x, size.y).to_logical::<f64>(monitor.scale_factor()).into()
}

/// winit panics on a NUL, and Wayland ends the connection on a message of over 4 KiB.
pub fn title(settings: &WindowSettings) -> String {
    settings.title.chars().filter(|character| !character.is_control()).take(256).collect()
}

pub fn fullscreen(settings: &WindowSettings) -> Option<Fullscreen> {
    settings.fullscreen.then_some(Fullscreen::Borderless(None))
}

pub fn refresh_rate(window: &Window) -> Option<f64> {
    window.current_monitor()?.refresh_rate_millihertz().map(true_rate)
}

/// Windows rounds television's rates down to whole numbers: 59 stands for 60 / 1.001.
fn true_rate(millihertz: u32) -> f64 {
    let rate = f64::from(millihertz) / 1000.0;
    if [23, 29, 47, 59, 71, 119, 143, 239].map(|hertz| hertz * 1000).contains(&millihertz) {
        (rate + 1.0) / 1.001
    } else {
        rate
    }
}

pub fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rate_that_was_rounded_down_is_restored() {
        let hundredths = [59_000, 59_940, 60_000, 119_000].map(|rate| (super::true_rate(rate) * 100.0).round());
        assert_eq!(hundredths, [5994.0, 5994.0, 6000.0, 11988.0]);
    }
}
