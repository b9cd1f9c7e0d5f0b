verb: grać
lang: pl
spread: true
meanings:
  - id: c228e60d
    name: muzykować
    definition: wykonywać muzykę na instrumencie
    patterns:
      - slots: np:nom (np:acc) (prepnp:na:loc)
        wording: grać (coś) (na czymś)
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'prepnp:na:loc': Instrument}
    examples:
      - use: 11146463385853670656-8
      - use: 1768364158176599138-10
    rules: ['np:acc=walc', 'np:acc=sonata', 'prepnp:na:loc=fortepian', 'prepnp:na:loc=skrzypce',
      'prepnp:z:gen=pamięć', 'np:nom=orkiestra', 'np:nom=pianistka']
    uses:
      - 7749967895680100578-10
      - 1316995527996432117-14

  - id: c8fe2d59
    name: uczestniczyć w grze
    definition: brać udział w rozgrywce towarzyskiej lub sportowej
    patterns:
      - slots: np:nom prepnp:w:acc (prepnp:z:inst)
        wording: grać w coś (z kimś)
        roles: {'np:nom': Initiator, 'prepnp:w:acc': Theme, 'prepnp:z:inst': Initiator}
    examples:
      - use: 6015132312254570481-8
      - use: 14972895862963389110-5
    rules: ['prepnp:w:acc=szachy', 'prepnp:w:acc=piłka', 'prepnp:w:acc=warcaby', 'prepnp:w:acc=karta']
    uses:
      - 7730707984137840409-10
      - 17567855743609341404-8

  - id: ce934d65
    name: występować, wystawiać
    definition: odtwarzać postać lub przedstawiać utwór na scenie albo w filmie
    patterns:
      - slots: np:nom np:acc (prepnp:w:loc)
        wording: grać kogoś / coś (w czymś)
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'prepnp:w:loc': Location}
    examples:
      - use: 13469228970612649725-12
      - use: 12934237043289972922-8
    rules: ['np:acc=król', 'np:acc=komedia', 'prepnp:w:loc=film', 'np:nom=aktor',
      'np:nom=aktorka', 'np:nom=teatr']
    uses:
      - 12422890880946264493-6

  - id: ca92e5d4
    name: rozbrzmiewać
    definition: wydawać dźwięki lub być słyszalnym
    patterns:
      - slots: np:nom
        wording: coś gra
        roles: {'np:nom': Stimulus}
    examples:
      - use: 9489534342575879576-9
      - use: 18011136678640687614-11
    rules: ['np:nom=radio', 'np:nom=muzyka']

  - id: c742c1df
    idiom: np:acc=rola
    wording: grać rolę
    definition: być ważnym, wpływać na coś
    patterns:
      - slots: np:nom np:acc=rola (prepnp:w:loc)
        wording: coś gra rolę (w czymś)
        roles: {'np:nom': Factor, 'prepnp:w:loc': Theme}
    examples:
      - use: 15639013356947453830-10
      - use: 17556609791674447515-23
    rules: ['prepnp:w:loc=odkrycie', 'prepnp:w:loc=wybór', 'np:nom=przypadek', 'np:nom=cena']

  - id: c077de68
    idiom: prepnp:na:loc=nerw
    wording: grać komuś na nerwach
    definition: drażnić kogoś, irytować
    patterns:
      - slots: np:nom np:dat prepnp:na:loc=nerw
        wording: grać komuś na nerwach
        roles: {'np:nom': Stimulus, 'np:dat': Experiencer}
    examples:
      - use: 12203216742358538964-10

  - id: m0a616203
    idiom: prepnp:w:loc=kość
    wording: grać w kości
    patterns:
      - slots: np:nom prepnp:w:loc=kość
        wording: grać w kości

  - id: m7e7316eb
    idiom: np:inst=barwa
    wording: grać barwami
    patterns:
      - slots: np:inst=barwa np:nom
        wording: grać barwami

  - id: mfdcc410e
    idiom: prepnp:w:loc=dusza
    wording: grać komuś w duszy
    patterns:
      - slots: np:nom prepnp:w:loc=dusza np:dat
        wording: grać komuś w duszy

  - id: mc1174eb5
    idiom: prepnp:w:acc=ciuciubabka
    wording: grać coś w ciuciubabkę
    patterns:
      - slots: np:nom prepnp:w:acc=ciuciubabka (np:acc)
        wording: grać (coś) w ciuciubabkę
