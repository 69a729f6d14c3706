//! Reading a vector property gives a copy, so `a.position.y = 5` becomes `__through(a, "position")[__axes.y] = 5`,
//! which writes to the property.

use super::translation::Draft;
use crate::source::tokens::TokenKind;

const PROPERTIES: [&str; 10] =
    ["position", "rotation", "scale", "velocity", "offset", "color", "forward", "right", "up", "normalized"];

pub(super) fn translate(draft: &mut Draft) {
    for at in 1..draft.count() {
        let property = draft.word(at + 1);
        if draft.word(at) == "."
            && PROPERTIES.contains(&property)
            && draft.word(at + 2) == "."
            && ["x", "y", "z", "w"].contains(&draft.word(at + 3))
            && !["(", "[", "{"].contains(&draft.opener(at))
            && is_assigned(draft, at + 4)
            && let Some(start) = start_of_object(draft, at - 1)
        {
            draft.insert_before(start, " __through(");
            draft.replace(at, ",");
            draft.replace(at + 1, format!(r#""{property}")"#));
            draft.replace(at + 2, "[__axes.");
            draft.insert_after(at + 3, "]");
        }
    }
}

/// Whether only further targets lie between `at` and an `=`.
fn is_assigned(draft: &Draft, mut at: usize) -> bool {
    if draft.word(at) != "," {
        return draft.word(at) == "=";
    }
    loop {
        match draft.word(at) {
            "=" => return true,
            "," | "." | ":" if draft.is_name(at + 1) => at += 2,
            "," => at += 1,
            "(" | "[" | "{" if let Some(closer) = draft.partner(at) => at = closer + 1,
            _ if draft.kind(at) == Some(TokenKind::String) => at += 1,
            _ => return false,
        }
    }
}

/// The first token of the chain of fields, indices and calls that ends at `at`.
fn start_of_object(draft: &Draft, mut at: usize) -> Option<usize> {
    let ends_chain = |at: usize| draft.is_name(at) || [")", "]"].contains(&draft.word(at));
    loop {
        at = match draft.word(at) {
            ")" => match draft.partner(at)? {
                opener if opener > 0 && ends_chain(opener - 1) && !opens_function(draft, opener - 1) => opener - 1,
                opener => return Some(opener),
            },
            "]" | "}" => draft.partner(at)?.checked_sub(1)?,
            _ if draft.kind(at) == Some(TokenKind::String) => at.checked_sub(1)?,
            _ if !draft.is_name(at) => return None,
            _ if [".", ":"].contains(&draft.before(at)) => at.checked_sub(2)?,
            _ => return Some(at),
        };
    }
}

/// Whether the token at `at` closes a function's parameters.
fn opens_function(draft: &Draft, at: usize) -> bool {
    draft.word(at) == ")"
        && draft.partner(at).is_some_and(|opener| {
            let is_of_name = |&at: &usize| draft.is_name(at) || [".", ":"].contains(&draft.word(at));
            (0..opener).rev().find(|at| !is_of_name(at)).is_some_and(|at| draft.word(at) == "function")
        })
}
