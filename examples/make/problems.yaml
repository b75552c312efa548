version: 1
problems:
  - id: make
    title: Leap years
    statement: problem/statement.md
    reference: solutions/accepted/leap
    solutions: solutions
    build: {command: [make], run: [./leap]} # with the submission's own Makefile
    include: {c: [problem/main.c, problem/leap.h]} # added to each submission
    tests:
      - {name: a leap year, input: 2024, answer: leap, sample: true}
      - {name: an odd year, input: 2023, answer: common}
      - {name: a century, input: 1900, answer: common, hint: Try years that end in 00.}
      - {name: a fourth century, input: 2000, answer: leap}
