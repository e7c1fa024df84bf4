# Figures from a community wiki's table of 10-again odds, cut off and not rounded.
group: [{name: Any, pool: 5}]
action: {type: hunter.roll}
expect: {success: 83.19%, exceptional: 2.02%}
