//! Changes random scenes at random, and finds every way of drawing them equal to the reference.

use super::*;
use crate::render::software::cache::Cache;
use fastrand::Rng;
use gondwana_formats::Named;

const BLENDS: [Blend; 5] = [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen, Blend::Erase];

enum Node {
    Leaf(Item),
    Block(TileBlock, Vec<BlockCell>),
    Scope(Item, Vec<Node>),
}

struct Dice {
    rng: Rng,
    pictures: Pictures,
    /// Some of these have been removed from the store.
    ids: Vec<PictureId>,
}

impl Dice {
    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Sometimes brighter than its alpha allows, as additive pixels are.
    fn color(&mut self) -> Pixel {
        let solid = Pixel(self.rng.u32(..) | 0xff00_0000);
        match self.rng.u8(..8) {
            0..3 => solid,
            3 => Pixel(self.rng.u32(..)),
            _ => solid.scaled(self.rng.u8(..)),
        }
    }

    fn image(&mut self) -> (Arc<Image>, Rect) {
        let (w, h) = (self.pick(&[1, 5, 8, 16, 32, 37, 90]), self.pick(&[1, 6, 16, 33]));
        let source = Rect::new(self.rng.i32(0..3), self.rng.i32(0..3), w, h);
        let margin = self.rng.u32(0..2);
        let mut image = Image::filled(source.right() as u32 + margin, source.bottom() as u32 + margin, Pixel::CLEAR);
        let (kind, width) = (self.rng.u8(..3), image.width() as i32);
        for (index, pixel) in (0..).zip(image.pixels_mut()) {
            let from_centre = (index % width - w / 2).abs() * h + (index / width - h / 2).abs() * w;
            *pixel = match (kind, from_centre * 5 / (w * h)) {
                (0, _) | (1, 0..2) => Pixel(self.color().0 | 0xff00_0000),
                (1, 4..) => Pixel::CLEAR,
                _ => self.color(),
            };
        }
        (Arc::new(image), source)
    }

    fn change_pictures(&mut self) {
        let (index, (image, source)) = (self.rng.usize(..self.ids.len()), self.image());
        match self.pictures.get(self.ids[index]) {
            None => self.ids[index] = self.pictures.add(image, source),
            Some(_) if self.rng.bool() => self.pictures.replace(self.ids[index], image, source),
            Some(_) => self.pictures.remove(self.ids[index]),
        }
    }

    fn picture(&mut self) -> PictureId {
        self.ids[self.rng.usize(..self.ids.len())]
    }

    fn rect(&mut self, largest: i32) -> Rect {
        if self.one_in(30) {
            let mut edge = || self.pick(&[-(1 << 30), -70_000, 0, 50, 51, 9000, 1 << 30]);
            return Rect::from_edges(edge(), edge(), edge(), edge());
        }
        Rect::new(self.rng.i32(-30..140), self.rng.i32(-30..140), self.rng.i32(-1..largest), self.rng.i32(-1..largest))
    }

    fn tint(&mut self) -> Pixel {
        if self.one_in(4) { self.color() } else { Pixel::WHITE }
    }

    fn blend(&mut self) -> Blend {
        if self.one_in(3) { self.pick(&BLENDS) } else { Blend::Normal }
    }

    fn transform(&mut self) -> Transform {
        if self.one_in(3) { self.pick(Transform::ALL) } else { Transform::Identity }
    }

    fn cell(&mut self) -> BlockCell {
        if self.one_in(3) { BlockCell::EMPTY } else { BlockCell::new(self.picture(), self.transform()) }
    }

    fn blit(&mut self) -> Blit {
        let (picture, mut rect) = (self.picture(), self.rect(80));
        if let Some(picture) = self.pictures.get(picture).filter(|_| self.rng.bool()) {
            rect = Rect { w: picture.source.w, h: picture.source.h, ..rect };
        }
        let any_angle = self.rng.f32() * 360.0;
        let rotation = if self.one_in(4) { self.pick(&[any_angle, any_angle, 90.0, 180.0, 1e-9]) } else { 0.0 };
        let (tint, transform, blend, filter) = (self.tint(), self.transform(), self.blend(), self.pick(Filter::ALL));
        Blit { picture, rect, rotation, tint, transform, blend, filter }
    }

    fn block(&mut self) -> Node {
        let block = TileBlock {
            offset: I64Vec2::new(self.rng.i64(-30..90), self.rng.i64(-30..90)),
            zoom: self.pick(&[1.0, 1.0, 0.07, 0.5, 1.37, 2.0, 64.0]),
            corner: I64Vec2::new(self.rng.i64(-20..20), self.rng.i64(-20..20)),
            tile: IVec2::new(self.pick(&[1, 5, 16, 32]), self.pick(&[3, 16])),
            size: UVec2::new(self.pick(&[1, 4, 9, 64]), self.rng.u32(1..7)),
            first_cell: 0,
            tint: self.tint(),
            filter: self.pick(Filter::ALL),
        };
        let ground = self.rng.bool().then(|| BlockCell::new(self.picture(), Transform::Identity));
        Node::Block(block, (0..block.size.element_product()).map(|_| ground.unwrap_or_else(|| self.cell())).collect())
    }

    fn opener(&mut self) -> Item {
        let (rect, opacity, blend) = (self.rect(160), self.pick(&[255, 255, 90, 0]), self.blend());
        if self.rng.bool() { Item::Clip(rect) } else { Item::Group { rect, opacity, blend } }
    }

    fn node(&mut self) -> Node {
        match self.rng.u8(..12) {
            0 => Node::Leaf(Item::Fill { rect: self.rect(90), color: self.color(), blend: self.blend() }),
            1 | 2 => self.block(),
            3 | 4 => Node::Scope(self.opener(), (0..self.rng.u8(..8)).map(|_| self.node()).collect()),
            _ => Node::Leaf(Item::Picture(self.blit())),
        }
    }

    fn change(&mut self, nodes: &mut Vec<Node>) {
        if nodes.is_empty() || self.one_in(6) {
            return nodes.insert(self.rng.usize(..=nodes.len()), self.node());
        }
        let index = self.rng.usize(..nodes.len());
        match (self.rng.u8(..6), &mut nodes[index]) {
            (0, _) => _ = nodes.remove(index),
            (1, _) => {
                let node = nodes.remove(index);
                nodes.insert(self.rng.usize(..=nodes.len()), node);
            }
            (2, Node::Scope(opener, _)) => *opener = self.opener(),
            (_, Node::Scope(_, children)) => self.change(children),
            (2, Node::Block(block, _)) => block.offset += self.rng.i64(-5..5),
            (3, Node::Block(block, _)) => (block.tint, block.filter) = (self.tint(), self.pick(Filter::ALL)),
            (_, Node::Block(_, cells)) => {
                let index = self.rng.usize(..cells.len());
                cells[index] = self.cell();
            }
            (2, Node::Leaf(Item::Picture(blit))) => (blit.tint, blit.blend) = (self.tint(), self.blend()),
            (_, Node::Leaf(Item::Picture(Blit { rect, .. }) | Item::Fill { rect, .. })) => {
                rect.x += self.rng.i32(-5..5)
            }
            (_, Node::Leaf(_)) => {}
        }
    }
}

fn flatten(nodes: &[Node], list: &mut DisplayList) {
    for node in nodes {
        match node {
            Node::Leaf(item) => list.items.push(*item),
            Node::Block(block, cells) => {
                list.items.push(Item::Tiles(list.blocks.len() as u32));
                list.blocks.push(TileBlock { first_cell: list.cells.len() as u32, ..*block });
                list.cells.extend(cells);
            }
            Node::Scope(opener, children) => {
                list.items.push(*opener);
                flatten(children, list);
                list.items.push(if matches!(opener, Item::Clip(_)) { Item::EndClip } else { Item::EndGroup });
            }
        }
    }
}

fn assert_changes_are_reported(before: &Image, after: &Image, redrawn: &[Rect], pixels: u64) {
    let mut patched = before.clone();
    let mut seen = vec![false; after.pixels().len()];
    for rect in redrawn {
        for index in (rect.y..rect.bottom()).flat_map(|y| (rect.x..rect.right()).map(move |x| y * after.rect().w + x)) {
            assert!(!std::mem::replace(&mut seen[index as usize], true), "redrawn rectangles overlap");
            patched.pixels_mut()[index as usize] = after.pixels()[index as usize];
        }
    }
    assert_eq!(seen.iter().filter(|&&seen| seen).count() as u64, pixels);
    assert_same_picture(&patched, after, "outside the redrawn rectangles");
}

fn play(seed: u64) {
    let mut dice = Dice { rng: Rng::with_seed(seed), pictures: Pictures::default(), ids: Vec::new() };
    for _ in 0..6 {
        let (image, source) = dice.image();
        dice.ids.push(dice.pictures.add(image, source));
    }
    let mut nodes: Vec<Node> = (0..dice.rng.u8(1..40)).map(|_| dice.node()).collect();
    let mut renderers = [
        ("partial", renderer(1, false)),
        ("full", renderer(1, true)),
        ("partial on three threads", renderer(3, false)),
        ("partial and portable", portable(renderer(1, false))),
        ("full, portable and on two threads", portable(renderer(2, true))),
        ("full with a tiny cache", SoftwareBackbuffer { cache: Cache::new(6000), ..renderer(1, true) }),
    ];
    let mut overlapping = OverlappingBackbuffer::new(SoftwareOptions { threads: Some(3), full_redraw: false });
    let mut shown = Image::default();
    let mut on_gpu: Vec<_> = [gpu::renderer(), gpu::cramped_renderer()].into_iter().flatten().collect();
    if seed.is_multiple_of(3) {
        // A map at the back, whose blocks scroll together.
        let mut map = [(); 3].map(|()| dice.block());
        for node in &mut map {
            if let Node::Block(block, _) = node {
                (block.offset, block.zoom) = (I64Vec2::ZERO, 1.37);
            }
        }
        nodes.splice(..0, map);
    }
    let (mut list, mut before) = (list_of(149, 141, []), Image::default());
    for frame in 0..40 {
        // Odd seeds leave the back of the scene alone for long spells, as a still camera does.
        let calm = seed % 2 == 1 && frame % 20 != 19;
        let mut front = nodes.split_off(if calm { nodes.len() / 2 } else { 0 });
        (0..dice.pick(&[0, 1, 1, 2, 9])).for_each(|_| dice.change(&mut front));
        nodes.append(&mut front);
        if dice.one_in(if calm { 40 } else { 5 }) {
            dice.change_pictures();
        }
        if dice.one_in(50) {
            list.size = UVec2::new(dice.pick(&[0, 3, 64, 128, 149, 160]), dice.pick(&[0, 1, 65, 128, 141, 150]));
        }
        if dice.one_in(50) {
            list.background = Color::new(dice.rng.u8(..), 40, 50, dice.rng.u8(..));
        }
        if seed.is_multiple_of(6) {
            let shift = I64Vec2::new(dice.rng.i64(-6..7), dice.rng.i64(-6..7));
            for node in &mut nodes {
                if let Node::Block(block, _) = node {
                    block.offset += shift;
                }
            }
        }
        list.reset(list.size, list.background);
        flatten(&nodes, &mut list);
        let expected = draw_reference(&list, &dice.pictures);
        assert!(expected.pixels().iter().all(|pixel| pixel.alpha() == 255));
        let is_drawn_at_once = dice.one_in(4);
        if !is_drawn_at_once {
            overlapping.begin(&list, &dice.pictures);
        }
        for (name, renderer) in &mut renderers {
            let report = renderer.draw(&list, &dice.pictures);
            assert_same_picture(renderer.frame(), &expected, &format!("seed {seed}, frame {frame}, {name}"));
            if *name == "partial" && before.rect() == expected.rect() {
                assert_changes_are_reported(&before, &expected, renderer.redrawn(), report.redrawn_pixels);
            }
        }
        for (index, renderer) in on_gpu.iter_mut().enumerate() {
            let context = format!("seed {seed}, frame {frame}, GPU {index}");
            gpu::draw_within(renderer, (&list, &dice.pictures), &expected, GPU_TOLERANCE, &context);
        }
        // A frame may be left unfinished, and what it changed must be reported with the next.
        if is_drawn_at_once || !dice.one_in(4) {
            _ = if is_drawn_at_once { overlapping.draw(&list, &dice.pictures) } else { overlapping.finish().0 };
            let redrawn = overlapping.redrawn().to_vec();
            assert_same_picture(overlapping.frame(), &expected, &format!("seed {seed}, frame {frame}, overlapping"));
            if shown.rect() == expected.rect() {
                let pixels = redrawn.iter().map(|rect| (rect.w * rect.h) as u64).sum();
                assert_changes_are_reported(&shown, &expected, &redrawn, pixels);
            }
            shown = expected.clone();
        }
        before = expected;
    }
}

/// `GONDWANA_SEEDS` asks for a longer search.
#[test]
fn partial_equals_full_equals_reference() {
    let seeds = std::env::var("GONDWANA_SEEDS").map_or(24, |seeds| seeds.parse().expect("a number of seeds"));
    (0..seeds).for_each(play);
}
