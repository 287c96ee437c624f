# Grades steps/ on each push. The verdicts are on the run's summary page, and the run turns green
# when all eight steps pass.
name: Grade

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: grade-${{ github.ref }}
  cancel-in-progress: true

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - name: Install
        # After `update`, a project's lockfile may be behind its package.json.
        run: npx -y pnpm@12 install --no-frozen-lockfile --reporter append-only
      - name: Grade
        run: npm run --silent grade -- --reporter markdown --out "$GITHUB_STEP_SUMMARY"
