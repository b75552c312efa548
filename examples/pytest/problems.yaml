version: 1
problems:
  - id: pytest
    title: The median of a list
    statement: problem/statement.md
    reference: solutions/accepted/stats.py
    solutions: solutions
    tests:
      - pytest: problem/test_stats.py # each case is a test; a unittest file works too
        show: diff # none, name or diff
