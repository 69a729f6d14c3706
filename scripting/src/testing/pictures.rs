//! `gw.pixel` and `gw.expect_picture`. A picture that differs leaves `NAME.new.png` and `NAME.diff.png` beside it.

use super::testing;
use crate::bind::Call;
use crate::vm::Result;
use glam::{DVec2, UVec2};
use gondwana_formats::{Image, Pixel, write_atomically};
use gondwana_runtime::render::{GPU_STACKED_TOLERANCE, GPU_TOLERANCE};
use std::path::{Component, Path, PathBuf};

const MARK: Pixel = Pixel::from_channels([255, 0, 255, 255]);

pub(super) fn pixel(call: Call) -> Result<usize> {
    let (point, size) = (call.point(1)?, call.world().screen().as_dvec2());
    if point.min_element() < 0.0 || point.cmpge(size).any() {
        let (at, DVec2 { x: width, y: height }) = (point.floor(), size);
        return Err(format!("pixel ({}, {}) is outside the {width} x {height} frame", at.x, at.y).into());
    }
    crate::api::ui::settle_widgets(call)?;
    call.game.draw();
    let mut backbuffer = call.game.backbuffer.borrow_mut();
    let frame = backbuffer.frame();
    // With a view at the window's resolution, the picture has more pixels than the frame.
    let drawn = UVec2::new(frame.width(), frame.height());
    let at = (point * (drawn.as_dvec2() / size)).as_uvec2().min(drawn - 1);
    let [r, g, b, _] = frame.pixels()[(at.y * drawn.x + at.x) as usize].channels().map(i32::from);
    call.returns((r, g, b))
}

pub(super) fn expect_picture(call: Call) -> Result<usize> {
    let name: &str = call.arg(1)?;
    let name = name.strip_suffix(".png").unwrap_or(name);
    if name.is_empty()
        || name.contains('\\')
        || !Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
    {
        return Err(format!("a picture's name must stay inside the tests folder, got '{name}'").into());
    }
    crate::api::ui::settle_widgets(call)?;
    call.game.draw();
    let actual = call.game.backbuffer.borrow_mut().frame().clone();
    let on_gpu = call.game.backbuffer.borrow_mut().on_gpu().is_some();
    let (files, path) = (&call.game.files, format!("tests/{name}.png"));
    let expected = files.exists(&path).then(|| Image::decode(&path, &files.read(&path)?, None));
    let (new, diff) = (format!("tests/{name}.new.png"), format!("tests/{name}.diff.png"));

    let fault = match expected {
        Some(Ok(expected)) if expected == actual || (on_gpu && is_close(&expected, &actual)) => None,
        _ if testing(call).accept_pictures => save(call, &path, &actual).map(|()| None)?,
        None => Some("does not exist yet".to_owned()),
        Some(Err(fault)) => Some(format!("cannot be read ({})", fault.message)),
        Some(Ok(expected)) if expected.rect() != actual.rect() => Some(format!(
            "is {} x {}, but the frame is {} x {}",
            expected.width(),
            expected.height(),
            actual.width(),
            actual.height()
        )),
        Some(Ok(expected)) => {
            let (count, marked) = mark_differences(&expected, &actual, if on_gpu { GPU_TOLERANCE } else { 0 });
            save(call, &diff, &marked)?;
            Some(format!("differs in {count} pixels, marked in {diff}"))
        }
    };
    let Some(fault) = fault else {
        // What an earlier failure left would now mislead. It is usually not there.
        [new, diff]
            .iter()
            .filter_map(|stale| on_disk(call, stale).ok())
            .for_each(|stale| drop(std::fs::remove_file(stale)));
        return Ok(0);
    };
    save(call, &new, &actual)?;
    Err(format!("{path} {fault}; the frame is in {new}, and --accept takes it").into())
}

/// Whether a GPU's picture is the expected one. A twentieth of it may be where many translucent pictures stack.
fn is_close(expected: &Image, actual: &Image) -> bool {
    let past =
        |tolerance| expected.pixels().iter().zip(actual.pixels()).filter(|&(a, &b)| a.distance(b) > tolerance).count();
    expected.rect() == actual.rect()
        && past(GPU_STACKED_TOLERANCE) == 0
        && past(GPU_TOLERANCE) <= actual.pixels().len() / 20
}

/// The count of pixels that differ, and a dimmed picture with those marked.
fn mark_differences(expected: &Image, actual: &Image, tolerance: u8) -> (usize, Image) {
    let mut marked = actual.clone();
    for (pixel, &wanted) in marked.pixels_mut().iter_mut().zip(expected.pixels()) {
        *pixel = if pixel.distance(wanted) <= tolerance { Pixel(pixel.scaled(64).0 | 0xff00_0000) } else { MARK };
    }
    (marked.pixels().iter().filter(|&&pixel| pixel == MARK).count(), marked)
}

/// Where a file of the game's is written. Its folder must exist, and no link may lead either out of the game.
fn on_disk(call: Call, path: &str) -> Result<PathBuf> {
    let root = call.game.files.root().ok_or("pictures can be written only to a game that is a folder")?;
    let (folder, file) = path.rsplit_once('/').unwrap_or_default();
    let folder = root.join(folder).canonicalize().map_err(|error| format!("{folder}: {error}"))?;
    let file = folder.join(file);
    let is_inside = folder.starts_with(root) && file.canonicalize().ok().is_none_or(|real| real.starts_with(root));
    if is_inside { Ok(file) } else { Err(format!("{path} leaves the game").into()) }
}

fn save(call: Call, path: &str, image: &Image) -> Result<()> {
    Ok(write_atomically(&on_disk(call, path)?, &image.to_png())
        .map_err(|error| format!("cannot write {path}: {error}"))?)
}
