verb: mieć
lang: pl
spread: true
meanings:
  - id: c960c42c
    name: być w jakimś stanie
    headword: mieć
    definition: żywić uczucie lub być w sytuacji, którą nazywa rzeczownik
    patterns:
      - slots: np:nom np:acc (prepnp:na:acc | prepnp:do:gen)
        wording: mieć coś (na coś / do czegoś)
        roles: {'np:nom': Experiencer, 'np:acc': Attribute, 'prepnp:na:acc': Theme, 'prepnp:do:gen': Theme}
    examples:
      - use: 7738837067864457925-7
      - use: 14004463010745422061-15
    rules: ['idiom np:acc=ochota', 'idiom np:acc=nadzieja', 'idiom np:acc=zamiar', 'idiom np:acc=prawo',
      'idiom np:acc=racja', 'idiom np:acc=wpływ']
    uses:
      - 5244363562097556940-9
      - 3525970946693359833-8
      - 3482447206041666155-0
      - 14747718344101704615-12
      - 11652945116269092920-7
      - 10683379168886280868-7

  - id: cba366dd
    name: posiadać
    headword: mieć
    definition: być właścicielem czegoś lub czymś rozporządzać
    patterns:
      - slots: np:nom np:acc (prepnp:na:acc)
        wording: mieć coś (na coś)
        roles: {'np:nom': Recipient, 'np:acc': Theme, 'prepnp:na:acc': Purpose}
    examples:
      - use: 8023240062066809793-9
      - use: 10676590337456876355-9
    rules: ['np:acc=ogród', 'np:acc=pieniądz', 'np:acc=pies', 'np:acc=czas']
    uses:
      - 9931011674518717182-10
      - 16190500447236477708-11

  - id: cb9d0303
    name: odznaczać się
    headword: mieć
    definition: charakteryzować się jakąś cechą, wyglądem lub wiekiem
    patterns:
      - slots: np:nom np:acc
        wording: mieć coś
        roles: {'np:nom': Theme, 'np:acc': Attribute}
    examples:
      - use: 973223350058811352-11
      - use: 7104125659469223579-12
    rules: ['np:acc=oko', 'np:acc=rok']

  - id: c6123f1f
    name: o tym, co planowane
    headword: mieć
    definition: wyraża, że coś jest zamierzone lub oczekiwane
    patterns:
      - slots: np:nom infp
        wording: mieć coś zrobić
        roles: {'np:nom': Theme, infp: Purpose}
    examples:
      - use: 2914275050280148527-7
      - use: 5416121633651764189-7

  - id: c0159175
    name: czuć się
    headword: mieć się
    definition: być w jakimś stanie zdrowia lub położeniu
    patterns:
      - slots: np:nom advp sie
        wording: mieć się jakoś
        roles: {'np:nom': Experiencer, advp: Manner}
    examples:
      - use: 12910810596354415125-8

  - id: caf3b5f8
    idiom: np:acc=miejsce
    headword: mieć
    wording: mieć miejsce
    definition: dziać się, odbywać się
    patterns:
      - slots: np:nom np:acc=miejsce (xp:locat)
        wording: coś ma miejsce (gdzieś)
        roles: {'np:nom': Theme, 'xp:locat': Location}
    examples:
      - use: 18136342528305348895-8

  - id: m70828c26
    idiom: np:acc=siła
    wording: mieć siłę
    patterns:
      - slots: np:acc=siła np:nom (infp)
        wording: mieć siłę (coś (z)robić)

  - id: mb4972d2c
    idiom: np:acc=słuszność
    wording: mieć słuszność
    patterns:
      - slots: np:acc=słuszność np:nom
        wording: mieć słuszność

  - id: m34799a31
    idiom: prepnp:w:loc=ręka
    wording: mieć kogoś/coś w ręku
    patterns:
      - slots: np:nom prepnp:w:loc=ręka np:acc
        wording: mieć kogoś/coś w ręku

  - id: m8dfded73
    idiom: np:acc=pojęcie
    wording: mieć pojęcie o kimś/czymś
    patterns:
      - slots: np:acc=pojęcie np:nom (prepnp:o:loc)
        wording: mieć pojęcie (o kimś/czymś)

  - id: m629f190e
    idiom: np:acc=wrażenie
    wording: mieć wrażenie, że…
    patterns:
      - slots: np:acc=wrażenie np:nom sentp:że
        wording: mieć wrażenie, że…

  - id: mb5ef49f1
    idiom: np:acc=serce
    wording: mieć serce
    patterns:
      - slots: np:acc=serce np:nom
        wording: mieć serce

  - id: m5588c32f
    idiom: np:acc=głowa
    wording: mieć głowę
    patterns:
      - slots: np:acc=głowa np:nom
        wording: mieć głowę

  - id: m792c6934
    idiom: np:acc=obowiązek
    wording: mieć obowiązek coś (z)robić
    patterns:
      - slots: np:acc=obowiązek np:nom (infp)
        wording: mieć obowiązek (coś (z)robić)

  - id: m997fa7ea
    idiom: np:acc=odwaga
    wording: mieć odwagę coś (z)robić
    patterns:
      - slots: np:acc=odwaga np:nom (infp)
        wording: mieć odwagę (coś (z)robić)

  - id: meeb64f61
    idiom: np:acc=interes
    wording: mieć interes do kogoś
    patterns:
      - slots: np:acc=interes np:nom (prepnp:do:gen)
        wording: mieć interes (do kogoś)

  - id: md55957f2
    idiom: prepnp:do:gen=czynienie
    wording: mieć do czynienia z kimś
    patterns:
      - slots: np:nom prepnp:do:gen=czynienie (prepnp:z:inst)
        wording: mieć do czynienia (z kimś)

  - id: m09394a19
    idiom: prepnp:w:loc=oko
    wording: mieć coś w oczach
    patterns:
      - slots: np:nom prepnp:w:loc=oko np:acc
        wording: mieć coś w oczach

  - id: m90de25f0
    idiom: np:acc=powód
    wording: mieć jakieś powody do kogoś/czegoś
    patterns:
      - slots: np:acc=powód np:nom (prepnp:do:gen)
        wording: mieć jakieś powody (do kogoś/czegoś)

  - id: mbb63e564
    idiom: np:acc=dowód
    wording: mieć dowód
    patterns:
      - slots: np:acc=dowód np:nom
        wording: mieć dowód

  - id: m155238ef
    idiom: np:acc=wartość
    wording: mieć wartość
    patterns:
      - slots: np:acc=wartość np:nom
        wording: mieć wartość

  - id: m17f63e00
    idiom: np:acc=rozum
    wording: mieć rozum
    patterns:
      - slots: np:acc=rozum np:nom
        wording: mieć rozum

  - id: m2310bec2
    idiom: np:acc=wyobrażenie
    wording: mieć jakieś wyobrażenie o czymś
    patterns:
      - slots: np:acc=wyobrażenie np:nom (prepnp:o:loc)
        wording: mieć jakieś wyobrażenie (o czymś)

  - id: ma6a871a5
    idiom: np:acc=talent
    wording: mieć talent
    patterns:
      - slots: np:acc=talent np:nom
        wording: mieć talent

  - id: mb9b2faf4
    idiom: np:acc=szczęście
    wording: mieć szczęście
    patterns:
      - slots: np:acc=szczęście np:nom
        wording: mieć szczęście

  - id: md038ac8a
    idiom: prepnp:do:gen=powiedzenie
    wording: mieć kogoś/coś do powiedzenia
    patterns:
      - slots: np:nom prepnp:do:gen=powiedzenie np:acc
        wording: mieć kogoś/coś do powiedzenia

  - id: me36eb786
    idiom: np:acc=żal
    wording: mieć żal do kogoś
    patterns:
      - slots: np:acc=żal np:nom prepnp:do:gen
        wording: mieć żal do kogoś

  - id: m2e9352b0
    idiom: np:acc=sposobność
    wording: mieć sposobność coś (z)robić
    patterns:
      - slots: np:acc=sposobność np:nom (infp)
        wording: mieć sposobność (coś (z)robić)

  - id: m3a643c35
    idiom: np:acc=apetyt
    wording: mieć apetyt
    patterns:
      - slots: np:acc=apetyt np:nom
        wording: mieć apetyt

  - id: md84ea201
    idiom: np:acc=wątpliwość
    wording: mieć wątpliwości co do kogoś/czegoś
    patterns:
      - slots: np:acc=wątpliwość np:nom prepnp:co_do:gen
        wording: mieć wątpliwości co do kogoś/czegoś

  - id: m0e9f9101
    idiom: prepnp:na:loc=głowa
    wording: mieć kogoś/coś na głowie
    patterns:
      - slots: np:nom prepnp:na:loc=głowa np:acc
        wording: mieć kogoś/coś na głowie

  - id: m1444a551
    idiom: np:acc=litość
    wording: mieć litość nad kimś
    patterns:
      - slots: np:acc=litość np:nom (prepnp:nad:inst)
        wording: mieć litość (nad kimś)

  - id: m1de72cb3
    idiom: np:acc=przeczucie
    wording: mieć jakieś przeczucie
    patterns:
      - slots: np:acc=przeczucie np:nom
        wording: mieć jakieś przeczucie

  - id: m3de77504
    idiom: np:acc=znaczenie
    wording: mieć jakieś znaczenie
    patterns:
      - slots: np:acc=znaczenie np:nom
        wording: coś ma jakieś znaczenie

  - id: m41a2dab0
    idiom: np:acc=rozkaz
    wording: mieć rozkaz coś (z)robić
    patterns:
      - slots: np:acc=rozkaz np:nom (infp)
        wording: mieć rozkaz (coś (z)robić)

  - id: m4c892b7c
    idiom: np:acc=pewność
    wording: mieć pewność, że…
    patterns:
      - slots: np:acc=pewność np:nom (sentp:że)
        wording: mieć pewność (że…)

  - id: m5e7532b1
    idiom: np:acc=dochód
    wording: mieć jakieś dochody
    patterns:
      - slots: np:acc=dochód np:nom
        wording: mieć jakieś dochody

  - id: m6d96a0de
    idiom: np:acc=prośba
    wording: mieć prośbę do kogoś
    patterns:
      - slots: np:acc=prośba np:nom (prepnp:do:gen)
        wording: mieć prośbę (do kogoś)

  - id: m8dd63fe7
    idiom: np:acc=szacunek
    wording: mieć szacunek dla kogoś
    patterns:
      - slots: np:acc=szacunek np:nom (prepnp:dla:gen)
        wording: mieć szacunek (dla kogoś)

  - id: mf0b8bab3
    idiom: prepnp:w:loc=dusza
    wording: mieć w duszy
    patterns:
      - slots: np:nom prepnp:w:loc=dusza
        wording: mieć w duszy

  - id: m0e01b7bc
    idiom: np:acc=ambicja
    wording: mieć ambicję
    patterns:
      - slots: np:acc=ambicja np:nom
        wording: mieć ambicję

  - id: m0eed1e74
    idiom: np:acc=zaufanie
    wording: mieć zaufanie do kogoś
    patterns:
      - slots: np:acc=zaufanie np:nom prepnp:do:gen
        wording: mieć zaufanie do kogoś

  - id: m3087badd
    idiom: prepnp:na:loc=sumienie
    wording: mieć kogoś/coś na sumieniu
    patterns:
      - slots: np:nom prepnp:na:loc=sumienie np:acc
        wording: mieć kogoś/coś na sumieniu

  - id: m48b1106a
    idiom: np:acc=charakter
    wording: mieć charakter
    patterns:
      - slots: np:acc=charakter np:nom
        wording: mieć charakter

  - id: m613a651d
    idiom: np:acc=spokój
    wording: mieć spokój
    patterns:
      - slots: np:acc=spokój np:nom
        wording: mieć spokój

  - id: m6a52b852
    idiom: np:acc=sumienie
    wording: mieć sumienie
    patterns:
      - slots: np:acc=sumienie np:nom
        wording: mieć sumienie

  - id: mb1e6868a
    idiom: np:acc=kłopot
    wording: mieć kłopoty
    patterns:
      - slots: np:acc=kłopot np:nom
        wording: mieć kłopoty

  - id: m12d40480
    idiom: np:acc=pragnienie
    wording: mieć pragnienia
    patterns:
      - slots: np:acc=pragnienie np:nom
        wording: mieć pragnienia

  - id: m34d7f875
    idiom: np:acc=sens
    wording: nie mieć sensu
    patterns:
      - slots: np:acc=sens np:nom
        wording: nie mieć sensu

  - id: m896a8f1c
    idiom: np:acc=chęć
    wording: mieć chęć
    patterns:
      - slots: np:acc=chęć np:nom
        wording: mieć chęć

  - id: m8986cfaf
    idiom: prepnp:do:gen=wybór
    wording: mieć do wyboru
    patterns:
      - slots: np:nom prepnp:do:gen=wybór
        wording: mieć do wyboru

  - id: m8fe1f02f
    idiom: prepnp:do:gen=zarzucenie
    wording: mieć komuś do zarzucenia
    patterns:
      - slots: np:nom prepnp:do:gen=zarzucenie np:dat
        wording: mieć komuś do zarzucenia

  - id: ma85fd005
    idiom: np:acc=pociecha
    wording: mieć pociechę z kogoś
    patterns:
      - slots: np:acc=pociecha np:nom prepnp:z:gen
        wording: mieć pociechę z kogoś

  - id: mab4a16a0
    idiom: np:acc=złość
    wording: mieć złość do kogoś
    patterns:
      - slots: np:acc=złość np:nom prepnp:do:gen
        wording: mieć złość do kogoś

  - id: mcc1cd733
    idiom: np:acc=wstręt
    wording: mieć wstręt od kogoś do czegoś
    patterns:
      - slots: np:acc=wstręt np:nom (prepnp:od:gen) (prepnp:do:gen)
        wording: mieć wstręt (od kogoś) (do czegoś)

  - id: md22ceb81
    idiom: np:acc=moc
    wording: mieć moc
    patterns:
      - slots: np:acc=moc np:nom
        wording: mieć moc

  - id: m8abeaed9
    idiom: np:acc=związek
    wording: mieć związek z czymś
    patterns:
      - slots: np:acc=związek np:nom (prepnp:z:inst)
        wording: mieć związek (z czymś)

  - id: mb2472778
    idiom: np:acc=przekonanie
    wording: mieć przekonanie, że…
    patterns:
      - slots: np:acc=przekonanie np:nom (sentp:że)
        wording: mieć przekonanie (że…)

  - id: mf54c5eb3
    idiom: prepnp:w:loc=pogotowie
    wording: mieć w pogotowiu
    patterns:
      - slots: np:nom prepnp:w:loc=pogotowie
        wording: mieć w pogotowiu

  - id: mff9ba2ae
    idiom: prepnp:za:acc=zły
    wording: nie mieć komuś za złe
    patterns:
      - slots: np:nom prepnp:za:acc=zły np:dat
        wording: nie mieć komuś za złe

  - id: m992ca6b3
    idiom: prepnp:do:gen=stracenie
    wording: mieć do stracenia
    patterns:
      - slots: np:nom prepnp:do:gen=stracenie
        wording: mieć do stracenia

  - id: mbde62e2e
    idiom: prepnp:na:loc=baczność sie
    wording: mieć się na baczności
    patterns:
      - slots: np:nom prepnp:na:loc=baczność sie
        wording: mieć się na baczności
