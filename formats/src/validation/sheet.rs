//! The rules of GTS.

use std::collections::HashSet;

use super::{Check, Validate};
use crate::definitions::OutlineDef;
use crate::limits::{IMAGE_SIDE, PIXELS};
use crate::{Edges, ImageSource, Rect, RegionDef, SheetDef};

impl Validate for SheetDef {
    fn validate(&self, check: &mut Check) {
        let (ImageSource::File(name) | ImageSource::Packed { entry: name, .. }) = &self.image;
        if name.trim().is_empty() {
            check.fault("Image", r#"expected an image, such as {"FilePath": "tiles.png"}"#);
        }
        self.check_regions(check, None, |_, _| {});
    }
}

impl SheetDef {
    /// A message, naming the region, for every rule that the regions break on an image of this size.
    pub fn validate_against_image(&self, width: u32, height: u32) -> Vec<String> {
        self.faults_on_image(width, height).into_iter().map(|(_, message)| message).collect()
    }

    /// The same, each with its region.
    pub fn faults_on_image(&self, width: u32, height: u32) -> Vec<(&RegionDef, String)> {
        let (mut check, mut regions) = (Check::default(), Vec::new());
        self.check_regions(&mut check, Some([width, height]), |check, region| {
            regions.resize(check.faults.len(), region)
        });
        regions.into_iter().zip(check.faults.into_iter().map(|problem| problem.message)).collect()
    }

    fn check_regions<'a>(
        &'a self,
        check: &mut Check,
        image: Option<[u32; 2]>,
        mut after_each: impl FnMut(&Check, &'a RegionDef),
    ) {
        let mut names = HashSet::new();
        check.each("Regions", &self.regions, |check, region| {
            check.subject = format!("region '{}'", region.name);
            if check.named("Name", &region.name) && !names.insert(region.name.to_lowercase()) {
                check.fault("Name", "another region has this name; letter case is ignored");
            }
            check_area(check, region.area, image);
            check_cutting(check, region);
            check.subject.clear();
            after_each(check, region);
        });
    }
}

fn check_area(check: &mut Check, area: Rect, image: Option<[u32; 2]>) {
    let Rect { x, y, w, h } = area;
    let [width, height] = image.unwrap_or([IMAGE_SIDE as u32; 2]);
    let fits = |start: i32, length: i32, room: u32| start >= 0 && i64::from(start) + i64::from(length) <= room.into();
    if area.is_empty() {
        check.fault("Area", format_args!("expected an area of at least 1 x 1, found {w} x {h}"));
    } else if !(fits(x, w, width) && fits(y, h, height)) {
        let bound = if image.is_some() { "the image, which is" } else { "any image; the limit is" };
        check.fault("Area", format_args!("the area {x}, {y}, {w}, {h} is not inside {bound} {width} x {height}"));
    }
}

fn check_cutting(check: &mut Check, region: &RegionDef) {
    let faults_before = check.fault_count();
    let [w, h] = region.tile;
    if w.min(h) < 1 || w.max(h) > PIXELS {
        check.fault("TileSize", format_args!("expected a tile size of 1 to {PIXELS} each way, found {w} x {h}"));
    }
    check.edges("TilePadding", region.padding, Edges::ZERO);
    // The last frame's trailing padding may be cancelled, for atlases with gaps only between frames.
    let least_margin = Edges::new(0, 0, -region.padding.right.max(0), -region.padding.bottom.max(0));
    check.edges("RegionMargin", region.margin, least_margin);
    let is_cut = check.fault_count() == faults_before && !region.area.is_empty();
    let [columns, rows] = region.grid();
    if is_cut && columns.min(rows) < 1 {
        let Rect { w: across, h: down, .. } = region.area;
        check.fault(
            "TileSize",
            format_args!("no {w} x {h} frame fits in {across} x {down}, with its padding and margin"),
        );
    }
    check.edges("Overhang", region.overhang, Edges::ZERO);
    check_insets(check, region.insets, region.tile);

    let check_place = |check: &mut Check, seen: &mut HashSet<_>, x, y| {
        if is_cut && !((0..columns).contains(&x) && (0..rows).contains(&y)) {
            check.fault("", format_args!("frame {x}, {y} is outside the grid of {columns} x {rows}"));
        } else if !seen.insert((x, y)) {
            check.fault("", format_args!("frame {x}, {y} is listed twice"));
        }
    };
    let (mut overridden, mut shaped) = (HashSet::new(), HashSet::new());
    check.each("Frames", &region.frames, |check, frame| {
        check_place(check, &mut overridden, frame.x, frame.y);
        if let Some(insets) = frame.insets {
            check_insets(check, insets, region.tile);
        }
    });
    check.each("CollisionShapes", region.shapes(), |check, shape| {
        check_place(check, &mut shaped, shape.x, shape.y);
        let (count, most) = (shape.points.len(), OutlineDef::MOST_POINTS);
        if !(3..=most).contains(&count) {
            check.fault("Points", format_args!("expected a polygon of 3 to {most} points, found {count}"));
        }
        shape.points.iter().flatten().for_each(|&at| check.range("Points", at, -PIXELS..=PIXELS));
    });
}

fn check_insets(check: &mut Check, insets: Edges, [w, h]: [i32; 2]) {
    check.insets("CollisionAdjust", insets);
    for (sides, one, other, room) in
        [("left and right", insets.left, insets.right, w), ("top and bottom", insets.top, insets.bottom, h)]
    {
        if room > 0 && one.saturating_add(other) > room {
            check.fault(
                "CollisionAdjust",
                format_args!("the {sides} insets, {one} and {other}, exceed the frame's {room} pixels"),
            );
        }
    }
}
