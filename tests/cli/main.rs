//! Drives the real `gondwana-run` on temporary games.

mod calls;
mod headless;
mod lua_suites;
mod scratch;
mod test_command;
mod viewer;
#[cfg(target_os = "linux")]
mod window;
