import init, { start_page } from "wavepass-ui";

const loading = document.getElementById("loading");
try {
  await init();
  start_page();
} catch (error) {
  loading?.replaceChildren(`Wavepass could not start: ${String(error)}`);
}
