id: cup
duration: 5h
scoreboard_freeze_duration: 1h
problems: [./a, ./b]
name: Fixture cup
start_time: 2024-03-02T10:00:00+01:00
