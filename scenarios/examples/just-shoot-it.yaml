title: Why not just shoot it?
group:
  - {name: Jo, traits: {strength: 3, weaponry: 3, stamina: 3, defense: 3}, initiative: 5, weapon: {kind: melee, damage: 2}}
  - {name: Vic, traits: {dexterity: 3, firearms: 3, stamina: 2, defense: 3}, initiative: 6, weapon: {kind: firearm, damage: 1}}
  - {name: Mara, traits: {strength: 2, weaponry: 2, stamina: 2, defense: 4}, initiative: 6, weapon: {kind: melee, damage: 1}}
  - {name: Dev, traits: {strength: 3, brawl: 2, stamina: 3, defense: 2}, initiative: 4, armor: 1}
  - {name: Ana, traits: {dexterity: 2, firearms: 1, stamina: 2, defense: 2}, initiative: 5, weapon: {kind: firearm, damage: 1}}
action:
  type: hunter.fight
  targets: weakest # or random, or first
  opponent: {name: werewolf, pool: 11, traits: {defense: 5}, health: 14, armor: 2, initiative: 8, weapon: {kind: brawl, damage: 2}}
trials: 50_000
expect: {win: 35%..45%}
