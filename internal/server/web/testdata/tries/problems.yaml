version: 1
problems:
  - id: files
    io: {input: sum.in, output: sum.out}
    tests:
      - {sample: true, input: 1 2, answer: 3}
  - id: guess
    interactor: double.py
    tests:
      - {sample: true, input: 21, answer: 42}
      - {name: secret-name, input: 7310001, answer: 14620002}
  - id: passes
    checker: {program: again.py}
    tests:
      - {sample: true, input: 1, answer: 3}
  - id: calls
    tests:
      - {sample: true, call: "add(1, 2)", returns: "3"}
      - {name: secret-name, call: "add(7310001, 1)", returns: "7310002"}
  - id: unshown
    tests:
      - {sample: true, show: none, input: 7310001, answer: 1}
