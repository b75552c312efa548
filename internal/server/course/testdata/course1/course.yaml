version: 1
id: c
name: C
time_zone: UTC
submissions_per_minute: 100
assignments: [hw.yaml]
