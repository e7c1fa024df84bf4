title: Do they spot the sentry beyond the flashlight?
group:
  - {name: Vic, traits: {iq: 11, observation: 13}, light: heavy_flashlight} # 10 yards
  - {name: Ada, traits: {iq: 14, observation: 12}, night_vision: yes}
action:
  type: gurps.observation
  hidden: {stealth: 12}
  darkness: -5
  distance: 20
expect: {notices: 54.6%} # an even contest, with the ties
