//! Shows frames straight from the GPU for as long as it draws them, and otherwise from main memory.

use super::software_presenter::SoftwarePresenter;
use crate::desktop::messages::report;
use crate::player::Placement;
use anyhow::Result;
use gondwana_formats::{Filter, GameConfig, Image};
use gondwana_runtime::render::{Backbuffer, Gpu, GpuWindow, Presentation};
use std::sync::Arc;
use winit::window::Window;

/// A frame that waited for a 60 Hz display could not hold the ticks of a faster game.
const FASTEST_SYNCED_TICK_RATE: u32 = 240;

pub struct Presenter {
    /// Only one of these two holds the window at a time.
    gpu: Option<GpuWindow>,
    software: Option<SoftwarePresenter>,
    window: Arc<Window>,
    filter: Filter,
    is_behind: bool,
    has_presented_on_gpu: bool,
}

impl Presenter {
    pub fn new(window: Arc<Window>, gpu: Option<&Gpu>, config: &GameConfig) -> Self {
        let gpu = gpu.map(|gpu| GpuWindow::new(gpu, window.clone(), config.tick_rate <= FASTEST_SYNCED_TICK_RATE));
        Self { gpu, software: None, window, filter: config.filter, is_behind: false, has_presented_on_gpu: false }
    }

    /// The GPU to draw with from now on, if the first cannot draw in this window.
    pub fn choose_adapter(&mut self) -> Option<Gpu> {
        let window = self.gpu.as_mut()?;
        window.choose_adapter().then(|| window.gpu().clone())
    }

    /// On Windows, nothing from main memory ever shows in a window that a GPU has presented to.
    pub fn has_spoilt_window(&self) -> bool {
        cfg!(windows) && self.has_presented_on_gpu && self.gpu.is_none()
    }

    /// Takes effect when the whole window is next presented.
    pub fn set_filter(&mut self, filter: Filter) {
        self.filter = filter;
        self.software.iter_mut().for_each(|software| software.set_filter(filter));
    }

    /// Whether the window could not take the last frame, as when it is minimised.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Shows what the last draw changed. `overlay` is of the window's size, and the same as it was last time.
    pub fn present_changes(
        &mut self,
        backbuffer: &mut dyn Backbuffer,
        overlay: Option<&Image>,
        placement: Placement,
    ) -> Result<()> {
        if self.present_on_gpu(Some(&mut *backbuffer), placement) {
            return Ok(());
        }
        self.software()?.present_changes(backbuffer, overlay, placement)
    }

    /// Repaints the whole window, for when the system has lost its contents or the overlay has changed.
    pub fn present_all(
        &mut self,
        mut backbuffer: Option<&mut dyn Backbuffer>,
        overlay: Option<&Image>,
        placement: Placement,
    ) -> Result<()> {
        self.gpu.iter_mut().for_each(|gpu| gpu.set_overlay(overlay));
        if self.present_on_gpu(backbuffer.as_deref_mut(), placement) {
            return Ok(());
        }
        self.software()?.present_all(backbuffer, overlay, placement)
    }

    /// False once the GPU is out of use.
    fn present_on_gpu(&mut self, backbuffer: Option<&mut (dyn Backbuffer + '_)>, placement: Placement) -> bool {
        let (has_frame, frame) = (backbuffer.is_some(), backbuffer.and_then(|drawn| drawn.on_gpu()));
        self.gpu.take_if(|_| has_frame && frame.is_none());
        self.is_behind = false;
        let Some(gpu) = &mut self.gpu else { return false };
        // A minimised window has no size on Windows, which a placement rounds up to one pixel.
        let presented = if placement.window.max_element() == 1 {
            Ok(false)
        } else {
            gpu.present(frame, Presentation { window: placement.window, rect: placement.rect, filter: self.filter })
        };
        self.is_behind = presented == Ok(false);
        self.has_presented_on_gpu |= presented == Ok(true);
        if let Err(warning) = presented {
            report(warning);
            self.gpu = None;
        }
        self.gpu.is_some()
    }

    fn software(&mut self) -> Result<&mut SoftwarePresenter> {
        let presenter =
            self.software.take().map_or_else(|| SoftwarePresenter::new(self.window.clone(), self.filter), Ok)?;
        Ok(self.software.insert(presenter))
    }
}
