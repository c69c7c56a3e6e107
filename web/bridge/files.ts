// Files that leave the page or are dropped on it. web/ui/src/files.rs reads them.

export function saveFile(name: string, text: string): void {
  // With a type of text, a browser would add .txt to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

/** It listens ahead of the editor, which would insert a file at the cursor. Dragged text is left to the editor. */
export function watchDrops(onDrop: (files: FileList) => void): void {
  const listen = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") onDrop(event.dataTransfer.files);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, listen, { capture: true });
}
