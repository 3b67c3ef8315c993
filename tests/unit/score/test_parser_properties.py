from hypothesis import given, settings
from hypothesis import strategies as st

from examinee.keys import LETTERS, selection
from examinee.score.parser import is_refusal, read_reply

NAMES = ["Asthma", "Vitamin D", "C. difficile", "Hepatitis B", "B cells", "Sarcoidosis"]
# {0} is a letter and {1} its text.
CHOICES = [
    "Answer: {0}",
    "**Answer:** ({0}) {1}",
    "The correct answer is {1}.",
    "I would choose option {0}.",
    "$\\boxed{{{0}}}$",
    "<answer>{0}</answer>",
]
REMARKS = [
    "Option {0} is wrong.",
    "{1} would cause a fever.",
    "Some would pick option {0}.",
    "If there were a rash, the answer would be {0}.",
    "A common mistake is to answer {0}.",
    "My second choice is {0}.",
    "Do not confuse this with {1}.",
    "The answer cannot be {0}.",
    "I ruled out {1}.",
    "A 45-year-old with group A streptococcus needs vitamin C.",
]
PIECES = [*"ABCDEab()[]{}<>:.,?\"'\\\n §☞İ答", "Answer", " is ", " or ", " not ", "boxed", *NAMES]

seeded = settings(derandomize=True, deadline=None, max_examples=300)
offers = st.permutations(NAMES).map(lambda names: dict(zip("ABCD", names, strict=False)))
orders = st.permutations("ABCD")
noise = st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
remarks = st.lists(st.sampled_from(REMARKS), max_size=3)


def selected(reply, options, n_select=1):
    reading = read_reply(reply, options, n_select)
    return reading and reading.selected


def worded(templates, letters, options):
    return [t.format(a, options[a]) for t, a in zip(templates, letters, strict=False)]


@seeded
@given(noise, st.lists(noise, min_size=2, max_size=10), st.integers(1, 3), st.booleans())
def test_any_text_gives_offered_letters_or_nothing(reply, texts, n_select, cut_off):
    options = dict(zip(LETTERS, texts, strict=False))
    assert is_refusal(reply) in (True, False)
    if reading := read_reply(reply, options, n_select, cut_off=cut_off):
        assert reading.selected == selection(reading.selected)
        assert set(reading.selected) <= options.keys()
        assert n_select > 1 or len(reading.selected) == 1


@seeded
@given(offers, orders, st.sampled_from(CHOICES), remarks, st.integers(0, 3))
def test_remarks_on_other_options_leave_a_choice_as_it_is(options, order, choice, others, place):
    lines = worded(others, order[1:], options)
    lines.insert(place, choice.format(order[0], options[order[0]]))
    assert selected("\n\n".join(lines), options) == order[0]


@seeded
@given(offers, orders, remarks)
def test_remarks_alone_choose_nothing(options, order, others):
    assert selected(" ".join(worded(others, order, options)), options) is None


@seeded
@given(offers, orders, st.sampled_from(CHOICES), st.sampled_from(CHOICES))
def test_a_correction_replaces_the_earlier_choice(options, order, first, second):
    reply = "\n\nWait, I misread the question.\n\n".join(worded([first, second], order, options))
    assert selected(reply, options) == order[1]


@seeded
@given(offers, noise, noise)
def test_thinking_changes_nothing(options, thought, reply):
    assert selected(f"<think>{thought}</think>{reply}", options) == selected(reply, options)


@seeded
@given(offers, orders, st.integers(2, 3), st.sampled_from([", ", " and ", "", " & "]))
def test_several_letters_count_only_where_several_are_asked_for(options, order, count, joint):
    reply = "Answer: " + joint.join(order[:count])
    assert selected(reply, options, count) == selection("".join(order[:count]))
    assert selected(reply, options) is None
