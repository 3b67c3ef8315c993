// A chart shrinks to this share of its width. Past that, the narrow layout or scrolling takes over.
const SMALLEST = 0.8;
const PHONE = 400;
const charts = [...document.querySelectorAll(".chart")];
const views = new Map();
let drawing = Promise.resolve();

async function drawChart(chart) {
  const layout = chart.clientWidth < Math.max(PHONE, chart.dataset.width * SMALLEST) ? "narrow" : "wide";
  if (chart.dataset.drawn === layout) return;
  const { datasets, [layout]: spec } = await unpack(`chart-${chart.dataset.name}`);
  const holder = element("div");
  const options = { renderer: "svg", actions: false, tooltip: { theme: "examinee" } };
  const view = await vegaEmbed(holder, { ...spec, datasets }, options);
  views.get(chart)?.finalize();
  views.set(chart, view);
  const picture = holder.querySelector("svg");
  picture.style.minWidth = `${picture.getAttribute("width") * SMALLEST}px`;
  chart.replaceChildren(holder);
  chart.dataset.drawn = layout;
  if (chart.scrollWidth > chart.clientWidth) chart.tabIndex = 0;
}

// One at a time and the nearest first, so that the page answers while the rest are drawn.
async function drawCharts() {
  const waiting = new Set(charts);
  const distance = (chart) => Math.abs(chart.getBoundingClientRect().top);
  while (waiting.size) {
    const nearest = [...waiting].reduce((a, b) => (distance(b) < distance(a) ? b : a));
    waiting.delete(nearest);
    await drawChart(nearest).catch((error) => {
      console.error(error);
      nearest.textContent = nearest.getAttribute("aria-label");
    });
    await new Promise((resume) => {
      // Unlike a timer, a message is not slowed in a background tab.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resume;
      port2.postMessage(null);
    });
  }
}

const redraw = () => (drawing = drawing.then(drawCharts));
redraw();
addEventListener("resize", redraw);
