"""Policies through a language model, which translates and never decides.

`writing` has it write a rulebook from a document's `numbered_sentences`, as `entries`, before any question is seen.
Then a fresh conversation takes a `second_look` at each rule's boundary cases. `case_encoding` has it put one case in
the rulebook's variables, without seeing the rules.
"""
