//! Measures what a run played. Spans are in seconds, and levels from 0 to 1.

use super::files::game;
use crate::scratch::Scratch;
use std::f64::consts::{FRAC_1_SQRT_2, TAU};
use std::ops::Range;

const RATE: f64 = 44_100.0;
/// Each side's gain with a pan of 0.
pub const CENTER: f64 = FRAC_1_SQRT_2;

#[derive(PartialEq)]
pub struct Mix {
    pub left: Vec<f64>,
    pub right: Vec<f64>,
}

pub fn record(script: &str, seconds: f64) -> Mix {
    Mix::of(&game(script), &format!("game --frames {}", (seconds * 60.0).round()))
}

#[track_caller]
pub fn assert_near<const N: usize>(found: [f64; N], wanted: [f64; N], tolerance: f64) {
    let is_near = found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() <= tolerance);
    assert!(is_near, "expected {wanted:?}, found {found:?}");
}

fn part<'a>(side: &'a [f64], span: &Range<f64>) -> &'a [f64] {
    let [start, end] = [span.start, span.end].map(|seconds| ((seconds * RATE).round() as usize).min(side.len()));
    &side[start..end]
}

fn largest(values: impl Iterator<Item = f64>) -> f64 {
    values.map(f64::abs).fold(0.0, f64::max)
}

impl Mix {
    #[track_caller]
    pub fn of(scratch: &Scratch, arguments: &str) -> Self {
        assert_eq!(scratch.run(&format!("{arguments} --headless --audio-out out.wav"), 0).err, "");
        Self::read(scratch)
    }

    pub fn read(scratch: &Scratch) -> Self {
        let file = hound::WavReader::open(scratch.path("out.wav")).unwrap();
        assert_eq!((file.spec().channels, file.spec().sample_rate), (2, 44_100));
        let samples: Vec<_> = file.into_samples::<i16>().map(|sample| f64::from(sample.unwrap()) / 32768.0).collect();
        let (left, right) = samples.chunks(2).map(|frame| (frame[0], frame[1])).unzip();
        Self { left, right }
    }

    pub fn peak(&self, span: Range<f64>) -> [f64; 2] {
        [&self.left, &self.right].map(|side| largest(part(side, &span).iter().copied()))
    }

    /// The amplitude of a sine of the same power.
    pub fn level(&self, span: Range<f64>) -> [f64; 2] {
        let sides = [&self.left, &self.right].map(|side| part(side, &span));
        sides.map(|side| (2.0 * side.iter().map(|sample| sample * sample).sum::<f64>() / side.len() as f64).sqrt())
    }

    pub fn pitch(&self, span: Range<f64>) -> f64 {
        let pairs = part(&self.left, &span).windows(2).enumerate();
        let rises: Vec<_> = pairs.filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0).map(|(at, _)| at).collect();
        (rises.len() - 1) as f64 * RATE / (rises[rises.len() - 1] - rises[0]) as f64
    }

    /// When it is first loud, from `after` on.
    pub fn onset(&self, after: f64) -> f64 {
        after
            + part(&self.left, &(after..f64::MAX)).iter().position(|sample| sample.abs() > 0.15).unwrap() as f64 / RATE
    }

    pub fn steepest_step(&self) -> f64 {
        largest(self.left.windows(2).chain(self.right.windows(2)).map(|pair| pair[1] - pair[0]))
    }

    /// The furthest that any sample is from one unbroken sine, fitted to the span's first tenth of a second.
    pub fn distance_from_sine(&self, pitch: f64, span: Range<f64>) -> f64 {
        let (samples, angle) = (part(&self.left, &span), |at: usize| TAU * pitch * at as f64 / RATE);
        let count = ((pitch / 10.0).round() * RATE / pitch).round() as usize;
        let [a, b] = [f64::sin, f64::cos]
            .map(|wave| (0..count).map(|at| samples[at] * wave(angle(at))).sum::<f64>() * 2.0 / count as f64);
        assert!(a.hypot(b) > 0.3, "there is no tone of {pitch} Hz");
        largest(samples.iter().enumerate().map(|(at, sample)| sample - a * angle(at).sin() - b * angle(at).cos()))
    }
}
