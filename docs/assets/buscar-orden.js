// Ranks the sections of assets/indice.js for a term or a question in Spanish, with BM25.
// A `var`, as the index and the synonyms are, because all load again if one fails to.
var searchEngine = (index, synonymLines, topics) => {
  const WORD = /[\p{L}\p{N}_]+(?:,\d+)?/gu;
  const FILLER = new Set(
    `a al algo alguien algun alguna alguno ante aqui asi aun como con cosa cosas cual cuales cuando
    da dan de debe debo del decir dice donde e el ella ello en entonces entre era es esa esas ese
    eso esos esta estan estas este esto estos estoy exactamente explica fue ha hace hacen hacer hago
    han hay he la las le les llama llaman lo los me mi mis muy ni no nos o ocurre para pasa pero
    podemos podria pongo por porque puede pueden puedo q que quien quiere quiero saca saco sale
    salen se sea ser si significa significan sirve sirven sobre son su sus tan te tenemos tener
    tengo tiene tienen trata trato tu u un una unas uno unos usa usamos usan usar uso va xq y ya
    yo`.split(/\s+/),
  );
  const ENDING =
    /(?:aciones|acion|amientos?|amente|idades|idad|ando|iendo|[ai]d[ao]s?|[aei]r(?:se|l[ao]s?|ian?)?|[aei]mos|aron|[ae]n|[aeo]s?|s)$/;
  const FIELDS = { names: 4, topics: 4, terms: 2, page: 1 }; // beside 1 for each time in the text
  const SYNONYM = 0.8; // beside 1 for the word as typed

  // One character for each of the text's, so that a match's position holds in both.
  const fold = (text) =>
    text.replace(/[À-ÿ]/g, (letter) => letter.normalize("NFD")[0]).toLowerCase();

  // Matriz and matrices, suavizar and suavizado, or volver and vuelvo come out alike.
  const stem = (word) =>
    (word.slice(0, 3) + word.slice(3).replace(ENDING, ""))
      .replace(/z$/, "c")
      .replace(/([^qg])ue(?=[^aeiou]+$)/, "$1o")
      .replace(/ie(?=[^aeiou]+$)/, "e");
  const stemsOf = (text) =>
    (fold(text.normalize()).match(WORD) ?? []).filter((word) => !FILLER.has(word)).map(stem);

  // Spaces on both sides, so that `includes` finds only whole stems.
  const phrase = (stems) => ` ${stems.join(" ")} `;
  const phrases = (texts) => texts.map((text) => phrase(stemsOf(text)));

  // The glossary's other names for a term, the English ones too, are synonyms of it.
  const aliases = index.map(({ names: [name, ...others] }) => others.length && `${others}:${name}`);
  const synonyms = [...synonymLines, ...aliases.filter(Boolean)].map((line) => {
    const [said, meant = said] = line.split(":").map((side) => side.split(","));
    return { said: said.map(stemsOf).filter(({ length }) => length), meant: phrases(meant) };
  });
  const topicsAt = new Map(
    Object.entries(topics).flatMap(([page, anchors]) =>
      Object.entries(anchors).map(([anchor, text]) => [`${page}#${anchor}`, text]),
    ),
  );
  const sections = index.map((section) => {
    const file = section.url.match(/^(\w+)\.html#\1$/)?.[1] ?? []; // «examen» names its page
    const fields = {
      names: phrases(section.names.concat(file).map((name) => name.replace(/^\d+\. /, ""))),
      topics: phrases(topicsAt.get(section.url)?.split(";") ?? []),
      terms: phrases(section.terms),
      page: phrases([section.page]),
    };
    const sentences = phrases(section.text.split(/[.?] /));
    const passages = [...sentences, ...Object.values(fields).flat()];
    // A summary has the words of its whole page, and explains none.
    const weight = section.weight * (section.url.endsWith("#recuerda") ? 0.8 : 1);
    return { section, fields, passages, weight, prose: sentences.join(""), all: passages.join("") };
  });
  const usual = sections.reduce((sum, { prose }) => sum + prose.length, 0) / sections.length;
  const written = new Set(sections.flatMap(({ all }) => all.split(" ")));
  const vocabulary = [...new Set([...written, ...synonyms.flatMap(({ said }) => said.flat())])];

  const oneSlipApart = (a, b) => {
    let i = 0;
    while (i < a.length && a[i] === b[i]) i++;
    const swapped = a[i] === b[i + 1] && a[i + 1] === b[i];
    const skips = [[1, 1], [1, 0], [0, 1], ...(swapped ? [[2, 2]] : [])];
    return skips.some(([m, n]) => a.slice(i + m) === b.slice(i + n));
  };

  // A stem that nobody wrote is unfinished or mistyped.
  const spellings = (typed) => {
    if (vocabulary.includes(typed)) return [typed];
    const longer = vocabulary.filter((each) => each.startsWith(typed));
    if (longer.length || typed.length < 5) return longer;
    return vocabulary.filter((each) => oneSlipApart(typed, each));
  };

  // For each word of a query, the phrases that may stand for it and how much each counts.
  const readings = (spelt) => {
    const words = spelt.map((stems) => new Map(stems.map((each) => [phrase([each]), 1])));
    for (const { said, meant } of synonyms) {
      for (const stems of said) {
        const startsAt = (_, i) => stems.every((each, j) => spelt[i + j]?.includes(each));
        const at = spelt.findIndex(startsAt);
        for (const forms of at < 0 ? [] : words.slice(at, at + stems.length)) {
          meant.forEach((each) => forms.has(each) || forms.set(each, SYNONYM));
        }
      }
    }
    return words;
  };

  // How strongly a section has a phrase, from 0 to 1.
  const strength = ({ prose, fields }, wanted) => {
    let count = (prose.split(wanted).length - 1) / (0.5 + (0.5 * prose.length) / usual);
    for (const [field, weight] of Object.entries(FIELDS)) {
      if (fields[field].some((text) => text.includes(wanted))) count += weight;
    }
    return count / (count + 2);
  };

  // What one word of a query gives to each section that has it.
  const lookUp = (forms) => {
    const points = new Map();
    const rarityOf = ({ length }) => Math.log((sections.length + 1) / (length + 0.5));
    const isIn = (text) => [...forms.keys()].some((form) => text.includes(form));
    const having = sections.filter(({ all }) => isIn(all));
    const rarity = rarityOf(having);
    for (const [form, worth] of forms) {
      const found = having.filter(({ all }) => all.includes(form));
      const most = (worth * (rarity + rarityOf(found))) / 2;
      for (const each of found) {
        points.set(each, Math.max(points.get(each) ?? 0, most * strength(each, form)));
      }
    }
    return { points, rarity, isIn };
  };

  // The sections that answer a query, best first, and where a text has the query's words.
  return (query) => {
    const spelt = [...new Set(stemsOf(query).slice(0, 20))].map(spellings);
    const forms = readings(spelt);
    const known = forms.map(lookUp).filter(({ points }) => points.size);
    const total = (worth) => known.reduce((sum, word) => sum + worth(word), 0);
    const share = (text) =>
      total(({ rarity, isIn }) => rarity * isIn(text)) / total(({ rarity }) => rarity);
    const meant = spelt.map(([first]) => first);
    const whole = phrase(meant);
    const pairs = meant.slice(1).map((each, i) => phrase([meant[i], each]));

    const score = (each) => {
      const { fields, passages, all, weight } = each;
      const points = total((word) => word.points.get(each) ?? 0);
      if (!points) return 0;
      const together = Math.max(...passages.map(share));
      const inOrder = pairs.filter((pair) => all.includes(pair)).length / meant.length;
      const isTaught = fields.terms.includes(whole) || fields.topics.includes(whole);
      const topic = fields.names.includes(whole) ? 1.8 : isTaught ? 1.4 : 1;
      return points * (1 + together) * (1 + 0.3 * inOrder) * topic * weight;
    };
    const ranked = (2 * known.length < spelt.length ? [] : sections)
      .map((each) => [each.section, score(each)])
      .sort((a, b) => b[1] - a[1]);
    const wanted = new Set(forms.flatMap((each) => [...each.keys()].join("").split(" ")));
    return {
      isEmpty: !spelt.length,
      found: ranked.filter(([, points]) => points > ranked[0][1] / 5).map(([section]) => section),
      matches: (text) =>
        [...fold(text).matchAll(WORD)].filter(
          ([word]) => !FILLER.has(word) && wanted.has(stem(word)),
        ),
    };
  };
};
