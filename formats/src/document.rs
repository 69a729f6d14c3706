//! One definition file: an envelope, `{"Definitions": [...]}`, or a legacy singleton whose root is its one member.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::catalog::Shelved;
use crate::json::{Codec, Plain, Reader, Scan, Scanner, Token, Writer, decode_text};
use crate::validation::{Check, Validate};
use crate::{AnimationDef, Fault, Faults, SceneDef, SheetDef, SoundGroupDef, SpriteGroupDef};

pub(crate) const ENVELOPE: &str = "Definitions";

/// A kind of definition that has a file format of its own.
#[expect(private_bounds, reason = "the formats are fixed, so no other crate adds a kind")]
pub trait Definition: Member {
    /// The extension of its files, without the dot.
    const EXTENSION: &'static str;

    /// The name by which other definitions refer to it.
    fn identity(&self) -> &str;

    /// The line on which it starts, if it was read from a file.
    fn line(&self) -> Option<u32>;
}

pub(crate) trait Member: Validate + Shelved + Clone + Default + 'static {
    /// What the kind is called in messages.
    const WHAT: &'static str;
    const IDENTITY_KEY: &'static str;

    /// The form in which identities are compared.
    fn fold(identity: &str) -> String;
    fn set_identity(&mut self, identity: String);
    fn read_list(reader: &mut Reader, token: Token, members: &mut Vec<Self>) -> Scan;
    fn read(reader: &mut Reader, token: Token, member: &mut Self) -> Scan;
    fn write(writer: &mut Writer, member: &Self);
}

macro_rules! definition {
    ($type:ty, $what:literal, $extension:literal, $key:literal => $identity:ident, $fold:path) => {
        impl Definition for $type {
            const EXTENSION: &'static str = $extension;

            fn identity(&self) -> &str {
                &self.$identity
            }

            fn line(&self) -> Option<u32> {
                self.extra.line()
            }
        }

        impl Member for $type {
            const WHAT: &'static str = $what;
            const IDENTITY_KEY: &'static str = $key;

            fn fold(identity: &str) -> String {
                $fold(identity)
            }

            fn set_identity(&mut self, identity: String) {
                self.$identity = identity;
            }

            fn read_list(reader: &mut Reader, token: Token, members: &mut Vec<Self>) -> Scan {
                Plain::read(reader, token, members)
            }

            fn read(reader: &mut Reader, token: Token, member: &mut Self) -> Scan {
                Plain::read(reader, token, member)
            }

            fn write(writer: &mut Writer, member: &Self) {
                Plain::write(writer, member);
            }
        }
    };
}

definition!(SheetDef, "tilesheet", "gts", "Name" => name, str::to_owned);
definition!(AnimationDef, "animation", "gani", "Key" => key, str::to_lowercase);
definition!(SceneDef, "scene", "gscn", "ID" => id, str::to_owned);
definition!(SoundGroupDef, "sound group", "gsnd", "Key" => key, str::to_owned);
definition!(SpriteGroupDef, "sprite group", "gspr", "Key" => key, str::to_owned);

/// The definitions of one file. Parsing and validating are separate, so that a draft can be read and written.
#[derive(Clone)]
pub struct Document<T> {
    /// Names the document in faults.
    pub file: String,
    pub members: Vec<T>,
    /// What was parsed, in which validation finds its lines.
    pub(crate) text: String,
    pub(crate) is_singleton: bool,
}

impl<T: Definition> Document<T> {
    pub fn new(file: impl Into<String>, members: Vec<T>) -> Self {
        Self { file: file.into(), is_singleton: is_nameless(&members), members, text: String::new() }
    }

    /// Fails with every value of the wrong kind, up to the first error of syntax. Unknown keys are `warnings`.
    pub fn parse<'a>(file: &str, bytes: impl Into<Cow<'a, [u8]>>, warnings: &mut Vec<Fault>) -> Result<Self, Faults> {
        let text = decode_text(file, bytes.into().into_owned())?;
        let (mut members, mut is_singleton) = (Vec::new(), false);
        Reader::read(file, &text, warnings, |reader, root| {
            is_singleton = !opens_envelope(&reader.scanner, &root);
            if is_singleton {
                members.push(T::default());
                return T::read(reader, root, &mut members[0]);
            }
            reader.scanner.next_key()?;
            reader.field(ENVELOPE, |reader, token| T::read_list(reader, token, &mut members))?;
            while let Some(key) = reader.scanner.next_key()? {
                reader.reject(format_args!("'{key}' cannot stand beside {ENVELOPE}; move it into a definition"));
                reader.scanner.skip_value()?;
            }
            Ok(())
        })?;
        let document = Self { file: file.into(), members, text, is_singleton };
        document.check(warnings, |_, _| {})?;
        Ok(document)
    }

    /// Lists every broken rule. Names of things in other files are not looked up.
    pub fn validate(&self, warnings: &mut Vec<Fault>) -> Result<(), Faults> {
        self.check(warnings, |check, member| member.validate(check))
    }

    /// Strict JSON in upstream's forms: an envelope, or for one nameless member, which no envelope may hold, a singleton.
    pub fn to_bytes(&self) -> Vec<u8> {
        written(&self.members, is_nameless(&self.members), Writer::default())
    }

    /// The same with a tile to a line, and without its defaults.
    pub(crate) fn to_terse_bytes(&self) -> Vec<u8> {
        written(&self.members, is_nameless(&self.members), Writer::terse())
    }

    /// Checks the identities, then runs `check_member` on each member that has one or needs none.
    pub(crate) fn check(
        &self,
        warnings: &mut Vec<Fault>,
        mut check_member: impl FnMut(&mut Check, &T),
    ) -> Result<(), Faults> {
        let mut check = Check::default();
        let mut identities = HashSet::new();
        match &self.members[..] {
            [only] if self.is_singleton => check_member(&mut check, only),
            members => check.each(ENVELOPE, members, |check, member| {
                let identity = member.identity();
                if check.named(T::IDENTITY_KEY, identity) && !identities.insert(T::fold(identity)) {
                    check.fault(
                        T::IDENTITY_KEY,
                        format_args!("another {} in this file is called '{identity}'", T::WHAT),
                    );
                }
                check_member(check, member);
            }),
        }
        check.finish(&self.file, &self.text, warnings)
    }
}

/// Documents are equal when their members are.
impl<T: PartialEq> PartialEq for Document<T> {
    fn eq(&self, other: &Self) -> bool {
        self.members == other.members
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Document<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Document").field("file", &self.file).field("members", &self.members).finish_non_exhaustive()
    }
}

pub(crate) fn written<T: Definition>(members: &[T], as_singleton: bool, mut writer: Writer) -> Vec<u8> {
    match members {
        [only] if as_singleton => T::write(&mut writer, only),
        _ => writer.object(|writer| writer.field(ENVELOPE, |writer| writer.list(members, T::write))),
    }
    writer.finish()
}

fn is_nameless<T: Definition>(members: &[T]) -> bool {
    matches!(members, [only] if only.identity().trim().is_empty())
}

/// An envelope has one key, so its first key tells. `Definitions` further on is an error in either form.
fn opens_envelope(scanner: &Scanner, root: &Token) -> bool {
    matches!(root, Token::Object)
        && matches!(scanner.clone().next_key(), Ok(Some(key)) if key.eq_ignore_ascii_case(ENVELOPE))
}

/// The identities of a file's members, some perhaps blank, found without building the members.
pub(crate) fn identities<T: Definition>(file: &str, bytes: Vec<u8>) -> Result<Vec<String>, Faults> {
    let text = decode_text(file, bytes)?;
    let mut found = Vec::new();
    let mut read_member = |reader: &mut Reader, token: Token| {
        let Token::Object = token else { return reader.mismatch(token, "an object") };
        let mut identity = String::new();
        while let Some(key) = reader.scanner.next_key()? {
            match reader.scanner.token()? {
                Token::Null => {}
                token if key.eq_ignore_ascii_case(T::IDENTITY_KEY) => Plain::read(reader, token, &mut identity)?,
                token if key.eq_ignore_ascii_case(ENVELOPE) => {
                    reader.reject(format_args!("{ENVELOPE} must be the only key of the outermost object"));
                    reader.scanner.skip(token)?;
                }
                token => reader.scanner.skip(token)?,
            }
        }
        found.push(identity);
        Ok(())
    };
    Reader::read(file, &text, &mut Vec::new(), |reader, root| {
        if !opens_envelope(&reader.scanner, &root) {
            return read_member(reader, root);
        }
        reader.scanner.next_key()?;
        reader.field(ENVELOPE, |reader, token| reader.items(token, |reader, token| read_member(reader, token)))?;
        reader.scanner.skip(root)
    })?;
    Ok(found)
}
