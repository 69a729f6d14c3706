//! Deferred removal. A removed object is inert at once, but stays readable until the tick's last event about it has
//! been delivered.

use crate::world::drawing::Surface;
use crate::world::events::Happening;
use crate::world::scene::Scene;
use crate::{Object, World};

#[derive(Clone, Default)]
pub(crate) struct Removals {
    /// Removed, and yet to raise their event.
    pub(crate) pending: Vec<Object>,
    /// Their event has been raised.
    announced: Vec<Object>,
    /// The sprites in both lists.
    pub(crate) sprite_count: usize,
    /// The drawings from which instances have been removed.
    pub(crate) thinned: Vec<crate::DrawingId>,
}

impl World {
    /// Whether an object is there and has not been removed.
    pub fn is_valid(&self, object: Object) -> bool {
        self.removal_state(object) == Some(false)
    }

    /// Whether an object has been removed, or nothing once it has been swept.
    #[inline(always)]
    pub fn removal_state(&self, object: Object) -> Option<bool> {
        match object {
            Object::Scene(id) => self.scenes.get(id).map(|scene| scene.removed),
            Object::Layer(id) => self.layers.get(id).map(|layer| layer.removed),
            Object::Tile(id) => {
                // A reload can cut a cell off its layer.
                let layer = self.layers.get(id.layer).filter(|layer| (id.index as usize) < layer.tiles.cells().len());
                layer.map(|layer| layer.removed)
            }
            Object::Sprite(id) => self.sprites.get(id).map(|sprite| sprite.removed),
            Object::View(id) => self.views.get(id).map(|view| view.removed),
            Object::Drawing(id) => self.drawings.get(id).map(|drawing| drawing.removed),
            Object::Composite(id) => self.composites.get(id).map(|composite| composite.removed),
        }
    }

    /// Removes an object and all that is on it. A tile is emptied, and the open scene gives way to an empty one.
    pub fn remove(&mut self, object: Object) {
        if !self.is_valid(object) {
            return;
        }
        match object {
            Object::Tile(id) => return self.replace_cells(id.layer, std::iter::once(id.index), &Default::default()),
            Object::Scene(id) => {
                self.scenes[id].removed = true;
                if id == self.open_scene {
                    self.open_scene = self.scenes.insert(Scene::default());
                }
            }
            Object::Layer(id) => self.layers[id].removed = true,
            Object::Sprite(id) => {
                self.sprites[id].removed = true;
                self.removals.sprite_count += 1;
            }
            Object::View(id) => {
                self.views[id].removed = true;
                self.views[id].canvas.iter().for_each(|canvas| self.library.blank_frame(canvas.frame));
            }
            Object::Drawing(id) => self.drawings[id].removed = true,
            Object::Composite(id) => self.composites[id].removed = true,
        }
        for child in self.children(object) {
            self.remove(child);
        }
        self.removals.pending.push(object);
    }

    /// What is made on a removed parent is removed too, so that making it is harmless.
    pub(crate) fn share_fate(&mut self, child: Object, parent: Object) {
        if !self.is_valid(parent) {
            self.remove(child);
        }
    }

    fn children(&self, object: Object) -> Vec<Object> {
        fn objects<T: Copy + Into<Object>>(ids: &[T]) -> impl Iterator<Item = Object> {
            ids.iter().map(|&id| id.into())
        }
        match object {
            Object::Scene(id) => objects(&self.scenes[id].layers).collect(),
            Object::Layer(id) => objects(&self.layers[id].sprites)
                .chain(objects(&self.layers[id].drawings))
                .chain(self.composites_on(id))
                .collect(),
            Object::View(id) => objects(&self.views[id].drawings).collect(),
            Object::Drawing(id) => {
                objects(self.drawings[id].children()).chain(self.owned_by(id).map(Object::from)).collect()
            }
            Object::Sprite(id) => objects(self.sprites[id].children()).collect(),
            Object::Tile(_) | Object::Composite(_) => Vec::new(),
        }
    }

    /// Raises the events of what has been removed since the last call, and says whether there was any.
    pub fn announce_removals(&mut self) -> bool {
        let pending = std::mem::take(&mut self.removals.pending);
        self.close_pairs_of(&pending);
        for &object in &pending {
            self.abandon_move(object);
            let topics = match object {
                Object::Sprite(id) => self.sprites[id].topics,
                Object::Layer(id) => self.layers[id].topics,
                Object::Drawing(id) => self.drawings[id].topics,
                Object::Scene(_) | Object::Tile(_) | Object::View(_) | Object::Composite(_) => continue,
            };
            self.events.raise(topics, object, Happening::Removed);
        }
        self.removals.announced.extend(&pending);
        !pending.is_empty()
    }

    /// What the next [`World::sweep`] will free.
    pub fn announced_removals(&self) -> &[Object] {
        &self.removals.announced
    }

    /// Frees what has been announced. Call it only when nothing is left to announce.
    pub fn sweep(&mut self) {
        let announced = std::mem::take(&mut self.removals.announced);
        self.free(&announced);
        self.sweep_instances();
    }

    /// Takes back an object that has just been made and that nobody has seen.
    pub fn discard(&mut self, object: Object) {
        let mut objects = vec![object];
        let mut next = 0;
        while let Some(&parent) = objects.get(next) {
            objects.extend(self.children(parent));
            next += 1;
        }
        // One made on a removed parent is already waiting to be swept.
        objects.retain(|&object| self.is_valid(object));
        self.free(&objects);
    }

    pub(crate) fn free(&mut self, objects: &[Object]) {
        let mut parents = Vec::new();
        for &object in objects {
            match object {
                Object::Scene(id) => drop(self.scenes.remove(id)),
                Object::Layer(id) => parents.extend(self.layers.remove(id).map(|layer| Object::Scene(layer.scene))),
                Object::Sprite(id) => {
                    let Some(sprite) = self.sprites.remove(id) else { continue };
                    self.removals.sprite_count -= usize::from(sprite.removed);
                    self.entities.free(id);
                    self.sprite_data.remove(&id);
                    parents.extend(sprite.parent().map(Object::Sprite));
                    parents.push(Object::Layer(sprite.layer));
                }
                Object::View(id) => {
                    if let Some(canvas) = self.views.remove(id).and_then(|view| view.canvas) {
                        self.library.close_canvas(canvas.frame);
                    }
                    self.view_order.retain(|&view| view != id);
                }
                Object::Drawing(id) => {
                    let Some(drawing) = self.drawings.remove(id) else { continue };
                    for &instance in drawing.instance_ids() {
                        self.instances.remove(instance);
                    }
                    parents.extend(drawing.group().map(Object::Drawing));
                    parents.push(match drawing.surface {
                        Surface::Layer(layer) => Object::Layer(layer),
                        Surface::View(view) => Object::View(view),
                    });
                }
                Object::Composite(id) => drop(self.composites.remove(id)),
                Object::Tile(_) => {}
            }
        }
        if objects.iter().any(|object| matches!(object, Object::Sprite(_))) {
            self.forget_freed_members();
        }
        // Each list is filtered once, however many of its members went.
        let mut done = rustc_hash::FxHashSet::default();
        while let Some(parent) = parents.pop() {
            if done.insert(parent) {
                parents.extend(self.forget_freed_children(parent));
            }
        }
    }

    /// Returns the scene, if its lists need the same.
    fn forget_freed_children(&mut self, parent: Object) -> Option<Object> {
        let Self { scenes, layers, sprites, views, drawings, .. } = self;
        match parent {
            Object::Scene(id) => {
                let scene = scenes.get_mut(id)?;
                scene.layers.retain(|&layer| layers.get(layer).is_some());
                scene.sprites.retain(|&sprite| sprites.get(sprite).is_some());
            }
            Object::Layer(id) => {
                let layer = layers.get_mut(id)?;
                layer.sprites.retain(|&sprite| sprites.get(sprite).is_some());
                layer.drawings.retain(|&drawing| drawings.get(drawing).is_some());
                return Some(layer.scene.into());
            }
            Object::View(id) => views.get_mut(id)?.drawings.retain(|&drawing| drawings.get(drawing).is_some()),
            Object::Drawing(id) => crate::world::drawing::prune_group(drawings, id),
            Object::Sprite(id) => crate::Sprite::forget_freed_children(id, sprites),
            Object::Tile(_) | Object::Composite(_) => {}
        }
        None
    }
}
