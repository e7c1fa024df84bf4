title: Does a D&D party pass a group Stealth check, with one of them in plate?
mechanics:
  group_check: # fifth edition: everyone rolls, and half must succeed
    inputs:
      dc: {default: 10, range: 1..30, help: The Difficulty Class.}
    member: {bonus: 0, advantage: no, disadvantage: no}
    play: |
      for pc in group {
        if pc.advantage == pc.disadvantage {
          die = d20
        } else if pc.advantage {
          die = max(2d20)
        } else {
          die = min(2d20)
        }
        pc.passes = die + pc.bonus + modifier >= dc
      }
      passing = sum(group.passes)
      success = passing * 2 >= size(group)
    results:
      success: the party goes unheard
      passing: characters who succeed
group:
  - {name: Rogue, bonus: 7, advantage: yes}
  - {name: Wizard, bonus: 2}
  - {name: Cleric, bonus: 1}
  - {name: Paladin, bonus: -1, disadvantage: yes}
action: {type: group_check, dc: 13}
trials: 500_000
expect: {success: 72.916016%, passing.mean: 2.010}
