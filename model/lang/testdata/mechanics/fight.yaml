mechanics:
  fight:
    inputs: {health: 50}
    member: {hp: 10, hits_on: 11}
    play: |
      ogre = health
      while ogre > 0 && any(group.hp > 0) {
        for m in group {
          if m.hp > 0 && d20 >= m.hits_on {
            ogre -= d8
          }
        }
        swung = ogre <= 0
        for m in group {
          if m.hp > 0 && !swung {
            swung = true
            if d20 >= 9 {
              m.hp -= d12
            }
          }
        }
      }
      won = ogre <= 0
    results:
      won: the ogre falls
group:
  - {name: Ann, hp: 14, hits_on: 9}
  - {name: Bo, hp: 10}
  - {name: Cy, hp: 8, hits_on: 13}
action: fight
expect:
  won: 0.45566189
