version: 1
problems:
  - id: calls
    title: The largest numbers
    statement: problem/statement.md
    reference: solutions/accepted/top_k.py
    solutions: solutions
    forbid: [sorted, .sort] # names that a submission may not use
    tests:
      - {call: "top_k([3, 8, 1], 2)", returns: "[8, 3]", sample: true}
      - {call: "top_k([5], 0)", returns: "[]"}
      - call: "top_k([2, 9, 4, 9], 3)" # with no "returns", the reference computes it
        hint: A number may occur twice.
