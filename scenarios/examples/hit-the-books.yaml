title: Can the staff finish three lines of research at once?
office: {size: 2, resources: 12, skills: {library: 2}}
action:
  type: mforce.research
  using: [library]
  tasks: 3 # at most Size + 1
  dn: 2
  base_minutes: 120
  unit_minutes: 5
trials: 500_000
expect: {success: 21.6%} # 3 to 14 on a d20, three times
