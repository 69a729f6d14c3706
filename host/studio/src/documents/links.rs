//! Where a definition's references to files lead, and how they are written from another place.

use super::Bytes;
use super::disk::{Disk, Trouble, file_of, joined};
use super::member::{Kind, Member};
use gondwana_formats::internal::{entry_path, path_from, split_root};
use gondwana_formats::{AssetKind, Fault, GameFiles, ImageSource as Place, SourceRecord, sibling_path, split_entry};
use std::path::Path;
use std::sync::Arc;

/// The disk as it was when it was asked for, with its bundles kept open.
#[derive(Clone)]
pub struct Links {
    pub disk: Disk,
    pub files: Arc<GameFiles>,
}

/// Gives the new path of whatever has moved.
pub type Moves<'a> = &'a dyn Fn(&str) -> Option<String>;

/// How the file or entry `target` is written in `holder`.
pub fn place_of(holder: &str, kind: AssetKind, target: &str) -> Place {
    match split_entry(target) {
        None => Place::File(path_from(holder, target)),
        Some((bundle, entry)) => {
            // Only a sheet can leave out the bundle that it is in itself.
            let is_implied = kind == AssetKind::Image && bundle == file_of(holder);
            Place::Packed { archive: (!is_implied).then(|| path_from(holder, bundle)), entry: entry.to_lowercase() }
        }
    }
}

/// By its spelling alone. Nothing for a reference that is blank.
fn written_target(holder: &str, place: &Place) -> Option<String> {
    match place {
        Place::File(path) | Place::Packed { entry: path, .. } if path.trim().is_empty() => None,
        Place::File(path) => Some(sibling_path(holder, path)),
        Place::Packed { archive, entry } => {
            let named = archive.as_ref().map(|archive| sibling_path(holder, archive));
            // A bundle that has been renamed still has its old name in its own entries.
            let bundle = named.filter(|named| split_entry(holder).is_none() || Path::new(named).exists());
            Some(entry_path(bundle.as_deref().unwrap_or(file_of(holder)), entry))
        }
    }
}

/// Records in `member`, which is in `holder`, that the definition `name` is in `file`. Says whether that was news.
pub fn record_source(member: &mut Member, holder: &str, kind: Kind, name: &str, file: &str) -> bool {
    let is_new = |records: &&mut Vec<SourceRecord>| !records.iter().any(|it| kind.fold(&it.name) == kind.fold(name));
    let Some(records) = member.sources(kind).filter(is_new) else { return false };
    let mut record = SourceRecord { name: name.into(), ..SourceRecord::default() };
    record.set_place(place_of(holder, kind.asset(), file));
    records.push(record);
    true
}

impl Links {
    pub fn of(disk: &Disk) -> Result<Self, Fault> {
        Ok(Self { disk: disk.clone(), files: Arc::new(disk.files()?) })
    }

    /// The path of what the engine would find there.
    pub fn find(&self, holder: &str, kind: AssetKind, place: &Place) -> Result<String, Fault> {
        let found = match place {
            Place::File(path) => self.files.resolve(&sibling_path(holder, path)),
            Place::Packed { archive, entry } => self.files.entry_path(holder, archive.as_deref(), kind, entry),
        };
        found.map(|path| joined(&self.disk.root, &path))
    }

    /// Makes a member that was in `from` mean the same in `to`, once all that `moves` has moved.
    pub fn relink(&self, member: &mut Member, from: &str, to: &str, moves: Moves) {
        member.redirect(&mut |reference| {
            let (kind, place) = (reference.kind, &reference.place);
            let target = written_target(from, place)?;
            let moved = moves(self.find(from, kind, place).as_ref().unwrap_or(&target));
            let is_absolute = matches!(place, Place::File(path) | Place::Packed { archive: Some(path), .. } if !split_root(path).0.is_empty());
            let holds_still = is_absolute || written_target(to, place).as_ref() == Some(&target);
            moved.or((!holds_still).then_some(target)).map(|goal| place_of(to, kind, &goal))
        });
    }

    /// The same for a whole file, which stays as it is unless it holds definitions.
    pub fn relinked(
        &self,
        kind: AssetKind,
        bytes: &Bytes,
        from: &str,
        to: &str,
        moves: Moves,
    ) -> Result<Bytes, Trouble> {
        let Some(kind) = Kind::of_asset(kind) else { return Ok(bytes.clone()) };
        let mut members = kind.parse(from, bytes, &mut Vec::new())?;
        members.iter_mut().for_each(|member| self.relink(member, from, to, moves));
        Ok(kind.revised(to, bytes, &members)?.into())
    }
}
