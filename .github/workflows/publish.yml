# Publishes the students' pages and slides on GitHub Pages. See docs/pages.md.
name: Publish the site

on:
  push:
  workflow_dispatch:

permissions: {}

jobs:
  export:
    # Off until the repository variable PUBLISH_SITE is "true", unless it is started by hand.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (vars.PUBLISH_SITE == 'true' && github.ref_name == github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - name: Export both languages, without solutions or notes
        env:
          # Readers cannot install from a private repository, so its address is not given.
          ADDRESS: ${{ !github.event.repository.private && github.event.repository.clone_url || '' }}
        run: |
          uv venv
          uv pip install .
          for language in en zh; do
            .venv/bin/dtcourse export "site/$language" --lang "$language" --install "$ADDRESS"
          done
          cp .github/languages.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: export
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployed.outputs.page_url }}
    steps:
      - id: deployed
        uses: actions/deploy-pages@v5
