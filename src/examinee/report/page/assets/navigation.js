const contents = document.querySelector("nav details");
const besideText = matchMedia("(min-width: 1100px)");
const placeContents = () => (contents.open = besideText.matches);
placeContents();
besideText.addEventListener("change", placeContents);
contents.querySelector("ol").addEventListener("click", placeContents);

const readingLine = new IntersectionObserver(
  (entries) => {
    const reached = entries.findLast((entry) => entry.isIntersecting);
    if (!reached) return;
    for (const link of contents.querySelectorAll("a")) {
      link.setAttribute("aria-current", link.hash === `#${reached.target.id}`);
    }
  },
  { rootMargin: "-15% 0px -84% 0px" },
);
for (const section of document.querySelectorAll("main > section")) readingLine.observe(section);
