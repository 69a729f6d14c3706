//! Writing a bundle, alone or after a program.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zip::write::{FullFileOptions, SimpleFileOptions};
use zip::{AesMode, CompressionMethod, System, ZipWriter};

use super::choosing::Choice;
use super::references::{Place, Reference, redirect};
use crate::archive::{GAME_MARK, ORIGINALS};
use crate::files::extension;
use crate::files::{replace_file, split_root};
use crate::{AssetKind, Catalog, Fault, Faults, GameConfig, GameFiles, limits, sibling_path, split_entry};

/// Deflating these again gains nothing, and costs time whenever they are read.
const COMPRESSED: [&str; 12] = ["png", "jpg", "jpeg", "gif", "webp", "ogg", "mp3", "flac", "aac", "mp4", "webm", "gaf"];

/// What is to go into a game's bundle.
pub struct Shipment {
    files: Arc<GameFiles>,
    /// In the order of their entries.
    paths: Vec<String>,
    empty_folders: Vec<String>,
    name: String,
    pub(super) output: PathBuf,
    progress: fn(usize, usize, &str),
}

impl Shipment {
    /// Leaves out `tests/`, dot files, editor stubs, the game's own bundles and what `game.json` excludes.
    /// Refuses references that leave the game.
    pub fn choose(game: GameFiles, output: &Path, warnings: &mut Vec<Fault>) -> Result<Self, Faults> {
        let Choice { files: paths, empty_folders, left_out, warnings: mut own } = Choice::of(&game, output)?;
        warnings.append(&mut own);
        let name = GameConfig::bundle_name(&game);
        let files = Arc::new(game.select(&paths, &empty_folders, left_out));
        let shipment = Self { files, paths, empty_folders, name, output: output.into(), progress: |_, _, _| {} };
        Faults::check(shipment.escaping_references()?)?;
        Ok(shipment)
    }

    /// `progress` is told how many files have been written, how many there are, and which is next.
    #[doc(hidden)]
    #[must_use]
    pub fn with_progress(self, progress: fn(usize, usize, &str)) -> Self {
        Self { progress, ..self }
    }

    /// The game as it will be in the bundle, to be checked.
    pub fn files(&self) -> &Arc<GameFiles> {
        &self.files
    }

    /// Replaces the output whole or not at all. With a `program`, the bundle follows it, and the file can be run.
    pub fn write(&self, program: Option<&[u8]>, password: Option<&str>) -> Result<(), Fault> {
        self.replace(&self.output, |file| {
            if program.is_some() {
                make_executable(file)?;
            }
            let mut file = BufWriter::new(file);
            file.write_all(program.unwrap_or_default())?;
            self.write_bundle(&mut file, password)?;
            file.flush()
        })
    }

    pub(super) fn replace(&self, target: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Fault> {
        let written = target.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| replace_file(target, fill));
        written.map_err(|error| self.fault(error))
    }

    pub(super) fn fault(&self, error: io::Error) -> Fault {
        error
            .downcast()
            .unwrap_or_else(|error| Fault::new(self.output.display().to_string(), format!("cannot write: {error}")))
    }

    pub(super) fn write_bundle(&self, out: impl Write + Seek, password: Option<&str>) -> io::Result<()> {
        match password.filter(|password| !password.is_empty()) {
            // Only a stream is written as AE-2, which upstream writes, and which hides each entry's checksum.
            Some(password) => self.write_entries(ZipWriter::new_stream(out), Some(password)),
            None => self.write_entries(ZipWriter::new(out), None),
        }
    }

    fn write_entries(&self, mut zip: ZipWriter<impl Write + Seek>, password: Option<&str>) -> io::Result<()> {
        zip.set_comment(format!("{GAME_MARK}{}", self.name))?;
        let mut count = self.empty_folders.len();
        let mut add = |name: String, comment: &str, bytes: &[u8]| {
            count += 1;
            if count > limits::BUNDLE_ENTRIES {
                return Err(io::Error::other(format!("it is past the limit of {} entries", limits::BUNDLE_ENTRIES)));
            }
            start_entry(&mut zip, &name, comment, bytes.len(), password)?;
            zip.write_all(bytes)
        };
        for (done, path) in self.paths.iter().enumerate() {
            (self.progress)(done, self.paths.len(), path);
            let (bytes, lower) = (self.files.read(path).map_err(io::Error::other)?, path.to_lowercase());
            let packed = redirect(path, &bytes, &mut |reference| self.packed_place(path, reference));
            add(format!("{}_{lower}", AssetKind::of_file(path).name()), path, packed.as_ref().unwrap_or(&bytes))?;
            if let Some(packed) = packed {
                let checksum = if password.is_some() { 0 } else { crc32fast::hash(&packed) };
                add(format!("{ORIGINALS}{lower}"), &checksum.to_string(), &bytes)?;
            }
        }
        for folder in &self.empty_folders {
            let name = format!("{}_{}/", AssetKind::Misc.name(), folder.to_lowercase());
            start_entry(&mut zip, &name, &format!("{folder}/"), 0, None)?;
        }
        zip.finish()?;
        Ok(())
    }

    /// Upstream seeks a packed definition's loose files outside the archive, so they must be named as entries.
    fn packed_place(&self, holder: &str, Reference { kind, place, .. }: Reference) -> Option<Place> {
        let target = match place {
            Place::File(path) => self.files.resolve(&sibling_path(holder, &path)),
            Place::Packed { archive, entry } => self.files.entry_path(holder, archive.as_deref(), kind, &entry),
        };
        let entry = target.ok().filter(|target| split_entry(target).is_none())?.to_lowercase();
        // The game's name, not the output's, so that the bytes do not depend on where they go.
        Some(Place::Packed { archive: (kind != AssetKind::Image).then(|| format!("{}.gaf", self.name)), entry })
    }

    fn escaping_references(&self) -> Result<Vec<Fault>, Fault> {
        let (mut catalog, mut faults) = (Catalog::new(self.files.clone()), Vec::new());
        for file in self.paths.iter().filter(|path| AssetKind::of_file(path).definition_extension().is_some()) {
            redirect(file, &self.files.read(file)?, &mut |Reference { kind, place, hint_for, line }| {
                let (Place::File(written) | Place::Packed { archive: Some(written), .. }) = place else { return None };
                let target = sibling_path(file, &written);
                let escapes = !split_root(&target).0.is_empty() || target.split('/').next() == Some("..");
                // Editors leave stale hints behind, which are never followed when the game has the definition.
                let mut is_needed = || match (hint_for, kind) {
                    (None, _) => true,
                    (Some(name), AssetKind::Sheets) => !catalog.has_sheet(name),
                    (Some(key), AssetKind::Animations) => !catalog.has_animation(key),
                    (Some(_), _) => false,
                };
                if escapes && is_needed() {
                    let message = format!("'{written}' leaves the game's folder, so it cannot be packed; move it in");
                    faults.push(Fault::new(file, message).at_line(line));
                }
                None
            });
        }
        Ok(faults)
    }
}

/// Begins an entry of `length` bytes.
pub(crate) fn start_entry(
    zip: &mut ZipWriter<impl Write + Seek>,
    name: &str,
    comment: &str,
    length: usize,
    password: Option<&str>,
) -> io::Result<()> {
    if name.ends_with('/') {
        return Ok(zip.add_directory(name, entry_options(comment))?);
    }
    if length > limits::FILE_BYTES {
        return Err(io::Error::other(format!("'{name}' is over the limit of {} GiB", limits::FILE_BYTES >> 30)));
    }
    let is_stored = COMPRESSED.contains(&&*extension(name));
    let method = if is_stored { CompressionMethod::Stored } else { CompressionMethod::Deflated };
    let options = entry_options(comment).compression_method(method);
    Ok(match password {
        Some(password) => zip.start_file(name, options.with_aes_encryption(AesMode::Aes256, password)),
        None => zip.start_file(name, options),
    }?)
}

/// Nothing in them depends on the time, or on the system that packs.
pub(super) fn entry_options<'a>(comment: &str) -> FullFileOptions<'a, 'a> {
    SimpleFileOptions::DEFAULT.system(System::Unix).into_full_options().with_file_comment(comment)
}

#[cfg(unix)]
fn make_executable(file: &File) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = file.metadata()?.permissions().mode();
    // Whoever may read it may run it.
    file.set_permissions(fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

#[cfg(not(unix))]
fn make_executable(_file: &File) -> io::Result<()> {
    Ok(())
}
