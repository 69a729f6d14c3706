//! SVG drawings.

use crate::bind::{Builder, Call, Options};
use crate::vm::Result;
use glam::DVec2;
use gondwana_runtime::{Content, DrawingId, SvgContent};

pub(super) fn content(call: Call, options: &Options) -> Result<Content> {
    let name = match (options.has("path"), options.has("resource")) {
        (true, true) => return Err("give either 'path' or 'resource', not both".into()),
        (false, true) => "resource",
        _ => "path",
    };
    let path = options.get(name)?;
    Ok(Content::Svg(SvgContent::new(call.world().library.load_svg(path)?)))
}

fn path(call: Call, id: DrawingId) -> Option<String> {
    let world = call.world();
    let Content::Svg(content) = &world.drawings[id].content else { return None };
    Some(world.library.svg_path(content.svg).to_owned())
}

fn set_path(call: Call, id: DrawingId, path: String) -> Result<()> {
    let svg = call.world().library.load_svg(&path)?;
    call.world().edit_content(id, |content| {
        if let Content::Svg(content) = content {
            content.svg = svg;
        }
    });
    Ok(())
}

pub(super) fn add_members(svg: &mut Builder<DrawingId>) {
    svg.property("path", path, set_path);
    svg.option("resource", set_path);
    content_field!(svg.property("scale_mode"), Svg(svg) => svg.fit);
    content_field!(svg.property("tint"), Svg(svg) => svg.tint);
    content_field!(svg.property("rotation"), Svg(svg) => svg.rotation);
    content_field!(svg.property("filter"), Svg(svg) => svg.filter);
    content_field!(svg.numbers("anchor"), Svg(svg) => svg.anchor, DVec2::from_array);
}
