//! Finds which of a unit's new functions are later versions of its old ones.

use super::fields::{Fields, pair_fields};
use super::history::{Plan, Version};
use super::matching::{Candidate, pair_up};
use crate::source::outline::{Capture, Expression, Form, Outline};

/// Passes lasting numbers from a unit's old functions to its new ones.
pub(super) struct Inheritance<'a> {
    pub old: &'a Version,
    pub new: &'a Outline,
    pub keys: &'a mut [Option<u32>],
    /// Whether the unit's functions were made by a call that is known to be over.
    pub has_ended: bool,
    pub plan: &'a mut Plan,
}

impl Inheritance<'_> {
    /// Pairs the functions of two values, each given with them. Those in a table go with their fields.
    pub fn pair_values(
        &mut self,
        (old, old_sites): (&Expression, &[usize]),
        (new, new_sites): (&Expression, &[usize]),
    ) {
        let (old_outline, new_outline) = (&self.old.outline, self.new);
        match (&old.form, &new.form) {
            (&Form::Function(before), &Form::Function(after)) => self.inherit(before, after),
            (Form::Table { fields: before, constructor: was }, Form::Table { fields: after, constructor: is }) => {
                for ((_, value), pair) in
                    after.iter().zip(pair_fields(Fields(old_outline, before), Fields(new_outline, after)))
                {
                    let Some((_, earlier)) = pair.map(|pair| &before[pair]) else { continue };
                    self.pair_values(
                        (earlier, old_outline.sites_within(old_sites, &earlier.span)),
                        (value, new_outline.sites_within(new_sites, &value.span)),
                    );
                }
                self.pair_sites(
                    old_outline.sites_within(old_sites, &(was.end..old.span.end)),
                    new_outline.sites_within(new_sites, &(is.end..new.span.end)),
                );
            }
            _ => self.pair_sites(old_sites, new_sites),
        }
    }

    fn pair_sites(&mut self, old: &[usize], new: &[usize]) {
        fn candidates<'a>(outline: &'a Outline, sites: &[usize]) -> Vec<Candidate<'a>> {
            let sites = sites.iter().map(|&site| &outline.sites[site]);
            sites
                .map(|site| Candidate {
                    label: &site.label,
                    is_named: site.is_named,
                    content: outline.content(site.span.clone()),
                })
                .collect()
        }
        let (old_outline, new_outline) = (&self.old.outline, self.new);
        for (&site, pair) in new.iter().zip(pair_up(&candidates(old_outline, old), &candidates(new_outline, new))) {
            if let Some(pair) = pair {
                self.inherit(old[pair], site);
            }
        }
    }

    fn inherit(&mut self, before: usize, site: usize) {
        let (old_outline, new_outline) = (&self.old.outline, self.new);
        self.keys[site] = Some(self.old.keys[before]);
        let (before, site) = (&old_outline.sites[before], &new_outline.sites[site]);
        let is_lost =
            |capture: &&Capture| capture.cell.is_none() && !before.captures.iter().any(|had| had.name == capture.name);
        // Elsewhere the function may be made anew each time, so the notice waits until an old one is called.
        if let Some(lost) = site.captures.iter().find(is_lost).filter(|_| self.has_ended) {
            self.plan.notices.push((new_outline.line(site.span.start), lost_local(&lost.name)));
        }
        self.pair_sites(&before.children, &site.children);
    }
}

pub(super) fn lost_local(name: &str) -> String {
    format!("the edit to this function, which now needs '{name}', a local of a call that has ended")
}
