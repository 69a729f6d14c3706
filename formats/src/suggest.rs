//! The nearest valid name for a misspelt one.

/// The known name closest to `name`, if any is close enough to be what was meant.
pub fn nearest_name<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    // Comparing costs the product of the lengths, and nothing this long is a slip of the hand.
    if name.len() > 256 {
        return None;
    }
    let wanted = name.to_lowercase();
    let score = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let edits = strsim::osa_distance(&wanted, &candidate);
        let shorter = wanted.chars().count().min(candidate.chars().count());
        let is_part = shorter >= 3 && (candidate.contains(&wanted) || wanted.contains(&candidate));
        let is_close = edits <= wanted.chars().count().div_ceil(3);
        (is_close || is_part).then_some((!is_close, edits))
    };
    let scored = known.into_iter().filter_map(|candidate| Some((score(candidate.as_ref())?, candidate)));
    scored.min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref()))).map(|(_, candidate)| candidate)
}

/// A message such as `unknown easing 'liner'; did you mean 'linear'?`. With nothing close, a short list is given whole.
pub fn unknown_name<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<S> = known.into_iter().collect();
    let mut known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    known.sort_unstable();
    known.dedup();
    let hint = match nearest_name(name, &known) {
        Some(nearest) => format!("; did you mean '{nearest}'?"),
        None if (1..=16).contains(&known.len()) => format!("; expected one of: {}", known.join(", ")),
        None => String::new(),
    };
    format!("unknown {what} '{name}'{hint}")
}
