"use strict";
const table = document.getElementById("cases");

const textOf = (cell) => cell.dataset.value ?? cell.textContent;

// Numbers by size, other text as people sort it, and empty cells last in either direction.
function compare(a, b, direction) {
  if (a === "" || b === "") return (a === "") - (b === "");
  const difference = Number(a) - Number(b);
  return direction * (Number.isNaN(difference) ? a.localeCompare(b, "en", { numeric: true }) : difference);
}

function sortBy(header) {
  const direction = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentNode.cells) other.ariaSort = null;
  header.ariaSort = direction > 0 ? "ascending" : "descending";
  const key = (row) => textOf(row.cells[header.cellIndex]);
  const body = table.tBodies[0];
  body.append(...[...body.rows].sort((a, b) => compare(key(a), key(b), direction)));
}

table?.tHead.addEventListener("click", (event) => sortBy(event.target.closest("th")));

// Pointing at a case, in the table or in a plot, lights it up in all of them.
document.addEventListener("mouseover", (event) => {
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  const index = event.target.closest("[data-case]")?.dataset.case;
  for (const same of document.querySelectorAll(`[data-case="${index}"]`)) same.classList.add("lit");
});
