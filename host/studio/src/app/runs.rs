//! Playing, checking, packing and importing, which `gondwana-run` does in a process of its own.

use super::dialogs::{Answer, Dialog, buttons};
use super::jobs::Lane;
use super::tabs::{Tab, record_sources};
use super::{Picker, Prompt, Question, Report, Studio};
use crate::documents::disk::{Trouble, joined};
use crate::documents::links::Links;
use crate::documents::member::{Kind, Member};
use crate::documents::shared::Shared;
use crate::widgets::{form, hint};
use egui::{Label, RichText, ScrollArea, Ui};
use gondwana_formats::internal::{own_name, stem};
use gondwana_formats::split_entry;
use std::collections::VecDeque;
use std::io::{BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};

pub const IMPORTED: [&str; 4] = ["tmx", "tmj", "aseprite", "ase"];
const MOST_LINES: usize = 2000;
const LONGEST_LINE: usize = 2000;
/// Each with its `--target`, and how its output ends.
const TARGETS: [(&str, Option<&str>, &str); 6] = [
    ("A bundle", None, ".gaf"),
    ("A program for this system", Some("here"), std::env::consts::EXE_SUFFIX),
    ("Linux", Some("linux"), "-linux"),
    ("Windows", Some("windows"), ".exe"),
    ("macOS", Some("macos"), "-macos.zip"),
    ("The web", Some("web"), "-web.zip"),
];

struct Run {
    /// What it is doing, or nothing for a game.
    task: Option<&'static str>,
    child: Child,
    /// Each with its end. One that ends in a carriage return tells of progress.
    lines: Receiver<String>,
    progress: String,
}

#[derive(Default)]
pub struct Runs {
    running: Vec<Run>,
    output: VecDeque<String>,
}

fn pass_on(stream: impl Read, lines: &SyncSender<String>, context: &egui::Context) {
    let mut line = Vec::new();
    for byte in BufReader::new(stream).bytes().map_while(Result::ok) {
        line.push(byte);
        if matches!(byte, b'\n' | b'\r') || line.len() >= LONGEST_LINE {
            _ = lines.send(String::from_utf8_lossy(&std::mem::take(&mut line)).into());
            context.request_repaint();
        }
    }
    _ = lines.send(String::from_utf8_lossy(&line).into());
}

impl Runs {
    pub fn is_playing(&self) -> bool {
        self.running.iter().any(|run| run.task.is_none())
    }

    pub fn is_busy(&self) -> bool {
        self.running.iter().any(|run| run.task.is_some())
    }

    pub fn progress(&self) -> Option<(String, Option<f32>)> {
        let (task, progress) = self.running.iter().find_map(|run| Some((run.task?, &run.progress)))?;
        let share = progress.split_once('%').and_then(|(percent, _)| percent.trim().parse::<f32>().ok());
        Some((format!("{task}  {progress}"), share.map(|percent| percent / 100.0)))
    }

    /// Ends the games. A pack or an import finishes by itself, and so leaves no half of a file.
    pub fn stop_all(&mut self) {
        for mut run in self.running.extract_if(.., |run| run.task.is_none()) {
            drop(run.child.kill().and_then(|()| run.child.wait()));
        }
    }

    pub fn show(&self, ui: &mut Ui) {
        let height = ui.text_style_height(&egui::TextStyle::Monospace);
        ScrollArea::both().auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            height,
            self.output.len(),
            |ui, rows| {
                self.output.range(rows).for_each(|line| {
                    drop(ui.add(Label::new(RichText::new(line).monospace()).extend().selectable(true)))
                });
            },
        );
    }
}

struct PackDialog {
    target: usize,
    name: String,
    output: String,
}

impl Dialog for PackDialog {
    fn title(&self) -> &str {
        "Pack the game"
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Studio) -> Answer {
        if let Some(target) =
            form::row(ui, "For", |ui| form::menu(ui, "For", TARGETS[self.target].0, TARGETS.map(|(name, ..)| name)))
        {
            (self.target, self.output) = (target, format!("{}{}", self.name, TARGETS[target].2));
        }
        form::text(ui, "Write to", &mut self.output);
        hint(ui, "The path starts from the game's folder. Every open document is saved first.");
        let (target, output) = (TARGETS[self.target].1, self.output.trim().to_owned());
        buttons(ui, "Pack", !output.is_empty(), || Some(Box::new(move |studio| studio.pack(target, &output))))
    }
}

impl Studio {
    fn start(&mut self, task: Option<&'static str>, arguments: &[&str]) {
        let mut command = Command::new(&self.program);
        command
            .args(arguments)
            .current_dir(&self.project.disk().root)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // Packing would lock its output with it.
        let password = self
            .project
            .disk()
            .passwords
            .values()
            .find(|it| !it.is_empty())
            .filter(|_| arguments.first() != Some(&"pack"));
        command.env_remove("GONDWANA_PASSWORD").envs(password.map(|password| ("GONDWANA_PASSWORD", password)));
        let mut child = match command.spawn() {
            Ok(child) => child,
            Err(error) => return self.tell("Not started", format!("{}: {error}", self.program.display())),
        };
        let (sender, lines) = sync_channel(MOST_LINES);
        let streams: [Option<Box<dyn Read + Send>>; 2] =
            [child.stdout.take().map(|it| Box::new(it) as _), child.stderr.take().map(|it| Box::new(it) as _)];
        for stream in streams.into_iter().flatten() {
            let (sender, context) = (sender.clone(), self.context.clone());
            std::thread::spawn(move || pass_on(stream, &sender, &context));
        }
        self.runs.output.push_back(format!("> gondwana-run {}", self.in_words(arguments.join(" "))));
        self.runs.running.push(Run { task, child, lines, progress: String::new() });
        self.report = self.report.or(task.map(|_| Report::Output)).map(|_| Report::Output);
    }

    pub(super) fn follow_runs(&mut self) {
        let Runs { running, output } = &mut self.runs;
        let (count, mut ended) = (output.len(), None);
        running.retain_mut(|run| {
            for _ in 0..MOST_LINES {
                match run.lines.try_recv() {
                    Ok(line) if line.ends_with('\r') && run.task.is_some() => run.progress = line.trim().into(),
                    Ok(line) => output.extend(Some(line.trim_end().to_owned()).filter(|line| !line.is_empty())),
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => {
                        let status = run.child.try_wait().transpose();
                        ended = status
                            .as_ref()
                            .map(|status| (run.task, status.as_ref().is_ok_and(|it| it.success())))
                            .or(ended);
                        return status.is_none();
                    }
                }
            }
            true
        });
        if output.len() > count {
            // A game's warning is not worth moving the editor from under the pointer.
            let is_news = output.range(count..).any(|line| !line.starts_with("warning:"));
            self.report = self.report.or(is_news.then_some(Report::Output));
            output.drain(..output.len().saturating_sub(MOST_LINES));
            self.context.request_repaint();
        }
        if let Some((task, succeeded)) = ended {
            self.status = format!(
                "{}: {}",
                task.unwrap_or("The game"),
                if succeeded { "done" } else { "failed; see the output" }
            );
            self.survey(false);
        }
    }

    pub(super) fn active_scene(&self) -> Option<&Shared<Member>> {
        let open = self.active_tab().and_then(Tab::open)?;
        open.document.members().get(open.member).filter(|member| member.kind() == Kind::Scene)
    }

    pub(super) fn stop(&mut self) {
        self.runs.stop_all();
    }

    /// The game watches its files, so each later save shows in it.
    pub(super) fn play(&mut self) {
        self.save_all(|studio| {
            studio.survey_then(false, |studio| {
                let has_start = studio.project.links.files.exists("main.lua") || studio.project.config.scene.is_some();
                if !has_start && studio.project.index.members(Kind::Scene).len() > 1 && studio.active_scene().is_some()
                {
                    return studio.view_scene();
                }
                studio.stop();
                studio.start(None, &["."]);
            })
        });
    }

    pub(super) fn view_scene(&mut self) {
        let (Some(id), Some(tab), Some(scene)) = (self.active, self.active_tab(), self.active_scene()) else { return };
        let (path, mut scene) = (tab.path.clone(), scene.clone());
        let view = |studio: &mut Self, file: &str, name: &str| {
            studio.stop();
            studio.start(None, &[&format!("{file}#{name}")]);
        };
        if split_entry(&path).is_none() {
            return self.save(id, move |studio| view(studio, &path, scene.name()));
        }
        // The copy has no neighbours, so it must say where everything is.
        let used = scene.uses().names;
        record_sources(&mut self.project, &mut scene, &path, used);
        let (disk, name) = (self.project.disk().clone(), scene.name().to_owned());
        let copy = crate::documents::disk::spelt(&self.drafts.0.with_file_name("viewed").join("scene.gscn"));
        let work = move |progress: crate::documents::Progress| -> Result<String, Trouble> {
            Links::of(&disk)?.relink(&mut scene, &path, &copy, &|_| None);
            let (was, is) = (disk.read(&copy)?, Some(Kind::Scene.written(&[scene]).into()));
            disk.apply(
                &[crate::documents::disk::Change { path: copy.clone(), kind: Kind::Scene.asset(), was, is }],
                progress,
            )
            .map(|()| copy)
        };
        self.spawn(Lane::Disk, "Copying the scene", work, move |studio, copy| match copy {
            Ok(copy) => view(studio, &copy, &name),
            Err(trouble) => studio.fail("Not shown", &trouble),
        });
    }

    pub(super) fn check(&mut self) {
        self.save_all(|studio| studio.start(Some("Checking"), &["check", "."]));
    }

    pub(super) fn ask_how_to_pack(&mut self) {
        let name = own_name(&self.project.disk().root).to_owned();
        self.open_dialog(PackDialog { target: 0, output: format!("{name}{}", TARGETS[0].2), name });
    }

    fn pack(&mut self, target: Option<&'static str>, output: &str) {
        let output = joined(&self.project.disk().root, output);
        let question = Path::new(&output)
            .exists()
            .then(|| Question::new("Replace it?", format!("{} already exists.", self.in_words(&output))));
        let pack =
            move |studio: &mut Self| {
                studio.save_all(move |studio| {
                    let system = target.map_or(Vec::new(), |target| {
                        if target == "here" { vec!["--exe"] } else { vec!["--target", target] }
                    });
                    studio.start(Some("Packing"), &[&["pack", ".", "--progress", "-o", &output][..], &system].concat());
                });
            };
        match question {
            Some(question) => self.ask(question.choice("Replace", pack).or_cancel()),
            None => pack(self),
        }
    }

    pub(super) fn pick_import(&mut self) {
        let picker = Picker::open("Import from Tiled or Aseprite", &self.somewhere_in_the_game(), None);
        self.pick(picker.of_endings(&IMPORTED), Self::ask_where_to_import);
    }

    pub(super) fn ask_where_to_import(&mut self, file: String) {
        let prompt = Prompt::new(format!("Import {}", own_name(&file)), "Folder", format!("imported/{}", stem(&file)));
        self.prompt(
            prompt.with_note("It is written there as definition files. Nothing is overwritten."),
            move |studio, folder| {
                studio.start(
                    Some("Importing"),
                    &["import", &file, "--progress", "-o", &joined(&studio.project.disk().root, folder.trim())],
                );
            },
        );
    }
}
