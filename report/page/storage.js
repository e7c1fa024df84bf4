// What the browser keeps. Its storage may be blocked, full or spoiled, and the page works all the same.

function store(area) {
  return {
    // read returns undefined if nothing is kept.
    read(key) {
      try {
        return JSON.parse(window[area].getItem("teamodds." + key)) ?? undefined;
      } catch {
        return undefined;
      }
    },
    // write reports whether the value is now kept.
    write(key, value) {
      try {
        window[area].setItem("teamodds." + key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

export const betweenVisits = store("localStorage");
export const inThisTab = store("sessionStorage");
