//! A shader as single words, each worked out once. What is constant is folded as it is added, and what is the same for
//! every pixel is kept apart.

use super::operations::Operation::{self, *};
use glam::BVec2;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Value(pub u32);

impl Value {
    /// Also false, and 0.0.
    pub const ZERO: Self = Self(0);
    pub const TRUE: Self = Self(1);
    /// A pixel's centre in the picture that is being made.
    pub const X: Self = Self(2);
    pub const Y: Self = Self(3);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a step does for all the lanes of a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Apply(Operation),
    /// The texel of the source, or of the parameter `image`, at a `uv`.
    Fetch {
        is_image: bool,
        /// Whether `u` is the same all down a column of pixels, and `v` all along a row.
        is_upright: bool,
    },
    /// The change from pixel to pixel within each square of four.
    Slope {
        is_down: bool,
        is_coarse: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Constant(u32),
    /// A word of the uniforms.
    Given(u32),
    Place,
    Made(Action, [Value; 3]),
    /// A variable of a loop, with its first value.
    Carried(Value),
}

#[derive(Clone, Copy)]
pub(super) enum Event {
    Make(Value),
    /// What lies before the matching `End` is passed over unless this is true in some lane.
    Begin(Value),
    End,
    Top,
    Carry {
        to: Value,
        from: Value,
    },
    /// Goes back to the matching `Top`.
    Again,
}

pub(super) struct Graph {
    /// Each with whether it may differ from pixel to pixel.
    pub nodes: Vec<(Node, bool)>,
    /// The order of those that may.
    pub events: Vec<Event>,
    /// For each node, whether it may change along a row, and down a column.
    changes: Vec<BVec2>,
    known: FxHashMap<Node, Value>,
    /// For each open `Begin`, what must be forgotten at its end, since it may have been passed over.
    scopes: Vec<Vec<Node>>,
}

impl Graph {
    pub fn new() -> Self {
        let mut graph = Self {
            nodes: Vec::new(),
            events: Vec::new(),
            changes: Vec::new(),
            known: FxHashMap::default(),
            scopes: Vec::new(),
        };
        graph.word(0);
        graph.word(u32::MAX);
        graph.nodes.extend([(Node::Place, true); 2]);
        graph.changes.extend([BVec2::new(true, false), BVec2::new(false, true)]);
        graph
    }

    fn add(&mut self, node: Node, varies: bool) -> Value {
        let value = Value(self.nodes.len() as u32);
        self.nodes.push((node, varies));
        self.changes.push(match node {
            Node::Made(Action::Apply(_), from) => {
                from.iter().fold(BVec2::FALSE, |any, it| any | self.changes[it.index()])
            }
            _ => BVec2::splat(varies),
        });
        self.events.extend(varies.then_some(Event::Make(value)));
        value
    }

    fn find_or_add(&mut self, node: Node, varies: bool) -> Value {
        self.known.get(&node).copied().unwrap_or_else(|| {
            let value = self.add(node, varies);
            self.known.insert(node, value);
            self.scopes.last_mut().filter(|_| varies).into_iter().for_each(|scope| scope.push(node));
            value
        })
    }

    pub fn word(&mut self, bits: u32) -> Value {
        self.find_or_add(Node::Constant(bits), false)
    }

    pub fn float(&mut self, number: f32) -> Value {
        self.word(number.to_bits())
    }

    pub fn given(&mut self, place: u32) -> Value {
        self.find_or_add(Node::Given(place), false)
    }

    pub fn carried(&mut self, first: Value) -> Value {
        self.add(Node::Carried(first), true)
    }

    pub fn is_carried(&self, value: Value) -> bool {
        matches!(self.nodes[value.index()].0, Node::Carried(_))
    }

    pub fn first_of(&self, carried: Value) -> Value {
        if let Node::Carried(first) = self.nodes[carried.index()].0 { first } else { carried }
    }

    pub fn constant(&self, value: Value) -> Option<u32> {
        if let (Node::Constant(bits), _) = self.nodes[value.index()] { Some(bits) } else { None }
    }

    pub fn varies(&self, value: Value) -> bool {
        self.nodes[value.index()].1
    }

    pub fn begin(&mut self, mask: Value) {
        self.events.push(Event::Begin(mask));
        self.scopes.push(Vec::new());
    }

    pub fn end(&mut self) {
        self.events.push(Event::End);
        self.scopes.pop().into_iter().flatten().for_each(|node| _ = self.known.remove(&node));
    }

    /// For what reads more than its own lane.
    pub fn across(&mut self, action: Action, a: Value, b: Value) -> Value {
        self.find_or_add(Node::Made(action, [a, b, Value::ZERO]), true)
    }

    pub fn fetch(&mut self, is_image: bool, u: Value, v: Value) -> Value {
        let is_upright = !self.changes[u.index()].y && !self.changes[v.index()].x;
        self.across(Action::Fetch { is_image, is_upright }, u, v)
    }

    pub fn one(&mut self, operation: Operation, a: Value) -> Value {
        self.three(operation, a, Value::ZERO, Value::ZERO)
    }

    pub fn two(&mut self, operation: Operation, a: Value, b: Value) -> Value {
        self.three(operation, a, b, Value::ZERO)
    }

    pub fn with_float(&mut self, operation: Operation, a: Value, b: f32) -> Value {
        self.with_word(operation, a, b.to_bits())
    }

    pub fn with_word(&mut self, operation: Operation, a: Value, b: u32) -> Value {
        let b = self.word(b);
        self.two(operation, a, b)
    }

    pub fn not(&mut self, a: Value) -> Value {
        self.two(Xor, a, Value::TRUE)
    }

    pub fn select(&mut self, truth: Value, a: Value, b: Value) -> Value {
        self.three(Select, truth, a, b)
    }

    pub fn three(&mut self, operation: Operation, a: Value, b: Value, c: Value) -> Value {
        let constants = [a, b, c].map(|value| self.constant(value));
        if let [Some(a), Some(b), Some(c)] = constants {
            return self.word(operation.apply([a, b, c]));
        }
        let is_one = |place: usize| constants[place] == Some(1.0_f32.to_bits());
        // Where an operand is made by `inner`: the two of that, and the other operand.
        let around = |inner: Operation| {
            [(b, a), (a, b)].into_iter().find_map(|(value, rest)| match self.nodes[value.index()] {
                (Node::Made(Action::Apply(made), [x, y, _]), true) if made == inner => Some((x, y, rest)),
                _ => None,
            })
        };
        match (operation, a, b, c) {
            (Select, Value::TRUE, kept, _) | (Select, Value::ZERO, _, kept) => return kept,
            (Select, truth, Value::TRUE, Value::ZERO) => return truth,
            (Select, ..) if b == c => return b,
            (And, Value::TRUE, kept, _) | (And, kept, Value::TRUE, _) => return kept,
            (And, Value::ZERO, ..) | (And, _, Value::ZERO, _) => return Value::ZERO,
            (Add | Or | WholeAdd, Value::ZERO, kept, _) | (Add | Or | WholeAdd, kept, Value::ZERO, _) => return kept,
            (Multiply, ..) if is_one(0) => return b,
            (Multiply | Divide, ..) if is_one(1) => return a,
            _ => {}
        }
        // Each step goes through memory, so two that often meet are one.
        let fusions = [
            (Add, Multiply, MultiplyAdd),
            (Max, Max, MaxOfThree),
            (Max, Subtract, MaxOfDifference),
            (Multiply, Alpha, TimesAlpha),
        ];
        let fusion = fusions
            .into_iter()
            .filter(|it| it.0 == operation)
            .find_map(|(_, inner, both)| Some((both, around(inner)?)));
        if let Some((both, (x, y, rest))) = fusion {
            return self.three(both, x, y, rest);
        }
        let varies = [a, b, c].iter().any(|&value| self.varies(value));
        self.find_or_add(Node::Made(Action::Apply(operation), [a, b, c]), varies)
    }
}
