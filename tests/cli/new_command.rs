//! The `new` subcommand.

use crate::scratch::Scratch;
use std::fs;

#[test]
fn each_template_is_whole_and_runs() {
    for options in ["", "--template platformer", "--template adventure", "--template tactics", "--template demo"] {
        let scratch = Scratch::new(&[("games/mine/notes.txt", "kept")]);
        scratch.run(&format!("new games/mine {options}"), 0);
        assert_eq!(scratch.run("games/mine --headless --frames 30", 0).err, "");
        assert_eq!(scratch.run("check games/mine", 0).err, "");
        // The other games' tests are long, and are run in `games/`.
        if options.is_empty() {
            assert!(scratch.run("test games/mine", 0).out.ends_with(" passed, 0 failed\n"));
        }
        assert!(scratch.json("games/mine/game.json").get("identity").is_none());
        let stubs = scratch.json("games/mine/.luarc.json")["workspace.library"][0].as_str().unwrap().to_owned();
        assert!(scratch.path("games/mine").join(stubs).join("storage.lua").is_file());
        let files = gondwana_formats::GameFiles::folder(&scratch.path("games/mine")).unwrap().all_files();
        assert!(files.contains(&"notes.txt".into()) && !files.iter().any(|file| file.contains("stubs")), "{files:?}");
    }
}

#[test]
fn a_file_in_the_way_stops_everything() {
    let scratch = Scratch::new(&[("mine/main.lua", "-- mine")]);
    scratch.run("new mine", 1).complains_of("main.lua: already exists, so nothing was written");
    assert_eq!(fs::read_to_string(scratch.path("mine/main.lua")).unwrap(), "-- mine");
    assert_eq!(scratch.path("mine").read_dir().unwrap().count(), 1);
    scratch.run("new other --template dmeo", 2).complains_of("demo");
    assert!(!scratch.path("other").exists());
}
