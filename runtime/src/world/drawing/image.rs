//! What an image drawing shows.

use crate::assets::raster::Slicing;
use crate::base::digest::Digest;
use crate::base::geometry::Area;
use crate::{FrameId, Library};
use glam::{DVec2, IVec2};
use gondwana_formats::{Color, Filter, Rect, named_enum};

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
    /// The part of the frame to show, in its pixels.
    pub source: Option<Rect>,
    pub slicing: Slicing,
}

impl ImageContent {
    pub fn new(frame: FrameId) -> Self {
        Self {
            frame,
            fit: Fit::default(),
            tint: Color::WHITE,
            rotation: 0.0,
            anchor: DVec2::splat(0.5),
            filter: None,
            source: None,
            slicing: Slicing::default(),
        }
    }

    /// The part of the frame that shows. The frame may have shrunk since `source` was set, so it may be empty.
    pub(crate) fn shown(&self, library: &Library) -> Rect {
        let IVec2 { x: width, y: height } = library[self.frame].size;
        let whole = Rect::new(0, 0, width, height);
        self.source.map_or(whole, |source| source.intersect(whole))
    }

    pub(crate) fn natural_size(&self, library: &Library) -> DVec2 {
        let shown = self.shown(library);
        IVec2::new(shown.w, shown.h).max(IVec2::ZERO).as_dvec2()
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.add((self.frame, self.tint, self.fit, self.filter));
        digest.numbers([self.rotation, self.anchor.x, self.anchor.y]);
        if self.source.is_some() || self.slicing != Slicing::default() {
            digest.add(self.source);
            self.slicing.digest(digest);
        }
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
