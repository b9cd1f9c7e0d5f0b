verb: interesować
lang: pl
spread: true
meanings:
  - id: cdccb9c8
    name: ciekawić
    headword: interesować
    definition: budzić czyjąś ciekawość, przyciągać uwagę
    patterns:
      - slots: np:nom np:acc
        wording: coś interesuje kogoś
        roles: {'np:nom': Stimulus, 'np:acc': Experiencer}
      - slots: np:acc sentp:wh
        wording: kogoś interesuje, kto / co / czy…
        roles: {'np:acc': Experiencer, 'sentp:wh': Stimulus}
    examples:
      - use: 5082439668409778818-9
      - use: 17419622141430003628-9
    rules: ['np:acc=sędzia', 'np:acc=dziadek', 'np:acc=anna', 'np:acc=uczeń',
      'np:acc=czytelnik', 'np:nom=polityka', 'np:nom=teatr', 'np:nom=historia',
      'np:nom=książka', '*']
    uses:
      - 15731618840371620019-13
      - 4952292293910719693-6
      - 15678122933290128120-11

  - id: c2722a1d
    name: przejawiać ciekawość
    headword: interesować się
    definition: poświęcać komuś lub czemuś uwagę, chcieć wiedzieć o nim więcej
    patterns:
      - slots: np:nom np:inst sie
        wording: interesować się kimś / czymś
        roles: {'np:nom': Experiencer, 'np:inst': Stimulus}
    examples:
      - use: 12891369099013341915-6
      - use: 4376489891343796213-8
    rules: ['np:inst=muzyka', 'np:inst=fizyka', 'np:inst=sąsiad', 'np:inst=teatr']
    uses:
      - 8748324480155106268-6
      - 5639672539708817691-5
