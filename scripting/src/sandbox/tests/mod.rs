//! The sandbox, tested through Lua as a game would use it.

mod json;
mod library;
mod modules;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{SandboxOptions, Script, install, json_library, load_script};
use crate::vm::{Result, Vm};

#[derive(Default)]
struct Outside {
    time: Cell<f64>,
    output: RefCell<Vec<String>>,
}

struct Sandboxed {
    vm: Vm,
    outside: Rc<Outside>,
}

impl Sandboxed {
    fn new(seed: u64, files: &[(&str, &[u8])]) -> Self {
        let files: Vec<_> = files.iter().map(|(path, source)| (path.to_string(), source.to_vec())).collect();
        let outside = Rc::new(Outside::default());
        let vm = Vm::new(outside.clone());
        let (for_output, for_warnings) = (Rc::clone(&outside), Rc::clone(&outside));
        let options = SandboxOptions {
            seed,
            read_script: Box::new(move |_, wanted| {
                if wanted.starts_with("../") {
                    return Err(format!("'{wanted}' is outside the game").into());
                }
                let found = files.iter().find(|(path, _)| path.eq_ignore_ascii_case(wanted));
                Ok(found.cloned().map(|(path, source)| Script { path, source }))
            }),
            game_time: Box::new(|lua| lua.app::<Outside>().time.get()),
            write_output: Box::new(move |bytes| {
                for_output.output.borrow_mut().push(String::from_utf8_lossy(bytes).into())
            }),
            write_error: Box::new(move |bytes| {
                for_warnings.output.borrow_mut().push(format!("! {}", String::from_utf8_lossy(bytes)))
            }),
            note_read: |_, _, _| {},
        };
        install(vm.lua(), options).unwrap();
        vm.lua().scope(|lua| lua.globals().set("json", json_library(lua)));
        Self { vm, outside }
    }

    /// Runs `source` as `main.lua`, and gives its first result as text.
    fn run(&self, source: &str) -> Result<String> {
        self.vm.lua().scope(|lua| {
            let result = lua.load(source.as_bytes(), "@main.lua", None)?.call(())?;
            Ok(String::from_utf8_lossy(result.to_text()?).into_owned())
        })
    }

    fn run_file(&self, path: &str) -> Result<Option<i64>> {
        self.vm.lua().scope(|lua| match load_script(lua, path, None)? {
            Some(chunk) => Ok(chunk.call(())?.as_integer()),
            None => Ok(None),
        })
    }

    fn error(&self, source: &str) -> String {
        self.run(source).unwrap_err().message().to_owned()
    }
}

#[track_caller]
fn run(source: &str) -> String {
    Sandboxed::new(0, &[]).run(source).unwrap()
}

fn error(source: &str) -> String {
    Sandboxed::new(0, &[]).error(source)
}
