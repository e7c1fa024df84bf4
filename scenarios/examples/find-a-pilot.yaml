title: Does the office know a helicopter pilot?
office: {size: 3, resources: 13, skills: {motor_pool: 2}}
action:
  type: mforce.specialist
  using: [motor_pool]
  dn: 6 # how rare such an expert is
expect: {success: 45.0%} # 7 to 15 on a d20
