title: How many scenes do six candles last, if each goes out on a 1?
mechanics:
  burn_down:
    inputs: {candles: 6}
    play: |
      scenes = 0
      lit = candles
      while lit > 0 {
        scenes += 1
        lit = count((lit)d6 != 1)
      }
    results:
      scenes: scenes until the dark
action: burn_down
trials: 300_000
expect: {scenes.mean: 13.937797}
