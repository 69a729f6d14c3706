//! Lets one process at a time change a save folder. The system ends the turn of one that is killed.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

/// Half of what a script's call may take by default.
const LONGEST_WAIT_MS: u32 = 5000;

/// Waits for the folder, and holds it while the result is open. Nothing where files cannot be locked.
pub(super) fn take(folder: &Path) -> io::Result<Option<File>> {
    // Windows cannot lock a folder itself.
    let opened = match cfg!(windows) {
        true => File::options().create(true).append(true).read(true).open(folder.join(".turn")),
        false => File::open(folder),
    };
    let Ok(file) = opened else { return Ok(None) };
    for _ in 0..LONGEST_WAIT_MS {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            Err(TryLockError::Error(_)) => return Ok(None),
        }
    }
    Err(io::Error::other("another copy of the game is using the saves"))
}
