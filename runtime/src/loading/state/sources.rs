//! Finding the scenes and sprites that are still as a file of the game has them.
//!
//! The file is built once more, captured and thrown away, so a game that never asks keeps nothing to compare with.

use crate::assets::library::References;
use crate::{Object, Scene, SceneId, World};
use gondwana_formats::{ColliderDef, Extra, FrameRef, Located, SceneDef, SpriteDef, SpriteGroupDef, Stored};
use std::collections::BTreeMap;

/// How far an animation has played is no change.
fn rewind(frame: &mut Option<FrameRef>, collider: &mut ColliderDef, extra: &mut Extra) {
    *frame = None;
    if collider.collision_by_frame {
        collider.collision = Default::default();
    }
    if collider.insets_by_frame {
        collider.insets = Default::default();
    }
    extra.edit_additions(|additions| additions.animation_frame = None);
}

fn rewound_scene(mut def: SceneDef) -> SceneDef {
    for tile in def.layers.iter_mut().flat_map(|layer| &mut layer.tiles).filter(|tile| tile.start_animation) {
        rewind(&mut tile.frame, &mut tile.collider, &mut tile.extra);
    }
    def
}

fn rewound_sprite(mut def: SpriteDef) -> SpriteDef {
    if def.start_animation {
        def.collisions_enabled = None;
        rewind(&mut def.frame, &mut def.collider, &mut def.extra);
    }
    def
}

impl World {
    /// The file that would give this captured scene.
    pub(super) fn source_of_scene(&mut self, captured: &SceneDef, references: &mut References) -> Option<String> {
        let found = self.library.catalog.scene(&captured.id).ok().filter(|found| found.def.id == captured.id)?;
        let twin = self.scenes.insert(Scene { name: Some(captured.id.clone()), ..Scene::default() });
        let def = self.build_scene(twin, &found).and_then(|()| self.scene_def(twin, &captured.id, references));
        self.discard(twin.into());
        (rewound_scene(def.ok()?) == rewound_scene(captured.clone())).then_some(found.file)
    }

    /// The GSPR groups that would give a run of a scene's captured sprites, by the place at which the run starts.
    pub(super) fn sources_of_sprites(
        &mut self,
        scene: SceneId,
        captured: &[SpriteDef],
        references: &mut References,
    ) -> BTreeMap<usize, Stored<SpriteGroupDef>> {
        let Some(first) = captured.first() else { return BTreeMap::new() };
        let rewound: Vec<SpriteDef> = captured.iter().cloned().map(rewound_sprite).collect();
        let mut sources = BTreeMap::new();
        for Located { file, def } in self.library.catalog.sprite_groups_for_scene(&first.scene).unwrap_or_default() {
            // An entry brings the whole group, and not only its part in this scene.
            let members = self.library.catalog.contents::<SpriteGroupDef>(&file).members;
            let is_whole = members.iter().any(|member| member.def == def);
            if is_whole && let Some(twins) = self.twins_of(scene, &def, references) {
                let place = rewound.windows(twins.len().max(1)).position(|run| run == twins);
                sources.extend(place.map(|place| (place, Stored { def, file, is_source: true })));
            }
        }
        sources
    }

    fn twins_of(
        &mut self,
        scene: SceneId,
        group: &SpriteGroupDef,
        references: &mut References,
    ) -> Option<Vec<SpriteDef>> {
        let (serial, mut made) = (self.last_serial, Vec::<Object>::new());
        let twins = group.sprites.iter().map(|def| {
            let id = self.add_defined_sprite(scene, def).ok()?;
            made.push(id.into());
            self.add_to_sprite(id, def).ok()?;
            self.sprite_def(id, [&def.scene, &def.layer], references).ok().map(rewound_sprite)
        });
        let twins = twins.collect();
        self.free(&made);
        self.last_serial = serial;
        twins
    }
}
