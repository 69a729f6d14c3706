//! A whole JSON file as a tree whose values know their lines and keys, for other tools' formats.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::{Scan, Scanner, Token};
use crate::fault::one_line;
use crate::{Color, Fault};

const MOST_VALUES: usize = 1 << 24;

pub(crate) struct Node<'a> {
    pub line: u32,
    /// An item of a list has the list's.
    key: &'a str,
    token: Token<'a>,
    children: Box<[Node<'a>]>,
}

/// The fault has no file, which the caller adds.
pub(crate) type Read<T> = Result<T, Fault>;

impl<'a> Node<'a> {
    /// The values of the keys in `unwanted` are passed over.
    pub fn parse(text: &'a str, unwanted: &[&str]) -> Read<Self> {
        let (mut scanner, mut count) = (Scanner::new(text), 0);
        let root = scanner.token().and_then(|token| Self::read(&mut scanner, "", token, unwanted, &mut count));
        let root = root.and_then(|root| scanner.expect_end().map(|()| root));
        let root = root.map_err(|message| Fault::new("", one_line(message.into())).at_line(scanner.line()))?;
        if root.is_object() { Ok(root) } else { Err(root.mismatch("an object")) }
    }

    fn read(
        scanner: &mut Scanner<'a>,
        key: &'a str,
        token: Token<'a>,
        unwanted: &[&str],
        count: &mut usize,
    ) -> Scan<Self> {
        *count += 1;
        if *count > MOST_VALUES {
            return Err(format!("the file is past the limit of {MOST_VALUES} values").into());
        }
        let (line, mut children) = (scanner.line(), Vec::new());
        match token {
            Token::List => {
                while let Some(item) = scanner.next_item()? {
                    children.push(Self::read(scanner, key, item, unwanted, count)?);
                }
            }
            Token::Object => {
                while let Some(key) = scanner.next_key()? {
                    match (key, scanner.token()?) {
                        (Cow::Borrowed(key), value) if !unwanted.contains(&key) => {
                            children.push(Self::read(scanner, key, value, unwanted, count)?);
                        }
                        (_, value) => scanner.skip(value)?,
                    }
                }
            }
            _ => {}
        }
        Ok(Self { line, key, token, children: children.into() })
    }

    pub fn fault(&self, message: impl std::fmt::Display) -> Fault {
        Fault::new("", super::about(self.key, message)).at_line(self.line)
    }

    pub fn mismatch(&self, expected: impl std::fmt::Display) -> Fault {
        self.fault(format_args!("expected {expected}, found {}", self.token))
    }

    pub fn is_object(&self) -> bool {
        matches!(self.token, Token::Object)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.token, Token::Null)
    }

    /// Nothing if it is absent or null.
    pub fn find(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key == key && !child.is_null()).filter(|_| self.is_object())
    }

    pub fn get(&self, key: &str) -> Read<&Self> {
        let missing = || Fault::new("", format!("{key} is missing")).at_line(self.line);
        self.find(key).ok_or_else(|| if self.is_object() { missing() } else { self.mismatch("an object") })
    }

    pub fn optional<'n, T>(&'n self, key: &str, read: impl FnOnce(&'n Self) -> Read<T>) -> Read<Option<T>> {
        self.find(key).map(read).transpose()
    }

    pub fn list(&self) -> Read<&[Self]> {
        if matches!(self.token, Token::List) { Ok(&self.children) } else { Err(self.mismatch("a list")) }
    }

    /// Those of a list that may be absent.
    pub fn items(&self, key: &str) -> Read<&[Self]> {
        self.optional(key, Self::list).map(Option::unwrap_or_default)
    }

    pub fn text(&self) -> Read<&str> {
        if let Token::Text(text) = &self.token { Ok(text) } else { Err(self.mismatch("text")) }
    }

    pub fn flag(&self) -> Read<bool> {
        if let Token::Bool(truth) = self.token { Ok(truth) } else { Err(self.mismatch("true or false")) }
    }

    pub fn number(&self) -> Read<f64> {
        self.token.number().filter(|number| number.is_finite()).ok_or_else(|| self.mismatch("a number"))
    }

    pub fn whole(&self, range: RangeInclusive<i32>) -> Read<i32> {
        let (least, most) = range.into_inner();
        let whole = self.token.number().filter(|&it| it.fract() == 0.0 && (least.into()..=most.into()).contains(&it));
        whole
            .map(|whole| whole as i32)
            .ok_or_else(|| self.mismatch(format_args!("a whole number from {least} to {most}")))
    }

    pub fn color(&self) -> Read<Color> {
        self.text().ok().and_then(Color::parse).ok_or_else(|| self.mismatch("a colour such as #203040"))
    }

    /// A list of exactly `N`.
    pub fn array<T, const N: usize>(&self, read: impl Fn(&Self) -> Read<T>) -> Read<[T; N]> {
        let items = self.list()?.iter().map(read).collect::<Read<Vec<T>>>()?;
        items.try_into().map_err(|items: Vec<T>| self.fault(format_args!("expected {N} items, found {}", items.len())))
    }
}

impl Fault {
    /// Says what the fault is in, before the rest.
    pub(crate) fn within(self, kind: &str, name: &str) -> Self {
        Self { message: one_line(format!("{kind} '{name}': {}", self.message)), ..self }
    }

    /// Gives it a file, unless it has one.
    pub(crate) fn in_file(self, file: &str) -> Self {
        if self.file.is_empty() { Self { file: file.into(), ..self } } else { self }
    }
}
