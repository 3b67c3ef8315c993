// The value that payload() put in the page, or undefined if there is none of that name.
async function unpack(name) {
  const holder = document.getElementById(`data-${name}`);
  if (!holder) return undefined;
  if (holder.type === "application/json") return JSON.parse(holder.textContent);
  const binary = atob(holder.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let place = 0; place < binary.length; place++) bytes[place] = binary.charCodeAt(place);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

// Strings become text nodes, so nothing that a user or a model wrote is read as HTML.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child));
  return made;
}

function whole(number) {
  return number.toLocaleString("en");
}
