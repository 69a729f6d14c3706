//! What any drawing has: fades, a reveal and a clip.

use crate::api::effects::Way;
use crate::api::{fades, share};
use crate::bind::{Builder, Call, FromLua};
use crate::schedule::timeline::return_change;
use crate::vm::{Result, Value};
use gondwana_formats::{Named, unknown_name};
use gondwana_runtime::internal::Change;
use gondwana_runtime::{Area, DrawingId, RevealDirection, Transition, Travel};

pub(super) fn add_members(drawing: &mut Builder<DrawingId>) {
    drawing.with(fades::add_members);
    add_hiding(drawing);
    add_revealing(drawing);
    let set_clip = |call: Call, id: DrawingId, clip: Option<Area>| {
        call.world().drawings[id].effects_mut().clip = clip;
        Ok(())
    };
    drawing
        .method("clip", |call, id| call.world().drawings[id].effects().clip.map_or(Ok(0), |clip| call.returns(clip)));
    drawing.method("set_clip", move |call, id| {
        set_clip(call, id, (call.arg_count() > 0).then(|| call.area(1)).transpose()?).map(|()| 0)
    });
    drawing.option("clip", set_clip);
}

fn add_hiding(drawing: &mut Builder<DrawingId>) {
    drawing.property(
        "hide_when_transparent",
        |call, id| call.world().drawings[id].effects().hide_when_transparent,
        |call, id, hides| {
            let drawing = &mut call.world().drawings[id];
            drawing.effects_mut().hide_when_transparent = hides;
            drawing.visible &= !hides || drawing.opacity > 0.0;
            Ok(())
        },
    );
}

/// A reveal's direction, which also goes by the names that a wipe's has.
struct Growth(RevealDirection);

impl FromLua<'_> for Growth {
    fn from_lua(value: Value) -> Result<Self> {
        let (name, way) = (<&str>::from_lua(value)?, Way::from_lua(value).ok());
        let directions = RevealDirection::ALL.iter().copied();
        let found = way.and_then(|Way(travel)| directions.clone().find(|&direction| Travel::from(direction) == travel));
        let names = directions.flat_map(|direction| [direction.name(), Travel::from(direction).name()]);
        found.map(Self).ok_or_else(|| unknown_name(RevealDirection::WHAT, name, names).into())
    }
}

fn add_revealing(drawing: &mut Builder<DrawingId>) {
    drawing.events(&["reveal_complete"]);
    drawing.property(
        "reveal",
        |call, id| call.world().drawings[id].effects().reveal,
        |call, id, reveal| {
            call.world().cancel_change(Change::Drawing(id, Transition::Reveal));
            call.world().drawings[id].effects_mut().reveal = share(reveal);
            Ok(())
        },
    );
    drawing.property(
        "reveal_direction",
        |call, id| call.world().drawings[id].effects().reveal_direction,
        |call, id, Growth(direction)| {
            call.world().drawings[id].effects_mut().reveal_direction = direction;
            Ok(())
        },
    );
    drawing.method("reveal_to", |call, id| {
        let (to, ramp) = (share(call.arg(1)?), fades::ramp(call, 2)?);
        call.world().drawings[id].start_transition_along(Transition::Reveal, to, ramp);
        return_change(call, Change::Drawing(id, Transition::Reveal))
    });
    drawing.method("cancel_reveal", |call, id| {
        call.world().cancel_change(Change::Drawing(id, Transition::Reveal));
        Ok(0)
    });
}
