version: 1
learners:
  103:
    score: 12
    comment: Marked by hand.
