"""Tells whether two English words are opposites, and finds the base forms of irregular verbs."""

from itertools import product

from corpusdb.text.porter import stem

_IRREGULAR = """
    arise arose arisen, bear bore borne, beat beaten, become became, begin began begun,
    bite bit bitten, blow blew blown, break broke broken, bring brought, build built, buy bought,
    catch caught, choose chose chosen, come came, deal dealt, die died dies dying, dig dug,
    draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen,
    feed fed, feel felt, fight fought, find found, flee fled, fly flew flown, forbid forbade
    forbidden, forget forgot forgotten, freeze froze frozen, get got gotten, give gave given,
    go went gone goes, grow grew grown, hang hung, hear heard, hide hid hidden, hold held,
    keep kept, know knew known, lay laid, lead led, leave left, lend lent, lose lost, make made,
    mean meant, meet met, overthrow overthrew overthrown, pay paid, ride rode ridden,
    ring rang rung, rise rose risen, run ran, see saw seen, seek sought, sell sold, send sent,
    shake shook shaken, shoot shot, show shown, shrink shrank shrunk, sing sang sung,
    sink sank sunk, sit sat, sleep slept, speak spoke spoken, spend spent, stand stood,
    steal stole stolen, strike struck, swear swore sworn, sweep swept, swim swam swum,
    take took taken, teach taught, tear tore torn, tell told, think thought, throw threw thrown,
    undergo underwent undergone, understand understood, uphold upheld, wake woke woken,
    wear wore worn, win won, withdraw withdrew withdrawn, write wrote written
"""
_OPPOSITES = """
    rise increase grow climb raise soar surge gain / fall decrease drop decline shrink reduce
    lower plunge cut, win / lose, victory / defeat loss, profit / loss, buy / sell,
    accept approve uphold / reject refuse veto overturn, allow permit legalize / ban forbid
    prohibit, support favor favour / oppose, admit confirm / deny, succeed pass / fail,
    success / failure, guilty / innocent, convict / acquit, survive alive / die dead kill drown
    perish, rescue save / drown, open reopen / close shut, start begin / end stop,
    hire / dismiss, arrive / depart, import / export, improve / worsen, strengthen / weaken,
    praise / criticize criticise condemn, love / hate, include / exclude, better best / worse
    worst, higher highest / lower lowest, larger largest bigger biggest / smaller smallest,
    oldest older / youngest younger, majority / minority, safe / dangerous, true / false,
    positive / negative, north northern / south southern, east eastern / west western,
    legal / illegal, possible / impossible, regular / irregular, effective / ineffective,
    correct / incorrect, adequate / inadequate, valid / invalid, accurate / inaccurate
"""
_DENYING_PREFIXES = ("un", "dis", "non")
# Shorter words begin that way by chance: "unit", "dismay".
_SHORTEST_DENIED = 4

_BASE = {form: forms[0] for forms in map(str.split, _IRREGULAR.split(",")) for form in forms}


def root(word: str) -> str:
    """Return the stem of a folded word, which is the same for "sink" and "sank"."""
    return stem(_BASE.get(word, word))


_PAIRS = {
    frozenset(map(root, pair))
    for sides in _OPPOSITES.split(",")
    for pair in product(*map(str.split, sides.split("/")))
}


def are_opposites(one: str, other: str) -> bool:
    """Return whether two roots say the opposite, such as those of "rise" and "fall"."""
    if frozenset((one, other)) in _PAIRS:
        return True
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    prefixes = _DENYING_PREFIXES if len(short) >= _SHORTEST_DENIED else ()
    return any(long in (p + short, stem(p + short)) for p in prefixes if long.startswith(p))
