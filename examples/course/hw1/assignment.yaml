version: 1
title: Homework 1, loops
problems: # from the problems.yaml beside this file
  - {id: mean, points: 8}
  - {id: streak, points: 8}
rubric:
  - {id: style, title: Names and layout, points: 4}
starter: starter
ignore_prompts: true
deadline: 2099-03-06 23:59
late_penalty: {percent: 10, per: 24h}
closes: 2099-03-09 23:59
