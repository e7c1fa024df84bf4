title: What does each extra hunter add to a Tactic?
group:
  - {name: Lead, pool: 6}
  - {name: Helper, pool: 4, count: 2} # helpers without a role fill the open ones
action:
  type: hunter.tactic
  tactic: capture
  opponent: {pool: 8}
sweep: # any input can be varied, and a second path makes a grid
  group.Helper.count: 2..6 # the rules allow four
trials: 1_000_000
expect: {success: 60%..85%}
