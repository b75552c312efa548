title: Homework 1
problems:
  - {id: sum, points: 60}
  - {id: double, points: 30}
rubric:
  - {id: style, title: Style, points: 10}
starter: starter
counterexamples: false
deadline: 2099-03-01 23:59
late_penalty: {percent: 10, per: 24h, max: 50}
