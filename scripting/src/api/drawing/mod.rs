//! Retained drawings: text, rectangles and images.

use super::{share, z_order};
use crate::bind::{Api, Builder, Call, Class, Extent, Life, Options, Whole};
use crate::vm::{Lua, Result};
use glam::DVec2;
use gondwana_runtime::{Content, DrawingId, ImageContent, RectStyle, Surface, Text};

/// Declares a member that is a field of one kind of content, with `property` or `numbers`. `$convert` makes the
/// stored value from the given one.
macro_rules! content_field {
    ($class:ident.$declare:ident($name:literal), $kind:ident($content:ident) => $field:expr) => {
        content_field!($class.$declare($name), $kind($content) => $field, |value| value)
    };
    ($class:ident.$declare:ident($name:literal), $kind:ident($content:ident) => $field:expr, $convert:expr) => {
        $class.$declare(
            $name,
            |call, id| match &call.world().drawings[id].content {
                Content::$kind($content) => Some($field.to_owned()),
                _ => None,
            },
            |call, id, value| {
                call.world().edit_content(id, |content| {
                    if let Content::$kind($content) = content {
                        $field = ($convert)(value);
                    }
                });
                Ok(())
            },
        )
    };
}

// After the macro, which they use.
pub(super) mod text;

pub(super) mod atmosphere;

pub(super) fn declare(api: &mut Api, lua: Lua) {
    let mut declare_kind = |class, add_own: fn(&mut Builder<DrawingId>)| {
        api.declare(lua, class, Life::IN_WORLD, 0, |class| {
            class.events(&["moved", "removed"]);
            class.with(add_common);
            class.with(super::movement::add_members);
            class.with(add_own);
        });
    };
    declare_kind(Class::Text, text::add_members);
    declare_kind(Class::Rect, add_rect);
    declare_kind(Class::Image, add_image);
    atmosphere::declare(api, lua);
}

/// The `add_` methods of layers and views.
pub(super) fn add_makers(surface: &mut Builder<Surface>) {
    atmosphere::add_makers(surface);
    surface
        .method("add_text", |call, surface| make(call, surface, Class::Text, |_| Ok(Content::Text(Text::default()))));
    surface.method("add_rect", |call, surface| {
        make(call, surface, Class::Rect, |_| Ok(Content::Rect(RectStyle::default())))
    });
    surface.method("add_image", |call, surface| {
        make(call, surface, Class::Image, |options| Ok(Content::Image(ImageContent::new(options.get("frame")?))))
    });
}

fn make(
    call: Call,
    surface: Surface,
    class: Class,
    content: impl FnOnce(&Options) -> Result<Content>,
) -> Result<usize> {
    let options = Options::for_class(call.arg(1)?, class, &[])?;
    let content = content(&options)?;
    let id = call.world().add_drawing(surface, content);
    call.kept_handle(class, id.slot(), id.to_bits());
    call.returns(options.set_up(id)?)
}

fn add_common(drawing: &mut Builder<DrawingId>) {
    drawing.field("visible", |world, id| &mut world.drawings[id].visible);
    drawing.checked_field("z", |world, id| &mut world.drawings[id].z, z_order);
    drawing.checked_field("opacity", |world, id| &mut world.drawings[id].opacity, share);
    drawing.field("blend", |world, id| &mut world.drawings[id].blend);
    drawing.numbers(
        "position",
        |call, id| call.world().drawings[id].position,
        |call, id, point| {
            call.world().place_drawing(id, DVec2::from_array(point));
            Ok(())
        },
    );
    for (axis, name) in ["x", "y"].into_iter().enumerate() {
        drawing.property(
            name,
            move |call, id| Whole(call.world().drawings[id].position[axis]),
            move |call, id, value| {
                let mut position = call.world().drawings[id].position;
                position[axis] = value;
                call.world().place_drawing(id, position);
                Ok(())
            },
        );
    }
    drawing.numbers(
        "size",
        |call, id| call.world().drawings[id].size(),
        |call, id, [Extent(width), Extent(height)]| {
            call.world().drawings[id].set_size(DVec2::new(width, height));
            Ok(())
        },
    );
    drawing.method("rect", |call, id| call.returns(call.world().drawings[id].area()));
    super::sprite::add_lifetime(drawing);
}

fn add_rect(rect: &mut Builder<DrawingId>) {
    content_field!(rect.property("color"), Rect(style) => style.color);
    content_field!(rect.property("filled"), Rect(style) => style.filled);
    content_field!(rect.property("border_color"), Rect(style) => style.border_color);
    content_field!(rect.property("stroke_width"), Rect(style) => style.stroke_width, |Extent(width)| width as f32);
    content_field!(rect.property("stroke_align"), Rect(style) => style.stroke_align);
    content_field!(rect.property("corner_radius"), Rect(style) => style.corner_radius, |Extent(radius)| radius as f32);
}

fn add_image(image: &mut Builder<DrawingId>) {
    content_field!(image.property("frame"), Image(image) => image.frame);
    content_field!(image.property("scale_mode"), Image(image) => image.fit);
    content_field!(image.property("tint"), Image(image) => image.tint);
    content_field!(image.property("rotation"), Image(image) => image.rotation);
    content_field!(image.property("filter"), Image(image) => image.filter);
    content_field!(image.numbers("anchor"), Image(image) => image.anchor, DVec2::from_array);
}
