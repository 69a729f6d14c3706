//! Finds an adapter, opens it, and notes when it fails. No error of wgpu's is left to become a panic.

use super::pipelines::Pipelines;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

const IS_WEB: bool = cfg!(target_family = "wasm");
const NO_ADAPTER: &str = if IS_WEB { "found no adapter" } else { "found no Vulkan, Metal or Direct3D 12 adapter" };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adapters {
    Hardware,
    /// Also drivers that draw on the CPU, such as Mesa's lavapipe.
    Any,
}

/// An open device. Clones share it, and any number of backbuffers may draw on it.
#[derive(Clone)]
pub struct Gpu {
    pub(super) instance: wgpu::Instance,
    pub(super) adapter: wgpu::Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) pipelines: Arc<Pipelines>,
    /// The longest side of a texture.
    pub(super) largest_side: u32,
    pub(super) draws_on_cpu: bool,
    /// The first thing that went wrong. The device is not used after it.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Loads the system's graphics drivers. An error is a reason to show the player.
    pub fn open(adapters: Adapters) -> Result<Self, String> {
        Self::open_within(adapters, u32::MAX)
    }

    pub(super) fn open_within(adapters: Adapters, largest_side: u32) -> Result<Self, String> {
        pollster::block_on(Self::request(instance(wgpu::Backends::all()), None, adapters, largest_side))
    }

    /// Only an adapter that was asked for with a `surface` is sure to be able to draw on it.
    pub(super) async fn request(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        adapters: Adapters,
        largest_side: u32,
    ) -> Result<Self, String> {
        // Quads are light work, and waking a laptop's second GPU costs time and battery.
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::LowPower);
        let options =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|_| NO_ADAPTER)?;
        let info = adapter.get_info();
        let draws_on_cpu = info.device_type == wgpu::DeviceType::Cpu;
        if adapters == Adapters::Hardware && draws_on_cpu {
            return Err(format!("found no hardware GPU, only {}", info.name));
        }
        let mut required_limits = adapter.limits();
        let largest_side = largest_side.min(required_limits.max_texture_dimension_2d).min(1 << 14);
        required_limits.max_texture_dimension_2d = largest_side;
        let memory_hints = wgpu::MemoryHints::MemoryUsage;
        let request =
            adapter.request_device(&wgpu::DeviceDescriptor { required_limits, memory_hints, ..Default::default() });
        let (device, queue) = request.await.map_err(|error| format!("cannot open {}: {error}", info.name))?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            let words = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            on_error.get_or_init(|| format!("the GPU failed ({words})"));
        }));
        device.set_device_lost_callback(move |_, _| _ = on_loss.get_or_init(lost));
        let pipelines = Arc::new(Pipelines::new(&device));
        let gpu = Self { instance, adapter, device, queue, pipelines, largest_side, draws_on_cpu, fault };
        gpu.check().map(|()| gpu)
    }

    /// The adapter's name, and the API that reaches it.
    pub fn description(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({:?}{})", info.name, info.backend, if self.draws_on_cpu { ", on the CPU" } else { "" })
    }

    /// False for good once the device has been lost or has failed.
    pub fn works(&self) -> bool {
        self.fault.get().is_none()
    }

    /// Takes the device out of use, and gives the first reason that there was to.
    pub(super) fn fail(&self, reason: String) -> &str {
        self.fault.get_or_init(|| reason)
    }

    pub(super) fn check(&self) -> Result<(), String> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    pub(super) fn check_size(&self, what: &str, glam::UVec2 { x, y }: glam::UVec2) -> Result<(), String> {
        match self.largest_side {
            largest if x.max(y) > largest => {
                Err(format!("a {x} x {y} {what} is past the GPU's limit of {largest} px a side"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Runs after every upload made so far, and before every later one.
    pub(super) fn submit(&self, encoder: wgpu::CommandEncoder) {
        // WebGPU never numbers a submission.
        if self.queue.submit([encoder.finish()]).is_none() && !IS_WEB {
            self.fault.get_or_init(lost);
        }
    }

    /// Returns when all that was submitted has been done.
    pub(super) fn wait(&self) -> Result<(), String> {
        self.check()?;
        // wgpu reports a device that is lost during the wait only by panicking.
        let waited = catch_unwind(AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely())));
        if !matches!(waited, Ok(Ok(_))) {
            self.fault.get_or_init(lost);
        }
        self.check()
    }
}

pub(super) fn instance(backends: wgpu::Backends) -> wgpu::Instance {
    let (descriptor, flags) = (wgpu::InstanceDescriptor::new_without_display_handle(), wgpu::InstanceFlags::empty());
    wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, ..descriptor }.with_env())
}

fn lost() -> String {
    "the GPU was lost".into()
}
