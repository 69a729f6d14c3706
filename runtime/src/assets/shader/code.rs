//! A graph as steps over registers, with nothing in it that the results do not need.

use super::graph::{Action, Event, Graph, Node, Value};

/// What a fetch or a rare operation takes, in plain steps.
const DEAR: u64 = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    /// `to` is none of `from`.
    Make {
        action: Action,
        to: u16,
        from: [u16; 3],
    },
    Copy {
        to: u16,
        from: u16,
    },
    JumpUnlessAny {
        mask: u16,
        target: u32,
    },
    Jump {
        target: u32,
    },
}

/// The first two registers hold a pixel's centre, and the next ones [`Code::uniform_registers`].
#[derive(Debug, Default)]
pub(crate) struct Code {
    pub steps: Vec<Step>,
    pub registers: usize,
    pub results: Vec<u16>,
    /// For each pixel: of the steps outside any loop, and of one turn of all the loops.
    pub cost: (u64, u64),
    /// What is the same for every pixel, with operands that are places in this list.
    setup: Vec<Node>,
    /// The places in `setup` of what the steps and results read.
    uniforms: Vec<usize>,
}

impl Code {
    pub const FIRST_UNIFORM: usize = 2;

    pub(super) fn new(graph: &Graph, results: &[Value]) -> Self {
        let is_needed = needed(graph, results);
        let events = Vec::from_iter(graph.events.iter().copied().filter(|event| match *event {
            Event::Make(value) | Event::Carry { to: value, .. } => is_needed[value.index()],
            _ => true,
        }));
        let (mut code, mut places) = (Self::default(), vec![0; graph.nodes.len()]);
        for (index, &(node, _)) in graph.nodes.iter().enumerate().filter(|&(at, node)| is_needed[at] && !node.1) {
            places[index] = code.setup.len();
            code.setup.push(match node {
                Node::Made(action, from) => Node::Made(action, from.map(|value| Value(places[value.index()] as u32))),
                node => node,
            });
        }
        let mut homes = vec![None; graph.nodes.len()];
        (homes[Value::X.index()], homes[Value::Y.index()]) = (Some(0), Some(1));
        let read = events.iter().flat_map(|&event| reads(graph, event)).chain(results.iter().copied());
        for value in read.filter(|&value| !graph.varies(value)) {
            homes[value.index()].get_or_insert_with(|| {
                code.uniforms.push(places[value.index()]);
                (Self::FIRST_UNIFORM + code.uniforms.len() - 1) as u16
            });
        }
        code.registers = Self::FIRST_UNIFORM + code.uniforms.len();
        code.lay_out(graph, &events, &endings(graph, &events, results), &mut homes);
        code.results = results.iter().map(|value| homes[value.index()].unwrap_or_default()).collect();
        code
    }

    fn lay_out(&mut self, graph: &Graph, events: &[Event], endings: &[Vec<Value>], homes: &mut [Option<u16>]) {
        let (mut free, mut begins, mut tops) = (Vec::new(), Vec::new(), Vec::new());
        for (&event, ended) in events.iter().zip(endings) {
            if let Event::Make(value) = event {
                homes[value.index()] = free.pop().or_else(|| {
                    self.registers += 1;
                    Some(self.registers as u16 - 1)
                });
            }
            let (home, here) = (|value: Value| homes[value.index()].unwrap_or_default(), self.steps.len());
            let step = match event {
                Event::Make(value) => match graph.nodes[value.index()].0 {
                    Node::Made(action, from) => Some(Step::Make { action, to: home(value), from: from.map(home) }),
                    Node::Carried(first) => Some(Step::Copy { to: home(value), from: home(first) }),
                    _ => None,
                },
                Event::Carry { to, from } => Some(Step::Copy { to: home(to), from: home(from) }),
                Event::Begin(mask) => {
                    begins.push(here);
                    Some(Step::JumpUnlessAny { mask: home(mask), target: 0 })
                }
                Event::End => {
                    match begins.pop().map(|begin| (begin, &mut self.steps[begin])) {
                        Some((begin, _)) if begin + 1 == here => self.steps.truncate(begin),
                        Some((_, Step::JumpUnlessAny { target, .. })) => *target = here as u32,
                        _ => {}
                    }
                    None
                }
                Event::Top => {
                    tops.push(here as u32);
                    None
                }
                Event::Again => tops.pop().map(|target| Step::Jump { target }),
            };
            let cost = match step {
                Some(Step::Make { action: Action::Apply(operation), .. }) if !operation.is_rare() => 1,
                Some(Step::Make { .. }) => DEAR,
                step => step.is_some().into(),
            };
            *if tops.is_empty() { &mut self.cost.0 } else { &mut self.cost.1 } += cost;
            self.steps.extend(step);
            free.extend(ended.iter().map(|&value| home(value)));
        }
    }

    pub fn reads_given(&self, place: u32) -> bool {
        self.setup.contains(&Node::Given(place))
    }

    /// The word in each register from [`Code::FIRST_UNIFORM`] on, for these uniforms.
    pub fn uniform_registers(&self, given: &[u32]) -> Vec<u32> {
        let mut words = Vec::<u32>::with_capacity(self.setup.len());
        for &node in &self.setup {
            words.push(match node {
                Node::Constant(bits) => bits,
                Node::Given(place) => given.get(place as usize).copied().unwrap_or_default(),
                Node::Made(Action::Apply(operation), from) => operation.apply(from.map(|value| words[value.index()])),
                _ => 0,
            });
        }
        self.uniforms.iter().map(|&place| words[place]).collect()
    }

    /// Nothing if any result differs from pixel to pixel.
    pub fn uniform_results(&self, given: &[u32]) -> Option<Vec<u32>> {
        let words = self.uniform_registers(given);
        self.results
            .iter()
            .map(|&home| words.get(usize::from(home).checked_sub(Self::FIRST_UNIFORM)?).copied())
            .collect()
    }
}

fn reads(graph: &Graph, event: Event) -> Vec<Value> {
    match event {
        Event::Make(value) => match graph.nodes[value.index()].0 {
            Node::Made(_, from) => from.into(),
            Node::Carried(first) => vec![first],
            _ => Vec::new(),
        },
        Event::Begin(mask) => vec![mask],
        Event::Carry { to, from } => vec![to, from],
        Event::End | Event::Top | Event::Again => Vec::new(),
    }
}

fn needed(graph: &Graph, results: &[Value]) -> Vec<bool> {
    let (mut is_needed, mut waiting) = (vec![false; graph.nodes.len()], results.to_vec());
    let mut next_values = vec![None; graph.nodes.len()];
    for &event in &graph.events {
        match event {
            Event::Begin(mask) => waiting.push(mask),
            Event::Carry { to, from } => next_values[to.index()] = Some(from),
            _ => {}
        }
    }
    while let Some(value) = waiting.pop() {
        if !std::mem::replace(&mut is_needed[value.index()], true) {
            waiting.extend(reads(graph, Event::Make(value)).into_iter().chain(next_values[value.index()]));
        }
    }
    is_needed
}

/// For each event, the values that nothing after it reads. One that a loop reads from outside lasts to the loop's end.
fn endings(graph: &Graph, events: &[Event], results: &[Value]) -> Vec<Vec<Value>> {
    let mut made_at = vec![None; graph.nodes.len()];
    let (mut tops, mut ends) = (Vec::new(), vec![0; events.len()]);
    for (at, event) in events.iter().enumerate() {
        match event {
            Event::Make(value) => made_at[value.index()] = Some(at),
            Event::Top => tops.push(at),
            Event::Again => tops.pop().into_iter().for_each(|top| ends[top] = at),
            _ => {}
        }
    }
    let mut last_read = vec![0; graph.nodes.len()];
    for (at, &event) in events.iter().enumerate() {
        match event {
            Event::Top => tops.push(at),
            Event::Again => _ = tops.pop(),
            _ => {}
        }
        for value in reads(graph, event) {
            let outermost = tops.iter().find(|&&top| made_at[value.index()] < Some(top));
            last_read[value.index()] = last_read[value.index()].max(outermost.map_or(at, |&top| ends[top]));
        }
    }
    results.iter().for_each(|value| made_at[value.index()] = None);
    let mut endings = vec![Vec::new(); events.len()];
    for (index, made) in made_at.into_iter().enumerate() {
        made.into_iter().for_each(|made| endings[last_read[index].max(made)].push(Value(index as u32)));
    }
    endings
}
