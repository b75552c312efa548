version: 1
problems:
  - id: stdio
    title: The mean of some marks
    statement: problem/statement.md
    reference: solutions/accepted/mean.py
    solutions: solutions
    checker: {kind: floats, absolute: 0.01, ignore_prompts: true} # accepts "Enter n: " and "The mean is 70.0"
    tests:
      - name: two marks
        sample: true # students see it
        input: |
          2
          60
          80
        answer: 70
      - name: a fraction
        input: | # with no answer, the reference computes it
          3
          50
          60
          90
        points: 2 # its weight; 1 by default
        show: name # none, name or diff
        hint: The mean need not be a whole number.
      - name: with zero
        input: |
          2
          0
          100
