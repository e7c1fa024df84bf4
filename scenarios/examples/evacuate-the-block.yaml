title: Can the backup team clear the block in an hour?
office: {size: 2, manpower: 12, flaws: {understaffed: 1}}
action:
  type: mforce.mission_support
  using: [understaffed] # the Skills and Flaws that apply
  dn: 4
  base_minutes: 40
  unit_minutes: 2
  attempts: 2
  deadline_minutes: 60
expect: {in_time: 35%..70%}
