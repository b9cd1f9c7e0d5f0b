verb: dać
lang: pl
spread: true
meanings:
  - id: ccc47d87
    name: przekazać
    headword: dać
    definition: wręczyć coś komuś na własność lub do użytku
    patterns:
      - slots: np:nom np:dat np:acc (prepnp:na:acc)
        wording: dać komuś coś (na coś)
        roles: {'np:nom': Initiator, 'np:dat': Recipient, 'np:acc': Theme, 'prepnp:na:acc': Purpose}
      - slots: np:nom np:dat infp
        wording: dać komuś jeść, pić
        roles: {'np:nom': Initiator, 'np:dat': Recipient, infp: Purpose}
    examples:
      - use: 14241602947101802481-7
      - use: 2213932061816473522-7
    rules: ['np:acc=jabłko', 'np:acc=pieniądz', 'np:acc=woda', 'np:acc=książka',
      'np:acc=klucz', 'prepnp:na:acc=bilet']
    uses:
      - 13078773587164917844-10
      - 10065578584161103576-0
      - 2366008631660001538-14
      - 6222146446196911166-7

  - id: cc62f82f
    name: okazać, zasygnalizować
    headword: dać
    definition: wyrazić coś gestem lub postępowaniem
    patterns:
      - slots: np:nom (np:dat) np:acc (np:inst)
        wording: dać (komuś) coś (czymś)
        roles: {'np:nom': Initiator, 'np:dat': Recipient, 'np:acc': Theme, 'np:inst': Instrument}
    examples:
      - use: 16273308117312561465-9
      - use: 12976473438307288151-9
    rules: ['idiom np:acc=znak', 'idiom np:acc=dowód', 'np:inst=chorągiewka']
    uses:
      - 11890501202276243340-7

  - id: c4b566f6
    name: pozwolić
    headword: dać
    definition: umożliwić komuś zrobienie czegoś, nie przeszkodzić
    patterns:
      - slots: np:nom np:dat infp
        wording: dać komuś coś zrobić
        roles: {'np:nom': Stimulus, 'np:dat': Recipient, infp: Theme}
    examples:
      - use: 3588822970912925448-10
    rules: ['np:nom=hałas']

  - id: c1fec980
    name: przynieść skutek
    headword: dać
    definition: doprowadzić do jakiegoś rezultatu
    patterns:
      - slots: np:nom np:acc
        wording: coś dało coś
        roles: {'np:nom': Stimulus, 'np:acc': Result}
    examples:
      - use: 11948701509547108545-8
    rules: ['idiom np:acc=wynik', 'np:nom=kuracja']

  - id: c480dbcd
    name: ulec działaniu
    headword: dać się
    definition: poddać się czemuś, pozwolić coś ze sobą zrobić
    patterns:
      - slots: np:nom infp sie
        wording: ktoś / coś da się przekonać, otworzyć itp.
        roles: {'np:nom': Theme, infp: Result}
    examples:
      - use: 7811771840238077354-7
      - use: 12353845011313301202-10
    rules: ['np:nom=zamek']

  - id: c0beeef7
    idiom: np:acc=rada
    headword: dać
    wording: dać (sobie) radę
    definition: uporać się z czymś trudnym
    patterns:
      - slots: np:nom np:acc=rada (np:dat)
        wording: dać radę (komuś / czemuś)
        roles: {'np:nom': Initiator, 'np:dat': Theme}
      - slots: np:nom np:dat=siebie np:acc=rada (prepnp:z:inst)
        wording: dać sobie radę (z czymś)
        roles: {'np:nom': Initiator, 'prepnp:z:inst': Theme}
    examples:
      - use: 4253482863252519502-13
      - use: 14891837110778079853-6

  - id: c51ae651
    idiom: np:acc=spokój
    headword: dać
    wording: dać komuś spokój
    definition: przestać komuś dokuczać lub się naprzykrzać
    patterns:
      - slots: np:nom np:dat np:acc=spokój
        wording: dać komuś spokój
        roles: {'np:nom': Initiator, 'np:dat': Recipient}
    examples:
      - use: 18285395961085862438-12
      - use: 10729974335475460916-0

  - id: c01e3f10
    idiom: np:acc=słowo
    headword: dać
    wording: dać słowo
    definition: uroczyście coś obiecać lub o czymś zapewnić
    patterns:
      - slots: np:nom (np:dat) np:acc=słowo
        wording: dać (komuś) słowo
        roles: {'np:nom': Initiator, 'np:dat': Recipient}
    examples:
      - use: 3454974128476768888-4
      - use: 5264724176974063668-8

  - id: m6fd89c4b
    idiom: np:acc=pokój
    wording: dać komuś pokój
    patterns:
      - slots: np:acc=pokój np:nom (np:dat)
        wording: dać pokój (komuś)

  - id: m68cb86f5
    idiom: np:acc=pozwolenie
    variants: ['np:acc=buzia', 'np:acc=kosz', 'np:acc=pysk', 'np:acc=zadatek']
    wording: dać pozwolenie/zadatek/buzi/pyska/…
    patterns:
      - slots: '{np:acc=pozwolenie | np:acc=zadatek | np:acc=buzia | np:acc=pysk | np:acc=kosz} np:nom'
        wording: dać pozwolenie/zadatek/buzi/pyska/…

  - id: m1b68b5fc
    idiom: np:acc=rubel
    wording: dać komuś rubli
    patterns:
      - slots: np:acc=rubel np:nom (np:dat)
        wording: dać rubli (komuś)

  - id: m911c460c
    idiom: prepnp:do:gen=zrozumienie
    wording: dać komuś do zrozumienia, że…
    patterns:
      - slots: np:nom prepnp:do:gen=zrozumienie (np:dat) sentp:że
        wording: dać do zrozumienia (komuś), że…

  - id: mf95f8276
    idiom: np:acc=cukierek
    variants: ['np:acc=odprawa', 'np:acc=pretekst', 'np:acc=satysfakcja']
    wording: dać komuś cukierki/odprawę/satysfakcję/…
    patterns:
      - slots: '{np:acc=cukierek | np:acc=odprawa | np:acc=satysfakcja | np:acc=pretekst} np:nom np:dat'
        wording: dać komuś cukierki/odprawę/satysfakcję/…

  - id: m4bb8ef1e
    idiom: np:acc=wiara
    wording: dać wiarę, że…
    patterns:
      - slots: np:acc=wiara np:nom (sentp:że)
        wording: dać wiarę (że…)

  - id: m87ae2464
    idiom: np:acc=szczęście
    wording: dać komuś szczęście
    patterns:
      - slots: np:acc=szczęście np:nom np:dat
        wording: dać komuś szczęście

  - id: m34741e36
    idiom: np:acc=siła
    wording: dać komuś siłę
    patterns:
      - slots: np:acc=siła np:nom np:dat
        wording: dać komuś siłę

  - id: m86e1fe57
    idiom: np:acc=głowa
    wording: dać głowę, że…
    patterns:
      - slots: np:acc=głowa np:nom (sentp:że)
        wording: dać głowę (że…)

  - id: m8f7f2517
    idiom: np:acc=ślub
    wording: dać komuś ślub
    patterns:
      - slots: np:acc=ślub np:nom (np:dat)
        wording: dać ślub (komuś)

  - id: m309536f1
    idiom: np:acc=zdrowie
    wording: dać komuś zdrowie
    patterns:
      - slots: np:acc=zdrowie np:nom np:dat
        wording: dać komuś zdrowie

  - id: m6ed3ca7d
    idiom: np:acc=grosz
    wording: nie dać grosza
    patterns:
      - slots: np:acc=grosz np:nom
        wording: nie dać grosza

  - id: m7ef616ff
    idiom: np:acc=talent
    wording: dać komuś dziesięć talentów
    patterns:
      - slots: np:acc=talent np:nom np:dat
        wording: dać komuś dziesięć talentów

  - id: mdfcf548b
    idiom: np:acc=kawałek
    wording: dać komuś kawałek czegoś
    patterns:
      - slots: np:acc=kawałek np:nom np:dat np:gen
        wording: dać komuś kawałek czegoś

  - id: m1860d541
    idiom: prepnp:do:gen=ręka
    wording: dać komuś coś do ręki
    patterns:
      - slots: np:nom prepnp:do:gen=ręka np:dat (np:acc)
        wording: dać komuś (coś) do ręki

  - id: m3d4a344c
    idiom: np:acc=wolność
    wording: dać komuś wolność czegoś
    patterns:
      - slots: np:acc=wolność np:nom np:dat (np:gen)
        wording: dać komuś wolność (czegoś)

  - id: m90a751a0
    idiom: np:acc=hasło
    wording: dać hasło do czegoś
    patterns:
      - slots: np:acc=hasło np:nom prepnp:do:gen
        wording: dać hasło do czegoś

  - id: mdc197d26
    idiom: np:acc=pierwszeństwo
    variants: ['np:acc=sposobność']
    wording: dać pierwszeństwo
    patterns:
      - slots: '{np:acc=pierwszeństwo | np:acc=sposobność} np:nom'
        wording: dać pierwszeństwo

  - id: m2899bea2
    idiom: np:acc=rozkaz
    wording: dać rozkaz
    patterns:
      - slots: np:acc=rozkaz np:nom
        wording: dać rozkaz

  - id: m9b089a9d
    idiom: prepnp:do:gen=podpisanie
    wording: dać do podpisania komuś
    patterns:
      - slots: np:nom prepnp:do:gen=podpisanie (np:dat)
        wording: dać do podpisania (komuś)

  - id: m4bd7d43a
    idiom: np:acc=powód
    wording: dać powód do czegoś
    patterns:
      - slots: np:acc=powód np:nom prepnp:do:gen
        wording: dać powód do czegoś

  - id: mb04038a0
    idiom: np:acc=przykład
    wording: dać komuś przykład
    patterns:
      - slots: np:acc=przykład np:nom np:dat
        wording: dać komuś przykład

  - id: me467ffaa
    idiom: prepnp:w:acc=znak sie
    wording: dać się komuś we znaki
    patterns:
      - slots: np:nom prepnp:w:acc=znak sie np:dat
        wording: dać się komuś we znaki
