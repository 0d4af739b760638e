/** Where in the studio this tab is. It is kept in the address, as #FILE/SCREEN/PART, so Back and Reload work. */

function read(): string[] {
  try {
    return location.hash.slice(1).split("/").map(decodeURIComponent);
  } catch {
    return [];
  }
}

let parts = $state.raw(read());
window.addEventListener("hashchange", () => (parts = read()));

export const place = {
  get file() {
    return parts[0] ?? "";
  },
  get screen() {
    return parts[1] || "units";
  },
  get part() {
    return parts[2] ?? "";
  },
  link: (...within: string[]) => `#${[place.file, ...within].map(encodeURIComponent).join("/")}`,
  go: (...within: string[]) => location.assign(place.link(...within)),
  open: (file: string) => location.assign(`#${encodeURIComponent(file)}`),
};
