// The odds come as lines of JSON: progress, then the chart.
"use strict";

for (const section of document.querySelectorAll("[data-odds]")) {
  const form = section.closest("form");
  const button = section.querySelector("button");
  const progress = section.querySelector("progress");
  const result = section.querySelector("[data-result]");
  let running;

  async function* lines(response) {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk; !(chunk = await reader.read()).done; ) {
      const whole = (unfinished + chunk.value).split("\n");
      unfinished = whole.pop();
      yield* whole.map((line) => JSON.parse(line));
    }
  }

  button.addEventListener("click", async () => {
    running = new AbortController();
    button.disabled = true;
    progress.hidden = false;
    progress.value = 0;
    result.replaceChildren();
    try {
      const body = new URLSearchParams(new FormData(form));
      const response = await fetch(section.dataset.odds, { method: "POST", body, signal: running.signal });
      for await (const line of lines(response)) {
        if (line.html) result.innerHTML = line.html;
        else progress.value = line.done;
      }
    } catch (error) {
      if (error.name !== "AbortError") result.textContent = result.dataset.failed;
    }
    button.disabled = false;
    progress.hidden = true;
  });

  // Odds that no longer match the form would mislead.
  form.addEventListener("input", () => {
    running?.abort();
    result.replaceChildren();
  });
  section.hidden = false;
}
