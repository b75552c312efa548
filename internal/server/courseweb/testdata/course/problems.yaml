# No student may ever see the word HIDDEN, a number that starts with 731 or 1462, or the word UNOPENED.
version: 1
problems:
  - id: sum
    title: Sum of two
    statement: sum.md
    attachments: bars.svg
    limits: {time: 5s}
    reference: sum.py
    format:
      - line: {a: -100000000..100000000, b: -100000000..100000000}
    tests:
      - {name: sample-1, sample: true, input: 1 2, answer: 3}
      - {name: HIDDEN-large, input: 73100001 73100002, answer: 146200003}
      - {name: HIDDEN-negative, input: -73100003 -73100004, answer: -146200007, hint: Numbers may be negative.}
  - id: double
    title: Twice as much
    limits: {time: 5s}
    tests:
      - {name: sample-1, sample: true, input: 4, answer: 8}
      - {name: HIDDEN-double, input: 73100005, answer: 146200010}
  - id: unopened
    title: UNOPENED problem
    limits: {time: 5s}
    tests:
      - {name: sample-1, sample: true, input: UNOPENED input, answer: UNOPENED answer}
