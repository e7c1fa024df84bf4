# Three rolls at 12, of which one may be saved by Luck.
group:
  - {name: Vic, luck: 1, traits: {stealth: 12}}
steps:
  - {name: sneak, repeat: 3, action: gurps.stealth}
expect: {no_step_fails: 0.804521}
