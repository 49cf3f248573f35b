"""The same pages, written as each tool wants them."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

TOOLS = ("triaje", "markdown-exec", "mkdocs-jupyter", "bare")
PROSE = (
    "Un clasificador aprende de unos casos y se examina con otros. Aquí **contamos** primero, "
    "comparamos después y dejamos la fórmula para el final, como en la [portada](index.md).\n\n"
) * 3
MODELS = (
    ("naive_bayes", "GaussianNB", ""),
    ("linear_model", "LogisticRegression", ""),
    ("tree", "DecisionTreeClassifier", "max_depth=6, random_state=0"),
)
_PLUGINS = {
    "triaje": "[search, triaje]",
    "markdown-exec": "[search, markdown-exec]",
    "mkdocs-jupyter": "[search, mkdocs-jupyter: {execute: true, include: ['*.ipynb']}]",
    "bare": "[search]",
}
_FORKED = """\
    if not os.fork():
        exec(page, {})
        os._exit(0)
    assert os.wait()[1] == 0
"""


def blocks(number, label):
    """Each block's code, and the table or figure that it shows."""
    module, model, settings = MODELS[number % len(MODELS)]
    yield (
        f"""import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from sklearn.metrics import classification_report, confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.{module} import {model}

X, y = make_classification(4000, 13, n_informative=6, n_classes=5, random_state={number})
X = pd.DataFrame(X).add_prefix("x")
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)""",
        "X_train.iloc[:, :6].describe()",
    )
    yield (
        f"""model = {model}({settings}).fit(X_train, y_train)
predicted = model.predict(X_test)
print("{label}".upper(), np.mean(predicted == y_test))""",
        "pd.DataFrame(classification_report(y_test, predicted, output_dict=True)).T",
    )
    yield (
        """fig, ax = plt.subplots(figsize=(5, 3))
for level in range(5):
    ax.hist(X_train.x0[y_train == level], bins=20, histtype="step", label=str(level))
ax.legend()
ax.set_title("Una característica en cada clase")""",
        "fig",
    )
    yield (
        """fig, ax = plt.subplots(figsize=(5, 3))
ax.bar(range(5), confusion_matrix(y_test, predicted, normalize="true").diagonal())
ax.set_title("Aciertos en cada clase")""",
        "fig",
    )


def write_site(root, tool, pages):
    (root / "docs").mkdir(parents=True)
    (root / "mkdocs.yml").write_text(
        f"site_name: Medida\ntheme: {{name: material, font: false}}\nplugins: {_PLUGINS[tool]}\n"
        "markdown_extensions: [admonition, pymdownx.highlight, pymdownx.superfences]\n"
    )
    (root / "docs" / "index.md").write_text("# Portada\n")
    for number in range(pages):
        write_page(root, tool, number)


def write_page(root, tool, number, sentence="", label="exactitud"):
    cells = [new_markdown_cell(f"# Página {number}\n\n{sentence}")]
    for section, (code, shown) in enumerate(blocks(number, label)):
        cells.append(new_markdown_cell(f"## Parte {section}\n\n{PROSE}"))
        cells.append(new_code_cell(f"{code}\n{_showing(tool, shown)}"))
    if tool == "mkdocs-jupyter":
        kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
        book = new_notebook(cells=cells, metadata={"kernelspec": kernel})
        return nbformat.write(book, root / "docs" / f"p{number}.ipynb")
    options = f' exec="on" source="above" html="on" session="p{number}"' * (tool == "markdown-exec")
    texts = [
        f"```python{options}\n{cell.source}\n```" if cell.cell_type == "code" else cell.source
        for cell in cells
    ]
    return (root / "docs" / f"p{number}.md").write_text("\n\n".join(texts), "utf-8")


def write_scripts(root, pages, count, isolated):
    """The pages' code shared out among scripts, which start as our workers do."""
    head = "import os\nos.environ.update(OMP_NUM_THREADS='1', OPENBLAS_NUM_THREADS='1')\n"
    head += "import triaje.publish.run.worker.preload, matplotlib\n"
    head += "matplotlib.rcParams['svg.fonttype'] = 'none'\n"
    run = _FORKED if isolated else "    exec(page, {})\n"
    for first in range(count):
        codes = [
            "\n".join(f"{c}\n{_showing('markdown-exec', shown)}" for c, shown in blocks(page, "x"))
            for page in range(first, pages, count)
        ]
        (root / f"part{first}.py").write_text(f"{head}for page in {codes!r}:\n{run}", "utf-8")
        yield f"part{first}.py"


def _showing(tool, shown):
    if tool != "markdown-exec":
        return "plt.show()" if shown == "fig" else shown
    if shown != "fig":
        return f"print({shown}.to_html())"
    saved = "import io\nfig.savefig(svg := io.StringIO(), format='svg')"
    return f"{saved}\nplt.close()\nprint(svg.getvalue())"
