//! The save folder, and playing its answers again.

use gondwana_formats::SaveFolder;
use std::fs::{self, File};
use std::time::SystemTime;

fn act(folder: &mut SaveFolder, action: u8, name: &str, byte: u8) -> String {
    match action {
        0 => format!("{:?}", folder.write(name, "save", vec![byte])),
        1 => format!("{:?}", folder.delete(name, "save")),
        2 => format!("{:?}", folder.list("save")),
        _ => format!("{:?}", folder.read(name, "save")),
    }
}

#[test]
fn a_rewound_folder_answers_alike_whatever_else_changed_the_disk() {
    for seed in 0..60 {
        let (mut random, root) = (fastrand::Rng::with_seed(seed), tempfile::tempdir().unwrap());
        // A folder in a file's place makes calls fail.
        fs::create_dir(root.path().join("bad.save")).unwrap();
        let mut live = SaveFolder::at(root.path().into());
        let mut calls = Vec::new();
        for _ in 0..20 {
            let other = root.path().join(["a.save", "b.save"][random.usize(..2)]);
            match random.u8(..8) {
                0 => drop(fs::remove_file(other)),
                1 | 2 => fs::write(other, [random.u8(..)]).unwrap(),
                _ => {}
            }
            let call = (random.u8(..5), ["a", "b", "bad"][random.usize(..3)], random.u8(..));
            calls.push((call, act(&mut live, call.0, call.1, call.2)));
        }
        let mut again = live.rewound();
        fs::remove_dir_all(root.path()).unwrap();
        for ((action, name, byte), answer) in calls {
            assert_eq!(act(&mut again, action, name, byte), answer, "seed {seed}");
        }
        assert!(!root.path().exists());
        again.go_live();
        again.write("a", "save", vec![7]).unwrap();
        assert_eq!(fs::read(root.path().join("a.save")).unwrap(), [7]);
    }
}

#[test]
fn file_names_are_portable_and_dead_drafts_are_cleared() {
    let root = tempfile::tempdir().unwrap();
    File::create(root.path().join(".draft-1-0")).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    File::create(root.path().join(".draft-2-0")).unwrap();
    let mut folder = SaveFolder::at(root.path().into());
    let names = ["A", "a", "a.", "nul", "é:"];
    names.iter().for_each(|name| folder.write(name, "save", Vec::new()).unwrap());
    assert_eq!(folder.list("save").unwrap(), names);
    assert!(folder.list("state").unwrap().is_empty());
    let mut files: Vec<_> = root.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    files.sort();
    // Windows cannot lock a folder, so it has a file for that.
    files.retain(|name| !cfg!(windows) || !name.as_encoded_bytes().starts_with(b"."));
    assert_eq!(files, ["%41.save", "%6e%75%6c.save", "%c3%a9%3a.save", "a%2e.save", "a.save"]);
}
