//! Retained drawings: text, rectangles and images, on a layer or on a view.

pub(crate) mod atmosphere;
mod text;
mod typewriter;

pub use text::Text;
pub use typewriter::Typewriter;
pub(crate) use typewriter::Typists;

use crate::arena::Id;
use crate::events::Topics;
use crate::geometry::Area;
use crate::raster::RectStyle;
use crate::render::Blend;
use crate::time::Countdown;
use crate::{FrameId, LayerId, ViewId, World};
use glam::DVec2;
use gondwana_formats::{Color, Filter, named_enum};

pub type DrawingId = Id<Drawing>;

/// What a drawing is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// In world pixels, sorted with the layer's tiles and sprites.
    Layer(LayerId),
    /// In pixels from the view's top-left, above its layers.
    View(ViewId),
}

pub struct Drawing {
    pub position: DVec2,
    pub z: i32,
    pub visible: bool,
    pub opacity: f64,
    pub blend: Blend,
    pub content: Content,
    pub(crate) size: DVec2,
    /// Whether the size was given, or follows the content.
    size_is_given: bool,
    pub(crate) surface: Surface,
    /// In pixels a second.
    pub(crate) velocity: DVec2,
    pub(crate) motion: Option<Box<crate::movement::Motion>>,
    pub(crate) lifetime: Option<Countdown>,
    pub(crate) topics: Topics,
    pub(crate) removed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Text(Text),
    Rect(RectStyle),
    Image(ImageContent),
    Atmosphere(Box<atmosphere::Atmosphere>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ImageContent {
    pub frame: FrameId,
    pub fit: Fit,
    pub tint: Color,
    /// Degrees clockwise about `anchor`.
    pub rotation: f64,
    /// A fraction of the drawing's size.
    pub anchor: DVec2,
    /// With none, the game's.
    pub filter: Option<Filter>,
}

impl ImageContent {
    pub fn new(frame: FrameId) -> Self {
        Self { frame, fit: Fit::default(), tint: Color::WHITE, rotation: 0.0, anchor: DVec2::splat(0.5), filter: None }
    }
}

named_enum! {
    /// How an image goes into a drawing of another size.
    #[derive(Default)]
    pub enum Fit as "scale mode" {
        #[default]
        Stretch = "stretch",
        Fit = "fit",
        Fill = "fill",
        Center = "center",
        PixelPerfect = "pixel_perfect",
    }
}

impl Fit {
    /// Where an image of `natural` size goes in `bounds`. It may stick out.
    pub(crate) fn place(self, natural: DVec2, bounds: Area) -> Area {
        let ratios = bounds.size() / natural;
        let scale = match self {
            Self::Stretch => return bounds,
            Self::Fit => ratios.min_element(),
            Self::Fill => ratios.max_element(),
            Self::Center => 1.0,
            Self::PixelPerfect => ratios.min_element().floor().max(1.0),
        };
        Area::new(bounds.center() - natural * scale / 2.0, natural * scale)
    }
}

impl Drawing {
    pub fn surface(&self) -> Surface {
        self.surface
    }

    pub fn size(&self) -> DVec2 {
        self.size
    }

    pub fn set_size(&mut self, size: DVec2) {
        (self.size, self.size_is_given) = (size, true);
    }

    pub fn area(&self) -> Area {
        Area::new(if self.is_centered() { self.position - self.size / 2.0 } else { self.position }, self.size)
    }
}

impl World {
    pub fn add_drawing(&mut self, surface: Surface, content: Content) -> DrawingId {
        let id = self.drawings.insert(Drawing {
            position: DVec2::ZERO,
            z: matches!(surface, Surface::Layer(_)).into(),
            visible: true,
            opacity: 1.0,
            blend: Blend::Normal,
            content,
            size: DVec2::ZERO,
            size_is_given: false,
            surface,
            velocity: DVec2::ZERO,
            motion: None,
            lifetime: None,
            topics: Topics::default(),
            removed: false,
        });
        let (siblings, parent) = match surface {
            Surface::Layer(layer) => (&mut self.layers[layer].drawings, layer.into()),
            Surface::View(view) => (&mut self.views[view].drawings, view.into()),
        };
        siblings.push(id);
        self.share_fate(id.into(), parent);
        self.fit_drawing(id);
        id
    }

    /// Changes what a drawing shows. One that was given no size takes what it now needs.
    pub fn edit_content(&mut self, id: DrawingId, edit: impl FnOnce(&mut Content)) {
        let before = self.drawings[id].content.clone();
        edit(&mut self.drawings[id].content);
        if self.drawings[id].content != before {
            self.fit_drawing(id);
        }
    }

    pub(crate) fn fit_drawing(&mut self, id: DrawingId) {
        let drawing = &mut self.drawings[id];
        if !drawing.size_is_given {
            drawing.size = match &drawing.content {
                Content::Text(text) if text.text.is_empty() => DVec2::ZERO,
                Content::Text(text) => self.fonts.measure(&text.text, &text.style, None).as_dvec2().ceil(),
                Content::Image(image) => self.library[image.frame].size.as_dvec2(),
                Content::Rect(_) | Content::Atmosphere(_) => DVec2::ZERO,
            };
        }
    }
}
