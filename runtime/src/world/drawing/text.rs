//! What a text drawing shows, its fonts, and where things are in it.

use super::typewriter::Typing;
use crate::assets::raster::text::{Layout, step_place};
use crate::assets::raster::{FontList, TextStyle};
use crate::base::digest::Digest;
use crate::{Content, DrawingId, Result, World};
use glam::{DVec2, Vec2};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    pub text: String,
    pub style: TextStyle,
    /// None while all of it shows.
    pub(crate) typing: Option<Typing>,
}

impl Text {
    /// The count of bytes that lies `steps` graphemes on from `bytes`, or back.
    pub fn next_caret(&self, bytes: usize, steps: i32) -> usize {
        step_place(&self.text, bytes, steps)
    }
}

impl World {
    /// What a drawing shows, if it is a text.
    pub fn text(&self, id: DrawingId) -> Option<&Text> {
        match &self.drawings[id].content {
            Content::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Loads the fonts at these paths, unless they are loaded.
    pub fn font_list(&mut self, paths: &[String]) -> Result<FontList> {
        self.fonts.shelf.list(self.library.catalog.files(), paths)
    }

    pub fn font_paths(&self, list: FontList) -> Vec<String> {
        self.fonts.shelf.names(list)
    }

    /// What every text tries after its own fonts, and before the built-in one.
    pub fn default_fonts(&self) -> FontList {
        self.fonts.shelf.default_list()
    }

    pub fn set_default_fonts(&mut self, list: FontList) {
        if list != self.default_fonts() {
            self.fonts.shelf.set_default_list(list);
            self.fit_texts();
        }
    }

    /// What was odd in the texts laid out since the last call.
    pub fn take_text_warnings(&mut self) -> Vec<String> {
        self.fonts.take_warnings()
    }

    pub(crate) fn fit_texts(&mut self) {
        let texts: Vec<_> = self.drawings.iter().map(|(id, _)| id).filter(|&id| self.text(id).is_some()).collect();
        texts.into_iter().for_each(|id| self.fit_drawing(id));
    }

    /// Asks about a text's layout in its box. An empty text that was given no size has the box of one empty line.
    fn with_layout<R>(&mut self, id: DrawingId, ask: impl FnOnce(&Layout, &Text, Vec2) -> R) -> Option<R> {
        let drawing = &self.drawings[id];
        let Content::Text(text) = &drawing.content else { return None };
        let size = drawing.size_is_given.then(|| drawing.size.as_vec2());
        let layout = self.fonts.lay_out(&text.text, &text.style, size)?;
        Some(ask(&layout, text, size.unwrap_or_else(|| layout.needed(&text.style))))
    }

    /// What a text needs at its present width, padding included, in whole pixels.
    pub fn text_size(&mut self, id: DrawingId) -> DVec2 {
        self.with_layout(id, |layout, text, _| layout.needed(&text.style).as_dvec2()).unwrap_or_default()
    }

    /// The font size that a text asks for, which for a pixel font may be its own.
    pub fn font_size(&self, id: DrawingId) -> Option<f32> {
        self.text(id).map(|text| self.fonts.asked_size(&text.style))
    }

    /// The font size that it has after shrinking to fit.
    pub fn fitted_font_size(&mut self, id: DrawingId) -> Option<f32> {
        self.with_layout(id, |layout, _, _| layout.font_size)
    }

    /// The top of the caret after a text's first `bytes`, from the drawing's corner, and its height.
    pub fn caret(&mut self, id: DrawingId, bytes: usize) -> (Vec2, f32) {
        self.with_layout(id, |layout, text, size| layout.caret(&text.text, &text.style, size, bytes))
            .unwrap_or_default()
    }

    /// The count of bytes whose caret is nearest to a point, which is from the drawing's corner.
    pub fn caret_near(&mut self, id: DrawingId, point: DVec2) -> usize {
        self.with_layout(id, |layout, text, size| layout.place_near(&text.text, &text.style, size, point.as_vec2()))
            .unwrap_or_default()
    }

    pub(crate) fn digest_text(&self, Text { text, style, typing }: &Text, digest: &mut Digest) {
        digest.add(text);
        style.digest(digest);
        if [style.font, self.default_fonts()] != [FontList::default(); 2] {
            digest.add((self.font_paths(style.font), self.font_paths(self.default_fonts()), style.keeps_pixel_size));
        }
        typing.iter().for_each(|typing| typing.digest(digest));
    }
}
