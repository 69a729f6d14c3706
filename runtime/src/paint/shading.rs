//! Takes pictures through shaders: a sprite's frame at its own size, and anything else as it would be on the screen.

use super::Canvas;
use super::derived::Measured;
use super::mosaics::Part;
use crate::FrameId;
use crate::assets::library::ProgramId;
use crate::assets::shader::given;
use crate::base::digest::digest_of;
use crate::render::{Blend, Blit, Item, PictureId, Shading, stamp};
use crate::world::shaders::ShaderId;
use glam::UVec2;
use gondwana_formats::{Color, Filter, Image, Pixel, Rect, limits};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The steps that a frame's shaders may take, if every loop runs until it is cut off.
const STEPS_PER_FRAME: u64 = 1 << 37;
/// What a pass costs besides its pixels, which bounds their number.
const STEPS_PER_PASS: u64 = 1 << 22;
const MOST_DRAWINGS: usize = 4096;

/// A shader as it is in this frame.
pub(super) struct Pass {
    program: ProgramId,
    uniforms: Vec<u32>,
    image: Option<Measured>,
    margin: u32,
    /// Of all of these.
    digest: u64,
}

/// What one sweep has worked out and spent.
#[derive(Default)]
pub(super) struct Passes {
    of_shaders: FxHashMap<ShaderId, Arc<Pass>>,
    of_flashes: FxHashMap<Color, Arc<Pass>>,
    /// By the frame's slot and the colour.
    flashed: FxHashMap<(u32, u32), PictureId>,
    steps: u64,
    drawings: usize,
}

impl Passes {
    pub fn forget_shaders(&mut self) {
        self.of_shaders.clear();
    }

    pub fn clear(&mut self) {
        self.of_shaders.clear();
        self.of_flashes.clear();
        self.flashed.clear();
        (self.steps, self.drawings) = (0, 0);
    }
}

pub(super) fn margin_of(passes: &[Arc<Pass>]) -> u32 {
    passes.iter().map(|pass| pass.margin).sum()
}

pub(super) fn grown(rect: Rect, by: i32) -> Rect {
    Rect::from_edges(rect.x - by, rect.y - by, rect.right() + by, rect.bottom() + by)
}

impl Canvas<'_> {
    fn new_pass(&mut self, id: ProgramId, mut uniforms: Vec<u32>, image: Option<PictureId>, margin: u32) -> Arc<Pass> {
        let image = image.and_then(|id| self.stored(id));
        let program = self.library.program(id);
        uniforms[given::TIME] = if program.reads_time { (self.time as f32).to_bits() } else { 0 };
        uniforms[given::IS_LINEAR] = (self.filter == Filter::Linear).into();
        let size = image.map_or(UVec2::ZERO, |image| image.size).as_vec2();
        uniforms[given::IMAGE + 2..][..2].copy_from_slice(&size.to_array().map(f32::to_bits));
        let digest = digest_of((program.digest, &uniforms, image.map(|image| self.version_of(image.id))));
        Arc::new(Pass { program: id, uniforms, image, margin, digest })
    }

    /// Those that have been freed are passed over.
    pub(super) fn passes_of(&mut self, ids: &[ShaderId]) -> Vec<Arc<Pass>> {
        let mut pass_of = |&id: &ShaderId| {
            if let Some(known) = self.passes.of_shaders.get(&id) {
                return Some(known.clone());
            }
            let (shader, library) = (self.shaders.get(id)?, &self.library);
            let (program, image) = (library.program(shader.program), shader.image.map(|frame| library[frame].picture));
            let uniforms = shader.uniforms(program);
            let margin = shader.margin_with(program, &uniforms);
            let pass = self.new_pass(shader.program, uniforms, image, margin);
            Some(self.passes.of_shaders.entry(id).or_insert(pass).clone())
        };
        ids.iter().filter_map(&mut pass_of).collect()
    }

    pub(super) fn flash_pass(&mut self, color: Color) -> Option<Arc<Pass>> {
        if let Some(known) = self.passes.of_flashes.get(&color) {
            return Some(known.clone());
        }
        let program = self.library.load_program("flash").ok()?;
        let numbers = [color.r, color.g, color.b, color.a, u8::MAX].map(|level| f64::from(level) / 255.0);
        let pass = self.new_pass(program, self.library.program(program).uniforms(numbers.into_iter()), None, 0);
        Some(self.passes.of_flashes.entry(color).or_insert(pass).clone())
    }

    /// A frame that has no tint, under a flash. Many sprites mostly share each.
    #[inline(never)]
    pub(super) fn flashed(&mut self, frame: FrameId, color: Color) -> Option<PictureId> {
        let key = (frame.slot(), u32::from_le_bytes([color.r, color.g, color.b, color.a]));
        if let Some(&known) = self.passes.flashed.get(&key) {
            return Some(known);
        }
        let (picture, size) = (self.library[frame].picture, self.library[frame].size.as_uvec2());
        let (plain, pass) = (self.source_for_shading(picture, size, Color::WHITE)?, self.flash_pass(color)?);
        let flashed = self.shade(plain, &[pass], true).id;
        self.passes.flashed.insert(key, flashed);
        Some(flashed)
    }

    fn version_of(&self, id: PictureId) -> u64 {
        self.library.pictures.get(id).map_or(0, |picture| picture.version)
    }

    /// One that has its pixels in the store.
    fn stored(&mut self, id: PictureId) -> Option<Measured> {
        self.library.wake(id);
        let Rect { w, h, .. } = self.library.pictures.get(id)?.source;
        Some(Measured { id, size: UVec2::new(w as u32, h as u32) })
    }

    /// A frame's picture as a shader is given it: tinted, and of `size` if it is one pixel that is stretched.
    pub(super) fn source_for_shading(&mut self, id: PictureId, size: UVec2, tint: Color) -> Option<Measured> {
        let stored = self.stored(id)?;
        let is_stretched = stored.size == UVec2::ONE && size.max_element() as usize <= limits::FRAME_SIDE;
        let size = if is_stretched { size.max(UVec2::ONE) } else { stored.size };
        if tint == Color::WHITE && size == stored.size {
            return Some(stored);
        }
        let parts = self.mosaic(digest_of(("tinted", self.version_of(id), size, tint)), |library| {
            let mut image = Image::filled(size.x, size.y, Pixel::CLEAR);
            let blit = Blit { tint: tint.premultiplied(), ..Blit::plain(id, image.rect()) };
            stamp(&mut image, &blit, &library.pictures);
            vec![Part::new(blit.rect, image)]
        });
        Some(Measured { id: parts.first()?.0, size })
    }

    /// A frame cannot fail, so a pass that is past a limit is left out. With `has_margins`, the picture grows by theirs.
    pub(super) fn shade(&mut self, source: Measured, passes: &[Arc<Pass>], has_margins: bool) -> Measured {
        let mut is_passing = !has_margins;
        passes.iter().fold(source, |source, pass| {
            let margin = if has_margins { pass.margin } else { 0 };
            let key = digest_of((pass.digest, margin, self.version_of(source.id)));
            is_passing |= self.library.program(pass.program).reads_time;
            self.derived
                .find_shaded(key)
                .or_else(|| self.shade_anew(key, source, pass, margin, is_passing))
                .unwrap_or(source)
        })
    }

    fn shade_anew(
        &mut self,
        key: u64,
        source: Measured,
        pass: &Pass,
        margin: u32,
        is_passing: bool,
    ) -> Option<Measured> {
        let (program, size) = (self.library.program(pass.program).clone(), source.size + 2 * margin);
        // Software works on whole spans, however narrow the picture.
        let (turns, steps) =
            program.allowance(u64::from(size.x.next_multiple_of(64)) * u64::from(size.y.next_multiple_of(4)));
        let spent = self.passes.steps + steps + STEPS_PER_PASS;
        if spent > STEPS_PER_FRAME || size.max_element() as usize > limits::IMAGE_SIDE {
            let name = self.library.program_name(pass.program);
            let limit = match spent > STEPS_PER_FRAME {
                true => format!("{STEPS_PER_FRAME} steps for a frame's shaders"),
                false => format!("{} px for a picture's side", limits::IMAGE_SIDE),
            };
            self.notices.give(&format!("{name}: past the limit of {limit}, so it is left out"));
            return None;
        }
        self.passes.steps = spent;
        let mut uniforms = pass.uniforms.clone();
        uniforms[given::SOURCE + 2..][..2].copy_from_slice(&source.size.as_vec2().to_array().map(f32::to_bits));
        (uniforms[given::MARGIN], uniforms[given::MOST_TURNS]) = ((margin as f32).to_bits(), turns);
        let shading = Shading { program, uniforms, source: source.id, image: pass.image.map(|image| image.id), size };
        self.has_room_to_rasterise().then(|| self.derived.shade(key, shading, is_passing, &mut self.library.pictures))
    }

    /// Adds what `paint` adds, through the shaders of a layer or a view, which take all of `rect` and have no margins.
    pub(super) fn through(&mut self, shaders: &[ShaderId], owner: u64, rect: Rect, paint: impl FnOnce(&mut Self)) {
        if shaders.is_empty() {
            return paint(self);
        }
        let passes = self.passes_of(shaders);
        if let Some(source) = self.compose(owner, rect, paint) {
            let picture = self.shade(source, &passes, false).id;
            self.list.items.push(Item::Picture(Blit::plain(picture, rect)));
        }
    }

    /// What `stage` stages within `rect`, through a drawing's shaders. That is blended normally, and this by `blend`.
    pub(super) fn shaded_drawing(
        &mut self,
        passes: &[Arc<Pass>],
        (owner, rect, blend): (u64, Rect, Blend),
        stage: impl FnOnce(&mut Self),
    ) -> Option<Item> {
        self.passes.drawings += 1;
        if self.passes.drawings > MOST_DRAWINGS {
            self.notices.give(&format!(
                "past the limit of {MOST_DRAWINGS} drawings with shaders in a frame; the rest are left out"
            ));
            return None;
        }
        let source = self.compose(owner, rect, |canvas| {
            let first = canvas.list.items.len();
            stage(canvas);
            canvas.order.flush(&mut canvas.list.items, |_| {});
            // On a clear surface it would leave nothing.
            for item in &mut canvas.list.items[first..] {
                if let Item::Picture(Blit { blend, .. }) | Item::Fill { blend, .. } | Item::Group { blend, .. } = item
                    && *blend == Blend::Multiply
                {
                    *blend = Blend::Normal;
                }
            }
        })?;
        let shaded = self.shade(source, passes, true);
        let rect = grown(rect, (shaded.size.x - source.size.x) as i32 / 2);
        Some(Item::Picture(Blit { blend, ..Blit::plain(shaded.id, rect) }))
    }
}
