# shellcheck shell=bash
# The part of ./dev that builds for other systems, from Linux.

dist=${root:?}/target/dist
runtimes=$dist/runtimes
declare -A triples=(
  [web]=wasm32-unknown-unknown [windows]=x86_64-pc-windows-gnu [macos]=aarch64-apple-darwin
  [linux]=$(uname -m)-unknown-linux-gnu
)
oldest_glibc=2.31

need_target() {
  [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup target add "$1" >&2
}

# prepare TARGET [-video]: installs its compilers, and sets `for_target` to the arguments that cargo needs for it.
prepare() {
  local triple=${triples[$1]}
  need_rust
  need_target "$triple"
  for_target=(--locked --package gondwana-run --target "$triple" --no-default-features --features "shipped,sound,gamepads")
  # A page's own decoder takes no room, so its one runtime plays video.
  [[ $1 != web && -z ${2:-} ]] || for_target+=(--features video)
  case $1 in
    web)
      need_packages clang-22 llvm-22 wasi-libc
      export CC_wasm32_unknown_unknown=clang-22 AR_wasm32_unknown_unknown=llvm-ar-22
      ;;
    windows) need_packages gcc-mingw-w64-x86-64-win32 ;;
    linux | macos)
      need_python zig "$root/ports/requirements.txt"
      PATH=${tools:?}/zig/bin:$PATH
      ;;
  esac
}

build_web() {
  local page=$runtimes/web
  prepare web
  cargo build --profile web "${for_target[@]}"
  rm -rf "$page"
  cargo run --quiet --locked --package gondwana-bindgen -- "$root/target/${triples[web]}/web/gondwana-run.wasm" "$page"
  mkdir -p "$root/target/page-types"
  mv "$page"/*.d.ts "$root/target/page-types"
  cp "$root"/host/web/page/*.{html,js} "$page"
}

# Frame pointers shorten the tables for unwinding, and less inlining the code, which keeps a runtime within 20 MB.
smaller="['-Cforce-frame-pointers', '-Cllvm-args=-inlinedefault-threshold=100 -inlinehint-threshold=160']"

# These three take `-video` for the runtime that has the decoder.
build_linux() {
  prepare linux "${1:-}"
  local triple=${triples[linux]}
  # Both libraries are opened at run time, so neither needs to be there for the link.
  # A program at a fixed address needs no table of relocations, which would be 3% of it.
  # Functions start at multiples of 4 bytes, which leaves less padding than 16.
  cargo-zigbuild rustc --profile shipped "${for_target[@]/%$triple/$triple.$oldest_glibc}" \
    --config "target.$triple.alsa.rustc-link-lib=[]" --config "target.$triple.libudev.rustc-link-lib=[]" \
    --config "target.$triple.rustflags=$smaller" -- -C relocation-model=static -C llvm-args=-align-all-functions=2
  cp "$root/target/$triple/shipped/gondwana-run" "$runtimes/linux${1:-}"
}

build_windows() {
  prepare windows "${1:-}"
  cargo build --profile shipped "${for_target[@]}"
  x86_64-w64-mingw32-strip -o "$runtimes/windows${1:-}.exe" "$root/target/${triples[windows]}/shipped/gondwana-run.exe"
}

# Apple's SDK may be used only on a Mac. Here each library is a stub that gives only its place, so the program names
# it, and its symbols are found as the program starts.
write_apple_stubs() {
  local name
  stub() {
    mkdir -p "${1%/*}"
    printf -- "--- !tapi-tbd\ntbd-version: 4\ntargets: [ arm64-macos ]\ninstall-name: '%s'\n...\n" "$2" >"$1"
  }
  for name in AppKit ApplicationServices AudioToolbox AudioUnit Carbon ColorSync CoreAudio CoreFoundation CoreGraphics \
    CoreMIDI CoreServices CoreVideo Foundation IOKit Metal QuartzCore; do
    stub "$1/$name.framework/$name.tbd" "/System/Library/Frameworks/$name.framework/$name"
  done
  stub "$1/libobjc.tbd" /usr/lib/libobjc.A.dylib
}

build_macos() {
  prepare macos "${1:-}"
  local stubs=$tools/apple-stubs
  write_apple_stubs "$stubs"
  cargo-zigbuild rustc --profile shipped "${for_target[@]}" --config "target.${triples[macos]}.rustflags=$smaller" \
    -- -L "framework=$stubs" -L "native=$stubs" \
    -C link-arg=-Wl,-undefined,dynamic_lookup -C link-arg=-Wl,-headerpad,0x1000
  cp "$root/target/${triples[macos]}/shipped/gondwana-run" "$runtimes/macos${1:-}"
}

# make_dist [TARGET]...: the tool, and these runtimes or all of them.
make_dist() {
  local target
  (($#)) || set -- web {windows,linux,macos}{,-video}
  for target; do
    [[ -v triples[${target%-video}] && $target != web-video ]] ||
      { say "unknown target '$target'; expected web, windows, linux or macos, or one of the last three with -video"; exit 2; }
  done
  need_rust
  mkdir -p "$runtimes"
  cargo build --release --locked
  cp "$root/target/release/gondwana-run" "$dist/"
  for target; do "build_${target%-video}" "${target#"${target%-video}"}"; done
}

# check_target TARGET: that it compiles, with no warning.
check_target() {
  prepare "$1"
  local cargo=cargo
  [[ $1 == macos ]] && cargo="cargo-zigbuild"
  "$cargo" clippy "${for_target[@]}" -- -D warnings
}

need_node_modules() {
  have npm || fail "Node.js 20 or later is needed for the page's checks; install it, then try again"
  local copy=$root/ports/node_modules/.installed-lock
  cmp -s "$root/ports/package-lock.json" "$copy" && return
  npm ci --silent --no-audit --no-fund --prefix "$root/ports" >&2
  cp "$root/ports/package-lock.json" "$copy"
}

# The page's scripts are checked against the types of the module that they call.
lint_page() {
  need_node_modules
  build_web
  local scripts=(host/web/page/*.js ports/*.js ports/{bench,tests}/*.js)
  ports/node_modules/.bin/prettier --print-width 120 --log-level warn --check "${scripts[@]}"
  ports/node_modules/.bin/eslint --config ports/eslint.config.js "${scripts[@]}"
  ports/node_modules/.bin/tsc --project ports
  ports/node_modules/.bin/tsc --project ports/bench
}

# run_node_tests TOOL FILE...
run_node_tests() {
  need_node_modules
  GONDWANA_RUN=$1 GONDWANA_RUNTIMES=$runtimes node --test --test-concurrency=1 --test-reporter=spec "${@:2}"
}

# With a test named, cargo chooses the features that ./dev test did, and so builds nothing twice.
build_tool_for_tests() {
  cargo build --locked --bin gondwana-run --test cli
}

test_page() {
  build_web
  build_tool_for_tests
  need_packages chromium ffmpeg
  run_node_tests "$root/target/debug/gondwana-run" ports/tests/page.test.js
}

# test_debugger PACKAGE...: with what a window needs.
test_debugger() {
  need_rust xvfb xdotool x11-apps "$@"
  build_tool_for_tests
  run_node_tests "$root/target/debug/gondwana-run" ports/tests/debugger.test.js
}

# The software renderer's NEON loops, against the reference.
test_arm() {
  local triple=aarch64-unknown-linux-gnu
  need_rust qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
  need_target $triple
  # No Vulkan driver is there for it, so the GPU's part is skipped.
  env -u CI cargo test --locked --target $triple --package gondwana-runtime --lib \
    --config "target.$triple.linker='aarch64-linux-gnu-gcc'" \
    --config "target.$triple.runner='qemu-aarch64 -L /usr/aarch64-linux-gnu'" -- render::software
}

test_ports() {
  make_dist
  need_packages chromium ffmpeg firefox-esr wine wine64 osslsigncode openssl icoutils unzip binutils xvfb xdotool \
    x11-apps weston libegl-mesa0 libgl1-mesa-dri "$@"
  run_node_tests "$dist/gondwana-run" ports/tests/*.{test,long}.js
}
