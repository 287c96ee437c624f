version: 1
title: Agents, spring term
steps:
  1-3: 10 # 10 points each
  04-guardrail:
    points: 20
    checks:
      triage-not-called: 3 # three shares, where the other checks have one
  5-8: 12.5
strict: false
isolated: false
seed: 48151623
