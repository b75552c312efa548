version: 1
problems:
  - id: double
    reference: double.py
    limits: {time: 10s}
    tests:
      - {name: sample, input: "21", answer: "42", sample: true}
      - {name: secret-negative, input: "-40417", answer: "-80834"}
      - {name: secret-large, input: "70001", answer: "140002"}
      - {name: secret-zero, input: "0", answer: "0"}
  - id: negate
    limits: {time: 10s}
    tests: [{name: one, input: "5", answer: "-5"}]
