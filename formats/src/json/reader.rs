//! Reading objects and lists while keeping the path to the present field, so that every wrong value is reported.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Display;
use std::num::NonZeroU32;

use serde_json::Value;

use super::scanner::is_octal;
use super::{MOST_FAULTS, Scan, Scanner, Token, about, push_index, push_key};
use crate::definitions::UnknownKeys;
use crate::{Extra, Fault, Faults, limits, unknown_name};

type Keys = &'static [&'static str];

#[derive(Clone, Copy)]
enum Step {
    Key(&'static str),
    Index(usize),
}

struct UnknownKey {
    holder: Vec<Step>,
    key: String,
    value: Value,
}

pub(crate) struct Reader<'a> {
    pub(crate) scanner: Scanner<'a>,
    file: &'a str,
    path: Vec<Step>,
    faults: Vec<Fault>,
    fault_count: usize,
    warnings: Vec<Fault>,
    /// One warning for an unknown key is enough, though every tile may have it.
    warned_keys: HashSet<(Keys, String)>,
    /// Waiting for the record around them to end.
    unknown: Vec<UnknownKey>,
}

impl<'a> Reader<'a> {
    /// Hands the root value of `text` to `read_root`, and returns every fault that was met.
    pub(crate) fn read(
        file: &'a str,
        text: &'a str,
        warnings: &mut Vec<Fault>,
        read_root: impl FnOnce(&mut Self, Token<'a>) -> Scan,
    ) -> Result<(), Faults> {
        let mut reader = Self {
            scanner: Scanner::new(text),
            file,
            path: Vec::new(),
            faults: Vec::new(),
            fault_count: 0,
            warnings: Vec::new(),
            warned_keys: HashSet::new(),
            unknown: Vec::new(),
        };
        let scanned = reader.scanner.token().and_then(|root| read_root(&mut reader, root));
        if let Err(message) = scanned.and_then(|()| reader.scanner.expect_end()) {
            reader.reject(message);
        }
        if reader.fault_count > MOST_FAULTS {
            reader.faults.push(Fault::new(file, format!("and {} more faults", reader.fault_count - MOST_FAULTS)));
        }
        warnings.append(&mut reader.warnings);
        Faults::check(reader.faults)
    }

    /// Records a fault in the present field. Reading goes on.
    pub(crate) fn reject(&mut self, message: impl Display) {
        self.fault_count += 1;
        if self.fault_count <= MOST_FAULTS {
            self.faults.push(self.fault(message));
        }
    }

    pub(crate) fn fault_count(&self) -> usize {
        self.fault_count
    }

    /// Rejects and skips a value of the wrong kind.
    pub(crate) fn mismatch(&mut self, token: Token, expected: impl Display) -> Scan {
        self.reject(format_args!("expected {expected}, found {token}"));
        self.scanner.skip(token)
    }

    /// A leading zero is more often padding than a wish for base 8.
    pub(super) fn warn_if_octal(&mut self, token: &Token) {
        if let Token::Number(value, written) = token
            && *value >= 8.0
            && is_octal(written)
        {
            self.warn(format_args!("{token} starts with 0, so it is read in base 8, as {value}"));
        }
    }

    pub(crate) fn items(&mut self, token: Token, mut read_item: impl FnMut(&mut Self, Token<'a>) -> Scan) -> Scan {
        let Token::List = token else { return self.mismatch(token, "a list") };
        let mut index = 0;
        while let Some(item) = self.scanner.next_item()? {
            // The tiles of a full layer are the longest list that can be valid.
            if index == limits::LAYER_CELLS {
                return Err(format!("the list is over the limit of {index} items").into());
            }
            self.path.push(Step::Index(index));
            read_item(self, item)?;
            self.path.pop();
            index += 1;
        }
        Ok(())
    }

    /// Reads an object, calling `read_field` for each of `keys` (64 at most) that is there in any case and is not `null`.
    ///
    /// Every record shares this one copy, since the scanner is written out in it.
    #[inline(never)]
    pub(crate) fn fields(
        &mut self,
        token: Token,
        keys: Keys,
        read_field: &mut dyn FnMut(&mut Self, &'static str, Token<'a>) -> Scan,
    ) -> Scan {
        let Token::Object = token else { return self.mismatch(token, "an object") };
        // Keys in their usual spelling are marked in a word, so that the usual object allocates nothing.
        let (mut seen_usual, mut seen_unusual, mut expected) = (0u64, BTreeSet::new(), 0);
        while let Some(key) = self.scanner.next_key_in_line()? {
            let (index, is_new) = match place_of(&key, keys, expected) {
                Some(index) => {
                    let before = seen_usual;
                    (seen_usual, expected) = (before | 1 << index, index + 1);
                    (Some(index), seen_usual != before)
                }
                None => {
                    (keys.iter().position(|known| known.eq_ignore_ascii_case(&key)), seen_unusual.insert(key.clone()))
                }
            };
            if !is_new {
                self.reject(format_args!("the key '{key}' is given twice"));
            }
            match index {
                Some(index) => {
                    self.path.push(Step::Key(keys[index]));
                    match self.scanner.token_in_line()? {
                        Token::Null => {}
                        token => read_field(self, keys[index], token)?,
                    }
                    self.path.pop();
                }
                None => self.keep_unknown(key.into_owned(), keys)?,
            }
        }
        Ok(())
    }

    /// Reads the value of the key that was just passed.
    pub(crate) fn field(&mut self, key: &'static str, read_value: impl FnOnce(&mut Self, Token<'a>) -> Scan) -> Scan {
        self.path.push(Step::Key(key));
        let token = self.scanner.token()?;
        read_value(self, token)?;
        self.path.pop();
        Ok(())
    }

    /// Runs `read_record`, and returns the record's line with the unknown keys that no record within it took.
    pub(crate) fn extra_of(&mut self, read_record: impl FnOnce(&mut Self) -> Scan) -> Scan<Extra> {
        let (line, first) = (NonZeroU32::new(self.scanner.line()), self.unknown.len());
        read_record(self)?;
        if self.unknown.len() == first {
            return Ok(Extra { line, ..Extra::default() });
        }
        let mut unknown: Option<Box<UnknownKeys>> = None;
        for UnknownKey { holder, key, value } in self.unknown.drain(first..) {
            unknown.get_or_insert_default().entry(spell(&holder[self.path.len()..])).or_default().push((key, value));
        }
        Ok(Extra { line, unknown, ..Extra::default() })
    }

    fn keep_unknown(&mut self, key: String, keys: Keys) -> Scan {
        let is_ours = key == crate::state::ADDITIONS
            || (key.eq_ignore_ascii_case(crate::schema::DATA) && keys.contains(&"SceneLayerId"));
        if !is_ours && self.warnings.len() < MOST_FAULTS && self.warned_keys.insert((keys, key.clone())) {
            self.warn(unknown_name("key", &key, keys));
        }
        let token = self.scanner.token()?;
        let value = self.any_value(token)?;
        self.unknown.push(UnknownKey { holder: self.path.clone(), key, value });
        Ok(())
    }

    pub(crate) fn any_value(&mut self, token: Token) -> Scan<Value> {
        Ok(match token {
            Token::Null => Value::Null,
            Token::Bool(value) => value.into(),
            Token::Text(text) => text.into(),
            // The written form keeps whole numbers exact beyond 2^53.
            Token::Number(value, written) => match written.parse::<serde_json::Number>() {
                Ok(number) => number.into(),
                Err(_) if value.is_finite() => value.into(),
                Err(_) => written.into(),
            },
            Token::List => {
                let mut items = Vec::new();
                while let Some(item) = self.scanner.next_item()? {
                    items.push(self.any_value(item)?);
                }
                items.into()
            }
            Token::Object => {
                let mut fields = serde_json::Map::new();
                while let Some(key) = self.scanner.next_key()? {
                    let token = self.scanner.token()?;
                    fields.insert(key.into_owned(), self.any_value(token)?);
                }
                fields.into()
            }
        })
    }

    fn warn(&mut self, message: impl Display) {
        if self.warnings.len() < MOST_FAULTS {
            self.warnings.push(self.fault(message));
        }
    }

    fn fault(&self, message: impl Display) -> Fault {
        Fault::new(self.file, about(&spell(&self.path), message)).at_line(self.scanner.line())
    }
}

/// Looks from `expected` on first, since most files keep the keys in their order.
#[inline(always)]
fn place_of(key: &str, keys: Keys, expected: usize) -> Option<usize> {
    let mut index = expected;
    while let Some(known) = keys.get(index) {
        // Keys are too short to be worth a call.
        if known.len() == key.len() && known.bytes().zip(key.bytes()).all(|(a, b)| a == b) {
            return Some(index);
        }
        index += 1;
    }
    keys[..expected].iter().position(|known| *known == key)
}

fn spell(steps: &[Step]) -> String {
    let mut path = String::new();
    for step in steps {
        match *step {
            Step::Key(key) => push_key(&mut path, key),
            Step::Index(index) => push_index(&mut path, index),
        }
    }
    path
}
