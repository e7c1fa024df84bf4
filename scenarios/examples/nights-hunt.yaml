title: Does a whole night's hunt end with the monster dead?
group:
  - {name: Mara, willpower: 2, touchstones: 1, traits: {intelligence: 2, wits: 2, resolve: 2, strength: 3, stamina: 3, manipulation: 2, composure: 3, occult: 1, firearms: 3, intimidation: 3}}
  - {name: Jo, touchstones: 0, traits: {intelligence: 2, wits: 3, resolve: 2, manipulation: 3, composure: 2, occult: 1, brawl: 2, subterfuge: 2}}
  - {name: Sam, touchstones: 2, traits: {intelligence: 4, wits: 2, resolve: 3, manipulation: 2, composure: 3, occult: 2, science: 3}}
steps: # Willpower, Beats, Integrity and the monster's wounds carry over
  - name: research
    group: [{name: Sam, role: primary}, Mara, Jo]
    action: {type: hunter.teamwork, roll: intelligence + occult, modifier: -3}
  - name: corral
    begin: scene
    group: [Mara, {name: Jo, role: herd}, {name: Sam, role: keep_in_sight}]
    adjust: [{if: research.successes >= 3, modifier: 2}] # they know what it fears
    action: {type: hunter.tactic, tactic: corral, opponent: {pool: 6}}
  - name: burn
    begin: scene # a hunter can risk Willpower only once a scene
    if: corral.arrives
    group: [Mara, Jo, {name: Sam, effort: spend}]
    action: {type: hunter.tactic, tactic: controlled_immolation, opponent: {pool: 7, health: 8}}
  - name: aftermath
    if: burn.downed
    action: {type: hunter.breaking_point, event: first_monster_kill}
outcomes:
  monster_dead: {value: burn.downed, label: the monster is dead}
  dead_and_all_whole:
    value: burn.downed && !aftermath.anyone_loses
    label: the monster is dead and nobody loses Integrity
trials: 500_000
expect: {monster_dead: 20%..50%}
