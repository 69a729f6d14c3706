//! The lines of fields, found by one more pass over the text, so that a sound file pays nothing for them.

use std::collections::HashMap;

use super::{Scan, Scanner, Token, push_index, push_key};

/// The line of each field path such as `Layers[0].ID`; for a field that is absent, that of the object that lacks it.
pub(crate) fn lines_of<'a>(text: &str, paths: impl Iterator<Item = &'a str>) -> Vec<Option<u32>> {
    let paths: Vec<String> = paths.map(str::to_ascii_lowercase).collect();
    let mut lines: HashMap<&str, Option<u32>> =
        paths.iter().flat_map(|path| outwards(path)).map(|path| (path, None)).collect();
    if !paths.is_empty() {
        let mut scanner = Scanner::new(text);
        // A definition that was not read from a file has no text, and so no lines.
        let _ = scanner.token().and_then(|root| visit(&mut scanner, root, &mut String::new(), &mut lines));
    }
    paths.iter().map(|path| outwards(path).find_map(|path| lines[path])).collect()
}

/// The path, then that of each thing around it.
fn outwards(path: &str) -> impl Iterator<Item = &str> {
    std::iter::once(path).chain(path.rmatch_indices(['.', '[']).map(|(end, _)| &path[..end])).chain([""])
}

fn visit(scanner: &mut Scanner, token: Token, path: &mut String, lines: &mut HashMap<&str, Option<u32>>) -> Scan {
    let Some(line) = lines.get_mut(path.as_str()) else { return scanner.skip(token) };
    *line = Some(scanner.line());
    let length = path.len();
    match token {
        Token::Object => {
            while let Some(key) = scanner.next_key()? {
                push_key(path, &key.to_ascii_lowercase());
                let value = scanner.token()?;
                visit(scanner, value, path, lines)?;
                path.truncate(length);
            }
        }
        Token::List => {
            for index in 0.. {
                let Some(item) = scanner.next_item()? else { break };
                push_index(path, index);
                visit(scanner, item, path, lines)?;
                path.truncate(length);
            }
        }
        _ => {}
    }
    Ok(())
}
