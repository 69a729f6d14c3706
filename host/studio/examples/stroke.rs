//! For `./dev bench studio`: paints on the scene that it is given with no window, and prints how long frames took.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use gondwana_studio::{Fonts, Options, Raster, Studio};
use std::ops::Range;
use std::time::{Duration, Instant};

const SIZE: [usize; 2] = [1440, 900];
/// Of the map, in the usual layout.
const MIDDLE: Pos2 = pos2(540.0, 420.0);
const MAP_ROWS: Range<usize> = 300..550;
const STROKES: usize = 9;
const MOVES: usize = 20;

struct Rig {
    studio: Studio,
    raster: Raster,
    pixels: Vec<u32>,
    began: Instant,
}

fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

fn key(key: Key, modifiers: Modifiers) -> Vec<Event> {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).into()
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

impl Rig {
    /// Gives its milliseconds.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let (start, context) = (Instant::now(), self.studio.context().clone());
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(SIZE[0] as f32, SIZE[1] as f32));
        let input = RawInput {
            screen_rect: Some(screen),
            time: Some(self.began.elapsed().as_secs_f64()),
            events,
            ..Default::default()
        };
        let mut output = context.run_ui(input, |ui| self.studio.show(ui));
        self.raster.draw(
            &mut self.pixels,
            SIZE[0],
            &context.tessellate(output.shapes, 1.0),
            &mut output.textures_delta,
            1.0,
        );
        start.elapsed().as_secs_f64() * 1000.0
    }

    /// The same for all the work that `events` begin.
    fn settle(&mut self, events: Vec<Event>) -> f64 {
        let start = Instant::now();
        self.frame(events);
        while self.studio.is_busy() {
            std::thread::sleep(Duration::from_millis(16));
            self.frame(Vec::new());
        }
        start.elapsed().as_secs_f64() * 1000.0
    }

    fn map(&self) -> Vec<u32> {
        MAP_ROWS.flat_map(|row| &self.pixels[row * SIZE[0]..][400..700]).copied().collect()
    }

    /// The times of the slowest frame of a stroke, and of the one that shows its undo.
    fn stroke_and_undo(&mut self) -> [f64; 2] {
        self.frame(vec![Event::PointerGone]);
        self.frame(Vec::new());
        let (before, at) = (self.map(), |step: usize| MIDDLE + vec2(10.0, 8.0) * (step as f32 - MOVES as f32 / 2.0));
        self.frame(vec![Event::PointerMoved(at(0))]);
        let mut frames = vec![vec![button(at(0), PointerButton::Primary, true)]];
        frames.extend((1..=MOVES).map(|step| vec![Event::PointerMoved(at(step))]));
        let mut slowest = frames.into_iter().map(|events| self.frame(events)).fold(0.0, f64::max);
        assert!(self.map() != before, "the stroke does not show");
        slowest = slowest.max(self.frame(vec![button(at(MOVES), PointerButton::Primary, false)]));
        self.frame(vec![Event::PointerGone]);
        let undo = self.frame(key(Key::Z, Modifiers::COMMAND));
        assert!(self.map() == before, "the undo does not show");
        [slowest, undo]
    }
}

fn main() -> Result<(), String> {
    let target = std::path::PathBuf::from(std::env::args_os().nth(1).ok_or("expected a scene's file")?);
    let font = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/fonts/Inter-Regular.otf"))
        .map_err(|error| error.to_string())?
        .leak();
    let (fonts, own_folder) = (Fonts { interface: font, game: font, mono: font }, target.with_file_name(".studio"));
    let studio = Studio::new(
        &Default::default(),
        Options { target, own_folder, program: Default::default(), password: None, fonts },
    )?;
    let mut rig = Rig { studio, raster: Raster::default(), pixels: vec![0; SIZE[0] * SIZE[1]], began: Instant::now() };
    let mut figures = serde_json::Map::from_iter([("opening and checking it".into(), rig.settle(Vec::new()).into())]);
    // The brush is the tile in the middle.
    rig.frame(vec![Event::PointerMoved(MIDDLE)]);
    rig.frame(vec![button(MIDDLE, PointerButton::Secondary, true)]);
    rig.frame(vec![button(MIDDLE, PointerButton::Secondary, false)]);
    for (view, zoom) in [("whole scene", 1.0), ("about 25%", 4.5), ("about 100%", 4.0)] {
        rig.frame(vec![Event::PointerMoved(MIDDLE)]);
        rig.settle(vec![Event::Zoom(zoom)]);
        let (strokes, undos) = (0..STROKES).map(|_| rig.stroke_and_undo().into()).unzip();
        figures.insert(format!("{view}, slowest frame of a stroke"), median(strokes).into());
        figures.insert(format!("{view}, its undo"), median(undos).into());
    }
    rig.settle(key(Key::Y, Modifiers::COMMAND));
    figures.insert("saving it, and reading it again".into(), rig.settle(key(Key::S, Modifiers::COMMAND)).into());
    println!("{}", serde_json::Value::from(figures));
    Ok(())
}
