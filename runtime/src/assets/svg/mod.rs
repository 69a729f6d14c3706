//! SVG files, through resvg.
//!
//! resvg bounds neither its time nor its memory, so a file is weighed twice: as XML, before its references are
//! expanded, and as a tree, before each rendering. Its images come only from the game's files.

mod cost;
mod loading;
mod weight;

use super::guard::guarded;
use glam::{DVec2, IVec2};
use gondwana_formats::{Fault, GameFiles, Image, Pixel, Rect, limits};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

/// A file that costs too much to draw at this size is refused.
const SMALLEST_USEFUL_SIDE: i32 = 32;

/// Pixels to the inch: as browsers have it, and as Tiled does.
const USUAL_DPI: f32 = 96.0;
const TILED_DPI: f32 = 90.0;

pub(crate) fn is_svg_file(path: &str) -> bool {
    [".svg", ".svgz"].iter().any(|ending| path.to_ascii_lowercase().ends_with(ending))
}

pub(crate) struct Svg {
    tree: Tree,
    /// Of the file and all that it refers to.
    pub digest: u64,
}

impl Svg {
    /// All text is set in `font`. The files that it asks for are added to `files_read`, even if it fails.
    pub fn load(
        files: &GameFiles,
        path: &str,
        font: &'static [u8],
        files_read: &mut Vec<String>,
    ) -> Result<Self, Fault> {
        loading::load(files, path, (font, USUAL_DPI), files_read)?.checked(path)
    }

    /// The same, for use as a sheet's image.
    pub fn load_as_image(
        files: &GameFiles,
        path: &str,
        font: &'static [u8],
        files_read: &mut Vec<String>,
    ) -> Result<Self, Fault> {
        let svg = loading::load(files, path, (font, TILED_DPI), files_read)?.checked(path)?;
        match svg.image_size() {
            [width, height] if width.max(height) as usize > limits::IMAGE_SIDE => {
                let limit = limits::IMAGE_SIDE;
                Err(Fault::new(
                    path,
                    format!("the image is {width} x {height}; the limit for a side is {limit} pixels"),
                ))
            }
            _ => Ok(svg),
        }
    }

    fn checked(self, path: &str) -> Result<Self, Fault> {
        let size = IVec2::splat(SMALLEST_USEFUL_SIDE);
        let advice = "simplify its filters, patterns, masks or dashes, and remove curves that reach far outside it";
        match self.affordable(size, Rect::new(0, 0, size.x, size.y), size) {
            Some(_) => Ok(self),
            None => Err(Fault::new(path, format!("the SVG is too costly to draw; {advice}"))),
        }
    }

    pub fn image_size(&self) -> [u32; 2] {
        // A size in millimetres is a hair off the whole number that it was made from.
        (self.size() - 0.01).ceil().max(DVec2::ONE).as_uvec2().into()
    }

    pub fn draw_as_image(&self) -> Option<Image> {
        let [width, height] = self.image_size().map(|side| side as i32);
        let whole = Rect::new(0, 0, width, height);
        self.draw(IVec2::new(width, height), whole).filter(|image| image.rect() == whole)
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.tree.size().width().into(), self.tree.size().height().into())
    }

    /// The transform that puts `window` on an image of `pixels`, if drawing that is within the budget.
    fn affordable(&self, size: IVec2, window: Rect, pixels: IVec2) -> Option<Transform> {
        let reduction = pixels.as_dvec2() / IVec2::new(window.w, window.h).as_dvec2();
        let scale = (size.as_dvec2() / self.size() * reduction).as_vec2();
        let shift = (IVec2::new(window.x, window.y).as_dvec2() * -reduction).as_vec2();
        let transform = Transform::from_row(scale.x, 0.0, 0.0, scale.y, shift.x, shift.y);
        let area = pixels.as_dvec2().element_product();
        let is_affordable = guarded(|| cost::is_affordable(&self.tree, transform, area));
        is_affordable.unwrap_or(false).then_some(transform)
    }

    /// The `window` of the picture at `size`. If that would cost too much, the image is smaller than the window.
    pub fn draw(&self, size: IVec2, window: Rect) -> Option<Image> {
        let mut halvings = (0..14_u32).map(|shift| (IVec2::new(window.w, window.h) >> shift).max(IVec2::ONE));
        let (pixels, transform) = halvings.find_map(|pixels| Some((pixels, self.affordable(size, window, pixels)?)))?;
        let mut pixmap = Pixmap::new(pixels.x as u32, pixels.y as u32)?;
        // A frame cannot fail, so what resvg cannot draw is left out.
        guarded(|| resvg::render(&self.tree, transform, &mut pixmap.as_mut())).ok()?;
        let mut image = Image::filled(pixmap.width(), pixmap.height(), Pixel::CLEAR);
        for (pixel, &channels) in image.pixels_mut().iter_mut().zip(pixmap.data().as_chunks::<4>().0) {
            *pixel = Pixel::from_channels(channels.map(|channel| channel.min(channels[3])));
        }
        Some(image)
    }
}
