//! The collision settings of sprites and tiles, and a scene's groups and profiles.

use crate::bind::{Builder, Call, FromLua, List, ToLua, Whole, expected};
use crate::vm::{Lua, Result, Value};
use gondwana_formats::{CollisionType, Edges};
use gondwana_runtime::internal::ShapeChoice;
use gondwana_runtime::{CollisionFilter, CollisionRules, Figure, Piece, SceneId, World};

/// A list of group names, one name, or `"all"`.
pub(super) enum Groups {
    All,
    Named(Vec<String>),
}

impl FromLua<'_> for Groups {
    fn from_lua(value: Value) -> Result<Self> {
        match value.as_str() {
            Some("all") => Ok(Self::All),
            Some(name) => Ok(Self::Named(vec![name.to_owned()])),
            None => Vec::from_lua(value).map(Self::Named),
        }
    }
}

impl Groups {
    pub fn mask(&self, rules: &CollisionRules) -> Result<u32> {
        match self {
            Self::All => Ok(u32::MAX),
            Self::Named(names) => names.iter().try_fold(0, |mask, name| Ok(mask | rules.group(name)?)),
        }
    }
}

impl FromLua<'_> for ShapeChoice {
    fn from_lua(value: Value) -> Result<Self> {
        match value.as_str() {
            Some(name) => Ok(Self::named(name)?),
            None if value.is_table() => {
                Ok(Self::polygon(Vec::from_lua(value)?.into_iter().map(|Corner(at)| at).collect())?)
            }
            None => Err(expected("a shape's name, or a list of { x, y }", value)),
        }
    }
}

impl ToLua for ShapeChoice {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        match self {
            Self::Named(shape) => shape.name().to_lua(lua),
            Self::Outline(def) if def.drawn_at.is_none() => {
                List(def.points().map(|at| List(at.map(Whole)))).to_lua(lua)
            }
            Self::Outline(_) | Self::OfFrame => Self::OF_FRAME.to_lua(lua),
        }
    }
}

/// `{ x, y }`, or `{ x = x, y = y }` as a map's objects have them.
struct Corner([f64; 2]);

impl FromLua<'_> for Corner {
    fn from_lua(value: Value) -> Result<Self> {
        match value.is_table() && value.len() == 0 && !value.get("x").is_nil() {
            true => Ok(Self([f64::from_lua(value.get("x"))?, f64::from_lua(value.get("y"))?])),
            false => FromLua::from_lua(value).map(Self),
        }
    }
}

fn rules_of(world: &World, piece: Piece) -> &CollisionRules {
    &world.scenes[world.layers[world.layer_of(piece)].scene()].rules
}

fn change_filter(
    call: Call,
    piece: Piece,
    change: impl FnOnce(&mut CollisionFilter, &CollisionRules) -> Result<()>,
) -> Result<()> {
    let mut world = call.world();
    let mut filter = world.collision_filter(piece);
    change(&mut filter, rules_of(&world, piece))?;
    world.edit_figure(piece, |figure, _| figure.collider.filter = Some(filter));
    Ok(())
}

fn set_insets(call: Call, piece: Piece, insets: Edges) -> Result<()> {
    call.world().edit_figure(piece, |figure, _| figure.collider.set_insets(insets));
    Ok(())
}

pub(super) fn add_members(class: &mut Builder<Piece>) {
    class.events(super::collisions::EVENTS);
    class.figure_property(
        "collision",
        |figure| figure.collider.kind(),
        |figure, kind, _| figure.collider.set_kind(kind),
    );
    let profile = |call: Call, piece| {
        let world = call.world();
        rules_of(&world, piece).profile_name(world.collision_filter(piece)).to_owned()
    };
    class.property("profile", profile, |call, piece, name: String| {
        change_filter(call, piece, |filter, rules| Ok(rules.profile(&name).map(|profile| *filter = profile)?))
    });
    add_mask(class, "groups", |filter| &mut filter.groups);
    add_mask(class, "collides_with", |filter| &mut filter.collides_with);

    class.method("insets", |call, piece| call.returns(call.world().figure(piece).collider.insets()));
    class.method("set_insets", |call, piece| match call.arg_count() {
        0 | 1 => set_insets(call, piece, call.arg(1)?).map(|()| 0),
        _ => Err("set_insets takes one table, as in set_insets{ left = 2, top = 4, right = 2, bottom = 0 }".into()),
    });
    class.option("insets", set_insets);
    class.figure_property("insets_by_frame", |figure| figure.collider.insets_by_frame(), Figure::set_insets_by_frame);
    class.figure_property(
        "collision_by_frame",
        |figure| figure.collider.kind_by_frame(),
        Figure::set_collision_by_frame,
    );
    class.figure_property(
        "immovable",
        |figure| figure.collider.immovable,
        |figure, on, _| figure.collider.immovable = on,
    );
    class.figure_property("one_way", |figure| figure.collider.one_way, |figure, on, _| figure.collider.one_way = on);
    class.figure_property(
        "ladder",
        |figure| figure.collider.is_ladder,
        |figure, on, _| {
            figure.collider.is_ladder = on;
            if on && figure.collider.kind() == CollisionType::None {
                figure.collider.set_kind(CollisionType::Trigger);
            }
        },
    );
    class.property(
        "shape",
        |call, piece| call.world().shape(piece),
        |call, piece, shape| Ok(call.world().set_shape(piece, &shape)?),
    );
    class.method("body_rect", |call, piece| call.returns(call.world().body_rect(piece)));
    class.method("collision_rect", |call, piece| call.returns(call.world().collision_rect(piece)));
}

fn add_mask(class: &mut Builder<Piece>, name: &'static str, mask: fn(&mut CollisionFilter) -> &mut u32) {
    let names = move |call: Call, piece| {
        let world = call.world();
        List(
            rules_of(&world, piece)
                .group_names(*mask(&mut world.collision_filter(piece)))
                .map(String::from)
                .collect::<Vec<_>>(),
        )
    };
    class.property(name, names, move |call, piece, groups: Groups| {
        change_filter(call, piece, |filter, rules| groups.mask(rules).map(|bits| *mask(filter) = bits))
    });
}

pub(super) fn add_rules(scene: &mut Builder<SceneId>) {
    scene.method("define_group", |call, id| call.returns(call.world().scenes[id].rules.define_group(call.arg(1)?)?));
    scene.method("define_profile", |call, id| {
        let options = call.options(1, &["name", "group", "collides_with"])?;
        let (name, group) = (options.get("name")?, options.get("group")?);
        let collides_with = options.or("collides_with", Groups::Named(Vec::new()))?;
        let rules = &mut call.world().scenes[id].rules;
        rules.define_profile(name, rules.group(group)?, collides_with.mask(rules)?)?;
        Ok(0)
    });
}
