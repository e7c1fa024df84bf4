<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="5" failures="3" errors="0">
  <testsuite name="test" tests="3" failures="2" errors="0">
    <testcase name="not_playable at Jo.count = 0" classname="test" file="test" line="5">
      <failure type="miss" message="expected a playable cell, found one that the rules forbid: the group has nobody in it">Result: not_playable&#xA;Expected: a playable cell&#xA;Found: one that the rules forbid: the group has nobody in it&#xA;Verdict: miss&#xA;Cell: Jo.count = 0&#xA;File: test:5:10</failure>
    </testcase>
    <testcase name="success at Jo.count = 1" classname="test" file="test" line="5"></testcase>
    <testcase name="successes.mean at Jo.count = 1" classname="test" file="test" line="5">
      <failure type="miss" message="expected 1..2, found 0.60 (0.57–0.63)">Result: successes.mean&#xA;Expected: 1..2&#xA;Found: 0.60 (0.57–0.63)&#xA;Verdict: miss&#xA;Cell: Jo.count = 1&#xA;File: test:5:29</failure>
    </testcase>
  </testsuite>
  <testsuite name="test" tests="2" failures="1" errors="0">
    <testcase name="success at Jo.count = 1" classname="test" file="test" line="4"></testcase>
    <testcase name="not_playable" classname="test" file="test" line="4">
      <failure type="miss" message="expected 0, found 1">Result: not_playable&#xA;Expected: 0&#xA;Found: 1&#xA;Verdict: miss&#xA;Not playable: Jo.count = 0: the group has nobody in it&#xA;File: test:4:24&#xA;This is without --set Al.pool=3, which does not apply to this scenario.</failure>
    </testcase>
    <system-out>This is without --set Al.pool=3, which does not apply to this scenario.</system-out>
  </testsuite>
</testsuites>
