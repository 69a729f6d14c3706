//! What is wrong with a document. A broken rule is an error; what is missing from other files is only a warning.

use super::disk::joined;
use super::document::Snapshot;
use super::index::Index;
use super::links::Links;
use super::member::{Kind, Member};
use super::sprites::Group;
use glam::IVec2;
use gondwana_formats::{AssetKind, Catalog, Faults, Image, ImageSource, SheetDef, unknown_name};
use gondwana_runtime::internal::defined_grid;
use gondwana_runtime::internal::locate_frame;
use gondwana_scripting::internal::declared_fields;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub is_warning: bool,
    /// The place of its member.
    pub member: usize,
    pub text: String,
}

#[derive(Clone, Default)]
pub struct Findings {
    /// Errors first.
    pub all: Vec<Finding>,
    /// For each member: the definitions that it uses and has no record of, with the files that they were found in.
    pub adopted: Vec<Vec<(Kind, String, String)>>,
}

impl Findings {
    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.all.iter().filter(|finding| !finding.is_warning)
    }
}

/// Lets `catalog` follow the source records of a member that is in `path`.
pub fn note_sources(catalog: &mut Catalog, path: &str, member: &mut Member) {
    for kind in Kind::ALL {
        member.sources(kind).into_iter().for_each(|records| catalog.note_sources(path, kind.asset(), records));
    }
}

struct Inspector<'a> {
    links: &'a Links,
    index: &'a Index,
    snapshot: &'a Snapshot,
    catalog: Catalog,
    errors: Vec<String>,
    warnings: Vec<String>,
}

pub fn inspect(links: &Links, index: &Index, snapshot: &Snapshot) -> Findings {
    let catalog = Catalog::new(links.files.clone());
    let mut inspector = Inspector { links, index, snapshot, catalog, errors: Vec::new(), warnings: Vec::new() };
    let mut findings = Findings::default();
    for (place, member) in snapshot.state.members().iter().enumerate() {
        [inspector.errors, inspector.warnings] = member.validate();
        // Whether a grid can wrap is the engine's rule, and not the format's.
        if let (Member::Scene(scene), true) = (&**member, inspector.errors.is_empty()) {
            inspector.errors.extend(scene.layers.iter().filter_map(|layer| {
                defined_grid(&layer.def).validate().err().map(|why| format!("layer '{}': {why}", layer.def.id))
            }));
        }
        findings.adopted.push(inspector.follow_references(Member::clone(member)));
        let mut seen = BTreeSet::new();
        let all = inspector
            .errors
            .drain(..)
            .map(|text| (false, text))
            .chain(inspector.warnings.drain(..).map(|text| (true, text)));
        let all = all.filter(|(_, text)| seen.insert(text.clone()));
        findings.all.extend(all.map(|(is_warning, text)| Finding { is_warning, member: place, text }));
    }
    findings.all.sort_by_key(|finding| finding.is_warning);
    findings
}

impl Inspector<'_> {
    fn follow_references(&mut self, mut member: Member) -> Vec<(Kind, String, String)> {
        let (links, path, uses) = (self.links, &self.snapshot.path, member.uses());
        note_sources(&mut self.catalog, path, &mut member);
        let is_game = links.disk.holds(path) && links.files.exists("main.lua");
        member.redirect(&mut |reference| {
            match links.find(path, reference.kind, &reference.place) {
                Ok(found) if is_game && !links.disk.holds(&found) => {
                    self.warnings.push(format!("{found} is outside the game's folder, where the game cannot read it"));
                }
                Err(fault) if reference.kind != AssetKind::Image => self.warnings.push(fault.to_string()),
                _ => {}
            }
            None
        });
        let mut adopted = Vec::new();
        for (kind, name) in uses.names {
            let is_recorded =
                member.sources(kind).is_none_or(|all| all.iter().any(|it| kind.fold(&it.name) == kind.fold(&name)));
            match self.file_with(kind, &name) {
                Ok(file) => adopted.extend((!is_recorded).then_some((kind, name, file))),
                Err(faults) => self.warnings.push(faults[0].to_string()),
            }
        }
        let outside = uses.frames.iter().filter_map(|frame| {
            locate_frame(&self.catalog.sheet(&frame.sheet).ok()?.def, &frame.region, IVec2::new(frame.x, frame.y)).err()
        });
        self.warnings.extend(BTreeSet::from_iter(outside));
        match &member {
            Member::Sheet(sheet) => self.check_image(sheet),
            Member::Sprites(group) => self.check_sprites(group),
            _ => {}
        }
        adopted
    }

    fn file_with(&mut self, kind: Kind, name: &str) -> Result<String, Faults> {
        let mut own = self.snapshot.state.members().iter();
        if own.any(|member| member.kind() == kind && kind.fold(member.name()) == kind.fold(name)) {
            return Ok(self.snapshot.path.clone());
        }
        let file = match self.index.file_with(&mut self.catalog, kind, name) {
            Some(file) => file?,
            None => self.catalog.scene(name)?.file,
        };
        Ok(joined(&self.links.disk.root, &file))
    }

    fn check_image(&mut self, sheet: &SheetDef) {
        if sheet.image == ImageSource::default() {
            return;
        }
        let (links, path) = (self.links, &self.snapshot.path);
        let decode = |file: String| Image::decode(links.disk.shown(&file), &links.files.read(&file)?, None);
        match links.find(path, AssetKind::Image, &sheet.image).and_then(decode) {
            Ok(image) => {
                let faults = sheet.validate_against_image(image.width(), image.height()).into_iter();
                let news =
                    Vec::from_iter(faults.filter(|fault| !self.errors.iter().any(|known| known.ends_with(fault))));
                self.errors.extend(news);
            }
            Err(fault) => self.errors.push(format!("Image: {fault}")),
        }
    }

    fn check_sprites(&mut self, group: &Group) {
        for (scene, layer) in BTreeSet::from_iter(group.sprites.iter().map(|sprite| (&sprite.scene, &sprite.layer))) {
            if let Some((_, known)) = self.index.find(Kind::Scene, scene).filter(|(_, it)| !it.layers.contains(layer)) {
                self.warnings.push(format!("scene '{scene}': {}", unknown_name("layer", layer, &known.layers)));
            }
        }
        let behaviours =
            group.sprites.iter().filter_map(|sprite| sprite.entity()).flat_map(|entity| &entity.behaviours);
        let scripts = BTreeSet::from_iter(behaviours.map(|behaviour| &behaviour.script));
        self.warnings.extend(scripts.into_iter().filter_map(|script| declared_fields(&self.links.files, script).err()));
    }
}
