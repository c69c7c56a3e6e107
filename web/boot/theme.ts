// Runs before the first paint, so that the system's theme never flashes in place of the chosen one.
// web/ui/src/panels/theme.rs stores the choice.

try {
  document.documentElement.dataset.theme = localStorage.getItem("wavepass.theme") ?? "system";
} catch {
  // The browser refuses storage, so nothing was chosen.
}
