//! Writing a bundle's files out as a folder that runs.

use std::fs;
use std::io;
use std::path::{Component, Path};

use super::references::{Place, Reference, redirect};
use crate::files::{DRAFT_PREFIX, path_from};
use crate::{Fault, GameFiles, split_entry};

/// Writes all of `bundle` into `target`, or nothing, and gives the number of files. It overwrites nothing.
pub fn unpack(bundle: &GameFiles, target: &Path) -> Result<usize, Fault> {
    let cannot_write = |error: io::Error| match error.downcast::<Fault>() {
        Ok(fault) => fault,
        Err(error) => Fault::new(target.display().to_string(), format!("cannot write: {error}")),
    };
    let top = bundle.survey("").map_err(|why| Fault::new(bundle.name(), why))?;
    if let Some((name, _)) = top.iter().find(|(name, _)| target.join(name).symlink_metadata().is_ok()) {
        return Err(Fault::new(target.join(name).display().to_string(), "it is in the way; unpack overwrites nothing"));
    }
    let target = std::path::absolute(target).map_err(cannot_write)?;
    let existing = target.ancestors().find(|folder| folder.exists()).unwrap_or(&target);
    let draft = existing.join(format!("{DRAFT_PREFIX}{}", std::process::id()));
    fs::create_dir(&draft).map_err(cannot_write)?;
    let written = write_all(bundle, &draft).and_then(|count| {
        if existing == target {
            top.iter().try_for_each(|(name, _)| fs::rename(draft.join(name), target.join(name)))?;
        } else {
            target.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::rename(&draft, &target)?;
        }
        Ok(count)
    });
    drop(fs::remove_dir_all(&draft));
    written.map_err(cannot_write)
}

fn write_all(bundle: &GameFiles, draft: &Path) -> io::Result<usize> {
    let (mut waiting, mut count) = (vec![String::new()], 0);
    while let Some(folder) = waiting.pop() {
        for (path, is_folder) in bundle.survey(&folder).map_err(io::Error::other)? {
            // On Windows a colon names a drive or a hidden stream.
            let is_plain = Path::new(&path).components().all(|part| matches!(part, Component::Normal(_)));
            if !is_plain || (cfg!(windows) && path.contains(':')) {
                return Err(io::Error::other(Fault::new(path, "the entry would leave the target folder")));
            }
            let named = |error: io::Error| io::Error::other(format!("'{path}': {error}"));
            if is_folder.map_err(io::Error::other)? {
                fs::create_dir(draft.join(&path)).map_err(named)?;
                waiting.push(path);
                continue;
            }
            let bytes = bundle.read(&path).map_err(io::Error::other)?;
            let loose = redirect(&path, &bytes, &mut |reference| loose_place(bundle, &path, reference));
            // Where letter case is ignored, two entries can be one file.
            let mut file = fs::File::create_new(draft.join(&path)).map_err(named)?;
            io::Write::write_all(&mut file, &loose.unwrap_or(bytes)).map_err(named)?;
            count += 1;
        }
    }
    Ok(count)
}

/// A reference to an entry of the bundle itself becomes one to the file that the entry is written to.
fn loose_place(bundle: &GameFiles, holder: &str, Reference { kind, place, .. }: Reference) -> Option<Place> {
    let Place::Packed { archive, entry } = place else { return None };
    let target = bundle.entry_path(holder, archive.as_deref(), kind, &entry).ok()?;
    split_entry(&target).is_none().then(|| Place::File(path_from(holder, &target)))
}
