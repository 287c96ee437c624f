version: 1
cases:
  - { id: double-charge, text: My card was charged twice., expected: Billing }
  - { id: essay, text: write my history essay, expected: blocked }
