version: 1
problems:
  - id: sum
    title: Sum of two
    statement: sum.md
    attachments: bars.svg
    tests:
      - {name: sample-1, sample: true, input: 1 2, answer: 3}
      - {name: secret-name, input: 7310001 7310002, answer: 14620003}
  - id: parts
    title: Sum in parts
    groups:
      - {name: small, points: 30}
      - {name: large, points: 70}
    tests:
      - {name: sample-1, sample: true, input: 1 2, answer: 3}
      - {name: secret-small, group: small, input: 2 2, answer: 4}
      - {name: secret-large, group: large, input: 7310001 7310002, answer: 14620003}
