//! Appends the members of one definition file to another. Drafts merge too: only the files' form is checked.

use crate::shipping::redirect;
use crate::{
    AnimationDef, AssetKind, Definition, Document, Fault, Faults, GameFiles, ImageSource, SceneDef, SheetDef,
    SoundGroupDef, SpriteGroupDef, sibling_path, unknown_name, write_atomically,
};
use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

/// One of the two files.
struct Side {
    /// As the caller spelt it, for faults.
    name: String,
    /// With links resolved, so that `..` means what it says.
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Side {
    fn read(given: &Path) -> Result<Self, Fault> {
        let name = given.display().to_string();
        let path = given.canonicalize().map_err(|error| Fault::new(&name, format!("cannot read it: {error}")))?;
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let bytes = GameFiles::unconfined(folder_of(&path))?.read(&file)?;
        Ok(Self { name, path, bytes })
    }

    /// A member with no name goes by its file's.
    fn members<T: Definition>(&self) -> Result<Vec<T>, Faults> {
        let mut members = Document::<T>::parse(&self.name, &self.bytes[..], &mut Vec::new())?.members;
        for member in members.iter_mut().filter(|member| member.identity().trim().is_empty()) {
            member.set_identity(self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        }
        Ok(members)
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The way from one folder to another, ending in `/`. Folders on different drives have none but the whole path.
fn way_between(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return format!("{}/", to.display());
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    format!("./{}/", up.chain(to.components().skip(shared)).collect::<PathBuf>().display())
}

/// Appends the members of `source`, or `only` those of them, to `target`, with their paths leading where they did.
///
/// Gives each one's name, and its new name if that was taken. `target` is replaced whole or not at all.
pub fn merge(source: &Path, target: &Path, only: &[String]) -> Result<Vec<(String, String)>, Faults> {
    let (mut source, target) = (Side::read(source)?, Side::read(target)?);
    let kind = AssetKind::of_file(&target.name);
    if AssetKind::of_file(&source.name) != kind {
        return Err(Fault::new(&source.name, format!("expected a file of the same format as {}", target.name)).into());
    }
    let way = way_between(folder_of(&target.path), folder_of(&source.path));
    let rebase = |path: String| if path.trim().is_empty() { path } else { sibling_path(&way, &path) };
    let rebased = redirect(&source.name, &source.bytes, &mut |reference| {
        Some(match reference.place {
            ImageSource::File(path) => ImageSource::File(rebase(path)),
            ImageSource::Packed { archive, entry } => ImageSource::Packed { archive: archive.map(rebase), entry },
        })
    });
    source.bytes = rebased.unwrap_or(source.bytes);
    match kind {
        AssetKind::Sheets => append::<SheetDef>(&source, &target, only),
        AssetKind::Animations => append::<AnimationDef>(&source, &target, only),
        AssetKind::Scenes => append::<SceneDef>(&source, &target, only),
        AssetKind::Sprites => append::<SpriteGroupDef>(&source, &target, only),
        AssetKind::Sounds => append::<SoundGroupDef>(&source, &target, only),
        _ => Err(Fault::new(&target.name, "expected a .gts, .gani, .gscn, .gspr or .gsnd file").into()),
    }
}

fn append<T: Definition>(source: &Side, target: &Side, only: &[String]) -> Result<Vec<(String, String)>, Faults> {
    let (mut added, mut members) = (source.members::<T>()?, target.members::<T>()?);
    let identities = |members: &[T]| members.iter().map(|member| T::fold(member.identity())).collect::<HashSet<_>>();
    let offered = identities(&added);
    if let Some(missing) = only.iter().find(|name| !offered.contains(&T::fold(name))) {
        return Err(Fault::new(&source.name, unknown_name(T::WHAT, missing, added.iter().map(T::identity))).into());
    }
    added.retain(|member| only.is_empty() || only.iter().any(|name| T::fold(name) == T::fold(member.identity())));

    // A name that is free stays with its member, even if an earlier one's suffix would have made it.
    let held = identities(&members);
    let mut taken: HashSet<String> = held.iter().cloned().chain(identities(&added)).collect();
    let mut names = Vec::new();
    for mut member in added {
        let old = member.identity().to_owned();
        if held.contains(&T::fold(&old)) {
            let free = (2u64..).map(|number| format!("{old}-{number}")).find(|name| taken.insert(T::fold(name)));
            member.set_identity(free.unwrap_or_default());
        }
        names.push((old, member.identity().to_owned()));
        members.push(member);
    }
    if !names.is_empty() {
        let bytes = Document::new(&target.name, members).to_bytes();
        write_atomically(&target.path, &bytes)
            .map_err(|error| Fault::new(&target.name, format!("cannot write it: {error}")))?;
    }
    Ok(names)
}
