version: 1
problems:
  - id: sum
    title: Sum by unit tests
    tests:
      - {pytest: test_sample.py, sample: true}
      - {pytest: test_hidden.py}
