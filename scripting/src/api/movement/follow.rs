//! Following, and what can be followed.

use super::Positive;
use crate::bind::easing::{GivenEasing, call_easing};
use crate::bind::{Call, Class, FromLua, Options, expected};
use crate::vm::{Kind, Result, Value};
use glam::DVec2;
use gondwana_runtime::{Follow, FollowPace, FollowTarget, Mover, Object};

/// What a mover or a camera follows.
#[derive(Clone, Copy)]
pub(in crate::api) enum Target<'a> {
    Object(Object),
    /// Gives world pixels.
    Function(Value<'a>),
}

impl<'a> FromLua<'a> for Target<'a> {
    fn from_lua(value: Value<'a>) -> Result<Self> {
        match Class::of(value).map(|_| Object::from_lua(value)).transpose()? {
            Some(object @ (Object::Sprite(_) | Object::Composite(_) | Object::Drawing(_))) => Ok(Self::Object(object)),
            _ if value.kind() == Kind::Function => Ok(Self::Function(value)),
            _ => Err(expected("a sprite, a composite, a drawing or a function", value)),
        }
    }
}

impl Target<'_> {
    pub(in crate::api) fn in_world(self) -> FollowTarget {
        match self {
            Self::Object(object) => FollowTarget::Object(object),
            Self::Function(_) => FollowTarget::Point(None),
        }
    }
}

fn pace(call: Call, options: &Options) -> Result<FollowPace> {
    match (options.get("speed")?, options.get("duration")?) {
        (Some(_), Some(_)) => Err("give a 'duration' or a 'speed', not both".into()),
        (None, Some(Positive(duration))) => {
            let t = FollowPace::time_share(duration);
            Ok(FollowPace::Eased(
                match options.or("easing", GivenEasing::default())? {
                    GivenEasing::Named(easing) => easing.apply(t),
                    GivenEasing::Function(function, _) => call_easing(call.push(&function), t, None)?,
                }
                .clamp(0.0, 1.0),
            ))
        }
        _ if options.has("easing") => Err("'easing' needs a 'duration'".into()),
        (Some(Positive(speed)), None) => Ok(FollowPace::Speed(speed)),
        (None, None) => Ok(FollowPace::Hard),
    }
}

pub(in crate::api) fn follow(call: Call, _: Mover) -> Result<usize> {
    let options = call.options(2, &["speed", "duration", "easing", "snap", "offset", "pixel_offset"])?;
    let (snap, offset) = (options.or("snap", 0.0_f64)?.max(0.0), options.or("offset", DVec2::ZERO)?);
    let (pixel_offset, pace) = (options.or("pixel_offset", DVec2::ZERO)?, pace(call, &options)?);
    // Read last, since an easing function has just run and may have done anything.
    let (mover, target) = (Mover::from_lua(call.lua.arg(1))?, call.arg::<Target>(1)?);
    let id = call.world().follow(mover, Follow { target: target.in_world(), pace, snap, offset, pixel_offset })?;
    if let Target::Function(function) = target {
        call.game.suppliers.add_target(mover, id, function);
    }
    Ok(0)
}
