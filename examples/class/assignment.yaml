version: 1
title: Homework 3, breadth-first search
problems:
  - {id: flood, points: 20}
ignore_prompts: true
adjustments:
  - {student: s1003, add: 2, comment: Only a bracket is missing on line 1.}
