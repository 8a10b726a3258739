// Draws a plain hex map with Skia and encodes it as PNG.
import { createCanvas } from "@napi-rs/canvas";

const colors = ["#c9d99e", "#6f9e5c", "#c2a878", "#9a9188", "#7fa8c9", "#7d9478"];

export function drawMap(columns, rows, radius) {
  const height = radius * Math.sqrt(3);
  const canvas = createCanvas(Math.ceil((columns * 1.5 + 0.5) * radius), Math.ceil((rows + 0.5) * height));
  const context = canvas.getContext("2d");
  context.font = `${radius * 0.3}px sans-serif`;
  context.textAlign = "center";
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const x = (1 + column * 1.5) * radius;
      const y = (row + 0.5 + (column % 2) / 2) * height;
      context.beginPath();
      for (let corner = 0; corner < 6; corner++) {
        const angle = (corner * Math.PI) / 3;
        context.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
      }
      context.closePath();
      context.fillStyle = colors[((column >> 1) * 7 + (row >> 1) * 5) % colors.length];
      context.fill();
      context.stroke();
      context.fillStyle = "#333";
      context.fillText(`${column + 1}`.padStart(2, "0") + `${row + 1}`.padStart(2, "0"), x, y - radius * 0.5);
    }
  }
  return canvas.encode("png");
}
