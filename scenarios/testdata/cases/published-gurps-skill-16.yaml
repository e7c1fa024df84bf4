# Figures from the table of success rolls on the GURPS Wiki.
group: [{name: Any, traits: {stealth: 16}}]
action: {type: gurps.roll, skill: stealth}
expect: {success: 98.1%, critical_success: 9.3%}
