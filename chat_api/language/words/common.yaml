# Entries that every other file may name. The format is described in ../lexicon.py.

# Arabic prepositions and the article, as they attach to a noun.
al: (?:[بلكع]?ه?ال|لل|[بل])?
currency: >-
  dollars? | usd | euros? | eur | pounds? | gbp | jod | jd | sar | aed | egp | dinars? | riyals? |
  dirhams? | rupees? | rs | bucks | دينار | دنانير | ريال | درهم | دراهم | جنيه | دولار | يورو | ليرة | شيكل
