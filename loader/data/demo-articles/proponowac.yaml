verb: proponować
lang: pl
spread: true
meanings:
  - id: cd29f04f
    name: oferować
    definition: wyrażać gotowość dania komuś czegoś lub zrobienia czegoś dla niego
    patterns:
      - slots: np:nom (np:dat) {np:acc | sentp:że}
        wording: proponować (komuś) coś / że…
        roles: {'np:nom': Initiator, 'np:dat': Recipient, 'np:acc': Theme, 'sentp:że': Theme}
    examples:
      - use: 9462845878789255268-7
      - use: 10795051666297124651-9
    rules: ['np:acc=praca', 'np:acc=podwyżka', 'np:acc=pieniądz', 'np:acc=herbata',
      'np:acc=pomoc', 'np:acc=kredyt', 'np:dat=klient', 'np:nom=bank',
      'np:nom=kupiec', '*']
    uses:
      - 6287997193977011566-9
      - 8167200813082639299-7
      - 6490996246666214723-10
      - 546726496021307504-20
      - 16762917621789028968-5
      - 12514350549854229094-4

  - id: c6b49f87
    name: sugerować
    definition: poddawać pod rozwagę jakiś pomysł lub plan działania
    patterns:
      - slots: np:nom (np:dat) {np:acc | sentp:żeby | infp}
        wording: proponować (komuś) coś / żeby… / coś zrobić
        roles: {'np:nom': Initiator, 'np:dat': Recipient, 'np:acc': Theme, 'sentp:żeby': Theme, infp: Theme}
    examples:
      - use: 8299834450210828245-8
      - use: 6985225680245102724-10
    rules: ['np:acc=spacer', 'np:acc=zmiana', 'np:acc=przerwa', 'np:acc=operacja']
    uses:
      - 1322128271485562599-7
      - 12850856606452832791-0
      - 18015616097862342431-7
      - 10506024914263155414-11
      - 9334336014965182568-5

  - id: c4ebf009
    name: wysuwać kandydaturę
    definition: wskazywać kogoś jako kandydata
    patterns:
      - slots: np:nom np:acc prepnp:na:acc
        wording: proponować kogoś na coś
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'prepnp:na:acc': Purpose}
    examples:
      - use: 11228962779793413398-5
    rules: ['np:acc=profesor', 'prepnp:na:acc=stanowisko']
