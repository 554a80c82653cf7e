# Builds the playground and the npm package, for a release or for Pages.
# UNTESTED: this passes actionlint, but has never run.
name: Web

on:
  workflow_call:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Build
        working-directory: web
        run: |
          rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown --no-self-update
          rustup default stable
          npm ci
          npm run build
      - uses: actions/upload-artifact@v4
        with:
          name: download-playground
          path: web/dist/index.html
          if-no-files-found: error
      - name: Pack
        working-directory: web
        run: npm pack --ignore-scripts
      - name: Try the package
        run: |
          cd "$RUNNER_TEMP"
          npm install "$GITHUB_WORKSPACE"/web/puzzle-engine-*.tgz
          script='import { load } from "puzzle-engine"; console.log(String(await load("calendar", { date: "12-3" }).count()))'
          test "$(node --input-type=module --eval "$script")" = 67
      - uses: actions/upload-artifact@v4
        with:
          name: download-npm
          path: web/puzzle-engine-*.tgz
          if-no-files-found: error
