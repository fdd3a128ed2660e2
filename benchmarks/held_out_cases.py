"""Plain cases of coreference, with patterns and names that the generated training texts never use.

`[1 ...]` is a mention of entity 1, and nothing else belongs in a chain. A, B and C are people of
one gender, with the pronouns `he`, `him` and `his`. X is of the other, with `she`, `her` and `hers`
(which is the "her" of "her van"). F and G are surnames. Each pattern is filled with both genders.
The labels were written with the patterns, and no annotator has checked them.
"""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Iterator

from discourse_plugins.formats.corpora.generated.lexicon import listed
from discourse_plugins.structures.document import Document

HALVES = "dev", "test"
FILLINGS = 4
# Every second name and pattern is in each half.
MEN = listed("""
    Alan, Angus, Bernard, Boris, Clive, Connor, Dominic, Duncan, Edgar, Felix, Gavin, Gerald, Hugo,
    Jeremy, Julian, Lucas, Malcolm, Marcus, Nigel, Oliver, Rupert, Stuart, Trevor, Vincent
""")
WOMEN = listed("""
    Agnes, Audrey, Beatrice, Bridget, Cecilia, Daphne, Edith, Eleanor, Esther, Florence, Gemma,
    Greta, Harriet, Ingrid, Josephine, Leah, Lydia, Miriam, Naomi, Paula, Phoebe, Sylvia, Ursula,
    Vanessa
""")
SURNAMES = listed("""
    Ashworth, Bergman, Caldwell, Delgado, Ferreira, Holloway, Lindqvist, Maddox, Pritchard, Romano,
    Sinclair, Whitaker
""")

PATTERNS = {
    "Objects and reflexives": [
        "Deep down, {A} resents {him}.",
        "To be honest, {A} pities {him}.",
        "Why would {A} betray {him}?",
        "Apparently {A} outranks {him} now.",
        "[1 {A}] embarrassed [1 {himself}] during the toast.",
        "By accident, [1 {A}] poisoned [1 {himself}].",
        "[1 {A}] idolises [2 {X}]. Sadly, [2 {X}] despises [1 {him}].",
        "[1 {A}] cheated [2 {B}], so [2 {B}] reported [1 {him}] to the police.",
        "[1 {A}] slipped on the ice, and {B} caught [1 {him}] just in time.",
        "[1 {A}] was drowning. Luckily {B} pulled [1 {him}] out.",
        "[1 {A}] suspects that {B} is deceiving [1 {him}].",
        "{A} was amazed at how well [1 {B}] expressed [1 {himself}].",
        "{A} tracked [1 {B}] down and arrested [1 {him}].",
        "{A} spotted [1 {B}] in the queue and waved to [1 {him}].",
    ],
    "Gender and number": [
        "[1 {A}] overtook [2 {X}] on the last lap. [2 {She}] never forgave [1 {him}] for that.",
        "[1 {A}] tutors [2 {X}] on Sundays, and [2 {she}] repays [1 {him}] with cake.",
        "[1 {A}] threw [2 {B}] [3 [1 {his}] towel]. [2 {B}] dropped [3 it], to [1 {his}] dismay.",
        "[1 {A}] made [2 {B}] [3 a scarf]. [2 {B}] adored [3 it] and wrote [1 {him}] a note.",
        "{A} put [1 the shoes] into [2 the oven]. [2 It] was still hot, so [1 they] melted.",
        "{A} spilled [1 the beans] on [2 the rug]. [1 They] rolled right off [2 it].",
        "[1 The nurses] cheered for [2 {A}], and [2 {he}] bowed to [1 them].",
        "[1 {A}] lectured [2 the recruits] until [2 they] begged [1 {him}] for mercy.",
        "[1 {A}] married [2 {X}] in June. [2 {Hers}] uncle paid, and [1 {his}] band played.",
        "[1 {X}] sat opposite [2 {A}]. [2 {His}] soup was cold, and [1 {hers}] toast was burnt.",
        "[1 {A} and {X}] share a flat. [1 Their] rent is due tomorrow.",
        "[1 {A} and {B}] quarrel daily, yet [1 they] remain friends.",
        "[1 {A}] owns [2 a parrot]. [2 It] wakes [1 {him}] every morning.",
        "[1 A wasp] stung [2 {A}], so [2 {he}] swatted [1 it] with a newspaper.",
    ],
    "Different names": [
        "{A} {F} chairs the panel. {B} {F} takes the minutes.",
        "{A} {F} conducts the orchestra. {B} {F} tunes the pianos.",
        "{A} {F} founded the firm. {B} {F} mentored [1 {C}] and promoted [1 {him}] twice.",
        "{A} {F} edits the paper. {B} {F} discovered [1 {C}] and made [1 {him}] famous.",
        "The prize went to {A} {F}, and not to {A} {G}.",
        "Do not confuse {A} {F} with {A} {G}.",
        "[1 {A} {F}] is ninety. [1 {He}] still swims. {B} {F} is only forty.",
        "[1 {A} {F}] died in 1950. [1 {His}] farm is gone. {B} {F} was born in 1972.",
        "[1 {A} {F}] beat [2 {B} {G}] in the final. [2 {G}] wept, and [1 {F}] celebrated.",
        "[1 {A} {F}] succeeded [2 {B} {G}] as treasurer. [2 {G}] was rash; [1 {F}] is careful.",
        "{A} plays the drums, {B} plays the bass, and {C} handles the bookings.",
        "First {A} spoke, then {B} objected, and finally {C} adjourned the meeting.",
        "[1 {A} {F}] and {X} {F} are siblings. Only [1 {A}] can ski.",
        "{A} {F} is taller than [1 {B} {F}], although [1 {B}] is the elder.",
    ],
    "A new subject": [
        "[1 {A}] unlocked the gate. [1 {He}] whistled. [2 {B}] unloaded the hay. [2 {He}] sneezed.",
        "[1 {A}] peeled the onions. [1 {He}] wept. [2 {B}] stirred the stew. [2 {He}] added salt.",
        "[1 {A}] is our goalkeeper. [1 {He}] is tall. [2 {B}] is our striker. [2 {He}] is quick.",
        "[1 {A}] comes from Peru. [1 {He}] is shy. [2 {B}] comes from Chile. [2 {He}] is loud.",
        "{A} had already gone to bed. Around ten [1 {B}] got back. [1 {He}] was soaked.",
        "{A} was away that week. Instead [1 {B}] gave the tour. [1 {He}] enjoyed the change.",
        "[1 {A}] packed [1 {his}] tent. [2 {B}] stayed behind, since [2 {his}] ankle was sore.",
        "[1 {A}] finished [1 {his}] essay. [2 {B}] gave up, because [2 {his}] head was aching.",
        "[1 {A}] dived first. [1 {He}] barely splashed.\n\nNext came [2 {B}]. [2 {He}] slipped.",
        "[1 {A}] bid first. [1 {He}] offered ten pounds.\n\nThen came [2 {B}]. [2 {He}] bid more.",
        "[1 {A}] says [1 {he}] prefers tea. [2 {B}] says [2 {he}] prefers cocoa.",
        "[1 {A}] thinks [1 {he}] will pass. [2 {B}] fears [2 {he}] will fail.",
        "[1 {A}] rowed. [1 {He}] grew weary. [2 {B}] steered. [2 {He}] hummed. [2 {He}] dozed off.",
        "[1 {A}] dug. [1 {He}] got blisters. [2 {B}] sowed. [2 {He}] knelt. [2 {He}] got muddy.",
    ],
    "Speakers": [
        "[1 {A}]: [1 I] burnt [1 my] thumb.\n[2 {X}]: [2 I] have a plaster somewhere.",
        "[1 {A}]: [1 I] sold [1 my] piano.\n[2 {X}]: [2 I] never learnt to play.",
        "[1 {A}]: Shall [1 I] fetch [2 you] a blanket?\n[2 {B}]: No, [2 I] am warm enough.",
        "[1 {A}]: Could [2 you] spare [1 me] a minute?\n[2 {B}]: Sure, [2 I] am free now.",
        "[1 {A}]: [1 I] vote yes.\n[2 {B}]: [2 I] vote no.\n[3 {X}]: Then [3 I] abstain.",
        "[1 {A}]: [1 I] like jazz.\n[2 {X}]: [2 I] like folk.\n[3 {B}]: And [3 I] like opera.",
        '"[1 I] am starving," [1 {A}] groaned. "[2 I] have some biscuits," [2 {X}] offered.',
        '"[1 I] feel dizzy," [1 {A}] gasped. "[2 I] will get some water," [2 {X}] promised.',
        '"[1 I] owe [2 you] an apology," [1 {A}] told [2 {B}]. "[2 I] agree," [2 {B}] snapped.',
        '"[1 I] brought [2 you] a gift," [1 {A}] told [2 {B}]. "[2 I] am touched," [2 {B}] said.',
        '[1 {A}] shrugged and said, "[1 I] give up." [2 {X}] retorted, "Well, [2 I] do not."',
        '[1 {A}] yawned and said, "[1 I] need a nap." [2 {X}] grumbled, "So do [2 I]."',
        '"Are [2 you] following [1 me]?" [1 {A}] demanded.\n\n"[2 I] live here," said [2 {X}].',
        '"Do [2 you] recall [1 me]?" [1 {A}] inquired.\n\n"Of course [2 I] do," said [2 {X}].',
    ],
    "Unlike things": [
        "We were mending the fence when the storm broke.",
        "They were circling the reef when the engine failed.",
        "The hunters were skirting the swamp when the heron took off.",
        "The climbers were descending the ridge when the eagle appeared.",
        "[1 {A}] founded [2 a brewery]. The county was poor. [1 {A}] soon shut [2 the brewery].",
        "[1 {A}] started [2 a nursery]. The region was dry. [1 {A}] later moved [2 the nursery].",
        "{A} adopted [1 a kitten]. The flat was tiny, but [1 the cat] seemed content.",
        "{A} planted [1 an oak]. The soil was thin, but [1 the tree] grew fast.",
        "The kettle is in the cupboard, and the ladder is in the shed.",
        "The bridge spans the gorge, and the tunnel runs under the glacier.",
        "[1 A ferry] hit the pier. The harbour was closed while [1 the vessel] was towed away.",
        "[1 A jet] skidded off the runway. The airport shut until [1 the plane] was removed.",
        "{A} wrote [1 a sonnet] about the moon. The magazine printed [1 the poem].",
        "{A} composed [1 a ballad] about the war. The radio banned [1 the song].",
    ],
}

_FORMS = ("he", "him", "his", "himself"), ("she", "her", "her", "herself")
_EDGE = re.compile(r"\[(\d) |\]")


def cases(half: str) -> Iterator[tuple[str, Document]]:
    """Each case of this `half`, dev or test, with its kind."""
    own = slice(HALVES.index(half), None, 2)
    generator = random.Random(half)
    for kind, patterns in PATTERNS.items():
        for pattern in patterns[own]:
            for filling in range(FILLINGS):
                first, other = filling % 2, 1 - filling % 2
                names = generator.sample((MEN, WOMEN)[first][own], 3)
                names.append(generator.choice((MEN, WOMEN)[other][own]))
                names += generator.sample(SURNAMES[own], 2)
                words = dict(zip(("he", "him", "his", "himself"), _FORMS[first], strict=True))
                words |= dict(zip(("she", "her", "hers"), _FORMS[other], strict=False))
                words |= {slot.title(): word.title() for slot, word in words.items()}
                yield (
                    kind,
                    _document(pattern.format(**words, **dict(zip("ABCXFG", names, strict=True)))),
                )


def _document(marked: str) -> Document:
    clusters, opened = defaultdict(list), []
    for edge in _EDGE.finditer(marked):
        place = len(_EDGE.sub("", marked[: edge.start()]))
        if edge[1]:
            opened.append((edge[1], place))
        else:
            entity, start = opened.pop()
            clusters[entity].append((start, place))
    return Document(_EDGE.sub("", marked), clusters=list(map(sorted, clusters.values())))
