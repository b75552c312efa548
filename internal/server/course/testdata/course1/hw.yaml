problems: [{id: double, points: 40}, {id: negate, points: 20}]
rubric: [{id: style, points: 10}, {id: design, points: 10}]
deadline: 2020-03-01 12:00
late_penalty: {percent: 10, per: 24h}
counts: best
counterexamples: false
