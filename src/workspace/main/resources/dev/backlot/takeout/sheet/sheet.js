const [words, kind, order, count] = ["words", "kind", "order", "count"].map(id => document.getElementById(id));
const main = document.querySelector("main");
const cards = [...main.children].map(node => ({
  node,
  name: node.querySelector("h2").textContent,
  text: [...node.querySelectorAll("h2, p, .tag")].map(part => part.textContent).join(" ").toLowerCase(),
}));
const names = new Intl.Collator(undefined, { numeric: true });

function filter() {
  const wanted = words.value.toLowerCase().split(/\s+/);
  for (const card of cards) {
    card.node.hidden = !wanted.every(word => card.text.includes(word)) || (kind.value !== "" && !card.node.classList.contains(kind.value));
  }
  const shown = cards.filter(card => !card.node.hidden).length;
  count.textContent = shown === cards.length ? "" : `${shown} of ${cards.length}`;
}

// Figures run from the largest down.
function sort() {
  const figure = card => Number(card.node.dataset[order.value] ?? -1) * (order.value === "index" ? 1 : -1);
  const sorted = [...cards].sort((a, b) => (order.value === "name" ? names.compare(a.name, b.name) : figure(a) - figure(b)));
  sorted.forEach(card => main.append(card.node));
}

words.addEventListener("input", filter);
kind.addEventListener("change", filter);
order.addEventListener("change", sort);
document.querySelector("form").addEventListener("submit", event => event.preventDefault());
