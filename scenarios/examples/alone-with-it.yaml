title: Does Jo win, alone with the thing and a crowbar?
group:
  - name: Jo
    traits: {strength: 3, weaponry: 4, stamina: 2, defense: 3}
    initiative: 4
    weapon: {kind: melee, damage: 1}
action:
  type: hunter.fight
  opponent: {pool: 7, traits: {defense: 2}, health: 9, initiative: 5}
trials: 500_000
expect: {win: 76.30%}
