version: 1
problems:
  - id: files
    title: Copy a file in capitals
    statement: problem/statement.md
    reference: solutions/accepted/upper.py
    solutions: solutions
    checker: lines
    tests:
      - name: one line
        sample: true
        args: [in.txt, out.txt]
        files: {in.txt: "hello\n"} # or {path: FILE}, to copy a file of yours
        expect_files: {out.txt: "HELLO\n"}
        ignore_output: true # it may print what it likes
      - name: several lines
        args: [a.txt, b.txt]
        files: {a.txt: "one\n\nand 2\n"}
        expect_files: {b.txt: "ONE\n\nAND 2\n"}
        ignore_output: true
        show: diff # none, name or diff
      - name: no arguments
        exit_code: 2
        ignore_output: true
        show: name
