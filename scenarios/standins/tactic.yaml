title: All fourteen Tactics, side by side
group: [{name: Lead, pool: 6}, {name: Helper, pool: 4, count: 4}]
action: {type: hunter.tactic, tactic: corral, opponent: {pool: 8}}
