title: Does the cell win if just its best helper adds dice?
mechanics:
  star_helper:
    inputs:
      threat: {default: 8, range: 1..30, help: The monster's dice.}
    member:
      dice: {default: 5, range: 1..20, help: The hunter's dice.}
    play: |
      bonus = 0
      for helper in helpers {
        bonus = max(bonus, count((helper.dice)d10! >= 8))
      }
      hunters = count((leader.dice + bonus)d10! >= 8)
      monster = count((threat)d10! >= 8)
      wins_out = hunters >= max(monster, 1)
    results:
      wins_out: the cell beats the monster
group:
  - {name: Mara, dice: 6}
  - {name: Jo, dice: 4}
  - {name: Sam, dice: 4}
  - {name: Lee, dice: 3}
action: {type: star_helper, threat: 9}
expect: {wins_out: 53.425708%}
