"""Why a tool that was tried must not be called, nor asked for."""

from collections.abc import Iterable

from hangyeol.tools.korean.closed import group
from hangyeol.tools.route import arguments, settling, shapes
from hangyeol.tools.route.fit import Fit
from hangyeol.tools.route.offers import ROLE, TYPED, Offer
from hangyeol.tools.route.request import Token
from hangyeol.tools.route.tool import DESCRIBED, NAMED, NEAR
from hangyeol.tools.route.vocabulary import listed

Fault = tuple[str, list[int]]  # a reason to pass, and the tokens at fault


def first(fit: Fit) -> Fault | None:
    if fault := _stop(fit):
        return fault
    if not (fit.earlier or _is_anchored(fit)):
        return "no_tool", []
    if fault := _other_deed(fit):
        return fault
    unexplained = fit.unexplained()
    left = {at for at in unexplained if not _is_harmless(fit, at)}
    live = [at for at in left if fit.earlier or not fit.request.tokens[at].is_aside]
    return (
        _fault("leftover", live or _put_off(fit))
        or _fault("unclear_value", _unclear(fit, left))
        or _fault("leftover", _half_taken(fit))
        or _fault("unclear_value", _hints(fit))
        or _fault("leftover", _told_aside(fit, left, unexplained) or _told_switch(fit, unexplained))
        or (("unclear_value", []) if _changes_nothing(fit) else None)
    )


def _fault(code: str, places: Iterable[int]) -> Fault | None:
    found = sorted(places)
    return (code, found) if found else None


def _chosen(fit: Fit) -> set[int]:
    return {at for offer in fit.taken if offer.slot.options for at in offer.places}


def _stop(fit: Fit) -> Fault | None:
    # 30% 할인하면 얼마야 sets a sum, and waits for nothing.
    is_sum = fit.request.has_question or any(slot.kind == "number" for slot in fit.filled)
    for at, why in fit.request.stops.items():
        is_excused = fit.tool.only_looks and (why == "unsure" or (why == "condition" and is_sum))
        is_value = at in fit.texts or (why in ("condition", "ruled_out") and at in _chosen(fit))
        if not (is_value or is_excused or (fit.earlier and why == "statement")):
            return why, [at] if at >= 0 else []
    return None


def _is_anchored(fit: Fit) -> bool:
    """Whether anything points at this tool, and not just at a kind of work."""
    tokens, tool = fit.request.tokens, fit.tool
    typed = [offer for offer in fit.taken if not offer.is_free]
    guessed = {
        at
        for offer in fit.taken
        if offer.is_free and not offer.slot.options and offer.slot.kind == "text"
        for at in offer.places
    }
    enough = NEAR if tool.only_looks or typed else DESCRIBED
    for at, weight in fit.weights.items():
        is_thing = weight == NAMED or not tokens[at].deeds
        # 남았어 is idle in a question, and yet names the tool that tells what is 남은.
        is_telling = (
            weight >= DESCRIBED and tokens[at].is_verb and typed and at not in fit.request.idle
        )
        if (
            is_thing
            and (at not in fit.idle or is_telling)
            and at not in fit.texts
            and at not in guessed
        ):
            if weight >= (DESCRIBED if tokens[at].is_aside else enough):
                return True
    for offer in typed:
        is_listed = (
            offer.slot.kind in ("choice", "language", "url")
            or str(offer.value) in offer.slot.members
        )
        if is_listed and (offer.slot.is_required or tool.only_looks):
            return True
        is_asked_about = tool.only_looks and fit.request.has_question and not fit.missing
        if offer.slot.kind == "code" and (offer.evidence > TYPED or is_asked_about):
            return True
    telling = tool.deeds & listed("deeds", "telling")
    for at in fit.deeds if fit.taken else ():
        is_described = fit.weights.get(at, 0) >= DESCRIBED and not tool.only_looks
        if is_described or tokens[at].deeds & telling:
            return True
    return len(typed) > 1


def _other_deed(fit: Fit) -> Fault | None:
    tool, tokens, deeds, chosen = fit.tool, fit.request.tokens, fit.deeds, _chosen(fit)
    denials = {at for offer in fit.taken if offer.value is False for at in offer.places}
    values = denials if tool.only_looks else chosen
    fits = any(at in fit.doing or at in values for at in deeds)
    for at in deeds:
        if at in fit.doing or at in values or (at in fit.used and at not in chosen):
            continue
        is_own = fit.weights.get(at, 0) >= NEAR
        is_answer = fit.earlier and not tokens[at].deeds & listed("deeds", "undoing")
        if (is_answer and tokens[at].word.use == "purpose") or _may_mean_it(
            fit, tokens[at], is_own
        ):
            fits = True
        elif not ((fits or at != deeds[-1]) and (is_own or _is_slight(tokens[at]))):
            return "other_action", [at]
    if fits or fit.earlier or tool.only_looks:
        return None
    if fit.request.has_question:
        return "question", [at for at, token in enumerate(tokens) if token.stance == "question"]
    is_terse = bool(tool.deeds & listed("deeds", "terse")) and not tool.is_undoing
    is_wanted = any(token.stance == "request" for token in tokens)
    is_named = any(not tokens[at].is_aside for at in fit.doing)
    return (
        None
        if (is_terse and is_wanted) or (fit.taken and (is_terse or is_named))
        else ("no_action", [])
    )


def _may_mean_it(fit: Fit, token: Token, is_own: bool) -> bool:
    """Whether a verb asks for this tool's deed, though the lexicon does not say so."""
    tool, akin = fit.tool, listed("deeds", "akin")
    if token.deeds:  # 타이머 시작해줘, 매수 걸어줘
        is_chosen = any(offer.slot.options and offer.slot.is_required for offer in fit.taken)
        is_running = token.deeds & akin <= {"start", "play"}  # 틀어줘 makes no playlist.
        kin = {"set", "start", "remind", "play"} if is_running else akin
        is_akin = bool(tool.deeds & kin) or is_chosen
        is_opposite = "start" in token.deeds and "stop" in tool.deeds and "set" not in token.deeds
        return bool(token.deeds & akin) and is_akin and not (tool.only_looks or is_opposite)
    if is_own and not (tool.is_undoing or tool.only_looks or tool.is_grave):  # 청소해줘
        return True
    # A native verb that names no deed is most likely slang for this one: 거실 한번 밀어줘.
    is_named = max(fit.weights.values(), default=0) >= DESCRIBED or len(fit.taken) > 1
    return _is_slight(token) and is_named and not tool.is_grave


def _is_slight(token: Token) -> bool:
    """A native verb or an adverb seldom narrows the work, where a noun nearly always does."""
    if token.among(listed("requests", "narrowing")) or token.among(group("asking")):
        return False
    if token.kind == "adverb":
        return len(token.lemma) > 1
    is_native = token.kind == "verb" and token.key == token.lemma
    return is_native and token.deeds <= listed("deeds", "akin") | {"look", "guide"}


def _is_harmless(fit: Fit, at: int) -> bool:
    token = fit.request.tokens[at]
    before = fit.request.tokens[at - 1] if at else None
    if before and before.end == token.start and token.lemma in listed("requests", "suffixes"):
        return before.kind == "noun"
    if token.among(listed("requests", "plain_nouns")):
        return not before or before.kind != "number" or at - 1 in fit.request.idle
    if token.kind == "noun" and at not in fit.deeds:
        return any(_belongs_to(offer, at, token) for offer in fit.taken)
    could_choose = any(slot.options and slot not in fit.filled for slot in fit.slots)
    is_modifier = token.word.use in ("adnominal", "manner")
    return (_is_slight(token) and not (is_modifier and could_choose)) or at in fit.deeds


def _belongs_to(offer: Offer, at: int, token: Token) -> bool:
    """The 아파트 of 30평 아파트, or a label that the definition lacks: 뒷번호 1234."""
    slot = offer.slot
    if at - 1 in offer.places and slot.measure[0] == "area":
        return True
    is_label = slot.kind == "code" and token.key.endswith(tuple(listed("slots", "code_labels")))
    return at + 1 in offer.places and (is_label or token.key[-2:] in slot.words)


def _put_off(fit: Fit) -> Iterable[int]:
    """A time that no argument took: each word of 한 시간 뒤에 is idle somewhere else."""
    request = fit.request
    timed = request.places(listed("requests", "putting_off"))
    for piece in request.pieces:
        if piece.kind == "when" and not piece.is_doubtful and piece.value.uses_clock:
            places = request.within(piece.start, piece.end)
            timed.update(places if len(places) > 1 and fit.used.isdisjoint(places) else ())
    timed -= fit.used | fit.weights.keys()
    return () if fit.tool.only_looks else (at for at in timed if not request.tokens[at].is_aside)


def _unclear(fit: Fit, left: set[int]) -> Iterable[int]:
    ties = (offer for offer in fit.ties if settling.is_open(offer, fit.taken) and not offer.is_free)
    cut = (offer for offer in fit.taken if _may_be_cut(fit, offer, left))
    offer = next(ties, None) or next(cut, None)
    return offer.places if offer else arguments.uneven(fit.taken)


def _may_be_cut(fit: Fit, offer: Offer, left: set[int]) -> bool:
    """Whether a name may be longer than its offer, or hold more than the name."""
    slot, tokens = offer.slot, fit.request.tokens
    if slot.kind == "text" and offer.is_free:  # A text has no shape to show where it begins.
        before = min(offer.places) - 1
        return (
            before in fit.idle
            and tokens[before].kind in ("noun", "determiner")
            and fit.tool.only_looks
        )
    if slot.kind not in ("thing", "query", "place", "title") or offer.evidence >= TYPED + ROLE:
        return False
    before, last = min(offer.places) - 1, max(offer.places)
    if before in left and tokens[before].kind == "noun" and not tokens[before].word.particles:
        return True
    is_described = (
        before >= 0 and tokens[before].word.use == "adnominal" and before not in fit.weights
    )
    if (
        offer.is_free
        and shapes.is_common(offer.value)
        and is_described
        and before not in fit.doing | fit.used | fit.idle
        and not tokens[before].deeds
        and not tokens[before].is_aside
    ):
        return True  # 비 오는 밤
    if not offer.is_free or " " not in offer.value:
        return False
    if not tokens[last].word.particles and fit.request.is_modifier(last + 1):
        return True  # The last word may be the verb's: 토지 대기 걸어둔 거.
    kinds = {other.kind for other in fit.slots if other not in fit.filled}
    if any(tokens[at].kind == "number" for at in offer.places) and kinds & {"number", "code"}:
        return True
    has_room = slot.kind != "place" and bool(kinds & {"thing", "person"})
    return has_room and not offer.value.isascii()  # 아이유 밤편지


def _half_taken(fit: Fit) -> Iterable[int]:
    """A date whose time found no place, or a range with one end."""
    for offer in fit.taken:
        fellows = (o for o in fit.taken if o.whole == offer.whole and o.places & offer.places)
        if not offer.whole <= {share for fellow in fellows for share in fellow.shares}:
            return offer.places
    return ()


def _hints(fit: Fit) -> Iterable[int]:
    """The words that hint at an optional value, which was not plain enough to give."""
    request = fit.request
    near = {at for slot in fit.open for o in slot.options for at in request.places(o.near)}
    near -= fit.used | request.idle | fit.doing
    return (at for at in near if fit.weights.get(at, 0) < NAMED and not request.tokens[at].is_aside)


def _told_aside(fit: Fit, left: set[int], unexplained: set[int]) -> set[int]:
    """Background narrows nothing, unless an argument could have been made of it."""
    tokens = fit.request.tokens
    if any(slot.mentions("reasons") for slot in fit.open):  # 독감 걸려서, 잘못 눌렀음
        return left | {at for at in unexplained if tokens[at].is_verb and at not in fit.deeds}
    if any(slot.kind == "text" for slot in fit.open):
        return left
    if files := {at for at in left if tokens[at].kind in ("literal", "quote")}:
        return files
    giving = {tokens[at].clause for at in fit.used} if any(s.options for s in fit.open) else ()
    return {at for at in left if tokens[at].clause in giving and tokens[at].kind == "noun"}


def _told_switch(fit: Fit, unexplained: set[int]) -> set[int]:
    """A switch may be told in any words at all: 남들도 볼 수 있게."""
    request, tokens = fit.request, fit.request.tokens
    if not any(slot.type == "boolean" for slot in fit.open):
        return set()
    told = {at for at in unexplained if tokens[at].kind not in ("adverb", "determiner")}
    if fit.tool.only_looks:
        told |= request.places(group("all")) - fit.used
    told -= request.places(listed("requests", "plain_nouns")) | set(fit.deeds)
    told -= request.places(listed("requests", "suffixes"))
    asked = min((token.clause for token in tokens if not token.is_aside), default=0)
    return {at for at in told if tokens[at].clause >= asked}


def _changes_nothing(fit: Fit) -> bool:
    """Whether a change names its object, and nothing to change about it."""
    deeds, filled = fit.tool.deeds, fit.filled
    if not deeds & {"set", "change"} or "start" in deeds or fit.missing or not fit.open:
        return False
    is_object = len(filled) == 1 and filled[0].is_required
    return is_object and filled[0].kind in ("code", "choice", "person", "thing")
