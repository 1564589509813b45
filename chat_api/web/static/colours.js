// Shades of the business's colour that stay readable, whichever colour it is.

function luminance(rgb) {
  const [r, g, b] = rgb.map((value) =>
    value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

// Moves a colour towards black (0) or white (255) until its luminance will do.
function shade(rgb, towards, willDo) {
  while (!willDo(luminance(rgb))) rgb = rgb.map((value) => value + (towards - value) * 0.05);
  return `rgb(${rgb.map(Math.round)})`;
}

function paint(element, colour) {
  const rgb = colour.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  // Black and white both reach a contrast of 4.5 at this luminance.
  const light = luminance(rgb) > 0.18;
  const vivid = rgb.map((value) => value * Math.max(1, 200 / Math.max(...rgb, 1)));
  const colours = {
    brand: colour,
    "on-brand": light ? "#000" : "#fff",
    well: light ? "#fff5" : "#0003",
    "accent-light": shade(rgb, 0, (value) => value < 0.13),
    "accent-dark": shade(vivid, 255, (value) => value > 0.4),
  };
  for (const [name, value] of Object.entries(colours))
    element.style.setProperty(`--${name}`, value);
}
