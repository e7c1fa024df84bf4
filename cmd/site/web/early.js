// Runs before anything is shown, which on a slow line is well before the page's modules do.

// The page comes with the first example on it, which must not be taken for the scenario of a link.
if (location.hash) document.documentElement.classList.add("linked");

// What is typed before the modules listen is announced again once they do.
{
  const changed = new Set();
  const note = ({ target }) => changed.add(target);
  addEventListener("input", note);
  addEventListener("DOMContentLoaded", () => {
    document.documentElement.classList.remove("linked"); // the modules have cleared the example away
    removeEventListener("input", note);
    const typed = { bubbles: true, inputType: "insertText" };
    for (const input of changed) input.dispatchEvent(new InputEvent("input", typed));
  });
}
