title: Which house rule keeps a crowd of helpers in check?
group:
  - {name: Lead, pool: 6}
  - {name: Helper, pool: 4, count: 4}
action:
  type: hunter.teamwork
  opponent: {pool: 8}
variants: # each has a name, and the inputs that it sets
  Printed: {}
  Best helper: {rules.bonus_dice: max(successes)}
  Three dice at most: {rules.max_bonus_dice: 3}
sweep:
  group.Helper.count: 1..6
trials: 500_000
expect: {success: 50%..85%}
