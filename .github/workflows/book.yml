name: Book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

# Runs on one branch go in order, so an older site never replaces a newer one.
concurrency:
  group: book-${{ github.ref }}-${{ github.event_name == 'schedule' }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-24.04 # comes with Chromium
    timeout-minutes: 90
    permissions:
      contents: read
      pages: read # for the site's address
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - run: .ci/run
      - if: github.ref == 'refs/heads/main'
        id: site
        uses: actions/configure-pages@v5
      # This leaves the site that it tested, with its PDF.
      - if: github.ref == 'refs/heads/main'
        run: make test-exhaustive
        env:
          MATRIXBOOK_BASEURL: ${{ steps.site.outputs.base_url }}
      - if: github.ref == 'refs/heads/main'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
          include-hidden-files: true # .nojekyll

  # The only job that may write, and it runs none of the repository's code.
  deploy:
    needs: test
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5

  latest:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # The newest libraries are released only for recent Pythons.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - run: make test-latest
