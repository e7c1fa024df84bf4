title: Can the team help a wizard recall a spell never prepared?
group: # in the order that they stand
  - {name: Squire, level: 3, thac0: 19, saves: {spells: 16}}
  - {name: Knight, level: 12, thac0: 12, saves: {spells: 10}}
  - {name: Page, level: 4, thac0: 17, saves: {spells: 14}, alignment: neutral}
  - {name: Scout, level: 1, thac0: 19, saves: {spells: 16}}
action:
  type: legendaria.stunt
  actor: Page
  cost: 3 # these buy the attempt and no bonus
  given: {Squire: 1, Knight: 1, Scout: 1}
expect: {saved: 35.0%} # 14 or more on a d20
