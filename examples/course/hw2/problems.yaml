version: 1
problems:
  - id: top_k
    title: The best marks
    statement: top_k/statement.md
    reference: top_k/reference.py
    forbid: [sorted, .sort]
    tests:
      - {name: the best two, call: "top_k([30, 80, 10], 2)", returns: "[80, 30]", sample: true}
      - {name: none wanted, call: "top_k([50], 0)", show: diff}
      - name: equal marks
        call: "top_k([20, 90, 40, 90], 3)"
        show: name
        hint: A mark may occur twice.
