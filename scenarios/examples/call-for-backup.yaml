title: Will backup get here within an hour and a half?
office: {size: 2, manpower: 9, resources: 11, reputation: 11}
action:
  type: mforce.backup
  base_minutes: 45
  unit_minutes: 2 # each point rolled is two minutes sooner
  deadline_minutes: 90
  extra_rolls: 2 # at most the office's Size
expect: {in_time: 64.0%, agents.mean: 6.87}
