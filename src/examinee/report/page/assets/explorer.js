const QUESTIONS_A_PAGE = 20;
const NO_CHOICE = { answered: "option not recorded", truncated: "cut off" };

// A response is one character of its question's codes: "0" if there is none, then each outcome.
function responsesTo(question, exam, model) {
  const runs = exam.runs.length;
  const codes = model === "" ? question.codes : question.codes.substr(model * runs, runs);
  return Array.from(codes, (code) => exam.outcomes[code.charCodeAt(0) - 49]);
}

function tally(question, exam, model) {
  const counts = { right: 0, scored: 0, unanswered: 0, chosen: new Set() };
  for (const response of responsesTo(question, exam, model)) {
    if (!response) continue;
    const [selected, correct, status] = response;
    counts.right += correct === 1;
    counts.scored += correct >= 0;
    if (selected) counts.chosen.add(selected);
    counts.unanswered += status !== "answered";
  }
  return { ...counts, share: counts.right / counts.scored };
}

const KINDS = {
  all: () => true,
  suspect: (question) => question.suggested,
  wrong: (_, counts) => counts.share < 0.5,
  right: (_, counts) => counts.share === 1,
  split: (_, counts) => counts.chosen.size > 1,
  unanswered: (_, counts) => counts.unanswered,
};

function choiceChip(response) {
  if (!response) return element("span", "chip absent", "not sat");
  const [selected, correct, status] = response;
  const said = selected || (NO_CHOICE[status] ?? status);
  if (correct < 0) return element("span", "chip absent", `${said}, not scored`);
  return element("span", correct ? "chip right" : "chip wrong", `${correct ? "✓" : "✗"} ${said}`);
}

function answersTable(question, exam, chosenModel, replies) {
  const responses = responsesTo(question, exam, "");
  const heading = (scope, text) => Object.assign(element("th", "", text), { scope });
  const rows = exam.models.map((model, row) => {
    if (chosenModel !== "" && Number(chosenModel) !== row) return null;
    const cells = exam.runs.map((_, column) => {
      const place = row * exam.runs.length + column;
      const [reply, order] = replies?.[place] ?? [];
      const shuffle = order && element("small", "", `Options shown in the order ${order}`);
      const words = reply && Object.assign(element("pre", "", reply), { dir: "auto" });
      return element("td", "", choiceChip(responses[place]), shuffle, words);
    });
    return element("tr", "", heading("row", model), ...cells);
  });
  const runs = exam.runs.map((run) => heading("col", `Run ${run}`));
  const head = element("thead", "", element("tr", "", heading("col", "Model"), ...runs));
  const table = element("table", "", head, element("tbody", "", ...rows));
  return Object.assign(element("div", "scroll", table), { tabIndex: 0 });
}

async function questionBody(question, exam, model) {
  const { text, options, ocr, facts } = question.content;
  const source = await unpack(`image-${question.place}`);
  const chunk = await unpack(`replies-${Math.floor(question.place / exam.chunk)}`);
  const entries = (pairs) => Object.entries(pairs ?? {});
  const option = ([letter, words]) =>
    element("li", question.key.includes(letter) ? "keyed" : "", `${letter}. ${words}`);
  const doubt = question.suggested && ` The audit suggests ${question.suggested}.`;
  return element(
    "div",
    "body",
    source && Object.assign(element("img"), { src: source, alt: `Question ${question.name}` }),
    text && Object.assign(element("p", "stem", text), { dir: "auto" }),
    options && element("ul", "options", ...entries(options).map(option)),
    ocr && element("h3", "", "OCR text"),
    ocr && Object.assign(element("pre", "", ocr), { dir: "auto" }),
    element("p", "", element("b", "", question.key ? `Key: ${question.key}.` : "No key."), doubt),
    facts && element("p", "footnote", entries(facts).map((fact) => fact.join(": ")).join(" · ")),
    answersTable(question, exam, model, chunk?.[question.place]),
  );
}

function questionRow({ question, counts }, exam, model) {
  const bar = element("span", "bar", element("span"));
  bar.firstChild.style.width = `${100 * (counts.share || 0)}%`;
  const score = counts.scored ? `${whole(counts.right)} of ${whole(counts.scored)} right` : "not scored";
  const { text, ocr } = question.content;
  const summary = element(
    "summary",
    "",
    element("b", "", question.name),
    element("span", "start", question.suggested && element("span", "chip wrong", "suspect key"), (text ?? ocr)?.slice(0, 160)),
    element("span", "score", score, bar),
  );
  const row = element("details", "question", summary);
  const fill = async () => row.append(await questionBody(question, exam, model));
  row.addEventListener("toggle", fill, { once: true });
  return row;
}

async function startExplorer(root) {
  const exam = await unpack("explorer");
  const questions = exam.questions.map(([year, number, key, suggested, codes], place) => {
    const content = exam.content?.[place] ?? {};
    const name = `${year}/${number}`;
    const { text, ocr, options, facts } = content;
    const words = [name, text, ocr, ...Object.values({ ...options, ...facts })].join(" ");
    return { place, year, name, key, suggested, codes, content, words: words.toLowerCase() };
  });
  const form = root.querySelector("form");
  const { words, year, model, kind, order } = form.elements;
  const [found, list, more] = [".found", ".list", ".more"].map((part) => root.querySelector(part));
  words.placeholder = exam.content ? "Words or a question's number" : "A question's number";
  for (const label of new Set(questions.map((each) => each.year))) year.add(new Option(label, label));
  exam.models.forEach((name, place) => model.add(new Option(name, place)));

  const tallies = new Map();
  let matches = [];
  const extend = (rows) => {
    const next = matches.slice(list.children.length, list.children.length + rows);
    list.append(...next.map((match) => questionRow(match, exam, model.value)));
    more.hidden = list.children.length >= matches.length;
  };
  const filter = () => {
    if (!tallies.has(model.value)) {
      const counted = (question) => ({ question, counts: tally(question, exam, model.value) });
      tallies.set(model.value, questions.map(counted));
    }
    const wanted = words.value.toLowerCase().split(/\s+/);
    matches = tallies.get(model.value).filter(
      ({ question, counts }) =>
        (!year.value || question.year === year.value) &&
        wanted.every((word) => question.words.includes(word)) &&
        KINDS[kind.value](question, counts),
    );
    const direction = { hardest: 1, easiest: -1 }[order.value];
    const place = ({ counts }) => (counts.scored ? direction * counts.share : 2);
    if (direction) matches.sort((a, b) => place(a) - place(b));
    found.textContent = `${whole(matches.length)} of ${whole(questions.length)} questions`;
    list.replaceChildren();
    extend(QUESTIONS_A_PAGE);
  };
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => extend(5 * QUESTIONS_A_PAGE));
  filter();
}

startExplorer(document.getElementById("questions"));
