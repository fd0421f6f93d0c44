// Six soldiers patrol a village and spot each other by the game's own rules. Every use of Sightline goes through `log`.
// The axes are Unity's: X east, Y up, Z north.
//
//   Game MATCH.jsonl [--bug=barn]
using System;
using System.Linq;
using Sightline;

sealed class Building
{
    public string Id;
    public Vec Center, Size;
    public double Yaw;
}

sealed class Soldier
{
    public string Id, Team;
    public Vec Position;
    public double Yaw;
    public bool Prone;
}

sealed class Game
{
    const int Rate = 30, Ticks = 90 * Rate, TicksBetweenChecks = 10, Nightfall = 60 * Rate;
    const double ViewRange = 260, Camo = 0.2, ProneBonus = 0.3, BushCover = 0.25, BushRadius = 6, NightFactor = 0.6;
    const double EyeHeight = 1.6, StandingMark = 1.3, ProneMark = 0.3;

    // The same rules as Check below, in Sightline's terms.
    const string Rules = @"
[spotting]
proximity = 0
distance = 'view_range * (1 - camo)'

[movement]
penalty = 0

[foliage]
bush = 0.25
cap = 0.25

[vars.unit]
stance = 'stand'

[vars.world]
night = false

[modifier.prone]
when = ""target.stance == 'prone'""
camouflage = 0.3

[modifier.night]
when = 'world.night'
view_range_factor = 0.6
";

    static readonly Building[] Buildings = {
        new Building { Id = "barn", Center = new Vec(6, 5, -4), Size = new Vec(44, 10, 14), Yaw = 30 },
        new Building { Id = "mill", Center = new Vec(-28, 8, 27), Size = new Vec(9, 16, 16), Yaw = -20 },
        // A soldier who stands is seen over it, and one who lies is not.
        new Building { Id = "wall", Center = new Vec(30, 0.55, 28), Size = new Vec(1, 1.1, 30), Yaw = -50 },
    };
    static readonly Vec[] Bushes = { new Vec(-30, 1, -25), new Vec(5, 1, -40), new Vec(0, 1, 42) };

    readonly MatchRecorder log;
    readonly string bug;
    readonly Soldier[] soldiers = Enumerable.Range(0, 6)
        .Select(index => new Soldier { Id = "soldier" + index, Team = index % 2 == 0 ? "blue" : "red" }).ToArray();

    Game(MatchRecorder log, string bug) { this.log = log; this.bug = bug; }

    static int Main(string[] arguments)
    {
        if (arguments.Length == 0)
        {
            Console.Error.WriteLine("Usage: Game MATCH.jsonl [--bug=barn]");
            return 2;
        }
        using (var log = new MatchRecorder(arguments[0], Axes.Unity, Rate))
        {
            var game = new Game(log, arguments.Length > 1 ? arguments[1] : "");
            game.Declare();
            for (int tick = 0; tick <= Ticks; ++tick)
                game.Play(tick, (double)tick / Rate);
            log.Finish((double)Ticks / Rate);
            return log.Wait() ? 0 : 1;
        }
    }

    void Declare()
    {
        log.Match.With("name", "C# example").With("allChecks", true).With("rulesToml", Rules);
        log.Terrain("ground", -200, -200, 400, new float[2, 2]);
        foreach (Building building in Buildings)
            log.Solid(building.Id, building.Center, building.Size, TurnOf(building.Yaw));
        for (int index = 0; index < Bushes.Length; ++index)
            log.Foliage("bush" + index, Bushes[index], new Vec(2 * BushRadius, 2 * BushRadius, 2 * BushRadius), Quat.Identity);
        foreach (Soldier soldier in soldiers)
        {
            log.Unit(soldier.Id, soldier.Team).With("class", "infantry").With("viewRange", ViewRange).With("camo", Camo)
                .With("spotters", new[] { new Vec(0, EyeHeight, 0) }).With("checkPoints", new[] { new Vec(0, StandingMark, 0) });
        }
    }

    void Play(int tick, double time)
    {
        if (tick == Nightfall)
            log.Set(time).Var("night", true);
        for (int index = 0; index < soldiers.Length; ++index)
        {
            Soldier soldier = soldiers[index];
            double radius = 65 + 9 * index, way = index % 2 == 0 ? 1 : -1, bearing = index * 1.9 + way * time * 5 / radius;
            soldier.Position = new Vec(radius * Math.Sin(bearing), 0, radius * Math.Cos(bearing));
            soldier.Yaw = bearing * 180 / Math.PI + 90 * way;
            log.Pose(time, soldier.Id, soldier.Position, TurnOf(soldier.Yaw));
            if ((tick + 97 * index) % (8 * Rate) == 0)
            {
                soldier.Prone = !soldier.Prone;
                log.Set(time, soldier.Id).Var("stance", soldier.Prone ? "prone" : "stand")
                    .Var("checkPoints", new[] { new Vec(0, soldier.Prone ? ProneMark : StandingMark, 0) });
            }
        }
        foreach (Soldier observer in soldiers)
        {
            foreach (Soldier target in soldiers)
            {
                if (observer.Team != target.Team && tick % TicksBetweenChecks == 0)
                    Check(time, tick >= Nightfall, observer, target);
            }
        }
    }

    void Check(double time, bool night, Soldier observer, Soldier target)
    {
        var eye = new Vec(observer.Position.X, EyeHeight, observer.Position.Z);
        var mark = new Vec(target.Position.X, target.Prone ? ProneMark : StandingMark, target.Position.Z);
        bool open = !Buildings.Any(building => bug != "--bug=" + building.Id && Blocks(building, eye, mark));
        double cover = Bushes.Any(bush => Crosses(bush, eye, mark)) ? BushCover : 0;
        double camo = Camo + (target.Prone ? ProneBonus : 0) + cover;
        double distance = Length(Minus(target.Position, observer.Position));
        bool spotted = open && distance <= ViewRange * (night ? NightFactor : 1) * (1 - camo);
        log.Check(time, observer.Id, target.Id, spotted).Term("distance", distance).Ray(eye, mark, open);
    }

    // The line is turned into the building's own frame, and clipped to each pair of its faces.
    static bool Blocks(Building building, Vec from, Vec to)
    {
        double sin = Math.Sin(building.Yaw * Math.PI / 180), cos = Math.Cos(building.Yaw * Math.PI / 180);
        Func<Vec, double[]> own = way => new[] { way.X * cos - way.Z * sin, way.Y, way.X * sin + way.Z * cos };
        double[] start = own(Minus(from, building.Center)), step = own(Minus(to, from));
        double[] size = { building.Size.X, building.Size.Y, building.Size.Z };
        double enter = 0, leave = 1;
        for (int axis = 0; axis < 3; ++axis)
        {
            double low = (-size[axis] / 2 - start[axis]) / step[axis], high = (size[axis] / 2 - start[axis]) / step[axis];
            enter = Math.Max(enter, Math.Min(low, high));
            leave = Math.Min(leave, Math.Max(low, high));
        }
        return enter < leave;
    }

    static bool Crosses(Vec bush, Vec from, Vec to)
    {
        Vec step = Minus(to, from), toBush = Minus(bush, from);
        double share = Math.Max(0, Math.Min(1, Dot(toBush, step) / Dot(step, step)));
        return Length(Minus(toBush, new Vec(step.X * share, step.Y * share, step.Z * share))) < BushRadius;
    }

    static Quat TurnOf(double yaw) => new Quat(0, Math.Sin(yaw * Math.PI / 360), 0, Math.Cos(yaw * Math.PI / 360));
    static Vec Minus(Vec one, Vec other) => new Vec(one.X - other.X, one.Y - other.Y, one.Z - other.Z);
    static double Dot(Vec one, Vec other) => one.X * other.X + one.Y * other.Y + one.Z * other.Z;
    static double Length(Vec vector) => Math.Sqrt(Dot(vector, vector));
}
