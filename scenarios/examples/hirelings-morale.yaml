title: Do the hirelings stand?
group: # in the order that they stand
  - {name: Squire, level: 3, thac0: 19, saves: {spells: 16}}
  - {name: Knight, level: 12, thac0: 12, saves: {spells: 10}}
  - {name: Page, level: 4, thac0: 17, saves: {spells: 14}, alignment: neutral}
  - {name: Scout, level: 1, thac0: 19, saves: {spells: 16}}
action:
  type: legendaria.morale
  score: 7 # +1 while the team has a base
expect: {holds: 72.2%}
