<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="1" failures="0" errors="1">
  <testsuite name="teamodds" tests="1" failures="0" errors="1">
    <testcase name="read the scenarios" classname="teamodds" file="test" line="2">
      <error type="error" message="test:2:26: pool &#34;many&#34; is not a number">Expected: scenarios that can be checked&#xA;Found: test:2:26: pool &#34;many&#34; is not a number</error>
    </testcase>
  </testsuite>
</testsuites>
