"""Turns a clause's raw phrases into arguments: parts what a dropped particle has glued, takes
out times and quantities, and joins coordinations into lists."""

from itertools import pairwise

from hangyeol.tools.frames import Frame
from hangyeol.tools.korean import measures, nouns, numerals
from hangyeol.tools.korean.closed import NOMINAL, PREDICATIVE, group
from hangyeol.tools.korean.phrases import OBJECT_CASES, Phrase
from hangyeol.tools.korean.sentence import Reading
from hangyeol.tools.parse import corrections, kinds, timing

_OBLIQUE = frozenset({"by", "at", "to", "basis", "using", "with", "source", "manner"})
_GENERIC = group("generic_head")
_APPOSITION = group("apposition")
_DECADES = frozenset(map(str, range(10, 100, 10)))


class Shaper:
    def __init__(
        self, reading: Reading, frame: Frame | None, has_input: bool, on_table: bool
    ) -> None:
        """`has_input` is whether an earlier action could supply an object that was left out, and
        `on_table` whether the clause works on a table."""
        self.reading, self.words = reading, reading.words
        self.frame, self.has_input = frame, has_input
        self.traits = frame.traits if frame else frozenset({"outside"})
        self.on_table = on_table or "rows" in self.traits
        self.picks_rows = "rows" in self.traits or (on_table and "queries" in self.traits)
        self.replaced: list[Phrase] = []

    def shape(self, raw: list[Phrase]) -> list[Phrase]:
        phrases: list[Phrase] = []
        for phrase in raw:
            for part in self._take_measures(phrase, phrases[-1] if phrases else None):
                if part.case == "time" and phrases and phrases[-1].case == "time":
                    if phrases[-1].joint not in ("instead", "no"):
                        part = part._replace(first=phrases.pop().first)
                phrases.append(part)
        phrases = self._part_objects(phrases)
        phrases, self.replaced = corrections.apply(phrases, self.reading, self.on_table)
        return self._coordinate(phrases)

    def _take_measures(self, phrase: Phrase, before: Phrase | None) -> list[Phrase]:
        needed = self.frame is not None and "시간" in self.frame.required
        timed = timing.take_time(phrase, self.reading, "outside" in self.traits, needed)
        is_period = "rows" in self.traits or kinds.is_bound(phrase, self.reading)
        if self.picks_rows and is_period and not self._is_later(timed):
            timed = [phrase]  # 3월까지만 골라줘 describes the rows
        if timed == [phrase] and phrase.case in ("until", "since") and self._is_extent(phrase):
            return [phrase._replace(case="object")]
        if self.picks_rows and self._compares(phrase):
            return timed
        if phrase.opens_list or (before and before.opens_list and self._is_counted(before)):
            return timed  # 논문 3편과 기사 2개: each count stays with its noun
        return [part for each in timed for part in measures.take_quantity(each, self.words)]

    def _is_extent(self, phrase: Phrase) -> bool:
        """3쪽까지, and of rows 3월까지, say which part. 5편까지 says how many."""
        counter = self.words[phrase.head].lemma
        is_date = self.picks_rows and numerals.counter_kind(counter) == "time"
        return kinds.is_bound(phrase, self.reading) and (
            is_date or counter in group("place_in_text")
        )

    def _compares(self, phrase: Phrase) -> bool:
        """Of rows, 30대 and 5개 이하 say what a cell holds, and not how many to take."""
        words = self.words[phrase.first : phrase.head + 1]
        if words[-1].lemma in group("comparison"):
            return True
        return any(
            number.lemma in _DECADES and counter.lemma in group("decade")
            for number, counter in pairwise(words)
        ) and words[0].lemma not in group("top")

    def _is_counted(self, phrase: Phrase) -> bool:
        return measures.take_quantity(phrase._replace(case=""), self.words)[-1].case == "quantity"

    def _is_later(self, phrases: list[Phrase]) -> bool:
        times = [phrase for phrase in phrases if phrase.case == "time"]
        return any("future_time" in kinds.of_word(self.words[time.first]) for time in times)

    def _part_objects(self, phrases: list[Phrase]) -> list[Phrase]:
        objects = sum(p.case in OBJECT_CASES | {"quote"} and not p.joint for p in phrases)
        has_object = objects > 0
        parted: list[Phrase] = []
        for phrase in reversed(phrases):
            case = phrase.case
            if not case and phrase.joint == "comma" and self._is_gapped_goal(phrase, parted):
                phrase = phrase._replace(case="by")
            if (
                parted
                and (phrase.joint or case == "with")
                and kinds.are_akin(phrase, parted[-1], self.reading)
            ):
                case = parted[-1].case if case in ("", "with") else case
            cut = self._cut(phrase, case, has_object)
            if cut is None:
                is_goal = not phrase.case and phrase.first == phrase.head and self._implied(phrase)
                has_other = self.has_input or objects > 1
                parted.append(phrase._replace(case="by") if is_goal and has_other else phrase)
            else:
                tail = phrase._replace(first=cut + 1, case=phrase.case or self._implied(phrase))
                parted += [*self._without_time(tail)[::-1], Phrase(phrase.first, cut, cut, "")]
        return self._with_channel(parted[::-1])

    def _without_time(self, tail: Phrase) -> list[Phrase]:
        """a.txt 오늘 민수한테: a time between the object and its goal is the action's."""
        opening = kinds.of_word(self.words[tail.first])
        if tail.case != "to" or opening.isdisjoint(("future_time", "clock_time")):
            return [tail]
        parts = timing.take_leading_time(tail, self.reading)
        name = self.words[parts[-1].first].lemma  # 주말 근무자 is one person
        return parts if nouns.is_given_name(name) or nouns.is_surname(name) else [tail]

    def _with_channel(self, phrases: list[Phrase]) -> list[Phrase]:
        """보고서 김 팀장한테 메일 보내줘: after another object, 메일 says how."""
        if len(phrases) < 2 or not (self.frame and self.frame.allows("방법")):
            return phrases
        *rest, last = phrases
        is_channel = "channel" in kinds.of(last, self.reading) and last.first == last.head
        has_other = any(p.case in OBJECT_CASES and not p.joint for p in rest)
        if is_channel and not last.case and has_other and "outside" in self.traits:
            return [*rest, last._replace(case="by")]
        return phrases

    def _is_gapped_goal(self, phrase: Phrase, later: list[Phrase]) -> bool:
        """a는 영어, b는 일본어로: the first goal borrows the second's particle."""
        gapped = len(later) > 1 and later[-1].case == "topic" and later[-2].case == "by"
        return gapped and kinds.are_akin(phrase, later[-2], self.reading)

    def _implied(self, phrase: Phrase) -> str:
        if not self._is_bare_goal(phrase) or phrase.joint:
            return ""
        return "at" if self.words[phrase.head].lemma in group("audience") else "by"

    def _is_file_then_goal(self, phrase: Phrase) -> bool:
        """a.txt backup 폴더 저장해줘, a.txt 메일 보내줘."""
        if not (self.frame and self.frame.allows("도착점")) or phrase.first == phrase.head:
            return False
        words = self.words[phrase.first : phrase.head + 1]
        if not kinds.is_file_name(words[0]) or any(w.particles or w.use for w in words):
            return False
        found = kinds.of_word(words[-1])
        if "stores" in self.traits:
            return "store" in found and "data" not in found
        return len(words) == 2 and ("channel" in found or words[-1].lemma in group("audience"))

    def _is_bare_goal(self, phrase: Phrase) -> bool:
        """보고서 영어 번역: the last noun is what the frame needs, with its -로 dropped."""
        found, required = kinds.of(phrase, self.reading), self.frame.required if self.frame else ()
        if self._is_file_then_goal(phrase):
            return True
        needs = {"language": "결과상태", "format": "출력형식", "order": "기준치"}
        if found == {"format"} and self.frame and self.frame.allows("출력형식"):
            return self.words[phrase.head].lemma not in _GENERIC | group("also_a_thing")
        return any(kind in found and role in required for kind, role in needs.items())

    def _cut(self, phrase: Phrase, case: str, has_object: bool) -> int | None:
        """The last word of an object that stands, with no particle, at the front of the phrase."""
        if case == "" and self._is_bare_goal(phrase):
            case, has_object = "by", False
        if case == "from" and not has_object and phrase.first < phrase.head:
            return self._cut_before_file(phrase)
        if case not in _OBLIQUE or phrase.first == phrase.head:
            return None
        cuts = [at for at in range(phrase.first, phrase.head) if self._can_end_object(at)]
        if named := [at for at in cuts if self._ends_name(at)]:
            if case == "to" and not self._is_named(phrase.head):  # a.txt 이전 버전 김 팀장한테
                return max([named[0], *(at for at in cuts if self._is_part(at))])
            return named[-1] if self._is_named(phrase.head) else named[0]
        if has_object or case == "with":
            named = [at for at in cuts if case == "to" and self._precedes_name(at)]
            return named[-1] if named else None
        tail = self._tail(phrase, case)
        cuts = [at for at in cuts if at < tail]
        wholes = [at for at in cuts if kinds.is_whole(kinds.of_word(self.words[at]))]
        if "order" in kinds.of(phrase, self.reading) and self.has_input:
            wholes = [at for at in wholes if "reference" in kinds.of_word(self.words[at])]
        short = case in ("by", "using") and kinds.of(phrase, self.reading) & kinds.SHORT
        lists_fields = cuts and not kinds.of_word(self.words[cuts[-1]]).isdisjoint(
            ("abstract", "time", "statistic")
        )  # 날짜 금액 엑셀로
        is_format = "format" in kinds.of(phrase, self.reading)
        if self._is_named(phrase.head) or (
            short and (wholes or not self.has_input or (is_format and lists_fields))
        ):
            return cuts[-1] if cuts else None
        if wholes:
            is_counted = self.words[wholes[-1] + 1].kind == "number" and wholes[-1] + 2 in cuts
            return wholes[-1] + 2 * is_counted  # 보고서 2부 김 팀장한테
        # In 수학 점수 낮은 순, only a noun that is known to be data can be told from the key.
        guesses = case in ("at", "to", "by") and "order" not in kinds.of(phrase, self.reading)
        return cuts[-1] if cuts and guesses and not self.has_input else None

    def _cut_before_file(self, phrase: Phrase) -> int | None:
        """금액 합계 a.csv에서 구해줘: what is wanted stands before its source."""
        at = phrase.head - 1
        if self.words[phrase.head].kind != "literal" or not self._can_end_object(at):
            return None
        is_part = not kinds.of_word(self.words[at]).isdisjoint(("row", "column", "statistic"))
        wants_both = self.frame is not None and "출발점" in self.frame.required
        return at if is_part or wants_both else None

    def _can_end_object(self, at: int) -> bool:
        word, following = self.words[at], self.words[at + 1]
        if word.kind not in NOMINAL or word.particles or following.kind in ("copula", "mark"):
            return False
        counts = word.kind == "number" and following.start == word.end
        return not counts and not (word.kind == "number" and not word.lemma[0].isdigit())

    def _is_part(self, at: int) -> bool:
        """Whether the word still speaks of the file before it: a.txt 요약한 거 민수한테."""
        lemma = self.words[at].lemma
        is_version = lemma.endswith(tuple(group("version")))
        return is_version or lemma in group("thing") or self._precedes_name(at)

    def _precedes_name(self, at: int) -> bool:
        """보고서 김 팀장 is a document and a person, where 보고서 담당자 is one person."""
        if "information" not in kinds.of_word(self.words[at]):
            return False
        if nouns.is_given_name(self.words[at + 1].lemma):
            return True
        titled = at + 2 < len(self.words) and "person" in kinds.of_word(self.words[at + 2])
        return titled and nouns.is_surname(self.words[at + 1].lemma)

    def _is_named(self, at: int) -> bool:
        return self.words[at].kind in ("literal", "quote")

    def _ends_name(self, at: int) -> bool:
        if self._is_named(at):
            return self.words[at + 1].lemma not in _APPOSITION
        return at > 0 and self._is_named(at - 1) and self.words[at].lemma in _APPOSITION

    def _tail(self, phrase: Phrase, case: str) -> int:
        """The first word of the shortest stretch that can play the phrase's role."""
        words, at = self.words, phrase.head
        found = kinds.of(phrase, self.reading)
        generic = words[at].lemma in _GENERIC or words[at].kind == "number"
        at -= 1 if generic else 0
        while at > phrase.first and self._leans_on(at - 1, found):
            at -= 1
        if "order" in found and words[at].kind in PREDICATIVE:
            at -= 1  # 금액 높은 순
        return at

    def _leans_on(self, at: int, found: frozenset[str]) -> bool:
        word = self.words[at]
        if word.kind in PREDICATIVE or word.kind == "determiner" or word.particles:
            return True
        if self.words[at + 1].lemma in group("needs_complement") or word.lemma in group("variety"):
            return True
        mine = kinds.of_word(word)
        if "order" in found:
            keyed = self.words[at + 1].lemma in group("direction") or word.lemma in group("key")
            keyed = keyed or self.words[at + 1].lemma in group("key")
            return keyed and mine.isdisjoint(("data", "file", "reference"))
        if "human" in found:
            return "human" in mine or (not mine and self._may_be_name(at))
        return bool(mine & found & {"language", "tone", "latin", "instrument"})

    def _may_be_name(self, at: int) -> bool:
        """A surname or a full name, before a title."""
        name, title = self.words[at].lemma, self.words[at + 1].lemma
        fits = len(name) in (1, 3) and nouns.is_surname(name[0])
        return fits and title not in group("speaker") and not nouns.is_surname(title)

    def _coordinate(self, phrases: list[Phrase]) -> list[Phrase]:
        joined: list[Phrase] = []
        for index in range(len(phrases) - 1, -1, -1):
            phrase = phrases[index]
            if joined and self._sums_up(joined[-1]) and self._ends_list(phrases, index):
                self.replaced.append(joined[-1])
                joined[-1] = phrase._replace(case=phrase.case if phrase.case != "with" else "")
            elif joined and (phrase.joint == "or" or phrase.case == "either"):
                joined[-1] = joined[-1]._replace(first=phrase.first, joint="choice", members=())
            elif joined and self._lists_with(phrase, joined[-1]):
                following = joined[-1]
                members = (phrase, *(following.members or (following,)))
                joined[-1] = following._replace(first=phrase.first, members=members)
            else:
                joined.append(phrase)
        return joined[::-1]

    def _sums_up(self, phrase: Phrase) -> bool:
        """둘 다, after the two have been named."""
        lemma = self.words[phrase.first].lemma
        return phrase.first == phrase.head and lemma in group("how_many")

    def _ends_list(self, phrases: list[Phrase], index: int) -> bool:
        before = phrases[index - 1]
        return index > 0 and (before.case == "with" or before.joint in ("comma", "and"))

    def _lists_with(self, phrase: Phrase, following: Phrase) -> bool:
        first = following.members[0] if following.members else following
        if following.case == "except":
            return phrase.opens_list
        if following.case in ("time", "manner", "quantity"):
            return phrase.case == following.case == "manner" and phrase.joint != ""
        akin = kinds.are_akin(phrase, first, self.reading)
        plain = following.case in OBJECT_CASES or following.case in ("about", "subject", "from")
        if phrase.case == "with":
            apart = self.frame is None or self.frame.allows("동반주")
            if apart and "human" in kinds.of(phrase, self.reading):
                return akin
            if following.case == "to" and "information" in kinds.of(phrase, self.reading):
                return akin  # 원본이랑 같이 민수한테
            return akin or plain or following.case == "with" or not apart
        if phrase.joint == "and" and not group("not_only").isdisjoint(
            self.words[phrase.head].particles
        ):
            return akin or plain or phrase.case in ("", following.case)
        if phrase.joint == "and" and phrase.case in ("", following.case):
            return True
        if phrase.case == "" and phrase.joint == "comma":
            return akin or plain or following.case in ("with", "basis")
        if phrase.case == following.case and akin and phrase.case not in ("object", "topic"):
            return phrase.case != "" or (self._is_named(phrase.head) and self._is_named(first.head))
        if not phrase.case and following.case == "object" and akin:  # a.md b.md를
            return all(kinds.is_file_name(self.words[each.head]) for each in (phrase, first))
        added = group("too")
        return (
            not added.isdisjoint(self.words[phrase.head].particles)
            and not added.isdisjoint(self.words[first.head].particles)
            and phrase.case == following.case
        )


def gapped(phrases: list[Phrase]) -> list[list[Phrase]]:
    """The arguments of each action that shares one verb: a는 영어로, b는 일본어로."""
    cases = ["object" if phrase.case in OBJECT_CASES else phrase.case for phrase in phrases]
    cases = ["to" if case == "at" else case for case in cases]
    for start, case in enumerate(cases[:8]):
        if case not in cases[start + 2 :]:
            continue
        size = cases.index(case, start + 2) - start
        count = 1
        while (
            cases[start + count * size : start + (count + 1) * size] == cases[start : start + size]
        ):
            count += 1
        if count > 1 and len(set(cases[start : start + size])) > 1:
            end = start + count * size
            return [
                [*phrases[:start], *phrases[at : at + size], *phrases[end:]]
                for at in range(start, end, size)
            ]
    return [phrases]
