version: 1
id: cs101
name: Programming 101
time_zone: Europe/Berlin
submissions_per_minute: 1000
assignments:
  - {id: hw1, file: hw1.yaml}
  - {id: hw2, file: hw2.yaml}
