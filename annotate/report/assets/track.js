// The zoomable gene track. Positions are 0-based and half-open, as in the Go code.

/** @typedef {{id: string, length: number, circular?: boolean}} Sequence */
/**
 * @typedef {object} Feature
 * @property {number} left
 * @property {number} right
 * @property {number} strand 1, -1 or 0.
 * @property {string} colour
 * @property {number} [opacity]
 * @property {boolean} [hollow] Drawn as a dashed outline.
 * @property {string} [name] Written inside it where there is room.
 * @property {() => string} describe
 * @property {number} [row] Set by stack.
 */
/**
 * @typedef {object} View
 * @property {CanvasRenderingContext2D} pen Its origin is level with the top of the lane.
 * @property {number} left
 * @property {number} right
 * @property {number} scale Pixels a base.
 * @property {(position: number) => number} x
 */
/** @typedef {{name: string, height: number, features?: Feature[], draw?: (view: View) => void}} Lane */

const GUTTER = 130, RULER = 44, ROW = 17, NARROWEST = 90;

/** Gives overlapping features different rows; a few shared bases don't count.
 * @param {Feature[]} features @param {number} rows @returns {Feature[]} */
function stack(features, rows) {
  const ends = Array(rows).fill(-Infinity);
  for (const feature of features.sort((a, b) => a.left - b.left)) {
    const free = ends.findIndex((end) => end - 30 <= feature.left);
    feature.row = free >= 0 ? free : ends.indexOf(Math.min(...ends));
    ends[feature.row] = Math.max(ends[feature.row], feature.right);
  }
  return features;
}

/** @param {Sequence} sequence @param {number} left @param {number} right @returns {string} */
const locusText = (sequence, left, right) => `${sequence.id}:${whole(left + 1)}-${whole(right)}`;

class Track {
  /** @param {HTMLElement} container @param {Sequence[]} sequences
   * @param {(index: number) => Lane[]} lanesOf @param {HTMLElement} key */
  constructor(container, sequences, lanesOf, key) {
    this.sequences = sequences;
    this.lanesOf = lanesOf;
    this.index = -1;
    this.left = this.right = this.extent = 0;
    /** @type {Lane[]} */
    this.lanes = [];
    /** @type {{left: number, right: number, describe: () => string} | undefined} */
    this.chosen = undefined;
    /** @type {() => void} */
    this.onmove = () => {};

    this.menu = html("select", { id: "sequence", "aria-label": "Sequence" },
      ...sequences.map((s) => html("option", {}, `${shorten(s.id, 60)} (${size(s.length)})`)));
    this.input = html("input", { id: "locus", size: 34, "aria-label": "Position", spellcheck: "false" });
    this.canvas = html("canvas", { tabindex: 0, role: "img", "aria-label": "Gene track; the arrow, plus and minus keys move it" });
    this.details = html("p", { class: "details", id: "details", "aria-live": "polite" });
    /** @param {string} id @param {string} text @param {string} title @param {() => void} onclick */
    const button = (id, text, title, onclick) => Object.assign(html("button", { id, title, "aria-label": title }, text), { onclick });
    container.append(
      html("div", { class: "controls" }, this.menu, this.input,
        button("pan-left", "←", "Move left", () => this.pan(-0.5)), button("pan-right", "→", "Move right", () => this.pan(0.5)),
        button("zoom-out", "−", "Zoom out", () => this.zoom(2)), button("zoom-in", "+", "Zoom in", () => this.zoom(0.5)),
        button("zoom-all", "All", "Show the whole sequence", () => this.show(this.index, 0, this.extent)), key),
      this.canvas, this.details);
    this.menu.onchange = () => this.show(this.menu.selectedIndex, 0, this.right - this.left);
    this.input.onchange = () => this.goTo(this.input.value);
    this.listen();
    new ResizeObserver(() => this.draw()).observe(container);
  }

  /** @param {number} index @param {number} left @param {number} right */
  show(index, left, right) {
    if (index !== this.index) {
      this.index = this.menu.selectedIndex = index;
      this.lanes = this.lanesOf(index);
      // A gene across the origin runs on past the end.
      const features = this.lanes.flatMap((lane) => lane.features ?? []);
      this.extent = features.reduce((end, feature) => Math.max(end, feature.right), this.sequences[index].length);
      this.choose(undefined);
    }
    const span = Math.min(Math.max(right - left, NARROWEST), this.extent);
    this.left = Math.max(0, Math.min((left + right - span) / 2, this.extent - span));
    this.right = this.left + span;
    this.input.value = locusText(this.sequences[index], this.left, this.right);
    this.input.setCustomValidity("");
    this.draw();
    this.onmove();
  }

  /** Marks a stretch, and tells of it below the track. @param {Track["chosen"]} chosen */
  choose(chosen) {
    this.chosen = chosen;
    this.details.textContent = chosen?.describe() ?? "Click a gene for its details. Drag to move; to zoom, double-click, or scroll with Ctrl held.";
  }

  /** @param {string} text As "name", "name:from-to", "from-to" or one position. */
  goTo(text) {
    const find = (/** @type {string} */ id) => this.sequences.findIndex((s) => s.id === id);
    const match = /^(?:(.*):)?\s*(\d[\d,]*)(?:\s*(?:-|–|\.\.)\s*(\d[\d,]*))?$/.exec(text.trim());
    const span = this.right - this.left, named = find(text.trim());
    const index = match?.[1] === undefined ? this.index : find(match[1]);
    if (named >= 0) return this.show(named, 0, span);
    if (!match || index < 0) {
      this.input.setCustomValidity("Give a range such as 1,000-5,000, or a sequence from the list.");
      return void this.input.reportValidity();
    }
    const [from, to] = [match[2], match[3] ?? match[2]].map((digits) => Number(digits.replaceAll(",", ""))).sort((a, b) => a - b);
    if (match[3]) this.show(index, from - 1, to);
    else this.show(index, from - span / 2, from + span / 2);
  }

  /** @param {number} share Of the visible stretch. */
  pan(share) {
    const by = share * (this.right - this.left);
    this.show(this.index, this.left + by, this.right + by);
  }

  /** @param {number} factor @param {number} pivot The position that stays put. */
  zoom(factor, pivot = (this.left + this.right) / 2) {
    factor = Math.max(factor, NARROWEST / (this.right - this.left));
    this.show(this.index, pivot - (pivot - this.left) * factor, pivot + (this.right - pivot) * factor);
  }

  get width() { return Math.max(this.canvas.clientWidth - GUTTER, 1); }

  /** @param {MouseEvent} event @returns {number} */
  positionAt(event) { return this.left + ((event.offsetX - GUTTER) / this.width) * (this.right - this.left); }

  /** @param {MouseEvent} event @returns {Feature | undefined} */
  featureAt(event) {
    const position = this.positionAt(event), slack = (2 * (this.right - this.left)) / this.width;
    let y = event.offsetY - RULER;
    const lane = this.lanes.find((lane) => y < lane.height || ((y -= lane.height), false));
    if (y < 0 || event.offsetX < GUTTER) return undefined;
    const near = (lane?.features ?? []).filter((f) => f.left - slack <= position && position <= f.right + slack);
    return near.find((f) => f.row === Math.floor((y - 3) / ROW)) ?? near[0];
  }

  listen() {
    const canvas = this.canvas;
    /** @type {{x: number, moved: boolean, overview: boolean} | undefined} */
    let drag;
    const centre = (/** @type {MouseEvent} */ event) =>
      this.pan((((event.offsetX - GUTTER) / this.width) * this.extent - this.left) / (this.right - this.left) - 0.5);
    canvas.onpointerdown = (event) => {
      drag = { x: event.offsetX, moved: false, overview: event.offsetY < 16 };
      canvas.setPointerCapture(event.pointerId);
      if (drag.overview) centre(event);
    };
    canvas.onpointermove = (event) => {
      if (!drag) canvas.title = this.featureAt(event)?.describe() ?? "";
      else if (drag.overview) centre(event);
      else if (drag.moved || Math.abs(event.offsetX - drag.x) > 3) {
        this.pan((drag.x - event.offsetX) / this.width);
        drag = { ...drag, x: event.offsetX, moved: true };
      }
    };
    canvas.onpointerup = (event) => {
      if (drag && !drag.moved && !drag.overview) this.choose(this.featureAt(event));
      drag = undefined;
      this.draw();
    };
    canvas.onpointercancel = () => (drag = undefined);
    canvas.ondblclick = (event) => this.zoom(0.4, this.positionAt(event));
    // A plain wheel scrolls the page. A pinch on a touchpad arrives with Ctrl held.
    canvas.addEventListener("wheel", (event) => {
      if (event.ctrlKey || event.metaKey) this.zoom(Math.exp(Math.max(-30, Math.min(event.deltaY, 30)) / 100), this.positionAt(event));
      else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(event.deltaX / this.width);
      else return;
      event.preventDefault();
    }, { passive: false });
    canvas.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "ArrowLeft" || event.key === "ArrowRight") this.pan(event.key === "ArrowLeft" ? -0.2 : 0.2);
      else if (["+", "=", "-"].includes(event.key)) this.zoom(event.key === "-" ? 2 : 0.5);
    };
  }

  draw() {
    const { canvas, left, right } = this, ratio = window.devicePixelRatio;
    const height = RULER + sum(this.lanes.map((lane) => lane.height));
    canvas.style.height = height + "px";
    canvas.width = canvas.clientWidth * ratio;
    canvas.height = height * ratio;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), scale = this.width / (right - left);
    /** @type {View} */
    const view = { pen, left, right, scale, x: (position) => GUTTER + (position - left) * scale };
    pen.scale(ratio, ratio);
    pen.font = "11px " + getComputedStyle(canvas).fontFamily;
    pen.textBaseline = "middle";
    this.drawRuler(view, height);
    pen.translate(0, RULER);
    for (const lane of this.lanes) {
      pen.fillStyle = colour("line");
      pen.fillRect(0, 0, GUTTER + this.width, 1);
      pen.fillStyle = colour("ink");
      pen.textAlign = "left";
      pen.fillText(shorten(lane.name, 21), 0, lane.height / 2 + 1, GUTTER - 8);
      pen.save();
      pen.beginPath();
      pen.rect(GUTTER, 0, this.width, lane.height);
      pen.clip();
      lane.draw?.(view);
      for (const feature of lane.features ?? []) if (feature.right > left && feature.left < right) drawFeature(view, feature);
      pen.restore();
      pen.translate(0, lane.height);
    }
  }

  /** Draws what lies above and behind the lanes. @param {View} view @param {number} height */
  drawRuler({ pen, left, right, x }, height) {
    /** @param {number} from @param {number} to @param {string} style */
    const band = (from, to, style) => {
      [from, to] = [Math.max(from, left), Math.min(to, right)];
      pen.fillStyle = style;
      if (from < to) pen.fillRect(x(from), RULER, Math.max(x(to) - x(from), 1), height);
    };
    band(this.sequences[this.index].length, this.extent, colour("wash"));
    if (this.chosen) band(this.chosen.left, this.chosen.right, "#fff3c4");
    pen.fillStyle = colour("line");
    pen.fillRect(GUTTER, 5, this.width, 5);
    pen.fillStyle = colour("accent");
    pen.fillRect(GUTTER + (left / this.extent) * this.width, 3, Math.max(((right - left) / this.extent) * this.width, 3), 9);
    pen.fillStyle = colour("soft");
    pen.fillText(size(right - left), 0, 28);
    pen.textAlign = "center";
    for (const position of ticks(left + 1, right, this.width / 90)) {
      pen.fillRect(Math.round(x(position)), RULER - 6, 1, 6);
      if (x(position) < GUTTER + this.width - 26) pen.fillText(whole(position), x(position), 28);
    }
  }
}

/** Draws a feature as an arrow that points to its stop. @param {View} view @param {Feature} feature */
function drawFeature({ pen, x }, feature) {
  const left = x(feature.left), right = x(feature.right), top = 4 + (feature.row ?? 0) * ROW, bottom = top + ROW - 3;
  pen.fillStyle = pen.strokeStyle = feature.colour;
  pen.globalAlpha = feature.opacity ?? 1;
  if (right - left < 4) return pen.fillRect(left, top, Math.max(right - left, 0.6), ROW - 3);
  const [tail, tip] = feature.strand < 0 ? [right, left] : [left, right];
  const neck = tip - feature.strand * Math.min(7, (right - left) / 2);
  pen.beginPath();
  for (const [u, v] of [[tail, top], [neck, top], [tip, (top + bottom) / 2], [neck, bottom], [tail, bottom]]) pen.lineTo(u, v);
  pen.closePath();
  pen.setLineDash([3, 2]);
  if (feature.hollow) pen.stroke();
  else pen.fill();
  const from = Math.max(left, GUTTER), to = Math.min(right, pen.canvas.clientWidth);
  if (!feature.name || to - from < 6 * feature.name.length + 8) return;
  pen.globalAlpha = 1;
  pen.fillStyle = colour("ink");
  pen.textAlign = "center";
  pen.fillText(feature.name, (from + to) / 2, (top + bottom) / 2 + 1);
}
