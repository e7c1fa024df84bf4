name: Controlled Immolation
primary: stamina + firearms or athletics
opposed_by: stamina + athletics + potency
effect: immolation
roles:
  contain_monster: {roll: wits + weaponry or brawl, min: 1, max: 4}
  contain_blaze: {roll: wits + survival or science, min: 1, max: 5}
