title: Does the squire hit, with the knight's points?
group: # in the order that they stand
  - {name: Squire, level: 3, thac0: 19, saves: {spells: 16}}
  - {name: Knight, level: 12, thac0: 12, saves: {spells: 10}}
  - {name: Page, level: 4, thac0: 17, saves: {spells: 14}, alignment: neutral}
  - {name: Scout, level: 1, thac0: 19, saves: {spells: 16}}
team: {base: no} # one loss, so everyone has a point less
action:
  type: legendaria.attack
  ac: 3
  damage: 1d8
  given: {Knight: 3}
expect: {hit: 40.0%, damage.mean: 3.00}
