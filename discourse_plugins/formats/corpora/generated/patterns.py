"""The patterns of the generated texts, by the kind of fault that each teaches a model to avoid.

`<a|b>` is a choice, and `$name` one of the phrases of that name. Square brackets hold a mention:

| Written | Gives |
|---|---|
| `[A]`, `[A 's]` | The name or description of A, and the same with its possessive ending |
| `[A he]`, `[A him]`, `[A his]`, `[A himself]` | The pronoun that agrees with A |
| `[A @]`, `[A :]` | The proper name of A, and the same as the label of a turn |
| `[T the #]`, `[T the ~]` | The noun of T, and a wider word for it |

A, B and C are people of one gender, X and Y of the other, and D and E of either. R has the gender
and surname of A, S the surname alone, and N the first name. T and U are things, V several things,
Z an animal, P and Q places, K and L buildings, O and M organisations, and G a group of people.

As in OntoNotes, a mention includes its possessive ending, apposition and relative clause, and what
follows "is" is no mention.
"""

_BINDING = """
[A] $met [B him]$end.
[A] $meets [B him].
[A] $meets [X him].
$then[A] $met [X him]$end.
[A he] $meets [B him].
[A he] $met [B]$end.
[A] <will|did not|cannot|should|may> $meet [B him].
<did|will|can> [A] $meet [B him]?
[A] <wanted|tried|refused|promised|forgot> to $meet [B him].
[A] $gave [B him] [T].
[A] <is|was> <proud of|afraid of|angry with|kind to|older than|fond of> [B him].
$then$subject(A) $hurt [A himself]$end.
[A] <bought|made|found|ordered> [A himself] <a drink|some soup|a snack>.
[A] $acted. [B] $met [A him]$end.
[A] $acts. [B] $meets [A him].
[A] $acts. [X] $meets [A him].
[A] $acted. $then[B] $hurt [B himself].
$subject(A) $did(A), <and|but|so> [B] $met [A him].
[A] $met [B]. <in return,|in turn,|but|and|later> [B] $met [A him].
[A] $meets [D], <and|but> [D] $meets [A him]<| too>.
[A] $meets [D]. [D] <also |never |still |>$meets [A him].
[A] $met [B] $and $met [B him]$end.
[A] $met [D] $and $gave [D him] [T].
[A] $met [B] $and $hurt [A himself].
[A] $said <that |>[B] <had |>$hurt [B himself].
[A] $said <that |>[B] $met [A him].
[A] <asked|told|begged|wanted|expected> [B] to $meet [A him].
[A] <told|urged|advised> [B] to <defend|introduce|forgive|behave|trust|calm> [B himself].
$as [A] $acted, [B] $met [A him].
$as [A] $met [B], [B] $met [A him].
[A] $met [B] $as [B] $met [A him].
[A 's] <boss|friend|cousin|landlord|partner> $met [A him].
[B [A 's] <friend|cousin|colleague|rival>] $hurt [B himself].
[A] <went to see|came to|called on|walked over to> [B] to $meet [B him].
[G] $met [A]. [A] $met [G him].
[G] <blamed|introduced|defended|enjoyed|taught> [G himself]. [A] $met [G him].
"""

_AGREEMENT = """
[A] $met [X]. [X he] $did(X).
[A] $met [X]. [A he] $did(A).
[A] $met [X] $as [X he] $acted. $then[A he] $met [X him].
[A] $met [X] $as [A he] was $mood. [X he] $met [A him]$end.
[A] and [X] $acted. [X he] $did(X), <and|but|while> [A he] $did(A).
[G [A] and [D]] $acted. [G he] $acted.
[G [A] and [X]] $acted. $then[G he] $acted, and [A he] $met [X him].
[A] $met [G]. [G he] $met [A him]$end.
[G] $met [A] $as [A he] $acted. [G he] $acted.
[A] $gave [B] [T [A his] #]. [B] $met [A him] $and $used [T him].
[A] $gave [X] [T]. [X he] $used [T him] $and $met [A him].
[A] <gave|sent|sold|showed|took> [T [A his] #] to [D]. [D] $used [T him]$end.
[A] <borrowed|took|found|broke> [T [B 's] #]. [B] $met [A him] $and $used [T him].
[A] $got [T] and [V]. [A he] $used [V him] <and|but> $used [T him].
[A] $got [V] for [X]. [X he] $used [V him].
[A] $got [V] and [T]. [T he] was $state, <and|but> [V he] were $state.
[G] $got [T]. [G he] $used [T him]$end.
[A] $met [X] and [B]. [X he] $did(X).
[A] <told|informed|warned> [X] that [X his] $own <had been found|had gone|looked odd>.
[A] <told|informed|warned> [X] that [A his] $kin $acted.
[A] <fed|saw|chased|found|followed> [Z]. [Z he] $moved, <and|so|but> [A he] $acted.
[A] <joined|left|sued|advised|wrote to> [O]. [O he] $decided. [A he] $did(A).
[A] $met [S]. [S he] $did(S). [A he] $did(A).
[A] $acted. [X he] $acted.
[A] $got [T [X his] #]. [T he] was $state.
"""

_NAMES = """
[A @] $acted. [B @] $acted.
[A @] $acts. [R] $acts.
[A] $did(A). $then[R] $did(R).
[A] $acted. [R] $met [B] $and $met [B him].
[A] $met [R]. [R] $met [A him]$end.
[A] $acted. [S] $acted. [S he] $did(S).
[A] $acts. [N] $acts. [N he] $acts.
[A] $acted. $more(A) [R] $acted. $more(R) $then[A] $did(A).
[A] $acted. $more(A) [N] $acted. $more(N)
[A] and [R] <are cousins|work together|are not related|met in Rome>. [A] $acts, and [R] $acts.
[A] $met [N]$end. [A] $did(A). [N] $did(N).
[A] $ran [K]. [S] $met [D] $and $met [D him].
[A @] $met [B @]. [C @] $met [A @]. [B @] $did(B).
[A @] $did(A). [B @] $did(B). [C @] $did(C). $then[A @] $met [C @].
[A @, a $role], $acted. [B @, a $role], $acted. $then[A] $met [B].
[A @] $said <that |>[B @] $acted. [B] $said <that |>[B he] was $mood.
[A 's] $kin $acted. [R 's] $kin $acted. [A] $did(A).
[A @] is a $role. [A he] $acts. [B @] is a $role. [B he] $acts.
[A] $acted, <and|but|while> [R] $acted. [D] $met [R]$end.
[A] $acted. [A] $did(A). [D] $met [A].
"""

_SUBJECTS = """
$subject(A) $acted. $more(A) $subject(B) $acted. $more(B)
$subject(A) $did(A). $more(A) $then[B] $did(B). $more(B)
[A] $acted. $more(A)$gap[B] $acted. $more(B)$gap[C] $acted. $more(C)
[A] $acted. $more(A) [B] $acted. $more(B) $then[A] $acted. $more(A)
[A] $acted. $more(A) [X] $acted. $more(X) [B] $acted. $more(B)
[A] $acts. [A he] $acts. [B] $acts. [B he] <also |>$acts.
[A] $acts, and [A he] $acts. [B] $acts, <and|but> [B he] $acts.
[A] $acted. $then[B] $acted. $more(B)
[A] $acted $as [A he] was $mood. [B] $acted $as [B he] was $mood.
$as [A] $acted, [A he] $did(A). $as [B] $acted, [B he] $did(B).
[A] $got [T]. [A he] $used [T him]. [B] $got [U]. [B he] $used [U him].
[A] $acted. $more(A) $aside. [B] $acted. $more(B)
[A] $said <that |>[A he] $acted. [B] $said <that |>[B he] $acted.
[A] $acted. $more(A) [X] $acted. $then[A he] $did(A).
[A] $acted. $more(A) $more(A) $more(A) [B] <arrived|came in|called|took over>. $more(B)
[O] $decided. [O he] $decided. [M] $decided. [M he] $decided.
[A] $acted. $more(A) $aside. $more(A)
"""

_QUOTATIONS = """
$addressed(A,D)$gap$quoted(D,A)
$addressed(A,D)$gap$quoted(D,A)$gap$quoted(A,D)
$addressed(A,D)$gap$addressed(D,A)
$quoted(A,D)$gap$quoted(D,A)
$quoted(A,D)$gap$quoted(D,A)$gap$quoted(A,D)$gap$quoted(D,A)
[A] $met [D]. $quoted(D,A)$gap$quoted(A,D)
[A] $met [X]. “$says(A,X),” [A he] $spoke.$gap“$says(X,A),” [X he] $spoke.
“$claims(A),” [A] $spoke. “$claims(D),” [D] $spoke.
“$claims(A),” $spoke [A].$gap“$claims(D),” $spoke [D].$gap“$claims(E),” $spoke [E].
[A] $spoke, “$claims(A).” [D] $spoke, “$claims(D).”
[A] $acted. “$claims(A),” [A he] $spoke. “$claims(A).”
[D I] $met [A]. “$claims(A),” [A he] told [D me]. [D I] $acted.
$addressed(A,D)
"""

_UNLIKE_THINGS = """
[A] $got [T]. [U the #] was $state. [A he] $used [T the ~].
[A] $got [T] and [U]. [T the #] was $state, <and|but> [U the #] was $state.
[A] $got [T] and [U]. $then[A he] $used [U the ~].
[A] $used [T the #] $as [A he] $used [U the #].
[G he] $reached [P the #] $as [G he] <saw|heard|spotted|caught|noticed> [Z the #].
[A] <saw|heard|spotted|caught|fed> [Z] near [P the #]. [Z the ~] $moved.
[A] $reached [P]. [Z the #] $moved. [P the #] was $look.
[A] $ran [K]. [P the #] was $look. $then[A] $ran [K the ~].
[A] $ran [K] near [P]. [K the #] was $look. [A he] $reached [P the #].
[A] $ran [K] and [L]. [L the ~] was $look. [K the #] was $look.
[P the #] was $look. [Q the #] was $look.
[K the #] <stood|was|lay> <near|beside|beyond> [P the #]. [T the #] was $state.
[A] $reached [P the #]. $then[A he] $reached [Q the #]. [P the #] <was|had been> $look.
[O] $decided. [M the #] $decided. $then[O the ~] $decided.
[O] $ran [K]. [P the #] was $look. [O the ~] $decided.
[A] <left|put|kept|hid> [T the #] <in|behind|outside> [K the #]. [T the ~] was $state.
[G] $got [V]. [T the #] was $state. [G the #] $used [V the #].
[A] $got [T]. $aside. [A he] $used [T the #].
[A] $used [T [A his] #]. [B] $used [U [B his] #].
<we|they|people> $reached [P the #] and $got [T the #].
[Z the #] $moved. [T the #] was $state. [A] $reached [K the #].
[G we] $reached [K the #], where [G we] $got [T]. [T the ~] was $state.
"""

_TURNS = """
$turn(A,D)$turn(D,A)
$turn(A,D)$turn(D,A)$turn(A,D)
$turn(A,D)$turn(D,A)$turn(A,D)$turn(D,A)
$turn(A,D)$turn(D,A)$turn(A,D)$turn(D,A)$turn(A,D)$turn(D,A)
$remark(A)$remark(D)
$remark(A)$remark(D)$remark(E)$remark(A)
[A :]: [A I] $got [T].\\n[D :]: [D I] $used [T him].\\n
[A :]: have [D you] seen [T [A my] #]?\\n[D :]: [D I] $used [T him].\\n$turn(A,D)
[A :]: [A I] $met [X].\\n[B :]: [X he] $met [B me] too.\\n$turn(A,B)
$turn(A,D)[D :]: [D I] $got [V]. do [A you] want [V him]?\\n$turn(A,D)
"""


def _lines(text: str) -> list[str]:
    return [line.replace("\\n", "\n") for line in text.strip().splitlines()]


PROSE = {
    "binding": _lines(_BINDING),
    "agreement": _lines(_AGREEMENT),
    "names": _lines(_NAMES),
    "subjects": _lines(_SUBJECTS),
    "quotations": _lines(_QUOTATIONS),
    "unlike things": _lines(_UNLIKE_THINGS),
}
TURNS = _lines(_TURNS)
