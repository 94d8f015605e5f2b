"""The essentials that a request may leave out: its job, topic, extent and language."""

from itertools import pairwise

from hangyeol.tools import lexicon
from hangyeol.tools.clarify.analysis import Analysis
from hangyeol.tools.clarify.conversation import Conversation
from hangyeol.tools.clarify.utterance import Utterance, is_foreign
from hangyeol.tools.clarify.vocabulary import (
    is_genre,
    is_in,
    listed,
    matches,
    needs_topic,
    quoted,
    say,
)
from hangyeol.tools.korean import nouns
from hangyeol.tools.korean.closed import PREDICATIVE, case_of, group
from hangyeol.tools.korean.particles import attach
from hangyeol.tools.korean.phrases import classes_of
from hangyeol.tools.korean.word import Word

_NOT_TOPICS = frozenset({"human", "time", "tone", "language", "format", "channel", "site"})


def check_action(said: Utterance, talk: Conversation, analysis: Analysis) -> None:
    """처리해줘 could be any job, unless it accepts one that was just offered."""
    if set(said.jobs) != {"empty"} or (talk.is_waiting and (talk.results or talk.pending)):
        return
    if any(case_of(word) == "by" and not said.has("work") for word in said.words):
        return  # 2번으로 해줘 makes a choice
    known = {word for thing in analysis.materials for word in thing.words}
    known |= {word for each in analysis.resolved for word in each["expression"].split()}
    idle = listed("thing", "file", "work", "past", "recent", "honorific")
    nouns = (w for w in said.objects if w.lemma not in idle and "information" not in classes_of(w))
    if all(any(matches(word.lemma.lower(), name) for name in known) for word in nouns):
        analysis.doubt("action", say("action"), say("actions").split())


def check_topic(said: Utterance, talk: Conversation, analysis: Analysis) -> None:
    if "create" not in said.jobs:
        return
    genres = [word for word in said.nouns if needs_topic(word)]
    supplied = said.material or analysis.materials or analysis.findings or talk.documents
    told = any(len(_topics(earlier)) > 2 for earlier in talk.remarks[-3:]) or talk.results
    if genres and not (supplied or told or _topics(said) or _has_clause(said)):
        specific = [word for word in genres if not is_in(word, "no_topic")] or genres
        analysis.doubt("missing", say("topic", genre=attach(specific[-1].lemma, "은")))
    _assume_for_draft(said, analysis)


def _topics(said: Utterance) -> list[Word]:
    idle = listed("no_topic", "thing") | group("hedge") | group("calendar_unit")
    return [
        word
        for word in said.nouns
        if word.lemma.lower() not in idle
        and not needs_topic(word)
        and _NOT_TOPICS.isdisjoint(classes_of(word))
        and not word.lemma.endswith(tuple(listed("for_use")))
    ]


def _has_clause(said: Utterance) -> bool:
    """늦는다고 문자 써줘 gives its topic in a clause."""
    # The 줄 of 써 줄 수 있어요? describes nothing.
    words = [word for word, after in pairwise(said.words) if not is_in(after, "able")]
    verbs = (word for word in words if word.kind == "verb" and not is_in(word, "delivery_verb"))
    is_quoted = any(word.kind == "quote" or word.use == "reported" for word in said.words)
    return is_quoted or any(word.use == "adnominal" for word in verbs)


def _assume_for_draft(said: Utterance, analysis: Analysis) -> None:
    if not any(map(is_genre, said.nouns)):
        return
    classes = {name for word in said.words if case_of(word) == "by" for name in classes_of(word)}
    spoken = {
        "assume_length": any(word.kind == "number" for word in said.words),
        "assume_tone": "tone" in classes or any(word.use == "manner" for word in said.words),
        "assume_format": "format" in classes,
        "assume_blanks": False,
    }
    analysis.assumptions += [say(key) for key, is_said in spoken.items() if not is_said]


def check_scope(said: Utterance, talk: Conversation, analysis: Analysis) -> None:
    has_material = said.material or analysis.materials or analysis.findings
    if not said.jobs or not (has_material or talk.results or talk.documents):
        return
    for at, word in enumerate(said.words):
        if said.is_background(word) or _is_asked_about(said, at):
            continue
        if (first := _unnamed_part(said, at)) is not None:
            words = said.words[first : at + 1]
            if not _is_explained(words, said, talk):
                part = said.text[words[0].start : words[-1].stop]
                analysis.doubt("scope", say("scope", said=quoted(part, "은")))
            return


def _is_asked_about(said: Utterance, at: int) -> bool:
    """몇 번 나오는지 and 어떤 뜻인가요 ask, where 몇 군데만 고쳐줘 leaves a part unnamed."""
    phrase = said.words[max(at - 1, 0) : at + 3]
    if not any(is_in(word, "asking") for word in phrase[:2]) or any(map(_limits, phrase)):
        return False
    is_embedded = any(word.use in ("question", "offer", "or") for word in said.words[at:-2][:10])
    return is_embedded or not ("edit" in said.jobs or said.acts_outside)


def _limits(word: Word) -> bool:
    return not listed("limiting").isdisjoint(word.particles)


def _unnamed_part(said: Utterance, at: int) -> int | None:
    """Where a phrase begins that ends at `at`, and means a part without saying which."""
    words, word, edits = said.words, said.words[at], "edit" in said.jobs
    takes_part = not listed("add_verb").issuperset(said.asked_verbs) or not said.asked_verbs
    if is_in(word, "vague_part") and (takes_part or word.particles or (edits and said.has("anew"))):
        return at
    if not at or is_in(word, "there"):
        return at if is_in(word, "there") and _limits(word) and said.works_on_something else None
    if takes_part and said.jobs[0] == "edit" and _counts_passages(words[at - 1 : at + 2]):
        return at - 1
    is_one = _limits(word) and words[at - 1].lemma in group("one")
    pairs = pairwise(words[at + 1 : at + 4])
    is_more = any(
        is_in(a, "comparing") and (b.use == "manner" or b.kind == "adverb") for a, b in pairs
    )
    if is_one and is_in(word, "passage") and is_more:
        return at - 1  # 한 단계만 더 자세히 changes one, whatever the verb
    some = is_in(words[at - 1], "some") and "create" not in said.jobs
    if takes_part and (some or (is_one and edits)):
        picks_best = is_in(word, "length_unit") or (some and said.has("gist"))
        return None if said.adds or picks_best or case_of(word) == "by" else at - 1
    first = at - 1
    while first and words[first].kind in PREDICATIVE and words[first - 1].use == "bare":
        first -= 1
    is_a_part = _limits(word) or is_in(word, "passage") or not is_in(word, "thing")
    is_private = is_in(word, "part") and is_a_part and is_in(words[first], "private_modifier")
    return first if is_private or (is_in(word, "range") and _limits(word)) else None


def _counts_passages(words: list[Word]) -> bool:
    """조항 하나만 and 문장 두 개 say how many, and not which. 문장 하나로 is a length."""
    noun, count, *after = words
    if not is_in(noun, "passage", "entry") or count.kind != "number":
        return False
    counted = [word for word in after if is_in(word, "counts_options")]
    stands_alone = is_in(count, "how_many", "just_one")
    is_object = case_of((counted or [count])[0]) in ("", "object", "topic")
    return is_object and case_of(noun) in ("", "object") and bool(counted or stands_alone)


def _is_explained(part: list[Word], said: Utterance, talk: Conversation) -> bool:
    """시험 범위 is known once someone has said that it is chapters 3 to 5."""
    keys = {word.lemma for word in part if len(word.lemma) > 1} - listed("passage")
    for earlier in talk.said:
        if keys & earlier.lemmas and any(map(str.isdigit, earlier.text)):
            return True
    numbered = (
        one.kind == "number" and is_in(other, "passage") and case_of(other) != "by"
        for one, other in pairwise(said.words)
        if one.lemma not in group("one") or one not in part
    )
    return any(numbered)


def check_language(said: Utterance, talk: Conversation, analysis: Analysis) -> None:
    goals = (word for word in said.words if case_of(word) == "by")
    to_tongue = said.has("foreign") and any(is_in(word, "tongue", "foreign") for word in goals)
    if not ("번역" in said.tools or to_tongue) or _languages(said):
        return
    if not listed("names_language").isdisjoint(said.asked_verbs):
        return
    texts = [said.material] if said.material else [thing.text for thing in analysis.materials]
    texts += [f.answer for f in analysis.findings[:1] if f.answer and not texts]
    if not texts and analysis.findings:
        return  # the text, once it is known, may settle the language
    if any(map(is_foreign, texts)) and not to_tongue:
        language = say("korean")
    else:
        spoken = [name for each in [*talk.standing, *talk.said] for name in _languages(each)]
        spoken = [name for name in spoken if name not in listed("korean")]
        language = spoken[-1] if spoken else ""
    if language:
        analysis.assumptions.append(say("assume_language", language=attach(language, "로")))
    else:
        analysis.doubt("missing", say("language"), say("languages").split())


def _languages(said: Utterance) -> list[str]:
    """The languages that are named, or implied by a country: 베트남 직원."""
    [suffix] = listed("language_suffix")
    names = (
        name
        for word in said.words
        if word.kind == "noun" and not is_in(word, "foreign", "tongue")
        if "information" not in classes_of(word)  # 계약서 implies no 서어
        for name in (word.lemma, word.lemma + suffix, word.lemma[:-1] + suffix)
        if len(name) > 2 or name == word.lemma
    )
    return [
        name
        for name in names
        if "language" in nouns.classes(name) and name not in listed("foreign")
    ]


def check_roles(said: Utterance, analysis: Analysis) -> None:
    """A tool that the config declares has essentials of its own: the roles that it requires."""
    catalog = said.verbs.catalog
    tools = {catalog.verbs[verb] for verb in said.asked_verbs if verb in catalog.declared}
    if not tools:
        return
    from hangyeol.tools.parse.pipeline import parse  # Few calls need the whole parser.

    for node in parse(said.text, catalog)["노드"]:
        if node["도구"] not in tools:
            continue
        for role, *_ in catalog.frames[node["도구"]].missing(node["인자"]):
            if role == "대상" and (analysis.materials or analysis.findings or said.material):
                continue  # The conversation has given it, or it has been asked for.
            key = "role_" + role if "role_" + role in lexicon.load("messages/clarify") else "role"
            question = say(key, tool=node["도구"], role=quoted(role, "은"))
            analysis.doubt("missing", question, guarded=True)
