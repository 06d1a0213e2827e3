// The page for a comparison. The Go type comparisonData explains the fields,
// and the summary is what `cistron compare --format json` prints.

/** @typedef {{name: string, format: string, calls: number, segments: number, genetic_codes: number[]}} Annotation */
/** @typedef {Record<string, number>} Figures */
/** @typedef {Annotation & {by_gene: Figures | null, by_length: Figures[] | null, by_base: Figures}} Prediction */
/** @typedef {{sources: number[], stops: number, same_start: number}} Group */
/** @typedef {{source: number, left: number, right: number, status: string, shift: number, name: string, product: string}} Call */
/** @typedef {{sequence: number, strand: number, calls: Call[], main: Call}} Locus The main call is the one that describes it. */
/**
 * @type {{summary: {reference: Annotation, predictions: Prediction[], pairs: Figures[], groups: Group[], sequences: number,
 *   lengths_known: boolean, notes: string[]}, groups: number, shown: (Sequence & {loci: number[][]})[] | null, cut: boolean,
 *   texts: string[], noTexts: boolean}}
 */
const data = JSON.parse(byId("data").textContent ?? "");
const { reference, predictions, pairs, groups } = data.summary;
const sequences = data.shown ?? [];
const names = ["Reference", ...predictions.map((p) => p.name)];
/** The sources that have figures by gene. */
const judged = predictions.flatMap((p, i) => (p.by_gene ? [i + 1] : []));
const STATUSES = ["not_judged", "exact", "longer", "shorter", "extra", "missed", "pseudogene", "segment"];
const DIFFERENCES = STATUSES.slice(2, 6);

/** @type {Locus[][]} */
const loci = sequences.map(({ loci }, sequence) => loci.map((row) => {
  /** @type {Call[]} */
  const calls = [];
  for (let i = 2; i < row.length; i += 7) {
    const left = row[1] + row[i + 1];
    calls.push({
      source: row[i], left, right: left + row[i + 2], status: STATUSES[row[i + 3]], shift: row[i + 4],
      name: data.texts[row[i + 5]], product: data.texts[row[i + 6]],
    });
  }
  return { sequence, strand: row[0], calls, main: calls.find((call) => call.status !== "segment") ?? calls[0] };
}));

/** @param {Call} call @returns {string} */
const verdictText = ({ status, shift }) => (shift ? `${status} by ${whole(Math.abs(shift))}` : status.replace("_", " "));

/** @param {"th" | "td"} tag @param {Child[]} cells @param {number[]} texts The columns that hold words. */
const tableRow = (tag, cells, texts = []) =>
  html("tr", {}, ...cells.map((cell, i) => html(tag, texts.includes(i) ? { class: "text" } : {}, cell)));

function showSummary() {
  /** @param {Annotation} a */
  const facts = (a) => [a.format, counted(a.calls, a.calls > a.segments ? "gene" : "segment"),
    ...(a.genetic_codes.length ? ["genetic code " + a.genetic_codes.join(", ")] : [])].join(", ");
  const genes = predictions.find((p) => p.by_gene)?.by_gene?.genes;
  byId("reference").textContent = `Reference: ${reference.name} (${facts(reference)}).` +
    (genes === undefined ? "" : ` ${whole(genes)} are judged; genes match when they share a stop codon.`) +
    (data.summary.lengths_known ? "" : " Sequences of unstated length are taken to end with their last gene.");
  const counts = ["matched", "exact", "longer", "shorter", "missed", "extra"];
  byId("summary").append(
    html("thead", {},
      html("tr", {}, html("td", { colspan: 2, style: "border:0" }),
        html("th", { colspan: 9, class: "group" }, "By gene"), html("th", { colspan: 3, class: "group" }, "By base")),
      tableRow("th", ["Prediction", "Calls", "Matched", "Exact", "Longer", "Shorter", "Missed", "Extra",
        "Sensitivity", "Precision", "F1", "Sensitivity", "Precision", "Matthews"])),
    html("tbody", {}, ...predictions.map((p) => tableRow("td", [
      html("b", { title: `${p.name}: ${facts(p)}` }, p.name), whole(p.calls),
      ...counts.map((key) => (p.by_gene ? whole(p.by_gene[key]) : "–")),
      ...["sensitivity", "precision", "f1"].map((key) => percent(p.by_gene?.[key] ?? null)),
      percent(p.by_base.sensitivity), percent(p.by_base.precision), p.by_base.mcc?.toFixed(3) ?? "–",
    ]))));

  data.summary.notes.forEach(note);
  if (data.cut) {
    note(`To keep this page small, the track and the table show only ${counted(sum(loci.map((list) => list.length)), "stop codon")} on the ` +
      `${whole(sequences.length)} of ${counted(data.summary.sequences, "sequence")} with the most genes, and leave out the rest. ` +
      "The figures and plots cover everything, and --differences writes every disagreement.");
  }
  if (data.noTexts) note("To keep this page small, the names and products of some genes are left out.");
  if (judged.length > 1 && !pairs.length) note("With so many predictions, their pairs are left out; --format json has them.");
}

function showLengths() {
  const classes = judged.map((source) => predictions[source - 1].by_length ?? []);
  const kinds = [["wrong_start", "longer"], ["missed", "missed"], ["extra", "extra"]];
  const most = Math.max(1, ...classes.flat().map((c) => c.wrong_start + c.missed + c.extra));
  const rows = classes[0].flatMap(({ min_length, max_length }, i) => judged.map((source, j) => {
    const c = classes[j][i];
    const bars = kinds.map(([key, tint]) => html("span", { style: `width:${(100 * c[key]) / most}%;background:${colour(tint)}` }));
    const row = tableRow("td", [
      j ? "" : whole(min_length) + (max_length ? "–" + whole(max_length) : "+"), j ? "" : whole(c.genes),
      ...(judged.length > 1 ? [shorten(names[source], 16)] : []), ...kinds.map(([key]) => whole(c[key])), html("span", { class: "bar" }, ...bars),
    ], judged.length > 1 ? [2] : []);
    return fill(row, { class: j < judged.length - 1 ? "joined" : "", title: `${names[source]}: sensitivity ${percent(c.sensitivity)}, precision ${percent(c.precision)}` }, []);
  }));
  const heads = [["longer", "Start"], ["missed", "Missed"], ["extra", "Extra"]].map(([tint, text]) => html("span", {}, swatch(tint), text));
  byId("lengths").append(
    html("thead", {}, tableRow("th", ["Length", "Genes", ...(judged.length > 1 ? [""] : []), ...heads, ""])), html("tbody", {}, ...rows));
}

function showPairs() {
  byId("pairs").append(
    html("thead", {}, tableRow("th", ["A", "B", "Same stop", "Same start too", "Only A", "Only B"], [1])),
    html("tbody", {}, ...pairs.map((p) =>
      tableRow("td", [names[p.a], names[p.b], ...[p.same_stop, p.same_start, p.only_a, p.only_b].map(whole)], [1]))));
}

/** Draws an UpSet plot: a bar for each group, above dots that say who is in it.
 * @param {(group: Group) => void} choose */
function showAgreement(choose) {
  const sources = [0, ...judged], base = Math.min(50 + 70 * judged.length, 300);
  // The genes that all agree on would dwarf the rest, so their bar is broken. Its colours keep their shares.
  const most = Math.min(groups[0].stops, 1.5 * (groups[1] ?? groups[0]).stops);
  const tall = (/** @type {number} */ stops) => (base - 18) * Math.min(stops / most, 1);
  if (data.groups > groups.length) byId("agreement-hint").append(` These are the largest ${groups.length} of ${whole(data.groups)} groups.`);
  chart("agreement", base + 10 + 20 * sources.length, (width) => {
    const step = Math.min((width - GUTTER) / groups.length, 130), y = (/** @type {number} */ row) => base + 18 + 20 * row;
    const parts = sources.flatMap((source, row) => [
      box(0, y(row) - 10, width, 20, row % 2 ? "none" : colour("wash")), label(4, y(row) + 4, shorten(names[source], 17), "start", "strong"),
    ]);
    groups.forEach((group, i) => {
      const x = GUTTER + (i + 0.5) * step, half = Math.min(0.36 * step, 30), height = Math.max(tall(group.stops), 1.5);
      const rows = group.sources.map((source) => sources.indexOf(source)), agreed = height * group.same_start / group.stops;
      const tip = `${group.sources.map((source) => names[source]).join(" + ")}: ${counted(group.stops, "stop")}` +
        (rows.length > 1 ? `, ${whole(group.same_start)} with the same start` : "");
      const column = svg("g", { class: "group" }, svg("title", {}, tip), box(x - step / 2, 0, step, y(sources.length), "transparent"),
        box(x - half, base - height, 2 * half, height, colour("longer")), box(x - half, base - agreed, 2 * half, agreed, colour("accent")),
        label(x, base - height - 5, group.stops < 1e4 || step > 56 ? whole(group.stops) : size(group.stops).replace(/ (.)b/, "$1")),
        ...sources.map((_, row) => svg("circle", { cx: x, cy: y(row), r: 5, fill: colour(rows.includes(row) ? "ink" : "not_judged") })),
        box(x - 1, y(rows[0]), 2, y(rows[rows.length - 1]) - y(rows[0]), colour("ink")));
      if (group.stops > most) column.append(svg("path", { d: `M${x - half - 1} ${base - 20}l${2 * half + 2} -8`, stroke: "#fff", "stroke-width": 5 }));
      column.onclick = () => choose(group);
      parts.push(column);
    });
    return parts;
  });
}

/** @param {Locus} locus @returns {string} */
function describe({ sequence, strand, calls, main }) {
  const lines = calls.map((call) => names[call.source] + ": " + [
    call.status !== "missed" && `${whole(call.left + 1)}-${whole(call.right)}, ${whole(call.right - call.left)} bp`,
    (call.source > 0 || call.status !== "exact") && verdictText(call), call !== main && call.status !== "missed" && call.name,
  ].filter(Boolean).join(", "));
  return [[sequences[sequence].id + [" (−)", "", " (+)"][strand + 1], main.name, main.product].filter(Boolean).join(" · "), lines.join("\u2003·\u2003")].join("\n");
}

/** @param {number} sequence @returns {Lane[]} */
function lanesOf(sequence) {
  /** @type {Feature[][]} */
  const features = names.map(() => []);
  for (const locus of loci[sequence]) {
    for (const { source, left, right, status, name } of locus.calls) {
      const tint = status === "pseudogene" ? "not_judged" : status === "segment" ? "exact" : status;
      features[source].push({
        left, right, strand: locus.strand, colour: colour(tint), hollow: status === "missed", name: source ? "" : name, describe: () => describe(locus),
      });
    }
  }
  // Disagreements are drawn last, so that they show when genes are narrower than a pixel.
  const agrees = (/** @type {Feature} */ feature) => Number(feature.colour === colour("exact"));
  return features.map((list, source) => ({ name: names[source], height: 2 * ROW + 6, features: stack(list, 2).sort((a, b) => agrees(b) - agrees(a)) }));
}

/** The sortable, filtered table of loci at which some prediction differs from the reference. */
class Differences {
  /** @param {Track} track */
  constructor(track) {
    this.track = track;
    this.all = loci.flat().filter((locus) => locus.calls.some((call) => DIFFERENCES.includes(call.status)));
    this.all.sort((a, b) => a.sequence - b.sequence || a.main.left - b.main.left);
    this.rows = this.all;
    this.page = this.column = 0;
    this.direction = 1;
    /** @type {Group | undefined} */
    this.group = undefined;
    /** @type {Locus | undefined} */
    this.chosen = undefined;
    /** @type {{name: string, text?: boolean, key: (locus: Locus) => number | string, show?: (locus: Locus) => Child}[]} */
    this.columns = [
      { name: "Sequence", key: (l) => l.sequence, show: (l) => sequences[l.sequence].id },
      { name: "Position", key: (l) => l.main.left, show: (l) => whole(l.main.left + 1) },
      { name: "Strand", key: (l) => l.strand, show: (l) => ["−", "", "+"][l.strand + 1] },
      { name: "Length", key: (l) => l.main.right - l.main.left, show: (l) => whole(l.main.right - l.main.left) },
      ...judged.map((source) => ({
        name: shorten(names[source], 24), text: true,
        key: (/** @type {Locus} */ l) => { const call = this.callOf(l, source); return call ? STATUSES.indexOf(call.status) * 1e10 + Math.abs(call.shift) : -1; },
        show: (/** @type {Locus} */ l) => { const call = this.callOf(l, source); return call ? html("span", {}, swatch(call.status), verdictText(call)) : ""; },
      })),
      { name: "Gene", text: true, key: (l) => l.main.name },
      ...(this.all.some((l) => l.main.product) ? [{ name: "Product", text: true, key: (/** @type {Locus} */ l) => l.main.product }] : []),
    ];
    this.texts = this.columns.flatMap((column, i) => (column.text ? [i] : []));
    this.head = tableRow("th", this.columns.map(({ name }, i) => Object.assign(html("button", {}, name), { onclick: () => this.sortBy(i) })), this.texts);
    byId("differences").querySelector("thead")?.append(this.head);
    byId("source").append(html("option", { value: "all" }, "Every prediction"), ...judged.map((source) => html("option", { value: source }, names[source])));
    byId("source").hidden = judged.length < 2;
    for (const id of ["search", "kind", "source"]) byId(id).oninput = () => this.filter();
    byId("group").onclick = () => this.showGroup(undefined);
    byId("previous").onclick = () => this.turnTo(this.page - 1);
    byId("next").onclick = () => this.turnTo(this.page + 1);
    this.filter();
  }

  /** Returns a source's call, and of several the one that differs. @param {Locus} locus @param {number} source */
  callOf(locus, source) {
    const own = locus.calls.filter((call) => call.source === source && call.status !== "segment");
    return own.find((call) => DIFFERENCES.includes(call.status)) ?? own[0];
  }

  /** @param {number} column */
  sortBy(column) {
    this.direction = column === this.column ? -this.direction : 1;
    this.column = column;
    this.filter();
  }

  /** @param {Group | undefined} group */
  showGroup(group) {
    this.group = group;
    byId("group").hidden = !group;
    byId("group").textContent = `Only ${shorten(group?.sources.map((source) => names[source]).join(" + ") ?? "", 60)} ×`;
    this.filter();
    byId("differences").scrollIntoView({ block: "nearest" });
  }

  filter() {
    const [search, kind, who] = ["search", "kind", "source"].map((id) => /** @type {HTMLInputElement} */ (byId(id)).value.trim().toLowerCase());
    const kinds = kind ? kind.split(" ") : DIFFERENCES, group = this.group?.sources.join();
    const rows = this.all.filter((locus) => {
      const differs = (/** @type {number} */ source) => locus.calls.some((call) => call.source === source && kinds.includes(call.status));
      const present = (/** @type {Call} */ call) => (call.source ? call.status !== "missed" && call.status !== "segment" : call.status === "exact");
      return (who === "all" ? judged.every(differs) : who ? differs(Number(who)) : judged.some(differs)) &&
        (!group || [...new Set(locus.calls.filter(present).map((call) => call.source))].join() === group) &&
        (!search || [sequences[locus.sequence].id, ...locus.calls.flatMap((call) => [call.name, call.product])].some((text) => text.toLowerCase().includes(search)));
    });
    const { key } = this.columns[this.column], order = new Intl.Collator("en", { numeric: true }).compare;
    this.rows = rows.map((locus) => ({ locus, key: key(locus) }))
      .sort((a, b) => this.direction * (typeof a.key === "number" ? a.key - Number(b.key) : order(a.key, String(b.key)))).map(({ locus }) => locus);
    [...this.head.children].forEach((cell, i) => fill(cell, { "aria-sort": i !== this.column ? "none" : this.direction > 0 ? "ascending" : "descending" }, []));
    this.turnTo(0);
  }

  /** @param {number} page */
  turnTo(page) {
    const PAGE = 100, from = page * PAGE, rows = this.rows.slice(from, from + PAGE);
    this.page = page;
    byId("count").textContent = rows.length ? `${whole(from + 1)}–${whole(from + rows.length)} of ${whole(this.rows.length)}` : "None";
    byId("previous").toggleAttribute("disabled", page === 0);
    byId("next").toggleAttribute("disabled", from + PAGE >= this.rows.length);
    byId("differences").querySelector(".scroll")?.scrollTo(0, 0);
    byId("differences").querySelector("tbody")?.replaceChildren(...rows.map((locus) => {
      const row = tableRow("td", this.columns.map(({ key, show }) => show?.(locus) ?? String(key(locus))), this.texts);
      row.tabIndex = 0;
      row.classList.toggle("chosen", locus === this.chosen);
      row.onclick = () => {
        byId("differences").querySelector(".chosen")?.classList.remove("chosen");
        row.classList.add("chosen");
        this.visit(locus);
        byId("track").scrollIntoView({ block: "nearest" });
      };
      row.onkeydown = (event) => { if (event.key === "Enter") row.click(); };
      return row;
    }));
  }

  /** Shows a locus in the track, with its neighbours. @param {Locus} locus */
  visit(locus) {
    const left = Math.min(...locus.calls.map((call) => call.left)), right = Math.max(...locus.calls.map((call) => call.right));
    const margin = Math.max(right - left, 2000);
    this.chosen = locus;
    this.track.show(locus.sequence, left - margin, right + margin);
    this.track.choose({ left, right, describe: () => describe(locus) });
    this.track.draw();
  }
}

showSummary();
byId("agreement-section").hidden = !groups.length;
byId("lengths-section").hidden = byId("differences").hidden = !judged.length;
byId("pairs-section").hidden = !pairs.length;
byId("track").hidden = !sequences.length;
const track = new Track(byId("track"), sequences, lanesOf,
  legend([["exact", "agrees"], ["longer", "wrong start"], ["missed", "missed"], ["extra", "extra"], ["not_judged", "not judged"]]));
const differences = new Differences(track);
showPairs();
if (judged.length) showLengths();
if (groups.length) showAgreement((group) => differences.showGroup(group));
if (sequences.length) {
  const first = differences.all[0];
  track.show(first?.sequence ?? 0, (first?.main.left ?? 0) - 2000, (first?.main.left ?? 0) + 18000);
}
