"""Lists the abbreviations after which a full stop need not end a sentence."""

import re
from functools import lru_cache

_PLAIN_TOO = """
    ark art col fig figs ill la mar mass miss no ore pa pop prop sat sec spec sun tab wash wed
"""
PLAIN_TOO = frozenset(_PLAIN_TOO.split())
"""Abbreviations that are also plain words. In lower case before a capital, they count as words."""

_LISTED = """
    adm amb asst atty brig capt cmdr comdr cpl dep det dr drs esq fr gen gov govs hon insp jr lieut
    lt maj messrs mlle mme mr mrs ms msgr pres prof profs pvt rep reps rev sen sens sgt spc sr supt
    jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri
    ala alta ariz calif colo conn del fla ga ind kan kans ky md mich minn mo mont neb nev okla ont
    oreg penn que sask tenn tex va vt wis wisc wyo
    assn assoc ave blvd bldg bros cie co corp cos dept dist div hosp hwy inc inst intl ltd mfg mt
    natl rd rte st ste univ
    abbr acad admin al app approx appx ca cf ch chap cir cong const ed eds eg eq eqn eqs esp est etc
    ext ft ibid ie incl lb lbs misc nos oz para pp proc ref refs reg regs resp sci seq soc stat subd
    subsec supp suppl tel var ver viz vol vols vs
"""
LISTED = frozenset(_LISTED.split()) | PLAIN_TOO
_NO_WORD = re.compile(r".|.*\..*|[^aeiouy]{2,5}")


@lru_cache(maxsize=1 << 15)
def is_abbreviation(token: str) -> bool:
    """Return whether a lower-case token, without its last stop, is listed or cannot be a word."""
    return token in LISTED or bool(_NO_WORD.fullmatch(token))
