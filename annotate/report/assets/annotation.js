// The page for an annotation. The Go types annotationData and contigData explain the fields.

/**
 * @typedef {Sequence & {description: string, fullLength: number, genes: number[][], gaps: number[][] | null,
 *   windows: number[][], potential: string | null, orfs: (number[] | null)[]}} Contig
 */
/**
 * @type {{kind: string, segments: boolean, mode: string, reason: string, codes: number[][], contigs: number,
 *   circles: number, bases: number, gc: number, genes: number, coding: number, n50: number, lengthStep: number,
 *   lengths: number[], total: number, partial: number, broken: number, doubtful: number, startCodons: number[],
 *   signal: number[][], shown: Contig[], step: number, minORF: number, texts: string[], noTexts: boolean}}
 */
const data = JSON.parse(byId("data").textContent ?? "");
const shownBases = sum(data.shown.map((contig) => contig.length));

/** @param {number} codon @returns {string} */
const codonText = (codon) => [4, 2, 0].map((shift) => "ACGT"[(codon >> shift) & 3]).join("");

function showSummary() {
  const figures = [
    ["Size", size(data.bases)], ["Contigs", whole(data.contigs)],
    ...(data.contigs > 1 ? [["N50", size(data.n50)]] : []),
    ["GC", percent(data.gc)], [data.segments ? "Coding segments" : "Genes", whole(data.genes)],
    ["Coding bases", percent(data.coding / data.bases)], ["Mean length", data.genes ? whole(data.total / data.genes) + " bp" : "–"],
    ...(data.segments ? [] : [["Partial", whole(data.partial)], ["Look broken", whole(data.broken)], ["Probability < 0.9", whole(data.doubtful)]]),
  ];
  byId("figures").append(...figures.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));

  const codes = data.codes.map(([code, contigs]) => code + (data.codes.length > 1 ? ` (${counted(contigs, "contig")})` : ""));
  const decisions = [
    ["Model", data.kind], ["Mode", data.mode && data.mode + (data.reason && ` (${data.reason})`)],
    ["Genetic code", codes.join(", ")], ["Circular contigs", whole(data.circles)],
  ];
  for (const [name, value] of decisions) if (value) byId("decisions").append(html("b", {}, name + ":"), ` ${value}.\u2003`);

  if (shownBases < data.bases) {
    const cut = data.shown.find((contig) => contig.length < contig.fullLength);
    const what = cut ? `the first ${size(cut.length)} of ${cut.id}` : `the longest ${counted(data.shown.length, "contig")}`;
    note(`To keep this page small, the map and the track show only ${what}. They leave out ` +
      `${counted(data.contigs - data.shown.length, "contig")} and ${size(data.bases - shownBases)} in all. The figures and charts cover everything.`);
  }
  if (data.noTexts) note("To keep this page small, the attributes of some genes are left out.");
}

function showLengths() {
  const top = Math.max(1, ...data.lengths), last = data.lengths.length - 1;
  chart("lengths", 170, (width) => {
    const left = 12 + 6.5 * whole(top).length, bar = (width - left - 14) / data.lengths.length;
    const y = (/** @type {number} */ count) => 148 - (140 * count) / top;
    return [
      ...grid(left, width, y, ticks(0, top, 4)),
      ...data.lengths.map((count, i) => box(left + i * bar, y(count), Math.max(bar - 1, 1), y(0) - y(count), colour("accent"),
        `${whole(i * data.lengthStep)} ${i < last ? "to " + whole((i + 1) * data.lengthStep - 1) : "or more"} bases: ${whole(count)}`)),
      ...[0, 10, 20, 30, last].map((i) => label(left + i * bar, 164, whole(i * data.lengthStep) + (i === last ? "+" : ""))),
    ];
  });
}

function showStartCodons() {
  const total = sum(data.startCodons);
  const ranked = data.startCodons.map((count, codon) => ({ name: codonText(codon), count })).filter((c) => c.count).sort((a, b) => b.count - a.count);
  if (ranked.length > 5) ranked.push({ name: "other", count: sum(ranked.splice(4).map((c) => c.count)) });
  byId("codons-section").hidden = !total;
  chart("codons", 170, (width) =>
    ranked.flatMap(({ name, count }, i) => {
      const length = Math.max(((width - 88) * count) / ranked[0].count, 1);
      return [
        label(0, 24 + 32 * i, name, "start", "strong"), box(40, 9 + 32 * i, length, 21, colour("accent"), counted(count, "gene")),
        label(46 + length, 24 + 32 * i, percent(count / total), "start"),
      ];
    }));
}

// Each letter fills a square of 100, so that its height is exact in any browser.
const LETTERS = [
  { fill: "#1a9850", d: "M0 100L38 0H62L100 100H77L69 76H31L23 100ZM37 58H63L50 22Z" },
  { fill: "#2166ac", d: "M97 30A50 50 0 1 0 97 70L76 63A28 31 0 1 1 76 37Z" },
  { fill: "#eea019", d: "M96 28A50 50 0 1 0 100 58V46H52V63H76A28 31 0 1 1 75 36Z" },
  { fill: "#d73027", d: "M0 0H100V19H62V100H38V19H0Z" },
];

function showLogo() {
  const totals = LETTERS.map((_, base) => sum(data.signal.map((counts) => counts[base])));
  byId("logo-section").hidden = !sum(totals);
  // The background is the region's own mean, or an AT-rich genome would look like one long signal.
  const columns = data.signal.map((counts) => {
    const shares = counts.map((count) => count / (sum(counts) || 1));
    const bits = sum(shares.map((share, base) => (share ? share * Math.log2((share * sum(totals)) / totals[base]) : 0)));
    const chance = 3 / (2 * Math.LN2 * (sum(counts) / 1000)); // The bits that so few genes give by chance.
    return shares.map((share) => share * Math.max(bits - chance, 0));
  });
  const top = Math.max(0.05, ...columns.map(sum));
  chart("logo", 170, (width) => {
    const step = (width - 40) / columns.length, y = (/** @type {number} */ bits) => 148 - (140 * bits) / top;
    const parts = grid(34, width, y, ticks(0, top, 4, 0.01));
    columns.forEach((heights, i) => {
      const x = 34 + i * step, place = columns.length - i;
      let bits = 0;
      for (const base of [0, 1, 2, 3].sort((a, b) => heights[a] - heights[b])) {
        bits += heights[base];
        const transform = `translate(${x} ${y(bits)}) scale(${(step - 0.6) / 100} ${(y(0) - y(heights[base])) / 100})`;
        parts.push(svg("path", { ...LETTERS[base], transform, "fill-rule": "evenodd" }));
      }
      if (place % 5 === 0 || place === 1) parts.push(label(x + step / 2, 164, "−" + place));
    });
    return parts;
  });
}

/** @param {Contig} contig @returns {Feature[]} */
const genesOf = (contig) =>
  contig.genes.map(([left, length, strand, , flags, codon, probability, startProbability, text], i) => ({
    left, right: left + length, strand, colour: colour(strand < 0 ? "reverse" : "forward"),
    opacity: data.segments || probability >= 900 ? 1 : 0.45,
    describe: () => [
      `${data.segments ? "Segment" : "Gene"} ${i + 1}`, locusText(contig, left, left + length) + [" (−)", "", " (+)"][strand + 1],
      whole(length) + " bp", codon >= 0 && "starts with " + codonText(codon),
      !data.segments && "probability " + (probability / 1000).toFixed(3), codon >= 0 && "start probability " + (startProbability / 1000).toFixed(3),
      ["", "open on the left", "open on the right", "open at both ends"][flags & 3],
      ["", "may be broken by a frameshift", "may be broken by a stop codon"][flags >> 2], data.texts[text],
    ].filter(Boolean).join(" · "),
  }));

/** Returns a lane with one frame's coding potential, open reading frames and genes.
 * @param {Contig} contig @param {string} potential @param {number} frame @returns {Lane} */
function frameLane(contig, potential, frame) {
  const height = 34, floor = height - 5, steps = potential.length / 3, tint = colour(frame < 3 ? "forward" : "reverse");
  const value = (/** @type {number} */ step) => ((potential.charCodeAt(3 * step + (frame >> 1)) >> (4 * (frame & 1))) & 15) / 15;
  /** @param {View} view */
  function draw({ pen, left, right, scale, x }) {
    const stride = Math.ceil(1 / (scale * data.step)); // Steps to a pixel.
    const first = Math.max(0, Math.floor(left / data.step / stride) - 1) * stride, last = Math.min(steps, right / data.step + 2 * stride);
    pen.beginPath();
    pen.moveTo(x(first * data.step), floor);
    for (let step = first; step < last; step += stride) {
      const end = Math.min(step + stride, steps);
      let total = 0;
      for (let i = step; i < end; i++) total += value(i);
      pen.lineTo(x(((step + end) / 2) * data.step), floor - ((floor - 4) * total) / (end - step));
    }
    pen.lineTo(x(last * data.step), floor);
    pen.fillStyle = tint + "38";
    pen.strokeStyle = tint;
    pen.fill();
    pen.stroke();
    if (scale * data.minORF < 2) return;
    pen.fillStyle = colour("soft");
    const orfs = contig.orfs[frame] ?? [];
    for (let i = 0, at = frame % 3; i < orfs.length && at < right; i += 2) {
      const from = at + 3 * orfs[i];
      at = from + 3 * orfs[i + 1];
      if (at <= left) continue;
      pen.fillRect(x(from), 16, x(at) - x(from), 1);
      const stops = frame < 3 ? at + 3 <= contig.length : from >= 3; // Or it runs off the contig.
      if (stops) pen.fillRect(x(frame < 3 ? at : from) - 0.5, 13, 1, 7);
    }
    pen.fillStyle = tint;
    for (const [from, length, , own] of contig.genes) {
      if (own === frame && from < right && from + length > left) pen.fillRect(x(from), floor, length * scale, 4);
    }
  }
  return { name: `Frame ${frame < 3 ? "+" : "−"}${(frame % 3) + 1}`, height, draw };
}

/** @param {number} index @returns {Lane[]} */
function lanesOf(index) {
  const contig = data.shown[index], genes = genesOf(contig);
  /** @param {View} view */
  function drawGaps({ pen, scale, x }) {
    pen.fillStyle = colour("not_judged");
    for (const [left, right] of contig.gaps ?? []) pen.fillRect(x(left), 0, (right - left) * scale, 2 * ROW + 6);
  }
  /** @param {string} name @param {number} strand @returns {Lane} */
  const geneLane = (name, strand) =>
    ({ name, height: 2 * ROW + 6, features: stack(genes.filter((g) => g.strand === strand), 2), draw: drawGaps });
  byId("track-hint").textContent = [contig.description, !data.segments &&
    `In each frame: coding potential (curve), open reading frames from ${data.minORF} bases (lines) and genes (bars).`,
  ].filter(Boolean).join(" · ");
  if (data.kind === "8-state") return [geneLane("Coding", 0)];
  const potential = atob(contig.potential ?? "");
  const frames = data.segments ? [] : [0, 1, 2, 3, 4, 5].map((frame) => frameLane(contig, potential, frame));
  return [...frames.slice(0, 3), geneLane("Forward strand", 1), geneLane("Reverse strand", -1), ...frames.slice(3)];
}

/** Returns the map's windows, placed along the contigs end to end.
 * @param {number[]} offsets @returns {{left: number, right: number, gc: number, skew: number, cover: number[]}[]} */
function mapWindows(offsets) {
  return data.shown.flatMap((contig, index) => {
    const width = contig.length / contig.windows.length;
    const windows = contig.windows.map(([g, c, known], i) => ({
      left: offsets[index] + i * width, right: offsets[index] + (i + 1) * width, gc: (g + c) / known, skew: (g - c) / (g + c), cover: [0, 0],
    }));
    for (const [left, length, strand] of contig.genes) {
      for (let i = Math.floor(left / width); i * width < left + length; i++) {
        const bases = Math.min(left + length, (i + 1) * width) - Math.max(left, i * width);
        windows[i % windows.length].cover[strand < 0 ? 1 : 0] += bases / width;
      }
    }
    return windows;
  });
}

/** @param {Track} track */
function showMap(track) {
  let end = 0;
  const offsets = data.shown.map((contig) => (end += contig.length) - contig.length), windows = mapWindows(offsets);
  /** @param {number[]} values @returns {number} How far all but the odd window lie from zero. */
  const reach = (values) => {
    const sorted = values.map(Math.abs).filter(Number.isFinite).sort((a, b) => a - b);
    return Math.max(sorted[Math.floor(0.99 * sorted.length)] ?? 0, 0.01);
  };
  const gcReach = reach(windows.map((w) => w.gc - data.gc)), skewReach = reach(windows.map((w) => w.skew));
  const marker = svg("rect", { y: 17, height: 170, fill: "#e8a31730", stroke: colour("longer"), "pointer-events": "none" });
  let scale = 0;
  const x = (/** @type {number} */ position) => GUTTER + position * scale;
  track.onmove = () => fill(marker, { x: x(offsets[track.index] + track.left), width: Math.max((track.right - track.left) * scale, 1) }, []);

  chart("map", 190, (width) => {
    scale = (width - GUTTER - 1) / shownBases;
    track.onmove();
    /** Draws a bar for each window, up from a line by a height of -1 to 1.
     * @param {number} line @param {string} fill @param {(window: typeof windows[0]) => number} height */
    const bars = (line, fill, height) => svg("path", { fill, d: windows.map((w) =>
      `M${x(w.left).toFixed(1)} ${line}v${(-22 * Math.max(-1, Math.min(height(w) || 0, 1))).toFixed(1)}H${x(w.right).toFixed(1)}V${line}Z`).join("") });
    /** @param {number} line @param {string} name @param {string} range */
    const row = (line, name, range) => [label(0, line - 1, name, "start", "strong"), label(0, line + 12, range, "start")];
    return [
      marker,
      ...ticks(0, shownBases, width / 110).filter((at) => x(at) < width - 24).map((at) => label(x(at), 11, at ? size(at) : "0")),
      label(0, 29, "Contigs", "start", "strong"),
      ...data.shown.map((contig, i) =>
        box(x(offsets[i]), 20, contig.length * scale, 10, colour(i % 2 ? "exact" : "soft"), `${contig.id}, ${size(contig.length)}`)),
      ...row(59, "Gene density", data.kind === "8-state" ? "0 to 100% of bases" : "forward / reverse"),
      bars(59, colour("forward"), (w) => w.cover[0]), bars(59, colour("reverse"), (w) => -w.cover[1]),
      ...row(111, "GC", `${percent(data.gc)} ± ${(100 * gcReach).toFixed(1)}`), bars(111, colour("soft"), (w) => (w.gc - data.gc) / gcReach),
      ...row(163, "GC skew", "± " + skewReach.toFixed(2)), bars(163, "#9a86c4", (w) => w.skew / skewReach),
    ];
  });
  byId("map").onclick = (event) => {
    const position = Math.max(0, (event.clientX - byId("map").getBoundingClientRect().left - GUTTER) / scale);
    const index = offsets.filter((offset) => offset <= position).length - 1, half = Math.min(track.right - track.left, 50000) / 2;
    track.show(index, position - offsets[index] - half, position - offsets[index] + half);
  };
}

showSummary();
showLengths();
showStartCodons();
showLogo();
if (data.segments) {
  byId("lengths-section").className = "";
  byId("lengths-section").querySelector("h2")?.replaceChildren("Segment lengths");
  byId("lengths-section").querySelector("p")?.replaceChildren("In bases.");
}
if (shownBases) {
  const key = legend(data.segments ? [] : [["forward", "forward"], ["reverse", "reverse"], ["not_judged", "assembly gap"]]);
  if (!data.segments) key.append("pale: probability < 0.9");
  const track = new Track(byId("track"), data.shown, lanesOf, key);
  const longest = Math.max(...data.shown.map((contig) => contig.length));
  track.show(data.shown.findIndex((contig) => contig.length === longest), 0, 15000);
  showMap(track);
} else {
  byId("map-section").hidden = byId("track").hidden = true;
}
