//! Where the logical frame lies in the window. Window sizes are in physical pixels.

use glam::{DVec2, UVec2};
use gondwana_formats::{Rect, Scaling};

/// The height left for a title bar and a panel, before the desktop's scale factor.
const DESKTOP_FURNITURE: f64 = 96.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub frame: UVec2,
    pub window: UVec2,
    /// The part of the window that shows the frame. Never empty.
    pub rect: Rect,
}

impl Placement {
    pub fn new(frame: UVec2, window: UVec2, scaling: Scaling) -> Self {
        let window = window.max(UVec2::ONE);
        let ratio = window.as_dvec2() / frame.as_dvec2();
        let scale = match scaling {
            Scaling::Stretch => ratio,
            Scaling::Integer if ratio.min_element() >= 1.0 => DVec2::splat(ratio.min_element().floor()),
            Scaling::Integer | Scaling::Fit => DVec2::splat(ratio.min_element()),
        };
        let size = (frame.as_dvec2() * scale).round().as_uvec2().clamp(UVec2::ONE, window);
        let corner = (window - size) / 2;
        Self { frame, window, rect: Rect::new(corner.x as i32, corner.y as i32, size.x as i32, size.y as i32) }
    }

    /// For a frame that follows its window. It fills that, if only the rounding of its size would leave a margin.
    pub fn expanded(frame: UVec2, window: UVec2) -> Self {
        let fitted = Self::new(frame, window, Scaling::Fit);
        let (margin, scale) = (fitted.window - fitted.shown_size(), fitted.shown_size().as_dvec2() / frame.as_dvec2());
        let is_rounding = f64::from(margin.max_element()) <= scale.max_element().ceil();
        if is_rounding { Self::new(frame, window, Scaling::Stretch) } else { fitted }
    }

    pub fn shown_size(&self) -> UVec2 {
        UVec2::new(self.rect.w as u32, self.rect.h as u32)
    }

    pub fn frame_to_window(&self, part: Rect) -> Rect {
        let scale = |edge: i32, shown: i32, side: u32| (i64::from(edge) * i64::from(shown) / i64::from(side)) as i32;
        let x = |edge| self.rect.x + scale(edge, self.rect.w, self.frame.x);
        let y = |edge| self.rect.y + scale(edge, self.rect.h, self.frame.y);
        Rect::from_edges(x(part.x), y(part.y), x(part.right()), y(part.bottom()))
    }

    /// A point in the margins comes out beyond the frame.
    pub fn window_to_frame(&self, point: DVec2) -> DVec2 {
        let Rect { x, y, w, h } = self.rect;
        (point - DVec2::new(x.into(), y.into())) * self.frame.as_dvec2() / DVec2::new(w.into(), h.into())
    }
}

/// The largest whole multiple of the frame that fits the desktop, unless that would look smaller than the frame does
/// on an unscaled desktop. A frame larger than the desktop is shrunk.
pub fn opening_size(frame: UVec2, desktop: UVec2, scale_factor: f64) -> UVec2 {
    let room = desktop.as_dvec2() - DVec2::new(0.0, DESKTOP_FURNITURE * scale_factor);
    let most = (room / frame.as_dvec2()).min_element();
    let scale = most.floor().max(scale_factor.min(most));
    let scale = if frame.cmple(desktop).all() { scale.max(1.0) } else { scale };
    (frame.as_dvec2() * scale).round().as_uvec2().max(UVec2::ONE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::uvec2;

    #[test]
    fn each_mode_places_the_frame() {
        let rect = |window, scaling| Placement::new(uvec2(320, 180), window, scaling).rect;
        assert_eq!(rect(uvec2(800, 600), Scaling::Fit), Rect::new(0, 75, 800, 450));
        assert_eq!(rect(uvec2(800, 600), Scaling::Integer), Rect::new(80, 120, 640, 360));
        assert_eq!(rect(uvec2(800, 600), Scaling::Stretch), Rect::new(0, 0, 800, 600));
        assert_eq!(rect(uvec2(160, 600), Scaling::Integer), Rect::new(0, 255, 160, 90));
        assert_eq!(rect(uvec2(0, 0), Scaling::Fit), Rect::new(0, 0, 1, 1));
    }

    #[test]
    fn an_expanded_frame_leaves_no_sliver_of_its_window() {
        assert_eq!(Placement::expanded(uvec2(427, 180), uvec2(2560, 1080)).rect, Rect::new(0, 0, 2560, 1080));
        assert_eq!(Placement::expanded(uvec2(320, 180), uvec2(2560, 1080)).rect, Rect::new(320, 0, 1920, 1080));
    }

    #[test]
    fn the_pointer_is_mapped_without_clamping() {
        let placement = Placement::new(uvec2(320, 180), uvec2(800, 600), Scaling::Integer);
        assert_eq!(placement.window_to_frame(DVec2::new(401.0, 300.0)), DVec2::new(160.5, 90.0));
        assert_eq!(placement.window_to_frame(DVec2::ZERO), DVec2::new(-40.0, -60.0));
    }

    #[test]
    fn the_window_opens_as_large_as_suits_the_desktop() {
        for (frame, desktop, scale_factor, expected) in [
            ([320, 180], [1920, 1080], 1.0, [1600, 900]),
            ([1280, 720], [1920, 1080], 1.0, [1280, 720]),
            ([1280, 720], [1280, 720], 1.0, [1280, 720]),
            ([1280, 720], [3840, 2160], 2.0, [2560, 1440]),
            ([1280, 720], [2560, 1440], 1.5, [1920, 1080]),
            ([4000, 2000], [1920, 1080], 1.0, [1920, 960]),
        ] {
            assert_eq!(opening_size(frame.into(), desktop.into(), scale_factor).to_array(), expected);
        }
    }
}
