/** A side has a colour and an outline of its own, so that either alone tells it apart. A unit has letters. */

const COLOURS = ["#2f6fd0", "#f0a030", "#2a9d7c", "#a8447c", "#8ecbf0", "#b8500f"];
const NAMED: Record<string, string> = {
  blue: "#2f6fd0",
  orange: "#f0a030",
  purple: "#a8447c",
  red: "#d8452f",
  green: "#86d0b0",
  yellow: "#f5dc60",
};
export const NOBODYS = "#8b9199";

/** Teams that are all named after colours get those. */
export function sideColours(names: string[]): string[] {
  const named = names.map((name) => name.toLowerCase().split(/\W/)[0] ?? "");
  const areColours = named.every((word) => Object.hasOwn(NAMED, word)) && new Set(named).size === names.length;
  return named.map((word, side) => (areColours ? NAMED[word] : COLOURS[side % COLOURS.length]) ?? NOBODYS);
}

export function inkOn(colour: string): string {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? "#14171c" : "#ffffff";
}

export function polygon(corners: number, radius: number, turn = 0): string {
  const points = Array.from({ length: corners }, (_, corner) => {
    const angle = 2 * Math.PI * (corner / corners + turn);
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${points.join("L")}Z`;
}

/** A path about the origin. */
export function outline(side: number | null, radius: number): string {
  if (side === 0) return `M0 ${-radius}a${radius} ${radius} 0 1 0 0.01 0Z`;
  if (side === null) return polygon(8, radius, 1 / 16);
  const shapes = [
    polygon(4, radius * 1.25, 1 / 8),
    polygon(4, radius * 1.25),
    polygon(6, radius * 1.1),
    polygon(3, radius * 1.4),
    polygon(5, radius * 1.15, 0.5),
  ];
  return shapes[(side - 1) % shapes.length] ?? "";
}

/** A unit's initial, or two letters where it shares that. */
export function initials(units: string[]): Map<string, string> {
  const names = [...new Set(units)];
  const first = (name: string) => ([...name][0] ?? "?").toUpperCase();
  const marks = new Map<string, string>();
  for (const name of names) {
    const isAlone = names.every((other) => other === name || first(other) !== first(name));
    const seconds = [
      ...name
        .split(/[\s_-]+/)
        .slice(1)
        .map(first),
      ...[...name].slice(1),
      ..."23456789",
    ];
    const taken = new Set(marks.values());
    const second = seconds.find((letter) => letter.trim() && !taken.has(first(name) + letter)) ?? "";
    marks.set(name, first(name) + (isAlone ? "" : second));
  }
  return marks;
}
