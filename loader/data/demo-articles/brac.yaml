verb: brać
lang: pl
spread: true
meanings:
  - id: cc2c8540
    name: uczestniczyć, podejmować
    headword: brać
    definition: być uczestnikiem lub wykonawcą tego, co nazywa rzeczownik
    patterns:
      - slots: np:nom np:acc (prepnp:w:loc | prepnp:z:gen)
        wording: brać coś (w czymś / z kogoś)
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'prepnp:w:loc': Theme, 'prepnp:z:gen': Stimulus}
    examples:
      - use: 2740137810574431741-10
      - use: 7352848328823867892-13
    rules: ['idiom np:acc=udział', 'idiom np:acc=ślub', 'idiom np:acc=lekcja', 'idiom np:acc=przykład',
      'prepnp:w:loc=konkurs', 'prepnp:w:loc=wyścig', 'prepnp:w:loc=rozmowa', 'prepnp:w:loc=powstanie']
    uses:
      - 11984116544248726205-6
      - 7982334288675870111-10
      - 4166511863983570169-14
      - 13747380224827163752-8
      - 14470151460256177081-8
      - 12791263447084643914-7

  - id: c6debcbf
    name: chwytać
    headword: brać
    definition: ujmować ręką, zwykle aby trzymać lub przenieść
    patterns:
      - slots: np:nom np:acc (xp:abl) (xp:adl)
        wording: brać kogoś / coś (skądś) (dokądś)
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'xp:abl': Location, 'xp:adl': Location}
      - slots: np:nom np:acc {prepnp:za:acc | prepnp:pod:acc}
        wording: brać kogoś za coś / pod coś
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'prepnp:za:acc': Location, 'prepnp:pod:acc': Location}
    examples:
      - use: 18061651985612312646-9
      - use: 17583412329506493234-6
    rules: ['np:acc=pędzel', 'np:acc=walizka', 'prepnp:do:gen=ręka', 'prepnp:za:acc=ręka',
      'prepnp:pod:acc=ręka', 'prepnp:na:acc=kolano', 'prepnp:z:gen=półka']
    uses:
      - 11043750268659058098-7
      - 15335858932474694635-7
      - 768351096968830800-11

  - id: c4ef9ab6
    name: pobierać zapłatę
    headword: brać
    definition: przyjmować od kogoś pieniądze
    patterns:
      - slots: np:nom np:acc (prepnp:od:gen) (prepnp:za:acc)
        wording: brać coś (od kogoś) (za coś)
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'prepnp:od:gen': Initiator, 'prepnp:za:acc': Condition}
    examples:
      - use: 2132900947016598139-6
      - use: 8303806367538925662-11
    rules: ['np:acc=pieniądz', 'np:acc=złoty', 'np:acc=łapówka', 'prepnp:za:acc=naprawa',
      'prepnp:od:gen=ubogi']
    uses:
      - 16323649613764627483-9

  - id: cf65aed1
    name: mylnie uważać
    headword: brać
    definition: sądzić błędnie, że ktoś jest kimś innym
    patterns:
      - slots: np:nom np:acc prepnp:za:acc
        wording: brać kogoś za kogoś
        roles: {'np:nom': Experiencer, 'np:acc': Theme, 'prepnp:za:acc': Attribute}
    examples:
      - use: 17305356631569002639-7
    rules: ['prepnp:za:acc=gospodarz', 'prepnp:za:acc=cudzoziemka']
    uses:
      - 17071617608431991792-9

  - id: c66d1709
    name: zażywać
    headword: brać
    definition: przyjmować lek
    patterns:
      - slots: np:nom np:acc
        wording: brać coś
        roles: {'np:nom': Initiator, 'np:acc': Theme}
    examples:
      - use: 2524701231400815742-8
    rules: ['np:acc=lekarstwo']

  - id: c41805a8
    name: zabierać ze sobą
    headword: brać
    definition: udawać się dokądś z kimś jako towarzyszem
    patterns:
      - slots: np:nom np:acc xp:adl
        wording: brać kogoś dokądś
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'xp:adl': Location}
    examples:
      - use: 1743798439499692334-7
    rules: ['prepnp:na:acc=ryba']

  - id: c3dcede2
    name: ogarniać
    headword: brać
    definition: 'o uczuciu lub odruchu: opanowywać kogoś'
    patterns:
      - slots: np:nom np:acc
        wording: coś bierze kogoś
        roles: {'np:nom': Stimulus, 'np:acc': Experiencer}
    examples:
      - use: 4663712294448915440-20
    rules: ['prepnp:na:acc=widok', 'idiom np:nom=śmiech']

  - id: c5f1e472
    name: przystępować
    headword: brać się
    definition: zaczynać coś robić
    patterns:
      - slots: np:nom prepnp:do:gen sie
        wording: brać się do czegoś
        roles: {'np:nom': Initiator, 'prepnp:do:gen': Theme}
    examples:
      - use: 11873669261134409112-22
    rules: ['prepnp:do:gen=praca', 'prepnp:do:gen=nauka']
    uses:
      - 12631738566702338611-19

  - id: c5a4cc21
    name: pochodzić, wynikać
    headword: brać się
    definition: mieć w czymś źródło lub przyczynę
    patterns:
      - slots: np:nom {prepnp:z:gen | advp} sie
        wording: coś bierze się z czegoś / skądś
        roles: {'np:nom': Result, 'prepnp:z:gen': Condition, advp: Condition}
    examples:
      - use: 4187578450113980556-6
      - use: 3522324927096312242-5
    rules: ['prepnp:z:gen=pośpiech', 'np:nom=plotka', 'np:nom=błąd']

  - id: cc62547b
    idiom: prepnp:pod:acc=uwaga
    headword: brać
    wording: brać coś pod uwagę
    definition: uwzględniać coś przy ocenie lub decyzji
    patterns:
      - slots: np:nom np:acc prepnp:pod:acc=uwaga
        wording: brać coś pod uwagę
        roles: {'np:nom': Initiator, 'np:acc': Theme}
    examples:
      - use: 9757854511840622876-4
    uses:
      - 2319377446478871152-14

  - id: c9c27116
    idiom: np:acc=góra
    headword: brać
    wording: brać górę
    definition: okazywać się silniejszym, zwyciężać
    patterns:
      - slots: np:nom np:acc=góra (prepnp:nad:inst)
        wording: coś bierze górę (nad czymś)
        roles: {'np:nom': Stimulus, 'prepnp:nad:inst': Theme}
    examples:
      - use: 5217813092051098961-9
    uses:
      - 10721609458343470605-10

  - id: cbfa9088
    idiom: prepnp:do:gen=serce
    headword: brać
    wording: brać coś do serca
    definition: mocno się czymś przejmować
    patterns:
      - slots: np:nom np:acc prepnp:do:gen=serce
        wording: brać coś do serca
        roles: {'np:nom': Experiencer, 'np:acc': Stimulus}
    examples:
      - use: 16744287290520474838-9

  - id: ce77b40c
    idiom: prepnp:na:acc=siebie
    headword: brać
    wording: brać coś na siebie
    definition: przyjmować za coś odpowiedzialność
    patterns:
      - slots: np:nom np:acc prepnp:na:acc=siebie
        wording: brać coś na siebie
        roles: {'np:nom': Initiator, 'np:acc': Theme}
    examples:
      - use: 8385301581196500013-10
    rules: ['np:acc=wina']

  - id: m9f91db2a
    idiom: prepnp:w:acc=ręka
    variants: ['prepnp:w:acc=dłoń']
    wording: brać coś w rękę/dłonie
    patterns:
      - slots: np:nom {prepnp:w:acc=ręka | prepnp:w:acc=dłoń} np:acc
        wording: brać coś w rękę/dłonie

  - id: m5f648e78
    idiom: prepnp:w:acc=rachuba
    variants: ['prepnp:w:acc=posiadanie']
    wording: brać kogoś/coś w rachubę/posiadanie
    patterns:
      - slots: np:nom {prepnp:w:acc=rachuba | prepnp:w:acc=posiadanie} np:acc
        wording: brać kogoś/coś w rachubę/posiadanie

  - id: me0cfeae6
    idiom: np:acc=ciężar
    wording: nie brać ciężarów na coś
    patterns:
      - slots: np:acc=ciężar np:nom (prepnp:na:acc)
        wording: nie brać ciężarów (na coś)

  - id: meceb29f9
    idiom: np:acc=odpowiedzialność prepnp:na:acc=siebie
    wording: brać odpowiedzialność na siebie
    patterns:
      - slots: np:acc=odpowiedzialność np:nom prepnp:na:acc=siebie
        wording: brać odpowiedzialność na siebie

  - id: m3edd787b
    idiom: np:acc=troska
    wording: brać troskę
    patterns:
      - slots: np:acc=troska np:nom
        wording: brać troskę

  - id: m715f0c41
    idiom: prepnp:za:acc=kapelusz
    wording: brać za kapelusz
    patterns:
      - slots: np:nom prepnp:za:acc=kapelusz
        wording: brać za kapelusz

  - id: mff45c181
    idiom: prepnp:za:acc=zły
    wording: brać komuś/czemuś kogoś za złe
    patterns:
      - slots: np:nom prepnp:za:acc=zły np:dat np:acc
        wording: brać komuś/czemuś kogoś za złe

  - id: m8db65738
    idiom: np:acc=odpowiedzialność
    wording: brać odpowiedzialność
    patterns:
      - slots: np:acc=odpowiedzialność np:nom
        wording: brać odpowiedzialność

  - id: ma1d38fa5
    idiom: np:acc=swoboda
    wording: brać sobie swobodę
    patterns:
      - slots: np:acc=swoboda np:nom np:dat
        wording: brać sobie swobodę
