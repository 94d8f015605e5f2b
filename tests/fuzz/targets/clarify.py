"""Any conversation gives a prompt or a question, whatever is answered."""

import json

from hypothesis import given
from hypothesis import strategies as st

from fuzz.inputs import corpus, damaged, korean, scraps, values
from hangyeol import HangyeolError, clarify

CASES = [case["input"] for case in corpus("clarify") if "request" in case["input"]]
MESSAGES = [m for case in CASES for m in case.get("context", ()) if isinstance(m["content"], str)]
requests = korean([case["request"] for case in CASES])
contents = damaged(st.sampled_from([message["content"] for message in MESSAGES])) | scraps
roles = st.sampled_from(["user", "assistant", "system"])
messages = st.sampled_from(MESSAGES) | st.fixed_dictionaries({"role": roles, "content": contents})
documents = st.fixed_dictionaries({"name": scraps | requests, "content": contents})
replies = st.integers(-1, 4) | st.sampled_from(["1", "2번", "²", "9" * 5000]) | scraps | requests
answers = st.fixed_dictionaries({"id": st.sampled_from(["q1", "q2"]), "answer": replies})
changes = st.one_of(
    st.fixed_dictionaries({"request": requests}),
    st.fixed_dictionaries({"context": st.lists(messages, max_size=6)}),
    st.fixed_dictionaries({"documents": st.lists(documents, max_size=3)}),
    st.fixed_dictionaries({"answers": st.lists(answers, max_size=2)}),
    st.dictionaries(st.sampled_from(["context", "documents", "answers"]), values(), max_size=1),
)


@given(st.sampled_from(CASES), changes, changes)
def fuzz(case, change, another):
    try:
        result = clarify(case | change | another)
    except HangyeolError as error:
        assert error.code in ("empty_input", "invalid_input", "invalid_encoding")
        return
    assert (result["decision"] == "ask") == bool(result["questions"]) == (not result["prompt"])
    json.dumps(result, ensure_ascii=False).encode()
