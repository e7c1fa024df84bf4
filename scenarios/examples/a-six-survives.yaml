title: Does a 6 survive when each peril die knocks out its match?
mechanics:
  knock_out:
    inputs: {daring: 6, peril: 4}
    play: |
      standing = without((daring)d6, (peril)d6)
      triumph = any(standing == 6)
    results:
      triumph: a 6 survives
action: knock_out
expect: {triumph: 42.964394%}
