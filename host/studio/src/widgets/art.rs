//! Images as textures, decoded as the engine decodes them.

use crate::documents::disk::joined;
use crate::project::Project;
use egui::{Color32, ColorImage, Context, Mesh, Painter, Pos2, Rect, TextureHandle, TextureOptions, vec2};
use gondwana_formats::{FrameRef, Image, Mask, RegionDef, SheetDef, Transform};
use gondwana_runtime::internal::locate_frame;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

pub struct Picture {
    pub image: Image,
    pub texture: TextureHandle,
}

type Decoded = Result<Rc<Picture>, String>;

#[derive(Clone)]
pub struct SheetArt {
    pub def: Arc<SheetDef>,
    pub picture: Rc<Picture>,
}

#[derive(Default)]
pub struct Art {
    version: u64,
    /// Each has only its latest mask, since one that is being edited passes through many.
    pictures: HashMap<String, (Option<Mask>, Decoded)>,
    sheets: HashMap<String, Result<SheetArt, String>>,
}

pub fn color_image(image: &Image) -> ColorImage {
    let colors = image
        .pixels()
        .iter()
        .map(|pixel| pixel.channels())
        .map(|[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a));
    ColorImage::new([image.width() as usize, image.height() as usize], colors.collect())
}

impl Picture {
    /// Draws the pixels in `part` over `rect`.
    pub fn paint(
        &self,
        painter: &Painter,
        part: gondwana_formats::Rect,
        rect: Rect,
        transform: Transform,
        tint: Color32,
    ) {
        let (size, mut mesh) = (self.texture.size_vec2(), Mesh::with_texture(self.texture.id()));
        for (x, y) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
            let texel = vec2(
                part.x as f32 + (part.w as f32) * (x + 1) as f32 / 2.0,
                part.y as f32 + (part.h as f32) * (y + 1) as f32 / 2.0,
            );
            let (x, y) = transform.apply(x, y);
            let pos = rect.center() + vec2(x as f32, y as f32) * rect.size() / 2.0;
            mesh.vertices.push(egui::epaint::Vertex { pos, uv: Pos2::ZERO + texel / size, color: tint });
        }
        mesh.indices.extend([0, 1, 2, 2, 1, 3]);
        painter.add(mesh);
    }
}

impl SheetArt {
    pub fn region_of(&self, frame: &FrameRef) -> Option<&RegionDef> {
        locate_frame(&self.def, &frame.region, [frame.x, frame.y].into()).ok().map(|place| &self.def.regions[place])
    }
}

impl Art {
    pub fn follow(&mut self, project: &Project) {
        if self.version != project.art_version {
            *self = Self { version: project.art_version, ..Self::default() };
        }
    }

    pub fn picture(&mut self, context: &Context, project: &Project, path: &str, mask: Option<Mask>) -> Decoded {
        if self.pictures.get(path).is_none_or(|(known, _)| *known != mask) {
            let decoded = project
                .links
                .files
                .read(path)
                .and_then(|bytes| Image::decode(project.disk().shown(path), &bytes, mask));
            let picture = |image| {
                Rc::new(Picture {
                    texture: context.load_texture(path, color_image(&image), TextureOptions::NEAREST),
                    image,
                })
            };
            self.pictures.insert(path.into(), (mask, decoded.map(picture).map_err(|fault| fault.to_string())));
        }
        self.pictures[path].1.clone()
    }

    /// The saved sheet of this name.
    pub fn sheet(&mut self, context: &Context, project: &mut Project, name: &str) -> Result<SheetArt, String> {
        if !self.sheets.contains_key(name) {
            let sheet = project.catalog.sheet(name).map_err(|faults| faults[0].to_string()).and_then(|found| {
                let path = found.image_path(&project.links.files).map_err(|fault| fault.to_string())?;
                let picture = self.picture(context, project, &joined(&project.disk().root, &path), found.def.mask)?;
                Ok(SheetArt { def: found.def, picture })
            });
            self.sheets.insert(name.into(), sheet);
        }
        self.sheets[name].clone()
    }

    /// Draws a frame within `rect`, in its own proportions. One that does not exist is a question mark.
    pub fn thumbnail(&mut self, painter: &Painter, project: &mut Project, frame: &FrameRef, rect: Rect) {
        let sheet = self.sheet(painter.ctx(), project, &frame.sheet).ok();
        match sheet.as_ref().and_then(|sheet| Some((sheet, sheet.region_of(frame)?.frame_rect(frame.x, frame.y)))) {
            Some((sheet, part)) => {
                let size = vec2(part.w as f32, part.h as f32);
                let fitted = Rect::from_center_size(rect.center(), size * (rect.size() / size).min_elem());
                sheet.picture.paint(painter, part, fitted, Transform::Identity, Color32::WHITE);
            }
            None => drop(painter.text(
                rect.center(),
                egui::Align2::CENTER_CENTER,
                "?",
                Default::default(),
                super::theme::WARNING,
            )),
        }
    }
}
