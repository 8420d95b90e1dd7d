// Tapping the map fills in and sends the form beneath it, which a keyboard uses directly.
"use strict";

for (const form of document.querySelectorAll("[data-plan]")) {
  const SQUARE = 10;
  const map = form.querySelector(".plan");
  const { who, square } = form.elements;

  function showChosen() {
    for (const token of map.querySelectorAll("[data-fighter]")) {
      token.classList.toggle("chosen", token.dataset.fighter === who.value);
    }
  }

  map.addEventListener("click", (event) => {
    const token = event.target.closest("[data-fighter]");
    if (token) {
      who.value = token.dataset.fighter;
      showChosen();
      return;
    }
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());
    const column = map.querySelectorAll(".column")[Math.floor(point.x / SQUARE) - 1];
    // With nobody chosen, a stray tap while scrolling must move no one.
    if (column && point.y >= SQUARE && who.selectedIndex > 0) {
      square.value = column.textContent + Math.floor(point.y / SQUARE);
      form.requestSubmit();
    }
  });
  who.addEventListener("change", showChosen);
  showChosen();
}
