//! A save's name as a file's name, such that no file system merges two names or refuses one.
//!
//! Every byte but `a-z`, `0-9`, `_` and `-` is written as `%xx`. That takes care of letter case, of Unicode
//! normalisation, and of the dots and spaces that Windows trims.

/// Three times this, and an extension, is within every system's 255.
const LONGEST_NAME: usize = 80;

pub(crate) fn of(name: &str, extension: &str) -> Result<String, String> {
    if !(1..=LONGEST_NAME).contains(&name.len()) {
        return Err(format!("a name is from 1 to {LONGEST_NAME} bytes long"));
    }
    if name.starts_with('.') || name.contains(|letter: char| letter.is_control() || matches!(letter, '/' | '\\')) {
        return Err(r"a name is not a path: it has no / or \, no control character, and no dot at the start".into());
    }
    let is_device = !name.contains(|letter: char| !letter.is_ascii_lowercase() && !letter.is_ascii_digit())
        && crate::is_refused_by_windows(name);
    let mut file = String::new();
    for byte in name.bytes() {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' if !is_device => file.push(byte.into()),
            _ => file += &format!("%{byte:02x}"),
        }
    }
    Ok(format!("{file}.{extension}"))
}

/// The name that [`of`] turns into this file's, if there is one.
pub(crate) fn name_in(file: &str, extension: &str) -> Option<String> {
    let mut pieces = file.strip_suffix(extension)?.strip_suffix('.')?.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok().filter(|name| of(name, extension).is_ok_and(|canonical| canonical == file))
}
