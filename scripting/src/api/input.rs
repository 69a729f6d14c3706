//! `gw.input`: the state of keys, buttons and actions, fixed for the whole tick.

use crate::bind::{Builder, Namespace, Whole};
use crate::testing;

pub(super) fn add_to(gw: &mut Builder<Namespace>) {
    gw.nest("input", |input| {
        input.function("down", |call| call.returns(call.game.input.borrow().down(call.arg(1)?)?));
        input.function("pressed", |call| call.returns(call.game.input.borrow().pressed(call.arg(1)?)?));
        input.function("released", |call| call.returns(call.game.input.borrow().released(call.arg(1)?)?));
        input.function("axis", |call| {
            let (negative, positive) = call.args()?;
            call.returns(Whole(call.game.input.borrow().axis(negative, positive)?))
        });
        input.function("pointer", |call| call.returns(call.game.input.borrow().pointer()));
        input.function("wheel", |call| call.returns(call.game.input.borrow().wheel()));
        input.function("bind", |call| {
            let (action, names): (_, Vec<String>) = call.args()?;
            call.game.input.borrow_mut().bind(action, &names)?;
            Ok(0)
        });
        testing::INPUT_NAMES.iter().for_each(|name| input.absent(name, testing::ONLY_IN_TESTS));
    });
}
