title: Does one shot finish the wounded vampire?
group:
  - {name: Vic, traits: {dexterity: 3, firearms: 3}, weapon: {kind: firearm, damage: 2}} # a firearm meets no Defense
action:
  type: hunter.attack
  opponent: {name: vampire, health: 8, damage: 3, armor: 1}
expect: {hit: 88.2%}
