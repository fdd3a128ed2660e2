"""The phrases that patterns call on as `$name`. In `$name(A,B)`, A is `[1]` and B is `[2]`."""

from discourse_plugins.formats.corpora.generated.lexicon import ROLES, listed


def _lines(text: str) -> list[str]:
    return [phrase.strip() for line in text.splitlines() for phrase in line.split(";")]


PHRASES = {
    "role": ROLES,
    # What one person does to another.
    "met": listed("""admired, accused, advised, annoyed, answered, avoided, believed, blamed,
        called, challenged, chased, comforted, congratulated, contacted, criticised, defended,
        described, doubted, embraced, encouraged, envied, examined, feared, filmed, followed,
        forgave, found, greeted, hated, heard, helped, hired, hit, hugged, hurt, ignored,
        impressed, insulted, interrupted, interviewed, invited, joined, kicked, kissed, knew, met,
        missed, needed, noticed, paid, phoned, photographed, protected, pushed, questioned,
        recognised, recommended, remembered, rescued, respected, saw, scolded, stopped, sued,
        supported, surprised, taught, teased, trained, trusted, understood, visited, warned,
        watched, welcomed, woke, spoke to, waited for, looked at, shouted at, wrote to, smiled at,
        listened to, worked for, danced with, agreed with, relied on, voted for, lied to,
        apologised to, ran after, sat beside, laughed at, argued with"""),
    "meets": listed("""adores, admires, annoys, avoids, believes, blames, calls, dislikes, envies,
        fears, follows, hates, helps, ignores, knows, misses, needs, pays, remembers, respects,
        sees, supports, teaches, trusts, understands, visits, wants, watches, works with, talks to,
        lives with, depends on, cares about, worries about, looks after, writes to, thinks of"""),
    "meet": listed("""help, call, visit, trust, forgive, hire, pay, warn, join, follow, meet, teach,
        invite, stop, protect, find, believe, see, ask, tell, wait for, talk to, write to, hear"""),
    "hurt": listed("""blamed, cut, hurt, introduced, defended, taught, described, surprised, washed,
        excused, burned, hated, doubted, calmed, injured, filmed, praised, scolded, prepared,
        talked to, laughed at, looked at, believed in, voted for, was proud of, was angry with"""),
    "gave": listed("""gave, handed, sold, sent, showed, offered, brought, passed, promised, left,
        mailed, loaned, bought"""),
    "said": listed("""said, admitted, explained, claimed, insisted, announced, wrote, added, knew,
        realised, denied, confirmed, hoped, thought, felt, decided, complained"""),
    "spoke": listed("""said, said, said, replied, answered, whispered, shouted, added, muttered,
        explained, admitted, insisted, cried, remarked"""),
    "told": listed("told, said to, whispered to, assured, warned, reminded, wrote to, called to"),
    # What is done with a thing, and what is said of one.
    "got": listed("""bought, found, borrowed, ordered, received, chose, won, inherited, stole,
        fetched, picked up, brought, noticed, rented, wanted, spotted, was given, paid for"""),
    "used": listed("""cleaned, sold, dropped, hid, checked, returned, kept, moved, lost, damaged,
        examined, wrapped, loved, hated, used, needed, took, photographed, insured, measured,
        ruined, admired, looked at, forgot about, got rid of, paid for, took care of"""),
    "state": listed("""old, new, heavy, cheap, expensive, dirty, damaged, beautiful, useless, wet,
        missing, perfect, too big, too small, ugly, rare, dusty, a bargain, in poor shape"""),
    "look": listed("""quiet, crowded, empty, dark, famous, remote, lovely, cold, noisy, busy, huge,
        peaceful, flooded, deserted, hard to find, far away, covered in snow, full of people"""),
    "reached": listed("""reached, left, visited, explored, passed, approached, photographed, saw,
        walked to, drove past, returned to, searched, stopped at, camped near, headed for"""),
    "ran": listed("""bought, built, ran, managed, inherited, rented, renovated, designed, painted,
        closed, leased, restored, expanded, insured, took over, gave up, invested in"""),
    "moved": listed("""escaped, hid, fled, slept, vanished, did not move, came closer, looked ill,
        seemed hungry, made no sound, turned away, was injured, had been fed"""),
    "decided": listed("""raised prices, cut fifty jobs, issued a statement, refused to comment,
        approved the plan, lost money, moved abroad, announced a review, rejected the offer,
        hired more staff, changed the rules, published the figures, denied any wrongdoing"""),
    "mood": listed("""tired, late, hungry, nervous, ill, busy, happy, sorry, ready, worried, bored,
        angry, lost, cold, early, curious, afraid, grateful, confused, upset, wrong, lucky,
        broke"""),
    "own": listed("""hat, glasses, job, notes, umbrella, watch, lunch, homework, passport, shoes,
        scarf, ring, pen, savings, schedule, speech, camera, luggage, plans, address, password"""),
    "kin": listed("""mother, father, sister, brother, son, daughter, uncle, aunt, wife, husband,
        cousin, boss, friend, landlord, parents, partner, grandmother, nephew"""),
    "acted": listed("""sat down, stood up, left early, went home, laughed, sighed, nodded, smiled,
        fell asleep, arrived late, made tea, cooked dinner, locked the door, opened a window,
        took a taxi, caught the train, ordered coffee, paid the bill, read the news, swept the
        floor, washed the dishes, climbed the stairs, missed the bus, signed the form, rang the
        bell, wrote a song, won a medal, gave a talk, moved to Canada, studied law, retired, joined
        the navy, ran a marathon, fixed the roof, fed the hens, watered the roses, turned off the
        radio, set the table, counted the cash, waited in the hall, went for a swim, took a shower,
        chopped some wood, booked a flight, resigned, said nothing, looked around, began to sing,
        came in, knocked twice, poured the wine, baked a pie, drew a chart, checked the mail, grew
        up in Ohio, graduated with honours, worked all night, scored a goal, kept quiet, hurried
        off, mowed the lawn, ate a sandwich, lit a fire, told a joke, answered the question"""),
    "acts": listed("""lives in Leeds, works nights, teaches history, plays tennis, drives a cab,
        speaks Greek, gets up early, hates mornings, collects records, runs every day, eats no
        meat, writes poems, keeps bees, travels a lot, sings in a choir, studies physics, cooks
        well, rarely complains, walks to work, owns two cats, reads all day, coaches a team"""),
    "act": listed("""leave, stay, wait, resign, come along, go home, sit down, try again, pay, rest,
        apologise, cook, drive, sign, hurry, take a break, start over, call back, move out"""),
    "when": listed("""later, then, that evening, on Monday, the next day, after lunch, at noon, last
        year, in the end, soon, meanwhile, yesterday, in March, at last, afterwards, once again"""),
    "how": listed("""again, twice, at once, warmly, at the party, after the meeting, last week,
        for an hour, in public, that night, without a word, on Friday, at school, for years"""),
    "aside": listed("""it was raining, it was getting late, nothing happened, the sun came out, it
        had snowed all week, time passed, there was a long silence, it was almost midnight, the
        lights went out, it was hard to hear anything, nobody else came, it seemed best to wait,
        the wind dropped, it turned out that the shops were shut, it took hours to get there"""),
    "then": ["", "", "", "", "$when ", "$when, "],
    "end": ["", "", "", " $how"],
    "and": listed("and, and, and then, but, and later"),
    "as": listed("because, when, after, before, although, while, as soon as, until, since"),
    "did": _lines("""$acted;$acted;$acted;$acted;$acted;$acted;$acted;was $mood;felt $mood
        <lost|found|forgot|packed|checked|changed|looked for> [1 his] $own;$met [1 his] $kin
        $acted and $acted;<wanted|tried|decided|refused|had> to $act;$hurt [1 himself]
        $said <that |>[1 he] was $mood;$acted $as [1 he] $acted"""),
    "subject": _lines("""[1];[1];[1];[1];[1];[1];[1];[1];[1];[1];[1];[1];[1];[1]
        [1 @, a $role],;[1 @, who $acted],"""),
    "more": _lines("""[1 he] $did(1).;[1 he] $did(1).;$then[1 he] $did(1).
        [1 he] $did(1). $then[1 he] $did(1).;[1 his] $kin $acted.;[1 he] $acted, and [1 he] $acted.
        $as [1 he] $acted, [1 he] $did(1).;<nobody|everyone> $met [1 him]."""),
    # What the first says, to the second if there is one.
    "claims": _lines("""[1 I] $acted;[1 I] $acted;[1 I] am $mood;[1 I]'m $mood;[1 I] was $mood
        [1 I] <will|can't|must|want to|have to|didn't|might> $act;[1 I]'ll $act;[1 my] $kin $acted
        [1 I] <lost|found|need|forgot|brought|have> [1 my] $own;[1 I] think [1 I] should $act
        [1 my] $kin $met [1 me];nobody $met [1 me];[1 I] <blame|hurt|taught|surprised> [1 myself]
        <well|yes|no|okay|sorry|actually>, [1 I] $acted;[1 I] $acted $as [1 I] was $mood"""),
    "says": _lines("""$claims(1);$claims(1);$claims(1);$claims(1);$claims(1);[1 I] $met [2 you]
        [1 I] <will|can|can't|want to|won't> $meet [2 you];[2 you] <should|must|can|could> $act
        [2 you] <look|seem|are|sound> $mood;[2 you] <never |>$met [1 me];[2 your] $kin $met [1 me]
        [1 I] <have|found|like|saw|took> [2 your] $own;[1 I] <know|hope|think|heard> [2 you] $acted
        [2 you] <have|took|found|forgot> [1 my] $own;[2 you] said [2 you] would $act
        [2 @], [1 I] am $mood;[1 I] $acted, [2 @];please $meet [1 me]"""),
    "asks": _lines("""are [2 you] $mood;<can|will|did|could> [2 you] $meet [1 me]
        <can|should|may> [1 I] $meet [2 you];<did|will|can> [2 you] $act;<should|may> [1 I] $act
        have [2 you] seen [1 my] $own;how is [2 your] $kin;why did [2 you] $act, [2 @]
        do [2 you] <think|know> [1 I] $acted;where did [2 you] put [2 your] $own"""),
    "speech": _lines("""$says(1,2).;$says(1,2).;$says(1,2).;$asks(1,2)?;$says(1,2). $says(1,2).
        $claims(1). $asks(1,2)?"""),
    "quoted": _lines("""“$says(1,2),” [1] $spoke.;“$says(1,2),” $spoke [1].
        [1] $spoke, “$speech(1,2)”;“$asks(1,2)?” [1] asked.;“$asks(1,2)?” asked [1].
        “$says(1,2),” [1] $spoke. “$speech(1,2)”;[1] $acted. “$says(1,2),” [1 he] $spoke."""),
    "addressed": _lines("""“$says(1,2),” [1] $told [2].;[1] $told [2], “$speech(1,2)”
        “$asks(1,2)?” [1] asked [2].;[1] asked [2], “$asks(1,2)?”
        [1] <turned to|looked at|smiled at|phoned> [2]. “$says(1,2),” [1 he] $spoke."""),
    "gap": [" ", "\n\n"],
    "turn": ["[1 :]: $speech(1,2)\n"],
    "remark": ["[1 :]: $claims(1).\n", "[1 :]: $claims(1). $claims(1).\n"],
}
