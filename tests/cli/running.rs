//! A program that goes on while the test saves files, and whose output the test waits for.

use std::io::{BufRead, BufReader, pipe};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// It ends with the test.
pub struct Running {
    child: Child,
    /// Of standard output and standard error, in the order written.
    lines: Receiver<String>,
}

impl Running {
    pub fn spawn(mut command: Command) -> Self {
        let (reader, writer) = pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = channel();
        let mut read = BufReader::new(reader).split(b'\n').map_while(Result::ok);
        std::thread::spawn(move || read.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned())));
        Self { child, lines }
    }

    #[track_caller]
    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("another line of output")
    }

    /// The lines up to and including the next that contains `text`.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> Vec<String> {
        let (mut lines, deadline) = (Vec::<String>::new(), Instant::now() + PATIENCE);
        while !lines.last().is_some_and(|line| line.contains(text)) {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => lines.push(line),
                Err(why) => panic!("{why} with no {text:?} in {lines:#?}"),
            }
        }
        lines
    }

    /// Sends a signal, and gives the one that the program ends by.
    #[cfg(unix)]
    pub fn end_by(&mut self, signal: i32) -> Option<i32> {
        // SAFETY: the child has not been waited for, so the number is still its own.
        unsafe { libc::kill(self.child.id() as i32, signal) };
        std::os::unix::process::ExitStatusExt::signal(&self.child.wait().unwrap())
    }

    /// Waits for the end, and gives the exit status.
    #[track_caller]
    pub fn status(&mut self) -> i32 {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => println!("{line}"),
                Err(RecvTimeoutError::Timeout) => panic!("the program did not end"),
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap().code().unwrap(),
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
