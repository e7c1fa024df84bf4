# Yesterday's research does not count against today's hour.
office: {size: 2, manpower: 12, resources: 12}
steps:
  - {name: books, action: {type: mforce.research, base_minutes: 240}}
  - {name: call, begin: day, action: {type: mforce.backup, deadline_minutes: 60}}
expect: {call.in_time: 0.700000}
