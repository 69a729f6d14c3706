//! The sound thread. It opens the device, starts decoders, and looks for another device if this one goes.
//!
//! The device's own thread pulls samples from the mixer, at its own pace.

use super::speaker::Request;
use crate::desktop::messages::report;
use gondwana_runtime::Mixer;
use rodio::cpal::BufferSize;
use rodio::{ChannelCount, CpalError, CpalErrorKind, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

/// About 21 ms: room for a busy machine, and for a long loop's decoder to start again.
const BUFFER_FRAMES: u32 = 1024;
const BLOCK_FRAMES: usize = 128;
const RETRY: Duration = Duration::from_secs(2);
/// Long enough for the last ramp to pass through the device's buffers.
const DRAIN: Duration = Duration::from_millis(70);

struct Device {
    mixer: Arc<Mutex<Mixer>>,
    is_lost: Arc<AtomicBool>,
    sink: MixerDeviceSink,
}

/// The mixer, as rodio takes it.
struct Feed {
    mixer: Arc<Mutex<Mixer>>,
    rate: SampleRate,
    /// rodio would give a mono device the left channel alone.
    is_mono: bool,
    block: [[f32; 2]; BLOCK_FRAMES],
    next: usize,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == 0 {
            self.mixer.lock().unwrap_or_else(PoisonError::into_inner).render(&mut self.block);
            if self.is_mono {
                self.block.iter_mut().for_each(|frame| *frame = [(frame[0] + frame[1]) / 2.0; 2]);
            }
        }
        let sample = self.block.as_flattened()[self.next];
        self.next = (self.next + 1) % (2 * BLOCK_FRAMES);
        Some(sample)
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

impl Device {
    fn open() -> Option<Self> {
        let is_lost = Arc::new(AtomicBool::new(false));
        let noticed = is_lost.clone();
        let on_error = move |error: CpalError| {
            use CpalErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
            noticed.fetch_or(!matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied), Ordering::Relaxed);
        };
        let builder = DeviceSinkBuilder::from_default_device().ok()?.with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES));
        let mut sink = builder.with_error_callback(on_error).open_sink_or_fallback().ok()?;
        sink.log_on_drop(false);
        let (rate, is_mono) = (sink.config().sample_rate(), sink.config().channel_count().get() == 1);
        let mixer = Arc::new(Mutex::new(Mixer::new(rate.get())));
        sink.mixer().add(Feed { mixer: mixer.clone(), rate, is_mono, block: [[0.0; 2]; BLOCK_FRAMES], next: 0 });
        Some(Self { mixer, is_lost, sink })
    }

    fn silence(&self) {
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner).silence();
    }
}

/// Returns when the game's side has gone.
pub(super) fn serve(requests: Receiver<Request>) {
    let warning = Once::new();
    let warn = |what: &str| warning.call_once(|| report(format_args!("warning: {what}; the game goes on in silence")));
    if let Err(reason) = prepare_system() {
        return warn(&reason);
    }
    let (mut device, mut tried, mut silences) = (Device::open(), Instant::now(), 0);
    if device.is_none() {
        warn("no sound device could be opened");
    }
    loop {
        let request = requests.recv_timeout(RETRY / 8);
        if device.take_if(|device| device.is_lost.load(Ordering::Relaxed)).is_some() {
            // Windows reports a change of the default device in the same way.
            if cfg!(windows) && tried.elapsed() > RETRY {
                (device, tried) = (Device::open(), Instant::now());
            }
            if device.is_none() {
                warn("the sound device has gone");
            }
        }
        match (request, &device) {
            (Err(RecvTimeoutError::Disconnected), _) => break,
            (Ok((cues, count)), Some(device)) => {
                if std::mem::replace(&mut silences, count) != count {
                    device.silence();
                }
                Mixer::follow_shared(&device.mixer, &cues);
            }
            (_, None) if tried.elapsed() > RETRY => (device, tried) = (Device::open(), Instant::now()),
            _ => {}
        }
    }
    if let Some(device) = device {
        device.silence();
        std::thread::sleep(DRAIN);
    }
}

pub fn describe_speaker() -> String {
    let device = prepare_system().and_then(|()| Device::open().ok_or("no device could be opened".into()));
    device.map_or_else(
        |reason| format!("none: {reason}"),
        |Device { sink, .. }| {
            format!("{} Hz, channels: {}", sink.config().sample_rate(), sink.config().channel_count())
        },
    )
}

#[cfg(not(target_os = "linux"))]
fn prepare_system() -> Result<(), String> {
    Ok(())
}

/// Opens ALSA, and keeps it from printing a dozen lines of its own for a missing device.
#[cfg(target_os = "linux")]
fn prepare_system() -> Result<(), String> {
    crate::desktop::late_libraries::open_alsa()?;
    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: extern "C" fn()) -> std::ffi::c_int;
    }
    extern "C" fn ignore() {}
    // SAFETY: nothing else is using ALSA yet. The handler is called with a variable list of arguments, which in every
    // Linux calling convention the caller clears away, so one that reads none of them will do.
    unsafe { snd_lib_error_set_handler(ignore) };
    Ok(())
}
