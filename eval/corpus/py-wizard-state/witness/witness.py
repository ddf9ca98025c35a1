import base64
import pickle

from quotes.wizard_state import load_answers, save_answers

calls = []


def record_call():
    calls.append(True)


class Marker:
    def __reduce__(self):
        return record_call, ()


assert load_answers(save_answers({"roof": "slate"})) == {"roof": "slate"}
load_answers(base64.urlsafe_b64encode(pickle.dumps(Marker())).decode())
assert not calls, "a cookie made the server call a function"
