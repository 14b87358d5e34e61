// A form control for each setting that the scene declares.

import { element, find, make, onClick, setText } from "./dom.ts";
import { type Engine, refusalOf } from "./engine.ts";
import type { Action, Field, Setup } from "./protocol.ts";

interface Control {
  parts: HTMLElement[];
  show(field: Field): void;
}

/** Asks for a change. Its refusal is shown beside the control. */
type Change = (action: Action) => void;

export class SettingsForm {
  private readonly seed = find("seed", HTMLInputElement);
  private controls: Control[] = [];
  /** What the controls were built from, less the values. */
  private layout = "";

  constructor(
    private readonly engine: Engine,
    private readonly onChange: () => void,
  ) {
    const changeSeed = this.changer(element("seed-row"), element("seed-error"));
    this.seed.addEventListener("change", () => changeSeed({ seed: this.seed.value }));
    onClick("defaults", () => {
      engine.do("defaults");
      this.layout = "";
      onChange();
    });
  }

  show({ fields, seed, source, conflict }: Setup): void {
    const layout = JSON.stringify(fields.map(({ text, notch, ...declared }) => declared));
    if (layout !== this.layout) {
      this.layout = layout;
      this.controls = fields.map((field, index) => this.makeRow(field, `setting-${index}`));
      element("fields").replaceChildren(...this.controls.flatMap(({ parts }) => parts));
    }
    for (const [index, field] of fields.entries()) this.controls[index]?.show(field);
    setText(element("conflict"), conflict ? `The scene cannot run: ${conflict}.` : "");
    element("no-settings").hidden = fields.length > 0;
    // Nothing in an experiment is random.
    element("seed-row").hidden = source !== null;
    this.seed.value = seed;
    showError(element("seed-row"), element("seed-error"), "");
  }

  private makeRow(field: Field, id: string): Control {
    const row = make("div", { class: "field" });
    const error = make("p", { id: `${id}-error`, class: "error", role: "alert" });
    const attributes = { id, "aria-describedby": `${id}-about ${id}-error` };
    const isSwitch = field.choices.join() === "off,on";
    const build = isSwitch ? makeSwitch : field.choices.length > 0 ? makeChoice : makeNumber;
    const control = build(field, attributes, this.changer(row, error));
    const about = make("p", { id: `${id}-about`, class: "about" }, field.about);
    row.append(make("label", { for: id }, field.label), about, ...control.parts, error);
    return {
      parts: [row],
      show(field) {
        control.show(field);
        showError(row, error, "");
      },
    };
  }

  private changer(row: HTMLElement, error: HTMLElement): Change {
    return (action) => {
      const refusal = refusalOf(() => this.engine.do(action));
      if (refusal) showError(row, error, refusal.message);
      else this.onChange();
    };
  }
}

function showError(row: HTMLElement, error: HTMLElement, message: string): void {
  setText(error, message);
  row.querySelector("[type=text]")?.setAttribute("aria-invalid", String(message !== ""));
}

type Attributes = Record<string, string>;

function makeSwitch({ name }: Field, attributes: Attributes, change: Change): Control {
  const box = make("input", { ...attributes, type: "checkbox", role: "switch", class: "value" });
  box.addEventListener("change", () => change({ set: [name, box.checked ? "on" : "off"] }));
  return {
    parts: [box],
    show({ text }) {
      box.checked = text === "on";
    },
  };
}

function makeChoice({ name, choices }: Field, attributes: Attributes, change: Change): Control {
  const options = choices.map((choice) => make("option", {}, choice));
  const list = make("select", { ...attributes, class: "value" }, ...options);
  list.addEventListener("change", () => change({ set: [name, list.value] }));
  return {
    parts: [list],
    show({ text }) {
      list.value = text;
    },
  };
}

function makeNumber(field: Field, attributes: Attributes, change: Change): Control {
  const { name, label, unit, notches, canBeAuto } = field;
  const spoken = unit ? `${label} in ${unit}` : label;
  // Not of type `number`, which would refuse `250 g` and `1/240`.
  const typing = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const box = make("input", { ...attributes, ...typing, "aria-label": spoken });
  const slider = make("input", { type: "range", max: `${notches - 1}`, "aria-label": label });
  const auto = make("button", { type: "button", "aria-label": `Auto ${label}` }, "Auto");
  box.addEventListener("change", () => change({ set: [name, box.value] }));
  slider.addEventListener("input", () => change({ slide: [name, slider.valueAsNumber] }));
  auto.addEventListener("click", () => change({ set: [name, "auto"] }));
  return {
    parts: [
      make("div", { class: "value" }, box, make("span", { class: "unit" }, unit)),
      make("div", { class: "slider" }, slider, ...(canBeAuto ? [auto] : [])),
    ],
    show({ text, notch }) {
      box.value = text;
      slider.valueAsNumber = notch ?? 0;
      slider.setAttribute("aria-valuetext", notch === null ? text : `${text} ${unit}`.trim());
    },
  };
}
