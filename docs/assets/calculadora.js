// The calculator. Python tabulates the models (triaje/calculator.py); this looks up, adds and normalises.
{
  const { levels, features, models, cases, flags } = JSON.parse(
    document.getElementById("calculadora-datos").textContent,
  );
  const root = document.querySelector(".calculator");
  const part = (name) => root.querySelector(`.calculator-${name}`);
  const form = root.querySelector("form");
  const fields = form.elements;
  const names = Object.keys(features);
  const [favoured, rival] = part("pair").querySelectorAll("select");
  const FULL_BAR = Math.log(30);
  const TRACKING = /^(utm_\w+|fbclid|gclid)$/; // what mail and social sites add to a link

  // Arithmetic. A patient maps each measured feature to its value.

  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const bestFirst = (scores) => [...scores.keys()].sort((a, b) => scores[b] - scores[a]);

  const predict = (model, patient) => {
    const cell = (name) => {
      if (!(name in patient)) return -1; // the last cell is "not measured"
      const { low, decimals } = features[name];
      return model.cells[name][Math.round((patient[name] - low) * 10 ** decimals)];
    };
    const terms = names.map((name) =>
      [...model.parents[name], name].reduce((table, key) => table.at(cell(key)), model.logs[name]),
    );
    const scores = model.prior.map((prior, k) => prior + sum(terms.map((term) => term[k])));
    const weights = scores.map((score) => Math.exp(score - Math.max(...scores)));
    const probabilities = weights.map((weight) => weight / sum(weights));
    const savings = levels.map(
      (_, k) => -sum(probabilities.map((p, real) => p * model.costs[real][k])),
    );
    return { terms, scores, probabilities, chosen: bestFirst(savings)[0] };
  };

  // Numbers, in and out

  const spanish = (value, decimals) => value.toFixed(decimals).replace(".", ",");
  const probability = (p) => (p < 0.0005 ? "< 0,001" : p >= 0.9995 ? "> 0,999" : spanish(p, 3));

  // From its logarithm, because a bell's spike gives ratios that no float holds.
  const fromLog = (log) => {
    const exponent = Math.floor(log / Math.LN10 + 2e-4); // 9,996 rounds to 10,0
    if (Math.abs(exponent) <= 3) return [spanish(Math.exp(log), Math.max(0, 2 - exponent))];
    const mantissa = Math.exp(log - exponent * Math.LN10);
    return [`${spanish(mantissa, 1)} × 10`, make("sup", {}, String(exponent).replace("-", "−"))];
  };

  // A value, or the reason why the text is not one.
  const parse = (name, text) => {
    const { label, low, high, decimals, unit, options } = features[name];
    const said = `${label}: ${quote(text)}`;
    const value = /^[-−]?\d+([.,]\d*)?$/.test(text)
      ? +text.replace(",", ".").replace("−", "-")
      : NaN;
    if (options && !(value in options))
      return { fault: `${said} no es un entero de ${low} a ${high}.` };
    if (Number.isNaN(value)) return { fault: `${said} no es un número.` };
    if (value < low || value > high)
      return { fault: `${said} no está entre ${low} y ${high} ${unit}.` };
    // Three decimals are refused even if they are zeros: 1.000 may mean a thousand.
    if (+value.toFixed(decimals) !== value || /[.,]\d{3}/.test(text)) {
      return {
        fault: `${said} debe ${decimals ? "llevar un solo decimal" : "ser un número entero"}.`,
      };
    }
    return { value };
  };

  const quote = (text) => `«${text.length > 24 ? `${text.slice(0, 24)}…` : text}»`;
  const reading = (name, value) => {
    const { options, decimals, unit } = features[name];
    return options ? options[value] : `${spanish(value, decimals)}\u00a0${unit}`;
  };

  // Drawing. Strings always go in as text.

  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const chip = (k) => make("span", { className: `nivel-${k + 1}` }, levels[k].name);
  const bar = (k, style) => {
    const fill = make("i", { style: `background: ${levels[k].color}; ${style}` });
    return make("span", { className: "calculator-bar" }, fill);
  };
  const row = (heading, ...cells) =>
    make("tr", {}, make("th", { scope: "row" }, ...heading), ...cells);
  const numberCell = (log) =>
    make("td", { className: "num" }, make("data", { value: log }, ...fromLog(log)));

  const drawVerdict = (patient, { probabilities, scores, chosen }) => {
    part("verdict").replaceChildren(
      "El modelo elige ",
      make("strong", {}, chip(chosen)),
      `: ${levels[chosen].meaning}.`,
    );
    part("levels").replaceChildren(
      ...probabilities.map((p, k) =>
        make(
          "li",
          { className: k === chosen ? "chosen" : "" },
          levels[k].name,
          bar(k, `width: ${100 * p}%`),
          make("data", { value: p }, probability(p)),
        ),
      ),
    );
    const [likeliest] = bestFirst(scores);
    part("cost").hidden = likeliest === chosen;
    part("cost").querySelector("span").replaceChildren(chip(likeliest));
    const raised = flags.filter(
      ({ feature, low, high }) => low <= patient[feature] && patient[feature] <= high,
    );
    part("flags").hidden = !(raised.length && levels[chosen].mild);
    part("flags").querySelector("span").textContent = raised.map(({ text }) => text).join("; ");
  };

  const drawReasons = (model, patient, { terms, scores }) => {
    const [a, b] = [+favoured.value, +rival.value];
    const factors = [[["Probabilidad a priori"], model.prior]];
    names.forEach((name, j) => {
      if (!(name in patient)) return;
      const parents = model.parents[name].filter((parent) => parent in patient);
      const given = parents.map((parent) => features[parent].label.toLowerCase()).join(" y ");
      const note = given ? make("small", {}, `sabiendo ${given}`) : "";
      factors.push([
        [`${features[name].label}: `, make("b", {}, reading(name, patient[name])), note],
        terms[j],
      ]);
    });
    factors.push([["Producto"], scores]);

    const ratio = ([heading, logs]) => {
      const log = logs[a] - logs[b];
      const length = 50 * Math.min(1, Math.abs(log) / FULL_BAR);
      const picture = bar(
        log > 0 ? a : b,
        `width: ${length}%; margin-left: ${log > 0 ? 50 : 50 - length}%`,
      );
      return row(heading, make("td", {}, picture), numberCell(log));
    };
    part("sides").replaceChildren(
      make("span", {}, "← ", levels[b].name),
      make("span", {}, levels[a].name, " →"),
    );
    part("ratios").replaceChildren(...factors.map(ratio));
    part("factors").replaceChildren(
      ...factors.map(([heading, logs]) =>
        row(
          heading.map((node) => node.cloneNode?.(true) ?? node),
          ...logs.map(numberCell),
        ),
      ),
    );
  };

  // The form, and its copy in the address bar

  const read = () => {
    const [patient, faults] = [{}, []];
    for (const name of names) {
      const text = fields[name].value.trim();
      const { value, fault } = text ? parse(name, text) : {};
      if (value !== undefined) patient[name] = value;
      if (fault) faults.push(features[name].label);
      fields[name].setAttribute("aria-invalid", Boolean(fault));
      document.getElementById(`error-${name}`).textContent = fault ?? "";
    }
    return { patient, faults };
  };

  const update = ({ problem = "", keepPair = false } = {}) => {
    const { patient, faults } = read();
    if (!problem && faults.length)
      problem = `No hay predicción hasta que corrijas: ${faults.join(", ")}.`;
    part("problem").textContent = problem;
    root.classList.toggle("refused", Boolean(problem));
    const isPatient = (other) => names.every((name) => other[name] === patient[name]);
    const preset = problem
      ? undefined
      : Object.keys(cases).find((key) => isPatient(cases[key].patient));
    part("note").textContent = cases[preset]?.note ?? "";
    for (const button of part("cases").children) button.ariaPressed = button.value === preset;
    if (problem) return;

    const model = models[fields.modelo.value];
    const result = predict(model, patient);
    if (!keepPair) {
      favoured.value = result.chosen;
      rival.value = bestFirst(result.scores).find((k) => k !== result.chosen);
    }
    drawVerdict(patient, result);
    drawReasons(model, patient, result);
  };

  const edited = () => {
    update();
    const typed = ["modelo", ...names].map((name) => [
      name,
      fields[name].value.trim().replace(",", "."),
    ]);
    history.replaceState(null, "", `?${new URLSearchParams(typed.filter(([, text]) => text))}`);
  };

  const write = (name, value) => {
    const { options, decimals } = features[name];
    fields[name].value = value === undefined ? "" : options ? value : spanish(value, decimals);
  };
  const fill = (patient) => names.forEach((name) => write(name, patient[name]));

  // Fills the form from a link, and returns what is wrong with it.
  const restore = (query) => {
    const entries = [...new URLSearchParams(query)].filter(([key]) => !TRACKING.test(key));
    const link = new Map(entries.length ? entries : [["caso", root.dataset.case]]);
    const faults = entries.length > link.size ? ["Un dato aparece más de una vez."] : [];
    const pick = (key, known) => {
      if (!link.has(key)) return undefined;
      if (Object.hasOwn(known, link.get(key))) return link.get(key);
      faults.push(
        `El ${key} ${quote(link.get(key))} no es ninguno de estos: ${Object.keys(known).join(", ")}.`,
      );
    };
    fields.modelo.value = pick("modelo", models) ?? root.dataset.model;
    fill(cases[pick("caso", cases)]?.patient ?? {});
    for (const [key, text] of link) {
      if (names.includes(key)) {
        const { value, fault } = text.trim() ? parse(key, text.trim()) : {};
        write(key, value);
        if (fault) faults.push(fault);
        if (fault && !features[key].options) fields[key].value = text;
      } else if (key !== "modelo" && key !== "caso")
        faults.push(`${quote(key)} no es una característica.`);
    }
    return faults;
  };

  const field = (name) => {
    const { label, unit, low, high, decimals, options } = features[name];
    const id = `campo-${name}`;
    const control = options
      ? make(
          "select",
          { id, name },
          new Option("sin medir", ""),
          ...options.map((text, code) => new Option(text, code)),
        )
      : make("input", {
          id,
          name,
          placeholder: "sin medir",
          inputMode: decimals ? "decimal" : "numeric",
        });
    control.setAttribute("aria-describedby", `error-${name}`);
    const range = options ? "" : make("small", {}, `${low}–${high} ${unit}`);
    return make(
      "div",
      {},
      make("label", { htmlFor: id }, label, " ", range),
      control,
      make("p", { id: `error-${name}` }),
    );
  };

  part("fields").append(...names.map(field));
  fields.modelo.append(...Object.entries(models).map(([key, { label }]) => new Option(label, key)));
  for (const select of [favoured, rival])
    select.append(...levels.map(({ name }, k) => new Option(name, k)));
  part("columns").append(
    ...levels.map((_, k) => make("th", { scope: "col", className: "num" }, chip(k))),
  );
  for (const [value, { label, patient }] of Object.entries(cases)) {
    const onclick = () => {
      fill(patient);
      edited();
    };
    part("cases").append(make("button", { type: "button", value, onclick }, label));
  }
  form.addEventListener("input", edited);
  form.addEventListener("submit", (event) => event.preventDefault());
  part("pair").addEventListener("input", () => update({ keepPair: true }));

  const faults = restore(location.search).slice(0, 3).join(" ");
  update({
    problem:
      faults && `El enlace no es válido. ${faults} Cambia un dato o elige un caso para seguir.`,
  });
  root.hidden = false;
}
