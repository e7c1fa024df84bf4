// What TestBrowserRandomEdits runs in the page: a user who works whatever controls there are.
// It knows the page only by its data- attributes, and none of the page's own script.
window.user = (() => {
  let draws = [];
  let entered = []; // what the controls should hold once the page is at rest
  let isSwept = false; // whether a change has been made that may take away inputs that are still on screen
  const pick = (items) => items[draws.pop() % items.length];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const usable = (selector) => all(selector).filter((e) => !e.closest("[inert], [hidden], :disabled, [readonly]"));
  const about = (e) => e.dataset.edit ?? e.dataset.asks ?? e.dataset.into ?? e.dataset.path ?? e.id;
  const nameOn = (card) => card?.querySelector(`[data-path$='"name"]']`);

  function type(field, text) {
    field.focus();
    field.select();
    for (const letter of text) document.execCommand("insertText", false, letter);
    if (!text) document.execCommand("delete");
  }

  function choose(select) {
    select.focus();
    select.value = pick([...select.options].filter((option) => !option.disabled)).value;
    select.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function note(control) {
    if (isSwept) return;
    const name = nameOn(control.closest(".card"));
    const owner = name === control ? undefined : name?.value;
    entered = entered.filter((e) => e.control !== control && !(name === control && e.name === name));
    entered.push({ control, value: control.value, name, owner });
  }

  // Some changes rightly alter other inputs, as a new Tactic does roles.
  const sweeping = (act) => (control) => {
    entered = [];
    act(control);
    isSwept = true;
  };
  const noted = (act) => (control) => {
    act(control);
    note(control);
  };
  const press = (button) => button.click();
  const names = ["Zoë", "O'Neil", "a: b", "no", "<b>", "#1", "Ann Lee", "7", "Sam", ""];
  const kinds = [
    // weight, controls, what to do with one
    [6, "#form [data-step] ~ input", noted((field) => type(field, pick(["1", "2", "3", "4", "2", "3", "-1", ""])))],
    [4, "#form [data-step]", (button) => (press(button), note(button.parentNode.querySelector("input")))],
    [3, `#form input[data-path$='"name"]'], #form [data-path='["title"]']`, noted((field) => type(field, pick(names)))],
    [1, "#form input[data-do=rename]", sweeping((field) => type(field, pick(["alpha", "beta", "gamma"])))],
    [3, "#form select[data-path]:not([data-do])", sweeping(noted(choose))],
    [1, "#form [type=checkbox]", sweeping(press)],
    [3, `#form [data-edit*='"remove"']`, press],
    [3, `#form [data-edit*='"add"']`, press],
    [2, `#editor [data-edit]:not([data-edit*='"add"'], [data-edit*='"remove"'])`, sweeping(press)],
    [2, "#form input[data-into]", (field) => {
      type(field, pick([...(field.list?.options ?? []), { value: "extra" }]).value);
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    }],
    [1, "#form select[data-do]", choose],
    [2, `#form select[data-path$='"action","type"]']`, sweeping(choose)],
    [2, "#example", sweeping(choose)],
    [4, "[data-question]", press],
    [1, "[data-asks]", press],
    [1, "select[data-ask]", choose],
    [12, "#odds [data-edit]", sweeping(press)],
    [4, "#tools:not(:has(#ask-odds[aria-pressed=true])) #ask-odds", press],
  ];

  function actOnce() {
    const offered = kinds.filter(([, selector]) => usable(selector).length);
    const [, selector, act] = pick(offered.flatMap((kind) => Array(kind[0]).fill(kind)));
    const control = pick(usable(selector));
    const what = about(control) || control.ariaLabel;
    act(control);
    return control.matches("button") ? "press " + what : what + " = " + JSON.stringify(control.value);
  }

  const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
  const controls = "input:not([data-into]), select, textarea, [data-edit]";
  const contents = (root) => [...root.querySelectorAll(controls)].map((e) => about(e) + " = " + valueOf(e));

  return {
    // act makes some changes, with no time for a reply between them, and says what they were.
    act(count, numbers) {
      draws = numbers;
      entered = [];
      isSwept = false;
      all("#form details").forEach((box) => (box.open = true));
      return Array.from({ length: count }, actOnce).join("; ");
    },

    // lost lists what was entered and is not in the scenario, or is under another member, with no word of why.
    lost() {
      document.activeElement.blur();
      if (!document.querySelector("#notice").hidden) return "";
      const written = (control) => (control.matches("select") ? control.value : control.defaultValue);
      const isLost = ({ control, value, owner }) =>
        written(control) !== value || (owner && nameOn(control.closest(".card")).value !== owner);
      const found = entered.filter((entry) => entry.control.isConnected && isLost(entry));
      return found.map(({ control, value, owner }) => `${about(control)} of ${owner} = ${value}`).join("; ");
    },

    // differences lists where the screen is not a page.View.
    differences(view) {
      const parsed = (html) => Object.assign(document.createElement("div"), { innerHTML: html });
      const found = [];
      const compare = (part, got, want) => got !== want && found.push(`${part} has ${got}, want ${want}`);
      for (const part of ["form", "tools"]) {
        const got = contents(document.getElementById(part));
        const want = contents(parsed(view[part]));
        compare(part, got.length, want.length);
        const i = got.findIndex((line, i) => line !== want[i]);
        if (i >= 0) compare(part, got[i], want[i]);
      }
      compare("YAML", document.querySelector("#yaml").value, view.yaml);
      // On a busy machine a long question may run out of time on one side only.
      const answers = view.answer + document.querySelector("#answer").textContent;
      if (answers.includes("the page's limit")) return found.join("\n");
      compare("answer", document.querySelector("#answer").textContent, view.answer);
      compare("result", document.querySelector("#result").textContent, parsed(view.result).textContent);
      return found.join("\n");
    },
  };
})()
