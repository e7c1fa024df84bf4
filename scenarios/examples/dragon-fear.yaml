title: Does the squire stand before the dragon?
group: # in the order that they stand
  - {name: Squire, level: 3, thac0: 19, saves: {spells: 16}}
  - {name: Knight, level: 12, thac0: 12, saves: {spells: 10}}
  - {name: Page, level: 4, thac0: 17, saves: {spells: 14}, alignment: neutral}
  - {name: Scout, level: 1, thac0: 19, saves: {spells: 16}}
action:
  type: legendaria.save
  against: spells
  fear: yes # +2 from teammates
  points: 1 # +2 more
expect: {saved: 45.0%} # 12 or more on a d20
