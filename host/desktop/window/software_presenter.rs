//! Shows software frames in a window, through softbuffer. Only what changed is scaled and sent.

use super::scaler::Scaler;
use crate::player::Placement;
use anyhow::{Result, anyhow};
use gondwana_formats::{Filter, Image, Pixel, Rect};
use gondwana_runtime::render::Backbuffer;
use softbuffer::{Context, SoftBufferError, Surface};
use std::num::NonZeroU32;
use std::sync::Arc;
use winit::window::Window;

pub struct SoftwarePresenter {
    surface: Surface<Arc<Window>, Arc<Window>>,
    filter: Filter,
    /// For the placement last presented.
    scaler: Option<Scaler>,
    /// What the last presentation changed in the frame, which a second buffer has yet to see. None for everything.
    last_changes: Option<Vec<Rect>>,
}

impl SoftwarePresenter {
    pub fn new(window: Arc<Window>, filter: Filter) -> Result<Self> {
        let surface = Context::new(window.clone()).and_then(|context| Surface::new(&context, window));
        Ok(Self { surface: surface.map_err(describe)?, filter, scaler: None, last_changes: None })
    }

    /// Takes effect when the whole window is next presented.
    pub fn set_filter(&mut self, filter: Filter) {
        (self.filter, self.scaler) = (filter, None);
    }

    /// Shows what the last draw changed. `overlay` is of the window's size, and the same as it was last time.
    pub fn present_changes(
        &mut self,
        backbuffer: &mut dyn Backbuffer,
        overlay: Option<&Image>,
        placement: Placement,
    ) -> Result<()> {
        let changes = backbuffer.redrawn().to_vec();
        self.present(Some(backbuffer.frame()), overlay, placement, Some(changes)).map_err(describe)
    }

    /// Repaints the whole window, for when the system has lost its contents or the overlay has changed.
    pub fn present_all(
        &mut self,
        backbuffer: Option<&mut dyn Backbuffer>,
        overlay: Option<&Image>,
        placement: Placement,
    ) -> Result<()> {
        self.present(backbuffer.map(|drawn| drawn.frame()), overlay, placement, None).map_err(describe)
    }

    fn present(
        &mut self,
        frame: Option<&Image>,
        overlay: Option<&Image>,
        placement: Placement,
        mut changes: Option<Vec<Rect>>,
    ) -> Result<(), SoftBufferError> {
        // With a view at the window's resolution, the picture has more pixels than the logical frame.
        let placement =
            frame.map_or(placement, |it| Placement { frame: [it.width(), it.height()].into(), ..placement });
        let scaler = match &mut self.scaler {
            Some(scaler) if *scaler.placement() == placement => scaler,
            stale => {
                let [width, height] =
                    placement.window.to_array().map(|side| side.try_into().unwrap_or(NonZeroU32::MIN));
                self.surface.resize(width, height)?;
                changes = None;
                stale.insert(Scaler::new(placement, self.filter))
            }
        };
        let mut buffer = self.surface.buffer_mut()?;
        let missed = match buffer.age() {
            1 => Some(&[][..]),
            2 => self.last_changes.as_deref(),
            _ => None,
        };
        if let (Some(frame), Some(changes), Some(missed)) = (frame, &changes, missed) {
            let mut paint = |part| {
                let painted = scaler.paint(frame, part, &mut buffer);
                overlay.inspect(|overlay| lay_over(overlay, painted, &mut buffer));
                painted
            };
            for &part in missed.iter().filter(|part| !changes.contains(part)) {
                paint(part);
            }
            let damage: Vec<_> = changes.iter().filter_map(|&part| damage(paint(part))).collect();
            buffer.present_with_damage(&damage)?;
        } else {
            buffer.fill(0);
            frame.inspect(|frame| _ = scaler.paint(frame, frame.rect(), &mut buffer));
            overlay.inspect(|overlay| lay_over(overlay, overlay.rect(), &mut buffer));
            buffer.present()?;
        }
        self.last_changes = changes;
        Ok(())
    }
}

fn lay_over(overlay: &Image, part: Rect, window: &mut [u32]) {
    for y in part.y..part.bottom() {
        let start = y as usize * overlay.width() as usize + part.x as usize;
        let row = start..start + part.w as usize;
        // Most of a banner's overlay is clear, and a run of pixels is quicker to test than each one.
        for (pixels, above) in window[row.clone()].chunks_mut(32).zip(overlay.pixels()[row].chunks(32)) {
            if above.iter().fold(0, |any, pixel| any | pixel.0) != 0 {
                for (pixel, above) in pixels.iter_mut().zip(above) {
                    *pixel = above.0 + Pixel(*pixel).scaled(255 - above.alpha()).0;
                }
            }
        }
    }
}

fn damage(rect: Rect) -> Option<softbuffer::Rect> {
    let (width, height) = (NonZeroU32::new(rect.w as u32)?, NonZeroU32::new(rect.h as u32)?);
    Some(softbuffer::Rect { x: rect.x as u32, y: rect.y as u32, width, height })
}

fn describe(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}
