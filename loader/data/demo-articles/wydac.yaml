verb: wydać
lang: pl
spread: true
meanings:
  - id: cda684a1
    name: o pieniądzach
    headword: wydać
    definition: zużyć pieniądze, płacąc za coś
    patterns:
      - slots: np:nom np:acc (prepnp:na:acc)
        wording: wydać coś (na coś)
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'prepnp:na:acc': Purpose}
    examples:
      - use: 426970481585600205-7
      - use: 18131543967194760013-6
    rules: ['np:acc=pieniądz', 'np:acc=majątek', 'np:acc=złoty', 'np:acc=stypendium',
      'np:acc=suma', 'np:acc=fortuna', 'np:acc=oszczędność', 'prepnp:na:acc=głupstwo',
      'prepnp:na:acc=lekarstwo', 'prepnp:na:acc=pamiątka', 'prepnp:na:acc=książka', 'prepnp:na:acc=remont',
      'prepnp:na:acc=most', 'prepnp:na:acc=wesele']
    uses:
      - 2578415426110429356-13
      - 17403248795479843192-10
      - 4557160154770823083-8
      - 983884711465539337-8
      - 4956922579466775697-17
      - 6727061642983234802-8

  - id: caa57493
    name: opublikować
    headword: wydać
    definition: ogłosić drukiem lub wypuścić na rynek utwór
    patterns:
      - slots: np:nom np:acc
        wording: wydać coś
        roles: {'np:nom': Initiator, 'np:acc': Result}
    examples:
      - use: 6527439114831133710-9
      - use: 6303068351386482364-7
    rules: ['np:acc=powieść', 'np:acc=słownik', 'np:acc=płyta', 'np:acc=tom',
      'np:acc=pamiętnik', 'np:acc=książka', 'np:inst=koszt', 'np:nom=oficyna',
      'np:nom=poetka', 'np:nom=pisarz']
    uses:
      - 13477774816877074226-26
      - 2074365972901633872-12
      - 8466774155446468472-13
      - 2433437872044920919-7
      - 3667665337367038994-10

  - id: ce5f0afb
    name: ogłosić decyzję
    headword: wydać
    definition: podać do wiadomości polecenie lub rozstrzygnięcie
    patterns:
      - slots: np:nom (np:dat) np:acc
        wording: wydać (komuś) coś
        roles: {'np:nom': Initiator, 'np:dat': Recipient, 'np:acc': Result}
    examples:
      - use: 3200996998416508595-8
      - use: 1013132156559026801-4
    rules: ['idiom np:acc=rozkaz', 'idiom np:acc=wyrok', 'np:nom=trybunał', 'np:nom=sąd']
    uses:
      - 9158958900097004673-9
      - 17842933435353903079-10
      - 15831346531139766744-9

  - id: c28f4c8a
    name: zdradzić, oddać władzom
    headword: wydać
    definition: ujawnić kogoś ściganego lub przekazać go w czyjeś ręce
    patterns:
      - slots: np:nom np:acc (np:dat)
        wording: wydać kogoś (komuś)
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'np:dat': Recipient}
    examples:
      - use: 15408501637620174177-7
      - use: 17423242589426777199-12
    rules: ['np:acc=wspólnik', 'np:acc=szpieg', 'np:acc=zbieg', 'np:acc=przyjaciel',
      'np:dat=żandarm', 'np:dat=policja', 'np:dat=państwo', 'np:nom=zdrajca']
    uses:
      - 2042281761757012270-5
      - 17263498659653770789-8

  - id: ccf7d8f0
    name: wydzielić, wręczyć
    headword: wydać
    definition: przekazać komuś to, co mu przysługuje
    patterns:
      - slots: np:nom np:dat np:acc
        wording: wydać komuś coś
        roles: {'np:nom': Initiator, 'np:dat': Recipient, 'np:acc': Theme}
    examples:
      - use: 12439735410403197839-11
      - use: 13756954589328767960-6
    rules: ['np:acc=paszport', 'np:acc=koc', 'np:nom=magazynier', 'np:nom=kucharka']
    uses:
      - 5217539813802731322-9

  - id: c9fb8310
    name: o głosie
    headword: wydać
    definition: dobyć z siebie jakiś dźwięk
    patterns:
      - slots: np:nom np:acc
        wording: wydać coś
        roles: {'np:nom': Initiator, 'np:acc': Result}
    examples:
      - use: 17727655057957697196-9
    rules: ['idiom np:acc=okrzyk']
    uses:
      - 8001156584873086604-12

  - id: cb9e7d09
    name: urządzić przyjęcie
    headword: wydać
    definition: zorganizować uroczyste spotkanie dla gości
    patterns:
      - slots: np:nom np:acc (prepnp:dla:gen)
        wording: wydać coś (dla kogoś)
        roles: {'np:nom': Initiator, 'np:acc': Result, 'prepnp:dla:gen': Recipient}
    examples:
      - use: 17893170403721649179-10
    rules: ['idiom np:acc=bal', 'prepnp:dla:gen=dyplomata']

  - id: cdafde71
    name: zrodzić
    headword: wydać
    definition: przynieść owoce lub plon
    patterns:
      - slots: np:nom np:acc
        wording: coś wydało coś
        roles: {'np:nom': Stimulus, 'np:acc': Result}
    examples:
      - use: 4992196587078503707-13
    rules: ['np:acc=owoc', 'np:nom=jabłoń']

  - id: c7101cce
    name: sprawić wrażenie
    headword: wydać się
    definition: zostać przez kogoś odebranym w pewien sposób
    patterns:
      - slots: np:nom np:dat adjp:nom sie
        wording: wydać się komuś jakiś
        roles: {'np:nom': Stimulus, 'np:dat': Experiencer, 'adjp:nom': Attribute}
      - slots: np:dat sentp:że sie
        wording: komuś wydało się, że…
        roles: {'np:dat': Experiencer, 'sentp:że': Stimulus}
    examples:
      - use: 18038320892128831424-11
      - use: 5164106972436752089-12
    rules: ['np:nom=pomysł', 'np:nom=mieszkanie', 'np:nom=droga']
    uses:
      - 16662713836700514298-11
      - 2378227269783830063-11
      - 8223509385225598387-6

  - id: cf61e83d
    name: wyjść na jaw
    headword: wydać się
    definition: przestać być tajemnicą
    patterns:
      - slots: np:nom sie
        wording: coś się wydało
        roles: {'np:nom': Theme}
    examples:
      - use: 3509534692487111678-20
    rules: ['np:nom=kłamstwo', 'np:nom=oszustwo']
    uses:
      - 17202994614968185659-9

  - id: c41f0824
    idiom: prepnp:za:acc=mąż
    headword: wydać
    wording: wydać kogoś za mąż
    definition: doprowadzić do małżeństwa córki lub podopiecznej
    patterns:
      - slots: np:nom np:acc prepnp:za:acc=mąż
        wording: wydać kogoś za mąż
        roles: {'np:nom': Initiator, 'np:acc': Theme}
    examples:
      - use: 359307831145508930-8
    uses:
      - 15160238562052775090-14

  - id: mf1d6c1ed
    idiom: np:acc=rozporządzenie
    variants: ['np:acc=tchnienie']
    wording: wydać rozporządzenie
    patterns:
      - slots: '{np:acc=rozporządzenie | np:acc=tchnienie} np:nom'
        wording: wydać rozporządzenie

  - id: m3ca5de72
    idiom: prepnp:na:acc=rzeź
    wording: wydać na rzeź
    patterns:
      - slots: np:nom prepnp:na:acc=rzeź
        wording: wydać na rzeź

  - id: mace1d8db
    idiom: np:acc=wojna
    wording: wydać wojnę
    patterns:
      - slots: np:acc=wojna np:nom
        wording: wydać wojnę
