# Verifies a repository's problems on each push, with GitHub Actions. Save it as .github/workflows/verify.yml, and
# set the repository's variable JUDGE_PACKAGE to the address of a release's judge-VERSION-linux-amd64.deb.
name: verify

on: push

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4

      - name: Install the judge and the solutions' compilers
        env:
          PACKAGE: ${{ vars.JUDGE_PACKAGE }}
        run: |
          curl --fail --location --output /tmp/judge.deb "${PACKAGE:?set the variable JUDGE_PACKAGE}"
          sudo apt-get update
          sudo apt-get install -y /tmp/judge.deb g++ pypy3 default-jdk-headless

      # A saved cache never changes, so each run saves a new one and starts from the latest.
      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: ~/.cache/judge
          key: judge-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: judge-

      - run: judge verify
        timeout-minutes: 30

      # What a failed or interrupted run has done is worth keeping too.
      - uses: actions/cache/save@v4
        if: always() && steps.cache.outcome == 'success'
        with:
          path: ~/.cache/judge
          key: ${{ steps.cache.outputs.cache-primary-key }}
