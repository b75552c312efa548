version: 1
problems:
  - id: memcheck
    title: Reverse a list
    statement: problem/statement.md
    reference: solutions/accepted/reverse.c
    solutions: solutions
    flags: {c: [-Wall, -Werror]} # added to the compile command
    tests:
      - {name: three numbers, input: 3 10 20 30, answer: 30 20 10, sample: true}
      - name: frees its memory
        input: 2 7 8
        answer: 8 7
        memcheck: true # also fails a leak, an invalid access or an uninitialised value
        show: diff # none, name or diff
