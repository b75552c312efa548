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
    # Imports run one way. The rule named for a folder of internal/ lists, after "!", the folders that may
    # import it: itself and those after it in the map in docs/development.md. A folder that is in no list
    # can import none. Tests may drive a package from above. Paths start at this file's folder.
    depguard:
      rules:
        cmd:
          list-mode: lax
          files: ["!${config-path}/cmd/**"]
          deny:
            - {pkg: github.com/onlinejudge/onlinejudge/cmd, desc: nothing imports a command}
            - {pkg: github.com/urfave/cli, desc: only cmd knows of the command line}
        text:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/{sandbox,problems,judge,cmd}/**"
            - "!${config-path}/internal/{text,files,inputformat,parallel,judging,render,cluster,authoring,course,grade,server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/text, desc: a lower layer cannot import it}]
        files:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/{sandbox,problems,judge,cmd}/**"
            - "!${config-path}/internal/{files,inputformat,parallel,judging,render,cluster,authoring,course,grade,server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/files, desc: a lower layer cannot import it}]
        inputformat:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/{sandbox,problems,judge,cmd}/**"
            - "!${config-path}/internal/{inputformat,parallel,judging,render,cluster,authoring,course,grade,server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/inputformat, desc: a lower layer cannot import it}]
        parallel:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/{sandbox,problems,judge,cmd}/**"
            - "!${config-path}/internal/{parallel,judging,render,cluster,authoring,course,grade,server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/parallel, desc: a lower layer cannot import it}]
        sandbox:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/{sandbox,judge,cmd}/**"
            - "!${config-path}/internal/{judging,render,cluster,authoring,course,grade,server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/sandbox, desc: a lower layer cannot import it}]
        problems:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/{problems,judge,cmd}/**"
            - "!${config-path}/internal/{judging,render,cluster,authoring,course,grade,server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/problems, desc: a lower layer cannot import it}]
        judge:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/{judge,cmd}/**"
            - "!${config-path}/internal/{judging,render,cluster,authoring,course,grade,server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/judge, desc: a lower layer cannot import it}]
        judging:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/cmd/**"
            - "!${config-path}/internal/{judging,render,cluster,authoring,course,grade,server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/judging, desc: a lower layer cannot import it}]
        render:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/cmd/**"
            - "!${config-path}/internal/{render,cluster,authoring,course,grade,server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/render, desc: a lower layer cannot import it}]
        cluster:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/cmd/**"
            - "!${config-path}/internal/{cluster,authoring,course,grade,server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/cluster, desc: a lower layer cannot import it}]
        authoring:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/cmd/**"
            - "!${config-path}/internal/{authoring,course,grade,server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/authoring, desc: a lower layer cannot import it}]
        course:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/cmd/**"
            - "!${config-path}/internal/{course,grade,server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/course, desc: a lower layer cannot import it}]
        grade:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/cmd/**"
            - "!${config-path}/internal/{grade,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/grade, desc: a lower layer cannot import it}]
        server:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/cmd/**"
            - "!${config-path}/internal/{server,cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/server, desc: a lower layer cannot import it}]
        cli:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/cmd/**"
            - "!${config-path}/internal/{cli,testkit}/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/cli, desc: a lower layer cannot import it}]
        testkit:
          list-mode: lax
          files:
            - "!$test"
            - "!${config-path}/internal/testkit/**"
          deny: [{pkg: github.com/onlinejudge/onlinejudge/internal/testkit, desc: only tests import it}]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
