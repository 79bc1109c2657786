"""Draw accuracy against speed."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

TARGET = Path(__file__).parents[1] / "docs" / "images" / "accuracy-speed.png"
Point = tuple[str, float, float]  # name, tokens a second, F1


def draw(fusion: list[Point], baselines: list[Point]) -> None:
    figure = Figure((7.5, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.set(xscale="log", xlabel="tokens a second on one core", ylabel="F1 on English ALL")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    for label, points, style in (("lexdb's default method", fusion, "o-"), ("baselines", baselines, "s")):
        _, speeds, scores = zip(*points, strict=True)
        axes.plot(speeds, scores, style, label=label)
        for name, speed, f1 in points:
            axes.annotate(name, (speed, f1), (7, 3), textcoords="offset points", fontsize=9)
    axes.set_xlim(right=4 * axes.get_xlim()[1])
    axes.margins(y=0.08)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower left")
    figure.savefig(TARGET, dpi=110)
