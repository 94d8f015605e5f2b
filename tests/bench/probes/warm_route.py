"""route|parse|prepare FILE: print [CPU, wall] seconds for the tools, log and requests in FILE.

route and parse time one warm call. prepare times a new Router and its first call of each request.
"""

import json
import sys
import time
from functools import partial

import hangyeol

ROUNDS = 10
side = sys.argv[1]
with open(sys.argv[2], encoding="utf-8") as file:
    app = json.load(file)


def work(tools, log):
    if side == "parse":
        answer = hangyeol.parse
    else:
        answer = partial(hangyeol.Router(tools, learn=log).route, now=app["now"])
    results = [answer(text) for text in app["requests"]]
    if side != "parse" and not any(result["decision"] == "call" for result in results):
        sys.exit("no request gave a call")
    return answer


answer = work(app["tools"][:20], [])  # This pays for the grammar and the lexicon.
cpu, wall = time.process_time(), time.perf_counter()
if side == "prepare":
    work(app["tools"], app["log"])
    count = 1
else:
    count = len([answer(text) for text in app["requests"] * ROUNDS])
print(json.dumps([(time.process_time() - cpu) / count, (time.perf_counter() - wall) / count]))
