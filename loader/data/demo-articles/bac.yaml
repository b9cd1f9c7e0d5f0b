verb: bać
lang: pl
spread: true
meanings:
  - id: cef797c4
    name: czuć strach
    headword: bać się
    definition: odczuwać lęk przed kimś, przed czymś lub przed zrobieniem czegoś
    patterns:
      - slots: np:nom {np:gen | infp} sie
        wording: bać się kogoś / czegoś / coś robić
        roles: {'np:nom': Experiencer, 'np:gen': Stimulus, infp: Stimulus}
    examples:
      - use: 11972859823399625399-8
      - use: 8498756157063638795-7
    rules: ['np:gen=ciemność', 'np:gen=dyrektor', 'np:gen=pies', 'np:gen=burza',
      '*']
    uses:
      - 3163934471560700805-8
      - 13527330391789375458-10
      - 5534877097394210099-10
      - 12548822283242680131-16

  - id: c11da4ef
    name: niepokoić się
    headword: bać się
    definition: martwić się, że może stać się coś złego
    patterns:
      - slots: np:nom {prepnp:o:acc | sentp:że | sentp:żeby} sie
        wording: bać się o kogoś / o coś / że… / żeby nie…
        roles: {'np:nom': Experiencer, 'prepnp:o:acc': Theme, 'sentp:że': Stimulus, 'sentp:żeby': Stimulus}
    examples:
      - use: 10000904805133727797-6
      - use: 8293100949828810498-9
    rules: ['prepnp:o:acc=syn', 'prepnp:o:acc=praca']
    uses:
      - 6434008356602232017-8
      - 15286087429102214176-9
