//! The whole of Studio's window, and what joins its editors to the disk.

mod bundles;
mod creating;
mod dialogs;
mod files;
mod jobs;
mod members;
mod menus;
mod picker;
mod runs;
mod saving;
mod settings;
mod tab_view;
mod tabs;
mod uses;
mod watching;

pub use dialogs::{Prompt, Question};
pub use picker::Picker;
pub use tabs::{Place, TabId};

use crate::Options;
use crate::documents::disk::{Disk, folder_of, spelt};
use crate::documents::drafts::Drafts;
use crate::project::Project;
use crate::widgets::art::Art;
use crate::widgets::{Dragged, theme};
use egui::{CentralPanel, Context, DragAndDrop, Frame, Id, Margin, Panel, Ui};
use egui_dock::DockState;
use gondwana_formats::internal::own_name;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// What is to be done once the panes have been shown, or a dialog has been answered.
pub type Later = Box<dyn FnOnce(&mut Studio)>;

/// What the panel under the documents shows.
#[derive(Clone, Copy, PartialEq)]
enum Report {
    Output,
    Uses,
}

pub struct Studio {
    context: Context,
    program: PathBuf,
    project: Project,
    art: Art,
    drafts: Drafts,
    settings: settings::Settings,
    tabs: BTreeMap<TabId, tabs::Tab>,
    last_tab: TabId,
    documents: DockState<TabId>,
    active: Option<TabId>,
    dialogs: Vec<Box<dyn dialogs::Dialog>>,
    requests: Vec<Later>,
    jobs: jobs::Jobs,
    watch: watching::Watch,
    runs: runs::Runs,
    files: files::FileTree,
    uses: uses::Uses,
    report: Option<Report>,
    /// The last thing that was done, for the status bar.
    status: String,
    /// The field that was being typed in when the last frame ended.
    typing_in: Option<Id>,
    has_quit: bool,
}

/// The game that a file is part of, or else its own folder.
fn root_around(file: &str) -> String {
    let is_game = |folder: &&Path| ["main.lua", "game.json"].iter().any(|name| folder.join(name).is_file());
    Path::new(folder_of(file)).ancestors().find(is_game).map_or(folder_of(file).into(), spelt)
}

impl Studio {
    pub fn new(context: &Context, options: Options) -> Result<Self, String> {
        let target = spelt(&options.target);
        let lone = (!options.target.is_dir()).then(|| target.clone());
        let root = lone.as_deref().map_or(target, root_around);
        let disk =
            Disk { root, passwords: options.password.map(|password| (String::new(), password)).into_iter().collect() };
        theme::install(context, options.fonts);
        let mut studio = Self {
            context: context.clone(),
            program: options.program,
            project: Project::new(&disk, options.fonts.game).map_err(|trouble| trouble.to_string())?,
            art: Art::default(),
            drafts: Drafts(options.own_folder.join("drafts")),
            settings: settings::Settings::load(options.own_folder, &disk.root, lone.is_some()),
            tabs: BTreeMap::new(),
            last_tab: TabId::default(),
            documents: DockState::new(Vec::new()),
            active: None,
            dialogs: Vec::new(),
            requests: Vec::new(),
            jobs: jobs::Jobs::new(context),
            watch: Default::default(),
            runs: Default::default(),
            files: Default::default(),
            uses: Default::default(),
            report: None,
            status: String::new(),
            typing_in: None,
            has_quit: false,
        };
        studio.survey(false);
        let exists = |path: &String| Path::new(crate::documents::disk::file_of(path)).exists();
        let remembered = studio.settings.open_paths().into_iter().filter(|path| lone.is_none() && exists(path));
        let drafted = studio.drafts.paths().into_iter().filter(|path| disk.holds(path));
        Vec::from_iter(remembered.chain(drafted).chain(lone.clone())).iter().for_each(|path| studio.open(path, None));
        Ok(studio)
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn title(&self) -> String {
        let game = own_name(&self.project.disk().root);
        self.active_tab().map_or(format!("{game} – Studio"), |tab| format!("{} – {game} – Studio", tab.title()))
    }

    /// Whether any work that it has begun has yet to show.
    pub fn is_busy(&self) -> bool {
        self.jobs.is_busy() || !self.requests.is_empty() || self.runs.is_busy()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Stops the game, and waits for what is being written.
    pub fn wind_up(&mut self) {
        self.runs.stop_all();
        self.finish_writing();
        self.keep_drafts();
        self.finish_writing();
        self.remember();
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        self.collect_jobs();
        self.art.follow(&self.project);
        if ui.input(|input| input.pointer.any_pressed()) {
            self.end_gestures();
        }
        self.follow_shortcuts(ui);
        for file in ui.input(|input| input.raw.dropped_files.clone()) {
            self.take_dropped(&spelt(file.path()));
        }
        let bar = Frame::new().fill(theme::WELL).inner_margin(Margin::symmetric(8, 4));
        Panel::top("menus").frame(bar).show_separator_line(false).show(ui, |ui| self.menu_bar(ui));
        Panel::bottom("status").frame(bar).show_separator_line(false).show(ui, |ui| self.status_bar(ui));
        if self.settings.shows_files {
            Panel::left("files")
                .resizable(true)
                .default_size(210.0)
                .size_range(120.0..=500.0)
                .show(ui, |ui| self.file_tree(ui));
        }
        if self.report.is_some() {
            Panel::bottom("report")
                .resizable(true)
                .default_size(130.0)
                .size_range(70.0..=600.0)
                .show(ui, |ui| self.report(ui));
        }
        CentralPanel::no_frame().frame(Frame::new().fill(theme::BAR)).show(ui, |ui| self.show_documents(ui));
        self.show_dialog(ui);
        show_what_is_dragged(ui);
        self.end_frame(ui);
    }

    fn end_frame(&mut self, ui: &Ui) {
        let (is_held, typing_in) = (
            ui.input(|input| input.pointer.any_down()),
            ui.memory(|it| it.focused()).filter(|_| ui.text_edit_focused()),
        );
        if !is_held && (typing_in.is_none() || typing_in != self.typing_in) {
            self.end_gestures();
        }
        self.typing_in = typing_in;
        for request in std::mem::take(&mut self.requests) {
            request(self);
            ui.request_repaint();
        }
        self.follow_runs();
        if !is_held {
            self.keep_watch();
        }
    }

    fn later(&mut self, request: impl FnOnce(&mut Self) + 'static) {
        self.requests.push(Box::new(request));
    }

    fn report(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.report, Some(Report::Output), "Output");
            ui.selectable_value(&mut self.report, Some(Report::Uses), "Uses");
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.report.take_if(|_| crate::widgets::tool_button(ui, true, "×", "Hide this panel"));
            });
        });
        if self.report == Some(Report::Uses) { self.show_uses(ui) } else { self.runs.show(ui) }
    }

    fn status_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            match self.jobs.progress().or_else(|| self.runs.progress()) {
                Some((label, share)) => {
                    // Work that cannot tell how far it is sweeps.
                    let share = share.unwrap_or((ui.time() % 1.0) as f32);
                    ui.add(egui::ProgressBar::new(share).desired_width(140.0).desired_height(8.0).fill(theme::ACCENT))
                        .accessible_name("Progress");
                    ui.label(label);
                }
                None => drop(ui.add(egui::Label::new(egui::RichText::new(&self.status).weak()).truncate())),
            }
            if self.jobs.is_worth_showing() || self.runs.is_busy() {
                ui.request_repaint_after_secs(0.1);
            }
        });
    }
}

fn show_what_is_dragged(ui: &Ui) {
    let label =
        DragAndDrop::payload::<Dragged>(ui.ctx()).map(|dragged| dragged.label()).filter(|label| !label.is_empty());
    if let (Some(label), Some(at)) = (label, ui.pointer_latest_pos()) {
        let painter = ui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, Id::unique("dragged")));
        let (text, corner) =
            (painter.layout_no_wrap(label, egui::FontId::proportional(13.0), theme::TEXT), at + egui::vec2(18.0, 12.0));
        painter.rect_filled(egui::Rect::from_min_size(corner, text.size()).expand(5.0), 4.0, theme::CHOSEN);
        painter.galley(corner, text, theme::TEXT);
    }
}
