//! Goes through an effect's text before naga does. It gives each loop a guard, and refuses what would overflow naga's
//! stack or change the prelude's meaning.

const GUARD: &str = " if gw_is_spent() { break; }";
pub(super) const RESERVED: &str = "gw_";
/// naga follows a chain of operators, or of `else if`, by recursion.
const LONGEST_CHAIN: usize = 100;
/// A module's own names hide those that are built in, from the prelude too.
const NEEDED_BY_PRELUDE: [&str; 14] = [
    "array",
    "bitcast",
    "clamp",
    "f32",
    "floor",
    "i32",
    "textureLoad",
    "texture_2d",
    "u32",
    "vec2f",
    "vec2i",
    "vec2u",
    "vec4f",
    "vec4u",
];

/// The links so far within one pair of brackets.
#[derive(Clone, Copy, Default)]
struct Chain {
    operators: usize,
    elses: usize,
}

#[derive(Default)]
pub(super) struct Guarded {
    /// As far as it has been read.
    pub text: String,
    pub loops: usize,
    /// From the outermost bracket that is open inward.
    chains: Vec<Chain>,
    awaits_body: bool,
    /// What the present function gives.
    result: Option<String>,
    ends_in_loop: bool,
}

/// The length of the comment that `rest` starts with, if any.
fn comment_length(rest: &str) -> Option<usize> {
    if rest.starts_with("//") {
        return Some(rest.find(['\n', '\x0b', '\x0c', '\r', '\u{85}', '\u{2028}', '\u{2029}']).unwrap_or(rest.len()));
    }
    let (mut depth, mut at) = (rest.starts_with("/*").then_some(1)?, 2);
    while depth > 0 && at < rest.len() {
        (depth, at) = match &rest.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

impl Guarded {
    pub fn read(&mut self, mut rest: &str) -> crate::Result<()> {
        let (is_in_word, mut previous) = (|letter: char| letter.is_alphanumeric() || letter == '_', "");
        self.chains.push(Chain::default());
        while let Some(first) = rest.chars().next() {
            let word = || is_in_word(first).then(|| rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()));
            let (comment, token) = (comment_length(rest), rest);
            rest = &rest[comment.or_else(word).unwrap_or(first.len_utf8())..];
            let token = &token[..token.len() - rest.len()];
            if comment.is_some() || first.is_whitespace() {
                self.text += token;
                continue;
            }
            self.finish_function(previous, token);
            self.text += token;
            self.check_name(previous, token)?;
            self.count(previous, token, rest)?;
            self.awaits_body |= matches!(token, "loop" | "for" | "while");
            if token == "{" && std::mem::take(&mut self.awaits_body) {
                self.text += GUARD;
                self.loops += 1;
            }
            previous = token;
        }
        if self.chains.len() > 1 { Err("the file ends with a bracket open".into()) } else { Ok(()) }
    }

    /// A guard can end a loop that only returns, so a function that ends in one is given a result of zero.
    fn finish_function(&mut self, previous: &str, token: &str) {
        match (self.chains.len(), token, &mut self.result) {
            (1, "fn", result) => *result = None,
            (1, ">", result) if previous == "-" => *result = Some(String::new()),
            (1, "{", _) => self.ends_in_loop = false,
            (1, _, Some(result)) => *result += token,
            (2, "}", result) => {
                let result = result.take().filter(|_| self.ends_in_loop);
                self.text.extend(result.map(|result| format!("return {result}(); ")));
            }
            (2, "{", _) if previous == "loop" => {}
            (2, ..) => self.ends_in_loop = token == "loop",
            _ => {}
        }
    }

    fn check_name(&self, previous: &str, token: &str) -> crate::Result<()> {
        if token.starts_with(RESERVED) {
            return Err(format!("names that start with '{RESERVED}' are the engine's"));
        }
        let is_declared = self.chains.len() == 1 && matches!(previous, "fn" | "const" | "var" | "alias" | "struct");
        if is_declared && NEEDED_BY_PRELUDE.contains(&token) {
            return Err(format!("the engine needs the built-in '{token}', so give this another name"));
        }
        Ok(())
    }

    fn count(&mut self, previous: &str, token: &str, rest: &str) -> crate::Result<()> {
        let innermost = self.chains.len() - 1;
        let chain = &mut self.chains[innermost];
        match token {
            "if" if previous == "else" => {}
            ";" | "," | "case" | "fn" | "if" | "switch" | "loop" | "for" | "while" => *chain = Chain::default(),
            "else" => *chain = Chain { operators: 0, elses: chain.elses + 1 },
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "!" | "~" | "<" | ">" | "[" => chain.operators += 1,
            "=" if rest.starts_with('=') => chain.operators += 1,
            "." if !rest.starts_with(|letter: char| letter.is_ascii_digit()) => chain.operators += 1,
            "}" | ")" | "]" if innermost > 0 => self.chains.truncate(innermost),
            _ => {}
        }
        self.chains.extend(matches!(token, "{" | "(" | "[").then(Chain::default));
        if self.chains.iter().map(|chain| chain.operators + chain.elses + 2).sum::<usize>() > LONGEST_CHAIN {
            return Err(format!("past the limit of {LONGEST_CHAIN} operators and brackets; break it up with 'let'"));
        }
        Ok(())
    }
}
