//! Appends the members of one definition file to another. Drafts merge too: only the files' form is checked.

use crate::revision::{named_members, revised};
use crate::shipping::redirect;
use crate::{
    AnimationDef, AssetKind, Definition, Fault, Faults, GameFiles, ImageSource, SceneDef, SheetDef, SoundGroupDef,
    SpriteGroupDef, sibling_path, unknown_name, write_atomically,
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

    fn members<T: Definition>(&self) -> Result<Vec<T>, Faults> {
        named_members(&self.name.replace('\\', "/"), &self.bytes, &mut Vec::new())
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
    let offered: HashSet<_> = added.iter().map(|member| T::fold(member.identity())).collect();
    if let Some(missing) = only.iter().find(|name| !offered.contains(&T::fold(name))) {
        return Err(Fault::new(&source.name, unknown_name(T::WHAT, missing, added.iter().map(T::identity))).into());
    }
    added.retain(|member| only.is_empty() || only.iter().any(|name| T::fold(name) == T::fold(member.identity())));

    let wanted = Vec::from_iter(added.iter().map(|member| member.identity().to_owned()));
    let given = free_names(members.iter().map(T::identity), &wanted, T::fold);
    added.iter_mut().zip(&given).for_each(|(member, name)| member.set_identity(name.clone()));
    members.append(&mut added);
    let names = Vec::from_iter(wanted.into_iter().zip(given));
    if !names.is_empty() {
        let bytes = revised(&target.name.replace('\\', "/"), &target.bytes, members)?;
        write_atomically(&target.path, &bytes)
            .map_err(|error| Fault::new(&target.name, format!("cannot write it: {error}")))?;
    }
    Ok(names)
}

/// Each of `wanted`, with `-2`, `-3` and so on after it if it is `held`. Names are compared as `fold` gives them.
pub fn free_names<'a>(
    held: impl Iterator<Item = &'a str>,
    wanted: &[String],
    fold: impl Fn(&str) -> String,
) -> Vec<String> {
    let held: HashSet<String> = held.map(&fold).collect();
    // A name that is free stays with its member, even if an earlier one's suffix would have made it.
    let mut taken: HashSet<String> = held.iter().cloned().chain(wanted.iter().map(|name| fold(name))).collect();
    let free = |name: &String| match held.contains(&fold(name)) {
        true => {
            (2u64..).map(|number| format!("{name}-{number}")).find(|name| taken.insert(fold(name))).unwrap_or_default()
        }
        false => name.clone(),
    };
    wanted.iter().map(free).collect()
}
