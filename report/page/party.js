// Keeps the user's party for each game between visits. A kept party follows the edits that are made to it. Any
// other party, such as an example's, takes its place only when the user says so.

import { $, notify } from "./screen.js";
import { betweenVisits } from "./storage.js";

let shown = {}; // the game, party and origin of the scenario on screen
let isKeptOne = false; // whether its party is the kept one, perhaps fitted to the action

// kept returns the parties' YAML by game.
function kept() {
  const entries = Object.entries(betweenVisits.read("parties") ?? {});
  return Object.fromEntries(entries.filter(([, party]) => typeof party === "string"));
}

function keep() {
  isKeptOne = betweenVisits.write("parties", { ...kept(), [shown.game]: shown.party });
}

// follow is told of each scenario that is shown. Scenarios of one origin differ only by the user's edits.
export function follow({ game, party }, origin) {
  const before = shown;
  shown = { game, party, origin };
  const mine = kept()[game];
  const isNewOrigin = origin.id !== before.origin?.id;
  const isChanged = Boolean(party) && party !== before.party;
  if (isNewOrigin || game !== before.game) {
    isKeptOne = Boolean(mine) && (party === mine || (origin.kind === "party" && game === before.game));
    if (isChanged && isNewOrigin && origin.kind === "file" && !mine) keep();
  } else if (isChanged && (isKeptOne || !mine)) {
    keep();
  }
  draw();
}

function draw() {
  const mine = kept()[shown.game];
  const isOther = Boolean(mine) && !isKeptOne;
  $("party-text").textContent = isOther ? "Your party:" : "This party is kept in this browser.";
  $("party-text").hidden = !mine;
  $("use-party").hidden = !isOther;
  $("use-party").dataset.edit = JSON.stringify({ do: "party", value: mine });
  $("keep-party").hidden = !shown.party || (Boolean(mine) && isKeptOne);
  $("keep-party").textContent = mine ? "Replace it" : "Keep this party for other scenarios";
  $("keep-party").title = mine ? "Keep this scenario's party in place of yours" : "";
  $("forget-party").hidden = !mine;
}

$("keep-party").addEventListener("click", () => {
  keep();
  if (!isKeptOne) notify("This browser's storage is blocked or full. Download the YAML to keep the party.");
  draw();
});

$("forget-party").addEventListener("click", () => {
  betweenVisits.write("parties", { ...kept(), [shown.game]: undefined });
  betweenVisits.write("last", null); // it holds the party too
  isKeptOne = false;
  draw();
});

// Another tab has changed the kept party, and this one must not write an older one over it.
addEventListener("storage", ({ key }) => {
  if (key === "teamodds.last") return;
  isKeptOne = kept()[shown.game] === shown.party;
  draw();
});
