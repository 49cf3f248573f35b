// Search, blind to accents and plurals. The index loads when the dialog first opens.
{
  const assets = document.currentScript.src;
  const dialog = document.querySelector("dialog.search");
  const [input, status, list] = dialog.querySelectorAll("input, p, ol");
  const FILLER = new Set("a al con de del el en es la las lo los o por que se un una y".split(" "));
  const MOST_RESULTS = 20;
  const WEIGHTS = Object.entries({ title: 5, terms: 4, page: 2 }); // terms: what is set in bold
  let sections, loader;

  // One character for each of the text's, so that a match's position holds in both.
  const fold = (text) =>
    text.replace(/[À-ÿ]/g, (letter) => letter.normalize("NFD")[0]).toLowerCase();

  // Each word of the query matches the start of a word.
  const patternsOf = (query) => {
    const words = fold(query.normalize()).match(/[\p{L}\p{N}_]+(?:,\d+)?/gu) ?? [];
    const telling = words.filter((word) => !FILLER.has(word));
    return (telling.length ? telling : words).map(
      (word) => `(?<![\\p{L}\\p{N}])${word.replace(/(?<=.{4})e?s$/, "")}\\p{L}*`,
    );
  };

  const score = ({ folded }, words, phrase) => {
    const count = (text, pattern) => text.match(pattern)?.length ?? 0;
    let total = 2 * Math.min(count(folded.text, phrase), 2);
    for (const word of words) {
      const inText = count(folded.text, word);
      if (!inText && !count(folded.title, word)) return 0;
      total += Math.log2(1 + inText);
      for (const [part, weight] of WEIGHTS) total += count(folded[part], word) ? weight : 0;
    }
    return total;
  };

  const marked = (tag, text, anyWord) => {
    const element = document.createElement(tag);
    let end = 0;
    for (const { 0: word, index } of fold(text).matchAll(anyWord)) {
      const mark = document.createElement("mark");
      element.append(text.slice(end, index), mark);
      end = index + word.length;
      mark.textContent = text.slice(index, end);
    }
    element.append(text.slice(end));
    return element;
  };

  const excerpt = ({ text, folded }, anyWord) => {
    const start = text.lastIndexOf(" ", folded.text.search(anyWord) - 50) + 1;
    const end = text.indexOf(" ", start + 170);
    return (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
  };

  const result = (section, anyWord) => {
    const link = document.createElement("a");
    link.href = new URL(`../${section.url}`, assets);
    if (section.page !== section.title) link.append(marked("small", section.page, anyWord));
    link.append(marked("strong", section.title, anyWord));
    link.append(marked("span", excerpt(section, anyWord), anyWord));
    const item = document.createElement("li");
    item.append(link);
    return item;
  };

  const search = () => {
    if (!sections) return;
    const patterns = patternsOf(input.value);
    const words = patterns.map((pattern) => new RegExp(pattern, "gu"));
    const phrase = new RegExp(patterns.join(".{1,8}"), "gu");
    const anyWord = new RegExp(patterns.join("|"), "gu");
    const found = (patterns.length ? sections : [])
      .map((section) => ({ section, points: score(section, words, phrase) }))
      .filter(({ points }) => points)
      .sort((a, b) => b.points - a.points);
    list.replaceChildren(
      ...found.slice(0, MOST_RESULTS).map((hit) => result(hit.section, anyWord)),
    );
    status.textContent = patterns.length
      ? tally(found.length)
      : "No hace falta escribir las tildes.";
  };

  const tally = (count) => {
    if (count > MOST_RESULTS) return `Las ${MOST_RESULTS} mejores de ${count} secciones`;
    return ["Ninguna sección tiene esas palabras.", "1 sección"][count] ?? `${count} secciones`;
  };

  const open = () => {
    dialog.showModal();
    input.select();
    if (loader) return;
    status.textContent = "Cargando el índice…";
    loader = document.createElement("script");
    loader.src = new URL("indice.js", assets);
    loader.onload = () => {
      sections = searchIndex.map((each) => ({
        ...each,
        folded: Object.fromEntries(Object.entries(each).map(([part, text]) => [part, fold(text)])),
      }));
      search();
    };
    loader.onerror = () => {
      loader = null;
      status.textContent =
        "No se pudo cargar el índice. Revisa la conexión y vuelve a abrir el buscador.";
    };
    document.head.append(loader);
  };

  document.querySelector(".masthead-search").addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, select, textarea")) return;
    event.preventDefault();
    open();
  });
  input.addEventListener("input", search);
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("a")) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Escape") dialog.close();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else return;
    event.preventDefault();
  });
}
