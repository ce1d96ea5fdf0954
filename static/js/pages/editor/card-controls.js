/** The controls of a step's form that hold cards. */

import { CardPicker } from "../../components/card-picker.js";
import { element } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { pressesOnce } from "../../lib/once.js";
import { labelledSwitch } from "./controls.js";

/** @import { Field } from "webapp/lessons/editing/forms.py" */
/** @import { Control, Emit } from "./controls.js" */

/** @type {(text: string | null) => string[]} */
const codesIn = (text) => text?.match(/(10|[2-9AJQK])[SHDC]/g) ?? [];

/**
 * The player's cards and the dealer's. A staged hand has the dealer's only where it asks for the best play.
 * @type {(held: Field, up: Field, emit: Emit) => Control}
 */
export function handAndUpcard(held, up, emit) {
  const fields = [held, up];
  const picker = new CardPicker((index, isAdded) => {
    const [player, dealer] = picker.rows;
    emit({ [fields[index].name]: picker.rows[index].cards.join(" ") });
    if (isAdded && index === 0 && player.cards.length === 2 && dealer?.cards.length === 0) picker.show(picker.rows, 1);
  });
  picker.place.classList.add("side-by-side");
  return {
    place: picker.place,
    names: [held.name, up.name, "ask"],
    isLabelled: true,
    show(values) {
      const shown = (values.ask ?? "play") === "play" ? fields : [held];
      const rows = shown.map(({ name, label, most }) => ({ label, most, cards: codesIn(values[name]) }));
      picker.show(rows, values.ask ? Number(rows[0].cards.length > 1 && rows[1]?.cards.length === 0) : undefined);
    },
  };
}

/** @type {(field: Field, emit: Emit) => Control} */
export function hands({ name, most, rows: mostRows }, emit) {
  const add = element("button", _("Add a hand"), { type: "button", className: "button quiet" });
  const picker = new CardPicker(() => {
    emit({ [name]: picker.rows.map(({ cards }) => cards.join(" ")).filter(Boolean) });
    offerMore();
  });
  const filled = () => picker.rows.map(({ cards }) => cards).filter((cards) => cards.length);
  const offerMore = () => void (add.hidden = filled().length >= (mostRows ?? 1));

  /** @param {string[][]} laid */
  function lay(laid) {
    picker.show(laid.map((cards, index) => ({ label: _("Hand %(number)s", { number: index + 1 }), most, cards })));
    offerMore();
  }

  pressesOnce(add, () => {
    lay([...filled(), []]);
    picker.openAt(picker.rows.length - 1);
  });
  return { place: element("div", [picker.place, add], { className: "parts" }), names: [name], show: (values) => lay(values[name].map(codesIn)) };
}

/**
 * Where the field may be unset, a switch tells that from a row with no cards.
 * @type {(field: Field, emit: Emit) => Control}
 */
export function row({ name, label, most, unset, is_optional }, emit) {
  const cardText = () => picker.rows[0].cards.join(" ");
  const picker = new CardPicker(() => emit({ [name]: cardText() }));
  const isSet = labelledSwitch(unset ?? label, (isOn) => {
    picker.place.hidden = !isOn;
    emit({ [name]: isOn ? cardText() : null });
  });
  return {
    place: element("div", [...(is_optional ? [isSet.place] : []), picker.place], { className: "parts" }),
    names: [name],
    isLabelled: true,
    show(values) {
      isSet.box.checked = values[name] !== null;
      picker.place.hidden = !isSet.box.checked;
      picker.show([{ label, most, cards: codesIn(values[name]) }]);
    },
  };
}
