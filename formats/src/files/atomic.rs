//! Replacing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) const DRAFT_PREFIX: &str = ".draft-";

/// Writes beside `target`, syncs, then renames, so that a crash leaves either the old contents or the new.
pub fn write_atomically(target: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a device such as /dev/null would replace the device.
    if target.metadata().is_ok_and(|existing| !existing.is_file()) {
        return fs::write(target, bytes);
    }
    replace_file(target, |draft| draft.write_all(bytes))
}

/// As [`write_atomically`], for contents too large to hold, and only for a plain file.
pub(crate) fn replace_file(target: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let existing = target.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("expected a file, found a folder or device"));
    }
    // A link stays a link, and its target gets the contents.
    let target = target.canonicalize().unwrap_or_else(|_| target.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let (draft_path, draft) = create_draft(folder)?;
    // It closes the draft, which Windows would not rename while it is open.
    let write = |mut draft: File| {
        if let Some(existing) = existing {
            draft.set_permissions(existing.permissions())?;
        }
        fill(&mut draft)?;
        draft.sync_all()
    };
    let replaced = write(draft).and_then(|()| patiently(cfg!(windows), || fs::rename(&draft_path, &target)));
    replaced.inspect_err(|_| drop(fs::remove_file(&draft_path)))?;
    // Makes the rename itself durable. Not every system can sync a folder, and the data is safe either way.
    drop(File::open(folder).and_then(|folder| folder.sync_all()));
    Ok(())
}

/// Windows refuses a file for a moment while a virus scanner or an indexer has it open.
fn patiently(may_be_held: bool, mut act: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    /// Access denied, a sharing violation and a lock violation.
    const HELD: [Option<i32>; 3] = [Some(5), Some(32), Some(33)];
    for milliseconds in [1, 5, 20, 50, 100, 200, 400, 800] {
        match act() {
            Err(error) if may_be_held && HELD.contains(&error.raw_os_error()) => {
                std::thread::sleep(Duration::from_millis(milliseconds));
            }
            outcome => return outcome,
        }
    }
    act()
}

fn create_draft(folder: &Path) -> io::Result<(PathBuf, File)> {
    let mut attempt = 0u64;
    loop {
        let path = folder.join(format!("{DRAFT_PREFIX}{}-{attempt}", std::process::id()));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
            result => return Ok((path, result?)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_is_held_is_tried_again() {
        for (may_be_held, code, tries) in [(true, 32, 4), (true, 2, 1), (false, 32, 1)] {
            let mut count = 0;
            let outcome = patiently(may_be_held, || {
                count += 1;
                if count < 4 { Err(io::Error::from_raw_os_error(code)) } else { Ok(()) }
            });
            assert_eq!((count, outcome.is_ok()), (tries, tries == 4));
        }
    }
}
