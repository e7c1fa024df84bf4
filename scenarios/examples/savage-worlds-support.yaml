title: Does a Savage Worlds hero make a roll at −4, with three allies in support?
mechanics:
  support: # Adventure Edition, with everyone a Wild Card and no Bennies
    member:
      trait: {default: 6, range: 4..12, help: The sides of their trait die.}
    play: |
      given = 0
      for ally in helpers {
        best = max(d(ally.trait)!!, d6!!)
        if best == 1 { # both dice show 1: a critical failure
          given -= 2
        } else {
          given += min(best // 4, 2) # 1 for a success, and 2 with a raise
        }
      }
      bonus = min(given, 4)
      own = max(d(leader.trait)!!, d6!!)
      total = own + bonus + modifier
      success = own > 1 && total >= 4
      raise = own > 1 && total >= 8
    results:
      success: the hero succeeds
      raise: the hero gets a raise
      bonus: the bonus from support
group:
  - {name: Hero, trait: 8}
  - {name: Pilot}
  - {name: Medic}
  - {name: Kid, trait: 4}
action: {type: support, modifier: -4}
trials: 500_000
expect: {success: 59.631961%, raise: 20.083274%, bonus.mean: 2.536636}
