version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports run one way: cmd, the workflows, judge, then problems and sandbox.
    depguard:
      rules:
        problems:
          files: ["**/problems/**", "!$test"]
          deny:
            - {pkg: github.com/onlinejudge/onlinejudge/judge, desc: problems sits below judge}
            - {pkg: github.com/onlinejudge/onlinejudge/sandbox, desc: loading a problem runs nothing}
        sandbox:
          files: ["**/sandbox/**", "!$test"]
          deny:
            - {pkg: github.com/onlinejudge/onlinejudge/judge, desc: sandbox sits below judge}
            - {pkg: github.com/onlinejudge/onlinejudge/problems, desc: sandbox knows nothing of problems}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
