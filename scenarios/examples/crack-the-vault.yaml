title: Does the vault open if the expert can use only so much help?
mechanics:
  limited_help:
    inputs: {threshold: 4}
    member:
      dice: 4
      training: {default: 4, range: 0..12, help: The most dice of help that they can use.}
    play: |
      offered = 0
      for helper in helpers {
        offered += count((helper.dice)d6 >= 5)
      }
      used = min(leader.training, offered)
      hits = count((leader.dice + used)d6 >= 5)
      opens = hits >= threshold
    results:
      opens: the vault opens
group:
  - {name: Expert, dice: 8}
  - {name: Assistant, count: 3}
action: limited_help
expect: {opens: 55.436464%}
