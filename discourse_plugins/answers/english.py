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

SUBJECT_FORMS = {
    form: forms.split()[0]
    for forms in (
        *("I me my mine myself", "we us our ours ourselves", "you your yours yourself yourselves"),
        *("he him his himself", "she her hers herself", "it its itself"),
        "they them their theirs themselves",
    )
    for form in forms.lower().split()
}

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

# These lists tell which pronouns a noun agrees with.
GENDERS = dict.fromkeys(
    _words(
        "mr sir lord man boy guy gentleman father dad papa son brother husband uncle nephew "
        "grandfather grandpa grandson boyfriend king prince duke emperor monk"
    ),
    "he",
) | dict.fromkeys(
    _words(
        "mrs ms miss madam lady woman girl mother mom mum mama mamma daughter sister wife aunt "
        "niece grandmother grandma granddaughter girlfriend queen princess duchess widow nun"
    ),
    "she",
)
PLURALS = NUMBERS | _words("people men women children police cattle feet teeth mice geese both")
UNCERTAIN_NUMBER = _words(
    "one data media bacteria criteria phenomena fungi species series news means sheep fish deer "
    "aircraft offspring lot number couple few many some most all half majority rest percent "
    "pair set bunch dozen variety range kind sort type plenty"
)
# Nouns for people, and for what is spoken of as one, whose endings do not show it.
BEINGS = _words(
    "person child baby babe kid youth teen adult friend cousin spouse bride groom fellow chap lad "
    "colleague boss chief head judge nurse cook chef clerk maid coach pilot poet priest bishop "
    "pope rabbi imam saint god monarch hero heroine victim witness suspect accused thief spy "
    "guard guest host guide aide ally enemy deputy attorney counsel colonel surgeon pupil "
    "athlete champion expert analyst diplomat democrat immigrant neighbour orphan slave knight "
    "creature figure character subject male female twin model journalist celebrity plaintiff "
    "dog cat horse cow bird lion wolf fox puppy mare ship boat citizen"
)
GROUPS = _words(
    "team family company firm business agency government administration committee council board "
    "court jury panel group crowd audience staff crew band club party army force military class "
    "community public population school university church bank union organization organisation "
    "institution corporation startup country nation state city tribe society generation industry"
)

IRREGULAR_PARTICIPLES = _words(
    "been had got gone done made said told come become left lost won found put set kept held paid "
    "sent spent built bought brought thought caught taught met run read heard felt known shown "
    "grown thrown begun sold led meant"
)

VERBS_WITHOUT_NUMBER = _words(
    "will would shall should can could may might must did had got went came made said told took "
    "gave saw knew left lost won found kept held paid sent spent built bought brought thought "
    "met ran heard felt began sold led wrote chose sat stood fell grew drove ate drank spoke broke "
    "became meant taught caught fought sang slept threw drew flew wore won't can't ll d"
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
