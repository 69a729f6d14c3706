//! Chooses the renderer. A graphics driver is loaded only if the GPU may be used, and once for all of a run's engines.

use crate::desktop::messages::report;
use anyhow::{Result, anyhow};
use gondwana_runtime::render::{
    Adapters, Backbuffer, Gpu, GpuBackbuffer, GpuOptions, OverlappingBackbuffer, SoftwareOptions, fallback_warning,
};
use std::cell::RefCell;

pub struct Renderers {
    gpu: RefCell<Option<Gpu>>,
    options: GpuOptions,
}

impl Renderers {
    pub fn in_software(software: SoftwareOptions, has_window: bool) -> Self {
        Self { gpu: None.into(), options: GpuOptions { wait: !has_window, software } }
    }

    pub fn on_any_gpu(self) -> Result<Self> {
        let refusal = |reason| anyhow!("--renderer gpu: {reason}; --renderer software needs none");
        Ok(Self { gpu: Some(Gpu::open(Adapters::Any).map_err(refusal)?).into(), ..self })
    }

    pub fn on_hardware_if_any(self) -> Self {
        Self {
            gpu: Gpu::open(Adapters::Hardware).inspect_err(|reason| report(fallback_warning(reason))).ok().into(),
            ..self
        }
    }

    /// A game that restarts after the GPU has failed stays in software, with no second warning.
    pub fn new_backbuffer(&self) -> Box<dyn Backbuffer> {
        match self.gpu().filter(Gpu::works) {
            Some(gpu) => Box::new(GpuBackbuffer::new(&gpu, self.options)),
            None => Box::new(OverlappingBackbuffer::new(self.options.software)),
        }
    }

    pub fn gpu(&self) -> Option<Gpu> {
        self.gpu.borrow().clone()
    }

    pub fn change_gpu(&self, gpu: Gpu) {
        self.gpu.replace(Some(gpu));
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
