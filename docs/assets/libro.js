// Small comforts on every page, all of which read without them.
{
  const root = document.documentElement;
  const all = (selector) => [...document.querySelectorAll(selector)];

  // This much runs before the first paint, so that the other theme never flashes.
  root.classList.add("scripted");
  try {
    root.dataset.theme = localStorage.getItem("triaje-theme") ?? "";
  } catch {} // with storage blocked, the choice lasts for one page

  const themeSwitch = () => {
    const button = document.querySelector(".masthead-theme");
    const system = matchMedia("(prefers-color-scheme: dark)");
    const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
    const announce = () => button.setAttribute("aria-pressed", isDark());
    button.addEventListener("click", () => {
      root.dataset.theme = isDark() ? "light" : "dark";
      announce();
      try {
        localStorage.setItem("triaje-theme", root.dataset.theme);
      } catch {}
    });
    system.addEventListener("change", announce);
    announce();
  };

  const contents = () => {
    const panel = document.querySelector(".contents");
    const current = panel.querySelector("[aria-current]");
    const reveal = () => (panel.scrollTop = (current?.offsetTop ?? 0) - panel.clientHeight / 2);
    panel.addEventListener("toggle", reveal);
    panel.addEventListener("click", ({ target }) => target.closest("a") && panel.hidePopover());
    reveal();

    const links = all(".contents-sections a");
    const headingOf = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1)));
    const follow = () => {
      const passed = (link) => headingOf(link)?.getBoundingClientRect().top < innerHeight / 3;
      const reading = links.findLast(passed);
      for (const link of links) link.classList.toggle("reading", link === reading);
    };
    addEventListener("scroll", follow, { passive: true });
  };

  // A box takes the keyboard's focus just while it has something to scroll.
  const scrollingBoxes = () => {
    const observer = new ResizeObserver((entries) => {
      const scrolls = entries.map(({ target }) => target.scrollWidth > target.clientWidth);
      entries.forEach(({ target }, i) =>
        scrolls[i] ? target.setAttribute("tabindex", 0) : target.removeAttribute("tabindex"),
      );
    });
    const boxes = "pre, pre > code, table, .triaje-table, .triaje-formula, .triaje-html";
    document.fonts.ready.then(() =>
      all(`article :is(${boxes})`).forEach((box) => observer.observe(box)),
    );
  };

  const copyButtons = () => {
    if (!navigator.clipboard) return;
    for (const block of all("article .highlight")) {
      const button = document.createElement("button");
      button.className = "copy";
      button.textContent = "Copiar";
      button.addEventListener("click", async () => {
        await navigator.clipboard.writeText(block.querySelector("pre").textContent);
        button.textContent = "Copiado";
        setTimeout(() => (button.textContent = "Copiar"), 2000);
      });
      block.append(button);
    }
  };

  // A title shows only under a mouse; this shows it to a finger and to the keyboard too.
  const definitions = () => {
    const note = document.createElement("div");
    Object.assign(note, { id: "definicion-emergente", role: "tooltip", hidden: true });
    document.querySelector("article").append(note);
    const hide = () => (note.hidden = true);
    const show = ({ currentTarget: term }) => {
      note.textContent = term.dataset.definition;
      note.hidden = false;
      const { left, top, bottom } = term.getBoundingClientRect();
      const below = bottom + note.offsetHeight < innerHeight;
      note.style.top = `${scrollY + (below ? bottom : top - note.offsetHeight)}px`;
      note.style.left = `${Math.max(8, Math.min(left, root.clientWidth - note.offsetWidth - 8))}px`;
    };
    const leave = ({ relatedTarget }) => relatedTarget === note || hide();
    for (const term of all("article abbr[title]:not(a *, summary *, label *)")) {
      term.dataset.definition = term.title;
      term.removeAttribute("title");
      term.setAttribute("aria-describedby", note.id);
      term.tabIndex = 0;
      for (const type of ["focus", "mouseenter", "click"]) term.addEventListener(type, show);
      for (const type of ["blur", "mouseleave"]) term.addEventListener(type, leave);
    }
    note.addEventListener("mouseleave", hide);
    addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  };

  for (const setUp of [themeSwitch, contents, scrollingBoxes, copyButtons, definitions]) {
    addEventListener("DOMContentLoaded", setUp);
  }
}
