"""Las figuras de «Más allá del libro», con el estilo de las de la lección."""

from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from triaje.evaluation import wilson
from triaje.figures import GREY, TEAL, VIOLET, canvas, hide_frame, plain, with_values
from triaje.schema import LABELS, LEVEL_NAMES, LEVELS


def recall_intervals(matrix: pd.DataFrame, label: str) -> Figure:
    """El recall de cada nivel de una matriz de confusión, con su intervalo de Wilson."""
    counts = matrix.to_numpy()
    table = pd.DataFrame(
        [(k / n, *wilson(k, n)) for k, n in zip(counts.diagonal(), counts.sum(1), strict=True)],
        index=matrix.index,
        columns=["Recall", "Desde", "Hasta"],
    )
    figure, ax = canvas(with_values(label, table.T, plain), 2.1)
    rows, colors = range(len(LEVELS)), [level.color for level in LEVELS.values()]
    ax.hlines(rows, table["Desde"], table["Hasta"], colors, lw=7, alpha=0.7)
    ax.plot(table["Recall"], rows, "o", color="black", markersize=4)
    ax.set_yticks(rows, list(LEVEL_NAMES.values()))
    ax.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5), xlabel="Recall")
    ax.grid(axis="x", color=GREY, alpha=0.25)
    return figure


def reliability_figure(tables: Mapping[str, pd.DataFrame], label: str) -> Figure:
    """Un panel por tabla de `reliability`, con el intervalo de Wilson de cada punto."""
    for title, table in tables.items():
        points = table.set_index(table["Anunciada"].map(plain))["Observada"]
        label = with_values(label, points.to_frame(f"{title} (anunciada, observada)"), plain)
    figure, _ = canvas(label, 2.7, len(tables))
    for ax, (title, table) in zip(figure.axes, tables.items(), strict=True):
        ax.plot([0, 1], [0, 1], "--", color=GREY, lw=1)
        for announced, observed, n in table.itertuples(index=False):
            ax.plot([announced] * 2, wilson(round(observed * n), n), color=VIOLET, lw=1)
        ax.plot(table["Anunciada"], table["Observada"], "o-", color=VIOLET, markersize=4)
        ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], xlabel="Probabilidad anunciada")
        ax.set_title(title, loc="left", fontsize="medium")
    figure.axes[0].set_ylabel("Frecuencia observada")
    return figure


def cuts_figure(
    values: pd.Series, levels: pd.Series, cuts: Mapping[str, np.ndarray], label: str
) -> Figure:
    """La mezcla de niveles en cada valor de una medida entera y, debajo, varios cortes."""
    figure, ax = canvas(label, 3.1)
    shares = pd.crosstab(values, levels, normalize="index").reindex(
        columns=list(LEVELS), fill_value=0
    )
    bottoms = shares.cumsum(axis=1) - shares
    for number, level in LEVELS.items():
        bars = ax.bar(shares.index, shares[number], 0.9, bottoms[number], label=level.name)
        for bar in bars:
            bar.set(facecolor=level.color, alpha=0.75, edgecolor="white", linewidth=0.6)
    heights = -0.13 * np.arange(1, len(cuts) + 1)
    for height, each in zip(heights, cuts.values(), strict=True):
        ax.axhline(height, color=GREY, lw=0.6)
        # Un valor igual al corte va arriba: la raya se dibuja entre su barra y la anterior.
        ax.vlines(np.ceil(each) - 0.5, height - 0.045, height + 0.045, color="black", lw=2)
    ax.set_yticks([*heights, 0, 0.5, 1], [*cuts, "0", "0,5", "1"])
    ax.set(xlabel=LABELS[str(values.name)], ylim=(heights[-1] - 0.1, 1))
    ax.locator_params(axis="x", integer=True)
    figure.legend(
        frameon=False, ncols=5, loc="outside upper right", handlelength=0.8, columnspacing=1
    )
    return figure


def parents_figure(parents: Mapping[str, Sequence[str]], label: str) -> Figure:
    """Una fila por característica, con un punto en la columna de cada uno de sus padres."""
    order = list(TopologicalSorter(parents).static_order())
    columns = [name for name in order if any(name in each for each in parents.values())]
    figure, ax = canvas(label, 0.24 * len(order) + 1.7)
    for row, name in enumerate(order):
        marked = [columns.index(parent) for parent in parents[name]]
        ax.plot(marked, [row] * len(marked), "o", color=VIOLET, markersize=8)
    ax.set_xticks(range(len(columns)), [LABELS[name] for name in columns], rotation=90)
    ax.set_yticks(range(len(order)), [LABELS[name] for name in order])
    ax.set(xlabel="Depende de…", xlim=(-0.6, len(columns) - 0.4), ylim=(len(order) - 0.4, -0.6))
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    ax.grid(color=GREY, alpha=0.25)
    hide_frame(ax)
    return figure


def points_figure(
    scales: Mapping[str, Mapping[str, pd.Series]], X: pd.DataFrame, label: str
) -> Figure:
    """Un panel por signo con dos escalas. Cada serie da los puntos desde cada valor en adelante."""
    names = list(next(iter(scales.values())))
    figure, _ = canvas(label, 4.6, panels=2, rows=-(-len(names) // 2))
    styles = [(VIOLET, 2.4, "-"), ("black", 1.1, "--")]
    top = max(points.max() for scale in scales.values() for points in scale.values())
    for ax, name in zip(figure.axes, names, strict=False):
        low, high = X[name].min(), X[name].max()
        for (title, scale), (hue, lw, ls) in zip(scales.items(), styles, strict=True):
            edges = np.clip([*scale[name].index, high], low, high)
            seen = np.diff(edges) > 0  # un tramo sin pacientes dejaría un escalón falso en el borde
            points, edges = scale[name][seen], np.append(edges[:-1][seen], high)
            ax.stairs(points, edges, baseline=None, label=title, color=hue, lw=lw, ls=ls)
        ax.set_title(LABELS[name], loc="left", fontsize="medium")
        ax.set_ylim(-0.06 * top, 1.06 * top)
        ax.locator_params(nbins=4, integer=True)
        ax.tick_params(labelleft=names.index(name) % 2 == 0)
    figure.supylabel("Puntos", fontsize="medium")
    figure.legend(*ax.get_legend_handles_labels(), frameon=False, ncols=2, loc="outside upper left")
    return figure


def strips(table: pd.DataFrame, label: str, xlabel: str) -> Figure:
    """Una fila por columna de la tabla, con un punto por valor y una raya en la media."""
    figure, ax = canvas(label, 0.4 * table.shape[1] + 0.6)
    offsets = np.linspace(-0.22, 0.22, len(table))  # para que los puntos no se tapen
    rows = range(table.shape[1])
    for row, (_, column) in zip(rows, table.items(), strict=True):
        ax.plot(column, row + offsets, ".", color=VIOLET, markeredgewidth=0)
    ax.plot(table.mean(), rows, "|", color="black", markersize=18, markeredgewidth=1.6)
    ax.set_yticks(rows, table.columns)
    ax.set(xlabel=xlabel, ylim=(len(rows) - 0.5, -0.5))
    ax.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    return figure


def scatter(table: pd.DataFrame, groups: pd.Series, label: str) -> Figure:
    """Las dos columnas de una tabla, una frente a otra, en dos grupos."""
    figure, ax = canvas(label)
    styles = [(TEAL, "."), (VIOLET, "+")]
    for (name, rows), (hue, marker) in zip(table.groupby(groups), styles, strict=True):
        ax.plot(*rows.to_numpy().T, marker, color=hue, markersize=4, alpha=0.7, label=name)
    ax.set(xlabel=table.columns[0], ylabel=table.columns[1])
    ax.legend(frameon=False, markerscale=2)
    return figure
