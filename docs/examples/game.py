"""A very small game that prints its match log. A runner passes a sentry, goes behind a wall, and crouches."""
import json
import math

VIEW_RANGE = 45
WALL_WIDTH = 9
TEAMS = {"sentry": "blue", "runner": "red"}


def write(kind: str, **fields: object) -> None:
    print(json.dumps({"type": kind, **fields}))


# What is there from the start: the match, the map and the units.
write("match", name="The runner", tickRate=10, allClaims=True)
write("terrain", origin=[-100, -100], cell=200, heights=[[0, 0], [0, 0]])
write("solid", id="wall", center=[0, 15, 1.5], size=[WALL_WIDTH, 0.2, 3])
for unit, team in TEAMS.items():
    write("unit", id=unit, team=team, viewRange=VIEW_RANGE, **{"class": "infantry"},
          spotters=[[0, 0, 1.6]], checkPoints=[[0, 0, 1]])

stance = {"sentry": "stand", "runner": "stand"}
shown = {"sentry": False, "runner": False}
for tick in range(300):
    t = tick / 10

    # What happens: a pose on each tick, and a variable when it changes.
    x = -60 + 4 * t
    write("pose", t=t, id="sentry", pos=[0, 0, 0], yaw=0)
    write("pose", t=t, id="runner", pos=[x, 30, 0], yaw=90)
    if t in (19, 22):
        stance["runner"] = "crouch" if t == 19 else "stand"
        write("set", t=t, id="runner", vars={"stance": stance["runner"]})

    # The game's own sight, and a claim whenever a team gains or loses a unit.
    for observer, target in (("sentry", "runner"), ("runner", "sentry")):
        reach = VIEW_RANGE / 2 if stance[target] == "crouch" else VIEW_RANGE
        behind_wall = abs(x / 2) <= WALL_WIDTH / 2
        spotted = math.hypot(x, 30) <= reach and not behind_wall
        if spotted != shown[target]:
            shown[target] = spotted
            write("claim", t=t, means="team", team=TEAMS[observer], target=target, spotted=spotted)

write("end", t=30)
