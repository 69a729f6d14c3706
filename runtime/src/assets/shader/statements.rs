//! Turns naga's statements into a graph that many pixels go through together.
//!
//! Calls are inlined. Both arms of a branch are worked out, and each variable then takes the value from its own lane's
//! arm. How a lane has left a block early is one more variable. A loop is unrolled for as long as that stays constant.

use super::expressions::Term;
use super::graph::{Event, Graph, Value};
use super::operations::Operation::*;
use super::types::width_of;
use crate::Result;
use wgpu::naga::valid::{FunctionInfo, ModuleInfo};
use wgpu::naga::{AddressSpace, Block, Expression, Function, Handle, Module, Statement, SwitchCase, SwitchValue};

/// Keeps the numbers of registers within 16 bits.
const MOST_NODES: usize = 60_000;
const MOST_NODES_TO_UNROLL: usize = 8000;
/// Words that are looked at, in all.
const MOST_WORK: usize = 1 << 23;
const DEEPEST: usize = 96;

/// The places of two variables that every shader has.
const FLOW: usize = 0;
const IS_DISCARDED: usize = 1;

/// What `FLOW` holds in a lane that is not running, which has 0.
#[derive(Clone, Copy)]
enum Exit {
    Break = 1,
    Continue = 2,
    Return = 4,
}

/// One call.
pub(super) struct Frame<'a> {
    pub function: &'a Function,
    pub info: &'a FunctionInfo,
    pub arguments: Vec<Term>,
    pub terms: Vec<Option<Term>>,
    /// Where each of its variables starts, and then its result.
    pub places: Vec<usize>,
}

/// An arm that has been entered.
struct Arm {
    condition: Value,
    variables: Vec<Value>,
    path: Value,
    exits: u32,
}

pub(super) struct Lowering<'a> {
    pub module: &'a Module,
    pub info: &'a ModuleInfo,
    pub graph: Graph,
    pub variables: Vec<Value>,
    /// Where each global variable starts.
    pub globals: Vec<usize>,
    /// The lanes that have come this way.
    path: Value,
    /// The [`Exit`]s that some lane may have taken.
    exits: u32,
    work: usize,
    depth: usize,
}

impl<'a> Lowering<'a> {
    pub fn new(module: &'a Module, info: &'a ModuleInfo) -> Result<Self> {
        let (graph, variables, globals) = (Graph::new(), vec![Value::ZERO; 2], Vec::new());
        let mut this = Self { module, info, graph, variables, globals, path: Value::TRUE, exits: 0, work: 0, depth: 0 };
        for (_, global) in module.global_variables.iter() {
            let width = width_of(module, &module.types[global.ty].inner);
            let words = match (global.space, global.init) {
                (AddressSpace::Uniform, _) => (0..width as u32).map(|place| this.graph.given(place)).collect(),
                (_, Some(first)) => this.global_words(first)?,
                (_, None) => vec![Value::ZERO; width],
            };
            let place = this.declare(words)?;
            this.globals.push(place);
        }
        Ok(this)
    }

    pub fn is_discarded(&self) -> Value {
        self.variables[IS_DISCARDED]
    }

    pub fn spend(&mut self, words: usize) -> Result<()> {
        self.work += words + 8;
        if self.work > MOST_WORK || self.graph.nodes.len() > MOST_NODES {
            return Err(format!("the shader is past the limit of {MOST_NODES} steps, with its calls written out"));
        }
        Ok(())
    }

    /// Runs `body` one level further in.
    pub fn deeper<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == DEEPEST {
            return Err(format!("the shader's blocks and calls are nested past the limit of {DEEPEST}"));
        }
        self.depth += 1;
        let outcome = body(self);
        self.depth -= 1;
        outcome
    }

    fn declare(&mut self, words: Vec<Value>) -> Result<usize> {
        self.spend(words.len())?;
        self.variables.extend(&words);
        Ok(self.variables.len() - words.len())
    }

    pub fn call(&mut self, handle: Handle<Function>, arguments: Vec<Term>) -> Result<Vec<Value>> {
        let (module, first) = (self.module, self.variables.len());
        let function = &module.functions[handle];
        if let (Some(name @ ("source" | "image")), [Term::Words(uv)]) = (function.name.as_deref(), &arguments[..]) {
            let texel = self.graph.fetch(name == "image", uv[0], uv[1]);
            let scale = self.graph.one(Straightener, texel);
            let [red, green, blue] = [Red, Green, Blue].map(|channel| self.graph.two(channel, texel, scale));
            return Ok(vec![red, green, blue, self.graph.one(Alpha, texel)]);
        }
        self.spend(function.expressions.len())?;
        let terms = vec![None; function.expressions.len()];
        let mut frame = Frame { function, info: &self.info[handle], arguments, terms, places: Vec::new() };
        let locals = function.local_variables.iter().map(|(_, local)| (local.ty, local.init));
        for (ty, init) in locals.chain(function.result.as_ref().map(|result| (result.ty, None))) {
            let zeros = || Ok(vec![Value::ZERO; width_of(module, &module.types[ty].inner)]);
            let words = init.map_or_else(zeros, |init| self.words(&mut frame, init))?;
            frame.places.push(self.declare(words)?);
        }
        self.block(&mut frame, &function.body)?;
        self.resume(Exit::Return);
        let result = function.result.as_ref().and(frame.places.last()).map(|&place| self.variables.split_off(place));
        self.variables.truncate(first);
        Ok(result.unwrap_or_default())
    }

    /// Inside, every lane that counts is running.
    fn enter(&mut self, condition: Value) -> Result<Arm> {
        self.spend(self.variables.len())?;
        let arm = Arm { condition, variables: self.variables.clone(), path: self.path, exits: self.exits };
        self.path = self.graph.two(And, self.path, condition);
        self.graph.begin(self.path);
        (self.variables[FLOW], self.exits) = (Value::ZERO, 0);
        Ok(arm)
    }

    /// The lanes that were not in the arm take the variables that it holds.
    fn join(&mut self, arm: Arm) {
        for (variable, &other) in self.variables.iter_mut().zip(&arm.variables) {
            *variable = self.graph.select(arm.condition, *variable, other);
        }
        (self.path, self.exits) = (arm.path, self.exits | arm.exits);
    }

    fn leave(&mut self, arm: Arm) {
        self.graph.end();
        self.join(arm);
    }

    fn running(&mut self) -> Value {
        self.graph.two(WholeEqual, self.variables[FLOW], Value::ZERO)
    }

    fn exit(&mut self, exit: Exit) {
        (self.variables[FLOW], self.exits) = (self.graph.word(exit as u32), exit as u32);
    }

    /// Sets the lanes that left in this way running again.
    fn resume(&mut self, exit: Exit) {
        self.exits &= !(exit as u32);
        self.variables[FLOW] = self.graph.with_word(And, self.variables[FLOW], self.exits);
    }

    fn when(&mut self, condition: Value, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        match condition {
            Value::ZERO => Ok(()),
            Value::TRUE => body(self),
            _ => {
                let arm = self.enter(condition)?;
                body(self).map(|()| self.leave(arm))
            }
        }
    }

    fn block(&mut self, frame: &mut Frame<'a>, block: &'a Block) -> Result<()> {
        let mut arms = Vec::new();
        for statement in block {
            match self.running() {
                Value::ZERO => break,
                Value::TRUE => {}
                running => arms.push(self.enter(running)?),
            }
            self.deeper(|this| this.statement(frame, statement))?;
        }
        arms.into_iter().rev().for_each(|arm| self.leave(arm));
        Ok(())
    }

    fn statement(&mut self, frame: &mut Frame<'a>, statement: &'a Statement) -> Result<()> {
        self.spend(0)?;
        match statement {
            Statement::Emit(range) => range.clone().try_for_each(|handle| self.emit(frame, handle))?,
            Statement::Block(block) => self.block(frame, block)?,
            Statement::If { condition, accept, reject } => self.branch(frame, *condition, [accept, reject])?,
            Statement::Switch { selector, cases } => self.switch(frame, *selector, cases)?,
            Statement::Loop { body, continuing, break_if } => self.repeat(frame, (body, continuing, *break_if))?,
            Statement::Break => self.exit(Exit::Break),
            Statement::Continue => self.exit(Exit::Continue),
            Statement::Return { value } => {
                if let Some((value, &place)) = value.zip(frame.places.last()) {
                    let (words, whole) = (self.words(frame, value)?, vec![(Value::TRUE, place)]);
                    self.store(&whole, &words)?;
                }
                self.exit(Exit::Return);
            }
            Statement::Kill => self.variables[IS_DISCARDED] = Value::TRUE,
            Statement::Store { pointer, value } => {
                let (pointer, words) = (self.term(frame, *pointer)?, self.words(frame, *value)?);
                let Term::Pointer(places) = pointer else { return Err(unsupported()) };
                self.store(&places, &words)?;
            }
            Statement::Call { function, arguments, result } => {
                let arguments = arguments.iter().map(|&argument| self.term(frame, argument)).collect::<Result<_>>()?;
                let words = Some(Term::Words(self.call(*function, arguments)?));
                result.iter().for_each(|result| frame.terms[result.index()].clone_from(&words));
            }
            _ => return Err(unsupported()),
        }
        Ok(())
    }

    fn store(&mut self, places: &[(Value, usize)], words: &[Value]) -> Result<()> {
        for &(is_there, place) in places {
            self.spend(words.len())?;
            for (variable, &word) in self.variables[place..].iter_mut().zip(words) {
                *variable = self.graph.select(is_there, word, *variable);
            }
        }
        Ok(())
    }

    fn branch(&mut self, frame: &mut Frame<'a>, condition: Handle<Expression>, arms: [&'a Block; 2]) -> Result<()> {
        let condition = self.words(frame, condition)?[0];
        if self.graph.constant(condition).is_some() {
            return self.block(frame, arms[usize::from(condition == Value::ZERO)]);
        }
        let (opposite, before) = (self.graph.not(condition), self.variables.clone());
        let rejected = self.enter(opposite)?;
        self.block(frame, arms[1])?;
        self.graph.end();
        let (variables, exits) = (std::mem::replace(&mut self.variables, before), self.exits);
        self.path = rejected.path;
        let accepted = Arm { variables, exits, ..self.enter(condition)? };
        self.block(frame, arms[0]).map(|()| self.leave(accepted))
    }

    fn switch(&mut self, frame: &mut Frame<'a>, selector: Handle<Expression>, cases: &'a [SwitchCase]) -> Result<()> {
        let selector = self.words(frame, selector)?[0];
        let matches = Vec::from_iter(cases.iter().map(|case| match case.value {
            SwitchValue::I32(value) => Some(self.graph.with_word(WholeEqual, selector, value.cast_unsigned())),
            SwitchValue::U32(value) => Some(self.graph.with_word(WholeEqual, selector, value)),
            SwitchValue::Default => None,
        }));
        let any = matches.iter().flatten().fold(Value::ZERO, |any, &is_it| self.graph.two(Or, any, is_it));
        let (none, mut chosen) = (self.graph.not(any), Value::ZERO);
        // WGSL falls through only from an empty case, and no lane is in two that are not.
        for (case, is_it) in cases.iter().zip(matches) {
            chosen = self.graph.two(Or, chosen, is_it.unwrap_or(none));
            if !case.fall_through {
                self.when(std::mem::replace(&mut chosen, Value::ZERO), |this| this.block(frame, &case.body))?;
            }
        }
        self.resume(Exit::Break);
        Ok(())
    }

    fn repeat(
        &mut self,
        frame: &mut Frame<'a>,
        parts: (&'a Block, &'a Block, Option<Handle<Expression>>),
    ) -> Result<()> {
        let (body, continuing, break_if) = parts;
        let mut turn = |this: &mut Self| {
            this.block(frame, body)?;
            this.resume(Exit::Continue);
            let running = this.running();
            this.when(running, |this| {
                this.block(frame, continuing)?;
                let is_over = break_if.map_or(Ok(vec![Value::ZERO]), |condition| this.words(frame, condition))?[0];
                this.when(is_over, |this| {
                    this.exit(Exit::Break);
                    Ok(())
                })
            })
        };
        // Its guard stops being constant within a few hundred turns.
        while self.running() == Value::TRUE && self.graph.nodes.len() < MOST_NODES_TO_UNROLL {
            turn(self)?;
        }
        if self.running() != Value::ZERO {
            let carried = Vec::from_iter(self.variables.iter().map(|&first| self.graph.carried(first)));
            self.variables.clone_from(&carried);
            self.graph.events.push(Event::Top);
            let running = self.running();
            let arm = self.enter(running)?;
            turn(self)?;
            self.join(arm);
            self.carry(carried);
        }
        self.resume(Exit::Break);
        Ok(())
    }

    /// Ends a turn, and the loop.
    fn carry(&mut self, carried: Vec<Value>) {
        let changed = carried.iter().zip(&self.variables).filter(|(to, from)| to != from);
        // One that is about to be overwritten is first copied.
        let kept = |graph: &mut Graph, from: Value| if graph.is_carried(from) { graph.carried(from) } else { from };
        let moves = Vec::from_iter(changed.map(|(&to, &from)| Event::Carry { to, from: kept(&mut self.graph, from) }));
        self.graph.events.extend(moves.into_iter().chain([Event::Again]));
        self.graph.end();
        // What the loop leaves alone may still be a constant after it.
        for (variable, carried) in self.variables.iter_mut().zip(carried) {
            *variable = if *variable == carried { self.graph.first_of(carried) } else { carried };
        }
    }
}

pub(super) fn unsupported() -> String {
    "an effect cannot use textures, buffers, atomics or barriers of its own".into()
}
