//! Drives the real `gondwana-run` on temporary games.

mod calls;
mod headless;
mod lua_suites;
#[cfg(unix)]
mod real_files;
mod scratch;
mod test_command;
mod viewer;
#[cfg(target_os = "linux")]
mod window;
