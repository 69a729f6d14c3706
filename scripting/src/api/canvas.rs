//! Canvases: pictures that a script paints, and makes drawings on.

use super::share;
use crate::bind::{Api, Builder, Call, Class, Extent, FromLua, Length, Life, Namespace, Offset, expected};
use crate::vm::{Lua, Result, Value};
use glam::{BVec2, DVec2, IVec2};
use gondwana_formats::{Color, Image, Pixel};
use gondwana_runtime::internal::Stamp;
use gondwana_runtime::render::Blend;
use gondwana_runtime::{Area, FrameId, Object, ViewId};
use std::hash::Hash;

#[derive(Clone, Copy)]
struct Canvas {
    id: ViewId,
    frame: FrameId,
    size: IVec2,
}

impl FromLua<'_> for Canvas {
    fn from_lua(value: Value) -> Result<Self> {
        let id = ViewId::from_bits(Class::Canvas.id_of(value)?);
        Object::from_lua(value)?;
        let world = Call::new(value.lua()).world();
        let frame = world.views[id].canvas.as_ref().ok_or_else(|| expected("a canvas", value))?.frame;
        Ok(Self { id, frame, size: world.library[frame].size })
    }
}

impl Canvas {
    /// `deed` is all that decides the change.
    fn paint(self, call: Call, deed: impl Hash, change: impl FnOnce(&mut Image)) -> Result<usize> {
        if let Some(paint) = &mut call.world().views[self.id].canvas {
            change(paint.edit(deed));
        }
        Ok(0)
    }
}

pub(super) fn declare(api: &mut Api, lua: Lua) {
    api.declare(lua, Class::Canvas, Life::IN_WORLD, 0, |class| {
        class.with(add_members);
        class.with(super::drawing::add_makers);
    });
}

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.function("new_canvas", |call| {
        let (Length(width), Length(height)) = call.args()?;
        let id = call.world().add_canvas(IVec2::new(width, height).as_uvec2())?;
        call.returns(call.kept_handle(Class::Canvas, id.slot(), id.to_bits()))
    });
}

fn add_members(canvas: &mut Builder<Canvas>) {
    canvas.getter("frame", |_, canvas| canvas.frame);
    canvas.method("size", |call, canvas| call.returns(canvas.size));
    canvas.method("clear", |call, canvas| {
        let pixel = call.arg::<Option<Color>>(1)?.map_or(Pixel::CLEAR, Color::premultiplied);
        canvas.paint(call, pixel.0, |image| image.pixels_mut().fill(pixel))
    });
    canvas.method("set_pixel", |call, canvas| {
        let (at, pixel) = (call.point(1)?.floor().as_ivec2(), call.arg::<Color>(3)?.premultiplied());
        if at.min_element() < 0 || at.cmpge(canvas.size).any() {
            return Ok(0);
        }
        canvas.paint(call, (at, pixel.0), |image| image.pixels_mut()[(at.y * canvas.size.x + at.x) as usize] = pixel)
    });
    canvas.method("set_pixels", |call, canvas| {
        let (given, IVec2 { x, y }) = (call.arg::<Value>(1)?, canvas.size);
        let bytes = given.as_bytes().ok_or_else(|| call.bad_argument(1, &expected("a string of bytes", given)))?;
        if bytes.len() != (x * y * 4) as usize {
            return Err(format!(
                "expected {} bytes, four for each of {x} x {y} pixels, got {}",
                x * y * 4,
                bytes.len()
            )
            .into());
        }
        canvas.paint(call, bytes, |image| {
            for (pixel, &[r, g, b, a]) in image.pixels_mut().iter_mut().zip(bytes.as_chunks().0) {
                *pixel = Color::new(r, g, b, a).premultiplied();
            }
        })
    });
    canvas.method("stamp", stamp);
}

fn stamp(call: Call, canvas: Canvas) -> Result<usize> {
    let (frame, Offset(x), Offset(y)): (FrameId, _, _) = call.args()?;
    let options = call.options(4, &["size", "rotation", "flip_x", "flip_y", "tint", "opacity", "blend", "erase"])?;
    let own_size = call.world().library[frame].size.as_dvec2();
    let size = options.get::<Option<[Extent; 2]>>("size")?.map_or(own_size, |[w, h]| DVec2::new(w.0, h.0));
    let stamp = Stamp {
        frame,
        area: Area::new(DVec2::new(x, y), size),
        rotation: options.or("rotation", 0.0)?,
        flips: BVec2::new(options.or("flip_x", false)?, options.or("flip_y", false)?),
        tint: options.or("tint", Color::WHITE)?,
        opacity: share(options.or("opacity", 1.0)?),
        blend: if options.or("erase", false)? { Blend::Erase } else { options.or("blend", Blend::Normal)? },
    };
    call.game.painter.borrow_mut().stamp(&mut call.world(), canvas.id, &stamp);
    Ok(0)
}

/// `frame:pixel`
pub(super) fn read_pixel(call: Call, frame: FrameId) -> Result<usize> {
    let (at, size) = (call.point(1)?.floor(), call.world().library[frame].size);
    if at.min_element() < 0.0 || at.cmpge(size.as_dvec2()).any() {
        return Err(format!("pixel ({}, {}) is outside the {} x {} frame", at.x, at.y, size.x, size.y).into());
    }
    let channels = call.game.painter.borrow_mut().frame_pixel(&mut call.world(), frame, at.as_ivec2());
    let [r, g, b, a] = channels.map(i32::from);
    call.returns((r, g, b, a))
}
