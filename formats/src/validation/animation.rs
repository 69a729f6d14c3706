//! The rules of GANI.

use super::{Check, Validate};
use crate::AnimationDef;

impl Validate for AnimationDef {
    fn validate(&self, check: &mut Check) {
        check.named("Key", &self.key);
        if !(self.frame_time.is_finite() && self.frame_time >= 0.0) {
            check.fault("ThrottleTime", format_args!("expected 0 or more seconds, found {}", self.frame_time));
        }
        check.sheet_sources(&self.sheet_sources);
        if self.frames.is_empty() {
            check.fault("Frames", "expected at least one frame");
        }
        check.each("Frames", &self.frames, |check, step| {
            step.frame.validate(check);
            if let Some(duration) = step.duration.filter(|&duration| !(duration.is_finite() && duration > 0.0)) {
                check.fault("DurationSeconds", format_args!("expected more than 0 seconds, found {duration}"));
            }
        });
        if self.frame_time == 0.0
            && let Some(index) = self.frames.iter().position(|step| step.duration.is_none())
        {
            check.warn(
                "ThrottleTime",
                format_args!("is 0 and Frames[{index}] has no DurationSeconds, so the animation stops there"),
            );
        }
    }
}
