# Builds and tests on each system itself. For a tag, attaches the tool with every runtime to its release.
name: Build, test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, runner: ubuntu-24.04, ending: "" }
          - { system: windows, runner: windows-2025, ending: .exe }
          - { system: macos, runner: macos-15, ending: "" }
    runs-on: ${{ matrix.runner }}
    env:
      SYSTEM: ${{ matrix.system }}
      ENDING: ${{ matrix.ending }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          # The tests play the last release's games.
          fetch-depth: 0
      - run: rustup update stable
      - name: Test
        if: matrix.system == 'linux'
        run: ./dev test --locked
      - name: Test
        if: matrix.system != 'linux'
        # These machines lack Tiled and perhaps a GPU, so a test may skip, and says so.
        run: env -u CI cargo test --locked
      - name: Build the tool and the runtime
        if: matrix.system != 'linux'
        env:
          # So that a player needs no Visual C++ package.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
        run: |
          cargo build --locked --release
          mkdir -p target/runtimes
          cp "target/release/gondwana-run$ENDING" target/
          cargo build --locked -p gondwana-run --profile shipped --no-default-features --features shipped,sound,gamepads
          cp "target/shipped/gondwana-run$ENDING" "target/runtimes/$SYSTEM$ENDING"
          cargo build --locked -p gondwana-run --profile shipped --features shipped
          cp "target/shipped/gondwana-run$ENDING" "target/runtimes/$SYSTEM-video$ENDING"
      - name: Build the tool and the runtime
        if: matrix.system == 'linux'
        run: |
          ./dev dist linux linux-video
          cp -r target/dist/gondwana-run target/dist/runtimes target/
      - name: Pack a game, and play it
        run: |
          "target/gondwana-run$ENDING" pack games/platformer --exe -o "target/foxfire$ENDING"
          "target/foxfire$ENDING" --headless --frames 60 --screenshot target/foxfire.png
          test -s target/foxfire.png
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: |
            target/gondwana-run${{ matrix.ending }}
            target/runtimes

  web:
    runs-on: ubuntu-24.04
    # For Debian's Clang, WASI library and Chromium.
    container: rust:bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: ./dev test-page
      - run: ./dev test-debugger
      - run: ./dev dist web
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: target/dist/runtimes

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [native, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: built
      - name: Give each system's tool all the runtimes
        run: |
          for system in linux windows macos; do
            folder="gondwana-$GITHUB_REF_NAME-$system"
            mkdir -p "$folder/runtimes"
            cp -r built/*/runtimes/* built/web/web "$folder/runtimes/"
            cp "built/$system"/gondwana-run* LICENSE README.md "$folder/"
            chmod +x "$folder"/gondwana-run*
            zip -qr "$folder.zip" "$folder"
          done
      - name: Attach them
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber gondwana-*.zip
