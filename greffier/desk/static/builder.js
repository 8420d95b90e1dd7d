// Buttons that spell an order. They read the text back each time, so typing and tapping mix freely.
"use strict";

for (const builder of document.querySelectorAll("[data-builder]")) {
  const input = document.getElementById(builder.dataset.builder);
  const { before, after } = builder.dataset;
  const all = (selector, within = builder) => [...within.querySelectorAll(selector)];
  const joins = all("[data-join]").map((button) => button.dataset.join.replace("+", "\\+"));
  const rows = all("[data-row]");
  const steps = builder.querySelector("[data-steps]");
  const wordsOf = (button) => button?.dataset.words;
  const opens = (action, row) => Boolean(action?.dataset.opens.split(" ").includes(row.dataset.row));

  // Actions at even indexes, and between them what joins them.
  const pieces = () => input.value.slice(before.length, input.value.length - after.length).split(RegExp(`(${joins.join("|")})`));

  function read(piece = "") {
    let rest = ` ${piece.trim()} `;
    function take(buttons, fits) {
      const fitting = buttons.filter((button) => fits(` ${wordsOf(button)} `));
      const [longest] = fitting.sort((a, b) => wordsOf(b).length - wordsOf(a).length);
      if (longest) rest = rest.replace(` ${wordsOf(longest)} `, " ");
      return longest;
    }
    const action = take(all("[data-opens]"), (words) => rest.startsWith(words));
    const chosen = new Map(rows.map((row) => [row, take(all("button", row), (words) => rest.includes(words))]));
    return { action, chosen, rest: rest.trim() };
  }

  // The buttons change one action: at first the one that has a target, which is most often at fault.
  let current = Math.max(0, pieces().findIndex((piece) => read(piece).chosen.get(rows.at(-1))));

  function write(line) {
    const was = input.value;
    input.value = line && before + line + after;
    const fed = document.getElementById(input.dataset.feeds);
    if (fed) fed.value = was && fed.value.includes(was) ? fed.value.replace(was, () => input.value) : fed.value + input.value;
    show();
  }

  function change({ action, chosen, rest }) {
    const details = rows.filter((row) => opens(action, row)).map((row) => chosen.get(row));
    const line = pieces();
    line[current] = [...[action, ...details].map(wordsOf), rest].filter(Boolean).join(" ");
    write(line.join(""));
  }

  function show() {
    const line = pieces();
    current = Math.min(current, line.length - 1);
    const { action, chosen } = read(line[current]);
    const pressed = new Set([action, ...chosen.values()]);
    for (const button of all("[data-words]")) button.ariaPressed = pressed.has(button);
    for (const row of rows) row.hidden = !opens(action, row);
    steps.hidden = line.length === 1;
    steps.replaceChildren(...line.map((piece, index) => (index % 2 ? piece : stepButton(piece, index))));
  }

  function stepButton(piece, index) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: piece || "…" });
    button.dataset.step = index;
    button.ariaCurrent = index === current;
    return button;
  }

  builder.addEventListener("click", ({ target }) => {
    const line = pieces();
    const order = read(line[current]);
    const row = target.closest("[data-row]");
    if (target.matches("[data-opens]")) change({ ...order, action: target, rest: "" });
    else if (target.matches("[data-words]")) {
      order.chosen.set(row, order.chosen.get(row) === target ? undefined : target);
      change(order);
    } else if (target.matches("[data-step]")) {
      current = Number(target.dataset.step);
      show();
      steps.querySelector("[aria-current=true]").focus();
    } else if (target.matches("[data-join]") && line.at(-1)) {
      current = line.length + 1;
      write(line.join("") + target.dataset.join);
    } else if (target.matches("[data-clear]")) write("");
  });
  input.addEventListener("input", show);
  builder.hidden = false;
  show();
}
