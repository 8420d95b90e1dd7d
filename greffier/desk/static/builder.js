// Buttons that spell an order. The text is the only state, so typing and tapping mix freely.
"use strict";

for (const builder of document.querySelectorAll("[data-builder]")) {
  const input = document.getElementById(builder.dataset.builder);
  const { before, after } = builder.dataset;
  const all = (selector, within = builder) => [...within.querySelectorAll(selector)];
  const joins = all("[data-join]").map((button) => button.dataset.join);
  const rows = all("[data-row]");
  const longest = (buttons, fits) =>
    buttons.filter((button) => fits(button.textContent)).sort((a, b) => b.textContent.length - a.textContent.length)[0];

  // The buttons work on the last action of the line.
  function read() {
    const line = input.value.slice(before.length, input.value.length - after.length);
    const start = Math.max(0, ...joins.filter((join) => line.includes(join)).map((join) => line.lastIndexOf(join) + join.length));
    let rest = ` ${line.slice(start).trim()} `;
    const action = longest(all("[data-action]"), (word) => rest.startsWith(` ${word} `));
    rest = action ? rest.replace(` ${action.textContent} `, " ") : " ";
    const chosen = new Map();
    for (const row of rows) {
      const button = longest(all("button", row), (words) => rest.includes(` ${words} `));
      if (button) rest = rest.replace(` ${button.textContent} `, " ");
      chosen.set(row, button);
    }
    return { head: line.slice(0, start), action, chosen, rest: rest.trim() };
  }

  const opens = (action, row) => Boolean(action?.dataset.opens.split(" ").includes(row.dataset.row));

  function write(line) {
    const was = input.value;
    input.value = line && before + line + after;
    const fed = document.getElementById(input.dataset.feeds);
    if (fed) fed.value = was && fed.value.includes(was) ? fed.value.replace(was, () => input.value) : fed.value + input.value;
    show();
  }

  function spell({ head, action, chosen, rest }) {
    const details = rows.filter((row) => opens(action, row)).map((row) => chosen.get(row)?.textContent);
    return head + [action?.textContent, ...details, rest].filter(Boolean).join(" ");
  }

  function show() {
    const { action, chosen } = read();
    const pressed = new Set([action, ...chosen.values()]);
    for (const button of all(".chips button")) button.ariaPressed = pressed.has(button);
    for (const row of rows) row.hidden = !opens(action, row);
  }

  builder.addEventListener("click", ({ target }) => {
    const order = read();
    const row = target.closest("[data-row]");
    if (target.matches("[data-action]")) write(spell({ ...order, action: target, rest: "" }));
    else if (target.matches("[data-join]") && order.action) write(spell(order) + target.dataset.join);
    else if (target.matches("[data-clear]")) write("");
    else if (target.matches("[data-words]")) {
      order.chosen.set(row, order.chosen.get(row) === target ? undefined : target);
      write(spell(order));
    }
  });
  input.addEventListener("input", show);
  builder.hidden = false;
  show();
}
