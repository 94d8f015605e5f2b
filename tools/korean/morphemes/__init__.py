"""From runs of Hangul to morphemes: by the word table, then the word model or Kiwi."""
