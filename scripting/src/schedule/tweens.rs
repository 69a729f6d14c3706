//! Tweens: numbers in a table or an object that glide to new values.

use super::stopwatch::Stopwatch;
use super::{BODY, Beat, JobId, Owner, Work, begin, end, is_alive, job_of, options_with};
use crate::bind::easing::{Ease, call_easing};
use crate::bind::{Call, Class, FromLua, Function, OUTCOME, Options, Seconds, expected};
use crate::vm::{Error, Kind, Result, Value};
use gondwana_runtime::{Digest, SpriteId};
use std::rc::Rc;

/// A list of each key followed by its target, which is kept as it was given so that an integer stays one.
const FIELDS: u8 = BODY + 1;
const CALLBACKS: u8 = BODY + 2;

/// What does not change while a tween runs.
struct Plan {
    duration: f64,
    easing: Ease,
    /// Each field's first and last value.
    spans: Vec<(f64, f64)>,
    /// The line that started it, since no line is running when it writes.
    place: Option<String>,
}

pub(super) struct Tween {
    plan: Rc<Plan>,
    elapsed: Stopwatch,
}

impl Tween {
    pub fn digest(&self, digest: &mut Digest) {
        digest.numbers([self.plan.duration, self.elapsed.seconds()]);
        self.plan.spans.iter().for_each(|&(from, to)| digest.numbers([from, to]));
    }
}

/// The first and last value of one field.
fn span(subject: Value, key: Value, target: Value) -> Result<(f64, f64)> {
    let refusal = |reason: &str| match key.to_text() {
        Ok(name) => Error::from(format!("cannot tween '{}': {reason}", String::from_utf8_lossy(name))),
        Err(error) => error,
    };
    let from = f64::from_lua(subject.index(key)?)
        .map_err(|error| refusal(&format!("as its present value, {}", error.message())))?;
    let to = f64::from_lua(target).map_err(|error| refusal(&format!("as its target, {}", error.message())))?;
    if Class::of(subject) == Some(Class::Widget) {
        subject.assign(key, from).map_err(|_| refusal("it is read-only"))?;
    } else if let Some(class) = Class::of(subject) {
        let written = subject.lua().table();
        written.set(key, true);
        Options::for_class(written, class, &[]).map_err(|_| refusal("it is read-only"))?;
    }
    Ok((from, to))
}

/// `gw.tween(subject, targets, options)`
pub(crate) fn start(call: Call<'_>) -> Result<Value<'_>> {
    let (subject, targets): (Value, Value) = call.args()?;
    if !matches!(subject.kind(), Kind::Table | Kind::Handle) {
        return Err(call.bad_argument(1, &expected("an object or a table", subject)));
    }
    if !targets.is_table() {
        return Err(call.bad_argument(2, &expected("a table of targets, as in { x = 10 }", targets)));
    }
    let options = options_with(call.arg(3)?, &["duration", "easing"])?;
    let (Seconds(duration), easing) = (options.get("duration")?, options.or("easing", Ease::default())?);
    let (fields, mut spans) = (call.lua.table(), Vec::new());
    targets.for_each(|key, target| {
        spans.push(span(subject, key, target)?);
        fields.set(2 * spans.len() - 1, key);
        fields.set(2 * spans.len(), target);
        Ok(())
    })?;
    let holder = Some(subject).filter(|subject| !subject.is_table()).map(Owner::from_lua).transpose()?;
    let plan = Rc::new(Plan { duration, easing, spans, place: call.lua.place() });
    let (_, handle) = begin(&options, Work::Tween(Tween { plan, elapsed: Stopwatch::default() }), subject, holder)?;
    handle.set_user_value(FIELDS, fields);
    Ok(handle)
}

/// Has `callback` called when the tween completes, or at once if it has.
pub(crate) fn on_complete(call: Call, tween: Value, Function(callback): Function) -> Result<()> {
    if job_of(tween).is_some_and(|id| is_alive(call, id)) {
        if tween.user_value(CALLBACKS).is_nil() {
            tween.set_user_value(CALLBACKS, call.lua.table());
        }
        let callbacks = tween.user_value(CALLBACKS);
        callbacks.set(callbacks.len() + 1, callback);
    } else if tween.user_value(OUTCOME).truthy() {
        callback.call(())?;
    }
    Ok(())
}

/// Advances every tween, in creation order. One that fails ends.
pub(crate) fn run(call: Call) -> Result<()> {
    let (count, beat) = (call.schedule().tweens.len(), Beat::now(call));
    for index in 0..count {
        let id = call.schedule().tweens[index];
        if is_alive(call, id)
            && let Some((plan, elapsed)) = advance(call, id, beat)
            && let Err(error) = call.scope(|call| show(call, id, &plan, elapsed))
        {
            return end(call, id, false).and(Err(error));
        }
    }
    Ok(())
}

fn advance(call: Call, id: JobId, beat: Beat) -> Option<(Rc<Plan>, Stopwatch)> {
    let job = &mut call.schedule().jobs[id];
    let dt = beat.of(job)?;
    let Work::Tween(tween) = &mut job.work else { return None };
    tween.elapsed.add(dt);
    Some((tween.plan.clone(), tween.elapsed))
}

impl Plan {
    fn fault(&self, message: &str) -> Error {
        match &self.place {
            Some(place) => format!("{place}: in the tween started here: {message}").into(),
            None => format!("in a tween: {message}").into(),
        }
    }

    fn eased(&self, call: Call, time: f64) -> Result<f64> {
        match &self.easing {
            Ease::Named(easing) => Ok(easing.apply(time)),
            Ease::Function(function, place) => call_easing(call.push(function), time, place.as_deref()),
        }
    }
}

fn show(call: Call, id: JobId, plan: &Plan, elapsed: Stopwatch) -> Result<()> {
    let tween = call.push(id);
    let (subject, fields) = (tween.user_value(BODY), tween.user_value(FIELDS));
    let is_over = elapsed.has_reached(plan.duration);
    let share = if is_over { 1.0 } else { plan.eased(call, elapsed.seconds() / plan.duration)? };
    let sprite = matches!(Class::of(subject), Some(Class::Sprite)).then(|| SpriteId::from_lua(subject).ok()).flatten();
    let start = sprite.map(|sprite| (sprite, call.world().sprites[sprite].position()));
    for (index, &(from, to)) in plan.spans.iter().enumerate() {
        let written = call.scope(|call| {
            let value = if is_over { fields.get(2 * index + 2) } else { call.push(from + (to - from) * share) };
            write(subject, fields.get(2 * index + 1), value)
        });
        // A table's own metamethod has a line of its own to blame.
        let has_place = |error: &Error| subject.is_table() && error.traceback().is_some();
        written.map_err(|error| if has_place(&error) { error } else { plan.fault(error.message()) })?;
    }
    if let Some((sprite, from)) = start {
        call.world().note_glide(sprite, from);
    }
    if !is_over {
        return Ok(());
    }
    let callbacks = tween.user_value(CALLBACKS);
    end(call, id, true)?;
    (1..=callbacks.len()).try_for_each(|index| call.scope(|_| callbacks.get(index).call(()).map(drop)))
}

/// A property that refuses a fraction, such as `animation_frame`, gets the nearest whole number.
fn write(subject: Value, key: Value, value: Value) -> Result<()> {
    subject.assign(key, value).or_else(|error| match value.as_number().filter(|number| number.fract() != 0.0) {
        Some(number) if !error.is_interruption() => subject.assign(key, number.round()),
        _ => Err(error),
    })
}
