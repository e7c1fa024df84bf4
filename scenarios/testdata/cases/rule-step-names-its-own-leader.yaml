# Bo leads with two dice, and Ann helps.
group:
  - {name: Ann, pool: 9, role: primary}
  - {name: Bo, pool: 2}
steps:
  - {name: s, group: [Ann, {name: Bo, role: primary}], action: hunter.teamwork}
expect: {s.success: 0.803952}
