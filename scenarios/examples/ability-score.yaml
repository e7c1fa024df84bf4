title: What does 4d6, drop the lowest, give?
action:
  type: dice
  roll: 4d6kh3 # also 2d20kl1, 3d6! and 5d10>=8
expect: {total.mean: 12.24}
