# Resolve 3 and Willpower leave one die of six.
group:
  - {name: Ann, pool: 6}
action: {type: hunter.roll, resisted_by: resolve, opponent: {traits: {resolve: 3}, effort: spend}}
expect: {success: 0.300000}
