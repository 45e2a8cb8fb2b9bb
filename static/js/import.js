// A file that is chosen, or dropped anywhere on the page, is read at once.
const importForm = document.getElementById("import");
const holdsFiles = (event) => event.dataTransfer.types.includes("Files");

// The file's text takes the place of what was typed, which Back brings again.
function readFile() {
  history.replaceState({ text: importForm.elements.text.value }, "", location.href);
  importForm.requestSubmit();
}

importForm.elements.file.addEventListener("change", (event) => event.target.files.length && readFile());
// A PDF or a JSON file leaves the box empty. Reading that would throw its preview away.
document.getElementById("read").addEventListener("click", (event) => {
  if (importForm.elements.text.value.trim() || !document.getElementById("save")) return;
  event.preventDefault();
  importForm.elements.text.focus();
});
document.addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  importForm.classList.add("over");
});
document.addEventListener("dragleave", () => importForm.classList.remove("over"));
document.addEventListener("drop", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  importForm.classList.remove("over");
  importForm.elements.file.files = event.dataTransfer.files;
  readFile();
});
// After Back, a file left in the field would win over newly typed text.
window.addEventListener("pageshow", () => (importForm.elements.file.value = ""));
// Back would ask to send the form again. With this it opens the page afresh, with the text as it was last read.
const typed = importForm.elements.text;
typed.value ||= history.state?.text ?? "";
history.replaceState({ text: typed.value }, "", location.href);
