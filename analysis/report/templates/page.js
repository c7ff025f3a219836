// Without scripts, the page shows every tab, and its picture links lead to the charts folder.
const tabs = [...document.querySelectorAll(".tab")];
const links = [...document.querySelectorAll("nav a")];

function show(id) {
  for (const tab of tabs) tab.hidden = tab.id !== id;
  for (const link of links) link.setAttribute("aria-current", link.dataset.tab === id);
}

function follow() {
  const target = document.getElementById(location.hash.slice(1));
  const tab = target?.closest(".tab");
  if (tab) show(tab.id);
  target?.scrollIntoView();
}

// Switching keeps the reader at the same question, so that player counts are easy to compare.
for (const link of links) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const here = [...document.querySelectorAll(".tab:not([hidden]) article")].find((card) => {
      const box = card.getBoundingClientRect();
      return box.top < innerHeight / 2 && box.bottom > innerHeight / 2;
    });
    const top = here?.getBoundingClientRect().top;
    show(link.dataset.tab);
    const cards = [...document.querySelectorAll(".tab:not([hidden]) article")];
    const twin = cards.find((card) => card.dataset.name === here?.dataset.name);
    if (twin) scrollBy(0, twin.getBoundingClientRect().top - top);
    history.replaceState(null, "", link.hash);
  });
}

function asPng(image) {
  const canvas = document.createElement("canvas");
  canvas.width = 2 * image.getAttribute("width");
  canvas.height = 2 * image.getAttribute("height");
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
}

for (const link of document.querySelectorAll("[data-picture]")) {
  link.addEventListener("click", () => {
    const image = link.closest("article").querySelector("img");
    link.href = link.dataset.picture === "png" ? asPng(image) : image.src;
  });
}

show(tabs.at(-1)?.id);
follow();
addEventListener("hashchange", follow);
