version: 1
cues:
  - when: Flights to Lisbon?
    turns:
      - reasoning: Look it up.
        call: search
        args:
          to: LIS
      - say: |-
          TP456: 89 €.
          Book it?
