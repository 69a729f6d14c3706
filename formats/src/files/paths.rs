//! Paths as text, with the same meaning on every system.

/// The path that `relative` means when it is written in `of_file`. An absolute path stays as it is.
pub fn sibling_path(of_file: &str, relative: &str) -> String {
    let relative = normalize(relative);
    if !split_root(&relative).0.is_empty() {
        return relative;
    }
    let folder_end = of_file.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    normalize(&format!("{}{relative}", &of_file[..folder_end]))
}

/// With `/`, without `.` or empty names, and with `..` only at the start.
pub(crate) fn normalize(path: &str) -> String {
    let path = path.replace('\\', "/");
    let (root, rest) = split_root(&path);
    let mut names = Vec::new();
    for name in rest.split('/') {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|&last| last != "..") => drop(names.pop()),
            _ => names.push(name),
        }
    }
    format!("{root}{}", names.join("/"))
}

/// The `/` or drive that makes a path absolute, which may be empty, and the rest.
pub(super) fn split_root(path: &str) -> (&str, &str) {
    path.split_at(match path.as_bytes() {
        [b'/', ..] => 1,
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => 3,
        [drive, b':', ..] if drive.is_ascii_alphabetic() => 2,
        _ => 0,
    })
}

pub(super) fn join(folder: &str, name: &str) -> String {
    let slash = if folder.is_empty() || folder.ends_with('/') { "" } else { "/" };
    format!("{folder}{slash}{name}")
}
