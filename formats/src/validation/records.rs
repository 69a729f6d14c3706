//! The rules of the records that several kinds of definition share.

use std::collections::HashSet;

use super::{Check, Validate};
use crate::limits::PIXELS;
use crate::{Edges, FrameRef, SourceKind, SourceRecord};

impl Validate for FrameRef {
    fn validate(&self, check: &mut Check) {
        check.named("Tilesheet", &self.sheet);
        check.named("RegionName", &self.region);
        check.range("XTile", self.x, 0..=i32::MAX);
        check.range("YTile", self.y, 0..=i32::MAX);
    }
}

impl Check {
    pub(super) fn frame(&mut self, frame: Option<&FrameRef>) {
        if let Some(frame) = frame {
            self.within("Frame", |check| frame.validate(check));
        }
    }

    pub(super) fn animation(&mut self, key: Option<&str>, is_started: bool) {
        match key {
            Some(key) => drop(self.named("AnimationKey", key)),
            None if is_started => self.fault("StartAnimation", "there is no AnimationKey to start"),
            None => {}
        }
    }

    /// Holds each side to at least that side of `least`.
    pub(super) fn edges(&mut self, key: &str, edges: Edges, least: Edges) {
        let sides = |edges: Edges| [edges.left, edges.top, edges.right, edges.bottom];
        for ((side, value), least) in ["left", "top", "right", "bottom"].iter().zip(sides(edges)).zip(sides(least)) {
            if value < least {
                self.fault(
                    key,
                    format_args!("expected the {side} of {} to be {least} or more, found {value}", noun(key)),
                );
            } else if value > PIXELS {
                self.fault(key, format_args!("the {side} of {}, {value}, is past the limit of {PIXELS}", noun(key)));
            }
        }
    }

    pub(super) fn insets(&mut self, key: &str, insets: Edges) {
        self.edges(key, insets, Edges::new(-PIXELS, -PIXELS, -PIXELS, -PIXELS));
    }

    pub(super) fn sheet_sources(&mut self, records: &[SourceRecord]) {
        self.sources(["TilesheetSources", "Tilesheet", "GtsPath"], records, str::to_owned);
    }

    pub(super) fn animation_sources(&mut self, records: &[SourceRecord]) {
        self.sources(["AnimationSources", "AnimationKey", "GaniPath"], records, str::to_lowercase);
    }

    pub(super) fn scene_sources(&mut self, records: &[SourceRecord]) {
        self.sources(["SceneSources", "SceneId", "GscnPath"], records, str::to_owned);
    }

    fn sources(&mut self, [list, name, path]: [&str; 3], records: &[SourceRecord], fold: fn(&str) -> String) {
        let mut names = HashSet::new();
        self.each(list, records, |check, record| {
            if check.named(name, &record.name) && !names.insert(fold(&record.name)) {
                check.fault(name, format_args!("'{}' is listed twice", record.name));
            }
            let needed: &[_] = match record.kind {
                SourceKind::Loose => &[(path, &record.path)],
                SourceKind::Packed => &[("AssetsFilePath", &record.archive), ("AssetEntryName", &record.entry)],
            };
            for (key, value) in needed {
                if value.as_deref().is_none_or(|value| value.trim().is_empty()) {
                    check.fault(key, "expected a path, but it is missing or blank");
                }
            }
        });
    }
}

/// What scripts call the field, since a sheet that a script makes is held to the same rules.
fn noun(key: &str) -> &'static str {
    match key {
        "TilePadding" => "the padding",
        "RegionMargin" => "the margin",
        "Overhang" => "the overhang",
        _ => "the insets",
    }
}
