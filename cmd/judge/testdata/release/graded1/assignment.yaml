version: 1
title: Sums
problems:
  - {id: sum, points: 20}
adjustments:
  - {student: bob, add: 1, comment: Nearly right.}
files:
  - {student: ann, problem: sum, use: [ann.sh]}
  - {student: bob, problem: sum, use: [bob.sh]}
  - {student: cat, problem: sum, use: [cat.sh]}
