const MORE_ROWS = 200;
const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

// The first number in a cell such as "−3.1 to +7.2", "$1,200" or "<0.001"; NaN if it has none.
function numberIn(cell) {
  const text = cell.replace(/[,$]/g, "").replace("−", "-").replace("∞", "Infinity");
  const nudge = { "<": -1e-9, ">": 1e-9 }[text[0]];
  return nudge ? parseFloat(text.slice(1)) + nudge : parseFloat(text);
}

function sortedRows(rows, column, numeric, direction) {
  const keyed = rows.map((row) => [numeric ? numberIn(row[column]) : row[column], row]);
  const compare = numeric ? (a, b) => (a > b) - (a < b) : naturalOrder;
  keyed.sort(([a], [b]) => Number.isNaN(a) - Number.isNaN(b) || direction * compare(a, b));
  return keyed.map(([, row]) => row);
}

async function download(name) {
  const file = new Blob([await unpack(`csv-${name}`)], { type: "text/csv;charset=utf-8" });
  const link = Object.assign(element("a"), { href: URL.createObjectURL(file) });
  link.download = `${name}.csv`;
  link.click();
}

for (const sheet of document.querySelectorAll(".sheet")) {
  const headings = [...sheet.querySelectorAll("th[scope=col]")];
  const body = sheet.querySelector("tbody");
  const more = sheet.querySelector(".more");
  let rows;
  let shown = body.rows.length;

  // A long table has only its first rows in the page, but sorts over all of them.
  const load = async () => {
    rows ??= more
      ? await unpack(sheet.id)
      : [...body.rows].map((row) => [...row.cells].map((cell) => cell.textContent));
  };
  const draw = () => {
    const cells = (row) => row.map((text, place) => element("td", headings[place].className, text));
    body.replaceChildren(...rows.slice(0, shown).map((row) => element("tr", "", ...cells(row))));
    if (!more) return;
    more.hidden = shown >= rows.length;
    sheet.querySelector(".shown").textContent =
      `${whole(body.rows.length)} of ${whole(rows.length)} rows`;
  };

  headings.forEach((heading, column) =>
    heading.addEventListener("click", async () => {
      await load();
      const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      rows = sortedRows(rows, column, heading.className === "n", direction);
      draw();
    }),
  );
  more?.addEventListener("click", async () => {
    await load();
    shown += MORE_ROWS;
    draw();
  });
  sheet.querySelector(".download").addEventListener("click", () => download(sheet.dataset.name));
}
