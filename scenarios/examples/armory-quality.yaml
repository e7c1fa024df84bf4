title: Does the armory have the rifles?
office: {size: 2, manpower: 9, resources: 11, reputation: 11}
action:
  type: mforce.quality
  dn: 3
  size_modifier: yes # the optional rule: add Size − DN
expect: {success: 40.0%, quality.mean: 6.50} # 4 to 11, less 1
