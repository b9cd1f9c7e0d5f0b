verb: iść
lang: pl
spread: true
meanings:
  - id: cee484f8
    name: kroczyć, udawać się
    definition: poruszać się pieszo, zmierzać dokądś lub w jakimś celu
    patterns:
      - slots: np:nom {xp:adl | infp}
        wording: iść dokądś / coś robić
        roles: {'np:nom': Initiator, 'xp:adl': Location, infp: Purpose}
      - slots: np:nom {xp:perl | np:inst | prepnp:za:inst}
        wording: iść którędyś / czymś / za kimś
        roles: {'np:nom': Initiator, 'xp:perl': Path, 'np:inst': Path, 'prepnp:za:inst': Location}
    examples:
      - use: 9548090041149543955-7
      - use: 1814498193133723447-10
    rules: ['np:inst=droga', 'prepnp:do:gen=lekarz', 'prepnp:do:gen=szkoła', 'prepnp:za:inst=gospodarz',
      'prepnp:na:acc=spacer', 'np:nom=żniwiarz', 'np:nom=pielgrzym', 'np:nom=pies',
      'np:nom=listonosz', 'np:nom=dziecko']
    uses:
      - 7278810024170077465-19
      - 12807589687091776928-11
      - 495837538178857977-5
      - 9207273648983872301-0
      - 8629227982893820265-0

  - id: c823379b
    name: postępować, wieść się
    definition: toczyć się w pewnym tempie lub z pewnym powodzeniem
    patterns:
      - slots: np:nom (np:dat)
        wording: coś idzie (komuś) jakoś
        roles: {'np:nom': Theme, 'np:dat': Experiencer}
    examples:
      - use: 8679608248539252952-6
      - use: 16478276913079130376-9
    rules: ['np:nom=praca', 'np:nom=interes']

  - id: c24e4da6
    name: nadciągać
    definition: 'o zjawisku: zbliżać się'
    patterns:
      - slots: np:nom
        wording: iść
        roles: {'np:nom': Theme}
    examples:
      - use: 16982677635730968074-7
    rules: ['np:nom=burza']

  - id: cbcc2451
    name: o drodze
    definition: ciągnąć się w jakimś kierunku
    patterns:
      - slots: np:nom prepnp:wzdłuż:gen
        wording: coś idzie wzdłuż czegoś
        roles: {'np:nom': Theme, 'prepnp:wzdłuż:gen': Path}
    examples:
      - use: 4095542578563538837-8
    rules: ['np:nom=ścieżka']

  - id: c3d6772d
    name: chodzić o coś
    definition: być istotą lub przedmiotem sprawy
    patterns:
      - slots: prepnp:o:acc (prepnp:w:loc)
        wording: (w czymś) idzie o coś
        roles: {'prepnp:o:acc': Theme, 'prepnp:w:loc': Factor}
    examples:
      - use: 18112106588862718627-13
    rules: ['prepnp:o:acc=pieniądz', 'prepnp:w:loc=spór']

  - id: c372ec55
    idiom: prepnp:w:loc=para
    wording: iść w parze z czymś
    definition: występować razem z czymś, towarzyszyć czemuś
    patterns:
      - slots: np:nom prepnp:w:loc=para prepnp:z:inst
        wording: coś idzie w parze z czymś
        roles: {'np:nom': Theme, 'prepnp:z:inst': Theme}
    examples:
      - use: 5499780603207892724-16

  - id: c289d32d
    idiom: prepnp:za:acc=mąż
    wording: iść za mąż
    definition: 'o kobiecie: zawierać małżeństwo'
    patterns:
      - slots: np:nom prepnp:za:acc=mąż
        wording: iść za mąż
        roles: {'np:nom': Initiator}
    examples:
      - use: 12466263831974233275-17
