package mechanics

import (
	"math/rand/v2"
	"slices"
)

const ogreGroup = `member: {hp: 10, needs: 11}
group: [{name: Brand, hp: 15, needs: 9}, {name: Isolde}, {name: Pip, hp: 7, needs: 12}]`

const ogreRule = `
ogre = 48
while ogre > 0 && any(group.hp > 0) {
  for m in group {
    if m.hp > 0 && d20 >= m.needs {
      ogre -= d8
    }
  }
  angry = ogre > 0
  for m in group {
    if angry && m.hp > 0 {
      angry = false
      if d20 >= 9 {
        m.hp -= d12
      }
    }
  }
}
won = ogre <= 0`

func isUp(hp int) bool { return hp > 0 }

func ogre(r *rand.Rand) bool {
	hp := [3]int{15, 10, 7}
	needs := [3]int{9, 11, 12}
	ogre := 48
	for ogre > 0 && slices.ContainsFunc(hp[:], isUp) {
		for m := range hp {
			if hp[m] > 0 && d(r, 20) >= needs[m] {
				ogre -= d(r, 8)
			}
		}
		if ogre > 0 && d(r, 20) >= 9 {
			hp[slices.IndexFunc(hp[:], isUp)] -= d(r, 12)
		}
	}
	return ogre <= 0
}

const brawlGroup = `member: {side: 1, hp: 20}
group: [{name: Guard, count: 4}, {name: Thug, side: 2, count: 4}]`

const brawlRule = `
guards = 4
thugs = 4
while guards > 0 && thugs > 0 {
  for m in group {
    ready = m.hp > 0
    for foe in group {
      if ready && foe.side != m.side && foe.hp > 0 {
        ready = false
        if d20 >= 11 {
          foe.hp -= d8
        }
        if foe.hp <= 0 && foe.side == 1 {
          guards -= 1
        } else if foe.hp <= 0 {
          thugs -= 1
        }
      }
    }
  }
}
won = guards > 0`

func brawl(r *rand.Rand) bool {
	hp := [2][4]int{{20, 20, 20, 20}, {20, 20, 20, 20}}
	standing := [2]int{4, 4}
	for standing[0] > 0 && standing[1] > 0 {
		for side := range hp {
			foes := hp[1-side][:]
			for _, own := range hp[side] {
				foe := slices.IndexFunc(foes, isUp)
				if own <= 0 || foe < 0 {
					continue
				}
				if d(r, 20) >= 11 {
					foes[foe] -= d(r, 8)
				}
				if foes[foe] <= 0 {
					standing[1-side]--
				}
			}
		}
	}
	return standing[0] > 0
}

const ambushGroup = `member: {hp: 12}
group: [{name: Scout, count: 4}]`

const ambushRule = `
pack = 70
while pack > 0 && any(group.hp > 0) {
  for m in group {
    if m.hp > 0 && d20 >= 10 {
      pack -= d8
    }
  }
  for bite in 1..2 {
    if pack > 0 && any(group.hp > 0) {
      target = d(count(group.hp > 0))
      for m in group {
        if m.hp > 0 {
          target -= 1
          if target == 0 && d20 >= 11 {
            m.hp -= d10
          }
        }
      }
    }
  }
}
won = pack <= 0`

func ambush(r *rand.Rand) bool {
	scouts := [4]int{12, 12, 12, 12}
	standing := scouts[:]
	pack := 70
	for pack > 0 && len(standing) > 0 {
		for range standing {
			if d(r, 20) >= 10 {
				pack -= d(r, 8)
			}
		}
		for bite := 0; bite < 2 && pack > 0 && len(standing) > 0; bite++ {
			target := r.IntN(len(standing))
			if d(r, 20) >= 11 {
				standing[target] -= d(r, 10)
			}
			if standing[target] <= 0 {
				standing = slices.Delete(standing, target, target+1)
			}
		}
	}
	return pack <= 0
}
