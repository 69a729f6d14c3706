//! Gathering the sprites that name a scene, or finding one by its nickname, in every GSPR file.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::{Catalog, Located};
use crate::files::folded;
use crate::json::{MOST_FAULTS, decode_text};
use crate::{Fault, Faults, SpriteDef, SpriteGroupDef, split_entry};

/// The GSPR files, and which of them matter to each scene. The lists hold places in `files`.
#[derive(Default)]
pub(super) struct SpriteFiles {
    files: Vec<String>,
    by_scene: HashMap<String, BTreeSet<usize>>,
    faulty: BTreeSet<usize>,
    /// The file, the group, and the place in that.
    by_nickname: HashMap<String, Vec<(usize, Arc<SpriteGroupDef>, usize)>>,
    /// By a scene's ID in loose form: each way that it is written, with the first sprite's file and line.
    spellings: HashMap<String, BTreeMap<String, (usize, Option<u32>)>>,
}

impl SpriteFiles {
    fn for_scene(&self, id: &str) -> Vec<String> {
        let own = self.by_scene.get(id).cloned().unwrap_or_default();
        own.union(&self.faulty).map(|&place| self.files[place].clone()).collect()
    }
}

impl Catalog {
    /// Each group that has sprites in the scene `id`, holding only those, in the order of their files' paths.
    ///
    /// No two of the sprites share an `Id` or a nickname. A bad file is an error if it names the scene, else a warning.
    pub fn sprite_groups_for_scene(&mut self, id: &str) -> Result<Vec<Located<SpriteGroupDef>>, Faults> {
        let (mut groups, mut faults) = (Vec::new(), Vec::new());
        for file in self.sprite_files().for_scene(id) {
            let (is_related, why) = match self.sprite_groups.parse(&mut self.library, &file) {
                Ok(members) => {
                    let mut parts = members.defs.iter().filter_map(|group| part_in_scene(group, id));
                    let Err(why) = &members.validity else {
                        groups.extend(parts.map(|def| Located { file: file.clone(), def }));
                        continue;
                    };
                    (parts.next().is_some(), why.clone())
                }
                Err(why) => (self.mentions(&file, id), why),
            };
            if is_related {
                faults.extend(why);
            } else {
                self.sprite_groups.skip(&mut self.library, &file, &why);
            }
        }
        self.warn_of_near_misses(id);
        drop_overridden(&mut groups);
        faults.extend(clashes(&groups));
        Faults::check(faults)?;
        groups.iter().for_each(|group| self.note_sprite_sources(group));
        Ok(groups)
    }

    /// The group that has the entry of this nickname, and the entry's place in it. Of several, it is the one for `scene`.
    #[doc(hidden)]
    pub fn prefab(&mut self, nickname: &str, scene: Option<&str>) -> Result<(Located<SpriteGroupDef>, usize), Faults> {
        self.sprite_files();
        let index = self.sprite_files.clone().unwrap_or_default();
        let mut found = Vec::from_iter(index.by_nickname.get(nickname).into_iter().flatten());
        // A loose entry hides those in archives.
        let rank = |(file, group, at): &(usize, Arc<SpriteGroupDef>, usize)| {
            (Some(group.sprites[*at].scene.as_str()) != scene, split_entry(&index.files[*file]).is_some())
        };
        let best = found.iter().map(|entry| rank(entry)).min();
        found.retain(|entry| Some(rank(entry)) == best);
        match found[..] {
            [(file, def, at)] => {
                let group = Located { file: index.files[*file].clone(), def: def.clone() };
                self.note_sprite_sources(&group);
                Ok((group, *at))
            }
            [(one, group, at), (other, ..), ..] => {
                let message = format!("the prefab '{nickname}' is also in {}; rename one", index.files[*other]);
                Err(Fault::new(&index.files[*one], message).at_line(group.sprites[*at].extra.line()).into())
            }
            [] => {
                let mut faulty = index.faulty.iter().map(|&place| &index.files[place]);
                if let Some(file) = faulty.find(|file| self.mentions(file, nickname)) {
                    self.contents::<SpriteGroupDef>(file).validity?;
                }
                let names = BTreeSet::from_iter(index.by_nickname.keys());
                Err(Fault::new("", crate::fault::one_line(crate::unknown_name("prefab", nickname, names))).into())
            }
        }
    }

    /// Sprites whose `SceneId` is no scene's, and is `id` but for letter case or spaces, were surely meant for it.
    fn warn_of_near_misses(&mut self, id: &str) {
        let Some(index) = self.sprite_files.clone().filter(|_| self.library.warns_of_skips) else { return };
        for (written, &(place, line)) in index.spellings.get(&folded(id.trim())).into_iter().flatten() {
            if written != id && !self.scenes.has(&mut self.library, written) {
                let message = format!("the sprites whose SceneId is '{written}' are left out; did you mean '{id}'?");
                self.library.files.warn(Fault::new(&index.files[place], message).at_line(line));
            }
        }
    }

    fn sprite_files(&mut self) -> &SpriteFiles {
        let Self { sprite_files, sprite_groups, library, .. } = self;
        sprite_files.get_or_insert_with(|| {
            let mut index = SpriteFiles { files: library.files_of::<SpriteGroupDef>(), ..SpriteFiles::default() };
            for (place, file) in index.files.iter().enumerate() {
                let Some(members) = sprite_groups.parse(library, file).ok().filter(|members| members.validity.is_ok())
                else {
                    index.faulty.insert(place);
                    continue;
                };
                for (group, at) in
                    members.defs.iter().flat_map(|group| (0..group.sprites.len()).map(move |at| (group, at)))
                {
                    let sprite = &group.sprites[at];
                    if let Some(name) = &sprite.name {
                        index.by_nickname.entry(name.clone()).or_default().push((place, group.clone(), at));
                    }
                    index.by_scene.entry(sprite.scene.clone()).or_default().insert(place);
                    let spellings = index.spellings.entry(folded(sprite.scene.trim())).or_default();
                    spellings.entry(sprite.scene.clone()).or_insert((place, sprite.extra.line()));
                }
            }
            Arc::new(index)
        })
    }

    /// Whether a file that cannot be parsed has `name` in quotes. A slip in it must not open the scene without its sprites.
    fn mentions(&self, file: &str, name: &str) -> bool {
        let text = self.library.files.read(file).and_then(|bytes| decode_text(file, bytes)).unwrap_or_default();
        ['"', '\''].iter().any(|quote| text.contains(&format!("{quote}{name}{quote}")))
    }
}

fn part_in_scene(group: &Arc<SpriteGroupDef>, id: &str) -> Option<Arc<SpriteGroupDef>> {
    match group.sprites.iter().filter(|sprite| sprite.scene == id).count() {
        0 => None,
        count if count == group.sprites.len() => Some(group.clone()),
        _ => {
            let mut part = SpriteGroupDef::clone(group);
            part.sprites.retain(|sprite| sprite.scene == id);
            Some(Arc::new(part))
        }
    }
}

/// A loose sprite takes the place of a packed one that has its `Id` or nickname.
fn drop_overridden(groups: &mut Vec<Located<SpriteGroupDef>>) {
    let loose_groups = groups.partition_point(|group| split_entry(&group.file).is_none());
    let (loose, packed) = groups.split_at_mut(loose_groups);
    if packed.is_empty() {
        return;
    }
    let sprites = || loose.iter().flat_map(|group| &group.def.sprites);
    let ids: HashSet<_> = sprites().filter_map(|sprite| sprite.id).collect();
    let names: HashSet<_> = sprites().filter_map(|sprite| sprite.name.as_ref()).collect();
    let is_overridden = |sprite: &SpriteDef| {
        sprite.id.is_some_and(|id| ids.contains(&id)) || sprite.name.as_ref().is_some_and(|name| names.contains(name))
    };
    for group in packed.iter_mut().filter(|group| group.def.sprites.iter().any(is_overridden)) {
        Arc::make_mut(&mut group.def).sprites.retain(|sprite| !is_overridden(sprite));
    }
    groups.retain(|group| !group.def.sprites.is_empty());
}

fn clashes(groups: &[Located<SpriteGroupDef>]) -> Vec<Fault> {
    let (mut ids, mut names, mut faults) = (HashMap::new(), HashMap::new(), Vec::new());
    for group in groups {
        for sprite in &group.def.sprites {
            let place = (&group.file, sprite.extra.line().unwrap_or(1));
            let by_id = sprite.id.and_then(|id| Some((ids.insert(id, place)?, format!("Id {id}"))));
            let by_name =
                sprite.name.as_ref().and_then(|name| Some((names.insert(name, place)?, format!("nickname '{name}'"))));
            if let Some(((file, line), what)) = by_name.or(by_id).filter(|_| faults.len() < MOST_FAULTS) {
                let message = format!("the sprite at {file}:{line} also has the {what}, in scene '{}'", sprite.scene);
                faults.push(Fault::new(place.0, message).at_line(place.1));
            }
        }
    }
    faults
}
