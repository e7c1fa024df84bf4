mechanics:
  best_die_for_all:
    member: {dots: 1}
    play: |
      for m in group {
        if m.dots > 0 {
          m.best = max((m.dots)d6)
        } else {
          m.best = min(2d6)
        }
      }
      success = max(group.best) >= 4
      stress = count(group.best <= 3)
    results:
      success: the crew gets through
      stress: stress for the leader
group:
  - {name: Ann, dots: 2}
  - {name: Bo, dots: 1}
  - {name: Cy, dots: 0}
  - {name: Di, dots: 0}
action: best_die_for_all
expect:
  success: 0.92968750
  stress.mean: 2.25000000
