version: 1
problems:
  - id: mean
    title: The mean mark
    statement: mean/statement.md
    reference: mean/reference.py
    checker: {kind: floats, absolute: 0.01}
    format: # from which a small failing input is made for the student
      - line: {N: 1..100}
      - line: {marks: {values: 0..100, count: N}}
    tests:
      - {name: two marks, input: "2\n60 80\n", answer: 70, sample: true}
      - name: a fraction
        input: "3\n50 60 90\n"
        show: name
        hint: The mean need not be a whole number.
      - {name: one mark, input: "1\n42\n", show: diff}
      - {name: with zeros, input: "4\n0 0 100 37\n"} # hidden, as it has no "show"
  - id: streak
    title: The longest streak
    statement: streak/statement.md
    reference: streak/reference.py
    format:
      - line: {N: 1..100}
      - line: {marks: {values: 0..100, count: N}}
    tests:
      - {name: in the middle, input: "5\n20 50 70 10 90\n", answer: 2, sample: true}
      - name: at the end
        input: "4\n80 10 55 65\n"
        show: name
        hint: A streak may last until the final mark.
      - {name: no pass, input: "2\n49 0\n", show: diff}
      - {name: all passes, input: "6\n50 51 99 100 73 58\n"}
