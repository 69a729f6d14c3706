//! Chooses the renderer. A graphics driver is loaded only if the GPU may be used, and once for all of a run's engines.

use crate::arguments::{EngineSettings, Renderer};
use crate::messages::report;
use anyhow::{Result, anyhow};
use gondwana_runtime::render::{
    Adapters, Backbuffer, Gpu, GpuBackbuffer, GpuOptions, SoftwareBackbuffer, SoftwareOptions, fallback_warning,
};

pub struct Renderers {
    gpu: Option<Gpu>,
    options: GpuOptions,
}

impl Renderers {
    pub fn choose(settings: &EngineSettings, has_window: bool) -> Result<Self> {
        let gpu = match settings.renderer {
            Renderer::Gpu => Some(
                Gpu::open(Adapters::Any)
                    .map_err(|reason| anyhow!("--renderer gpu: {reason}; --renderer software needs none"))?,
            ),
            Renderer::Auto if has_window => {
                Gpu::open(Adapters::Hardware).inspect_err(|reason| report(fallback_warning(reason))).ok()
            }
            Renderer::Auto | Renderer::Software => None,
        };
        let software =
            SoftwareOptions { threads: settings.threads.map(usize::from), full_redraw: settings.full_redraw };
        Ok(Self { gpu, options: GpuOptions { wait: !has_window, software } })
    }

    /// A game that restarts after the GPU has failed stays in software, with no second warning.
    pub fn new_backbuffer(&self) -> Box<dyn Backbuffer> {
        match self.gpu.as_ref().filter(|gpu| gpu.works()) {
            Some(gpu) => Box::new(GpuBackbuffer::new(gpu, self.options)),
            None => Box::new(SoftwareBackbuffer::new(self.options.software)),
        }
    }

    pub fn gpu(&self) -> Option<&Gpu> {
        self.gpu.as_ref()
    }
}

/// Outside a desktop session, Mesa's device selection prints errors as it looks for a Wayland display to match.
///
/// # Safety
/// It sets an environment variable, so no other thread may be running.
pub unsafe fn quieten_drivers() {
    let asks_for_selection = ["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"];
    if cfg!(target_os = "linux") && asks_for_selection.iter().all(|name| std::env::var_os(name).is_none()) {
        // SAFETY: the caller's promise.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
