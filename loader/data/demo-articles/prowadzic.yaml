verb: prowadzić
lang: pl
spread: true
meanings:
  - id: c4170795
    name: o drodze, przejściu
    headword: prowadzić
    definition: ciągnąć się w jakimś kierunku, umożliwiać dojście dokądś
    patterns:
      - slots: np:nom xp:adl
        wording: coś prowadzi dokądś
        roles: {'np:nom': Theme, 'xp:adl': Location}
    examples:
      - use: 15007097760738820451-14
      - use: 5706751818558060882-6
    rules: ['np:nom=aleja', 'np:nom=drzwi', 'np:nom=schody', 'np:nom=droga',
      'np:nom=ścieżka']
    uses:
      - 7681041673688716829-9
      - 1017407794230157781-13
      - 14118965623255250251-13

  - id: ced26cbf
    name: wykonywać, toczyć
    headword: prowadzić
    definition: wykonywać przez dłuższy czas jakieś działania lub żyć w pewien sposób
    patterns:
      - slots: np:nom np:acc (prepnp:z:inst)
        wording: prowadzić coś (z kimś)
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'prepnp:z:inst': Initiator}
    examples:
      - use: 6676222437958888722-9
      - use: 7623542316590526919-11
    rules: ['idiom np:acc=rozmowa', 'idiom np:acc=wojna', 'idiom np:acc=śledztwo', 'idiom np:acc=życie',
      'prepnp:z:inst=kandydat', 'prepnp:z:inst=sąsiad', 'np:nom=prokurator']
    uses:
      - 17711377464696799916-10
      - 17153748926648265063-12
      - 12177417206727121307-7

  - id: c9bc43b6
    name: wieść kogoś
    headword: prowadzić
    definition: iść z kimś, wskazując mu drogę lub kierując nim
    patterns:
      - slots: np:nom np:acc xp:adl
        wording: prowadzić kogoś dokądś
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'xp:adl': Location}
    examples:
      - use: 13486074777913421424-10
      - use: 3353565437014083163-11
    rules: ['np:acc=gość', 'np:acc=turysta', 'np:acc=koń', 'np:nom=przewodnik',
      'np:nom=stajenny']
    uses:
      - 291414301667378528-9

  - id: cf36064f
    name: zarządzać
    headword: prowadzić
    definition: zajmować się czymś jako właściciel lub kierownik
    patterns:
      - slots: np:nom np:acc
        wording: prowadzić coś
        roles: {'np:nom': Initiator, 'np:acc': Theme}
    examples:
      - use: 8785447217359957996-7
      - use: 8352451789678162412-7
    rules: ['np:acc=gospodarstwo', 'np:acc=sklep']

  - id: cc6f7987
    name: kierować pojazdem
    headword: prowadzić
    definition: panować nad ruchem pojazdu, siedząc za kierownicą
    patterns:
      - slots: np:nom np:acc
        wording: prowadzić coś
        roles: {'np:nom': Initiator, 'np:acc': Theme}
    examples:
      - use: 4877767419552285204-19
    rules: ['np:acc=autobus', 'np:nom=kierowca']

  - id: cb5b3461
    name: powodować
    headword: prowadzić
    definition: być przyczyną czegoś, pociągać za sobą jakiś skutek
    patterns:
      - slots: np:nom prepnp:do:gen
        wording: coś prowadzi do czegoś
        roles: {'np:nom': Condition, 'prepnp:do:gen': Result}
    examples:
      - use: 80581949115800153-9
    rules: ['prepnp:do:gen=błąd', 'np:nom=pośpiech']

  - id: cc8ca26d
    name: sprawować się
    headword: prowadzić się
    definition: postępować w sposób oceniany pod względem moralnym
    patterns:
      - slots: np:nom advp sie
        wording: prowadzić się jakoś
        roles: {'np:nom': Initiator, advp: Manner}
    examples:
      - use: 16627693735464822132-20

  - id: m21cda104
    idiom: np:acc=interes
    wording: prowadzić interes
    patterns:
      - slots: np:acc=interes np:nom
        wording: prowadzić interes

  - id: m4ca68ac3
    idiom: np:acc=sprawa
    wording: prowadzić sprawę
    patterns:
      - slots: np:acc=sprawa np:nom
        wording: prowadzić sprawę

  - id: m91a75a45
    idiom: prepnp:na:acc=rzeź
    wording: prowadzić na rzeź
    patterns:
      - slots: np:nom prepnp:na:acc=rzeź
        wording: prowadzić na rzeź

  - id: mea0c351a
    idiom: np:acc=korespondencja
    wording: prowadzić korespondencję
    patterns:
      - slots: np:acc=korespondencja np:nom
        wording: prowadzić korespondencję
