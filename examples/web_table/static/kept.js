// What the browser remembers. Storage may be switched off or full, and the page then works without it.
const storage = (area) => ({
  get(key, otherwise = null) {
    try {
      return JSON.parse(window[area].getItem(key)) ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  set(key, value) {
    try {
      window[area].setItem(key, JSON.stringify(value));
    } catch {}
  },
});

export const inBrowser = storage("localStorage");
export const inTab = storage("sessionStorage");
