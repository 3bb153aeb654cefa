"use strict";
for (const box of document.querySelectorAll(".sortable")) {
  const body = box.querySelector("tbody");
  const headings = [...box.querySelectorAll("thead th")];
  if (box.querySelector(".cards")) headings[0].setAttribute("aria-sort", "ascending");
  headings.forEach((heading, column) => {
    heading.addEventListener("click", () => {
      const was = heading.getAttribute("aria-sort");
      // Ranks and names start from the top, and figures from the largest.
      const rising = was ? was === "descending" : column < 2;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
      body.append(...[...body.rows].sort((a, b) => order(a.cells[column], b.cells[column], rising ? 1 : -1)));
    });
  });
  box.querySelector("input").addEventListener("input", (event) => {
    const wanted = event.target.value.trim().toLowerCase();
    for (const row of body.rows) {
      const name = row.querySelector("th");
      row.hidden = !`${name.textContent} ${name.title}`.toLowerCase().includes(wanted);
    }
  });
}

function order(one, other, way) {
  const [a, b] = [one.dataset.value, other.dataset.value];
  if (a === undefined) return way * one.textContent.localeCompare(other.textContent);
  // A missing figure goes last either way.
  return a === "" || b === "" ? (a === "") - (b === "") : way * (a - b);
}
