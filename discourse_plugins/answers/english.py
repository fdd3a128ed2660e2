"""The closed classes of English words that naming a chain and replacing a pronoun rely on."""

import re


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# A word keeps its inner hyphens, apostrophes and stops. Any other mark is a token of its own.
TOKEN = re.compile(r"\w+(?:(?:[-'’./&]|(?<=\d)[,:](?=\d))\w+)*|--+|\S")

PERSON_PRONOUNS = _words("he him his she her hers")
PLURAL_PRONOUNS = _words("they them their theirs")
THIRD_PERSON = PERSON_PRONOUNS | PLURAL_PRONOUNS | _words("it its")
FIRST_AND_SECOND_PERSON = _words("i me my mine we us our ours you your yours")
SUBJECT_PRONOUNS = _words("i we you he she it they who")
OBJECT_PRONOUNS = _words("me us you him her it them")
POSSESSIVES = _words("my our your his her hers its their theirs")
PRONOUNS = (
    THIRD_PERSON
    | FIRST_AND_SECOND_PERSON
    | _words("myself ourselves yourself yourselves himself herself itself themselves themself em")
    | _words("one ones other others another here there this that these those what")
)

# A phrase that opens with one of these refers to nobody in particular.
QUANTIFIERS = _words(
    "every each any no either neither none whoever whatever what which whose "
    "everyone everybody everything anyone anybody anything nobody nothing "
    "someone somebody something"
)
DETERMINERS = POSSESSIVES | _words(
    "a an the this that these those some many several few most all both another such "
    "every each any no either neither"
)
RELATIVE_WORDS = _words("who whom whose which that where when whereby wherein why")
PREPOSITIONS = _words(
    "about above across after against along among around as at before behind below beside "
    "between beyond by despite down during for from in including inside into like near of off on "
    "onto out outside over since through throughout to toward towards under until up upon via "
    "with within without"
)
COORDINATORS = _words("and or & nor")
CONJUNCTIONS = COORDINATORS | _words(
    "but so because if unless although though while whether than how what whenever wherever"
)
AUXILIARIES = _words(
    "am is are was were be been being has have had do does did "
    "will would shall should can could may might must"
)
FUNCTION_WORDS = (
    PRONOUNS | QUANTIFIERS | DETERMINERS | RELATIVE_WORDS | PREPOSITIONS | CONJUNCTIONS
) | AUXILIARIES

NUMBERS = _words("two three four five six seven eight nine ten hundreds thousands millions")
TITLES = _words("mr mrs ms miss dr prof sir madam lady lord")
# Words in lower case that a proper name may hold.
NAME_PARTICLES = _words("the of and for de del della der den di du da la le van von bin ibn al")

IRREGULAR_PARTICIPLES = _words(
    "been had got gone done made said told come become left lost won found put set kept held paid "
    "sent spent built bought brought thought caught taught met run read heard felt known shown "
    "grown thrown begun sold led meant"
)

# The remaining lists tell the object "her" from the possessive.
ADVERBS = _words(
    "again ago alone already also always anymore anyway apart aside away better enough ever "
    "forever forward instead just later never not now often once quite soon sometimes still then "
    "today together tomorrow tonight too twice well yesterday yet downstairs upstairs "
    "goodbye goodnight"
)
# Nouns and adjectives that look like adverbs.
NOT_ADVERBS = _words(
    "family belly ally reply supply rally assembly butterfly jelly lily holy only early daily "
    "weekly monthly yearly lovely lonely elderly friendly curly ugly silly lively lowly"
)
# After these verbs, a second object or a complement may follow an object "her".
VERBS_WITH_TWO_OBJECTS = _words(
    "give gives gave given giving offer offers offered lend lends lent hand hands handed "
    "send sends sent show shows showed shown bring brings brought owe owes owed cost costs "
    "wish wishes wished teach teaches taught call calls called make makes made making let lets"
)
VERBS_OF_MOVING = _words(
    "take takes took taken taking drive drives drove driven walk walks walked bring brings "
    "brought send sends sent get gets got call calls called carry carried follow followed "
    "welcome welcomed hold held pay paid want wanted"
)
# Verbs and adjectives that are common straight after an object, and are seldom nouns.
COMPLEMENTS = _words(
    "go come know see get feel think say tell speak sing leave eat sit take make find keep give "
    "understand believe realize realise become seem write learn enter die lose forget remember "
    "choose carry bring put happy angry glad proud alive asleep awake"
)
