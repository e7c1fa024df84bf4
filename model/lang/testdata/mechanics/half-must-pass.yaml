mechanics:
  half_must_pass:
    inputs: {dc: 13}
    member: {bonus: 0}
    play: |
      for m in group {
        m.total = d20 + m.bonus
      }
      passes = count(group.total >= dc)
      success = 2 * passes >= size(group)
    results:
      success: the group passes
      passes: members who pass
group:
  - {name: Ann, bonus: 7}
  - {name: Bo, bonus: 3}
  - {name: Cy, bonus: 2}
  - {name: Di, bonus: 0}
  - {name: Ed, bonus: -1}
action: half_must_pass
expect:
  success: 0.51806250
  passes.mean: 2.55000000
