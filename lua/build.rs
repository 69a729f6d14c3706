//! Compiles Lua's own sources, unchanged, with `c/portable.h` as their user header.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=c");
    let is = |key: &str, value: &str| env::var(key).is_ok_and(|found| found == value);
    let is_web = is("CARGO_CFG_TARGET_FAMILY", "wasm");
    let mut flags = String::from("-Ic -DLUA_USER_H=<portable.h>");
    if !is("CARGO_CFG_TARGET_ENV", "msvc") {
        flags += " -ffp-contract=off -D__USE_MINGW_ANSI_STDIO=1";
    }
    if is_web {
        flags += &use_wasi_libc();
    }
    // SAFETY: a build script has one thread. lua-src takes flags in no other way.
    unsafe { env::set_var("CFLAGS", format!("{} {flags}", env::var("CFLAGS").unwrap_or_default())) };

    // All of a game's own code runs in it, so it is optimised in every profile.
    let lua = lua_src::Build::new().opt_level(if is("OPT_LEVEL", "3") { "3" } else { "2" }).build(lua_src::Lua54);
    println!("cargo::rustc-link-search=native={}", lua.lib_dir().display());
    println!("cargo::rustc-link-lib=static={}", lua.libs()[0]);
    if is_web {
        cc::Build::new().file("c/web/runtime.c").flags(["-fno-builtin", "-fwasm-exceptions"]).compile("web_runtime");
        println!("cargo::rustc-link-lib=static:-bundle=c");
    }
}

/// Rust's web target has no C library, so Lua borrows the parts of WASI's that need no system. Gives the flags.
fn use_wasi_libc() -> String {
    println!("cargo::rerun-if-env-changed=WASI_SYSROOT");
    let root = env::var("WASI_SYSROOT").unwrap_or_else(|_| "/usr".into());
    println!("cargo::rustc-link-search=native={root}/lib/wasm32-wasi");
    // Browsers from before 2025 know only the older encoding of exceptions, which is how `longjmp` is made.
    format!(" -Ic/web -isystem {root}/include/wasm32-wasi -D__wasi__ -mllvm -wasm-use-legacy-eh=true")
}
