// The search dialog. Its index and its other scripts load when it first opens.
{
  const assets = document.currentScript.src;
  const panel = document.querySelector(".search");
  const [form, input, status, list] = panel.querySelectorAll("form, input, p, ol");
  const button = document.querySelector(".masthead-search");
  const MOST_RESULTS = 20;
  let engine, loading;
  let entered = false; // Enter came before the index

  const marked = (tag, text, matches) => {
    const element = document.createElement(tag);
    let end = 0;
    for (const { 0: word, index } of matches(text)) {
      const mark = document.createElement("mark");
      element.append(text.slice(end, index), mark);
      end = index + word.length;
      mark.textContent = text.slice(index, end);
    }
    element.append(text.slice(end));
    return element;
  };

  // The stretch of the text that has the most different words of the query.
  const excerpt = (text, matches) => {
    const all = matches(text);
    const after = ({ index }) =>
      all.filter((each) => each.index >= index && each.index < index + 120);
    const variety = all.map((match) => new Set(after(match).map(([word]) => word)).size);
    const from = all[variety.indexOf(Math.max(...variety))]?.index ?? 0;
    const start = text.lastIndexOf(" ", from - 50) + 1;
    const end = text.indexOf(" ", start + 170);
    return (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
  };

  const result = (section, matches) => {
    const link = document.createElement("a");
    link.href = new URL(`../${section.url}`, assets);
    if (section.page !== section.title) link.append(marked("small", section.page, matches));
    link.append(marked("strong", section.title, matches));
    link.append(marked("span", excerpt(section.text, matches), matches));
    const item = document.createElement("li");
    item.append(link);
    return item;
  };

  const tally = (count) => {
    if (count > MOST_RESULTS) return `Las ${MOST_RESULTS} mejores de ${count} secciones`;
    return ["Ninguna sección tiene esas palabras.", "1 sección"][count] ?? `${count} secciones`;
  };

  const search = () => {
    if (!engine) return;
    const { isEmpty, found, matches } = engine(input.value);
    list.replaceChildren(...found.slice(0, MOST_RESULTS).map((each) => result(each, matches)));
    status.textContent = isEmpty ? "No hace falta escribir las tildes." : tally(found.length);
  };

  const follow = () => {
    entered = !engine;
    list.querySelector("a")?.click();
  };

  const script = (name) =>
    new Promise((onload, onerror) => {
      const src = new URL(name, assets);
      document.head.append(
        Object.assign(document.createElement("script"), { src, onload, onerror }),
      );
    });

  const load = async () => {
    status.textContent = "Cargando el índice…";
    try {
      await Promise.all(["indice.js", "buscar-sinonimos.js", "buscar-orden.js"].map(script));
    } catch {
      loading = null;
      status.textContent =
        "No se pudo cargar el índice. Revisa la conexión y vuelve a abrir el buscador.";
      return;
    }
    engine = searchEngine(searchIndex, searchSynonyms, searchTopics);
    search();
    if (entered && panel.offsetWidth) follow();
  };

  const open = modal(panel.parentElement, button, () => {
    entered = false;
    input.select();
    loading ??= load();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, select, textarea")) return;
    if (!button.offsetWidth || document.querySelector("#indice-del-sitio.open")) return;
    event.preventDefault();
    open();
  });
  input.addEventListener("input", () => {
    entered = false;
    search();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    follow();
  });
  panel.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a")];
    stops[stops.indexOf(event.target) + step]?.focus();
  });
}
