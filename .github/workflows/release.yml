# Builds `engine` for each system and attaches it, with the playground and the packages, to the release of a tag such as v0.2.0.
# UNTESTED: this passes actionlint, but has never run.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, so that the binary runs with an old C library.
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      # Otherwise Windows users must install the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
          cargo +stable build --release --locked --target "$TARGET"
      - name: Try it
        run: test "$("target/$TARGET/release/engine" count calendar --date 12-3)" = 67
      - name: Pack
        run: |
          folder="puzzle-engine-$GITHUB_REF_NAME-$TARGET"
          mkdir "$folder" downloads
          cp -R README.md LICENSE-APACHE LICENSE-MIT docs examples puzzles "$folder"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/engine.exe" "$folder"
            7z a "downloads/$folder.zip" "$folder"
          else
            cp "target/$TARGET/release/engine" "$folder"
            tar -czf "downloads/$folder.tar.gz" "$folder"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.target }}
          path: downloads/
          if-no-files-found: error

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-15, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      # On Linux this builds in a container with an old C library.
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          manylinux: "2014"
          args: --release --out downloads
      - name: Try it
        run: |
          python -m pip install downloads/*.whl
          cd "$RUNNER_TEMP"
          python -c 'import puzzle_engine; assert puzzle_engine.load("calendar", date="12-3").count() == 67'
          test "$(engine count calendar --date 12-3)" = 67
      - uses: actions/upload-artifact@v4
        with:
          name: download-wheel-${{ matrix.os }}
          path: downloads/
          if-no-files-found: error

  web:
    uses: ./.github/workflows/web.yml

  # Nothing waits for this, so a repository without Pages still gets its downloads.
  pages:
    needs: web
    uses: ./.github/workflows/pages.yml
    with:
      built: true
    permissions:
      contents: read
      pages: write
      id-token: write

  release:
    needs: [binary, wheel, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          path: downloads
          merge-multiple: true
      - name: Publish
        working-directory: downloads
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mv index.html "puzzle-engine-$GITHUB_REF_NAME-playground.html"
          sha256sum puzzle-engine-* puzzle_engine-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
