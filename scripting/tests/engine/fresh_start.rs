//! After any edits to its scripts, a running game gives the answers that a fresh start of the same files gives.

use crate::harness::Folder;
use gondwana_runtime::render::{SoftwareBackbuffer, SoftwareOptions};
use gondwana_scripting::Engine;
use std::collections::BTreeMap;
use std::path::Path;

/// By path. `main.lua` defines the global function `answer`.
type Files = BTreeMap<String, String>;

struct Game {
    folder: Folder,
    engine: Engine,
    files: Files,
}

impl Game {
    fn start(files: &Files, is_watched: bool) -> Self {
        let folder = Folder::new();
        files.iter().for_each(|(path, text)| _ = folder.write(path, text));
        let backbuffer = SoftwareBackbuffer::new(SoftwareOptions { threads: Some(1), ..Default::default() });
        let mut engine = Engine::new(folder.options(), Box::new(backbuffer)).unwrap();
        if is_watched {
            engine.enable_reload();
        }
        engine.enable_tests(false);
        engine.start().unwrap_or_else(|error| panic!("{error}\n{files:#?}"));
        Self { folder, engine, files: files.clone() }
    }

    fn answer(&mut self) -> String {
        let path = format!("tests/ask{}.lua", fastrand::u64(..));
        self.folder.write(&path, "error(tostring(select(2, pcall(answer))), 0)");
        self.engine.load_tests(&path).err().unwrap().message
    }

    /// Saves all that differs at once, in the order that `shuffle` gives, and compares the result.
    fn become_and_compare(&mut self, files: &Files, shuffle: impl FnOnce(&mut [String]), story: &str) {
        let mut changed = Vec::from_iter(files.keys().chain(self.files.keys()).cloned());
        changed.sort();
        changed.dedup();
        changed.retain(|path| files.get(path) != self.files.get(path));
        for path in &changed {
            files.get(path).map_or_else(|| self.folder.remove(path), |text| _ = self.folder.write(path, text));
        }
        shuffle(&mut changed);
        let outcome = self.engine.reload(&changed);
        let show = |files: &Files| String::from_iter(files.iter().map(|(path, text)| format!("-- {path}\n{text}\n")));
        let story = format!("{story}, from\n{}to\n{}{:?}", show(&self.files), show(files), outcome.notices);
        assert_eq!((&outcome.refused[..], &outcome.failed), (&[][..], &None), "{story}");
        assert_eq!(self.answer(), Self::start(files, false).answer(), "{story}");
        self.files = files.clone();
    }
}

fn read_version(folder: &Path, prefix: &str, files: &mut Files) {
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().display());
        match std::fs::read_to_string(entry.path()) {
            Ok(text) if name == "main.lua" => files.extend([(name, text + "function answer() return probe() end")]),
            Ok(text) => files.extend([(name, text)]),
            Err(_) => read_version(&entry.path(), &format!("{name}/"), files),
        }
    }
}

#[test]
fn each_case_follows_its_versions() {
    for name in ["reload-files-out-of-order", "reload-function-stuck", "reload-module-dots", "reload-module-moved"] {
        let case = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases").join(name);
        let folders = (1..).map(|number| case.join(format!("v{number}"))).take_while(|folder| folder.is_dir());
        let versions = Vec::from_iter(folders.map(|folder| {
            let mut files = Files::new();
            read_version(&folder, "", &mut files);
            files
        }));
        for order in [|_: &mut [String]| {}, <[String]>::reverse] {
            let mut game = Game::start(&versions[0], true);
            versions[1..].iter().for_each(|files| game.become_and_compare(files, order, name));
        }
    }
}

const MODULES: usize = 4;

#[derive(Clone, Copy)]
enum Form {
    Field,
    Assigned,
    /// A local function that is then put in the module.
    Exported,
}

/// It gives its constant plus what its callee gives, which is in a module of a higher number.
#[derive(Clone)]
struct Function {
    id: usize,
    module: usize,
    form: Form,
    constant: u32,
    callee: Option<usize>,
    /// Whether the module takes the callee into a local at its top, and whether it reads its own name there.
    holds_callee: bool,
    reads_dots: bool,
    /// An earlier definition, which this one overwrites.
    decoy: Option<u32>,
    /// Rises when its local is renamed.
    spelling: u32,
}

#[derive(Default)]
struct Program {
    functions: Vec<Function>,
    is_folder: [bool; MODULES],
    made: usize,
}

impl Program {
    fn module_of(&self, id: usize) -> usize {
        self.functions.iter().find(|function| function.id == id).unwrap().module
    }

    fn edit(&mut self, random: &mut fastrand::Rng) {
        let count = self.functions.len();
        let (place, choice) = (random.usize(..count.max(1)), if count < 3 { 0 } else { random.usize(..11) });
        match choice {
            0 | 1 => {
                let module = random.usize(..MODULES);
                let callees = Vec::from_iter(self.functions.iter().filter(|it| it.module > module).map(|it| it.id));
                self.made += 1;
                let function = Function {
                    id: self.made,
                    module,
                    form: [Form::Field, Form::Assigned, Form::Exported][random.usize(..3)],
                    constant: random.u32(..1000),
                    callee: random.choice(callees),
                    holds_callee: random.bool(),
                    reads_dots: random.u8(..4) == 0,
                    decoy: None,
                    spelling: 0,
                };
                self.functions.insert(random.usize(..=count), function);
            }
            2 | 3 => self.functions[place].constant = random.u32(..1000),
            4 => self.functions[place].decoy = self.functions[place].decoy.xor(Some(random.u32(..1000))),
            5 => self.is_folder[random.usize(..MODULES)] ^= true,
            6 => self.functions[place].spelling += 1,
            7 => self.functions.swap(place, random.usize(..count)),
            8 => {
                let gone = self.functions.remove(place).id;
                self.functions
                    .iter_mut()
                    .for_each(|function| function.callee.take_if(|id| *id == gone).map_or((), drop));
            }
            9 => self.functions[place].form = [Form::Field, Form::Assigned, Form::Exported][random.usize(..3)],
            _ => {
                let (Function { id, callee, .. }, module) = (self.functions[place].clone(), random.usize(..MODULES));
                let stays_below = self.functions.iter().all(|it| it.callee != Some(id) || it.module < module);
                if stays_below && callee.is_none_or(|callee| self.module_of(callee) > module) {
                    self.functions[place].module = module;
                }
            }
        }
    }

    fn source_of(&self, function: &Function) -> String {
        let Function { id, constant, spelling, .. } = function;
        let (mut lines, mut sum) = (Vec::new(), constant.to_string());
        if let Some(callee) = function.callee {
            let (module, local) = (self.module_of(callee), format!("held{id}_{}", self.module_of(callee)));
            lines.extend(function.holds_callee.then(|| format!("local {local} = m{module}.f{callee}")));
            sum += &if function.holds_callee { format!(" + {local}()") } else { format!(" + m{module}.f{callee}()") };
        }
        if function.reads_dots {
            lines.push(format!("local name{id} = ..."));
            sum += &format!(" + #name{id}");
        }
        lines.extend(function.decoy.map(|decoy| format!("function M.f{id}() return -{decoy} end")));
        lines.push(match function.form {
            Form::Field => format!("function M.f{id}() return {sum} end"),
            Form::Assigned => format!("M.f{id} = function() return {sum} end"),
            Form::Exported => format!("local function f{id}_{spelling}() return {sum} end\nM.f{id} = f{id}_{spelling}"),
        });
        lines.join("\n") + "\n"
    }

    fn files(&self) -> Files {
        let requires = |modules: Vec<usize>| {
            let needed = (0..MODULES).filter(|module| modules.contains(module));
            String::from_iter(needed.map(|module| format!("local m{module} = require('m{module}')\n")))
        };
        let mut files = Files::new();
        for (module, is_folder) in self.is_folder.into_iter().enumerate() {
            let own = || self.functions.iter().filter(|function| function.module == module);
            let head = requires(own().filter_map(|it| it.callee).map(|callee| self.module_of(callee)).collect());
            let body = String::from_iter(own().map(|function| self.source_of(function)));
            let path = if is_folder { format!("m{module}/init.lua") } else { format!("m{module}.lua") };
            files.insert(path, format!("{head}local M = {{}}\n{body}return M\n"));
        }
        let calls = String::from_iter(self.functions.iter().map(|it| format!("m{}.f{}(), ", it.module, it.id)));
        let head = requires(self.functions.iter().map(|function| function.module).collect());
        files.insert(
            "main.lua".into(),
            format!("{head}function answer() return table.concat({{ {calls} }}, ' ') end\n"),
        );
        files
    }
}

#[test]
fn random_edits_across_modules_leave_the_game_as_a_fresh_start() {
    for seed in 0..30 {
        let (mut program, mut random) = (Program::default(), fastrand::Rng::with_seed(seed));
        (0..8).for_each(|_| program.edit(&mut random));
        let mut game = Game::start(&program.files(), true);
        for round in 0..15 {
            (0..random.usize(1..5)).for_each(|_| program.edit(&mut random));
            game.become_and_compare(
                &program.files(),
                |paths| random.shuffle(paths),
                &format!("seed {seed}, round {round}"),
            );
        }
        assert_eq!(
            game.answer().split(' ').filter(|part| part.parse::<u32>().is_ok()).count(),
            program.functions.len()
        );
    }
}
