title: Can five hunters hold the door against it?
group:
  - {name: Lead, pool: 6} # the first member leads
  - {name: Helper, pool: 5, count: 4}
action:
  type: hunter.teamwork
  opponent: {pool: 9} # leave this out for a roll that nobody opposes
expect: {success: 74.1%}
