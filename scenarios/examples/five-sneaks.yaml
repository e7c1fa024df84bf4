title: If five each sneak at 70%, how often do all get by?
steps:
  - name: sneak
    action: {type: dice, roll: 1d10}
    outcomes: {quiet: sneak.total <= 7}
    repeat: 5 # sneak.sum.quiet counts the quiet ones
outcomes:
  all_quiet: {value: sneak.sum.quiet == 5, label: all five get by}
trials: 1_000_000
expect: {all_quiet: 16.8%} # 0.7 to the fifth
