//! Edits to a sheet's regions, and to what their frames override.

use super::cells::is_within;
use glam::{DVec2, IVec2};
use gondwana_formats::internal::FrameShape;
use gondwana_formats::{FrameOverride, RegionDef, SheetDef};
use std::collections::{HashMap, HashSet};

/// What a frame overrides, which may be nothing. Looking makes no record.
pub fn override_at(region: &RegionDef, IVec2 { x, y }: IVec2) -> FrameOverride {
    region.frames.iter().copied().find(|it| (it.x, it.y) == (x, y)).unwrap_or(FrameOverride {
        x,
        y,
        ..Default::default()
    })
}

/// Edits the override of each of `cells`. A frame that no longer overrides anything loses its record.
pub fn edit_overrides(region: &mut RegionDef, cells: &[IVec2], edit: impl Fn(&mut FrameOverride)) {
    let places = places_of(region.frames.iter().map(|it| (it.x, it.y)));
    let mut emptied = HashSet::new();
    for &IVec2 { x, y } in cells {
        let place = places.get(&(x, y)).copied().unwrap_or(region.frames.len());
        region.frames.extend((place == region.frames.len()).then(|| FrameOverride { x, y, ..Default::default() }));
        let own = &mut region.frames[place];
        edit(own);
        emptied.extend((own.insets.is_none() && own.collision.is_none()).then_some((x, y)));
    }
    region.frames.retain(|it| !emptied.contains(&(it.x, it.y)));
}

/// The first place of each.
fn places_of(cells: impl DoubleEndedIterator<Item = (i32, i32)> + ExactSizeIterator) -> HashMap<(i32, i32), usize> {
    cells.enumerate().rev().map(|(place, cell)| (cell, place)).collect()
}

/// Empty if the frame has no shape.
pub fn shape_at(region: &RegionDef, IVec2 { x, y }: IVec2) -> Vec<[i32; 2]> {
    region.shapes().iter().find(|it| (it.x, it.y) == (x, y)).map(|it| it.points.clone()).unwrap_or_default()
}

/// With no points, the frames lose their shapes.
pub fn set_shape(region: &mut RegionDef, cells: &[IVec2], points: &[[i32; 2]]) {
    let mut shapes = region.shapes().to_vec();
    let places = places_of(shapes.iter().map(|it| (it.x, it.y)));
    for &IVec2 { x, y } in cells {
        match places.get(&(x, y)) {
            Some(&place) => shapes[place].points = points.into(),
            None => shapes.push(FrameShape { x, y, points: points.into() }),
        }
    }
    shapes.retain(|it| !it.points.is_empty());
    region.set_shapes(shapes);
}

/// Drops the overrides and shapes of frames that are off the grid.
pub fn prune(region: &mut RegionDef) {
    let grid = region.grid();
    region.frames.retain(|it| is_within(IVec2::new(it.x, it.y), grid));
    region.set_shapes(region.shapes().iter().filter(|it| is_within(IVec2::new(it.x, it.y), grid)).cloned().collect());
}

pub fn stranded(region: &RegionDef) -> usize {
    let places = region.frames.iter().map(|it| (it.x, it.y)).chain(region.shapes().iter().map(|it| (it.x, it.y)));
    places.filter(|&place| !is_within(place.into(), region.grid())).count()
}

/// The column and row that a pixel of the image is in or nearest to. Nothing if the region has no frames.
pub fn nearest_frame(region: &RegionDef, point: DVec2) -> Option<IVec2> {
    let (first, second, last) = (region.frame_rect(0, 0), region.frame_rect(1, 1), IVec2::from(region.grid()) - 1);
    let [first, second] = [first, second].map(|rect| DVec2::new(rect.x.into(), rect.y.into()));
    (last.min_element() >= 0).then(|| ((point - first) / (second - first)).floor().as_ivec2().clamp(IVec2::ZERO, last))
}

/// The region that holds a pixel of the image. Of several, it is `preferred`, or else the last.
pub fn region_at(sheet: &SheetDef, preferred: usize, point: DVec2) -> Option<usize> {
    let at = point.floor().as_ivec2();
    let holds = |&place: &usize| {
        sheet.regions.get(place).is_some_and(|it| {
            (it.area.x..it.area.right()).contains(&at.x) && (it.area.y..it.area.bottom()).contains(&at.y)
        })
    };
    [preferred].into_iter().chain((0..sheet.regions.len()).rev()).find(holds)
}
