title: Do four armies outlast three?
mechanics:
  clash:
    inputs: {attackers: 4, defenders: 3}
    play: |
      red = attackers
      blue = defenders
      # A die for each army. They pair off from the top, and the lower of a pair is lost.
      while min(red, blue) > 0 {
        attack = (red)d6
        defence = (blue)d6
        blue -= wins(attack, defence)
        red -= wins(defence, attack)
      }
      conquered = blue == 0
    results:
      conquered: the attackers take the land
action: clash
trials: 300_000
expect: {conquered: 76.537611%}
