title: Does a group action in Blades in the Dark get the crew inside?
mechanics:
  group_action: # everyone rolls, the best roll counts, and each bad one costs the leader a stress
    member:
      rating: {default: 1, range: 0..6, help: Their dice in the action.}
    play: |
      best = 0
      stress = 0
      critical = false
      for scoundrel in group {
        if scoundrel.rating == 0 {
          result = min(2d6)
        } else {
          dice = (scoundrel.rating)d6
          result = max(dice)
          critical = critical || count(dice == 6) >= 2
        }
        best = max(best, result)
        if result <= 3 {
          stress += 1
        }
      }
      success = best >= 4
      clean = best == 6
    results:
      success: the crew gets in, perhaps at a cost
      clean: it gets in at no cost
      critical: someone rolls two 6s
      stress: stress that the leader takes
group:
  - {name: Lurk, rating: 2}
  - {name: Hound, rating: 2}
  - {name: Slide, rating: 1}
  - {name: Leech, rating: 0}
action: group_action
trials: 500_000
expect: {success: 97.65625%, clean: 60.928569%, critical: 5.478395%, stress.mean: 1.750}
