//! The typewriter, and the handle of one run of it.

use super::{Count, edit, read};
use crate::api::movement::Positive;
use crate::bind::{Api, Builder, Call, Class, FromLua, Life, OUTCOME, Options, Seconds, Told, announce_end, expected};
use crate::schedule::timeline::cancel_later;
use crate::vm::{Kind, Lua, Result, Value};
use gondwana_runtime::{DrawingId, Object, Text, Typewriter};

const TEXT: u8 = OUTCOME + 1;

/// The seconds after a sentence and after a clause: true, false, or `{ sentence =, clause = }`.
struct Pauses([f64; 2]);

impl Default for Pauses {
    fn default() -> Self {
        Self([Typewriter::default().sentence_pause, Typewriter::default().clause_pause])
    }
}

impl FromLua<'_> for Pauses {
    fn from_lua(value: Value) -> Result<Self> {
        match value.kind() {
            Kind::Boolean if value.truthy() => Ok(Self::default()),
            Kind::Boolean => Ok(Self([0.0; 2])),
            Kind::Table => {
                let (options, Self([sentence, clause])) =
                    (Options::read(value, &["sentence", "clause"])?, Self::default());
                Ok(Self([options.or("sentence", Seconds(sentence))?.0, options.or("clause", Seconds(clause))?.0]))
            }
            _ => Err(expected("true, false or a table of seconds with any of sentence, clause", value)),
        }
    }
}

/// The handles of a text's runs whose end is not yet known, by number. They go when the text's own handle does.
fn open_runs(text: Value<'_>) -> Value<'_> {
    let by_text = text.lua().registry().get("typewriters");
    if by_text.get(text).is_nil() {
        by_text.set(text, text.lua().table());
    }
    by_text.get(text)
}

/// The handle of a run that has just ended, unless its end was known.
fn close(text: Value<'_>, run: u64) -> Option<Value<'_>> {
    let runs = open_runs(text);
    let handle = Some(runs.get(run as i64)).filter(|handle| !handle.is_nil())?;
    runs.set(run as i64, ());
    Some(handle)
}

fn running(call: Call, id: DrawingId) -> Option<u64> {
    read(call, id, Text::typewriter_run).flatten()
}

/// Makes a change that may cut a text's typewriter short.
pub(super) fn interrupting<R>(call: Call, id: DrawingId, change: impl FnOnce() -> R) -> R {
    let (before, result) = (running(call, id), change());
    if let Some(run) = before.filter(|_| running(call, id) != before) {
        call.scope(|call| {
            close(call.push(Object::from(id)), run).into_iter().for_each(|handle| cancel_later(call, handle))
        });
    }
    result
}

/// Cancels the runs of a text that has been removed.
pub(crate) fn cancel_typewriters(call: Call, id: DrawingId) -> Result<()> {
    if read(call, id, |_| ()).is_none() {
        return Ok(());
    }
    let runs = call.lua.registry().get("typewriters").get(call.push(Object::from(id)));
    if !runs.is_table() {
        return Ok(());
    }
    runs.for_each(|_, handle| {
        cancel_later(call, handle);
        Ok(())
    })
}

fn is_valid(call: Call, handle: Value) -> bool {
    handle.user_value(OUTCOME).is_nil() && call.game.api().is_valid(call, handle.user_value(TEXT))
}

fn cancel(call: Call, handle: Value) -> Result<()> {
    if !is_valid(call, handle) {
        return Ok(());
    }
    let (id, run) = (DrawingId::from_lua(handle.user_value(TEXT))?, Class::Typewriter.id_of(handle)?);
    if running(call, id) == Some(run) { interrupting(call, id, || edit(call, id, Text::stop_typing)) } else { Ok(()) }
}

pub(crate) fn declare(api: &mut Api, lua: Lua) {
    let (by_text, weak_keys) = (lua.table(), lua.table());
    weak_keys.set("__mode", "k");
    by_text.set_metatable(weak_keys);
    lua.registry().set("typewriters", by_text);
    api.declare(lua, Class::Typewriter, Life { is_valid, remove: cancel }, 2, |class| {
        class.ends(Class::Typewriter, Told::Event)
    });
}

fn typewrite(call: Call, id: DrawingId) -> Result<usize> {
    let options = call.options(1, &["characters_per_second", "words_per_second", "pauses", "from"])?;
    let by_words = options.has("words_per_second");
    if by_words && options.has("characters_per_second") {
        return Err("give either 'characters_per_second' or 'words_per_second'".into());
    }
    let rate_name = if by_words { "words_per_second" } else { "characters_per_second" };
    let Positive(rate) = options.or(rate_name, Positive(Typewriter::default().rate))?;
    let Pauses([sentence_pause, clause_pause]) = options.or("pauses", Pauses::default())?;
    let Count(from) = options.or("from", Count(0))?;
    let typewriter = Typewriter { rate, by_words, sentence_pause, clause_pause };
    let run = interrupting(call, id, || call.world().typewrite(id, typewriter, from));
    let (text, handle) = (call.push(Object::from(id)), call.new_handle(Class::Typewriter, run));
    handle.set_user_value(TEXT, text);
    open_runs(text).set(run as i64, handle);
    call.returns(handle)
}

pub(super) fn add_members(text: &mut Builder<DrawingId>) {
    text.events(&["revealed", "complete"]);
    text.method("typewrite", typewrite);
    text.getter("typing", |call, id| running(call, id).is_some());
    text.method("finish_typing", |call, id| {
        call.world().reveal_text(id, usize::MAX);
        Ok(0)
    });
    text.property(
        "revealed_count",
        |call, id| read(call, id, Text::revealed_count),
        |call, id, Count(count)| {
            call.world().reveal_text(id, count);
            Ok(())
        },
    );
}

/// Fills in the table of `revealed`.
pub(crate) fn describe_revealed(call: Call, text: Value, bytes: usize, count: usize, event: Value) {
    let so_far = DrawingId::from_lua(text).ok().and_then(|id| read(call, id, |it| it.first_bytes(bytes).to_owned()));
    event.set("text", so_far);
    event.set("count", count);
}

/// Delivers a run's end: to its handle, to the text's listeners through `notify`, then to its own.
pub(crate) fn finish_typewriter(call: Call, text: Object, run: u64, notify: impl FnOnce() -> Result<()>) -> Result<()> {
    let is_known = call.world().removal_state(text).is_some();
    let handle = is_known.then(|| close(call.push(text), run)).flatten();
    handle.into_iter().for_each(|handle| handle.set_user_value(OUTCOME, true));
    notify()?;
    handle.map_or(Ok(()), announce_end)
}
