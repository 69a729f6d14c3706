//! Draws single glyphs: small ones from a bounded cache of masks, large ones and outlines straight from their curves.

use super::coverage::Coverage;
use cosmic_text::{CacheKey, CacheKeyFlags, Command, FontSystem, SwashCache, SwashContent, SwashImage};
use glam::IVec2;
use gondwana_formats::Rect;
use rustc_hash::FxHashMap;
use tiny_skia::{LineJoin, Path, PathBuilder, Stroke, Transform};

/// The font size, in pixels, past which a mask costs more than the part of it that is likely to show.
const LARGEST_MASK: f32 = 160.0;
const CACHE_BYTES: usize = 4 << 20;

pub(super) struct Glyphs {
    scaler: SwashCache,
    masks: FxHashMap<CacheKey, Option<SwashImage>>,
    bytes: usize,
}

impl Glyphs {
    pub fn new() -> Self {
        Self { scaler: SwashCache::new(), masks: FxHashMap::default(), bytes: 0 }
    }

    /// `origin` is on the baseline.
    pub fn fill(&mut self, system: &mut FontSystem, key: CacheKey, origin: IVec2, coverage: &mut Coverage) {
        if f32::from_bits(key.font_size_bits) > LARGEST_MASK {
            if let Some(path) = self.path(system, key) {
                coverage.add_path(&path, origin);
            }
        } else if let Some(SwashImage { placement: at, data, .. }) = self.mask(system, key) {
            coverage
                .add_mask(Rect::new(origin.x + at.left, origin.y - at.top, at.width as i32, at.height as i32), data);
        }
    }

    pub fn stroke(&mut self, system: &mut FontSystem, key: CacheKey, origin: IVec2, width: f32, into: &mut Coverage) {
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some(path) = self.path(system, key).and_then(|path| path.stroke(&stroke, 1.0)) {
            into.add_path(&path, origin);
        }
    }

    fn mask(&mut self, system: &mut FontSystem, key: CacheKey) -> Option<&SwashImage> {
        if self.bytes > CACHE_BYTES {
            self.masks.clear();
            self.bytes = 0;
        }
        let mask = self.masks.entry(key).or_insert_with(|| {
            let mask = self.scaler.get_image_uncached(system, key).filter(|mask| mask.content == SwashContent::Mask);
            self.bytes += size_of::<(CacheKey, SwashImage)>() + mask.as_ref().map_or(0, |mask| mask.data.len());
            mask
        });
        mask.as_ref()
    }

    fn path(&mut self, system: &mut FontSystem, mut key: CacheKey) -> Option<Path> {
        // The scaler works in fixed point, so large sizes are reached by scaling its curves.
        let size = f32::from_bits(key.font_size_bits);
        let scale = (size / LARGEST_MASK).max(1.0);
        if size > LARGEST_MASK {
            key.font_size_bits = LARGEST_MASK.to_bits();
            key.flags |= CacheKeyFlags::DISABLE_HINTING;
        }
        let mut builder = PathBuilder::new();
        for command in self.scaler.get_outline_commands_uncached(system, key)? {
            match command {
                Command::MoveTo(to) => builder.move_to(to.x, to.y),
                Command::LineTo(to) => builder.line_to(to.x, to.y),
                Command::QuadTo(a, to) => builder.quad_to(a.x, a.y, to.x, to.y),
                Command::CurveTo(a, b, to) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
                Command::Close => builder.close(),
            }
        }
        builder.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, key.x_bin.as_float(), 0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::super::layout::Typeface;
    use super::*;

    #[test]
    fn zooming_through_many_sizes_keeps_the_cache_bounded() {
        let mut face = Typeface::load(include_bytes!("../../../assets/fonts/DejaVuSans.ttf")).unwrap();
        let mut key = face.lay_out("W", 16.0, None)[0].glyphs[0].physical((0.0, 0.0), 1.0).cache_key;
        let (mut glyphs, mut drawn) = (Glyphs::new(), 0);
        for step in 0..500 {
            key.font_size_bits = (150.0 + step as f32 / 100.0).to_bits();
            drawn += glyphs.mask(&mut face.system, key).unwrap().data.len();
        }
        let kept: usize = glyphs.masks.values().flatten().map(|mask| mask.data.len()).sum();
        assert!(drawn > CACHE_BYTES * 3 / 2 && kept <= CACHE_BYTES, "{drawn} {kept}");
    }
}
