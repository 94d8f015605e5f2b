"""The words of a request that point at something: 그거, 아까 그 메일, 첨부한 표, 두 번째 거."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from hangyeol.tools.clarify.utterance import Utterance
from hangyeol.tools.clarify.vocabulary import PLURAL, entry, is_in, is_information, kind_of, listed
from hangyeol.tools.korean import numerals
from hangyeol.tools.korean.closed import NOMINAL, PREDICATIVE, case_of, group
from hangyeol.tools.korean.nouns import is_surname
from hangyeol.tools.korean.phrases import classes_of
from hangyeol.tools.korean.word import Word

# In order of strength. What is attached came from the speaker; what is handed, from either side.
# `turn` is the last message of one side. The last two kinds have no pointing word: unsaid.py.
_Spoken = Literal["position", "attached", "handed", "turn", "past", "other", "near"]
Kind = Literal[_Spoken, "object", "source"]


class Pointer(NamedTuple):
    kind: Kind
    said: str
    last: int  # the place of its last word
    nouns: tuple[str, ...] = ()  # none for 그거 and 아까 만든 거
    sure: bool = True  # 그 서버 may point outside the conversation
    needs_name: bool = False  # only a thing that its nouns name will do
    made: bool = False  # a verb says that it was made earlier, so it is no entry of a list
    is_inner: bool = False  # it may point at earlier words of the request itself
    position: int = 0  # from 1, from -1 for the last, or 0 for the middle
    of_two: bool = False  # 뒤에 거 is the last only where there are two

    @property
    def is_spoken(self) -> bool:
        return self.last >= 0

    @property
    def names(self) -> list[str]:
        """The nouns that say more than 파일."""
        return [noun for noun in self.nouns if noun not in listed("file")]

    @property
    def says_file(self) -> bool:
        return len(self.names) < len(self.nouns)


def find(said: Utterance) -> Iterator[Pointer]:
    readers = (
        *(_counted, _spatial, _fused, _attached, _mine, _told),
        *(_just_given, _past, _made, _other, _near),
    )
    for at in range(len(said.words)):
        yield from filter(None, (read(said, at) for read in readers))


def _skip_making(said: Utterance, at: int) -> tuple[int, bool]:
    """Skips 그, and a verb of making with its auxiliaries. Says whether there was such a verb."""
    words, made, first = said.words, False, at
    while at < min(len(words), first + 8):
        word = words[at]
        makes = is_in(word, "making_verb", "giving_verb")
        makes = makes or said.verbs.job(word.lemma) not in ("other", "pay")
        if word.kind in PREDICATIVE and (makes or made) and word.use in ("bare", "adnominal"):
            made = True
        elif not is_in(word, "pointer", "agent", "jointly") and (made or word.use != "manner"):
            break
        at += 1
    return at, made and words[at - 1].use in ("adnominal", "")


def _phrase(said: Utterance, kind: Kind, first: int, at: int) -> Pointer | None:
    """The words from `first` to the end of the noun run at `at`."""
    run: list[Word] = []
    for word in said.words[at : at + 4]:
        is_noun = word.kind in ("noun", "literal") and not run
        goes_on = word.start in said.object_starts or word.start in said.dismissed
        if not (
            is_noun or is_in(word, "bare_thing") or (run and goes_on and word.kind != "number")
        ):
            break
        run.append(word)
        if word.particles or is_in(word, "thing", "pronoun", "file"):
            break
    if not run:
        return None
    nouns = tuple(w.lemma.lower() for w in run if not is_in(w, "thing", "pronoun"))
    shown = said.text[said.words[first].start : run[-1].start] + run[-1].lemma
    return Pointer(kind, shown, at + len(run) - 1, nouns)


def _counted(said: Utterance, at: int) -> Pointer | None:
    """두 번째 거, 2번, B안, 끝에서 두 번째."""
    words, word = said.words, said.words[at]
    position, last = _ordinal(words, at)
    if not position:
        return None
    first, case = at, case_of(words[last])
    around = {each.lemma for each in words[max(at - 1, 0) : last + 2]} | {*words[last].particles}
    if word.kind == "number" and around & listed("frequency"):
        return None  # 하루 3번, 2번씩
    if at and case_of(words[at - 1]) in ("from", "since") and is_in(words[at - 1], "back", "last"):
        position, first = -position, at - 1
    alone = Pointer("position", said.text[words[first].start : words[last].stop], last)
    alone = alone._replace(position=position)
    start, made = _skip_making(said, last + 1)
    is_end = word.lemma in listed("first", "last") - listed("of_two") and last == at
    is_made = made and any(map(is_information, words[start : start + 1]))
    if words[last].particles and case != "of" and not is_made:
        if is_end and (is_in(word, "first") or case in ("by", "at", "from", "since")):
            return None  # 마지막에 넣어줘, 처음부터
        if words[last].lemma.endswith(tuple(listed("nth"))) and case in ("by", "at"):
            ranks = any(w.kind in ("adjective", "adverb") for w in words[last + 1 : last + 2])
            return None if ranks else alone._replace(sure=False)  # 두 번째로 높은
        return alone
    found = _phrase(said, "position", first, start)
    is_entry = bool(found and not listed("reply_part").isdisjoint(found.nouns))
    if found is None or not (said.is_nominal(words[start]) or is_entry):
        return alone._replace(sure=not is_end) if not is_in(word, "first") else None
    head = words[found.last]
    if found.nouns and found.nouns[0] in listed("passage") - listed("choosable", "reply_part"):
        return None
    if case_of(head) == "by" and said.is_styled and not (is_information(head) or is_entry):
        return alone  # 2번 영어로
    return found._replace(position=position, made=made, sure=made or is_entry or not found.nouns)


def _ordinal(words: list[Word], at: int) -> tuple[int, int]:
    """The position that begins at `at`, and its last word."""
    word, lemma = words[at], words[at].lemma
    following = words[at + 1].lemma if at + 1 < len(words) else ""
    is_counted = following in listed("ordinal")
    for name in ("ordinals", "ordinals_short"):
        if lemma in listed(name):
            return entry(name).index(lemma) + 1, at
    if lemma in listed("first"):
        return 1, at + is_counted
    if lemma in listed("last"):
        return (0 if case_of(word) == "from" else -1), at
    if "①" <= lemma[:1] <= "⑩":
        return ord(lemma[0]) - ord("①") + 1, at + is_counted
    letter, rest = lemma[:1].upper(), lemma[1:] or following
    if len(letter) == 1 and "A" <= letter <= "E" and rest in listed("ordinal"):
        return ord(letter) - ord("A") + 1, at + (len(lemma) == 1)
    is_place = following in listed("nth") or lemma.isdigit() or lemma in listed("sino_ordinal")
    if word.kind == "number" and is_counted and is_place:  # but not 한 번 더
        number = numerals.value(lemma)
        return (number, at + 1) if isinstance(number, int) and 0 < number < 30 else (0, at)
    return 0, at


def _spatial(said: Utterance, at: int) -> Pointer | None:
    """맨 위에 거, 가운데 파일, 뒤에 거."""
    words = said.words
    lead = next((w for w in listed("utmost") if words[at].lemma.startswith(w)), "")
    end = at + (words[at].lemma == lead and at + 1 < len(words))
    side = words[end].lemma.removeprefix(lead)  # 맨앞 is one word
    sides = {"front": 1, "back": -1, "middle": 0}
    position = next((n for name, n in sides.items() if side in listed(name)), None)
    if position is None or (position == 1 and not lead):
        return None  # 위 and 앞 alone look back, and count nothing
    if at and not lead and (words[at - 1].use == "adnominal" or words[at - 1].kind == "noun"):
        return None  # 읽은 뒤에, 셋 가운데
    lies = any(is_in(w, "lying") and w.use != "bare" for w in words[end + 1 : end + 2])
    start, made = (end + 2, False) if lies else _skip_making(said, end + 1)
    found, is_place = _phrase(said, "position", at, start), case_of(words[end]) in ("at", "from")
    if found is None or not said.is_nominal(words[start]):
        shown = said.text[words[at].start : words[end].stop]
        alone = Pointer("position", shown, end, sure=False, position=position)
        return alone if not is_place and (lead or position == 0) else None
    if is_in(words[start], "passage", "aspect"):
        return None
    if is_place and not (is_in(words[start], "bare_thing", "file") or start > end + 1):
        return None  # 맨 끝에 이름 넣어줘
    sure, of_two = is_in(words[start], "bare_thing"), position == -1 and not lead
    return found._replace(position=position, made=made, sure=sure, of_two=of_two)


def _fused(said: Utterance, at: int) -> Pointer | None:
    """방금거, 저번건 and 마지막거 are read as one noun."""
    lemma = said.words[at].lemma
    if said.words[at].kind != "noun" or lemma[-1:] not in listed("bare_thing"):
        return None
    for name, position in ("first", 1), ("last", -1), ("middle", 0):
        if lemma[:-1] in listed(name):
            return Pointer("position", lemma, at, position=position)
    if lemma[1:-1] and lemma[:-1] in listed("recent", "past"):
        return Pointer("near" if lemma[:-1] in listed("recent") else "past", lemma, at)
    return None


def _attached(said: Utterance, at: int) -> Pointer | None:
    """첨부파일, 올려 드린 사진, 파일 올렸어."""
    words, word = said.words, said.words[at]
    if not is_in(word, "attachment", "attached", "handed") or _is_quoted(words[at : at + 6]):
        return None
    if is_in(word, "attachment"):
        is_used = said.is_source(at) or case_of(word) in ("at", "by") or said.works_on_something
        is_used = is_used or (at + 1 < len(words) and said.is_source(at + 1))
        is_alone = said.jobs and sum(not is_in(w, "file") for w in said.nouns) < 2
        is_meant = word.start in said.noun_starts and (is_used or is_alone)
        return Pointer("attached", word.lemma, at) if is_meant else None  # 첨부파일 용량이 얼마야?
    if word.kind != "verb" or (at and (words[at - 1].kind == "verb" or _has_goal(words, at))):
        return None  # 유튜브에 올린 영상
    is_a_file = is_in(word, "attached") or (at > 0 and is_in(words[at - 1], "shown"))
    kind: Kind = "attached" if is_a_file else "handed"
    last = at
    while words[last].use == "bare" and last < min(at + 3, len(words) - 1):
        if words[last].past or words[last + 1].kind != "verb":
            break
        last += 1
    if words[last].past and words[last].use in ("bare", "statement", "aside") and kind != "handed":
        tells = said.jobs[:1] == ["create"] or not said.jobs
        return None if tells else Pointer(kind, said.text[word.start : words[last].end], last)
    found = _phrase(said, kind, at, last + 1)
    if found is None or words[last].ending not in group("past_modifier"):
        return None
    noun = words[last + 1]
    if is_in(noun, "relative_time", "range", "passage") or "human" in classes_of(noun):
        return None  # 보낸 뒤, 보낸 사람
    is_new = said.jobs[:1] == ["create"] and found.nouns[1:] and not words[found.last].particles
    is_ours = said.works_on_something or (at > 0 and is_in(words[at - 1], "agent"))
    is_named = said.jobs and found.nouns and not is_new
    if kind == "handed" and not (is_ours or is_named or said.is_source(found.last)):
        return found._replace(sure=False) if found.nouns else None  # 보낸 거 지우면 어떻게 돼?
    sure = any(map(is_information, words[last + 1 : found.last + 1]))
    sure = sure or word.lemma.startswith(tuple(listed("attachment")))
    return found._replace(sure=sure and (said.works_on_something or not _is_theirs(words, at)))


def _mine(said: Utterance, at: int) -> Pointer | None:
    """내 수식 봐줘, 제 월급 기준으로 and a bare 둘 중에 need what only the speaker has."""
    words, word = said.words, said.words[at]
    if not said.is_brief or not (found := _phrase(said, "handed", at, at + 1)):
        return None
    if is_in(word, "how_many", "near_by") and is_in(words[at + 1], "among"):
        choices = [each for each in said.nouns if not is_in(each, "thing", "asking", "among")]
        return None if choices[1:] else Pointer("near", found.said, at + 1)
    is_mine = is_in(word, "mine") and case_of(word) in ("", "of") and not said.has("own_book")
    is_fitted = said.jobs and any(is_in(w, "fitted") for w in words[found.last : found.last + 2])
    goals = (w for w in words[at + 1 : at + 4] if is_in(w, "personal"))
    is_figure = is_fitted or any(
        said.has("fitted") or (said.jobs and case_of(w) == "by") for w in goals
    )
    is_figure = is_figure and not any(each.kind == "number" for each in words)
    is_a_work = any(kind_of(noun) or noun in listed("shown") for noun in found.nouns)
    is_needed = is_figure or (is_a_work and (said.has("judging") or said.works_on_something))
    is_private = is_mine and is_needed and bool(found.nouns) and not said.acts_outside
    return found._replace(needs_name=True) if is_private else None


def _told(said: Utterance, at: int) -> Pointer | None:
    """부장님이 말씀하신 방향 was told to the speaker, and not to us."""
    words = said.words
    if not (said.is_brief and is_in(words[at], "telling") and _is_theirs(words, at)):
        return None
    start, made = _skip_making(said, at)
    found = _phrase(said, "attached", at - 1, start)
    if not (found and made and words[start - 1].ending in group("past_modifier")):
        return None
    is_told = is_information(words[found.last]) or is_in(words[found.last], "guidance")
    is_told = is_told or (said.works_on_something and not said.acts_outside)
    is_spelt = found.nouns[1:] or any(each.use == "reported" for each in words)
    found = found._replace(nouns=(words[at - 1].lemma, *found.nouns), needs_name=True)
    return found if is_told and not is_spelt else None


def _is_quoted(words: list[Word]) -> bool:
    """첨부파일 확인하라고 써줘 speaks of an attachment to someone else."""
    for word in words[1:]:
        if word.use == "reported" or word.ending in listed("quoting_ending"):
            return True
        if case_of(word) in ("at", "from") or word.use in ("and", "then"):
            break
    return False


def _has_goal(words: list[Word], at: int) -> bool:
    return any(
        case_of(word) in ("at", "to") and "time" not in classes_of(word)
        for word in words[max(at - 2, 0) : at]
        if not is_in(word, "past", "there", "back", "agent")
    )


def _is_theirs(words: list[Word], at: int) -> bool:
    """Whether the verb has a subject who is not in the conversation: 친구가 보낸."""
    return at > 0 and case_of(words[at - 1]) == "subject" and not is_in(words[at - 1], "agent")


def _opens_a_phrase(words: list[Word], at: int) -> bool:
    """Nothing before it belongs to it, as in 책상 위의 컵 or 논문이 제시한 방법."""
    before = words[at - 1]
    if not at or before.kind in ("mark", "interjection") or is_in(before, "lead_in"):
        return True
    if words[at].kind == "verb":
        return before.kind in PREDICATIVE and before.use not in ("bare", "manner", "reported")
    is_bound = before.kind in NOMINAL and case_of(before) in ("", "of")
    return before.use != "adnominal" and not is_bound


def _just_given(said: Utterance, at: int) -> Pointer | None:
    """이전 답변, 위의 질문, 제시된 해결책 and 이러한 요인 speak of the last exchange."""
    words, word = said.words, said.words[at]
    is_given = word.kind in PREDICATIVE and is_in(word, "giving_verb")
    is_above = is_in(word, "previous") and case_of(word) in ("", "of", "from")
    if not (is_given or is_above) or not _opens_a_phrase(words, at):
        return None
    start, made = _skip_making(said, at + is_above)
    is_past = made and words[start - 1].ending in group("past_modifier") - listed("formerly")
    if not is_past and (made or is_given or case_of(word) == "from"):
        return None
    if not (found := _phrase(said, "near", at, start)) or not said.is_nominal(words[start]):
        return None
    head = words[found.last]
    if word.kind == "adjective" and _has_antecedent(said, at, found):
        return None
    if is_in(words[start], "answer", "question") and word.kind != "adjective":
        return found._replace(kind="turn", nouns=(words[start].lemma,))
    if not found.nouns and (made or is_in(head, "bare_thing", "pronoun")):
        return None  # 위에서 말한 거 may be any of several
    is_part = any(noun.removesuffix(PLURAL) in listed("reply_part") for noun in found.nouns)
    is_part = is_part or (is_information(head) and word.kind != "adjective")
    is_plain = made or is_part or case_of(word) == "of" or is_in(head, "pasted")
    is_meant = (is_given and is_part) or (is_in(word, "above") and is_plain)
    return found._replace(made=made) if is_meant else None


def _past(said: Utterance, at: int) -> Pointer | None:
    """아까 그거, 어제 만든 표, 방금 거."""
    words, word = said.words, said.words[at]
    if not is_in(word, "recent", "past") or case_of(word) in ("like", "than", "by"):
        return None
    needs_verb = is_in(word, "past_with_verb")
    if at and needs_verb and _is_deadline(words[at - 1], word):
        return None
    start, made = _skip_making(said, at + 1)
    if not (found := _phrase(said, "past", at, start)):
        return None
    if case_of(word) == "topic" and not is_in(words[start], "pronoun"):
        return None
    is_fresh = is_in(word, "just_now") and said.works_on_something
    pointed = made or not found.nouns
    pointed = pointed or (start > at + 1 and is_in(words[start - 1], "pointer"))
    is_likely = is_in(word, "earlier") or is_fresh or is_information(words[start])
    if not pointed and (needs_verb or not is_likely):
        return None
    if found.nouns and is_in(words[at + 1], "receiving") and not said.works_on_something:
        pointed = False  # 어제 받은 선물 is out in the world
    if word.kind == "adverb" and is_in(word, "front") and not made:
        return None  # 먼저 이거 요약해줘
    if made and words[start - 1].ending not in group("past_modifier") | {""}:
        return None if needs_verb else found._replace(sure=False)  # 어제 쓸 자료
    is_far = made or (at > 0 and is_in(words[at - 1], "far"))  # 저 위에 거
    is_near = is_in(word, "recent") or (is_in(word, "pointer") and not is_far)
    found = found._replace(needs_name=is_in(word, "another_day"))
    return found._replace(kind="near" if is_near else "past", made=made, sure=pointed)


def _is_deadline(before: Word, word: Word) -> bool:
    """보내기 전에 and 퇴근 전에, but not 며칠 전에."""
    follows = before.use == "nominal" or (before.kind == "noun" and not before.particles)
    is_time = is_in(word, "relative_time", "front")
    return follows and is_time and not is_in(before, "span") and before.end < word.start


def _made(said: Utterance, at: int) -> Pointer | None:
    """써 줬던 거, 오전에 쓴 거, 교수님한테 쓴 거."""
    words, word = said.words, said.words[at]
    is_verb = word.kind == "verb" and not (at and words[at - 1].kind == "verb")
    is_time = "time" in classes_of(word) and case_of(word) in ("", "at")
    is_reader = word.kind == "noun" and case_of(word) == "to" and not is_in(word, "agent")
    if not (is_verb or is_time or is_reader):
        return None
    start, made = _skip_making(said, at + (not is_verb))
    endings = listed("formerly") if is_verb else group("past_modifier")
    if not made or words[start - 1].ending not in endings:
        return None
    if any(is_in(each, "recent") for each in words[max(at - 3, 0) : at + 1]):
        return None
    if not (found := _phrase(said, "past", at, start)):
        return None
    sure = not found.nouns and (is_verb or said.works_on_something)
    return found._replace(nouns=(word.lemma,) * is_reader + found.nouns, made=True, sure=sure)


def _other(said: Utterance, at: int) -> Pointer | None:
    """다른 파일 and 나머지, where they are what is worked on."""
    word = said.words[at]
    if not is_in(word, "other", "upcoming") or not said.jobs:
        return None
    found = _phrase(said, "other", at, at + (is_in(word, "upcoming") or word.kind != "noun"))
    if found is None or (said.asked and not said.works_on_something):
        return None
    head = said.words[found.last]
    if case_of(head) not in ("", "object") and group("too").isdisjoint(head.particles):
        return None  # 다른 걸로 바꿔줘, 나머지는 그대로 두고
    nouns = tuple(noun for noun in found.nouns if noun not in listed("other"))
    return found._replace(nouns=nouns, sure=word.kind == "determiner" and not nouns)


def _near(said: Utterance, at: int) -> Pointer | None:
    """이거, 거기, 얘."""
    words, word = said.words, said.words[at]
    found = _determined(said, at) if is_in(word, "pointer") else None
    # The grammar takes the 이를 of 이를 설명하세요 for a verb.
    is_formal = not at and said.text[: word.end] in listed("formal") and not said.objects[1:]
    if not found and not (case_of(word) in ("at", "to") and "send" in said.jobs):
        is_doubled = sum(is_in(each, "pronoun") for each in words[max(at - 1, 0) : at + 2]) > 1
        if is_in(word, "pronoun", "recent_thing", "deictic_thing") and not is_doubled:
            found = Pointer("near", word.lemma, at)
        elif is_formal and (said.works_on_something or said.has("explaining")):
            found = Pointer("near", said.text[: word.end], at)
        elif is_in(word, "deictic") or (is_in(word, "that_time") and case_of(word) == "by"):
            found = Pointer("near", word.lemma, at, sure=False)
    return found and found._replace(is_inner=_has_antecedent(said, at, found))


def _determined(said: Utterance, at: int) -> Pointer | None:
    """이 파일, 그 사람, 이 두 문서, 그 파란 표지."""
    words, word, before, start = said.words, said.words[at], said.words[at - 1], at + 1
    is_suffix = before.end == word.start and not before.particles and before.kind != "mark"
    if word.particles or start == len(words) or (is_suffix and not is_in(before, "past", "recent")):
        return None
    following = words[start]
    if is_in(following, "not_pointed", "asking", "pronoun") or is_titled(word, following):
        return None
    if "time" in classes_of(following):  # 그 시간으로 may take one of the times that were offered
        chooses = case_of(following) == "by" and word.lemma in group("pointer")
        found = _phrase(said, "near", at, start) if chooses else None
        return found and found._replace(sure=False)
    is_described = following.kind == "adjective" and following.use == "adnominal"
    start += following.kind == "number" or is_described
    if not (found := _phrase(said, "near", at, start)):
        return None
    head, is_material = words[found.last], any(map(is_information, words[start : found.last + 1]))
    if not (is_material or said.acts_outside) and (is_described or word.lemma in group("speaker")):
        return None  # 그 유명한 그림, 저 프리랜서인데
    is_goal = "send" in said.jobs and case_of(head) in ("at", "to", "by")
    if is_goal and (not is_material or is_in(head, "unnamed")):
        return None  # a recipient, which the third guard sees to
    is_acted_on = said.acts_outside and case_of(head) in ("", "object", "topic")
    sure = ((is_material or not found.nouns) and start == at + 1) or is_acted_on
    return found._replace(sure=sure)


def is_titled(word: Word, following: Word) -> bool:
    """The 이 of 이 과장님 is a surname."""
    return is_surname(word.lemma) and following.lemma.startswith(tuple(listed("title")))


def _has_antecedent(said: Utterance, at: int, pointer: Pointer) -> bool:
    """보고서 찾아서 그거 요약해줘, 관세와 그 영향, or what an earlier sentence was about."""
    before = said.words[max(at - 40, 0) : at]
    if not (topics := [word for word in before if word.start in said.object_starts]):
        return False
    is_a_text = is_information(said.words[pointer.last])
    if before[-1] is topics[-1] and case_of(before[-1]) == "with":
        return not (is_information(before[-1]) or (pointer.nouns and is_a_text))
    is_repeated = any(word.lemma in pointer.nouns for word in topics)
    if is_repeated or (said.first_link < at and topics[-1] in before[-8:]):
        return True
    ends = [w.start for w in before if w.kind == "mark" or w.use in ("aside", "statement", "and")]
    needs_a_text = said.works_on_something and (is_a_text or not pointer.nouns)
    return bool(ends) and topics[0].start < ends[-1] and not needs_a_text
