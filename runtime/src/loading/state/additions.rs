//! What upstream's fields cannot hold, taken from each kind of object and put back on it.

use crate::base::blend::Blend;
use crate::world::scene::Shade;
use crate::{CollisionFilter, CollisionRules, LayerId, Object, Piece, Result, SpriteId, TileId, World};
use gondwana_formats::{Additions, ColliderDef, Color, FrameRef, LayerBlend, Named, SpriteDef, unknown_name};

const BLENDS: [(&str, Blend); 4] =
    [("Normal", Blend::Normal), ("Add", Blend::Add), ("Multiply", Blend::Multiply), ("Screen", Blend::Screen)];

/// In a list of groups, those that are not yet defined.
const LATER_GROUPS: &str = "*";

pub(super) fn unless<T: PartialEq>(usual: T, value: T) -> Option<T> {
    (value != usual).then_some(value)
}

fn later_groups(rules: &CollisionRules) -> u32 {
    u32::MAX << rules.group_names(u32::MAX).count()
}

/// The masks, where they are not the profile's.
fn of_filter(rules: &CollisionRules, filter: CollisionFilter) -> Additions {
    let profile = rules.profile(rules.profile_name(filter)).unwrap_or(filter);
    let names = |mask: u32| {
        let later = (mask & later_groups(rules) != 0).then_some(LATER_GROUPS);
        rules.group_names(mask).chain(later).map(String::from).collect::<Vec<_>>()
    };
    Additions {
        groups: unless(profile.groups, filter.groups).map(names),
        collides_with: unless(profile.collides_with, filter.collides_with).map(names),
        ..Additions::default()
    }
}

fn add_to_filter(rules: &CollisionRules, filter: &mut CollisionFilter, additions: &Additions) -> Result<()> {
    for (mask, names) in
        [(&mut filter.groups, &additions.groups), (&mut filter.collides_with, &additions.collides_with)]
    {
        if let Some(names) = names {
            let bits = |name: &str| if name == LATER_GROUPS { Ok(later_groups(rules)) } else { rules.group(name) };
            *mask = names.iter().try_fold(0, |mask, name| bits(name).map(|bits| mask | bits))?;
        }
    }
    Ok(())
}

/// For a scene or layer whose ID may not be its name.
pub(super) fn of_name(id: &str, name: Option<&str>) -> Additions {
    let (unnamed, name) = (name.is_none().then_some(true), name.filter(|&name| name != id).map(String::from));
    Additions { name, unnamed, ..Additions::default() }
}

fn share(key: &str, value: Option<f64>, usual: f64) -> Result<f64> {
    let value = value.unwrap_or(usual);
    (0.0..=1.0)
        .contains(&value)
        .then_some(value)
        .ok_or_else(|| format!("Additions.{key}: expected 0 to 1, found {value}"))
}

fn tint_of(additions: &Additions) -> Result<Color> {
    let Some(tint) = &additions.tint else { return Ok(Color::WHITE) };
    Color::parse(tint).ok_or_else(|| format!("Additions.Tint: expected #rrggbb or #rrggbbaa, found '{tint}'"))
}

impl World {
    pub(super) fn rules_on(&self, layer: LayerId) -> &CollisionRules {
        &self.scenes[self.layers[layer].scene].rules
    }

    pub(super) fn add_name(&mut self, object: Object, additions: &Additions) {
        if additions.name.is_some() || additions.unnamed == Some(true) {
            self.set_name(object, additions.name.as_deref());
        }
    }

    pub(super) fn layer_additions(&self, id: LayerId, key: &str) -> Additions {
        let layer = &self.layers[id];
        let Additions { groups, collides_with, .. } = of_filter(self.rules_on(id), layer.tile_filter);
        let (opacity, parallax_y) = (unless(1.0, layer.opacity), unless(layer.parallax.x, layer.parallax.y));
        let ambient_light = unless(Color::WHITE, layer.ambient_light).map(|light| light.to_string());
        let exact = layer.exact.as_ref().map(|_| true);
        let blend = layer.exact.as_ref().and_then(|exact| unless(LayerBlend::Normal, exact.blend));
        let blend = blend.map(|blend| blend.name().to_owned());
        Additions {
            groups,
            collides_with,
            opacity,
            parallax_y,
            ambient_light,
            exact,
            blend,
            ..of_name(key, layer.name.as_deref())
        }
    }

    pub(super) fn add_to_layer(&mut self, id: LayerId, additions: &Additions) -> Result<()> {
        self.add_name(id.into(), additions);
        let layer = &mut self.layers[id];
        layer.opacity = share("Opacity", additions.opacity, layer.opacity)?;
        layer.parallax.y = additions.parallax_y.unwrap_or(layer.parallax.y);
        if additions.exact == Some(true) {
            let blend = additions.blend.as_deref().map_or(Ok(LayerBlend::Normal), LayerBlend::from_name)?;
            layer.exact.get_or_insert_default().blend = blend;
        }
        if let Some(light) = &additions.ambient_light {
            let wrong = || format!("Additions.AmbientLight: expected #rrggbb, found '{light}'");
            layer.ambient_light = Color::parse(light).ok_or_else(wrong)?;
        }
        add_to_filter(&self.scenes[layer.scene].rules, &mut layer.tile_filter, additions)
    }

    pub(super) fn piece_additions(&self, piece: Piece) -> Additions {
        let (figure, animator) = (self.figure(piece), self.animator(piece));
        let (collider, frame) = (&figure.collider, figure.frame.map(|frame| &self.library[frame]));
        // A playing animation shows its own frame, and by-frame collision takes the frame's values.
        let is_frame_overruled = animator.is_some_and(|animator| {
            let shown = self.library[animator.animation].frames.get(animator.index as usize);
            (animator.playing || animator.index != 0) && shown.map(|&(frame, _)| frame) != figure.frame
        });
        let is_collision_overruled = frame.is_some_and(|frame| {
            (collider.kind_by_frame && collider.kind != frame.collision)
                || (collider.insets_by_frame && collider.insets != frame.insets)
        });
        let rules = self.rules_on(self.layer_of(piece));
        Additions {
            z_order: unless(0, figure.z).filter(|_| matches!(piece, Piece::Tile(_))),
            immovable: unless(false, collider.immovable),
            one_way: unless(false, collider.one_way),
            animation_frame: animator.and_then(|animator| unless(0, animator.index)),
            animation_paused: unless(false, figure.animation_paused),
            exact: unless(false, is_frame_overruled || is_collision_overruled),
            ..collider.filter.map(|filter| of_filter(rules, filter)).unwrap_or_default()
        }
    }

    pub(super) fn add_to_piece(
        &mut self,
        piece: Piece,
        (frame, collider): (Option<&FrameRef>, &ColliderDef),
        additions: &Additions,
    ) -> Result<()> {
        if let (Some(index), Some(animator)) = (additions.animation_frame, self.animator(piece)) {
            // The animation may have been replaced by a shorter one.
            let last = self.library[animator.animation].frames.len() as u32 - 1;
            self.seek_animation(piece, index.min(last));
        }
        let mut figure = *self.figure(piece);
        if additions.exact == Some(true) {
            figure.frame = frame.map(|frame| self.library.referenced_frame(frame)).transpose()?;
            figure.collider.set_kind(collider.collision);
            figure.collider.set_insets(collider.insets);
        }
        if additions.groups.is_some() || additions.collides_with.is_some() {
            let filter = figure.collider.filter.insert(self.collision_filter(piece));
            add_to_filter(self.rules_on(self.layer_of(piece)), filter, additions)?;
        }
        figure.z = additions.z_order.filter(|_| matches!(piece, Piece::Tile(_))).unwrap_or(figure.z);
        figure.animation_paused = additions.animation_paused.unwrap_or_default();
        figure.collider.immovable = additions.immovable.unwrap_or_default();
        figure.collider.one_way = additions.one_way.unwrap_or_default();
        self.edit_figure(piece, |old, _| *old = figure);
        Ok(())
    }

    pub(super) fn tile_additions(&self, id: TileId) -> Additions {
        let shade = self.tile(id).shade;
        Additions {
            opacity: unless(1.0, shade.opacity()),
            tint: unless(Color::WHITE, shade.tint).map(|tint| tint.to_string()),
            ..self.piece_additions(Piece::Tile(id))
        }
    }

    pub(super) fn add_shade(&mut self, id: TileId, additions: &Additions) -> Result<()> {
        let shade = Shade::new(tint_of(additions)?, share("Opacity", additions.opacity, 1.0)?);
        self.edit_tile(id, |tile, _| tile.shade = shade);
        Ok(())
    }

    pub(super) fn sprite_additions(&self, id: SpriteId) -> Additions {
        let (sprite, shared) = (&self.sprites[id], self.piece_additions(Piece::Sprite(id)));
        let blend = BLENDS[1..].iter().find(|&&(_, blend)| blend == sprite.blend);
        Additions {
            flip_x: unless(false, sprite.flip_x),
            flip_y: unless(false, sprite.flip_y),
            opacity: unless(1.0, sprite.opacity),
            tint: unless(Color::WHITE, sprite.tint).map(|tint| tint.to_string()),
            blend: blend.map(|&(name, _)| name.to_owned()),
            bounce: unless(0.0, sprite.bounce),
            exact: shared.exact.or(unless(false, sprite.size == glam::IVec2::ZERO)),
            ..shared
        }
    }

    pub(super) fn add_to_sprite(&mut self, id: SpriteId, def: &SpriteDef) -> Result<()> {
        let Some(additions) = def.extra.additions()? else { return Ok(()) };
        self.add_to_piece(Piece::Sprite(id), (def.frame.as_ref(), &def.collider), &additions)?;
        self.add_name(id.into(), &additions);
        let sprite = &mut self.sprites[id];
        (sprite.flip_x, sprite.flip_y) = (additions.flip_x.unwrap_or_default(), additions.flip_y.unwrap_or_default());
        sprite.opacity = share("Opacity", additions.opacity, 1.0)?;
        sprite.bounce = share("Bounce", additions.bounce, 0.0)?;
        sprite.tint = tint_of(&additions)?;
        if let Some(name) = &additions.blend {
            let found = BLENDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
            sprite.blend = found.ok_or_else(|| unknown_name("blend mode", name, BLENDS.map(|(known, _)| known)))?.1;
        }
        if additions.exact == Some(true) {
            sprite.size = def.size.into();
        }
        self.add_internals_to_sprite(id, &def.extra.internal_additions()?)
    }
}
