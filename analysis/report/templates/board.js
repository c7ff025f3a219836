const $ = (id) => document.getElementById(id);
const phone = matchMedia("(max-width: 800px)");
const layout = () => (phone.matches ? "narrow" : "wide");
const things = () => [...$("table").querySelectorAll("[data-id]")];

// Strings among the children become text, never markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Things that are alike share an id, so an id that is listed once marks only one of them.
function named(ids) {
  const left = [...ids];
  return things().filter(({ dataset }) => left.includes(dataset.id) && left.splice(left.indexOf(dataset.id), 1));
}

// Outline these things on the board, in place of those that had this kind of mark.
function mark(kind, marked) {
  for (const old of $("table").querySelectorAll(`.mark.${kind}`)) old.remove();
  const outlines = marked.map((thing) => {
    const route = thing.querySelector(":scope > path");
    const outline = document.createElementNS(thing.namespaceURI, route ? "path" : "rect");
    const { x, y, width, height } = (thing.querySelector(":scope > rect:not(.mark)") ?? thing).getBBox();
    const shape = route ? { d: route.getAttribute("d") } : { x, y, width, height, rx: 3 };
    for (const [name, value] of Object.entries(shape)) outline.setAttribute(name, value);
    outline.classList.add("mark", kind);
    return outline;
  });
  marked.forEach((thing, index) => thing.append(outlines[index]));
}

// Put the board's HTML on the table. A map stays scrolled as it was.
function lay(html) {
  const scrolled = $("table").querySelector(".map")?.scrollLeft;
  $("table").innerHTML = html;
  if (scrolled) $("table").querySelector(".map")?.scrollTo(scrolled, 0);
}
