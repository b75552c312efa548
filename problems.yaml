# yaml-language-server: $schema=docs/problems.schema.json
#
# The built-in problems. Paths are relative to this file.
version: 1
problems:
  - id: fire
    title: Outrun the fire
    statement: problems/fire/statement.md
    limits: {time: 2s, memory: 128MiB}
    format:
      - line: {T: 1..50}
      - repeat: T
        of:
          - line: {R: 1..200, C: 1..200}
          - grid: {rows: R, cols: C, chars: ".#FJ", exactly: {J: 1}}
    reference: solutions/fire/main.go
    solutions: solutions/fire # holds accepted/, wrong_answer/, ...
    generator: problems/fire/generator/main.go
    tests:
      - name: sample-1
        sample: true
        input: |
          2
          4 5
          ##.##
          #JF.#
          #...#
          #...#
          3 3
          ###
          #J.
          #.F
        answer: |
          Case 1: 3
          Case 2: IMPOSSIBLE
      - dir: problems/fire/tests # NAME.in with NAME.ans
      - name: random-tiny
        generate: [tiny, 1] # the generator's arguments; the reference computes the answer
      - name: random-small
        generate: [small, 1]
      - name: random-rooms
        generate: [rooms, 1]
      - name: max-open
        generate: [open, 1]
      - name: max-snake
        generate: [snake, 1]

  - id: flood
    title: Escape the flood
    statement: problems/flood/statement.md
    limits: {time: 1s, memory: 128MiB}
    format:
      - line: {R: 1..50, C: 1..50}
      - grid: {rows: R, cols: C, chars: ".X*SD", exactly: {S: 1, D: 1}}
    reference: solutions/flood/main.go
    solutions: solutions/flood
    generator: problems/flood/generator/main.go
    tests:
      - name: sample-1
        sample: true
        input: |
          3 3
          D.*
          ...
          .S.
        answer: "3"
      - name: sample-2
        sample: true
        input: |
          3 3
          D.*
          ...
          ..S
        answer: KAKTUS
      - name: sample-3
        sample: true
        input: |
          3 6
          D...*.
          .X.X..
          ....S.
        answer: "6"
      - name: sample-4
        sample: true
        input: |
          5 4
          .D.*
          ....
          ..X.
          S.*.
          ....
        answer: "4"
      - dir: problems/flood/tests
      - name: random-small-1
        generate: [small, 44]
      - name: random-small-2
        generate: [small, 87]
      - name: max-open
        generate: [open, 1]
      - name: max-springs
        generate: [springs, 1]
      - name: max-snake
        generate: [snake, 1]
      - name: max-snake-tie
        generate: [tie, 1]

  - id: fugitive
    title: Find the fugitive
    statement: problems/fugitive/statement.md
    limits: {time: 1s, memory: 256MiB}
    format:
      - line: {T: 1..50}
      - repeat: T
        of:
          - line: {N: 5..50, M: 5..50, R: 0..N-1, C: 0..M-1, L: 1..20}
          - grid: {name: pipes, rows: N, cols: M, values: 0..7}
          - require: pipes[R][C] != 0
    reference: solutions/fugitive/main.go
    solutions: solutions/fugitive
    generator: problems/fugitive/generator/main.go
    tests:
      - name: sample-1
        sample: true
        input: |
          2
          5 6 1 1 3
          0 2 0 0 0 0
          3 1 3 6 0 0
          0 2 0 2 0 0
          0 4 3 7 0 0
          0 0 0 0 0 0
          5 5 2 2 4
          0 0 0 0 0
          0 0 3 0 0
          0 2 1 3 6
          0 0 4 6 2
          0 0 0 2 2
        answer: |
          #1 7
          #2 7
      - dir: problems/fugitive/tests
      - name: random-small-1
        generate: [small, 1]
      - name: random-small-2
        generate: [small, 2]
      - name: max-random
        generate: [large, 1]
      - name: max-open
        generate: [open, 1]
