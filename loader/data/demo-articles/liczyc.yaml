verb: liczyć
lang: pl
spread: true
meanings:
  - id: cfad998e
    name: rachować
    headword: liczyć
    definition: ustalać, ile czegoś jest, lub wymieniać kolejne liczby
    patterns:
      - slots: np:nom (np:acc)
        wording: liczyć (kogoś / coś)
        roles: {'np:nom': Initiator, 'np:acc': Theme}
      - slots: np:nom prepnp:do:gen
        wording: liczyć do iluś
        roles: {'np:nom': Initiator, 'prepnp:do:gen': Measure}
    examples:
      - use: 17350632822652946160-9
      - use: 18158352178651694976-22
    rules: ['np:acc=głos', 'np:acc=pieniądz', 'np:acc=schody', 'np:acc=owca',
      'np:acc=godzina', 'np:acc=dzień', 'prepnp:na:loc=palec', 'prepnp:do:gen=tysiąc',
      'np:nom=kasjerka']
    uses:
      - 10202752859809359401-9
      - 5562775683474501479-8
      - 5548060922896895891-15
      - 3565371998224941377-8
      - 7271123125453486931-8
      - 6527255380894725413-12

  - id: cadb936a
    name: spodziewać się, polegać
    headword: liczyć
    definition: mieć nadzieję na coś lub ufać, że ktoś nie zawiedzie
    patterns:
      - slots: np:nom {prepnp:na:acc | sentp:że}
        wording: liczyć na kogoś / na coś / że…
        roles: {'np:nom': Experiencer, 'prepnp:na:acc': Theme, 'sentp:że': Theme}
    examples:
      - use: 6162675015533288921-8
      - use: 2692764789162849640-14
    rules: ['prepnp:na:acc=cud', 'prepnp:na:acc=bramkarz', 'prepnp:na:acc=sąsiad', 'prepnp:na:acc=spadek',
      'prepnp:na:acc=odpowiedź', 'prepnp:na:acc=deszcz', 'prepnp:na:acc=pomoc']
    uses:
      - 11244778528785475195-4
      - 4574378176849018002-7
      - 4490480956148019879-12
      - 13338705586612677696-13
      - 17981247263543997286-0
      - 798326488374734794-14

  - id: c789ca2c
    name: wynosić ileś
    headword: liczyć
    definition: mieć określoną liczebność, wielkość lub wiek
    patterns:
      - slots: np:nom np:acc
        wording: ktoś / coś liczy (sobie) ileś czegoś
        roles: {'np:nom': Theme, 'np:acc': Measure}
    examples:
      - use: 2014743283850156628-5
      - use: 16267439160095678027-8
    rules: ['np:acc=rok', 'np:acc=mieszkaniec', 'np:acc=strona', 'np:nom=wieś',
      'np:nom=powieść', 'np:nom=dąb', 'np:nom=oddział', 'np:nom=biblioteka']
    uses:
      - 5317382727222655606-10
      - 9678660911306161693-8
      - 9912235781466082573-8
      - 10485385779481021514-11

  - id: c0c52397
    name: żądać zapłaty
    headword: liczyć
    definition: wyznaczać za coś określoną cenę
    patterns:
      - slots: np:nom (np:dat) np:acc prepnp:za:acc
        wording: liczyć (komuś) ileś za coś
        roles: {'np:nom': Initiator, 'np:dat': Recipient, 'np:acc': Measure, 'prepnp:za:acc': Theme}
    examples:
      - use: 18243620697184454941-8
      - use: 13515668737122837210-6
    rules: ['np:acc=złoty', 'prepnp:za:acc=parking', 'prepnp:za:acc=poprawka', 'np:dat=gość']

  - id: c2b32291
    name: brać pod uwagę
    headword: liczyć się
    definition: uwzględniać czyjeś zdanie lub możliwość czegoś
    patterns:
      - slots: np:nom prepnp:z:inst sie
        wording: liczyć się z kimś / z czymś
        roles: {'np:nom': Experiencer, 'prepnp:z:inst': Theme}
    examples:
      - use: 12394501338000639714-9
      - use: 5531901185387976985-7
    rules: ['prepnp:z:inst=zdanie', 'prepnp:z:inst=opóźnienie', 'prepnp:z:inst=koszt']
    uses:
      - 8150737454089564019-9
      - 6036015129438298491-15

  - id: c454ffd1
    name: mieć znaczenie
    headword: liczyć się
    definition: być ważnym
    patterns:
      - slots: np:nom sie
        wording: coś się liczy
        roles: {'np:nom': Theme}
    examples:
      - use: 8379935898608196106-0
      - use: 10094268276356662804-10
    rules: ['prepnp:w:loc=sport', 'np:nom=minuta', 'np:nom=wynik']

  - id: m75595593
    idiom: prepnp:z:inst=pewność
    wording: liczyć z pewnością na kogoś/coś
    patterns:
      - slots: np:nom prepnp:z:inst=pewność (prepnp:na:acc)
        wording: liczyć z pewnością (na kogoś/coś)
