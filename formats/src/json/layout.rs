//! The space and comments in a list or object, each kept with the element that it is about.

use std::borrow::Cow;

use super::{Scan, Scanner};

/// A list or an object, cut so that its pieces make up its text.
pub(super) struct Container<'a> {
    /// The bracket, and any comment on its line.
    opening: &'a str,
    pub slots: Vec<Slot<'a>>,
    has_last_comma: bool,
    /// From after the last element's line, with the bracket.
    closing: &'a str,
}

/// An element in its surroundings.
#[derive(Clone, Default)]
pub(super) struct Slot<'a> {
    /// Space, and the comments above it.
    pub lead: Cow<'a, str>,
    pub key: Cow<'a, str>,
    /// The key as it is written, up to the value.
    pub label: Cow<'a, str>,
    pub value: Cow<'a, str>,
    pub before_comma: &'a str,
    /// The rest of its line.
    pub remark: &'a str,
}

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Where in `gap`, outside its comments, one of `wanted` first is.
fn find_in_gap(gap: &str, wanted: &[char]) -> Option<usize> {
    let mut at = 0;
    while let Some(next) = gap[at..].chars().next() {
        let rest = &gap[at..];
        at += match rest.strip_prefix("/*") {
            _ if wanted.contains(&next) => return Some(at),
            Some(comment) => comment.find("*/")? + 4,
            None if rest.starts_with("//") => rest.find(LINE_ENDS)?,
            None => next.len_utf8(),
        };
    }
    None
}

/// What is on the line that `gap` starts in, if that line ends in it, and the rest.
fn split_at_line_end(gap: &str) -> (&str, &str) {
    gap.split_at(find_in_gap(gap, &LINE_ENDS).unwrap_or(0))
}

impl<'a> Container<'a> {
    /// `text` is one whole list or object.
    pub fn cut(text: &'a str) -> Scan<Self> {
        let (mut scanner, mut elements) = (Scanner::new(text), Vec::new());
        scanner.token()?;
        while let Some(element) = scanner.next_element(if text.starts_with('{') { b'}' } else { b']' })? {
            elements.push(element);
        }
        let last = text.len() - 1;
        let starts = Vec::from_iter(elements.iter().map(|element| element.start).chain([last]));
        let (remark, mut lead) = split_at_line_end(&text[1..starts[0]]);
        let (mut slots, mut has_last_comma) = (Vec::with_capacity(elements.len()), false);
        for (element, &next) in elements.into_iter().zip(&starts[1..]) {
            let gap = &text[element.value.end..next];
            let comma = find_in_gap(gap, &[',']);
            let (before_comma, after_comma) = comma.map_or(("", gap), |at| (&gap[..at], &gap[at + 1..]));
            let (remark, next_lead) = split_at_line_end(after_comma);
            let (label, value) = (text[element.start..element.value.start].into(), text[element.value].into());
            slots.push(Slot { lead: lead.into(), key: element.key, label, value, before_comma, remark });
            (lead, has_last_comma) = (next_lead, comma.is_some());
        }
        Ok(Self { opening: &text[..=remark.len()], slots, has_last_comma, closing: &text[last - lead.len()..] })
    }

    /// Whether it has neither elements nor comments.
    pub fn is_bare(&self) -> bool {
        self.slots.is_empty() && self.opening.trim_end().len() + self.closing.trim_start().len() == 2
    }

    /// The indent of its elements, if they start lines of their own.
    pub fn indent(&self) -> Option<&str> {
        self.slots.iter().rev().find_map(Slot::indent)
    }

    /// Its text with other elements. One that has no space before it gets `separator`, unless it is first.
    pub fn with(&self, slots: Vec<Slot>, separator: &str, line_end: &str) -> String {
        let (mut text, count) = (self.opening.to_owned(), slots.len());
        let first_lead = self.slots.first().map(|slot| &*slot.lead).filter(|lead| lead.trim().is_empty());
        let mut remark = self.opening;
        let push_after = |text: &mut String, remark: &str, next: &str| {
            // Or it would become part of the comment.
            if remark.contains("//") && !next.starts_with(LINE_ENDS) {
                text.push_str(line_end);
            }
            text.push_str(next);
        };
        for (place, slot) in slots.iter().enumerate() {
            let lead = match first_lead {
                Some(first) if place == 0 && slot.lead.trim().is_empty() => first,
                _ if slot.lead.is_empty() && place > 0 => separator,
                _ => &slot.lead,
            };
            push_after(&mut text, remark, lead);
            let comma = if place + 1 < count || self.has_last_comma { "," } else { "" };
            text.extend([&slot.label, &slot.value, slot.before_comma, comma, slot.remark]);
            remark = slot.remark;
        }
        push_after(&mut text, remark, self.closing);
        text
    }
}

impl Slot<'_> {
    /// If it starts a line.
    pub fn indent(&self) -> Option<&str> {
        let line = &self.lead[self.lead.rfind(LINE_ENDS)? + 1..];
        Some(&line[..line.len() - line.trim_start().len()])
    }
}

/// How a file ends its lines, and what it indents by.
pub(super) struct Habits<'a> {
    pub line_end: &'a str,
    pub step: &'a str,
}

impl<'a> Habits<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut indents = text.lines().map(|line| line.split_at(line.len() - line.trim_ascii_start().len()));
        let step = indents.find(|(indent, rest)| !indent.is_empty() && !rest.is_empty() && !rest.starts_with('*'));
        let is_windows = text.find('\n').is_some_and(|at| text[..at].ends_with('\r'));
        Self { line_end: if is_windows { "\r\n" } else { "\n" }, step: step.map_or("  ", |(indent, _)| indent) }
    }

    /// A value from our writer, for a line that has this indent. Among others on one line, a short one stays there.
    pub fn lay_out(&self, value: &str, indent: &str, is_in_line: bool) -> String {
        const SHORT: usize = 160;
        let depth = |line: &str| (line.len() - line.trim_start().len()) / 2;
        let lines = Vec::from_iter(value.lines());
        if is_in_line && lines.iter().map(|line| line.trim_start().len() + 1).sum::<usize>() <= SHORT {
            return Vec::from_iter(lines.iter().map(|line| line.trim_start())).join(" ");
        }
        let outermost = lines.last().map_or(0, |line| depth(line));
        let mut text = String::with_capacity(value.len());
        for (number, line) in lines.into_iter().enumerate() {
            if number > 0 {
                text.extend([self.line_end, indent]);
                text.extend(std::iter::repeat_n(self.step, depth(line) - outermost));
            }
            text.push_str(line.trim_start());
        }
        text
    }
}
