//! Reloads images and definition files, and keeps tile handles on their cells.

use super::Reloaded;
use crate::bind::Call;
use crate::vm::Result;

/// Says whether `path` changed anything. Files that were refused earlier and now fit go into `outcome`.
pub(super) fn reload(call: Call, path: &str, outcome: &mut Reloaded) -> Result<bool> {
    let reload = call.world().reload_file(path)?;
    for resize in &reload.resized {
        call.move_tile_handles(resize);
        call.game.undelivered.borrow_mut().retain_mut(|event| resize.follow(event));
    }
    for notice in reload.notices {
        if !outcome.notices.contains(&notice) {
            outcome.notices.push(notice);
        }
    }
    outcome.refused.retain(|(file, _)| !reload.applied.contains(file));
    let (own, others): (Vec<_>, Vec<_>) = reload.applied.into_iter().partition(|file| file.eq_ignore_ascii_case(path));
    outcome.applied.extend(others);
    Ok(!own.is_empty())
}
