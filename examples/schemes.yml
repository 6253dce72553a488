val: Argument
children:
  - val: Positive Consequences
  - val: Expert Opinion
