"""The same two questions, as different publishers would print them."""

import pytest

from support.papers import write_lines

STEMS = ["Which vitamin prevents scurvy?", "Which nerve supplies the deltoid?"]
OPTIONS = [["Retinol", "Ascorbate", "Niacin", "Biotin"], ["Radial", "Ulnar", "Axillary", "Median"]]


def paper(question, ending="", opening=""):
    """In `question`, {0} to {3} are the options, and {k}, {K}, {d} and {text} spell the key."""
    questions = [
        question.format(*options, n=n, stem=stem, k="abc"[n], K="ABC"[n], d=n + 1, text=options[n])
        for n, stem, options in zip((1, 2), STEMS, OPTIONS, strict=True)
    ]
    return "\n".join([opening, *questions, ending])


LETTERED = "A. {0}\nB. {1}\nC. {2}\nD. {3}"
NUMBERED = "1. {0}\n2. {1}\n3. {2}\n4. {3}"
PLAIN = "{n}. {stem}\n" + LETTERED
LABELS = [
    *("{n}.", "{n})", "({n})", "[{n}]", "{n} -", "{n}:", "{n}", "0{n}.", "00{n}", "{n}.)", "#{n}"),
    *("Q{n}", "Q {n}", "Q.{n})", "Q-{n}", "Q{n}:", "Q. No. {n}", "Q.No:{n}", "Q#{n}", "Q) {n}."),
    *("Que. {n}", "Ques {n}.", "Ques No: {n}\n", "Question No: {n}\n", "QUESTION {n}\n"),
    *("Question {n} of 2\n", "Question Number : {n}\n", "MCQ {n}.", "Item {n}.", "No. {n}"),
    *("Question ID: 4410{n}\nQ.{n}", "Q{n}. [1 mark]", "{n}. Question\n", "{n}.Q."),
    "Question Number : {n} Question Id : 6406{n} Question Type : MCQ\n",
    "Question No: {n}|Subject: Anatomy\n",
    "Ques No: {n}\nSubject: Anatomy\nTopic: Limbs\nSub-Topic:\n",
    "Q{n}.\nSubject - Anatomy\nSystem: Limbs\nYear: 2021\nQuestion:",
    "Subject: Anatomy|Topic: Limbs\nQuestion {n}:",
]
OPTION_STYLES = [
    "a) {0} b) {1} c) {2} d) {3}",
    "(A) {0}|(B) {1}\n(C) {2}|(D) {3}",
    "(A) {0}|(C) {2}\n(B) {1}|(D) {3}",
    "A {0}\nB {1}\nC {2}\nD {3}",
    "A|{0}\nB|{1}\nC|{2}\nD|{3}",
    "A - {0}\nB - {1}\nC - {2}\nD - {3}",
    "a.{0}\nb.{1}\nc.{2}\nd.{3}",
    "A: {0}\n\nB: {1}\n\nC: {2}\n\nD: {3}",
    "O1:\n{0}\nO2:\n{1}\nO3:\n{2}\nO4:\n{3}",
    "Option 1: {0}\nOption 2: {1}\nOption 3: {2}\nOption 4: {3}",
    "Option A\n{0}\nOption B\n{1}\nOption C\n{2}\nOption D\n{3}",
    "Op1: {0}\nOp2: {1}\nOp3: {2}\nOp4: {3}",
    "A1 : {0}\nA2 : {1}\nA3 : {2}\nA4 : {3}",
    "Options:\n" + NUMBERED,
    "Answer choices:\n" + LETTERED,
    "Select one:\n" + LETTERED,
    "Ans 1. {0}\n2. {1}\n3. {2}\n4. {3}",
    "1.\n{0}\n2.\n{1}\n3.\n{2}\n4.\n{3}",
    "(1) {0}|(2) {1}|(3) {2}|(4) {3}",
    "I. {0}\nII. {1}\nIII. {2}\nIV. {3}",
    "• A. {0}\n• B. {1}\n• C. {2}\n• D. {3}",
    NUMBERED,
]
ANSWERS = [
    *("Ans. {k}", "Ans:{K}", "Ans {K}", "ANS: {K}", "Ans-{k}", "Ans.({k})", "Ans: {d}", "ans: {k}"),
    *("Answer: {K}. {text}", "Answer - {K} - {text}", "Answer ({K})", "ANSWER:\n{K}"),
    *("Answer: {text}", "Answer: Option {K}", "Answer: O{d}", "Ans. is '{k}' i.e., {text}"),
    *("Correct Answer - {K}", "Correct Answer: {K}) {text}", "Correct answer\n{K}. {text}"),
    *("Correct Option - {d}", "Correct: {K}", "The correct answer is {K}.", "Right Ans : {K}"),
    *("The correct answer is: {text}", "Key: {K}", "Answer Key: {K}", "[Ans: {K}]", "Sol. ({k})"),
    *("Ans {n}. ({k})", "Answer {n}: {K}", "Answer: {K} (see chapter 4)", "Ans: {K} {text}"),
    "Answer: {K}, {text}",
    "Answer & Explanation: {K}",
    "Correct Answer is option {K}",
    "Explanation: It is well known.\nAnswer: {K}",
    "Hint: Think of {text}\nAnswer: {K}",
    "Your answer: A\nCorrect answer: {K}",
    "Answer: {K}\nExplanation:\nA. is wrong.\nB. may be right.\n1. Read more.\n2. Revise.",
    "Solution: {K}. {text}\nIt is well known.",
]
KEY_LISTS = [
    "Answers\n1. B\n2. C",
    "ANSWER KEY\n1-b, 2-c",
    "Answers: 1. B 2. C",
    "Answer key: 1-B, 2-C",
    "PAGE\nKey\n1 B|2 C",
    "Answer Key\nQ.No|Answer\n1|B\n2|C",
    "Answer Key\nQuestion|Answer|Question|Answer\n1|B|2|C",
    "Answer Key\nQ.No|Subject|Key\n1|Biochemistry|B\n2|Anatomy|C",
    "Answer Key\nQ.No|Key|Subject\n1|B|Biochemistry\n2|C|Anatomy",
    "Answer Key\nQuestion|1|2\nAnswer|B|C",
    "Answer Key\nQ1: B\nQ2: C",
    "Answer Key\n1. (2)|2. (3)",
    "Answer Key\n1. Ascorbate\n2. Axillary",
    "Answer Key\n1. B Ascorbate\n2. C Axillary",
    "Answer Key\nQuestion No: 1 - Option B\nQuestion No: 2 - Option C",
    "Correct Options\nQ1 - B\nQ2 - C",
    "Solutions\n1. Answer: B\nIt is well known.\n2. Answer: C\nSo is this.",
    "Answers and explanations\nQ1. The correct answer is B.\nQ2. The correct answer is C.",
    "Hints & Solutions\n1. (b) It is well known.\n2. (c) So is this.",
    "Solutions\nQ1. Which vitamin?\nAnswer: b\nIt is known.\nQ2. Which nerve?\nAnswer: c",
    "PAGE\n1. B\n2. C",
    "PAGE\nAns 1. B\nAns 2. C",
]


def assert_read(found, keys="BC", exact=True):
    assert [question.number for question in found.questions] == ["1", "2"]
    assert [list(question.options.values()) for question in found.questions] == OPTIONS
    assert "".join(question.key for question in found.questions) == keys
    for question, stem in zip(found.questions, STEMS, strict=True):
        assert question.text == stem if exact else stem in question.text


@pytest.mark.parametrize("label", LABELS)
def test_question_labels(cut, pdf, label):
    text = paper(f"{label} {{stem}}\n{LETTERED}\nAns. {{k}}")
    assert_read(cut(write_lines(pdf, text)), exact="mark" not in label)


@pytest.mark.parametrize("options", OPTION_STYLES)
def test_option_styles(cut, pdf, options):
    text = paper(f"{{n}}. {{stem}}\n{options}\nAnswer: {{d}}")
    assert_read(cut(write_lines(pdf, text)), exact="Select" not in options)


@pytest.mark.parametrize("answer", ANSWERS)
def test_answers_under_the_question(cut, pdf, answer):
    assert_read(cut(write_lines(pdf, paper(f"{PLAIN}\n{answer}"))))


@pytest.mark.parametrize("ending", KEY_LISTS)
def test_answers_at_the_end(cut, pdf, ending):
    assert_read(cut(write_lines(pdf, paper(PLAIN, ending))))


@pytest.mark.parametrize(
    "question",
    [
        "{n}. {stem} (a) {0} (b) {1} (c) {2} (d) {3} Ans: {k}",
        "{n}. {stem}\n" + LETTERED + "|Ans: {K}",
        "{n}. {stem}|Ans: {K}\n" + LETTERED,
        "{n}. {stem}|[{K}]\n" + LETTERED,
        "{n}. {stem} (Ans: {K})\n" + LETTERED,
        "{n}. {stem}\nAnswer: {K}\n" + LETTERED,
        "{n}. {stem}\nPAGE\nA. {0}\nB. {1}\nPAGE\nC. {2}\nD. {3}\nPAGE\nAns. {k}",
    ],
)
def test_answers_in_other_places(cut, pdf, question):
    assert_read(cut(write_lines(pdf, paper(question))))


@pytest.mark.parametrize("options", OPTION_STYLES[:4])
def test_a_title_that_promises_answers_heads_no_key(cut, pdf, options):
    question = f"{{n}}. {{stem}}\n{options}\nAns: {{k}}"
    assert_read(cut(write_lines(pdf, paper(question, opening="Recall Paper with Answers"))))


def test_keys_for_several_versions_of_a_paper_are_not_guessed_between(cut, pdf):
    found = cut(write_lines(pdf, paper(PLAIN, "Answer key\nQ|Set 1|Set 2\n1|B|A\n2|C|D")))
    assert_read(found, keys="")
    assert "has no key" in found.gaps[0]


def test_a_key_before_the_questions(cut, pdf):
    assert_read(cut(write_lines(pdf, paper(PLAIN, opening="Answer key\n1. B|2. C\nPAGE"))))


def test_a_paper_without_answers_has_no_keys(cut, pdf):
    assert_read(cut(write_lines(pdf, paper(PLAIN, "*** END OF PAPER ***"))), keys="")


@pytest.mark.parametrize("answer", ["A: {K}", "=> {k}", "Svar: {K}", "Rätt svar är {text}"])
def test_an_unknown_kind_of_answer_is_cut_off_and_reported(cut, pdf, answer):
    found = cut(write_lines(pdf, paper(f"{PLAIN}\n{answer}")))
    assert_read(found, keys="")
    assert "cut off" in found.gaps[0]


def test_a_study_s_own_patterns(cut, pdf):
    question = "== {n} == {stem}\n@ Basics\n<a> {0}\n<b> {1}\nBuy our app\n<c> {2}\n<d> {3}\n=> {k}"
    found = cut(
        write_lines(pdf, paper(question)),
        question=r"== (\d+) ==",
        option="<([a-d])>",
        answer="^=>",
        subject="@ (.*)",
        ignore="our app",
    )
    assert_read(found)
    assert [question.subject for question in found.questions] == ["Basics", "Basics"]
