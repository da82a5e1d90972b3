// Places labels near their points, so that none covers another label or a labelled point.
export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

const DISTANCES = [9, 20, 36, 56, 80];
const DIRECTIONS = [0, 180, -45, 45, -135, 135, -90, 90].map((degrees) => (degrees * Math.PI) / 180);
const POINT_RADIUS = 6;

/** Each of `wanted` is a point with the size of its label. Earlier ones choose first; one with no room is undefined. */
export function placeLabels(wanted: Box[], bounds: Box, others: Point[] = []): (Box | undefined)[] {
  const points = wanted.map(around);
  const dots = others.map(around);
  const labels: Box[] = [];
  const leaders: Box[] = [];
  const isClear = (box: Box, obstacles: Box[]): boolean => !obstacles.some((other) => overlap(box, other));
  return wanted.map((point, at) => {
    const inTheWay = [...labels, ...points.filter((other, index) => index !== at && !overlap(other, around(point)))];
    const free = spotsFor(point).filter((spot) => contains(bounds, spot) && isClear(spot, [...points, ...labels]));
    const tidy = free.filter((spot) => isClear(spot, leaders) && isClear(leaderBox(point, spot), inTheWay));
    // A little further off is better than on top of other points.
    const spot = tidy.slice(0, 16).find((each) => isClear(each, dots)) ?? tidy[0] ?? free[0];
    if (!spot) return undefined;
    labels.push(spot);
    leaders.push(leaderBox(point, spot));
    return spot;
  });
}

/** Where the line from a point meets its label. */
export function leaderEnd({ x, y }: Point, label: Box): Point {
  return {
    x: Math.max(label.x, Math.min(x, label.x + label.width)),
    y: Math.max(label.y, Math.min(y, label.y + label.height)),
  };
}

function leaderBox(point: Point, label: Box): Box {
  const { x, y } = leaderEnd(point, label);
  return {
    x: Math.min(x, point.x),
    y: Math.min(y, point.y),
    width: Math.abs(x - point.x),
    height: Math.abs(y - point.y),
  };
}

function around({ x, y }: Point): Box {
  return { x: x - POINT_RADIUS, y: y - POINT_RADIUS, width: 2 * POINT_RADIUS, height: 2 * POINT_RADIUS };
}

/** Nearest first. */
function spotsFor({ x, y, width, height }: Box): Box[] {
  return DISTANCES.flatMap((distance) =>
    DIRECTIONS.map((angle) => {
      const [across, down] = [Math.cos(angle), Math.sin(angle)];
      return {
        x: x + across * distance + ((Math.round(across) - 1) * width) / 2,
        y: y + down * distance + ((Math.round(down) - 1) * height) / 2,
        width,
        height,
      };
    }),
  );
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function contains(outer: Box, { x, y, width, height }: Box): boolean {
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}

/** The file's name, after the nearest folder that tells it from the others of that name. */
export function shortName(path: string, among: string[]): string {
  const [name = '', ...folders] = path.split('/').reverse();
  const rivals = among.map((other) => other.split('/').reverse()).filter(([other]) => other === name);
  const depth = folders.findIndex((folder, at) => rivals.filter((rival) => rival[at + 1] === folder).length === 1);
  if (rivals.length === 1) return name;
  return depth < 0 ? path : `${folders[depth]}/${depth > 0 ? '…/' : ''}${name}`;
}
