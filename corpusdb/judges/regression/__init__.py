"""Holds the `lexical`, `embedding` and `entailment` judges, which are logistic regressions.

They judge a summary in four steps:

1. Each sentence is compared with each SCU's label and contributors, by words, letters and
   embeddings (`features`).
2. The summary is rated by its best sentence, by the share of the SCU's words that it has
   anywhere, and by the SCU's weight (`estimates`). Any `precedents` count here too.
3. The `entailment` judge asks its model whether the label of each likely SCU follows from the
   summary, after Zhang and Bansal (2021) (`questions`).
4. A conflict between the SCU and the sentence caps the probability (`judges.denials`).
"""
