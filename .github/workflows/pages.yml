# Publishes the pupils' site on GitHub Pages. Under Settings > Pages, set Source to GitHub Actions.
# In a project made by `dicebook init`, set the repository variable DICEBOOK_SOURCE to where pip
# can get dicebook, such as git+https://github.com/OWNER/dicebook.
name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      keys:
        description: Also publish the answer keys, where anyone can read them
        type: boolean
        default: false

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install
        env:
          SOURCE: ${{ vars.DICEBOOK_SOURCE || '.' }}
        run: |
          sudo apt-get update
          sudo apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 \
            fonts-noto-core fonts-noto-cjk
          pip install "$SOURCE"
      - name: Build
        run: dicebook build --studio --both-papers
      - name: Add the keys
        if: ${{ inputs.keys }}
        run: cp -r out/teacher/keys out/site/keys
      - uses: actions/upload-pages-artifact@v5
        with:
          path: out/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
