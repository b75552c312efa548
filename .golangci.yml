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
    # Imports run one way: cmd, the workflows, judge, problems and sandbox, the helpers.
    # A package under internal/ is a workflow unless it is in both lists of helpers below.
    # Tests may drive a package from above. Paths start at this file's folder, whatever its name.
    depguard:
      rules:
        below-cmd:
          list-mode: lax
          files: ["!${config-path}/cmd/**"]
          deny:
            - {pkg: github.com/onlinejudge/onlinejudge/cmd, desc: nothing imports a command}
            - {pkg: github.com/urfave/cli, desc: only cmd knows of the command line}
        below-workflows:
          list-mode: lax
          files:
            - "${config-path}/{judge,problems,sandbox}/**"
            - &helpers "${config-path}/internal/{archive,escape,format,icpcflags,litter,owned,strictyaml,suggest,system,testenv,textenc,units}/**"
            - "!$test"
          allow:
            - github.com/onlinejudge/onlinejudge/internal/files/archive$
            - github.com/onlinejudge/onlinejudge/internal/text/escape$
            - github.com/onlinejudge/onlinejudge/internal/inputformat$
            - github.com/onlinejudge/onlinejudge/internal/text/icpcflags$
            - github.com/onlinejudge/onlinejudge/internal/files/junk$
            - github.com/onlinejudge/onlinejudge/internal/files/lockeddir$
            - github.com/onlinejudge/onlinejudge/internal/text/strictyaml$
            - github.com/onlinejudge/onlinejudge/internal/text/suggest$
            - github.com/onlinejudge/onlinejudge/internal/files/system$
            - github.com/onlinejudge/onlinejudge/internal/testkit/testenv$
            - github.com/onlinejudge/onlinejudge/internal/text/textenc$
            - github.com/onlinejudge/onlinejudge/internal/text/units$
          deny:
            - pkg: github.com/onlinejudge/onlinejudge/internal
              desc: workflows sit above this package; list a new helper in .golangci.yml
        below-judge:
          list-mode: lax
          files: ["${config-path}/{problems,sandbox}/**", *helpers, "!$test"]
          deny:
            - {pkg: github.com/onlinejudge/onlinejudge/judge, desc: judge sits above this package}
        without-sandbox:
          list-mode: lax
          files: ["${config-path}/problems/**", *helpers, "!$test"]
          deny:
            - {pkg: github.com/onlinejudge/onlinejudge/sandbox, desc: problems and the helpers run nothing}
        without-problems:
          list-mode: lax
          files: ["${config-path}/sandbox/**", *helpers, "!$test"]
          deny:
            - {pkg: github.com/onlinejudge/onlinejudge/problems, desc: sandbox and the helpers know nothing of problems}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
