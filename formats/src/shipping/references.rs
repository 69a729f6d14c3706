//! Visiting, and perhaps changing, each reference that a definition file makes to another file.

use crate::{
    AnimationDef, AssetKind, Definition, Document, ImageSource, SceneDef, SheetDef, SoundGroupDef, SoundSource,
    SourceKind, SourceRecord, SpriteGroupDef,
};

/// Whatever is referred to is found as an image is: in a file, or in an entry of an archive.
pub(crate) type Place = ImageSource;

pub(crate) struct Reference<'a> {
    pub(crate) kind: AssetKind,
    pub(crate) place: Place,
    /// The definition that a source record is a hint for.
    pub(crate) hint_for: Option<&'a str>,
    /// Of the record that makes it.
    pub(crate) line: Option<u32>,
}

/// Gives a reference's new place, if it is to have one.
type Visit<'a> = dyn FnMut(Reference) -> Option<Place> + 'a;

/// The new contents of a definition file, if `visit` moved any reference. One that cannot be parsed is left alone.
pub(crate) fn redirect(file: &str, bytes: &[u8], visit: &mut Visit) -> Option<Vec<u8>> {
    match AssetKind::of_file(file) {
        AssetKind::Sheets => rewrite(file, bytes, visit, |sheet: &mut SheetDef, visit| {
            let (place, line) = (sheet.image.clone(), sheet.extra.line());
            sheet.image = visit(Reference { kind: AssetKind::Image, place: place.clone(), hint_for: None, line })
                .unwrap_or(place);
        }),
        AssetKind::Animations => rewrite(file, bytes, visit, |animation: &mut AnimationDef, visit| {
            sources(&mut animation.sheet_sources, AssetKind::Sheets, animation.extra.line(), visit);
        }),
        AssetKind::Scenes => rewrite(file, bytes, visit, |scene: &mut SceneDef, visit| {
            sources(&mut scene.sheet_sources, AssetKind::Sheets, scene.extra.line(), visit);
            sources(&mut scene.animation_sources, AssetKind::Animations, scene.extra.line(), visit);
        }),
        AssetKind::Sprites => rewrite(file, bytes, visit, |group: &mut SpriteGroupDef, visit| {
            sources(&mut group.sheet_sources, AssetKind::Sheets, group.extra.line(), visit);
            sources(&mut group.scene_sources, AssetKind::Scenes, group.extra.line(), visit);
            sources(&mut group.animation_sources, AssetKind::Animations, group.extra.line(), visit);
        }),
        AssetKind::Sounds => rewrite(file, bytes, visit, sounds),
        _ => None,
    }
}

fn rewrite<T: Definition>(
    file: &str,
    bytes: &[u8],
    visit: &mut Visit,
    visit_member: impl Fn(&mut T, &mut Visit),
) -> Option<Vec<u8>> {
    let mut document = Document::<T>::parse(file, bytes, &mut Vec::new()).ok()?;
    let mut is_changed = false;
    for member in &mut document.members {
        visit_member(member, &mut |reference| {
            let before = reference.place.clone();
            let after = visit(reference).filter(|after| *after != before);
            is_changed |= after.is_some();
            after
        });
    }
    is_changed.then(|| document.to_terse_bytes())
}

/// A record's path, archive and entry.
type Fields = [Option<String>; 3];

fn place_in([path, archive, entry]: Fields, is_packed: bool) -> Place {
    match is_packed {
        true => Place::Packed { archive, entry: entry.unwrap_or_default() },
        false => Place::File(path.unwrap_or_default()),
    }
}

fn fields_of(place: Place) -> Fields {
    match place {
        Place::File(path) => [Some(path), None, None],
        Place::Packed { archive, entry } => [None, archive, Some(entry)],
    }
}

fn sources(records: &mut [SourceRecord], kind: AssetKind, line: Option<u32>, visit: &mut Visit) {
    for record in records {
        let fields = [&record.path, &record.archive, &record.entry].map(Clone::clone);
        let place = place_in(fields, record.kind == SourceKind::Packed);
        if let Some(place) = visit(Reference { kind, place, hint_for: Some(&record.name), line }) {
            [record.path, record.archive, record.entry] = fields_of(place);
            record.kind = if record.path.is_some() { SourceKind::Loose } else { SourceKind::Packed };
        }
    }
}

fn sounds(group: &mut SoundGroupDef, visit: &mut Visit) {
    for sound in group.sounds.iter_mut().filter(|sound| sound.source != SoundSource::Uri) {
        let fields = [&sound.path, &sound.archive, &sound.entry].map(Clone::clone);
        let place = place_in(fields, sound.source == SoundSource::Packed);
        if let Some(place) =
            visit(Reference { kind: AssetKind::Audio, place, hint_for: None, line: sound.extra.line() })
        {
            [sound.path, sound.archive, sound.entry] = fields_of(place);
            sound.source = if sound.path.is_some() { SoundSource::Loose } else { SoundSource::Packed };
        }
    }
}
