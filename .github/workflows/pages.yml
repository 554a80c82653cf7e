# Publishes the playground on GitHub Pages: for each release, or when it is started by hand.
# In the repository's settings, Pages must have GitHub Actions as its source, and the `github-pages` environment must
# allow the tags v*.
# UNTESTED: this passes actionlint, but has never run.
name: Pages

on:
  workflow_call:
    inputs:
      built:
        description: Whether the calling workflow has built the playground already.
        type: boolean
        required: true
  workflow_dispatch:

permissions:
  contents: read

jobs:
  web:
    if: ${{ !inputs.built }}
    uses: ./.github/workflows/web.yml

  publish:
    needs: web
    if: ${{ !cancelled() && (inputs.built || needs.web.result == 'success') }}
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: download-playground
          path: site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v4
