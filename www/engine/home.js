// Where `open` looks by default. The npm package has `scripts/package/home.js` in its place.

export function homeFolder() {
  return new URL("..", import.meta.url);
}
