// Steps through the games of a page. It draws the frames that it is given, and knows no rules.
// A side is 0 for White and 1 for Black. Points are numbered as White numbers them, and 0 is off the board.
"use strict";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const KEYS = { ArrowLeft: "previous", ArrowRight: "next" };

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.textContent = text;
  return parent.appendChild(element);
}

function label(group, x, y, fill, text, anchor = "middle") {
  add(group, "text", { x, y, fill, "font-size": 17, "text-anchor": anchor }, text);
}

// The centre of the checker at a level, from 1, on a point, or of a side's tray.
function place(layout, point, level, side) {
  if (point === 0) {
    return { x: layout.tray.x + layout.tray.width / 2, y: layout.middle + 24 * layout.edge[side] };
  }
  const spot = layout.points[point - 1];
  const shown = Math.min(Math.max(level, 1), layout.stack);
  return { x: spot.x, y: spot.y + spot.way * 2 * layout.radius * (shown - 1) };
}

// The points keep their places, and take their numbers from the layout of the side that moves, as its move does.
function drawPoints(group, layout, frame, moversLayout) {
  frame.board.forEach((checkers, index) => {
    const spot = layout.points[index];
    const paint = layout.paints[checkers > 0 ? 0 : 1];
    const count = Math.abs(checkers);
    label(group, spot.x, spot.label, layout.numberInk, moversLayout.points[index].number);
    for (let level = 1; level <= Math.min(count, layout.stack); level++) {
      const { x, y } = place(layout, index + 1, level);
      add(group, "circle", { class: "checker", cx: x, cy: y, r: layout.radius - 1, fill: paint.fill, stroke: layout.outline });
    }
    if (count > layout.stack) {
      label(group, spot.x, spot.y + 6, paint.ink, count);
    }
  });
}

function drawSides(group, layout, frame, data) {
  for (const side of [0, 1]) {
    const isNear = layout.edge[side] > 0;
    const fill = layout.paints[side].fill;
    const y = isNear ? layout.height - 14 : 18;
    add(group, "circle", { cx: 12, cy: y - 1, r: 9, fill, stroke: layout.outline });
    label(group, 28, y + 5, "currentColor", `${data.names[side]}, ${data.pips}: ${frame.pips[side]}`, "start");
    for (let index = 0; index < frame.off[side]; index++) {
      const top = isNear ? layout.tray.bottom - 12 - 10 * index : layout.tray.top + 2 + 10 * index;
      add(group, "rect", { x: layout.tray.x + 3, y: top, width: layout.tray.width - 6, height: 9, rx: 3, fill });
    }
  }
}

function drawSquare(group, layout, x, y, fill) {
  add(group, "rect", { x: x - 16, y: y - 16, width: 32, height: 32, rx: 6, fill, stroke: layout.outline });
}

function drawDice(group, layout, frame) {
  const paint = layout.paints[frame.side];
  frame.dice.forEach((face, index) => {
    const x = layout.bar + 135 * layout.edge[frame.side] + 40 * index - 20;
    drawSquare(group, layout, x, layout.middle, paint.fill);
    for (const pip of PIPS[face]) {
      const cy = layout.middle + 8 * (Math.floor(pip / 3) - 1);
      add(group, "circle", { cx: x + 8 * ((pip % 3) - 1), cy, r: 3, fill: paint.ink });
    }
  });
}

// The cube lies on the bar, at its owner's end.
function drawCube(group, layout, [value, owner]) {
  const y = layout.middle + (owner === null ? 0 : 170 * layout.edge[owner]);
  drawSquare(group, layout, layout.bar, y, "#fff");
  label(group, layout.bar, y + 6, "#000", value);
}

// A line for each step, with a ring where its checker lands. The lines of two plays bend by different amounts.
function drawSteps(group, layout, frame, steps, kind, bend) {
  const marks = add(group, "g", { class: `marks ${kind}` });
  const counts = [0, ...frame.board.map(Math.abs)];
  for (const [fromPoint, toPoint] of steps) {
    const from = place(layout, fromPoint, counts[fromPoint]--, frame.side);
    const to = place(layout, toPoint, ++counts[toPoint], frame.side);
    const halfway = (from.y + to.y) / 2;
    const control = halfway + Math.max(-bend, Math.min(bend, layout.middle - halfway));
    add(marks, "path", { d: `M${from.x} ${from.y}Q${(from.x + to.x) / 2} ${control} ${to.x} ${to.y}` });
    add(marks, "circle", { cx: to.x, cy: to.y, r: layout.radius - (kind === "best" ? 6 : 0) });
  }
}

class Viewer {
  constructor(section) {
    this.section = section;
    this.game = section.closest(".game").id;
    this.data = JSON.parse(section.querySelector("script").textContent);
    this.side = this.data.side;
    this.rows = [...section.querySelectorAll(".turns tbody")];
    this.graph = section.querySelector(".graph svg");
    section.classList.add("live");
    section.querySelector(".controls").hidden = false;
    for (const button of section.querySelectorAll("button")) {
      button.addEventListener("click", () => this.act(button.dataset.action));
    }
    this.rows.forEach((row, index) => row.addEventListener("click", () => this.go(index)));
    if (this.graph) {
      this.cursor = add(this.graph, "path", { class: "cursor" });
      this.graph.addEventListener("click", (event) => this.go(this.frameOfTurn(this.turnUnder(event))));
    }
    this.show(this.frameOfTurn(this.data.start));
  }

  // A double and its answer come before the turn whose number they have. One past the last turn is the end.
  frameOfTurn(turn) {
    const isTurn = (frame) => ["turn", "unjudged", "end"].includes(frame.happening);
    const index = this.data.frames.findIndex((frame) => frame.turn >= turn && isTurn(frame));
    return turn < 1 ? 0 : index < 0 ? this.data.frames.length - 1 : index;
  }

  // A side's costliest decision, or from one of its costly ones the next costliest.
  nextWorst(side) {
    const frames = this.data.frames;
    const costly = [...frames.keys()].filter((index) => frames[index].side === side && frames[index].loss > 0);
    costly.sort((left, right) => frames[right].loss - frames[left].loss);
    const place = this.lastAction === `worst-${side}` ? costly.indexOf(this.index) + 1 : 0;
    return costly[place % costly.length];
  }

  // The graph has a point for the start and one after each turn, and a frame shows the turn that leads to its point.
  graphStep() {
    return this.data.graph.width / Math.max(this.graph.querySelector("polyline").points.length - 1, 1);
  }

  turnUnder(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.graph.getScreenCTM().inverse());
    return Math.round((point.x - this.data.graph.left) / this.graphStep());
  }

  act(action) {
    if (action === "flip") {
      this.side = 1 - this.side;
    }
    const mistakes = [...this.rows.keys()].filter((index) => this.rows[index].classList.contains("mistake"));
    const targets = {
      first: 0,
      previous: this.index - 1,
      next: this.index + 1,
      last: this.rows.length - 1,
      mistake: mistakes.find((index) => index > this.index) ?? mistakes[0],
      "earlier-mistake": mistakes.findLast((index) => index < this.index) ?? mistakes.at(-1),
      "worst-0": this.nextWorst(0),
      "worst-1": this.nextWorst(1),
    };
    this.go(targets[action] ?? this.index);
    this.lastAction = action;
  }

  // Shows a frame that the reader has asked for, names it in the address, and brings the board into sight.
  go(index) {
    this.lastAction = null;
    this.show(index);
    const game = this.game === "game-1" ? "" : `${this.game}-`;
    history.replaceState(null, "", `#${game}turn-${this.data.frames[this.index].turn}`);
    this.section.querySelector(".board").scrollIntoView({ block: "nearest" });
  }

  show(index) {
    this.rows[this.index]?.classList.remove("current");
    this.index = Math.max(0, Math.min(index, this.rows.length - 1));
    const frame = this.data.frames[this.index];
    const row = this.rows[this.index];
    row.classList.add("current");
    const list = this.section.querySelector(".turns");
    list.scrollTop = row.offsetTop - list.clientHeight / 2;
    this.drawBoard(frame);
    this.fillPanel(frame, row);
    if (this.graph) {
      const { left, width, top, bottom } = this.data.graph;
      this.cursor.setAttribute("d", `M${left + Math.min(width, this.graphStep() * (frame.turn - (frame.happening === "turn" ? 0 : 1)))} ${top}V${bottom}`);
    }
  }

  drawBoard(frame) {
    const layout = this.data.layouts[this.side];
    const group = this.section.querySelector(".pieces");
    group.replaceChildren();
    group.ownerSVGElement.setAttribute("aria-label", frame.caption);
    drawPoints(group, layout, frame, this.data.layouts[frame.side ?? this.side]);
    drawSides(group, layout, frame, this.data);
    if (frame.cube) {
      drawCube(group, layout, frame.cube);
    }
    if (frame.dice) {
      drawDice(group, layout, frame);
      drawSteps(group, layout, frame, frame.made, "made", 70);
      drawSteps(group, layout, frame, frame.best, "best", 110);
    }
  }

  fillPanel(frame, row) {
    const panel = this.section.querySelector(".panel");
    panel.replaceChildren();
    add(panel, "p", { class: "caption" }, frame.caption);
    if (frame.verdict) {
      add(panel, "p", { class: "verdict" }, frame.verdict);
    }
    for (const note of row.querySelectorAll(".note p")) {
      panel.append(note.cloneNode(true));
    }
    if (frame.candidates.length === 0) {
      return;
    }
    const table = add(panel, "table");
    const header = add(table, "tr");
    this.data.headings.forEach((heading) => add(header, "th", {}, heading));
    frame.candidates.forEach((cells, index) => {
      const line = add(table, "tr", index === frame.chosen ? { class: "chosen" } : {});
      cells.forEach((cell) => add(line, "td", {}, cell));
    });
  }
}

const viewers = [...document.querySelectorAll(".viewer")].map((section) => new Viewer(section));

const games = document.querySelector("nav.games");
if (games) {
  document.querySelector("h1").after(games);
}

// A link names a turn as `#turn-14`, the page's second game as `#game-2`, and a turn of that as `#game-2-turn-14`.
function followLink() {
  const [, game = "game-1", turn] = location.hash.match(/^#(game-\d+)?-?(?:turn-(\d+))?$/) ?? [];
  const viewer = viewers.find((viewer) => viewer.game === game);
  if (turn && viewer) {
    viewer.show(viewer.frameOfTurn(Number(turn)));
    viewer.section.scrollIntoView();
  } else if (location.hash === `#${game}`) {
    document.getElementById(game)?.scrollIntoView();
  }
}

// The arrow keys move the game of which most is in sight.
function viewerInSight() {
  const shown = ({ section }) => {
    const { top, bottom } = section.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  return viewers.reduce((best, viewer) => (shown(viewer) > shown(best) ? viewer : best), viewers[0]);
}

addEventListener("keydown", (event) => {
  if (KEYS[event.key] && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    viewerInSight()?.act(KEYS[event.key]);
  }
});
addEventListener("hashchange", followLink);
followLink();
