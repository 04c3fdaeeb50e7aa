"""The pieces that a study is cut into. Each gives the same arrays wherever it runs, and is cached once it is done."""
