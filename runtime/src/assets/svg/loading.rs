//! Parses an SVG with its images, which usvg would otherwise read from anywhere on the disk.

use super::{Svg, weight};
use crate::assets::guard::guarded;
use crate::base::digest::Digest;
use gondwana_formats::{Fault, GameFiles, Image, sibling_path};
use percent_encoding::percent_decode_str;
use resvg::usvg::{
    self, Font, FontData, FontKey, FontResolver, ImageHrefResolver, ImageKind, Resolvers, Tree, roxmltree,
};
use std::borrow::Cow;
use std::hash::Hasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MOST_BYTES: usize = 32 << 20;
/// usvg unpacks with no limit, and deflate gains at most a thousandfold.
const MOST_PACKED_BYTES: usize = 256 << 10;
const MOST_NODES: u32 = 500_000;
const MOST_IMAGE_PIXELS: u64 = 4096 * 4096;
/// How many SVGs deep one may lie in another.
const MOST_NESTING: u32 = 2;

struct OneFont(&'static [u8]);

impl FontResolver for OneFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        (!self.0.is_empty()).then_some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(self.0, 0))
    }
}

#[derive(Default)]
struct Progress {
    files_read: Vec<String>,
    digest: Digest,
    /// Of all the documents and images so far, each as often as it is used.
    weight: f64,
    /// The first fault in an image. usvg can only be told that there is no image.
    fault: Option<Fault>,
}

struct Loader<'a> {
    files: &'a GameFiles,
    font: OneFont,
    dpi: f32,
    progress: Mutex<Progress>,
}

pub(super) fn load(
    files: &GameFiles,
    path: &str,
    (font, dpi): (&'static [u8], f32),
    files_read: &mut Vec<String>,
) -> Result<Svg, Fault> {
    let loader = Loader { files, font: OneFont(font), dpi, progress: Mutex::default() };
    let parsed = guarded(|| loader.parse(path, &loader.read(path)?, 0));
    let mut progress = loader.progress();
    files_read.append(&mut progress.files_read);
    let tree = parsed.unwrap_or_else(|_| Err(Fault::new(path, "the SVG library failed on this file")))?;
    progress.fault.take().map_or(Ok(Svg { tree, digest: progress.digest.finish() }), Err)
}

/// From the encodings that Illustrator offers.
fn decoded(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let characters = char::decode_utf16(rest.as_chunks().0.iter().copied().map(unit));
        characters.collect::<Result<String, _>>().ok().map(Cow::Owned)
    };
    let is_latin = || bytes[..bytes.len().min(100)].windows(10).any(|word| word.eq_ignore_ascii_case(b"iso-8859-1"));
    match (bytes, str::from_utf8(bytes)) {
        (_, Ok(text)) => Some(text.into()),
        ([0xff, 0xfe, rest @ ..], _) => wide(rest, u16::from_le_bytes),
        ([0xfe, 0xff, rest @ ..], _) => wide(rest, u16::from_be_bytes),
        _ => is_latin().then(|| bytes.iter().copied().map(char::from).collect()),
    }
}

fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let text = match bytes {
        [0x1f, 0x8b, ..] if bytes.len() > MOST_PACKED_BYTES => {
            return Err(format!("a compressed SVG is past the limit of {} KiB; unpack it", MOST_PACKED_BYTES >> 10));
        }
        [0x1f, 0x8b, ..] => {
            let unpacked = usvg::decompress_svgz(bytes).map_err(|error| format!("cannot unpack the SVG: {error}"))?;
            decoded(&unpacked).map(|text| Cow::Owned(text.into_owned()))
        }
        _ => decoded(bytes),
    };
    let text = text.ok_or("expected an SVG, which is UTF-8, UTF-16 or ISO-8859-1 text")?;
    if text.len() > MOST_BYTES {
        Err(format!("the SVG is past the limit of {} MiB", MOST_BYTES >> 20))
    } else {
        Ok(text)
    }
}

impl Loader<'_> {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Fault> {
        self.progress().files_read.push(sibling_path("", path));
        let bytes = self.files.read(path)?;
        self.progress().digest.add(&bytes);
        Ok(bytes)
    }

    fn charge(&self, file: &str, weight: f64) -> Result<(), Fault> {
        let mut progress = self.progress();
        progress.weight += weight;
        match progress.weight <= weight::MOST {
            true => Ok(()),
            false => Err(Fault::new(file, "the SVG is past the limit of size once its references are expanded")),
        }
    }

    fn parse(&self, file: &str, bytes: &[u8], nesting: u32) -> Result<Tree, Fault> {
        let text = text_of(bytes).map_err(|message| Fault::new(file, message))?;
        weight::check_entities(&text, MOST_BYTES).map_err(|message| Fault::new(file, message))?;
        let xml_options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..Default::default() };
        let xml = roxmltree::Document::parse_with_options(&text, xml_options)
            .map_err(|error| Fault::new(file, format!("cannot read the SVG: {error}")).at_line(error.pos().row))?;
        if xml.root_element().tag_name().name() != "svg" {
            return Err(Fault::new(file, "expected an SVG, but the root element is not <svg>"));
        }
        self.charge(file, weight::of_document(&xml).map_err(|message| Fault::new(file, message))?)?;
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| self.noting_fault(|| self.image(file, data, nesting))),
            resolve_string: Box::new(|href, _, _| self.noting_fault(|| self.linked_image(file, href, nesting))),
        };
        Tree::from_xmltree(
            &xml,
            &usvg::Options { dpi: self.dpi, ..Default::default() },
            &Resolvers { image_href, font: &self.font },
        )
        .map_err(|error| Fault::new(file, format!("cannot read the SVG: {error}")))
    }

    /// Does no more work after the first fault.
    fn noting_fault(&self, load: impl FnOnce() -> Result<ImageKind, Fault>) -> Option<ImageKind> {
        if self.progress().fault.is_some() {
            return None;
        }
        let image = load();
        let mut progress = self.progress();
        image.map_err(|fault| progress.fault = progress.fault.take().or(Some(fault))).ok()
    }

    fn linked_image(&self, file: &str, href: &str, nesting: u32) -> Result<ImageKind, Fault> {
        // A link is a URL, but some programs write a bare path.
        let bare = Some(sibling_path(file, href)).filter(|path| self.files.exists(path));
        let path = bare.unwrap_or_else(|| sibling_path(file, &percent_decode_str(href).decode_utf8_lossy()));
        let bytes = self.read(&path).map_err(|fault| Fault::new(file, format!("cannot load an image: {fault}")))?;
        self.image(&path, Arc::new(bytes), nesting)
    }

    fn image(&self, file: &str, bytes: Arc<Vec<u8>>, nesting: u32) -> Result<ImageKind, Fault> {
        self.charge(file, bytes.len() as f64)?;
        let kind: fn(Arc<Vec<u8>>) -> ImageKind = match bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => ImageKind::PNG,
            [0xff, 0xd8, ..] => ImageKind::JPEG,
            [b'G', b'I', b'F', ..] => ImageKind::GIF,
            [b'R', b'I', b'F', b'F', ..] => ImageKind::WEBP,
            _ if nesting < MOST_NESTING => return self.parse(file, &bytes, nesting + 1).map(ImageKind::SVG),
            _ => return Err(Fault::new(file, format!("past the limit of {MOST_NESTING} SVGs inside another"))),
        };
        let (width, height) = Image::dimensions(file, &bytes)?;
        if u64::from(width) * u64::from(height) > MOST_IMAGE_PIXELS {
            let message = format!("an image of {width} x {height} px is past the limit of 4096 x 4096 in an SVG");
            return Err(Fault::new(file, message));
        }
        Ok(kind(bytes))
    }
}
