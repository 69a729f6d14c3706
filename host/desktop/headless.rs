//! Plays with no window.

use super::Desktop;
use super::ending::is_asked_to_end;
use crate::player::Player;
use anyhow::Result;
use gondwana_runtime::input::TickInput;
use std::thread;
use std::time::Instant;

/// Gives the exit status. The watcher and signals must unpark this thread.
pub fn play(desktop: &Desktop, mut player: Player) -> Result<i32> {
    let mut input = TickInput::default();
    while !player.is_over() && !is_asked_to_end() {
        desktop.session().into_iter().for_each(|session| session.attend(&mut player));
        player.apply_changes(&mut input)?;
        match desktop.next_wake(&player).map(|wake| wake.saturating_duration_since(Instant::now())) {
            None => thread::park(),
            Some(wait) if !wait.is_zero() => thread::park_timeout(wait),
            Some(_) => drop(player.frame(&mut input, |_, _| Ok(()))?),
        }
    }
    desktop.finish(player)
}
