//! An upper estimate of the work of rendering a tree, in pixels filled. It bounds the memory for layers too.

use resvg::tiny_skia::{PathSegment, Rect, Transform};
use resvg::usvg::filter::Filter;
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{Group, Image, ImageKind, Node, Paint, Path, Tree};

const BUDGET: f64 = 1e9;
/// What a node, a segment or a dash costs whatever its size.
const NODE: f64 = 500.0;
const SEGMENT: f64 = 100.0;
/// What each pixel of an off-screen layer costs, and of one filter primitive.
const LAYER: f64 = 10.0;
const PRIMITIVE: f64 = 30.0;
/// resvg lets a filter's layer reach two canvases out on every side.
const FILTER_CANVASES: f64 = 25.0;

/// In pixels from the picture's corner.
const FURTHEST_CURVE: f32 = (1 << 26) as f32;

/// `canvas` is the number of pixels that the tree is drawn on.
pub(super) fn is_affordable(tree: &Tree, transform: Transform, canvas: f64) -> bool {
    Account { left: BUDGET, largest_layer: canvas * FILTER_CANVASES }.children(tree.root(), transform, canvas).is_some()
}

/// Its methods give nothing once the budget is spent.
struct Account {
    left: f64,
    largest_layer: f64,
}

/// The pixels that a rectangle covers, up to `most`.
fn pixels(rect: Option<Rect>, transform: Transform, most: f64) -> f64 {
    let placed = rect.and_then(|rect| rect.transform(transform));
    placed.map_or(most, |rect| ((f64::from(rect.width()) + 4.0) * (f64::from(rect.height()) + 4.0)).min(most))
}

impl Account {
    fn spend(&mut self, work: f64) -> Option<()> {
        self.left -= work;
        (self.left >= 0.0).then_some(())
    }

    fn children(&mut self, group: &Group, transform: Transform, canvas: f64) -> Option<()> {
        group.children().iter().try_for_each(|node| {
            self.spend(NODE)?;
            match node {
                Node::Group(group) => self.group(group, transform, canvas),
                Node::Text(text) => self.group(text.flattened(), transform, canvas),
                Node::Path(path) => self.path(path, transform, canvas),
                Node::Image(image) => self.image(image, transform, canvas),
            }
        })
    }

    fn group(&mut self, group: &Group, transform: Transform, canvas: f64) -> Option<()> {
        let transform = transform.pre_concat(group.transform());
        if !group.should_isolate() {
            return self.children(group, transform, canvas);
        }
        let Some(bounds) = group.layer_bounding_box() else { return Some(()) };
        let layer = pixels(
            Some(bounds.to_rect()),
            transform,
            if group.filters().is_empty() { canvas } else { self.largest_layer },
        );
        self.spend(layer * LAYER)?;
        self.children(group, transform, layer)?;
        group.filters().iter().try_for_each(|filter| self.filter(filter, transform, layer))?;
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            self.spend(layer * LAYER)?;
            self.children(clip.root(), transform.pre_concat(clip.transform()), layer)?;
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            self.spend(layer * LAYER)?;
            self.children(mask.root(), transform, layer)?;
        }
        Some(())
    }

    fn filter(&mut self, filter: &Filter, transform: Transform, layer: f64) -> Option<()> {
        filter.nodes().iter().try_for_each(|node| {
            let steps = match &node.primitive {
                Primitive::ConvolveMatrix(matrix) => matrix.kernel.len() as f64 / 4.0,
                Primitive::Turbulence(noise) => noise.num_octaves.clamp(1, 24).into(),
                Primitive::Image(root) => self.children(root, transform, layer).map(|()| 1.0)?,
                _ => node.inputs.len() as f64,
            };
            self.spend(NODE + layer * PRIMITIVE * steps.max(1.0))
        })
    }

    fn path(&mut self, path: &Path, transform: Transform, canvas: f64) -> Option<()> {
        let (covered, points) = (pixels(path.stroke_bounding_box(), transform, canvas), path.data().points());
        // The rasteriser's fixed-point curves overflow out there. It clips straight lines first.
        let reach = path.data().bounds().transform(transform).map_or(f32::INFINITY, |bounds| {
            [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(f32::abs).into_iter().fold(0.0, f32::max)
        });
        let is_curve = |segment| matches!(segment, PathSegment::QuadTo(..) | PathSegment::CubicTo(..));
        if reach > FURTHEST_CURVE && path.data().segments().any(is_curve) {
            return None;
        }
        // An edge is visited on each line that it spans, and sorted among the others.
        let edges = points.len() as f64;
        self.spend(covered + edges * (SEGMENT + covered.sqrt() + edges / 64.0))?;
        if let Some(dashes) = path.stroke().and_then(|stroke| stroke.dasharray()) {
            let length: f64 = points.windows(2).map(|pair| f64::from(pair[0].distance(pair[1]))).sum();
            let period: f64 = dashes.iter().copied().map(f64::from).sum();
            // Closing an outline at most doubles it.
            self.spend(2.0 * length / period * dashes.len() as f64 * NODE)?;
        }
        let paints = path.fill().map(|fill| fill.paint()).into_iter().chain(path.stroke().map(|stroke| stroke.paint()));
        for paint in paints {
            match paint {
                Paint::Color(_) => {}
                Paint::LinearGradient(gradient) => self.spend((covered + NODE) * gradient.stops().len() as f64)?,
                Paint::RadialGradient(gradient) => self.spend((covered + NODE) * gradient.stops().len() as f64)?,
                Paint::Pattern(pattern) => {
                    let (x, y) = transform.pre_concat(pattern.transform()).get_scale();
                    let scale = Transform::from_scale(x, y);
                    let tile = pixels(Some(pattern.rect().to_rect()), scale, f64::INFINITY);
                    self.spend((tile + covered) * LAYER)?;
                    self.children(pattern.root(), scale, tile)?;
                }
            }
        }
        Some(())
    }

    fn image(&mut self, image: &Image, transform: Transform, canvas: f64) -> Option<()> {
        let ImageKind::SVG(tree) = image.kind() else {
            let decoded = f64::from(image.size().width()) * f64::from(image.size().height());
            return self.spend((decoded + pixels(Some(image.bounding_box()), transform, canvas)) * LAYER);
        };
        self.spend(canvas * LAYER)?;
        // It is rendered afresh, with the present layer as its canvas.
        let outer = std::mem::replace(&mut self.largest_layer, canvas * FILTER_CANVASES);
        self.children(tree.root(), transform, canvas)?;
        self.largest_layer = outer;
        Some(())
    }
}
