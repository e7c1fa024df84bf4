title: Does the spell hold a Chaotic foe?
group: # in the order that they stand
  - {name: Squire, level: 3, thac0: 19, saves: {spells: 16}}
  - {name: Knight, level: 12, thac0: 12, saves: {spells: 10}}
  - {name: Page, level: 4, thac0: 17, saves: {spells: 14}, alignment: neutral}
  - {name: Scout, level: 1, thac0: 19, saves: {spells: 16}}
action:
  type: legendaria.spell
  actor: Page
  target_save: 9
  points: 2 # each is −2 to its save
expect: {takes_effect: 60.0%} # 12 or less on a d20
