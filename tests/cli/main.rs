//! Drives the real `gondwana-run` on temporary games.

#[cfg(target_os = "linux")]
mod authoring;
mod behaviours;
mod calls;
mod cases;
mod check;
#[cfg(unix)]
mod confinement;
mod converting;
mod devices;
#[cfg(target_os = "linux")]
mod display;
mod encodings;
mod endings;
mod fonts;
mod gpu;
mod headless;
mod inspecting;
mod layout;
#[cfg(target_os = "linux")]
mod limits;
mod lua_suites;
mod manual;
mod new_command;
mod outside;
mod plugins;
#[cfg(unix)]
mod profiling;
mod real_files;
mod released;
mod replays;
mod runaways;
mod running;
mod saved_names;
mod saves;
mod scratch;
mod shipping;
#[path = "../support/skip.rs"]
mod skip;
mod sound;
mod states;
#[cfg(all(feature = "studio", target_os = "linux"))]
mod studio;
mod targets;
mod test_command;
mod tiled;
mod video;
mod viewer;
mod watching;
#[cfg(target_os = "linux")]
mod window;
mod worlds;
