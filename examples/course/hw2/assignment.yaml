version: 1
title: Homework 2, functions
problems:
  - {id: top_k, points: 15}
rubric:
  - {id: style, title: Names and layout, points: 3}
  - {id: docstring, title: A docstring that says what the function does, points: 2}
starter: starter
deadline: 2099-03-20 23:59
closes: 2099-03-20 23:59 # no late work
attempts: 5
counts: best
