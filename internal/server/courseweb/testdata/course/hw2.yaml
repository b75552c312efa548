title: UNOPENED title
problems:
  - {id: unopened, points: 10}
opens: 2099-03-02 08:00
deadline: 2099-03-09 23:59
