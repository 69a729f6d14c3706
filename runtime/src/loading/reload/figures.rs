//! Passes changed frames and cycles on to the tiles, sprites and drawings that show them.

use super::Edits;
use crate::assets::library::Refresh;
use crate::world::animation::Animated;
use crate::world::origins::Batch;
use crate::{Animator, Content, Figure, FrameId, Library, Object, Piece, Result, SpriteId, TileId, World};
use rustc_hash::FxHashSet;

impl World {
    /// Refuses edits that would leave something showing, or playing towards, a frame that its sheet no longer has.
    pub(super) fn check_dropped_frames(&self, edits: &Edits) -> Result<()> {
        let dropped = &edits.library.dropped;
        if dropped.is_empty() {
            return Ok(());
        }
        let lost = |frame: Option<FrameId>| dropped.get(&frame?.slot());
        let replaced: FxHashSet<SpriteId> = edits.batches.iter().flat_map(|edit| edit.replaced()).collect();
        let stays = |piece: Piece| {
            let layer = self.layer_of(piece);
            self.is_valid(piece.into())
                && !edits.scenes.iter().any(|edit| edit.removes(layer))
                && match piece {
                    Piece::Sprite(id) => !replaced.contains(&id),
                    Piece::Tile(id) => {
                        let cell = self.layers[layer].grid.cell_of(id.index);
                        !edits.scenes.iter().any(|edit| edit.replaces(layer, cell))
                    }
                }
        };
        let refuse = |frame: &String, user: String| Err(format!("frame {frame} would be dropped, but {user}"));
        for (subject, animator) in self.animators().filter(|(_, animator)| animator.playing) {
            let animation = &self.library[animator.animation];
            let Some(frame) = animation.frames.iter().find_map(|&(frame, _)| lost(Some(frame))) else { continue };
            let player = match subject {
                Animated::Piece(piece) if stays(piece) => self.describe(piece),
                Animated::Image(id) if self.is_valid(id.into()) => "an image drawing".into(),
                _ => continue,
            };
            return refuse(frame, format!("{player} is playing it in '{}'", animation.name));
        }
        let tiles = self.layers.iter().flat_map(|(layer, contents)| {
            let showing = contents.tiles.find_all(|tile| lost(tile.figure.frame).is_some());
            showing.map(move |index| Piece::Tile(TileId { layer, index }))
        });
        for piece in self.sprites.iter().map(|(id, _)| Piece::Sprite(id)).chain(tiles) {
            if let Some(frame) = lost(self.figure(piece).frame)
                && stays(piece)
                && self.successor_frame(piece.into(), &edits.library).is_none()
            {
                return refuse(frame, format!("{} shows it", self.describe(piece)));
            }
        }
        for (id, drawing) in self.drawings.iter().filter(|(_, drawing)| !drawing.removed) {
            let own = self.successor_frame(Animated::Image(id), &edits.library).or(drawing.content.frame());
            let of_instances = drawing.instance_ids().iter().map(|&id| self.instances[id].frame);
            if let Some(frame) = of_instances.chain([own]).find_map(lost) {
                let is_image = matches!(drawing.content, Content::Image(_));
                return refuse(frame, if is_image { "an image drawing shows it" } else { "a drawing shows it" }.into());
            }
            if let Some(frame) = drawing.particle_frames().find_map(|frame| lost(Some(frame))) {
                return refuse(frame, "particles show it".into());
            }
        }
        Ok(())
    }

    fn describe(&self, piece: Piece) -> String {
        let (layer, name) = (&self.layers[self.layer_of(piece)], self.name(Object::from(piece)));
        let on_layer = layer.name.as_ref().map_or(String::new(), |name| format!(" of layer '{name}'"));
        match (piece, name) {
            (Piece::Sprite(_), Some(name)) => format!("sprite '{name}'"),
            (Piece::Sprite(_), None) => format!("a sprite{on_layer}"),
            (Piece::Tile(id), _) => {
                let cell = layer.grid.cell_of(id.index);
                format!("tile ({}, {}){on_layer}", cell.x, cell.y)
            }
        }
    }

    /// In every scene, open or kept.
    fn animators(&self) -> impl Iterator<Item = (Animated, &Animator)> {
        let sprites = self
            .sprites
            .iter()
            .filter_map(|(id, sprite)| Some((Piece::Sprite(id).into(), sprite.animator.as_deref()?)));
        let tiles = self.layers.iter().flat_map(|(layer, contents)| {
            let animators = contents.tiles.animators.iter();
            animators.map(move |(&index, animator)| (Piece::Tile(TileId { layer, index }).into(), animator))
        });
        let images =
            self.drawings.iter().filter_map(|(id, image)| Some((Animated::Image(id), image.animator.as_deref()?)));
        sprites.chain(tiles).chain(images)
    }

    /// The frame that a subject is to show because the cycle that it is playing, or stopped in, has changed.
    fn successor_frame(&self, subject: Animated, refresh: &Refresh) -> Option<FrameId> {
        let animator = self.animator(subject)?;
        let at = |frames: &[(FrameId, f64)]| frames[(animator.index as usize).min(frames.len() - 1)].0;
        let old = refresh.animations.get(&animator.animation.0)?;
        let is_shown = animator.playing || self.animated_figure(subject).frame == Some(at(&old.frames));
        is_shown.then(|| at(&self.library[animator.animation].frames))
    }

    pub(super) fn refresh_figures(&mut self, refresh: &Refresh, batches: &[Batch]) {
        if !refresh.reshaped.is_empty() {
            self.reshape_figures(refresh, batches);
        }
        if refresh.any_image {
            let svgs = self.drawings.iter().filter(|(_, drawing)| matches!(drawing.content, Content::Svg(_)));
            svgs.map(|(id, _)| id).collect::<Vec<_>>().into_iter().for_each(|id| self.fit_drawing(id));
        }
        if refresh.animations.is_empty() {
            return;
        }
        let affected = self.animators().filter(|(_, animator)| refresh.animations.contains_key(&animator.animation.0));
        for (subject, mut animator) in Vec::from_iter(affected.map(|(subject, animator)| (subject, animator.clone()))) {
            if let Some(frame) = self.successor_frame(subject, refresh) {
                self.edit_animated_figure(subject, |figure, library| figure.set_frame(Some(frame), library));
            }
            animator.index = animator.index.min(self.library[animator.animation].frames.len() as u32 - 1);
            self.set_animator(subject, Some(animator));
        }
    }

    fn reshape_figures(&mut self, refresh: &Refresh, batches: &[Batch]) {
        let versions = |figure: &Figure, library: &Library| {
            let frame = figure.frame?;
            Some((refresh.reshaped.get(&frame.slot())?, library[frame].clone()))
        };
        for layer in self.layers.values_mut() {
            layer.tiles.edit_all(|tile| {
                if let Some((old, new)) = versions(&tile.figure, &self.library) {
                    tile.figure.collider.follow_edit(old, &new);
                }
            });
        }
        // A sprite that has its frame's size keeps to it, unless that size came from its file or its layer.
        let entries = batches.iter().flat_map(|batch| &batch.entries);
        let sized = entries.filter(|entry| self.size_sprites_to_layer || entry.def().size != [0, 0]);
        let sized: FxHashSet<SpriteId> = sized.filter_map(|entry| entry.sprite).collect();
        for id in self.sprites.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            let sprite = &mut self.sprites[id];
            let Some((old, new)) = versions(&sprite.figure, &self.library) else { continue };
            sprite.figure.collider.follow_edit(old, &new);
            if sprite.size == old.size && !sized.contains(&id) {
                sprite.size = new.size;
            }
        }
        let images = self.drawings.iter().filter(|(_, drawing)| matches!(drawing.content, Content::Image(_)));
        images.map(|(id, _)| id).collect::<Vec<_>>().into_iter().for_each(|id| self.fit_drawing(id));
    }
}
