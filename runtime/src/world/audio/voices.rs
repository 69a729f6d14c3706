//! Voices, which are the plays of sounds, and the buses that they go through.

use super::Audio;
use crate::assets::sounds::clip::Playable;
use crate::assets::sounds::limits;
use crate::base::ramp::{Glide, Ramp, RampCurve};
use crate::mixer::Progress;
use crate::world::timeline::{Change, Timeline};
use crate::{Cue, Digest, Id, Playback, Result, SoundId, TIME_SLACK, World};
use std::f64::consts::FRAC_PI_4;

pub type VoiceId = Id<Voice>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BusId(pub u32);

impl BusId {
    /// Every voice goes through it, after its own bus.
    pub const MASTER: Self = Self(0);
}

#[derive(Clone)]
pub struct Bus {
    pub name: String,
    pub volume: f64,
    pub muted: bool,
    pub paused: bool,
}

#[derive(Clone)]
pub(super) struct Buses(Vec<Bus>);

impl Bus {
    fn new(name: &str) -> Self {
        Self { name: name.into(), volume: 1.0, muted: false, paused: false }
    }
}

impl Default for Buses {
    fn default() -> Self {
        Self(vec![Bus::new("master")])
    }
}

impl Buses {
    fn chain(&self, id: BusId) -> impl Iterator<Item = &Bus> {
        std::iter::once(&self.0[0]).chain((id != BusId::MASTER).then(|| &self.0[id.0 as usize]))
    }

    fn holds(&self, voice: &Voice) -> bool {
        voice.paused || self.chain(voice.bus).any(|bus| bus.paused)
    }
}

#[derive(Clone)]
struct Fade {
    glide: Glide,
    /// Counted whole, so that its time gathers no rounding errors.
    ticks: f64,
    then_stop: bool,
}

#[derive(Clone)]
pub struct Voice {
    pub sound: SoundId,
    pub bus: BusId,
    pub playback: Playback,
    pub paused: bool,
    pub(crate) source: Playable,
    /// Names one unbroken stretch of playing, so a seek begins another.
    pub(super) take: u64,
    time: f64,
    /// The time is this and whole ticks, times the speed, so that it gathers no rounding errors.
    origin: f64,
    ticks: f64,
    fade: Option<Fade>,
    has_faded_out: bool,
}

impl Voice {
    /// Seconds into the sound.
    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn duration(&self) -> f64 {
        self.source.clip.duration()
    }

    /// Takes the place of any fade that is under way.
    pub fn fade(&mut self, to: f64, seconds: f64, then_stop: bool) {
        self.fade_along(to, Ramp::new(seconds, RampCurve::Even), then_stop);
    }

    #[doc(hidden)]
    pub fn fade_along(&mut self, to: f64, ramp: Ramp, then_stop: bool) {
        let glide = Glide { from: self.playback.volume, to, ramp };
        (self.fade, self.has_faded_out) = (Some(Fade { glide, ticks: 0.0, then_stop }), false);
        self.show_fade();
    }

    pub(crate) fn is_fading(&self) -> bool {
        self.fade.is_some()
    }

    pub fn cancel_fade(&mut self) {
        (self.fade, self.has_faded_out) = (None, false);
    }

    fn show_fade(&mut self) {
        let Some(Fade { glide: Glide { from, to, ramp }, then_stop, .. }) = &self.fade else { return };
        self.playback.volume = ramp.between(*from, *to).clamp(0.0, 1.0);
        if ramp.is_over() {
            (self.has_faded_out, self.fade) = (*then_stop, None);
        }
    }

    fn place(&mut self, time: f64) {
        (self.time, self.origin, self.ticks) = (time, time, 0.0);
    }

    fn is_at_end(&self) -> bool {
        self.time + TIME_SLACK >= self.duration()
    }

    fn advance(&mut self, tick_rate: f64) {
        self.ticks += self.playback.speed;
        self.time = self.origin + self.ticks / tick_rate;
        if self.is_at_end() {
            let wrapped = ((self.time - self.duration()).max(0.0)) % self.duration();
            self.place(if self.playback.looping { wrapped } else { self.duration() });
        }
    }
}

impl Audio {
    /// The bus of this name, made on first use.
    pub fn bus_named(&mut self, name: &str) -> Result<BusId> {
        let buses = &mut self.buses.0;
        let place = buses.iter().position(|bus| bus.name == name).unwrap_or(buses.len());
        if place == limits::BUSES {
            return Err(format!("past the limit of {} buses", limits::BUSES));
        }
        if place == buses.len() {
            buses.push(Bus::new(name));
        }
        Ok(BusId(place as u32))
    }

    pub fn bus(&mut self, id: BusId) -> &mut Bus {
        &mut self.buses.0[id.0 as usize]
    }

    pub fn voice(&mut self, id: VoiceId) -> Option<&mut Voice> {
        self.voices.get_mut(id)
    }

    /// In an order that repeats from run to run.
    pub fn voices(&self) -> impl Iterator<Item = (VoiceId, &Voice)> {
        self.voices.iter()
    }

    /// Whether its time is passing: it has not ended, and neither it nor a bus of its is paused.
    pub fn is_playing(&self, id: VoiceId) -> bool {
        self.voices.get(id).is_some_and(|voice| !self.buses.holds(voice))
    }

    /// `seconds` is brought within the sound.
    pub fn seek(&mut self, id: VoiceId, seconds: f64) {
        let Some(voice) = self.voices.get_mut(id) else { return };
        self.last_take += 1;
        voice.take = self.last_take;
        voice.place(seconds.clamp(0.0, voice.duration()));
    }

    /// Whether a voice is due to end, and if so, whether that is because it has completed.
    pub fn due_ending(&self, id: VoiceId) -> Option<bool> {
        let voice = self.voices.get(id)?;
        let is_complete = voice.is_at_end() && !voice.playback.looping && !self.buses.holds(voice);
        (is_complete || voice.has_faded_out).then_some(is_complete)
    }

    /// Ends a voice, and gives it as it was.
    pub fn end(&mut self, id: VoiceId, is_complete: bool) -> Option<Voice> {
        let voice = self.voices.remove(id)?;
        if is_complete {
            self.completed.push(Cue { progress: Progress::Complete, ..self.cue(&voice) });
        }
        Some(voice)
    }

    /// Keeps to the limit by ending what will be missed least: the voice nearest its end, or else the newest loop.
    fn make_room(&mut self) -> Option<(VoiceId, Voice)> {
        if self.voices.count() < limits::VOICES {
            return None;
        }
        let worth = |voice: &Voice| match voice.playback.looping || self.buses.holds(voice) {
            true => (true, u64::MAX - voice.take),
            // The bits of a number that is not negative sort as it does.
            false => (false, ((voice.duration() - voice.time) / voice.playback.speed).to_bits()),
        };
        let (id, _) = self.voices.iter().min_by_key(|&(_, voice)| worth(voice))?;
        Some((id, self.voices.remove(id)?))
    }

    pub(crate) fn advance(&mut self, tick_rate: f64, timeline: &mut Timeline) {
        self.completed.clear();
        for (id, voice) in self.voices.iter_mut() {
            if !self.buses.holds(voice) {
                voice.advance(tick_rate);
            }
            if let Some(fade) = &mut voice.fade {
                fade.ticks += 1.0;
                fade.glide.ramp.elapsed = fade.ticks / tick_rate;
                voice.show_fade();
                if !voice.is_fading() {
                    timeline.end(Change::VoiceFade(id), true);
                }
            }
        }
    }

    fn cue(&self, voice: &Voice) -> Cue {
        let Playback { volume, pan, speed, looping } = voice.playback;
        let buses = self.buses.chain(voice.bus).map(|bus| if bus.muted { 0.0 } else { bus.volume });
        let volume = volume * buses.product::<f64>();
        // The cosine of an angle is the sine of its complement, which is exactly 0 at the far side.
        let gains = [1.0 - pan, 1.0 + pan].map(|side| (volume * libm::sin(side * FRAC_PI_4)) as f32);
        let progress = if self.buses.holds(voice) { Progress::Paused } else { Progress::Playing };
        Cue { take: voice.take, source: voice.source.clone(), time: voice.time, gains, speed, looping, progress }
    }

    /// All that should be heard from now on.
    pub fn cues(&self) -> Vec<Cue> {
        self.voices.iter().map(|(_, voice)| self.cue(voice)).chain(self.completed.iter().cloned()).collect()
    }

    /// Adds nothing for a game that has no sound.
    pub(crate) fn digest(&self, digest: &mut Digest) {
        for bus in self.buses.0.iter().filter(|bus| bus.volume != 1.0 || bus.muted || bus.paused) {
            digest.add((&bus.name, bus.volume.to_bits(), bus.muted, bus.paused));
        }
        for (_, voice) in self.voices.iter() {
            let Playback { volume, pan, speed, looping } = voice.playback;
            digest.add((voice.sound.0, &self.buses.0[voice.bus.0 as usize].name, looping, voice.paused));
            digest.numbers([volume, pan, speed, voice.time]);
            if let Some(fade) = &voice.fade {
                digest.add(fade.then_stop);
                digest.numbers([fade.glide.to, fade.glide.ramp.duration, fade.ticks]);
                digest.add(&fade.glide.ramp.curve);
            }
        }
    }
}

impl World {
    /// Starts a voice, which goes through the bus of that name. Also gives any that was ended to make room for it.
    pub fn play_sound(
        &mut self,
        sound: SoundId,
        playback: Playback,
        bus: &str,
    ) -> Result<(VoiceId, Option<(VoiceId, Voice)>)> {
        let audio = &mut self.audio;
        let source = audio.bank.source(sound, self.library.catalog.files())?;
        let bus = audio.bus_named(bus)?;
        let ousted = audio.make_room();
        audio.last_take += 1;
        let voice = Voice {
            sound,
            bus,
            playback,
            paused: false,
            source,
            take: audio.last_take,
            time: 0.0,
            origin: 0.0,
            ticks: 0.0,
            fade: None,
            has_faded_out: false,
        };
        Ok((audio.voices.insert(voice), ousted))
    }
}
