// Small conveniences. Every form also works without them, which is why their buttons start hidden.
"use strict";

for (const each of document.querySelectorAll("[data-copy], [data-add-row], [data-append], [data-needs-script]")) {
  each.hidden = false;
}

const prose = document.querySelector("[data-prose]");

// Leaving by another button would lose the GM's text, or publish without it.
function holdsUnsavedProse() {
  const texts = prose ? [...prose.querySelectorAll("textarea")] : [];
  const saved = (text) => prose.elements[text.name.replace(/^text/, "was")].value;
  if (texts.every((text) => text.value === saved(text))) return false;
  const warning = prose.querySelector("[data-unsaved]");
  warning.hidden = false;
  warning.scrollIntoView({ block: "center" });
  prose.querySelector("button").focus({ preventScroll: true });
  return true;
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(source.value);
  } catch {
    // Over plain HTTP there is no clipboard API.
    source.closest("details")?.setAttribute("open", "");
    source.select();
    if (!document.execCommand("copy")) return;
  }
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = label), 2500);
  document.querySelector("[data-after-copy]")?.removeAttribute("hidden");
}

function addRow(button) {
  const list = button.closest("[data-rows]");
  const rows = list.querySelectorAll(":scope > .row");
  const row = rows[rows.length - 1].cloneNode(true);
  const [from, to] = [rows.length - 1, rows.length].map((n) => `${list.dataset.rows}.${n}.`);
  for (const list of row.querySelectorAll("datalist")) list.remove();
  for (const input of row.querySelectorAll("[name]")) {
    input.name = input.name.replace(from, to);
    if (input.type === "checkbox") input.checked = input.defaultChecked;
    else if (input.tagName !== "SELECT") input.value = input.defaultValue;
  }
  button.before(row);
  row.querySelector("[name]").focus();
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-copy], [data-add-row], a.button");
  if (!target) return;
  if (holdsUnsavedProse()) event.preventDefault();
  else if (target.matches("[data-copy]")) copy(target);
  else if (target.matches("[data-add-row]")) addRow(target);
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-append]") || !target.value) return;
  const text = target.parentElement.querySelector("textarea");
  text.value = [text.value.trim(), target.value + target.dataset.append].filter(Boolean).join("\n");
  text.rows = Math.max(2, text.value.split("\n").length);
  target.value = "";
});

// A second tap while the forum is being read must not send the form again.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.ariaBusy || (form !== prose && holdsUnsavedProse())) event.preventDefault();
  else form.ariaBusy = "true";
});

window.addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});
