title: Should the team give its points away or keep them?
group: # in the order that they stand
  - {name: Squire, level: 3, thac0: 19, saves: {spells: 16}}
  - {name: Knight, level: 12, thac0: 12, saves: {spells: 10}}
  - {name: Page, level: 4, thac0: 17, saves: {spells: 14}, alignment: neutral}
  - {name: Scout, level: 1, thac0: 19, saves: {spells: 16}}
action:
  type: legendaria.episode
  intervals: 6
  ac: 5
  damage: 1d8
sweep:
  action.policy: [none, keep, give] # given points come back each Interval
trials: 200_000
expect: {hits.mean: 11..14}
