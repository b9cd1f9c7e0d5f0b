"""The several codes that name one language."""

from valgraph.model.loading.settings import parse_language

# The two-letter code of ISO 639-1, and those of ISO 639-2 for the same language.
_LONG_CODES = """
    af:afr ar:ara be:bel bg:bul ca:cat cs:ces,cze cu:chu cy:cym,wel da:dan de:deu,ger el:ell,gre
    en:eng es:spa et:est eu:eus,baq fa:fas,per fi:fin fo:fao fr:fra,fre ga:gle gd:gla gl:glg he:heb
    hi:hin hr:hrv hu:hun hy:hye,arm id:ind is:isl,ice it:ita ja:jpn ka:kat,geo kk:kaz ko:kor ky:kir
    la:lat lt:lit lv:lav mk:mkd,mac ml:mal mr:mar mt:mlt nb:nob nl:nld,dut nn:nno no:nor pl:pol
    pt:por ro:ron,rum ru:rus sa:san sk:slk,slo sl:slv sq:sqi,alb sr:srp sv:swe ta:tam te:tel th:tha
    tr:tur tt:tat ug:uig uk:ukr ur:urd uz:uzb vi:vie zh:zho,chi
"""
_SHORT = {long: entry[:2] for entry in _LONG_CODES.split() for long in entry[3:].split(",")}
# Languages with their home countries, where the two codes differ. Like `pl-PL`, each of these
# names the language itself, and not a variant.
_HOMES = {
    *("be-by", "cs-cz", "da-dk", "el-gr", "et-ee", "he-il", "hi-in", "ja-jp", "ko-kr", "nb-no"),
    *("sl-si", "sr-rs", "sv-se", "uk-ua", "vi-vn"),
}


def usual_code(text: str) -> str:
    """Return Universal Dependencies' code for a language, given any of its usual codes.

    A variant such as `pt-BR` keeps its ending, but the code of the language's home country goes.

    >>> [usual_code(text) for text in ("pl_PL", "pol", "cs-CZ", "pol-old", "pt-BR")]
    ['pl', 'pl', 'cs', 'pl-old', 'pt-br']
    """
    language, _, variant = parse_language(text).partition("-")
    language = _SHORT.get(language, language)
    code = f"{language}-{variant}"
    return language if variant in ("", language) or code in _HOMES else code
