/** Seeded pictures: `{ width, height, rgb }`. No two look alike, and no part of one repeats. */

export const WIDTH = 320;
export const HEIGHT = 240;
const DISCS = 36;

export function draw(seed) {
  const random = generator(seed);
  const palette = Array.from({ length: 5 }, () => [0, 0, 0].map(() => 40 + random() * 175));
  const cloth = (at) => {
    const [angle, pitch] = [random() * Math.PI, 0.3 + random()];
    const [across, down] = [Math.cos(angle) * pitch, Math.sin(angle) * pitch];
    const colour = palette[at % palette.length].map((level) => level + random() * 30 - 15);
    return (x, y) => colour.map((level) => level + 22 * Math.sin(x * across + y * down));
  };
  const ground = cloth(0);
  const discs = Array.from({ length: DISCS }, (_, at) => {
    const [x, y, radius] = [random() * WIDTH, random() * HEIGHT, 12 + random() * 36];
    return { x, y, radius, paint: cloth(at) };
  });
  return paint(WIDTH, HEIGHT, (x, y) => {
    const disc = discs.find((disc) => (x - disc.x) ** 2 + (y - disc.y) ** 2 < disc.radius ** 2);
    return (disc?.paint ?? ground)(x, y);
  });
}

/** Plain boxes of every size, one over another, which have keypoints as a photograph does. */
export function poster(seed, width = WIDTH, height = HEIGHT) {
  const random = generator(seed);
  const picture = paint(width, height, () => [128, 128, 128]);
  for (let box = 0; box < (width * height) / 100; box++) {
    const side = 4 + (random() * 3000) / (30 + box / 3);
    const [left, top] = [width, height].map((length) => Math.floor(random() * length - side / 2));
    const shade = random() * 170;
    const colour = [0, 0, 0].map(() => shade + random() * 85);
    for (let y = Math.max(top, 0); y < Math.min(top + side, height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + side, width); x++) {
        pixel(picture, x, y).set(colour);
      }
    }
  }
  return picture;
}

/** The scene with a picture in its middle, turned and in perspective. */
export function laidOn(scene, picture, { degrees, slant }) {
  const [sine, cosine] = [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180));
  return paint(scene.width, scene.height, (x, y) => {
    const [right, below] = [x - scene.width / 2, y - scene.height / 2];
    const [across, down] = [right * cosine + below * sine, below * cosine - right * sine];
    const depth = 1 + (2 * slant * across) / picture.width;
    const [u, v] = [across / depth + picture.width / 2, down / depth + picture.height / 2];
    const isOn = u >= 0 && u < picture.width && v >= 0 && v < picture.height;
    return isOn ? pixel(picture, Math.floor(u), Math.floor(v)) : pixel(scene, x, y);
  });
}

export function crop(picture, [left, top, width, height]) {
  return paint(width, height, (x, y) => pixel(picture, left + x, top + y));
}

export function mirror(picture) {
  return paint(picture.width, picture.height, (x, y) => pixel(picture, picture.width - 1 - x, y));
}

/** The picture with a patch laid over it. */
export function paste(picture, patch, left, top) {
  return paint(picture.width, picture.height, (x, y) => {
    const covered = x >= left && x < left + patch.width && y >= top && y < top + patch.height;
    return covered ? pixel(patch, x - left, y - top) : pixel(picture, x, y);
  });
}

export function pixel({ width, rgb }, x, y) {
  return rgb.subarray(3 * (y * width + x), 3 * (y * width + x + 1));
}

/** Intersection over union of two `[x, y, width, height]`. */
export function overlap(a, b) {
  const shared = (axis) =>
    Math.max(
      0,
      Math.min(a[axis] + a[axis + 2], b[axis] + b[axis + 2]) - Math.max(a[axis], b[axis]),
    );
  const both = shared(0) * shared(1);
  return both / (a[2] * a[3] + b[2] * b[3] - both);
}

function paint(width, height, colourAt) {
  const rgb = Buffer.alloc(3 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) rgb.set(colourAt(x, y), 3 * (y * width + x));
  }
  return { width, height, rgb };
}

/** Park and Miller's minimal standard generator. */
export function generator(seed) {
  let state = 1 + seed * 104_729;
  const next = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  next();
  return next;
}
