//! Every relative link leads to a file, and every anchor to a heading.

use super::page::Page;
use crate::scratch::in_checkout;
use std::collections::BTreeMap;
use std::path::Path;

/// As GitHub makes them, where a repeated heading gets `-1`, `-2` and so on.
fn anchors(page: &Page) -> Vec<String> {
    let mut seen = BTreeMap::new();
    let mut anchors = Vec::new();
    for heading in page.prose.iter().filter(|line| line.starts_with('#')) {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        let anchor = words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "");
        let count = seen.entry(anchor.clone()).or_insert(0);
        anchors.push(if *count == 0 { anchor } else { format!("{anchor}-{count}") });
        *count += 1;
    }
    anchors
}

fn relative_links(page: &Page) -> Vec<String> {
    let outside_code: String = page.prose.iter().flat_map(|line| line.split('`').step_by(2)).collect();
    let targets = outside_code.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    targets.filter(|target| !target.contains("://")).map(String::from).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let mut anchors_by_page = BTreeMap::new();
    let mut broken = Vec::new();
    for page in Page::all() {
        for link in relative_links(&page) {
            let (path, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let beside = Path::new(&page.name).parent().unwrap().join(path);
            let name = if path.is_empty() { page.name.as_str() } else { beside.to_str().unwrap() };
            let mut has_anchor = || {
                let known = anchors_by_page.entry(name.to_owned()).or_insert_with(|| anchors(&Page::read(name)));
                known.iter().any(|known| known == anchor)
            };
            if !(in_checkout(name).exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {link}", page.name));
            }
        }
    }
    assert!(!anchors_by_page.is_empty());
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
