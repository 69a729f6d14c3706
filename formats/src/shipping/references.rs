//! Visiting, and perhaps changing, each reference that a definition file makes to another file.

use crate::{
    AnimationDef, AssetKind, Definition, Document, ImageSource, SceneDef, SheetDef, SoundDef, SoundGroupDef,
    SoundSource, SourceKind, SourceRecord, SpriteGroupDef,
};

/// Whatever is referred to is found as an image is: in a file, or in an entry of an archive.
pub(crate) type Place = ImageSource;

pub struct Reference<'a> {
    pub kind: AssetKind,
    pub place: Place,
    /// The definition that a source record is a hint for.
    pub hint_for: Option<&'a str>,
    /// Of the record that makes it.
    pub(crate) line: Option<u32>,
}

/// Gives a reference's new place, if it is to have one.
pub type Visit<'a> = dyn FnMut(Reference) -> Option<Place> + 'a;

/// The new contents of a definition file, if `visit` moved any reference. One that cannot be parsed is left alone.
pub(crate) fn redirect(file: &str, bytes: &[u8], visit: &mut Visit) -> Option<Vec<u8>> {
    match AssetKind::of_file(file) {
        AssetKind::Sheets => rewrite::<SheetDef>(file, bytes, visit),
        AssetKind::Animations => rewrite::<AnimationDef>(file, bytes, visit),
        AssetKind::Scenes => rewrite::<SceneDef>(file, bytes, visit),
        AssetKind::Sprites => rewrite::<SpriteGroupDef>(file, bytes, visit),
        AssetKind::Sounds => rewrite::<SoundGroupDef>(file, bytes, visit),
        _ => None,
    }
}

/// A definition that refers to other files.
pub trait Referring: Definition {
    fn redirect(&mut self, visit: &mut Visit);
}

impl Referring for SheetDef {
    fn redirect(&mut self, visit: &mut Visit) {
        let (place, line) = (self.image.clone(), self.extra.line());
        if let Some(place) = visit(Reference { kind: AssetKind::Image, place, hint_for: None, line }) {
            self.image = place;
        }
    }
}

impl Referring for AnimationDef {
    fn redirect(&mut self, visit: &mut Visit) {
        sources(&mut self.sheet_sources, AssetKind::Sheets, self.extra.line(), visit);
    }
}

impl Referring for SceneDef {
    fn redirect(&mut self, visit: &mut Visit) {
        sources(&mut self.sheet_sources, AssetKind::Sheets, self.extra.line(), visit);
        sources(&mut self.animation_sources, AssetKind::Animations, self.extra.line(), visit);
    }
}

impl Referring for SpriteGroupDef {
    fn redirect(&mut self, visit: &mut Visit) {
        sources(&mut self.sheet_sources, AssetKind::Sheets, self.extra.line(), visit);
        sources(&mut self.scene_sources, AssetKind::Scenes, self.extra.line(), visit);
        sources(&mut self.animation_sources, AssetKind::Animations, self.extra.line(), visit);
    }
}

impl Referring for SoundGroupDef {
    fn redirect(&mut self, visit: &mut Visit) {
        self.sounds.iter_mut().filter(|sound| sound.source != SoundSource::Uri).for_each(|sound| sound.redirect(visit));
    }
}

fn rewrite<T: Referring>(file: &str, bytes: &[u8], visit: &mut Visit) -> Option<Vec<u8>> {
    let mut document = Document::<T>::parse(file, bytes, &mut Vec::new()).ok()?;
    let mut is_changed = false;
    for member in &mut document.members {
        member.redirect(&mut |reference| {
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

impl SourceRecord {
    #[doc(hidden)]
    pub fn place(&self) -> Place {
        place_in([&self.path, &self.archive, &self.entry].map(Clone::clone), self.kind == SourceKind::Packed)
    }

    #[doc(hidden)]
    pub fn set_place(&mut self, place: Place) {
        [self.path, self.archive, self.entry] = fields_of(place);
        self.kind = if self.path.is_some() { SourceKind::Loose } else { SourceKind::Packed };
    }
}

fn sources(records: &mut [SourceRecord], kind: AssetKind, line: Option<u32>, visit: &mut Visit) {
    for record in records {
        if let Some(place) = visit(Reference { kind, place: record.place(), hint_for: Some(&record.name), line }) {
            record.set_place(place);
        }
    }
}

impl SoundDef {
    #[doc(hidden)]
    pub fn set_place(&mut self, place: Place) {
        [self.path, self.archive, self.entry] = fields_of(place);
        self.source = if self.path.is_some() { SoundSource::Loose } else { SoundSource::Packed };
    }

    fn redirect(&mut self, visit: &mut Visit) {
        let fields = [&self.path, &self.archive, &self.entry].map(Clone::clone);
        let (place, line) = (place_in(fields, self.source == SoundSource::Packed), self.extra.line());
        if let Some(place) = visit(Reference { kind: AssetKind::Audio, place, hint_for: None, line }) {
            self.set_place(place);
        }
    }
}
