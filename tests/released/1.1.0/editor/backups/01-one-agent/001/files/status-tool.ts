// My first try.
