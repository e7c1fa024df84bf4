name: Corral
primary: strength or manipulation + intimidation
opposed_by: composure + empathy + potency
effect: corral
roles:
  keep_in_sight: {roll: wits + composure, min: 1, max: 5}
  herd: {roll: manipulation + subterfuge or survival, min: 1, max: 3}
