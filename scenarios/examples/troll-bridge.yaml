title: Can three adventurers bring down the troll?
mechanics:
  melee:
    inputs: {troll_hp: 50}
    member:
      hp: 10
      to_hit: {default: 11, range: 1..20, help: What they need on a d20.}
    play: |
      troll = troll_hp
      while troll > 0 && max(group.hp) > 0 {
        for hero in group {
          if hero.hp > 0 && d20 >= hero.to_hit {
            troll -= d8
          }
        }
        # A living troll has one blow, for whoever is nearest the front.
        blow_to_come = troll > 0
        for hero in group {
          if blow_to_come && hero.hp > 0 {
            blow_to_come = false
            if d20 >= 9 {
              hero.hp -= d12
            }
          }
        }
      }
      slain = troll <= 0
    results:
      slain: the troll is slain
group:
  - {name: Brand, hp: 14, to_hit: 9}
  - {name: Isolde}
  - {name: Pip, hp: 8, to_hit: 13}
action: melee
trials: 40_000
expect: {slain: 45.566189%}
