// Places labels near their points, so that none covers another label or a labelled point.
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const DISTANCES = [9, 20, 36, 56, 80];
const DIRECTIONS = [0, 180, -45, 45, -135, 135, -90, 90].map((degrees) => (degrees * Math.PI) / 180);
const POINT_RADIUS = 6;

/** Each of `wanted` is a point with the size of its label. Earlier ones choose first; one with no room is undefined. */
export function placeLabels(wanted: Box[], bounds: Box, others: Pick<Box, 'x' | 'y'>[] = []): (Box | undefined)[] {
  const taken = wanted.map(around);
  const dots = others.map(around);
  return wanted.map((label) => {
    const free = spotsFor(label).filter((spot) => contains(bounds, spot) && !taken.some((box) => overlap(box, spot)));
    // A little further off is better than on top of other points.
    const spot = free.slice(0, 16).find((each) => !dots.some((dot) => overlap(dot, each))) ?? free[0];
    if (spot) taken.push(spot);
    return spot;
  });
}

function around({ x, y }: Pick<Box, 'x' | 'y'>): Box {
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
