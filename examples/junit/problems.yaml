version: 1
problems:
  - id: junit
    title: A counter
    statement: problem/statement.md
    reference: solutions/accepted/Counter.java
    solutions: solutions
    tests:
      - junit: problem/CounterTest.java # each case is a test; JUnit 4 works too
        show: diff # none, name or diff
