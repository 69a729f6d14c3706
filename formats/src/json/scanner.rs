//! The syntax: JSON with comments, trailing commas, single quotes, bare keys, and hex and octal numbers.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use crate::limits;

/// Fails with what is wrong at the scanner's present line. Nothing can be read after that.
pub(crate) type Scan<T = ()> = Result<T, Box<str>>;

/// A whole simple value, or the opening of an object or list.
pub(crate) enum Token<'a> {
    Object,
    List,
    Null,
    Bool(bool),
    /// The value, and how it was written.
    Number(f64, &'a str),
    Text(Cow<'a, str>),
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Object => f.write_str("an object"),
            Self::List => f.write_str("a list"),
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(_, written) => f.write_str(&shortened(written)),
            Self::Text(text) => write!(f, "{:?}", shortened(text)),
        }
    }
}

fn shortened(text: &str) -> Cow<'_, str> {
    text.char_indices().nth(60).map_or(text.into(), |(end, _)| format!("{}...", &text[..end]).into())
}

/// A field or an item, by its place in the text.
pub(crate) struct Element<'a> {
    pub start: usize,
    /// An item has an empty one.
    pub key: Cow<'a, str>,
    pub value: Range<usize>,
}

#[derive(Clone)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    at: usize,
    line: u32,
    depth: usize,
    /// Whether the last thing read was `{` or `[`, so that no comma is due.
    has_just_opened: bool,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0, line: 1, depth: 0, has_just_opened: false }
    }

    /// The line of the last thing read.
    pub(crate) fn line(&self) -> u32 {
        self.line
    }

    #[inline(never)]
    pub(crate) fn token(&mut self) -> Scan<Token<'a>> {
        self.token_in_line()
    }

    /// For the one loop that reads most of a large file.
    #[inline(always)]
    pub(super) fn token_in_line(&mut self) -> Scan<Token<'a>> {
        match self.peek()? {
            Some(opener @ (b'{' | b'[')) => {
                if self.depth == limits::NESTING {
                    return Err(format!("the nesting is over the limit of {}", limits::NESTING).into());
                }
                (self.at, self.depth, self.has_just_opened) = (self.at + 1, self.depth + 1, true);
                Ok(if opener == b'{' { Token::Object } else { Token::List })
            }
            Some(quote @ (b'"' | b'\'')) => Ok(Token::Text(self.quoted(quote)?)),
            _ => match self.word() {
                "null" => Ok(Token::Null),
                "true" => Ok(Token::Bool(true)),
                "false" => Ok(Token::Bool(false)),
                "" => Err(self.unexpected("a value")),
                word => number(word).map(|value| Token::Number(value, word)).ok_or_else(|| {
                    format!("expected a number, true, false, null or quoted text, found {}", shortened(word)).into()
                }),
            },
        }
    }

    /// In an object: the next key, after which its value must be read; or `None` at the closing brace.
    #[inline(never)]
    pub(crate) fn next_key(&mut self) -> Scan<Option<Cow<'a, str>>> {
        self.next_key_in_line()
    }

    #[inline(always)]
    pub(super) fn next_key_in_line(&mut self) -> Scan<Option<Cow<'a, str>>> {
        if !self.has_more(b'}')? {
            return Ok(None);
        }
        self.key().map(Some)
    }

    /// Passes over the next field of an object, or with `closer` as `]` the next item of a list.
    pub(crate) fn next_element(&mut self, closer: u8) -> Scan<Option<Element<'a>>> {
        if !self.has_more(closer)? {
            return Ok(None);
        }
        let start = self.at;
        let key = if closer == b'}' { self.key()? } else { "".into() };
        Ok(Some(Element { start, key, value: self.next_span()? }))
    }

    /// Passes over the next value, and gives its place in the text.
    pub(crate) fn next_span(&mut self) -> Scan<Range<usize>> {
        self.peek()?;
        let start = self.at;
        self.skip_value().map(|()| start..self.at)
    }

    #[inline(always)]
    fn key(&mut self) -> Scan<Cow<'a, str>> {
        let key = match self.peek()? {
            Some(quote @ (b'"' | b'\'')) => self.quoted(quote)?,
            _ => match self.word() {
                "" => return Err(self.unexpected("a key or '}'")),
                word => word.into(),
            },
        };
        if self.peek()? != Some(b':') {
            return Err(self.unexpected("':' after the key"));
        }
        self.at += 1;
        Ok(key)
    }

    /// In a list: the next item, or `None` at the closing bracket.
    pub(crate) fn next_item(&mut self) -> Scan<Option<Token<'a>>> {
        if self.has_more(b']')? { self.token().map(Some) } else { Ok(None) }
    }

    /// Passes over the rest of the value that `token` began.
    pub(crate) fn skip(&mut self, token: Token) -> Scan {
        match token {
            Token::Object => {
                while self.next_key()?.is_some() {
                    self.skip_value()?;
                }
            }
            Token::List => {
                while let Some(item) = self.next_item()? {
                    self.skip(item)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(crate) fn skip_value(&mut self) -> Scan {
        let token = self.token()?;
        self.skip(token)
    }

    pub(crate) fn expect_end(&mut self) -> Scan {
        self.peek()?.map_or(Ok(()), |_| Err(self.unexpected("the end of the file")))
    }

    #[inline(always)]
    fn has_more(&mut self, closer: u8) -> Scan<bool> {
        let mut is_separated = std::mem::take(&mut self.has_just_opened);
        if !is_separated && self.peek()? == Some(b',') {
            self.at += 1;
            is_separated = true;
        }
        if self.peek()? == Some(closer) {
            (self.at, self.depth) = (self.at + 1, self.depth - 1);
            return Ok(false);
        }
        if is_separated { Ok(true) } else { Err(self.unexpected(&format!("',' or '{}'", char::from(closer)))) }
    }

    /// The next byte that is not space or comment.
    #[inline(always)]
    fn peek(&mut self) -> Scan<Option<u8>> {
        let is_plain = |byte: u8| byte.is_ascii_graphic() && byte != b'/';
        match self.text.as_bytes()[self.at..] {
            [byte, ..] if is_plain(byte) => Ok(Some(byte)),
            [b' ', byte, ..] if is_plain(byte) => {
                self.at += 1;
                Ok(Some(byte))
            }
            _ => self.peek_past_space(),
        }
    }

    #[inline(never)]
    fn peek_past_space(&mut self) -> Scan<Option<u8>> {
        let bytes = self.text.as_bytes();
        loop {
            match bytes.get(self.at) {
                // Indentation is most of a large file, so it is taken eight bytes at a time.
                Some(b' ') => match bytes[self.at..].first_chunk() {
                    Some(&next) => self.at += (u64::from_le_bytes(next) ^ repeated(b' ')).trailing_zeros() as usize / 8,
                    None => self.at += 1,
                },
                Some(b'\r') if bytes.get(self.at + 1) == Some(&b'\n') => self.at += 1,
                Some(b'\n') => (self.at, self.line) = (self.at + 1, self.line + 1),
                Some(&byte) if (byte == b'/' || !byte.is_ascii_graphic()) && self.skip_rare_space()? => {}
                byte => return Ok(byte.copied()),
            }
        }
    }

    fn skip_rare_space(&mut self) -> Scan<bool> {
        let rest = &self.text[self.at..];
        let length = if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").ok_or("this comment has no closing */")? + 4
        } else {
            rest.chars().next().filter(|&next| next.is_whitespace() || next == '\u{feff}').map_or(0, char::len_utf8)
        };
        let bytes = rest.as_bytes();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        self.line += (0..length).filter(ends_line).count() as u32;
        self.at += length;
        Ok(length > 0)
    }

    /// A bare key, number or keyword. Empty if none starts here.
    #[inline(always)]
    fn word(&mut self) -> &'a str {
        let rest = &self.text[self.at..];
        let is_part = |next: char| next.is_alphanumeric() || matches!(next, '_' | '$' | '.' | '+' | '-');
        let mut length = 0;
        while rest
            .as_bytes()
            .get(length)
            .is_some_and(|&next| next.wrapping_sub(b'0') < 10 || next.wrapping_sub(b'a') < 26)
        {
            length += 1;
        }
        if !matches!(rest.as_bytes().get(length), Some(b',' | b'}' | b']' | b'\n' | b'\r')) {
            length += rest[length..].find(|next| !is_part(next)).unwrap_or(rest.len() - length);
        }
        self.at += length;
        &rest[..length]
    }

    #[inline(always)]
    fn quoted(&mut self, quote: u8) -> Scan<Cow<'a, str>> {
        self.at += 1;
        let (bytes, mut end) = (self.text.as_bytes(), self.at);
        while let Some(&next) = bytes[end..].first_chunk() {
            let next = u64::from_le_bytes(next);
            let stops = bytes_under(next ^ repeated(quote), 1)
                | bytes_under(next ^ repeated(b'\\'), 1)
                | bytes_under(next, b' ');
            end += stops.trailing_zeros() as usize / 8;
            if stops != 0 && bytes[end] == quote {
                return Ok(self.text[std::mem::replace(&mut self.at, end + 1)..end].into());
            } else if stops != 0 {
                break;
            }
        }
        self.quoted_with_escapes(quote)
    }

    #[inline(never)]
    fn quoted_with_escapes(&mut self, quote: u8) -> Scan<Cow<'a, str>> {
        let mut unescaped = String::new();
        loop {
            let rest = &self.text[self.at..];
            let stop = rest.bytes().position(|byte| byte == quote || matches!(byte, b'\\' | b'\n' | b'\r'));
            let Some(stop) = stop.filter(|&stop| !matches!(rest.as_bytes()[stop], b'\n' | b'\r')) else {
                return Err("the text has no closing quote on this line".into());
            };
            self.at += stop + 1;
            if rest.as_bytes()[stop] == quote {
                return Ok(if unescaped.is_empty() { rest[..stop].into() } else { (unescaped + &rest[..stop]).into() });
            }
            unescaped.push_str(&rest[..stop]);
            unescaped.push(self.escape().ok_or(r"unknown escape after \; in a path, write / or \\ in place of \")?);
        }
    }

    fn escape(&mut self) -> Option<char> {
        let letter = self.text.as_bytes().get(self.at).copied().filter(u8::is_ascii)?;
        self.at += 1;
        Some(match letter {
            b'"' | b'\'' | b'\\' | b'/' => letter.into(),
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'u' => {
                let first = self.code_unit(self.at)?;
                self.at += 4;
                let second = self.text[self.at..].starts_with("\\u").then(|| self.code_unit(self.at + 2)).flatten();
                let character = char::decode_utf16([first].into_iter().chain(second)).next()?;
                let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
                self.at += 6 * (character.len_utf16() - 1);
                character
            }
            _ => return None,
        })
    }

    fn code_unit(&self, at: usize) -> Option<u16> {
        let digits = self.text.get(at..at + 4).filter(|digits| !digits.starts_with('+'))?;
        u16::from_str_radix(digits, 16).ok()
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> Box<str> {
        let found = match self.text[self.at..].chars().next() {
            None => "the end of the file".into(),
            Some(curly @ ('“' | '”' | '‘' | '’')) => format!("the curly quote {curly}; use a straight one"),
            Some(next) => format!("{next:?}"),
        };
        format!("expected {expected}, found {found}").into()
    }
}

const fn repeated(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// Its lowest set bit is in the first of eight bytes that is under `limit`, which is at most 128.
#[inline(always)]
fn bytes_under(bytes: u64, limit: u8) -> u64 {
    bytes.wrapping_sub(repeated(limit)) & !bytes & repeated(0x80)
}

/// Whether a number that is not in quotes is in base 8.
#[inline(always)]
pub(super) fn is_octal(word: &str) -> bool {
    matches!(word.as_bytes(), [b'0', _, ..]) && word.bytes().all(|byte| byte.is_ascii_digit())
}

#[inline(always)]
fn number(word: &str) -> Option<f64> {
    let (digits, mut value) = (word.as_bytes(), 0);
    if digits.len() > 9 || (digits.len() > 1 && digits[0] == b'0') {
        return any_number(word);
    }
    for digit in digits {
        match digit.wrapping_sub(b'0') {
            digit @ 0..10 => value = value * 10 + u32::from(digit),
            _ => return any_number(word),
        }
    }
    Some(value.into())
}

#[inline(never)]
fn any_number(word: &str) -> Option<f64> {
    let whole = |digits: &str, radix| u64::from_str_radix(digits, radix).ok().map(|value| value as f64);
    match word.as_bytes() {
        [b'0', b'x' | b'X', first, ..] if first.is_ascii_hexdigit() => whole(&word[2..], 16),
        _ if is_octal(word) => whole(word, 8),
        _ => word.parse().ok(),
    }
}
