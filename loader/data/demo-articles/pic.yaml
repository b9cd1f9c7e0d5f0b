verb: pić
lang: pl
spread: true
meanings:
  - id: caec713a
    name: spożywać płyn
    definition: nabierać płyn do ust i go połykać
    patterns:
      - slots: np:nom np:acc (prepnp:z:gen)
        wording: pić coś (z czegoś)
        roles: {'np:nom': Initiator, 'np:acc': Theme, 'prepnp:z:gen': Location}
    examples:
      - use: 13211105914513808335-7
      - use: 7555334284155026561-4
    rules: ['np:acc=wino', 'np:acc=kawa', 'np:acc=piwo', 'np:acc=herbata',
      'np:acc=mleko', 'np:acc=woda', 'prepnp:z:gen=miska', 'prepnp:z:gen=strumień',
      'np:nom=kot', 'np:nom=koń', '*']
    uses:
      - 1755899946493647017-9
      - 1996266557493479702-8
      - 16307960284322846243-8
      - 16612872991237330342-13
      - 7287385725123100539-6

  - id: c47b9f09
    name: nadużywać alkoholu
    definition: nałogowo spożywać alkohol
    patterns:
      - slots: np:nom
        wording: pić
        roles: {'np:nom': Initiator}
    examples:
      - use: 16336829696177714937-6
    rules: ['prepnp:od:gen=śmierć']

  - id: cd009c2e
    idiom: np:acc=zdrowie
    wording: pić czyjeś zdrowie
    definition: spełniać toast na czyjąś cześć
    patterns:
      - slots: np:nom np:acc=zdrowie np:gen
        wording: pić zdrowie kogoś
        roles: {'np:nom': Initiator, 'np:gen': Recipient}
    examples:
      - use: 12132644933904745525-10

  - id: ma6432eef
    idiom: prepnp:za:acc=zdrowie
    wording: pić za zdrowie
    patterns:
      - slots: np:nom prepnp:za:acc=zdrowie
        wording: pić za zdrowie

  - id: m2d054979
    idiom: prepnp:na:acc=umór
    wording: pić na umór
    patterns:
      - slots: np:nom prepnp:na:acc=umór
        wording: pić na umór
