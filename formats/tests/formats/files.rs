//! The file layer.

use std::fs;

use gondwana_formats::{GameFiles, limits, sibling_path, write_atomically};

use crate::{assert_fails, folder_with, lines};

#[test]
fn a_folder_and_embedded_files_behave_alike() {
    let contents = [("main.lua", "m"), ("Art/Hero.png", "h"), ("Art/b/c.txt", "c"), (".hidden", "x"), (".git/a", "x")];
    let folder = folder_with(&contents);
    let embedded = GameFiles::embedded("demo", contents.map(|(path, text)| (path, text.as_bytes())));
    for files in [GameFiles::folder(folder.path()).unwrap(), embedded] {
        assert_eq!(files.all_files(), ["Art/Hero.png", "Art/b/c.txt", "main.lua"]);
        assert_eq!(files.list("").unwrap(), ["Art", "main.lua"]);
        assert_eq!(files.list("Art/").unwrap(), ["Hero.png", "b"]);
        assert_eq!(files.read(r".\Art\b\..\\Hero.png").unwrap(), b"h");
        assert!(files.exists("Art") && !files.exists("Art/none") && !files.exists("main.lua/x"));
        assert_eq!(files.take_warnings(), []);

        assert_eq!(files.resolve("art/hero.PNG").unwrap(), "Art/Hero.png");
        assert_eq!(files.read("art/hero.PNG").unwrap(), b"h");
        let warning = "art/hero.PNG: the letter case differs; the right spelling is 'Art/Hero.png'";
        assert_eq!(lines(&files.take_warnings()), [warning]);
        assert!(files.exists("art/hero.PNG") && files.take_warnings().is_empty());

        assert_fails(files.read("Art/Herp.png"), "Art/Herp.png: no such file or folder; did you mean 'Art/Hero.png'?");
        assert_fails(files.read("Art\tiles.png"), "write / or");
        assert_fails(files.read("a\0b"), "no such file");
        assert_fails(files.read("Art"), "found a folder");
        assert_fails(files.list("main.lua"), "found a file");
        assert_fails(files.read("Art/../../main.lua"), "leaves the game's folder");
        for absolute in ["/main.lua", r"\main.lua", r"C:\main.lua", "C:main.lua"] {
            assert_fails(files.read(absolute), "absolute path");
        }
    }
}

#[test]
fn names_that_differ_only_in_case_must_be_spelt_exactly() {
    let files = GameFiles::embedded("demo", [("ab", &b"1"[..]), ("AB", b"2")]);
    assert_eq!(files.read("AB").unwrap(), b"2");
    assert_fails(files.read("Ab"), "could be 'AB' or 'ab'");
}

#[cfg(unix)]
#[test]
fn links_and_pipes_cannot_escape_loop_or_block() {
    let folder = folder_with(&[("outside/secret", "s"), ("game/real/a", "a")]);
    let game = folder.path().join("game");
    let links =
        [("out", "../outside"), ("leak", "../outside/secret"), ("alias", "real"), ("real/up", ".."), ("knot", "knot")];
    for (link, target) in links {
        std::os::unix::fs::symlink(target, game.join(link)).unwrap();
    }
    assert!(std::process::Command::new("mkfifo").arg(game.join("pipe")).status().unwrap().success());
    let files = GameFiles::folder(&game).unwrap();
    assert_eq!(files.all_files(), ["real/a"]);
    assert_eq!(files.list(".").unwrap(), ["alias", "real"]);
    assert_eq!(files.read("alias/a").unwrap(), b"a");
    for path in ["leak", "out/secret", "out/secrat"] {
        assert_fails(files.read(path), "a link that leaves the game's folder");
    }
    assert_fails(files.list("out"), "a link that leaves");
    assert_fails(files.read("knot"), "cannot read it");
    assert_fails(files.read("pipe"), "found a pipe");
}

#[test]
fn a_lone_scene_reads_anywhere_but_indexes_only_its_folder() {
    let folder = folder_with(&[("art/a.png", "a"), ("maps/m.gscn", "m"), ("maps/old/n.gscn", "n")]);
    let files = GameFiles::unconfined(&folder.path().join("maps")).unwrap();
    assert_eq!((files.name(), files.all_files()), ("maps", vec!["m.gscn".to_owned()]));
    assert_eq!(files.resolve("../ART/a.png").unwrap(), "../art/a.png");
    assert_eq!(files.resolve("../maps/m.gscn").unwrap(), "m.gscn");
    assert_eq!(files.read(folder.path().join("art/a.png").to_str().unwrap()).unwrap(), b"a");
}

#[test]
fn a_missing_folder_and_a_huge_file_are_refused() {
    let folder = folder_with(&[]);
    assert_fails(GameFiles::folder(&folder.path().join("none")), "none: cannot open the folder");
    fs::File::create(folder.path().join("huge")).unwrap().set_len(limits::FILE_BYTES as u64 + 1).unwrap();
    assert_fails(GameFiles::folder(&folder.path().join("huge")), "expected a folder");
    assert_fails(GameFiles::folder(folder.path()).unwrap().read("huge"), "over the limit of 1 GiB");
}

#[test]
fn sibling_paths_start_from_the_files_folder() {
    let cases = [
        ("a.gts", "b.png", "b.png"),
        ("x/y/a.gts", r"..\art\.\b.png", "x/art/b.png"),
        ("x/a.gts", "../../b.png", "../b.png"),
        ("../a.gts", "../b.png", "../../b.png"),
        ("/x/a.gts", "b.png", "/x/b.png"),
        ("x/a.gts", r"C:\art\b.png", "C:/art/b.png"),
    ];
    for (file, relative, expected) in cases {
        assert_eq!(sibling_path(file, relative), expected);
    }
}

#[test]
fn an_atomic_write_replaces_the_file_and_leaves_nothing_else() {
    let folder = folder_with(&[("save", "the old contents"), ("sub/a", "")]);
    write_atomically(&folder.path().join("save"), b"new").unwrap();
    assert_eq!(fs::read(folder.path().join("save")).unwrap(), b"new");
    assert!(write_atomically(&folder.path().join("sub"), b"x").is_err());
    assert!(write_atomically(&folder.path().join("n".repeat(300)), b"x").is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
