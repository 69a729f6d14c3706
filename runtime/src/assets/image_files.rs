//! The image that a file stands for. An SVG is drawn at its own size, and an export's frames are put back whole.

use super::svg::{Svg, is_svg_file};
use gondwana_formats::{Export, Fault, GameFiles, Image, Mask};

/// A file whose size is known, before any memory is taken for its pixels.
pub(crate) struct OpenImage<'a> {
    file: &'a str,
    pub size: (u32, u32),
    content: Content,
}

enum Content {
    Decoded(Image),
    Encoded(Vec<u8>),
    Svg(Box<Svg>),
    /// With its image's path and bytes.
    Export(Box<Export>, String, Vec<u8>),
}

impl<'a> OpenImage<'a> {
    /// `file` is spelt as it is stored. The others that it asks for are added to `files_read`, even if it fails.
    pub fn open(
        files: &GameFiles,
        file: &'a str,
        font: &'static [u8],
        files_read: &mut Vec<String>,
    ) -> Result<Self, Fault> {
        let (size, content) = if is_svg_file(file) {
            let svg = Svg::load_as_image(files, file, font, files_read)?;
            (svg.image_size().into(), Content::Svg(svg.into()))
        } else if Export::is_at(files, file) {
            let export = Export::read(files, file)?;
            let path = export.image_path(files);
            files_read.extend([path.clone()].into_iter().chain(files.resolve(&path)));
            let bytes = files.read(&path).map_err(|fault| Fault::new(file, format!("meta.image: {fault}")))?;
            (export.size().into(), Content::Export(export.into(), path, bytes))
        } else {
            let bytes = files.read(file)?;
            (Image::dimensions(file, &bytes)?, Content::Encoded(bytes))
        };
        Ok(Self { file, size, content })
    }

    /// One that has been decoded already, with the mask that will be asked for.
    pub fn decoded(file: &'a str, image: Image) -> Self {
        Self { file, size: (image.width(), image.height()), content: Content::Decoded(image) }
    }

    pub fn decode(self, mask: Option<Mask>) -> Result<Image, Fault> {
        match self.content {
            Content::Decoded(image) => Ok(image),
            Content::Encoded(bytes) => Image::decode(self.file, &bytes, mask),
            Content::Export(export, path, bytes) => export.untrimmed(&Image::decode(&path, &bytes, mask)?),
            Content::Svg(svg) => {
                let image =
                    svg.draw_as_image().ok_or_else(|| Fault::new(self.file, "the SVG is too costly to draw"))?;
                // A mask is compared with straight colours, as a file has them.
                if mask.is_some() { Image::decode(self.file, &image.to_png(), mask) } else { Ok(image) }
            }
        }
    }
}
