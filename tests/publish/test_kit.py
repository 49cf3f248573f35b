"""Labs, exported notebooks, downloads, galleries, glossaries and addresses, in small sites."""

import json
import subprocess
import sys
import textwrap
import zipfile
from xml.etree import ElementTree

import pytest

from tests import addresses

EXPORTING = "[{triaje: {notebooks: {todo.ipynb: tema/}}}]"
LAB = """
    # Práctica

    [Resuelta](descargas/practica-resuelto.ipynb){ download }

    ```python
    def double(x):
        ### INICIO SOLUCIÓN
        return x * 2 + 0 * 987654
        ### FIN SOLUCIÓN

    assert double(2) == 4
    print("resultado", double(21))
    ```
    """


def cells(project, name="todo", kind="markdown"):
    book = json.loads((project.root / "site" / "descargas" / f"{name}.ipynb").read_text("utf-8"))
    return [cell["source"] for cell in book["cells"] if cell["cell_type"] == kind]


def built(project):
    outcome = project.build(strict=True)
    assert outcome.ok, outcome.log
    return project


def holding(project, text):
    return [path.name for path, content in project.published().items() if text.encode() in content]


def test_a_lab_gives_two_notebooks_and_a_page_with_gaps(project):
    project.configure("[search, triaje]")
    project.write("docs/practica.md", LAB)
    built(project)
    assert holding(project, "987654") == ["practica-resuelto.ipynb"]
    assert "    ...  # Escribe aquí tu código.\n" in cells(project, "practica", "code")[0]
    assert "SOLUCIÓN" not in cells(project, "practica-resuelto", "code")[0]
    assert "Escribe aquí" in project.article("practica").select_one(".jp-Cell").get_text()
    assert "resultado 42" not in project.text("practica")


def test_solutions_can_be_left_out_of_a_site_that_had_them(project):
    project.write("docs/practica.md", LAB)
    assert holding(built(project), "987654")
    project.configure("[search, {triaje: {solutions: false, notebooks: {todo.ipynb: prac}}}]")
    assert holding(built(project), "987654") == []
    assert "Resuelta (no se publica en este sitio)" in project.text("practica")
    assert holding(project, "practica-resuelto") == []


def test_a_wrong_solution_fails_the_build(project):
    project.write("docs/practica.md", LAB.replace("x * 2", "x * 3"))
    assert project.build().about("practica.md").startswith("docs/practica.md:11:")


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        ("### INICIO SOLUCION", "### FIN SOLUCION"),
        ("# inicio de la solución", "# fin de la solución"),
        ("### BEGIN SOLUTION", "### END OF SOLUTION"),
        ("### INICIO SOLUCIÓN", ""),
        ("x = x  ### INICIO SOLUCIÓN", "x = x  ### FIN SOLUCIÓN"),
    ],
)
def test_a_misspelt_marker_never_publishes_a_solution(project, begin, end):
    text = LAB.replace("### INICIO SOLUCIÓN", begin).replace("### FIN SOLUCIÓN", end)
    project.write("docs/practica.md", text)
    assert "practica.md:7: Una solución va entre" in project.build().about("practica.md")


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("# Uno { #uno }\n\nA\n\n## Dos { #dos }\n\nB", ["# Uno\n\nA", "## Dos\n\nB"]),
        ('!!! note "Ojo"\n\n    A\n\n    B\n\nC', ["> **Ojo**\n>\n> A\n>\n> B\n\nC"]),
        ('=== "Linux"\n\n    A', ["> **Linux**\n>\n> A"]),
        ("- A\n\n    !!! note\n        B\n\n- C", ["- A\n\n    > B\n\n- C"]),
        (
            '??? tip "Pista"\n\n    A',
            ["<details>\n<summary><b>Pista</b></summary>\n\nA\n\n</details>"],
        ),
        (
            '??? tip "Mira"\n\n    ```python\n    1\n    ```\n\n'
            "    ```python\n    2\n    ```\n\n    A",
            ["> **Mira**", "> A"],
        ),
        ("1. A\n\n    ```python\n    1\n    ```\n\n    B\n\n2. C", ["1. A", "B\n\n2. C"]),
        ("!!! note\n\n    $$\n    a\n    + b\n    $$", ["> $$a + b$$"]),
        ("Uno\nOtro\n:   A\n\n    B", ["**Uno**, **Otro**\n\nA\n\nB"]),
        ("**Rojo**{ .nivel-1 } y [aquí](a.md){ .md-button }", ["**Rojo** y aquí"]),
        ('<div class="grid cards" markdown>\n\n- A\n\n</div>', ["- A"]),
        ('A\n\n<div class="solo-sitio" markdown>\n\nB\n\n</div>\n\nC <!-- nota -->', ["A\n\nC "]),
        ("De 5 $ a 6 $", ["De 5 <span>&#36;</span> a 6 <span>&#36;</span>"]),
        ("`f[0](x)` y $g[1](y)$", ["`f[0](x)` y $g[1](y)$"]),
        ("```sh\n# uno\n!!! a\n[b](c) $X\n```", ["```sh\n# uno\n!!! a\n[b](c) $X\n```"]),
    ],
)
def test_an_exported_page_reads_well_in_jupyter(project, page, expected):
    project.configure(EXPORTING)
    project.write("docs/tema/a.md", page.encode())
    assert cells(built(project)) == expected


def test_exported_values_are_computed_and_stay_text(project):
    project.configure(EXPORTING)
    project.write(
        "docs/tema/a.md",
        """
        ```python
        x, share, odd = 0.5, "7 %", "<b>*a*</b> [b](c)"
        ```

        `{python} x` y `{python} odd`. <!-- assert x < 1 -->
        $x^`{python} x` = `{python} share`$
        """,
    )
    note, text = cells(built(project))
    assert "no cambian" in note
    assert text == (
        "0,5 y &#60;b&#62;&#42;a&#42;&#60;/b&#62; &#91;b&#93;(c).\n"
        r"$x^{\text{0,5}} = {\text{7 }\%}$"
    )


def test_exported_pages_follow_the_navigation_and_link_to_the_site(project):
    extra = "site_url: https://example.org/curso/\nnav: [tema/z.md, tema/a.md, otra.md]"
    project.configure(EXPORTING, extra)
    project.write("docs/tema/z.md", "# Z { #z }\n\n[a](a.md) [o](../otra.md?x=1#o) [z](#z)")
    project.write("docs/tema/a.md", "# A\n\n[fuera](https://example.com/a.md)")
    project.write("docs/otra.md", "# Otra { #o }")
    site = "https://example.org/curso"
    assert cells(built(project)) == [
        f"# Z\n\n[a]({site}/tema/a/) [o]({site}/otra/?x=1#o) [z]({site}/tema/z/#z)",
        "# A\n\n[fuera](https://example.com/a.md)",
    ]


def test_a_notebook_carries_what_it_imports_and_no_more(project, tmp_path_factory):
    project.configure(EXPORTING)
    project.write("ayuda/__init__.py", "")
    project.write("ayuda/uno.py", "from . import (  # dos\n    dos,\n)\nx = dos.x + '\\n'\n")
    project.write("ayuda/dos.py", "import os; import suelto\nx = '''ñ''' + suelto.x")
    project.write("ayuda/secreto.py", "x = 987654\n")
    project.write("suelto.py", "x = '!'\n")
    code = (
        "from ayuda.uno import x\nfrom triaje.spanish import number\nprint(ascii(x), number(0.5))"
    )
    project.write("docs/tema/a.md", f"```python\n{code}\n```")
    script = "\n".join(cells(built(project), kind="code"))
    assert "987654" not in script
    # Without site-packages or the project's folder, only what the notebook carries can be found.
    ran = subprocess.run(
        [sys.executable, "-I", "-S", "-"],
        input=script.encode(),
        cwd=tmp_path_factory.mktemp("elsewhere"),
        capture_output=True,
    )
    assert ran.stdout.splitlines()[-1] == rb"'\xf1!\n' 0,5", ran.stderr


def offering(name, text="'año\\n'"):
    return f"```python\nfrom triaje.download import download\ndownload({name!r}, {text})\n```\n"


def test_a_page_offers_a_file_also_from_the_cache(project):
    project.write("docs/index.md", offering("datos.csv") + "\n[Datos](descargas/datos.csv)")
    built(project)
    assert project.preview().ran == set()
    assert (project.root / "site/descargas/datos.csv").read_bytes() == "año\n".encode()


def exploring(name, tags=""):
    return f"""
        ```python{tags}
        from IPython.display import Markdown
        from triaje.download import download
        from triaje.interactive import Slider, explore

        def draw(n):
            download("común.txt", "igual")
            download(name := f"{name}", str(n))
            return Markdown(f"[Datos](descargas/{{name}})")

        explore(draw, n=Slider("n", [1, 2, 3]))
        ```
        """


def test_each_state_of_a_figure_offers_its_files(project):
    project.write("docs/index.md", exploring("{n}.csv"))
    links = built(project).article().select(".triaje-state a")
    site = project.root / "site"
    assert [(site / link["href"]).read_text() for link in links] == ["1", "2", "3"]
    assert (site / "descargas/común.txt").read_text() == "igual"


def test_states_cannot_give_one_name_to_different_files(project):
    project.write("docs/index.md", exploring("datos.csv"))
    outcome = project.build()
    assert not outcome.ok
    assert outcome.log.count("ofrece «datos.csv» más de una vez") == 1


def test_the_files_of_a_withheld_figure_are_withheld(project):
    project.configure("[triaje: {solutions: false}]")
    project.write("docs/index.md", exploring("{n}.csv", ' tags=["solution"]'))
    project.write("docs/otra.md", "[Datos](descargas/2.csv)")
    assert "no se publica" in built(project).text()
    assert "no se publica" in project.text("otra")
    assert not (project.root / "site/descargas").exists()


def test_a_bad_download_fails_at_its_line(project):
    project.write("docs/a.md", offering("../fuera.csv"))
    project.write("docs/b.md", offering("b.csv", "b'bytes'"))
    project.write("docs/c.md", offering("c.csv"))
    project.write("docs/d.md", offering("C.csv"))
    outcome = project.build()
    assert "«../fuera.csv» no vale" in outcome.about("a.md")
    assert "tiene que ser un texto" in outcome.about("b.md")
    assert "d.md:1: La descarga «C.csv» ya sale de docs/c.md:1" in outcome.log


@pytest.mark.parametrize(
    ("options", "kept", "named"),
    [
        ("{}", "descargas/datos.csv", "«descargas/datos.csv»"),
        ("{notebooks: {datos.csv: index}}", "otro.csv", "«datos.csv» ya sale de mkdocs.yml"),
        ("{modules: {todo.zip: [index, 7]}}", "otro.csv", "empieza por «7»"),
    ],
)
def test_a_download_is_never_another_file_or_empty(project, options, kept, named):
    project.configure(f"[triaje: {options}]")
    project.write("docs/index.md", offering("datos.csv"))
    project.write(f"docs/{kept}", "viejo")
    outcome = project.build()
    assert not outcome.ok and named in outcome.log


def test_a_gallery_offers_each_figure_as_a_file(project):
    drawing = """
        import matplotlib.pyplot as plt
        from triaje.interactive import Slider, explore

        def draw(n):
            plt.figure(label=f"Línea <{n}>. Sube.").gca().set_title(f"n = {n}")

        draw(0)
        explore(draw, n=Slider("n", [1, 2], default=2))
        """
    project.write("docs/tema/día 1.md", f"# Día\n\n```python{textwrap.dedent(drawing)}```")
    project.write("docs/otra.md", f"```python{textwrap.dedent(drawing)}```")
    project.write("docs/guia.md", "# Guía\n\n<!-- figuras: tema/ -->")
    links = built(project).article("guia").select("details a")
    assert [link.get_text() for link in links] == ["Línea <0>", "Línea <2>"]
    assert links[1]["href"] == "../descargas/figuras/tema-d%C3%ADa%201-2.svg"
    folder = project.root / "site" / "descargas"
    with zipfile.ZipFile(folder / "figuras.zip") as archive:
        assert archive.namelist() == ["figuras/tema-día 1-1.svg", "figuras/tema-día 1-2.svg"]
    svg = (folder / "figuras" / "tema-día 1-2.svg").read_text("utf-8")
    assert "n = 2" in "".join(ElementTree.fromstring(svg).itertext())
    assert "var(--" not in svg
    assert "xlink:href" in svg and " href=" not in svg


def test_a_glossary_explains_its_terms_once_per_section(project):
    project.write(
        "docs/glosario.md",
        """
        ---
        glosario: [tema/]
        ---
        Media
        Promedio
        :   La "suma" <b>repartida</b>.

            Esto ya no sale.

        Predicción a ciegas
        :   Sin mirar.

        Clase { .solo-glosario }
        :   Un nivel.
        """,
    )
    project.write(
        "docs/tema/a.md",
        """
        # La media

        En clase, `media`, [media](a.md), mediana y $\\text{media}$. Dos Medias, un promedio.

        ## Otra

        Un promedio de predicciones a
        ciegas.
        """,
    )
    project.write("docs/otra.md", "Una media.")
    terms = built(project).article("tema/a").select("abbr")
    assert [(term.get_text(), term["title"]) for term in terms] == [
        ("Medias", 'La "suma" repartida.'),
        ("promedio", 'La "suma" repartida.'),
        ("predicciones a\nciegas", "Sin mirar."),
    ]
    assert not project.article("otra").select("abbr")


def test_an_address_outlives_rewording_but_not_removal(project):
    site, listed = project.root / "site", project.root / "addresses.txt"
    project.write("docs/index.md", "# Inicio { #inicio }\n\n## Laplace { #laplace }")
    project.write("docs/otra.md", "# Otra { #otra }\n\n" + offering("datos.csv"))
    listed.touch()

    def lost(section):
        project.write("docs/index.md", f"# Inicio {{ #inicio }}\n\n{section}")
        built(project)
        return addresses.lost(site, listed.read_text("utf-8").split())

    built(project)
    addresses.main(site, listed)
    assert lost("## Pacientes imaginarios { #laplace }") == []
    assert lost('<span id="laplace"></span>') == []
    assert lost("## Pacientes imaginarios") == ["index.html#laplace"]
    addresses.main(site, listed)  # adding new ones forgives nothing
    (project.root / "docs" / "otra.md").unlink()
    assert lost("## Pacientes imaginarios") == [
        "descargas/datos.csv",
        "index.html#laplace",
        "otra/index.html",
        "otra/index.html#otra",
    ]
