/** The simplest valid file of each format that needs no encoder. */

import { crc32, deflateSync } from "node:zlib";

import { pixel } from "./drawing.js";

export function png({ width, height, rgb }) {
  const chunk = (type, data) => {
    const body = join(type, data);
    return join(big32(data.length), body, big32(crc32(body)));
  };
  const rows = range(height).map((y) =>
    join([0], rgb.subarray(3 * y * width, 3 * (y + 1) * width)),
  );
  return join(
    [0x89],
    "PNG\r\n\x1a\n",
    chunk("IHDR", join(big32(width), big32(height), [8, 2, 0, 0, 0])),
    chunk("IDAT", deflateSync(join(...rows), { level: 1 })),
    chunk("IEND", []),
  );
}

/** The width must be a multiple of 4. */
export function bmp({ width, height, rgb }) {
  const rows = range(height).map((y) =>
    join(...range(width).map((x) => pixel({ width, rgb }, x, height - 1 - y).toReversed())),
  );
  const header = join(...[54 + rgb.length, 0, 54, 40, width, height].map(little32));
  return join("BM", header, little16(1), little16(24), Buffer.alloc(24), ...rows);
}

export function tiff(...pages) {
  return join(pages.reduce(withTiffPage, join("II*\0")), little32(0));
}

function withTiffPage(file, { width, height, rgb }) {
  const [SHORT, LONG] = [3, 4];
  const [bitsAt, pixelsAt] = [file.length + 4, file.length + 10];
  const fields = [
    [256, LONG, 1, width],
    [257, LONG, 1, height],
    [258, SHORT, 3, bitsAt],
    [259, SHORT, 1, 1], // not compressed
    [262, SHORT, 1, 2], // RGB
    [273, LONG, 1, pixelsAt],
    [277, SHORT, 1, 3],
    [278, LONG, 1, height],
    [279, LONG, 1, rgb.length],
  ].map(([tag, type, count, value]) =>
    join(little16(tag), little16(type), little32(count), little32(value)),
  );
  const header = join(little32(pixelsAt + rgb.length), ...[8, 8, 8].map(little16));
  return join(file, header, rgb, little16(fields.length), ...fields);
}

/** Five levels a channel. Clearing the code table often keeps every code one byte long. */
export function gif({ width, height, rgb }) {
  const [CLEAR, END, RUN] = [128, 129, 100];
  const palette = range(128).flatMap((at) =>
    [25, 5, 1].map((unit) => 63 * (Math.floor(at / unit) % 5)),
  );
  const codes = range(width * height).map((at) =>
    rgb.subarray(3 * at, 3 * at + 3).reduce((code, level) => code * 5 + Math.round(level / 63), 0),
  );
  const runs = range(Math.ceil(codes.length / RUN)).map((at) => {
    const run = codes.slice(at * RUN, (at + 1) * RUN);
    return [run.length + 1, CLEAR, ...run];
  });
  const size = join(little16(width), little16(height));
  const frame = join(",", little32(0), size, [0, 7], ...runs, [1, END, 0]);
  return join("GIF89a", size, [0xf6, 0, 0], palette, frame, ";");
}

const range = (length) => [...Array(length).keys()];
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const little16 = (value) => [value & 0xff, (value >>> 8) & 0xff];
const little32 = (value) => [...little16(value), ...little16(value >>> 16)];
const big32 = (value) => little32(value).reverse();
