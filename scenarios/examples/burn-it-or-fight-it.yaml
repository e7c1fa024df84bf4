title: If the fire does not finish the ghoul, can the cell?
group:
  - {name: Mara, traits: {dexterity: 2, stamina: 3, firearms: 3, defense: 2}, weapon: {kind: firearm, damage: 1}, initiative: 5}
  - {name: Jo, traits: {wits: 3, strength: 3, brawl: 2, weaponry: 2, defense: 3}, weapon: {kind: melee, damage: 1}, initiative: 4}
  - {name: Sam, traits: {wits: 2, strength: 2, science: 3, defense: 2}, initiative: 5}
steps: # wounds carry over, the hunters' and the ghoul's
  - name: burn
    action:
      type: hunter.tactic
      tactic: controlled_immolation
      opponent: &ghoul
        name: ghoul
        traits: {strength: 4, brawl: 4, stamina: 5, athletics: 3, dexterity: 3, composure: 2, defense: 4}
        health: 12
        armor: 1
        weapon: {kind: brawl, damage: 2}
  - name: fight
    if: "!burn.downed"
    action: {type: hunter.fight, opponent: *ghoul, turns: 3}
  - name: last_shot # by a wounded Mara, perhaps, as it runs
    if: "!burn.downed && !fight.win"
    action: {type: hunter.attack, opponent: *ghoul}
outcomes:
  ghoul_dead: {value: burn.downed || fight.win || last_shot.downed, label: the ghoul is dead}
trials: 200_000
expect: {ghoul_dead: 45%..55%}
