"""The labels of stat blocks in other languages and games, which become the English ones."""

import unicodedata
from collections.abc import Iterator

from rules.reading.labels import spellings
from rules.reading.tokens import Fate, Token
from rules.text import reading_notes as say
from rules.text.message import Message

# Spanish, Portuguese, Catalan, French and Italian; German; Polish; Swedish, Danish and Norwegian; Russian.
# They are spelt as in labels.py, and without accents.
_WORDS = {
    "ac": "ca (clase|classe)(de|d'|)(armadura|armure|armatura) rk rustungsklasse kp klasapancerza "
    "rustning(s|)klass(e|) кб кд класс(брони|доспеха|защиты)",
    "hd": "dv dg dc dados(de|)(vida|golpe) dausdecop desdevie dadivita tw trefferwurfel kw kosciwytrzymałosci "
    "livsterninger "
    "хд кх (уровень/|)хитдаис(ы|) костихитов",
    "hp": "pv pg pf pc p(u|o)ntosde(vida|golpe) puntsdecop pointsdevie puntiferita tp trefferpunkte pw "
    "хп хиты хитпоинты",
    "att": "atq ataque(s|) atac(s|) attaque(s|) attacchi ang angriff(e|) ataki атаки колвоатак",
    "special": "особые(атаки|защиты) especial",
    "dmg": "dano(s|) dany degats danni schaden obrazenia skada skade урон(/атаки|/атака|)",
    "ml": "moral(e|) мораль",
    "sv": "ts js jp salvacion(es|) tiradasdesalvacion testesderesistencia jetsdesauvegarde tirisalvezza rw "
    "rettungswurfe спасброски",
    "mv": "mov movim(i|)ento moviment mouvement deplacement vd bw bewegung(srate|) ruch движение скорость",
    "xp": "px pe ep опыт",
    "ab": "ba",
    "appearing": "numero(encontrado|deaparicion) anzahl",
    "alignment": "tend(encia|) alinhamento alineamiento alignement allineamento gesinnung мировоззрение",
    "treasure": "teso(u|)ro tresor schatz(typ|)",
    "name": "nombre nome nom imie namn navn имя",
    "class": "clase classe klasse klasa класс",
    "level": "nivel(l|) niveau livello stufe poziom уровень",
    "fighter": "guerrer(o|a|) guerreir(o|a) guerrier(e|o|) kampfer krieger wojownik воин",
    "cleric": "clerig(o|a) clergue clerc chierico kleriker kapłan жрец клирик",
    "mu": "mago maga magicien(ne|) magier маг",
    "thief": "ladron(a|) ladrao lladre voleur voleuse ladro dieb złodziej вор",
    "str": "fue fuerza forca force forza starke сил(а|)",
    "int": "inteligencia intelligenza intelligenz инт(еллект|)",
    "wis": "sab(iduria|edoria|) sag(esse|gezza|) weisheit мдр муд(рость|)",
    "dex": "des(treza|trezza|) dexterite geschicklichkeit лов(кость|)",
    "con": "constitu(cion|icao) costituzione konstitution тел(осложение|)",
    "cha": "car(isma|) charisme хар(изма|)",
}
_ENGLISH = {spelt: english for english, words in _WORDS.items() for spelt in spellings(words)}
_BEGINNINGS = {spelt[:n] for spelt in _ENGLISH for n in range(1, len(spelt) + 1)}
_CLASSES = ("fighter", "cleric", "mu", "thief")
_TELLING = {"ac", "hd", "hp"}


def translate_labels(tokens: list[Token], notes: list[Message]) -> None:
    """One such label alone may be English: `DG` is damage, and `DC 12` a difficulty."""
    said = [token for token in tokens if token.kind != "MARKUP"]
    found = list(_labels(said))
    foreign = {english for english, _, figure in found if figure} & _TELLING
    own = {token.plain for token in said}
    if own & {"hd", "hp"} and not own & {"ac", "aac", "dac"}:
        _armour_as_a_number(said)
    dice_alone = "hd" in foreign and "ml" in own and not own & _TELLING
    if len(foreign) > 1 or dice_alone or ("ac" in foreign and "hd" in own and "ac" not in own):
        first = next(label[0] for english, label, figure in found if figure and english in _TELLING)
        notes += [say.prose_not_read()] * (said[said.index(first) - 1].plain == "(" or said[0].figure)
        for english, label, _ in found:
            label[0].plain, label[0].bold = english, label[-1].bold
            for token in label[1:]:
                token.kind, token.fate = "MARKUP", Fate.MARKUP


def _armour_as_a_number(said: list[Token]) -> None:
    """Where nothing else gives an armour class, `Armor 14` and `Defence: 6` do."""
    for at, token in enumerate(said):
        value = [each for each in said[at + 1 : at + 4] if not each.among(": |")][:1]
        if token.among("armor armour def defense defence") and value and value[0].kind == "NUMBER":
            worn = said[at - 1].kind == "WORD" and not (token.breaks or token.raw[0].isupper())
            token.plain = token.plain if worn or value[0].breaks else "ac"


def _labels(said: list[Token]) -> Iterator[tuple[str, list[Token], bool]]:
    """Each that has a value or follows a number, and whether its value is a figure."""
    at = 0
    while at < len(said):
        spelt, end = "", at
        for stop, token in enumerate(said[at : at + 6], at + 1):
            spelt += _unaccented(token.plain).strip("-")
            if spelt not in _BEGINNINGS or token.kind == "MARK" == said[at].kind:
                break
            end = stop if spelt in _ENGLISH and token.kind == "WORD" else end
        if end > at:
            english = _ENGLISH["".join(_unaccented(token.plain).strip("-") for token in said[at:end])]
            value = [token for token in said[end : end + 3] if not token.among(": | - + .")][:1]
            figure = any(token.kind in ("NUMBER", "FRACTION") for token in value)
            counted = english in ("hp", "hd") and said[at - 1].figure
            set_off = any(t.figure or t.among(": [") or t.wide for t in said[end : end + 1])
            if figure or counted or set_off or english in _CLASSES or said[at].raw.isupper():
                yield english, said[at:end], figure
        at = max(end, at + 1)


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
