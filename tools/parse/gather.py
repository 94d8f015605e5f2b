"""Walks the clauses in order, making an action of each that asks or forbids."""

from itertools import zip_longest

from hangyeol.tools.catalog import Catalog
from hangyeol.tools.frames import Frame
from hangyeol.tools.korean import phrases as building
from hangyeol.tools.korean import waits
from hangyeol.tools.korean.clauses import Clause
from hangyeol.tools.korean.closed import group
from hangyeol.tools.korean.phrases import OBJECT_CASES, Demands, HeadOf, Phrase
from hangyeol.tools.korean.predicates import DO
from hangyeol.tools.korean.sentence import Reading
from hangyeol.tools.korean.units import Unit
from hangyeol.tools.parse import (
    amend,
    deferring,
    implied,
    kinds,
    qualifiers,
    questions,
    roles,
    select,
    shaping,
    vocatives,
)
from hangyeol.tools.parse.action import UNREGISTERED_FRAME, Action, Condition

_NEEDS = {"도착점": "to", "출발점": "from", "결과상태": "by", "출력형식": "by", "기준치": "by"}
_MOST_WAITING = 12


class Gatherer:
    def __init__(self, reading: Reading, catalog: Catalog, head_of: HeadOf | None = None) -> None:
        self.reading, self.catalog, self.head_of = reading, catalog, head_of
        self.actions: list[Action] = []
        self.spent: list[tuple[int, int]] = []  # words that were taken back, or only call someone
        self.replaced: list[Phrase] = []  # in this clause, by 말고
        self.sentence = 0
        self.waiting: list[Phrase] = []  # for a later verb whose frame allows them
        self.handed_on: list[Unit] = []  # from a condition to its main clause
        self.condition: Condition | None = None
        self.condition_is_open = False
        self.has_input = False
        self.on_table = False

    def gather(self) -> None:
        clauses, opens = self.reading.clauses, True
        for clause, following in zip_longest(clauses, clauses[1:]):
            if following and select.only_groups(clause, following, self.reading, self.catalog):
                self._hand_on(clause)
            elif following and clause is clauses[0] and vocatives.is_call(clause, self.reading):
                self._spend(clause)
            elif opens and self._is_after_request() and amend.cancels(clause, self.reading):
                self._cancel(clause)
            elif clause.mood in ("request", "unsure", "forbid"):
                self._act(clause, following)
            elif following and questions.is_narrowed_by(following, clause, self.reading):
                self._act(clause._replace(mood="request"), following)
            elif clause.mood in ("none", "fragment") and self._answer(clause):
                pass
            elif clause.mood in ("condition", "afterthought"):
                self._suppose(clause)
            elif clause.mood == "fragment":
                self._trail(clause)
            else:
                self._note_background(clause)
            self.condition_is_open = clause.mood == "condition"
            if opens := clause.closes:
                self._close()

    def _close(self) -> None:
        if self.actions and self.actions[-1].sentence == self.sentence:
            self.waiting = [phrase for phrase in self.waiting if not self._attach_back(phrase)]
        self.sentence += 1
        self.handed_on = []
        # What is to follow a step that may not happen waits for the same condition.
        last = self.actions[-1] if self.actions else None
        if not last or last.forbidden or last.sentence != self.sentence - 1 or not last.condition:
            self.condition = None
            return
        said = (phrase.last for phrase in last.phrases.values())
        end = max(last.predicate.last, last.condition.last, *said)
        opening, lemmas = waits.sequel(self.reading.words, end)
        self.condition = last.condition if opening == "next" else None
        deletes = any(self.catalog.verbs.get(lemma) == "삭제" for lemma in lemmas)
        # A report may be made on the side, and a deletion is too costly to guess at.
        if (opening == "next" and last.tool == "결과_표시") or (opening == "also" and deletes):
            last.doubt("역할모호", "condition_reach")

    def _attach_back(self, phrase: Phrase) -> bool:
        recent = amend.last_sentence(self.actions)
        # An object that comes late belongs to the first verb of the chain, as an early one would.
        order = recent if phrase.case in OBJECT_CASES | {"from"} else recent[::-1]
        return any(roles.place(action, phrase, self.reading) for action in order)

    def _phrases(self, units: list[Unit], frame: Frame | None, has_input: bool) -> list[Phrase]:
        needs = frozenset(
            _NEEDS[role] for role in (frame.required if frame else ()) if role in _NEEDS
        )
        if frame and "rows" in frame.traits:
            needs |= {"from"}
        if frame and has_input:
            needs -= {"from"}
        raw = building.build(
            units, self.reading.words, Demands(needs, self._has_goal, self.head_of)
        )
        if (
            len(raw) > 1
            and not self.actions
            and vocatives.calls_someone(raw[0], raw[1], self.reading)
        ):
            self.spent.append((raw[0].first, raw.pop(0).last))
        on_table = self.on_table or any(kinds.opens_with_table(p, self.reading) for p in raw)
        shaper = shaping.Shaper(self.reading, frame, has_input, on_table)
        shaped = shaper.shape(raw)
        self.replaced = [phrase for phrase in shaper.replaced if phrase.joint == "instead"]
        self.spent += [
            (phrase.first, phrase.last + (phrase.joint != "")) for phrase in shaper.replaced
        ]
        return shaped

    def _has_goal(self, verb: str) -> bool | None:
        tools = [rule["tool"] for rule in select.senses().get(verb, ())]
        tools += [self.catalog.verbs[verb]] if verb in self.catalog.verbs else []
        # A sense may be one that no tool has.
        frames = [self.catalog.frames[tool] for tool in tools if tool in self.catalog.frames]
        return any(frame.allows("도착점") for frame in frames) if frames else None

    def _is_after_request(self) -> bool:
        """Whether the sentence just before this one asked for something."""
        last = self.actions[-1] if self.actions else None
        return last is not None and not last.forbidden and last.sentence + 1 == self.sentence

    def _cancel(self, clause: Clause) -> None:
        for action in amend.last_sentence(self.actions):
            action.forbidden = True
        self.has_input = any(not action.forbidden for action in self.actions[-8:])
        self._spend(clause)

    def _spend(self, clause: Clause) -> None:
        self.spent += [
            (part.first, part.last) for part in (*clause.units, clause.predicate) if part
        ]

    def _hand_on(self, clause: Clause) -> None:
        assert clause.predicate is not None
        self.handed_on += clause.units
        self.spent.append((clause.predicate.first, clause.predicate.last))

    def _answer(self, clause: Clause) -> bool:
        """Makes an action of a question about a table, if the clause is one."""
        if asked := questions.read(clause, self.reading, self.on_table):
            clause = clause._replace(predicate=asked[0], mood="request")
            action = self._make(clause, implied.Step(select.Choice("결과_표시"), asked[1]))
            action.qualifiers = qualifiers.of_clause(clause, self.reading)
            self._add(action, clause)
        return asked is not None

    def _act(self, clause: Clause, following: Clause | None) -> None:
        assert clause.predicate is not None
        verb = clause.predicate.lemma
        usual = self.catalog.frames.get(self.catalog.verbs.get(verb, ""))
        lends = any("대상" in action.phrases for action in self.actions[-4:])  # a ban lends too
        if following and clause.predicate.link == "before":  # 보내기 전에 보고서를 번역해줘
            lends = lends or any(unit.case == "object" for unit in following.units)
        own = self._phrases([*self.handed_on, *clause.units], usual, self.has_input or lends)
        self.handed_on = []
        taken_back = self._taken_back(clause)
        earlier = self.actions[-1] if self.actions else None
        self._take_else(clause)
        if earlier and self._is_after_request() and amend.says_beforehand(clause, self.reading):
            earlier.predicate = earlier.predicate._replace(link="before")
            earlier.sentence = self.sentence
        beside = earlier if earlier and self._is_alongside(clause, earlier) else None
        marks = qualifiers.of_clause(clause, self.reading)
        for index, phrases in enumerate(shaping.gapped(own)):
            steps = self._steps(clause, phrases)
            for step in steps:
                action = self._make(clause, step)
                if step is steps[0]:
                    action.beside, action.shares_verb, beside = beside, index > 0, action
                if step is not steps[-1]:
                    action.predicate = action.predicate._replace(link="then")
                    action.feeds_next = True
                for phrase in taken_back.phrases.values() if taken_back else ():
                    roles.place(action, phrase, self.reading, sure=True)
                action.qualifiers = marks + qualifiers.of_count(action, self.reading)
                self._add(action, clause)

    def _take_else(self, clause: Clause) -> None:
        """아니면 opens the other branch of a condition, and without one it offers a choice."""
        opening = [unit for unit in clause.units[:2] if unit.kind != "comma"][:1]
        if not opening or opening[0].kind != "or" or not self.actions:
            return
        if (earlier := self.actions[-1]).condition:
            self.condition = Condition(opening[0].first, opening[0].last, None, "")
        elif not earlier.forbidden:
            earlier.predicate = earlier.predicate._replace(link="or")

    def _steps(self, clause: Clause, phrases: list[Phrase]) -> list[implied.Step]:
        waiting = self.waiting[-_MOST_WAITING:]
        cues = [*(p for p in waiting if p.case not in OBJECT_CASES), *phrases]
        choice = select.choose(clause, cues, self.reading, self.catalog, self.on_table)
        spoken, frame = implied.Step(choice, phrases), self.catalog.frames.get(choice.tool)
        if not frame or clause.mood != "request":
            return [spoken]
        return implied.steps(spoken, frame, self.reading, self.on_table)

    def _make(self, clause: Clause, step: implied.Step) -> Action:
        assert clause.predicate is not None
        (choice, phrases), waiting = step, self.waiting[-_MOST_WAITING:]
        frame = self.catalog.frames.get(choice.tool, UNREGISTERED_FRAME)
        action = Action(clause.predicate, choice, frame, self.sentence)
        action.forbidden, action.condition = clause.mood == "forbid", self.condition
        later = [
            p
            for p in (*waiting, *phrases)
            if self.head_of
            and deferring.is_for_later(p, action, self.reading, self.catalog, self.head_of)
        ]
        own = [p for p in phrases if p not in later]
        left = roles.assign(action, own, self.reading, self.has_input)
        left += [p for p in phrases if p in later]
        if not action.forbidden:
            waiting = [
                p
                for p in waiting
                if p in later or not roles.place(action, p, self.reading, sure=True)
            ]
        # What was said of a forbidden action must not pass to one that is asked for.
        # Nor does a noun with no particle, which is more likely a piece of a misread phrase.
        self.waiting = waiting + [p for p in left if p.case and not action.forbidden]
        if choice.rival:
            action.doubt("도구모호", "two_tools", None, (choice.tool, choice.rival))
        if clause.mood == "unsure":
            action.doubt("명령아님", "maybe_forbidden")
        return action

    def _add(self, action: Action, clause: Clause) -> None:
        earlier = self.actions[-1] if self.actions else None
        if earlier and earlier.predicate.link == "or" and not action.forbidden:
            earlier.doubt("도구모호", "open_choice", None, (earlier.tool, action.tool))
            first = clause.units[0].first if clause.units else action.predicate.first
            earlier.findings[-1] = earlier.findings[-1]._replace(last=action.predicate.last)
            earlier.predicate = earlier.predicate._replace(link=action.predicate.link)
            self.spent.append((first, action.predicate.last))
            return
        # 요약해서 부탁해요 asks for no more than 요약해줘 does.
        pleads = earlier and earlier.predicate.link == "then"
        pleads = pleads and action.predicate.lemma in group("requesting")
        if (
            earlier
            and not action.phrases
            and (pleads or (action.predicate.lemma == DO and not self.waiting))
        ):
            self.spent.append((action.predicate.first, action.predicate.last))  # 요약하고 해줘
            if not action.forbidden and earlier.sentence == self.sentence:
                return
        if earlier and action.condition and not action.phrases and self._leaves_as_is(clause):
            self.spent.append((action.condition.first, action.predicate.last))
            return
        if earlier and amend.absorbs_delete(earlier, action, self.reading):
            self.spent.append((action.predicate.first, action.predicate.last))
            return
        self.actions.append(action)
        if not action.forbidden:
            self.has_input = True
            said = [kinds.of(phrase, self.reading) for phrase in action.phrases.values()]
            keeps_table = self.on_table and "대상" not in action.phrases
            traits = action.frame.traits
            self.on_table = "rows" in traits or keeps_table or any("data" in k for k in said)

    def _leaves_as_is(self, clause: Clause) -> bool:
        """아니면 그대로 둬 asks for nothing."""
        is_keeping = clause.predicate is not None and clause.predicate.lemma in group("leaving")
        return is_keeping and clause.mood == "request"

    def _is_alongside(self, clause: Clause, earlier: Action) -> bool:
        if earlier.forbidden or earlier.sentence != self.sentence:
            return False
        said = (self.reading.words[unit.first].lemma for unit in clause.units)
        return earlier.predicate.link == "while" or not group("alongside").isdisjoint(said)

    def _turns_down(self, clause: Clause, tool: str) -> bool:
        return amend.opens_with_no(clause) or (
            self._is_after_request()
            and amend.corrects(self.replaced, self.actions[-1], tool, self.reading)
        )

    def _taken_back(self, clause: Clause) -> Action | None:
        """In 지워줘, 아니 저장해줘 the second verb replaces the first."""
        assert clause.predicate is not None
        tool = self.catalog.verbs.get(clause.predicate.lemma, "")
        if not self.actions or clause.mood == "forbid" or not self._turns_down(clause, tool):
            return None
        earlier = self.actions.pop()
        self.has_input = any(not action.forbidden for action in self.actions[-8:])
        self.spent.append((earlier.predicate.first, earlier.predicate.last))
        self.spent += [(phrase.first, phrase.last) for phrase in earlier.phrases.values()]
        return earlier

    def _suppose(self, clause: Clause) -> None:
        assert clause.predicate is not None
        units = clause.units
        phrases = building.build(units, self.reading.words, Demands(frozenset(), self._has_goal))
        # What stands before the condition's subject belongs to the main verb.
        subjects = [phrase for phrase in phrases if phrase.case == "subject"]
        leading = [p for p in phrases if subjects and p.last < subjects[0].first]
        leading = [p for p in leading if p.case in ("object", "topic", "to")]
        edge = leading[-1].last if leading else -1
        self.handed_on += [unit for unit in units if unit.last <= edge]
        inside = [phrase for phrase in phrases if phrase.first > edge]
        first = inside[0].first if inside else clause.predicate.first
        topics = [p for p in inside if p.case in ("subject", "topic", "object", "")]
        subject = topics[0] if topics else None
        if self.condition and self.condition_is_open:
            first, subject = self.condition.first, self.condition.subject or subject
        self.condition = Condition(first, clause.predicate.last, subject, clause.predicate.lemma)
        if clause.mood == "afterthought" and self.actions:
            for action in self.actions[-8:]:
                if action.sentence == self.actions[-1].sentence and not action.condition:
                    action.condition = self.condition

    def _trail(self, clause: Clause) -> None:
        """Phrases with no verb after them attach backward, or wait for the next sentence."""
        earlier = self.actions[-1] if self.actions else None
        has_input = len(self.actions) > 1 or bool(earlier and "대상" in earlier.phrases)
        phrases = self._phrases(clause.units, earlier.frame if earlier else None, has_input)
        if earlier and self._turns_down(clause, earlier.tool):
            self._replace(earlier, phrases)
        elif earlier and amend.hands_over(earlier, phrases, self.reading):
            announcement = earlier.phrases["대상"]
            self.spent.append((announcement.first, announcement.last))
            earlier.phrases["대상"] = phrases[0]
        elif (
            earlier
            and (role := amend.labelled_role(phrases, self.reading))
            and earlier.is_open(role)
        ):
            earlier.phrases[role] = phrases[1]
            self.spent.append((phrases[0].first, phrases[0].last))
        elif earlier and earlier.sentence >= self.sentence - 2:
            self.waiting += [phrase for phrase in phrases if not self._attach_back(phrase)]
        elif not earlier and len(phrases) == 1:
            self.waiting += [p for p in phrases if "information" in kinds.of(p, self.reading)]

    def _replace(self, action: Action, phrases: list[Phrase]) -> None:
        """a.csv 지워줘, 아니 b.csv."""
        before, action.phrases = action.phrases, {}
        for phrase in phrases:
            roles.place(action, phrase, self.reading)
        self.spent += [
            (old.first, old.last) for role, old in before.items() if role in action.phrases
        ]
        action.phrases = before | action.phrases

    def _note_background(self, clause: Clause) -> None:
        """In 보고서가 너무 긴데 요약해줘 the remark names the object."""
        if self.has_input or clause.closes:
            return
        demands = Demands(frozenset(), self._has_goal)
        for phrase in building.build(clause.units, self.reading.words, demands):
            about = phrase.case in ("subject", "topic", "object", "")
            if about and kinds.is_whole(kinds.of(phrase, self.reading)):
                self.waiting.append(phrase._replace(case="topic"))
                return
