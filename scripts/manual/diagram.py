"""Draws one check as a diagram, with the numbers that the program gives for it."""
from program import Program

OPEN, BLOCKED, INK, FAINT = "#b26a00", "#c62828", "#1f2328", "#59636e"
EYE = (128, 118)


def text(x: float, y: float, words: str, colour: str = INK, anchor: str = "start", bold: bool = False) -> str:
    weight = ' font-weight="bold"' if bold else ""
    return f'<text x="{x:.0f}" y="{y:.0f}" fill="{colour}" text-anchor="{anchor}"{weight}>{words}</text>'


def line(start: tuple[float, float], end: tuple[float, float], colour: str, more: str = "") -> str:
    return f'<path d="M{start[0]:.0f} {start[1]:.0f}L{end[0]:.0f} {end[1]:.0f}" stroke="{colour}" {more}/>'


def dot(point: tuple[float, float], colour: str = INK) -> str:
    return f'<circle cx="{point[0]}" cy="{point[1]}" r="4.5" fill="{colour}" stroke="#fff" stroke-width="1.5"/>'


def tank(x: int, facing: int, colour: str) -> str:
    return (f'<g transform="translate({x} 190) scale({facing} 1)" fill="{colour}">'
            '<path d="M-62 -40H62L52 0H-52z"/><path d="M-30 -68H28L34 -40H-34z"/><path d="M28 -58H100v7H28z"/></g>')


def scene() -> list[str]:
    """Not to scale. The rock stands for anything that blocks."""
    covered, blocked = [(700, 135), (772, 122)], (738, 168)
    stop = (452, EYE[1] + (blocked[1] - EYE[1]) * (452 - EYE[0]) / (blocked[0] - EYE[0]))
    return [
        line((20, 190), (880, 190), FAINT), tank(100, 1, "#7fa8dc"), tank(800, -1, "#e8a184"),
        '<path d="M430 190L444 152L458 138L482 143L500 190z" fill="#9aa0a6"/>',
        '<ellipse cx="630" cy="143" rx="48" ry="47" fill="#a9d3a0"/>',
        *(line(EYE, point, OPEN, 'stroke-width="2"') for point in covered),
        line(EYE, stop, BLOCKED, 'stroke-width="2"'), line(stop, blocked, BLOCKED, 'stroke-dasharray="2 5"'),
        text(stop[0], stop[1] + 7, "×", BLOCKED, "middle", True).replace("<text", '<text font-size="24"'),
        *map(dot, (EYE, *covered, blocked, (830, 122), (862, 150))),
        text(20, 30, "1. Rays run from the observer’s spotter points to the target’s check points.", bold=True),
        text(128, 102, "spotter point", anchor="middle"), text(800, 106, "check points", anchor="middle"),
        text(330, 108, "open rays", OPEN, "middle"), text(330, 158, "a blocked ray", BLOCKED, "middle"),
        text(100, 210, "observer", FAINT, "middle"), text(465, 210, "a solid blocks", FAINT, "middle"),
        text(630, 210, "foliage gives cover", FAINT, "middle"), text(800, 210, "target", FAINT, "middle"),
    ]


def boxes(terms: list[tuple[str, str, str]], y: int) -> list[str]:
    shapes = []
    for index, (value, name, fill) in enumerate(terms):
        x = 20 + 220 * index
        shapes += [f'<rect x="{x}" y="{y}" width="200" height="52" rx="6" fill="{fill}"/>',
                   text(x + 100, y + 22, value, anchor="middle", bold=True),
                   text(x + 100, y + 42, name, FAINT, "middle")]
    return shapes


def check_diagram(program: Program) -> str:
    check = program.ask(*"explain replays/shot.slr --at 6.07 --observer scout --target viper --json".split())
    camouflage, view_range, reach = check["camouflage"], check["viewRange"], check["spottingDistance"]
    terms = camouflage["terms"]

    def along(metres: float) -> float:
        return 20 + 860 * metres / float(view_range)
    shapes = [
        *scene(),
        text(20, 256, "2. The target’s camouflage is added up, with the cover on the least covered open ray.",
             bold=True),
        *boxes([(f"{terms['base']:g}", "base camouflage", "#eef1f4"),
                (f"− {terms['firing']:g}", "it has just fired", "#fbe3e0"),
                (f"+ {camouflage['environment']:.3g}", "a thinned bush", "#e1f1dd"),
                (f"= {camouflage['total']:.3g}", "total camouflage", "#fff1cf")], 270),
        text(20, 368, "3. Camouflage shortens the observer’s view range to the spotting distance.", bold=True),
        text(20, 394, f"50 + ({view_range:g} − 50) × (1 − {camouflage['total']:.3g}) = {reach:.0f} m"),
        '<rect x="20" y="432" width="860" height="22" fill="#eef1f4"/>',
        f'<rect x="20" y="432" width="{along(reach) - 20:.0f}" height="22" fill="#f6cf7d"/>',
        text(30, 448, "a check passes here"), dot((round(along(check["distance"])), 443), BLOCKED),
        text(along(check["distance"]), 424, f"the target, at {check['distance']:.0f} m, is "
             f"{'spotted' if check['spotted'] else 'not spotted'}", BLOCKED, "middle", True),
        line((along(reach), 432), (along(reach), 460), INK), line((880, 432), (880, 460), INK),
        text(along(reach), 476, f"spotting distance {reach:.0f} m", anchor="end"),
        text(880, 476, f"view range {view_range:g} m", anchor="end"),
    ]
    return "\n".join(['<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 496" width="900" height="496" '
                      'font-family="sans-serif" font-size="15">', '<rect width="900" height="496" rx="8" fill="#fff"/>',
                      *shapes, "</svg>\n"])
