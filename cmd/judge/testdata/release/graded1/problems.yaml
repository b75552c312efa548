version: 1
problems:
  - id: sum
    limits: {time: 10s}
    tests:
      - {name: small, sample: true, input: 1 2, answer: "3"}
      - {name: equal, input: 2 2, answer: "4"}
