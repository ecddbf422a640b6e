// Appended to a copy of a report page: uses it as a reader would, and leaves its verdict in the title.
"use strict";
const all = (selector) => [...document.querySelectorAll(selector)];
const centre = (element) => {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
};
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function sorted(name) {
  const header = all("#cases th").find((each) => each.textContent === name);
  header.querySelector("button").click();
  return all("#cases tbody tr").map((row) => Number(row.cells[header.cellIndex].textContent.replaceAll(",", "")));
}
const rises = (values) => values.length > 1 && values.every((value, i) => i === 0 || value >= values[i - 1]);

const everyPage = {
  "stands alone": () => performance.getEntriesByType("resource").length === 0,
  "fits the window": () => document.documentElement.scrollWidth <= innerWidth,
  "has nodes that stand apart": () => {
    const boxes = all(".node").map((node) => node.getBoundingClientRect());
    return boxes.length > 2 && boxes.every((a) => boxes.every((b) => a === b || !overlap(a, b)));
  },
  "gives times and cycles": () => /\d .?s.*\d cycles/.test(all(".node.hardware")[0].textContent),
  "keeps users' text as text": () => all("#planted").length === 0 && document.body.textContent.includes("<i id=planted>"),
};
const sweepPage = {
  "sorts numbers by size": () => rises(sorted("learner.neurons")) && rises(sorted("gates")),
  "sorts the other way": () => rises(sorted("gates").reverse()),
  "plots every case twice": () => all(".point").length === 2 * all("#cases tbody tr").length,
  "has a front that rises to the right": () => {
    const points = [...all(".plot")[0].querySelectorAll(".point.front circle")].map(centre);
    return rises(points.map((point) => point.x)) && rises(points.map((point) => -point.y));
  },
  "has its pick above the goal": () => centre(all(".point.pick circle")[0]).y <= centre(all(".plot .bound")[0]).y,
  "lights up a case's points": () => {
    all("#cases tbody td")[0].dispatchEvent(new MouseEvent("mouseover", { bubbles: true }));
    return all(".point.lit").length === 2;
  },
  "counts every row in the confusion matrix": () =>
    [...all(".matrix")[0].querySelectorAll(".right, .wrong")].reduce((sum, cell) => sum + Number(cell.textContent), 0) === 300,
};
const edgePage = {
  "shows input, teacher and result": () =>
    ["input", "teacher", "result"].every((role) => all("img").some((img) => img.alt.endsWith(role) && img.naturalWidth > 100)),
};

addEventListener("load", () => {
  const checks = { ...everyPage, ...(location.pathname.includes("sweep") ? sweepPage : edgePage) };
  const failed = Object.keys(checks).filter((name) => !checks[name]());
  document.title = failed.length === 0 ? "PASSED" : "FAILED: " + failed.join("; ");
});
