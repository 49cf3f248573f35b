// Interactive figures: every state is already in the page, and the controls choose which shows.

for (const figure of document.querySelectorAll(".triaje-explore")) {
  const panel = figure.querySelector(".triaje-controls");
  const controls = [...panel.querySelectorAll("select, input")];
  const states = [...figure.querySelectorAll(".triaje-state")];
  const initial = states.find((state) => !state.hidden).dataset.state;

  const show = (key) => {
    for (const state of states) state.hidden = state.dataset.state !== key;
  };

  const update = () => {
    for (const slider of panel.querySelectorAll("input")) {
      const texts = JSON.parse(slider.dataset.texts);
      const output = slider.nextElementSibling;
      slider.setAttribute("aria-valuetext", texts[slider.value]);
      output.textContent = texts[slider.value];
      // Room for the longest text, or the slider would change size under the pointer.
      output.style.minWidth = `${Math.max(...texts.map((text) => text.length)) + 1}ch`;
      output.setAttribute("aria-hidden", "true");
    }
    show(controls.map((control) => control.value).join("-"));
  };

  panel.addEventListener("input", update);
  addEventListener("pageshow", update); // going back restores the controls without an input event
  addEventListener("beforeprint", () => show(initial));
  addEventListener("afterprint", update);
  panel.hidden = false;
  update();
}
