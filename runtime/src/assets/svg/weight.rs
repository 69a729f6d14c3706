//! An upper estimate of an SVG's size, in bytes, once its entities and references are expanded.

use resvg::usvg::roxmltree::{Document, Node, NodeId};
use rustc_hash::FxHashMap;
use svgtypes::{Length, PathParser, PathSegment};

pub(super) const MOST: f64 = (128 << 20) as f64;
/// Elements inside one another, or reached through one another's references.
const MOST_DEPTH: usize = 100;
const MOST_ENTITIES: usize = 256;
const MOST_REFERENCES: usize = 1_000_000;
const LARGEST_RADIUS: f64 = 1e14;
/// What an element takes besides its attributes, and what a byte of text takes as glyphs.
const ELEMENT: f64 = 1024.0;
const LETTER: f64 = 1024.0;

/// Refuses entities that hold others, or that could make the text longer than `most_bytes`.
pub(super) fn check_entities(text: &str, most_bytes: usize) -> Result<(), &'static str> {
    let mut longest = 0;
    for (count, (at, _)) in text.match_indices("<!ENTITY").enumerate() {
        let quoted = text[at..].trim_start_matches(|letter| letter != '"' && letter != '\'');
        let value = quoted.chars().next().and_then(|quote| quoted[1..].split(quote).next()).unwrap_or_default();
        if count == MOST_ENTITIES || value.contains('&') {
            return Err("the SVG's entities are too many, or refer to other entities");
        }
        longest = longest.max(value.len());
    }
    match longest.saturating_mul(text.matches('&').count()) > most_bytes {
        true => Err("the SVG is past the limit of size once its entities are expanded"),
        false => Ok(()),
    }
}

/// usvg cuts an arc into more curves the larger it is, before anything can be weighed.
fn check_arcs(node: Node) -> Result<(), String> {
    let outline = node.attribute("d").unwrap_or_default();
    let radii = ["r", "rx", "ry"].map(|name| node.attribute(name).and_then(|text| text.parse::<Length>().ok()));
    let mut largest = radii.into_iter().flatten().fold(0.0, |largest, radius| radius.number.abs().max(largest));
    if outline.contains(['a', 'A']) {
        let mut travelled = 0.0;
        for segment in PathParser::from(outline).map_while(Result::ok) {
            travelled += match segment {
                PathSegment::ClosePath { .. } => 0.0,
                PathSegment::HorizontalLineTo { x: far, .. } | PathSegment::VerticalLineTo { y: far, .. } => far.abs(),
                PathSegment::MoveTo { x, y, .. }
                | PathSegment::LineTo { x, y, .. }
                | PathSegment::CurveTo { x, y, .. }
                | PathSegment::SmoothCurveTo { x, y, .. }
                | PathSegment::Quadratic { x, y, .. }
                | PathSegment::SmoothQuadratic { x, y, .. }
                | PathSegment::EllipticalArc { x, y, .. } => x.abs() + y.abs(),
            };
            if let PathSegment::EllipticalArc { rx, ry, .. } = segment {
                // Radii that are too short grow together until they span the arc.
                let (short, long) = (rx.abs().min(ry.abs()), rx.abs().max(ry.abs()));
                largest = largest.max(long).max(travelled * if short > 1e-5 { long / short } else { 0.0 });
            }
        }
    }
    match largest > LARGEST_RADIUS {
        true => Err(format!("an arc in the SVG is past the limit of {LARGEST_RADIUS:e} for a radius")),
        false => Ok(()),
    }
}

/// The ids in the `url(#id)`s of a value.
fn urls(value: &str) -> impl Iterator<Item = &str> {
    value.split("url(").skip(1).filter_map(|rest| {
        let id = rest.trim_start_matches([' ', '\t', '\r', '\n', '"', '\'']).strip_prefix('#')?;
        id.split([')', ' ', '\t', '\r', '\n', '"', '\'']).next()
    })
}

/// Whether a CSS selector could match an element. Only the last name in each of its alternatives is compared.
fn may_match(selector: &str, node: Node) -> bool {
    selector.split(',').any(|choice| {
        let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '-' || letter == '_';
        let name = choice.trim_end().rsplit(|letter| !is_in_name(letter)).next().unwrap_or_default();
        name.is_empty()
            || choice.contains(':')
            || node.tag_name().name() == name
            || node.attribute("id") == Some(name)
            || node.attribute("class").is_some_and(|classes| classes.split_whitespace().any(|class| class == name))
    })
}

#[derive(Clone, Copy, Default)]
struct Load {
    bytes: f64,
    /// Each may carry a marker.
    vertices: f64,
    depth: usize,
}

impl Load {
    fn add(&mut self, part: Self) {
        self.bytes += part.bytes;
        self.vertices += part.vertices;
        self.depth = self.depth.max(part.depth + 1);
    }
}

struct Scales<'a, 'input> {
    by_id: FxHashMap<&'a str, Vec<Node<'a, 'input>>>,
    /// The selector and the body of each CSS rule that refers to an element.
    rules: Vec<(&'a str, &'a str)>,
    known: FxHashMap<NodeId, Load>,
    /// The elements being weighed, outermost first.
    open: Vec<NodeId>,
    references_left: usize,
}

pub(super) fn of_document(xml: &Document) -> Result<f64, String> {
    let elements = || xml.descendants().filter(Node::is_element);
    let styles = elements().filter(|node| node.tag_name().name() == "style");
    let sheets = Vec::from_iter(styles.flat_map(|style| style.children()).filter_map(|text| text.text()));
    // Every rule is tried on every element.
    let matching = sheets.iter().map(|sheet| sheet.len()).sum::<usize>() as f64 / 16.0;
    if matching * elements().count() as f64 > MOST {
        return Ok(f64::INFINITY);
    }
    let rules = sheets.iter().flat_map(|sheet| sheet.split('}')).filter_map(|rule| rule.rsplit_once('{'));
    let rules = rules.filter(|(_, body)| body.contains("url(")).collect();
    let mut scales = Scales {
        by_id: FxHashMap::default(),
        rules,
        known: FxHashMap::default(),
        open: Vec::new(),
        references_left: MOST_REFERENCES,
    };
    for (id, node) in elements().filter_map(|node| Some((node.attribute("id")?, node))) {
        scales.by_id.entry(id).or_default().push(node);
    }
    let bytes = scales.weigh(xml.root_element())?.bytes;
    Ok(bytes + bytes / ELEMENT * (matching - ELEMENT).max(0.0))
}

impl<'a, 'input> Scales<'a, 'input> {
    fn weigh(&mut self, node: Node<'a, 'input>) -> Result<Load, String> {
        let too_deep = || format!("the SVG is past the limit of {MOST_DEPTH} elements inside one another");
        if let Some(&known) = self.known.get(&node.id()) {
            return Ok(known);
        } else if self.open.len() == MOST_DEPTH {
            return Err(too_deep());
        }
        self.open.push(node.id());
        let name = node.tag_name().name();
        check_arcs(node)?;
        let length = |name| node.attribute(name).map_or(0, str::len) as f64;
        let attributes = node.attributes().map(|attribute| attribute.value().len()).sum::<usize>() as f64;
        let mut load =
            Load { bytes: ELEMENT + attributes, vertices: 4.0 + (length("d") + length("points")) / 2.0, depth: 0 };
        for child in node.children() {
            if child.is_element() {
                load.add(self.weigh(child)?);
            } else if matches!(name, "text" | "tspan" | "textPath" | "a") {
                load.bytes += LETTER * child.text().map_or(0, |text| text.trim().len()) as f64;
            }
        }
        for target in self.targets_of(node)? {
            if !self.open.contains(&target.id()) {
                let part = self.weigh(target)?;
                let is_marker = target.tag_name().name() == "marker";
                load.add(if is_marker {
                    Load { bytes: part.bytes * load.vertices, vertices: 0.0, ..part }
                } else {
                    part
                });
            } else if !node.ancestors().any(|ancestor| ancestor == target) {
                // usvg ignores a reference to an element from inside it, as when a rule gives every path a marker.
                let id = target.attribute("id").unwrap_or_default();
                return Err(format!("the SVG's element '{id}' refers to itself through another"));
            }
        }
        self.open.pop();
        self.known.insert(node.id(), load);
        if load.depth > MOST_DEPTH { Err(too_deep()) } else { Ok(load) }
    }

    /// The elements that one may refer to. A link comes first, since its vertices carry the element's markers.
    fn targets_of(&mut self, node: Node<'a, 'input>) -> Result<Vec<Node<'a, 'input>>, String> {
        let links = node.attributes().filter(|attribute| attribute.name() == "href" && node.tag_name().name() != "a");
        let linked = links.filter_map(|link| link.value().trim().strip_prefix('#'));
        let bodies = self.rules.iter().filter(|(selector, _)| may_match(selector, node)).map(|&(_, body)| body);
        let values = node.attributes().map(|attribute| attribute.value()).chain(bodies);
        let named = linked.chain(values.flat_map(urls)).filter_map(|id| self.by_id.get(id)).flatten();
        let targets = Vec::from_iter(named.copied().take(self.references_left + 1));
        self.references_left = (self.references_left.checked_sub(targets.len()))
            .ok_or_else(|| format!("the SVG is past the limit of {MOST_REFERENCES} references"))?;
        Ok(targets)
    }
}
