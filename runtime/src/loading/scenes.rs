//! Makes scenes and sprites from their definitions, whole or not at all.

use crate::assets::library::fault_in;
use crate::base::geometry::Grid;
use crate::world::collision::{Collider, CollisionRules};
use crate::world::scene::SolidCells;
use crate::world::scene::rooms::SolidChoice;
use crate::{
    CellContents, Figure, Layer, LayerId, Object, Piece, Result, Scene, SceneId, SpriteChoice, SpriteId, Tile, TileId,
    World,
};
use glam::{DVec2, I64Vec2, IVec2};
use gondwana_formats::{
    Catalog, ColliderDef, CollisionType, FrameRef, LayerDef, Located, ProfileDef, SceneDef, SpriteDef, SpriteGroupDef,
    TileDef, Transform, unknown_name,
};
use rustc_hash::FxHashMap;

/// The last cell of a layer to have each frame's place and transform.
type SeenTiles<'a> = FxHashMap<(Option<(i32, i32)>, Transform), (&'a TileDef, u32)>;

pub fn defined_grid(def: &LayerDef) -> Grid {
    let (size, tile, origin) = (def.size.into(), def.tile.into(), def.origin.into());
    let (stagger, first) = def.map().map(|map| (map.stagger, map.first.into())).unwrap_or_default();
    Grid { system: def.system, stagger, first, size, tile, origin, wrap: def.wrap.into() }
}

pub(crate) fn define_profile(rules: &mut CollisionRules, def: &ProfileDef) -> Result<()> {
    let listed = def.collides_with.iter().try_fold(0, |mask, name| rules.group(name).map(|bit| mask | bit))?;
    rules.define_profile(&def.name, rules.group(&def.group)?, if def.collides_with_all { u32::MAX } else { listed })
}

/// Applies a sprite's `CollisionsEnabled`.
pub(crate) fn apply_enabling(collider: &mut Collider, enabled: Option<bool>) {
    match (enabled, collider.kind) {
        (Some(false), _) => collider.set_kind(CollisionType::None),
        (Some(true), CollisionType::None) => collider.set_kind(CollisionType::Blocking),
        _ => {}
    }
}

impl World {
    /// A fresh instance of the scene with this name or path. It is not opened.
    pub fn load_scene(&mut self, name_or_path: &str, sprites: &SpriteChoice) -> Result<SceneId> {
        self.load_solid_scene(name_or_path, sprites, Vec::new())
    }

    /// The same, with some of a map's cells blocking whatever the map says.
    #[doc(hidden)]
    pub fn load_solid_scene(
        &mut self,
        name_or_path: &str,
        sprites: &SpriteChoice,
        solid: SolidChoice,
    ) -> Result<SceneId> {
        let catalog = &mut self.library.catalog;
        let found = catalog.scene(name_or_path).map_err(|faults| faults.to_string())?;
        let groups = match sprites {
            SpriteChoice::All => catalog.sprite_groups_for_scene(&found.def.id),
            SpriteChoice::Groups(keys) => keys.iter().map(|key| catalog.sprite_group(key)).collect(),
        };
        let mut groups = groups.map_err(|faults| faults.to_string())?;
        groups.splice(..0, found.own_sprites().filter(|_| *sprites == SpriteChoice::All));

        let name = Some(found.def.id.clone()).filter(|id| !id.is_empty());
        let scene = self.scenes.insert(Scene { name, ..Scene::default() });
        let built = self.fill_scene(scene, &found, &solid);
        let choose = |_: &Self, def: &SpriteDef| Ok((def.scene == found.def.id).then_some(scene));
        let built = built.and_then(|()| self.add_sprite_groups(&groups, choose));
        let made = built.inspect_err(|_| self.discard(scene.into()))?;
        self.note_scene(scene, &found);
        self.note_sprites((scene, &found.def.id), sprites, &groups, &made);
        Ok(scene)
    }

    /// The sprites of one GSPR collection, or of all those in a file, each added to the loaded scene that it names.
    pub fn load_sprites(&mut self, key: &str) -> Result<Vec<SpriteId>> {
        let catalog = &mut self.library.catalog;
        let file = catalog.files().resolve(key).ok().filter(|file| Catalog::holds::<SpriteGroupDef>(file));
        let members = file.map_or(Vec::new(), |file| catalog.contents::<SpriteGroupDef>(&file).members);
        let keys = match members.len() {
            0 | 1 => vec![key.to_owned()],
            _ => members.iter().map(|member| format!("{key}#{}", member.def.key)).collect(),
        };
        let groups = keys.iter().map(|key| catalog.sprite_group(key).map_err(|faults| faults.to_string()));
        let groups = groups.collect::<Result<Vec<_>>>()?;
        let made = self.add_sprite_groups(&groups, |world, def| world.loaded_scene(&def.scene).map(Some))?;
        let scenes = groups.iter().flat_map(|group| &group.def.sprites).map(|def| &def.scene);
        for name in scenes.collect::<std::collections::BTreeSet<_>>() {
            self.note_sprites((self.loaded_scene(name)?, name), &SpriteChoice::Groups(keys.clone()), &groups, &made);
        }
        Ok(made)
    }

    /// A copy of the GSPR entry of this nickname. Call [`World::announce_sprite`] once it is set up.
    #[doc(hidden)]
    pub fn add_prefab(&mut self, layer: LayerId, nickname: &str) -> Result<SpriteId> {
        let scene = self.scenes[self.layers[layer].scene].name.as_deref();
        let (group, place) = self.library.catalog.prefab(nickname, scene).map_err(|faults| faults.to_string())?;
        let def = &group.def.sprites[place];
        let added = self.add_defined_sprite_on(layer, def);
        let id =
            added.map_err(|message| fault_in(&group.file, &def.extra, format!("prefab '{nickname}': {message}")))?;
        self.sprites[id].guid = None;
        Ok(id)
    }

    /// What a sprite's `data` starts as, the first time that it is asked for.
    #[doc(hidden)]
    pub fn take_sprite_data(&mut self, id: SpriteId) -> Option<gondwana_formats::Properties> {
        self.sprite_data.remove(&id)
    }

    /// The open scene if it has this name, or else the only other one that has.
    fn loaded_scene(&self, name: &str) -> Result<SceneId> {
        let live = || self.scenes.iter().filter(|(_, scene)| !scene.removed);
        let named: Vec<_> = live().filter(|(_, scene)| scene.name.as_deref() == Some(name)).map(|(id, _)| id).collect();
        match named[..] {
            _ if named.contains(&self.open_scene) => Ok(self.open_scene),
            [only] => Ok(only),
            [] => Err(unknown_name("loaded scene", name, live().filter_map(|(_, scene)| scene.name.as_ref()))),
            _ => Err(format!("{} loaded scenes are named '{name}'; open the one that is meant", named.len())),
        }
    }

    pub(crate) fn fill_scene(
        &mut self,
        scene: SceneId,
        Located { file, def }: &Located<SceneDef>,
        solid: &[(String, SolidCells)],
    ) -> Result<()> {
        let maps = || def.layers.iter().filter(|layer| layer.map().is_some()).map(|layer| &layer.id);
        if let Some((name, _)) = solid.iter().find(|(name, _)| !maps().any(|known| known == name)) {
            return Err(format!("option 'solid': {}", unknown_name("map layer", name, maps())));
        }
        self.define_rules(scene, def).map_err(|message| fault_in(file, &def.extra, message))?;
        self.scenes[scene].follow_map(None, def);
        self.scenes[scene].began = self.tick;
        for layer in &def.layers {
            let place = format!("layer '{}'", layer.id);
            let added = self.add_defined_layer(scene, layer);
            let id = added.map_err(|message| fault_in(file, &layer.extra, format!("{place}: {message}")))?;
            if let Some(map) = layer.map() {
                self.layers[id].solid_cells =
                    solid.iter().find(|(name, _)| *name == layer.id).map(|(_, cells)| cells.clone());
                let set = self.set_map_cells(id, map, |_| true);
                set.map_err(|message| fault_in(file, &layer.extra, format!("{place}: {message}")))?;
            }
            let mut seen = SeenTiles::default();
            for tile @ TileDef { x, y, extra, .. } in &layer.tiles {
                let set = self.set_tile_like_others(id, tile, &mut seen);
                set.map_err(|message| fault_in(file, extra, format!("{place}, tile ({x}, {y}): {message}")))?;
            }
        }
        Ok(())
    }

    fn define_rules(&mut self, scene: SceneId, def: &SceneDef) -> Result<()> {
        let rules = &mut self.scenes[scene].rules;
        for group in &def.groups {
            rules.define_group(group)?;
        }
        def.profiles.iter().try_for_each(|profile| define_profile(rules, profile))
    }

    pub(crate) fn add_defined_layer(&mut self, scene: SceneId, def: &LayerDef) -> Result<LayerId> {
        self.add_layer_like(scene, def, defined_grid(def))
    }

    /// A layer with a definition's settings, and no tiles.
    pub(crate) fn add_layer_like(&mut self, scene: SceneId, def: &LayerDef, grid: Grid) -> Result<LayerId> {
        let id = self.add_layer(scene, grid)?;
        let layer = &mut self.layers[id];
        layer.name = Some(def.id.clone()).filter(|name| !name.is_empty());
        layer.z = def.z;
        layer.visible = def.visible;
        layer.parallax = DVec2::splat(def.parallax);
        layer.follow_map(None, def);
        layer.show_grid = def.show_grid;
        layer.show_collision = def.show_collision;
        layer.tile_filter = self.scenes[scene].rules.profile(&def.tile_profile)?;
        self.follow_exact_layer(id, None, def)?;
        Ok(id)
    }

    pub(crate) fn set_defined_tile(&mut self, layer: LayerId, def: &TileDef) -> Result<()> {
        let index = self.layers[layer].grid.index_of(I64Vec2::new(def.x.into(), def.y.into())).ok_or("off the grid")?;
        let tile = self.defined_tile(layer, def)?;
        let tiles = &mut self.layers[layer].tiles;
        tiles.set(index, tile);
        tiles.names.extend(def.name.clone().map(|name| (index, name)));
        self.define_playback(Piece::Tile(TileId { layer, index }), def.animation.as_deref(), def.start_animation)
    }

    /// As [`Self::set_defined_tile`], but copies an earlier cell that is defined alike.
    fn set_tile_like_others<'a>(&mut self, layer: LayerId, def: &'a TileDef, seen: &mut SeenTiles<'a>) -> Result<()> {
        let is_plain = def.name.is_none() && def.animation.is_none() && def.extras().is_none();
        let (Layer { grid, tiles, .. }, frame) = (&mut self.layers[layer], def.frame.as_ref());
        if let Some(index) = grid.index_of(I64Vec2::new(def.x.into(), def.y.into())).filter(|_| is_plain) {
            let looks = |def: &'a TileDef| (&def.frame, &def.collider, def.visible, def.fog);
            let key = (frame.map(|frame| (frame.x, frame.y)), def.transform);
            match seen.get(&key) {
                Some(&(earlier, from)) if looks(earlier) == looks(def) => {
                    tiles.copy(from, index);
                    return Ok(());
                }
                _ => seen.insert(key, (def, index)),
            };
        }
        self.set_defined_tile(layer, def)
    }

    fn defined_tile(&mut self, layer: LayerId, def: &TileDef) -> Result<Tile> {
        let mut figure = Figure { visible: def.visible, fog: def.fog, ..Figure::default() };
        self.define_figure(&mut figure, self.layers[layer].scene, def.frame.as_ref(), &def.collider)?;
        let mut tile = Tile { figure, transform: def.transform, ..Tile::default() };
        def.extras().map_or(Ok(()), |extras| self.follow_map_cell(&mut tile, layer, extras)).map(|()| tile)
    }

    /// What a map's tile puts in a cell of a layer. Its animation is in step with the scene's others.
    pub(crate) fn defined_cell(&mut self, layer: LayerId, def: &TileDef) -> Result<CellContents> {
        let mut contents = CellContents { tile: self.defined_tile(layer, def)?, ..CellContents::default() };
        if let Some(name) = &def.animation {
            let animation = self.library.animation(name)?;
            contents.animator =
                Some(self.animator_in_step(animation, self.layers[layer].scene, &mut contents.tile.figure));
        }
        Ok(contents)
    }

    /// `choose` gives each entry's scene, or nothing to leave the entry out.
    fn add_sprite_groups(
        &mut self,
        groups: &[Located<SpriteGroupDef>],
        choose: impl Fn(&Self, &SpriteDef) -> Result<Option<SceneId>>,
    ) -> Result<Vec<SpriteId>> {
        let mut made = Vec::new();
        for Located { file, def: group } in groups {
            for def in &group.sprites {
                let added = choose(self, def)
                    .and_then(|scene| scene.map(|scene| self.add_defined_sprite(scene, def)).transpose());
                match added {
                    Ok(sprite) => made.extend(sprite),
                    Err(message) => {
                        made.into_iter().rev().for_each(|sprite| self.discard(Object::Sprite(sprite)));
                        let sprite = def.name.as_ref().map_or("a sprite".into(), |name| format!("sprite '{name}'"));
                        return Err(fault_in(file, &def.extra, format!("{sprite} of '{}': {message}", group.key)));
                    }
                }
            }
        }
        made.iter().for_each(|&sprite| self.announce_sprite(sprite));
        Ok(made)
    }

    pub(crate) fn named_layer(&self, scene: SceneId, name: &str) -> Result<LayerId> {
        let names = || self.layers_of(scene).filter_map(|(_, layer)| layer.name.as_ref());
        self.find_layer(scene, name).ok_or_else(|| unknown_name("layer", name, names()))
    }

    pub(crate) fn defined_size(&self, id: SpriteId, def: &SpriteDef) -> IVec2 {
        let sprite = &self.sprites[id];
        match sprite.figure.frame {
            _ if def.size != [0, 0] => def.size.into(),
            Some(frame) if !self.size_sprites_to_layer => self.library[frame].size,
            _ => self.layers[sprite.layer].grid.tile,
        }
    }

    pub(crate) fn add_defined_sprite(&mut self, scene: SceneId, def: &SpriteDef) -> Result<SpriteId> {
        self.add_defined_sprite_on(self.named_layer(scene, &def.layer)?, def)
    }

    pub(crate) fn add_defined_sprite_on(&mut self, layer: LayerId, def: &SpriteDef) -> Result<SpriteId> {
        let scene = self.layers[layer].scene;
        let mut figure = Figure { z: def.z, visible: def.visible, fog: def.fog, ..Figure::default() };
        figure.collider.filter = Some(self.scenes[scene].rules.for_sprites());
        self.define_figure(&mut figure, scene, def.frame.as_ref(), &def.collider)?;

        let id = self.add_sprite(layer)?;
        let sprite = &mut self.sprites[id];
        sprite.figure = figure;
        sprite.name = def.name.as_deref().map(Box::from);
        sprite.guid = def.id.map(Box::new);
        sprite.position = def.position.into();
        sprite.set_rotation(def.rotation);
        sprite.follow_map(None, def);
        (sprite.align_x, sprite.align_y, sprite.nudge) = (def.align_x, def.align_y, def.nudge.into());
        self.sprites[id].size = self.defined_size(id, def);
        self.follow_map_body(id, None, def);
        self.sprite_data.extend(def.data().map(|data| (id, data)));
        let playback = self.define_playback(Piece::Sprite(id), def.animation.as_deref(), def.start_animation);
        playback.and_then(|()| self.define_entity(id, None, def.entity())).inspect_err(|_| self.discard(id.into()))?;
        // Last, so that it also overrules the type that an animation's first frame brings.
        apply_enabling(&mut self.sprites[id].figure.collider, def.collisions_enabled);
        Ok(id)
    }

    /// A file's insets and collision type apply even when it leaves them out, so a frame's own count only when they
    /// are asked for by frame. Existing scenes depend on this.
    fn define_figure(
        &mut self,
        figure: &mut Figure,
        scene: SceneId,
        frame: Option<&FrameRef>,
        def: &ColliderDef,
    ) -> Result<()> {
        figure.frame = frame.map(|frame| self.library.referenced_frame(frame)).transpose()?;
        figure.collider.set_insets(def.insets);
        figure.collider.set_kind(def.collision);
        if let Some(profile) = &def.profile {
            figure.collider.filter = Some(self.scenes[scene].rules.profile(profile)?);
        }
        figure.set_insets_by_frame(def.insets_by_frame, &self.library);
        figure.set_collision_by_frame(def.collision_by_frame, &self.library);
        Ok(())
    }

    pub(crate) fn define_playback(&mut self, piece: Piece, animation: Option<&str>, start: bool) -> Result<()> {
        if let Some(name) = animation {
            let animation = self.library.animation(name)?;
            self.select_animation(piece, animation);
            if start {
                self.resume_animation(piece);
            }
        }
        Ok(())
    }
}
