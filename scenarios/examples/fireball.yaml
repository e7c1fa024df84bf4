title: Does the whole team save against a fireball?
group: # in the order that they stand
  - {name: Squire, level: 3, thac0: 19, saves: {spells: 16}}
  - {name: Knight, level: 12, thac0: 12, saves: {spells: 10}}
  - {name: Page, level: 4, thac0: 17, saves: {spells: 14}, alignment: neutral}
  - {name: Scout, level: 1, thac0: 19, saves: {spells: 16}}
action:
  type: legendaria.area_spell
  damage: 6d6
  adjacent: yes # neighbours share the best save
expect: {all_saved: 5.8%, Squire.damage.mean: 15.09}
