//! Clicks, drags and types as an author does, and waits for what follows.

use crate::widgets::theme;
use crate::{Fonts, Options, Raster, Studio};
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use gondwana_formats::{Definition, Document, Image, Pixel};
use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use tempfile::TempDir;

pub const SIZE: [usize; 2] = [1500, 1300];
const FONTS: Fonts = Fonts {
    interface: include_bytes!("../../../../assets/fonts/Inter-Regular.otf"),
    game: include_bytes!("../../../../assets/fonts/DejaVuSans.ttf"),
    mono: include_bytes!("../../../../assets/fonts/DejaVuSansMono.ttf"),
};

/// That of the frame in a column and row of the game's picture.
pub fn color(x: u32, y: u32) -> Pixel {
    Pixel::from_channels([40 + 60 * x as u8, 50 + 150 * y as u8, 120, 255])
}

pub fn picture() -> Vec<u8> {
    Image::from_pixels(64, 32, (0..64 * 32).map(|at| color(at % 64 / 16, at / 64 / 16))).to_png()
}

/// Keeps egui's textures, so that a frame can be looked at.
struct Textures(Rc<RefCell<Raster>>);

impl egui_kittest::TestRenderer for Textures {
    fn handle_delta(&mut self, changes: &mut egui::TexturesDelta) {
        self.0.borrow_mut().draw(&mut [], 0, &[], changes, 1.0);
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub struct Driver {
    pub harness: Harness<'static, Option<Studio>>,
    raster: Rc<RefCell<Raster>>,
    folder: Rc<TempDir>,
}

impl Driver {
    /// With the game's folder open.
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let media = [
            ("art/tiles.png", picture()),
            ("beep.wav", include_bytes!("../../../../docs/example-files/jump.wav").into()),
        ];
        for (path, bytes) in super::GAME.map(|(path, text)| (path, text.into())).into_iter().chain(media) {
            let path = folder.path().join("game").join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        Self::launch(folder.into(), "")
    }

    pub fn with(file: &str) -> Self {
        let mut driver = Self::new();
        driver.click(file);
        driver
    }

    fn launch(folder: Rc<TempDir>, target: &str) -> Self {
        let (target, own_folder) = (folder.path().join("game").join(target), folder.path().join("own"));
        let (mut options, raster) =
            (Some(Options { target, own_folder, program: "echo".into(), password: None, fonts: FONTS }), Rc::default());
        let show = move |ui: &mut egui::Ui, studio: &mut Option<Studio>| {
            studio.get_or_insert_with(|| Studio::new(ui.ctx(), options.take().unwrap()).unwrap()).show(ui);
        };
        let builder =
            Harness::builder().with_size(vec2(SIZE[0] as f32, SIZE[1] as f32)).with_step_dt(0.1).with_max_steps(1);
        let builder =
            builder.with_context_setup(|context| theme::install(context, FONTS)).renderer(Textures(Rc::clone(&raster)));
        // The dock's splitters have no names, and whether they are there at the first frame is a race.
        let builder = builder.with_accessibility_check(false);
        let mut driver = Self { harness: builder.build_ui_state(show, None), raster, folder };
        driver.settle();
        driver
    }

    /// Ends it with no warning, and starts it again on the game's folder or a file in it.
    pub fn kill_and_launch(self, target: &str) -> Self {
        Self::launch(self.folder, target)
    }

    pub fn studio(&mut self) -> &mut Studio {
        self.harness.state_mut().as_mut().unwrap()
    }

    pub fn settle(&mut self) {
        let (deadline, mut quiet) = (std::time::Instant::now() + std::time::Duration::from_secs(120), 0);
        while quiet < 2 {
            self.harness.step();
            quiet = if self.studio().is_busy() { 0 } else { quiet + 1 };
            self.studio().wait_for_jobs();
            assert!(std::time::Instant::now() < deadline, "Studio stays busy");
        }
    }

    /// Long enough for Studio to look at the files.
    pub fn wait(&mut self) {
        (0..7).for_each(|_| self.settle());
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("game").join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), bytes).unwrap();
    }

    #[track_caller]
    pub fn members<T: Definition>(&self, file: &str) -> Vec<T> {
        Document::parse(file, fs::read(self.path(file)).unwrap(), &mut Vec::new()).unwrap().members
    }

    /// Saves the document that is in front, and gives the first member of `file`.
    #[track_caller]
    pub fn saved<T: Definition>(&mut self, file: &str) -> T {
        self.press(Modifiers::COMMAND, Key::S);
        assert!(!self.studio().title().contains('*'), "it is not saved: {}", self.texts());
        self.members(file).remove(0)
    }

    pub fn texts(&self) -> String {
        let text = |node: Node| {
            node.accesskit_node()
                .label()
                .into_iter()
                .chain(node.accesskit_node().value())
                .collect::<Vec<_>>()
                .join(" = ")
        };
        Vec::from_iter(self.harness.root().children_recursive().map(text).filter(|text| !text.is_empty())).join("\n")
    }

    #[track_caller]
    pub fn shows(&self, text: &str) {
        assert!(self.texts().contains(text), "no {text:?} in:\n{}", self.texts());
    }

    pub fn has(&self, name: &str) -> bool {
        self.harness.query_all_by_label(name).next().is_some()
    }

    /// Of several widgets of a name, it is the frontmost that is more than a label.
    #[track_caller]
    pub fn rect(&self, name: &str) -> Rect {
        let found =
            self.harness.query_all_by_label(name).max_by_key(|node| node.accesskit_node().role() != Role::Label);
        let Some(node) = found else { panic!("no {name:?} in:\n{}", self.texts()) };
        node.rect()
    }

    /// The point at `at` of a widget that is `size` across and down.
    #[track_caller]
    pub fn point(&self, name: &str, at: [f32; 2], size: [f32; 2]) -> Pos2 {
        self.rect(name).lerp_inside([at[0] / size[0], at[1] / size[1]])
    }

    #[track_caller]
    pub fn frame(&self, x: i32, y: i32) -> Pos2 {
        self.point("Frame grid", [x as f32 + 0.5, y as f32 + 0.5], [4.0, 2.0])
    }

    #[track_caller]
    pub fn cell(&self, x: i32, y: i32) -> Pos2 {
        self.point("Map", [x as f32 + 0.5, y as f32 + 0.5], [8.0, 6.0])
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
    }

    pub fn hold(&mut self, modifiers: Modifiers) {
        self.send([Event::ModifiersChanged(modifiers)]);
    }

    pub fn move_to(&mut self, pos: Pos2) {
        self.send([Event::PointerMoved(pos)]);
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.send([Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]);
    }

    /// Presses at the first point and goes through the rest, without letting go.
    pub fn pull(&mut self, button: PointerButton, points: &[Pos2]) {
        self.move_to(points[0]);
        self.button(points[0], button, true);
        points.windows(2).flat_map(|pair| [pair[0].lerp(pair[1], 0.5), pair[1]]).for_each(|point| self.move_to(point));
    }

    pub fn drag_by(&mut self, button: PointerButton, points: &[Pos2]) {
        self.pull(button, points);
        self.button(points[points.len() - 1], button, false);
        self.settle();
    }

    pub fn drag(&mut self, points: &[Pos2]) {
        self.drag_by(PointerButton::Primary, points);
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.drag(&[self.rect(name).center()]);
    }

    pub fn double_click(&mut self, pos: Pos2) {
        self.wait();
        self.move_to(pos);
        [true, false, true, false].into_iter().for_each(|pressed| self.button(pos, PointerButton::Primary, pressed));
        self.settle();
    }

    #[track_caller]
    pub fn choose(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.click(item);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.send([Event::ModifiersChanged(modifiers), event(true)]);
        self.send([event(false), Event::ModifiersChanged(Modifiers::NONE)]);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub fn undo(&mut self) {
        self.press(Modifiers::COMMAND, Key::Z);
    }

    /// Into the field that has the keys, a letter at a time.
    pub fn type_text(&mut self, text: &str) {
        self.press(Modifiers::COMMAND, Key::A);
        self.key(Key::Backspace);
        text.chars().for_each(|letter| self.send([Event::Text(letter.into())]));
        self.settle();
    }

    #[track_caller]
    pub fn fill_in(&mut self, field: &str, text: &str) {
        self.click(field);
        self.type_text(text);
    }

    #[track_caller]
    pub fn set(&mut self, field: &str, text: &str) {
        self.fill_in(field, text);
        self.key(Key::Enter);
    }

    /// Answers a dialog that has one field.
    pub fn answer(&mut self, text: &str) {
        self.type_text(text);
        self.key(Key::Enter);
    }

    pub fn drop_file(&mut self, file: &str) {
        let dropped = std::sync::Arc::new(Dropped(self.path(file)));
        self.harness.input_mut().dropped_files.push(dropped);
        self.settle();
    }

    pub fn wheel(&mut self, modifiers: Modifiers, lines: f32) {
        self.send([Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: vec2(0.0, lines),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers,
        }]);
        self.settle();
    }

    /// What the window shows there, with the pointer out of the way.
    pub fn pixel(&mut self, at: Pos2) -> Pixel {
        self.send([Event::PointerGone]);
        self.harness.step();
        let (primitives, mut pixels) =
            (self.harness.ctx.tessellate(self.harness.output().shapes.clone(), 1.0), vec![0; SIZE[0] * SIZE[1]]);
        self.raster.borrow_mut().draw(&mut pixels, SIZE[0], &primitives, &mut Default::default(), 1.0);
        Pixel(pixels[at.y as usize * SIZE[0] + at.x as usize])
    }
}
