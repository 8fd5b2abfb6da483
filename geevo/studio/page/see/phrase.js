// A measure put together from lists, for a designer who does not know the syntax.
import { h, offer } from "../dom.js";
import { on, store, studyTexts } from "../store.js";
import { quoted } from "../words.js";
import { results } from "./runs.js";

/** X stands for the subject, and N for the level. */
const STATISTICS = [
  { form: "X", text: "The average", name: "average" },
  { form: "median(X)", text: "The typical (median)", name: "typical" },
  { form: "p10(X)", text: "In an unlucky run (1 in 10)", name: "unlucky" },
  { form: "p90(X)", text: "In a lucky run (1 in 10)", name: "lucky" },
  { form: "sd(X)", text: "The spread between runs", name: "spread" },
  { form: "peak(X)", text: "The highest on the way", name: "peak" },
  { form: "time_to(X >= N)", text: "The steps until it reaches", name: "time_to" },
  { form: "chance(X >= N)", text: "The chance to end with at least", name: "chance" },
  { form: "fired(X)", text: "The number of firings", name: "firings" },
];

/**
 * As a formula names it. The economy's name keeps it right when another is opened.
 * @param {Knobs} all
 * @param {Subject} subject
 */
function formulaName(all, { member, name }) {
  return `${quoted(all.members[member].name)}.${quoted(name)}`;
}

/** For completing what is typed. */
export function measureNames() {
  const all = results.knobs;
  return [
    ...(all ? all.subjects.map((subject) => ({ text: formulaName(all, subject), about: "" })) : []),
    ...studyTexts("measure").map((text) => ({ text: text.split(":")[0], about: "Measure" })),
    ...store.welcome.functions.map((name) => ({ text: `${name}(`, about: "Function" })),
  ];
}

export class Phrase {
  /** @param {() => void} onChange */
  constructor(onChange) {
    const changed = () => (this.update(), onChange());
    this.statistic = offer(
      h("select", { name: "statistic", "aria-label": "Statistic", onchange: changed }),
      STATISTICS.map(({ form, text }) => [form, text]),
    );
    this.level = h("input", {
      name: "level",
      value: "10",
      size: 5,
      "aria-label": "Level",
      oninput: changed,
      hidden: true,
    });
    this.subject = h("select", {
      name: "subject",
      "aria-label": "Of",
      onchange: () => {
        this.chosen = this.subject.value;
        changed();
      },
    });
    /** Until there is one, the likeliest subject follows the edits. */
    this.chosen = "";
    this.element = h(
      "div",
      { class: "phrase" },
      this.statistic,
      this.level,
      h("span", {}, "of"),
      this.subject,
    );
    on(["knobs"], changed);
  }

  /**
   * What the statistic can be of, the likeliest first.
   * @returns {[string, string][]}
   */
  subjects() {
    const all = results.knobs;
    if (!all) return [];
    const wantsAmount = this.statistic.value !== "fired(X)";
    return all.subjects
      .filter((own) => own.has_amount === wantsAmount)
      .sort((a, b) => Number(b.is_product) - Number(a.is_product))
      .map((own) => [
        formulaName(all, own),
        all.members.length > 1 ? `${own.name} (${all.members[own.member].name})` : own.name,
      ]);
  }

  update() {
    this.level.hidden = !this.statistic.value.includes("N");
    const subjects = this.subjects();
    offer(this.subject, subjects, this.chosen || (subjects[0] || [])[0]);
  }

  /** @param {string} [subject] */
  text(subject = this.subject.value) {
    return (
      subject &&
      this.statistic.value.replace(/[XN]/g, (mark) => (mark === "X" ? subject : this.level.value.trim()))
    );
  }

  /** One that a measure can have. */
  name() {
    const { name } = STATISTICS[this.statistic.selectedIndex];
    const subject =
      results.knobs && results.knobs.members.length > 1
        ? this.subject.value
        : this.subject.value.replace(/^[^.]*\./, "");
    return `${name}_${subject}`.replace(/[^\p{L}\d]+/gu, "_").replace(/_$/, "");
  }
}
