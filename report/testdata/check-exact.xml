<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="2" failures="1" errors="0">
  <testsuite name="test" tests="2" failures="1" errors="0">
    <testcase name="success at Jo.count = 1" classname="test" file="test" line="4"></testcase>
    <testcase name="not_playable" classname="test" file="test" line="4">
      <failure type="miss" message="expected 0, found 1">Result: not_playable&#xA;Expected: 0&#xA;Found: 1&#xA;Verdict: miss&#xA;Not playable: Jo.count = 0: the group has nobody in it&#xA;File: test:4:24</failure>
    </testcase>
  </testsuite>
</testsuites>
