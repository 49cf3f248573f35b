// Keys and addresses for the slides, which without this are a page that scrolls slide by slide.
{
  const slides = [...document.querySelectorAll(".slide")];
  const titles = slides.map((slide) => slide.querySelector("h1, h2"));
  const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
  const REMOTE = { PageDown: 1, PageUp: -1 }; // what a presenter's remote sends

  const inSight = () => {
    const boxes = slides.map((slide) => slide.getBoundingClientRect());
    const index = boxes.findIndex(({ bottom, height }) => bottom > Math.min(height, innerHeight) / 2);
    return index < 0 ? slides.length - 1 : index;
  };
  let current = inSight();

  const arrive = (index) => {
    // A control that is left behind must not keep the arrows. A phone shows several slides at once.
    const control = document.activeElement ?? document.body;
    const { top, bottom } = control.getBoundingClientRect();
    if (!slides[index].contains(control) && (bottom <= 1 || top >= innerHeight - 1)) control.blur();
    if (index === current) return;
    current = index;
    history.replaceState(null, "", `#${titles[index].id}`);
  };

  const focus = (index) => {
    titles[index].tabIndex = -1;
    titles[index].focus({ preventScroll: true });
  };

  const go = (wanted) => {
    const index = Math.max(0, Math.min(slides.length - 1, wanted));
    slides[index].scrollIntoView();
    arrive(index);
    focus(index);
  };

  const destination = ({ key, shiftKey, target }) => {
    const here = inSight();
    if (key in REMOTE) return here + REMOTE[key];
    if (target.matches("input, select, textarea")) return key === "Escape" ? here : undefined;
    if (key === " " && !target.matches("button, summary")) return here + (shiftKey ? -1 : 1);
    if (key in ARROWS) return here + ARROWS[key];
    return { Home: 0, End: slides.length - 1 }[key];
  };

  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // Where a slide is taller than the window, the keys that scroll have to show the rest of it.
    const tall = slides[inSight()].offsetHeight > innerHeight + 1;
    if (tall && ["ArrowDown", "ArrowUp", " "].includes(event.key)) return;
    const index = destination(event);
    if (index === undefined) return;
    event.preventDefault();
    go(index);
  });

  let resting; // Safari refuses more than a few changes of address a second
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(() => arrive(inSight()), 100);
  });

  // A question's slide has room for the verdict or for the answer, whichever was asked for last.
  for (const question of document.querySelectorAll(".slide .quiz")) {
    const [verdict, answer] = question.querySelectorAll(".quiz-verdict, details");
    const fold = () => verdict.textContent && (answer.open = false);
    new MutationObserver(fold).observe(verdict, { childList: true });
    answer.addEventListener("toggle", () => answer.open && (verdict.textContent = ""));
  }

  // On paper, what was kept for after the bet is shown. A question keeps its answer folded.
  let unfolded = [];
  addEventListener("beforeprint", () => {
    unfolded = [...document.querySelectorAll(".slide-text > details:not([open])")];
    for (const fold of unfolded) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of unfolded) fold.open = false;
  });
}
