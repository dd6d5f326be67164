// All that the table's own menu offers, and the health of its parts.

import { commandButton, confirm, isOffered, send, sheet, toast } from "./commands.js";
import { h, redraw } from "./dom.js";
import { record } from "./link.js";
import { card, disc, panel, withIcon } from "./pieces.js";
import { askSeat, askStakes } from "./players.js";
import { printouts } from "./printouts.js";
import { restoreButton } from "./restore.js";
import { game, t } from "./words.js";

export function menuView() {
  const element = h(".panels");
  const update = (scene) => {
    const { seats, offered, undo, settings, health, pot, troubles, guidance } = scene;
    redraw(element, [seats, offered, undo, settings, health, pot, guidance], () => [
      troubles.length > 0 && healthPanel(scene),
      gamePanel(scene),
      settingsPanel(t("item.settings"), settings.filter((setting) => !setting.is_house_rule)),
      settingsPanel(t("item.house_rules"), settings.filter((setting) => setting.is_house_rule), t("menu.next_game")),
      !troubles.length && healthPanel(scene),
      deckPanel(),
      panel(t("print.title"), printouts()),
      backupPanel(scene),
      phonesPanel(),
    ]);
  };
  return { element, update };
}

/** What follows is seen on the live table. */
async function sendAndWatch(command, fields) {
  if (await send(command, fields)) location.hash = "table";
}

const direct = (command, item) => commandButton(command, t(`item.${item}`), () => sendAndWatch(command));

function askingFirst(command, item) {
  const label = t(`item.${item}`);
  return commandButton(command, label, () => confirm(t(`question.${item}`), label, () => sendAndWatch(command)));
}

function gamePanel(scene) {
  const joined = scene.seats.filter((seat) => seat.joined);
  const playing = joined.filter((seat) => !seat.out && !seat.sitting_out);
  const turn = () => askSeat(t("item.whose_turn"), playing, (seat) => sendAndWatch("SetTurn", { seat }));
  const correct = () =>
    askSeat(t("item.correct_stakes"), joined, (seat) => askStakes(joined.find((p) => p.seat === seat)));
  const mayPay = ["gather", "won"].includes(scene.stage) && scene.verdict ? scene.verdict.hands : playing;
  return panel(t("menu.game"), h(".buttons",
    commandButton("Undo", withIcon("undo", scene.undo || t("item.undo"))),
    commandButton("SetTurn", t("item.whose_turn"), turn),
    askingFirst("ScoreNow", "score_now"),
    askingFirst("ScoreAgain", "score_again"),
    commandButton("SayWhoPays", t("item.who_pays"), () => askWhoPays(mayPay)),
    commandButton("SetStakes", t("item.correct_stakes"), correct),
    askingFirst("DealAgain", "deal_again"),
    askingFirst("NewGame", "new_game"),
    askingFirst("NewEvening", "new_evening"),
    commandButton("GuideRound", t(scene.guidance ? "guide.end" : "guide.begin"), () => sendAndWatch("GuideRound"))));
}

function askWhoPays(players) {
  const boxes = players.map(({ seat }) => h("input", { type: "checkbox", value: seat }));
  const done = () =>
    sendAndWatch("SayWhoPays", { losers: boxes.filter((box) => box.checked).map((box) => Number(box.value)) });
  sheet(t("item.who_pays"),
    players.map(({ seat, label }, index) => h("label.who", boxes[index], disc(seat), h("bdi.name", label))),
    h("button.primary", { onclick: done }, t("item.done")));
}

function settingsPanel(title, settings, note) {
  return panel(title, note && h("p.aside", note), settings.map(({ key, label, value, choices }) => {
    const onchange = async ({ target }) => {
      const chosen = choices[target.selectedIndex].value;
      if (!(await send("SetOption", { key, value: chosen }))) target.form.reset();
    };
    return h("form.setting",
      h("label", { for: `set-${key}` }, label),
      h("select", { id: `set-${key}`, "data-key": key, disabled: !isOffered("SetOption"), onchange },
        choices.map((choice) => h("option", { selected: choice.value === value }, choice.text))));
  }));
}

function healthPanel({ health }) {
  const faulty = health.filter((part) => part.trouble);
  return panel(t("health.title"),
    faulty.length ? faulty.map((part) => h(".fault", h("b", part.trouble), h("p", part.advice))) : h("p", t("health.fine")),
    h("ul.parts", health.map((part) =>
      h(part.trouble ? "li.bad" : "li", h("i", { role: "img", "aria-label": t(part.trouble ? "health.bad" : "health.good") }), part.name))),
    h("p.aside", t("health.unseen")),
    h(".buttons", direct("SetUp", "set_up"), direct("SelfTest", "self_test"), askingFirst("PowerOff", "power_off")));
}

function deckPanel() {
  const choose = () => sheet(t("menu.which_card"), h(".deck", { "--ranks": game.deck.length / 4 }, game.deck.map((name) =>
    h("button", { onclick: () => sendAndWatch("ReplaceCard", { card: name }) }, card(name))))).classList.add("wide");
  return panel(t("item.deck"), h("p.aside", t("menu.deck_help")),
    h(".buttons", commandButton("ReplaceCard", t("item.replace_card"), choose), askingFirst("EnrolDeck", "enrol")));
}

function backupPanel(scene) {
  return panel(t("menu.backup"), h("p.aside", t("menu.backup_help")), h(".buttons",
    downloadButton("backup.zip", t("menu.get_backup")),
    downloadButton(game.deck_file, t("menu.get_deck")),
    downloadButton("rounds.csv", t("menu.get_rounds")),
    scene.can_restore && restoreButton()));
}

/** Not a plain link, which would save an error message under the file's name. */
export function downloadButton(name, label, parameters) {
  async function onclick({ currentTarget: button }) {
    button.disabled = true;
    button.setAttribute("aria-busy", "true");
    try {
      const answer = await record(name, parameters);
      const href = URL.createObjectURL(await answer.blob());
      h("a", { href, download: answer.headers.get("Content-Disposition").split('"')[1] }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    } catch (error) {
      toast(t(error.message === "missing" ? "outcome.missing" : "outcome.away"));
    }
    button.disabled = false;
    button.removeAttribute("aria-busy");
  }
  return h("button", { onclick }, withIcon("download", label));
}

function phonesPanel() {
  const unpair = () => fetch("unpair", { headers: { Unpair: "yes" } }).then(() => location.reload(), () => toast(t("outcome.away")));
  return panel(t("item.phones"), h("p.aside", t("menu.phones_help")), h(".buttons",
    direct("PairPhone", "pair_phone"),
    h("button", { onclick: () => confirm(t("menu.really_unpair"), t("menu.unpair"), unpair) }, t("menu.unpair")),
    askingFirst("ForgetPhones", "forget_phones")));
}
