// Checks NAME FILE runs the method of that name. It writes a log to FILE, and prints what the log cannot show.
using System;
using System.Globalization;
using System.IO;
using System.Threading;
using Sightline;

/// <summary>A disk that can hang, or fill up in the middle of a write.</summary>
sealed class Disk : MemoryStream
{
    public readonly ManualResetEvent Spinning = new ManualResetEvent(true), Hung = new ManualResetEvent(false);
    public volatile int Room = int.MaxValue;

    public override void Write(byte[] bytes, int first, int count)
    {
        if (!Spinning.WaitOne(0))
            Hung.Set();
        Spinning.WaitOne();
        int taken = (int)Math.Min(count, Room - Position);
        base.Write(bytes, first, taken);
        if (taken < count)
            throw new IOException("the disk is full");
    }
}

static class Checks
{
    static readonly Vec Here = new Vec(1, 2, 3), There = new Vec(4, 5, 6);
    static readonly Quat FacingEast = new Quat(0, 0.707107, 0, 0.707107);

    static void Main(string[] arguments) => typeof(Checks).GetMethod(arguments[0]).Invoke(null, new object[] { arguments[1] });

    public static void EveryCall(string path)
    {
        var log = new MatchRecorder(path, Axes.Unity, 50);
        log.Match.With("seed", ulong.MaxValue).Var("night", true).With("rulesToml", "[spotting]\ninside_solid = 'block'\n");
        log.Unit("a", "blue").With("viewRange", 400).Dim("height", 2).With("equipment", new[] { "net", "optics" })
            .Weapon("magazine", 4).With("checkPoints", new[] { new Vec(0, 1, 2) });
        log.Lines("{\"type\":\"unit\",\"id\":\"b\",\"team\":\"red\"}");
        log.Terrain("ground", -10, -20, 50, new float[,] { { 0, 1, 2 }, { 3, 4, float.NaN } });
        log.Solid("wall", Here, There, Quat.Identity);
        log.Mesh("rock", new[] { new Vec(0, 0, 0), new Vec(0, 0, 1), new Vec(1, 0, 0) }, new[] { 0, 1, 2 });
        log.Foliage("bush", Here, There, Quat.Identity).With("kind", "sparse");
        log.Zone("tower", Here, There, Quat.Identity);
        log.Lamp("lamp", Here, 12);
        log.Guide("path");
        log.Probe(0, Here, There, true);
        log.Doubt("a crane is missing", "export it").Touch("obstacle", place: new[] { Here }, radius: 9);
        log.Pose(0, "a", Here, FacingEast).Turret(15, -2);
        log.Pose(0, "b", There, 90).Look(45, -10);
        log.Fire(1, "a").With("origin", Here).With("velocity", There);
        log.Hit(1, "b", "a");
        log.Burning(1, "b", false);
        log.Designate(1, "a", "b");
        log.Damage(1, "b", "loader");
        log.Gunner(1, "a", "ammo").With("value", "heat");
        log.Smoke(2, Here, 12, 4);
        log.Set(2, "b").Dim("height", 0.5f).Var("stance", "prone");
        log.Move(2, "wall", There, 30);
        log.Sound(2, "b", 18);
        log.Share(2, "blue", "red", true);
        log.Switch(2, "lamp", false);
        log.Remove(3, "rock");
        log.Claim(3, "blue", "b", true);
        log.Check(3, "a", "b", false).Term("base", 0.25).Ray(Here, There, false).Term("firing", 0);
        log.Alert(3, "a", "b", "combat");
        log.Impact(3, "a", There);
        log.Expect(3, "a", "b", true).With("note", "ticket 7");
        log.Gap(4, 5);
        log.Absent(6, "a");
        log.Destroyed(6, "b", "a");
        log.Spawn(7, "b");
        log.Finish(8); // Nothing waits for the disk before the program ends.
    }

    public static void InAnotherLocale(string path)
    {
        var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        culture.NumberFormat.NumberDecimalSeparator = ",";
        culture.NumberFormat.NegativeSign = "\u2212";
        CultureInfo.DefaultThreadCurrentCulture = Thread.CurrentThread.CurrentCulture = culture;
        Console.Write(0.5);
        using (var log = new MatchRecorder(path, Axes.Sightline, 30))
        {
            log.Begin("mine").With("a", 1.0 / 30).With("b", -0.0).With("c", -1.25e-30).With("d", 9223372036854775808.0)
                .With("e", double.MaxValue).With("f", long.MinValue).With("g", 0.1f).With("h", new Vec(-0.001, 1234567.891, -1e-9))
                .With("i", "\"é\\\n\u001f語\U0001F600\ud800").With("j", (byte)7).With("k", FieldValue.Unknown);
        }
    }

    public static void Rules(string path)
    {
        string[] texts = { null, null, "extends = \"wot\"\n [ spotting ] # ours\r\nlinger = 7",
            "spotting.linger = 7\n# inside_solid = 1", "spotting = { linger = 7 }", "spotting = {}",
            "[spotting]\ninside_solid = \"block\"", null };
        for (int index = 0; index < texts.Length; ++index)
        {
            using (var log = new MatchRecorder(Path.Combine(path, "rules" + index + ".jsonl"), Axes.Unity, 30))
                log.Match.With("rulesToml", texts[index]).With("rules", index == 1 ? "wot" : index == 7 ? "mine.toml" : null);
        }
    }

    public static void Allocation(string path)
    {
        using (MatchRecorder log = Start(() => File.Create(path), MatchRecorder.DefaultBacklog))
        {
            log.Mesh("large", new Vec[1 << 20], new[] { 0, 1, 2 }); // Twice the backlog, of which it must take nothing.
            Action<int> play = tick =>
            {
                Play(log, tick, tick + 1);
                log.Set(tick / 30.0, "a").Var("heat", tick * 0.5).Var("stance", "prone");
                log.Check(tick / 30.0, "a", "b", true).Term("base", 0.25).Ray(Here, There, true);
            };
            play(0);
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int tick = 1; tick < 3000; ++tick)
                play(tick);
            long recording = GC.GetAllocatedBytesForCurrentThread() - before;
            GC.KeepAlive(new byte[100000]);
            Console.Write(recording + " " + (GC.GetAllocatedBytesForCurrentThread() - before >= 100000) + " " + log.Lost);
        }
    }

    // The disk takes nothing until the game has played on, so a game that waited for it would never end.
    public static void HungDisk(string path)
    {
        var disk = new Disk();
        disk.Spinning.Reset();
        MatchRecorder log = Start(() => disk, 8192);
        log.Wait(0);
        disk.Hung.WaitOne();
        Play(log, 0, 100);
        log.Destroyed(3.3, "b");
        Console.Write(log.Wait(0) + " ");
        disk.Spinning.Set();
        Recover(log, disk, path);
    }

    public static void FullDisk(string path)
    {
        var disk = new Disk { Room = 40 };
        var failed = new ManualResetEvent(false);
        MatchRecorder log = Start(() => disk, 8192, message => failed.Set());
        failed.WaitOne();
        Play(log, 0, 100);
        log.Destroyed(3.3, "b");
        Console.Write(log.Wait(0) + " ");
        disk.Room = int.MaxValue;
        Recover(log, disk, path);
    }

    public static void NoFolder(string path)
    {
        var log = new MatchRecorder(Path.Combine(path, "match.jsonl"), Axes.Unity, 30, Console.WriteLine);
        Play(log, 0, 10);
        log.Finish(1);
        Console.Write(log.Wait(-1));
    }

    public static void BadNumbers(string path)
    {
        MatchRecorder log = Start(() => File.Create(path), 8192, message => { throw new InvalidOperationException(); });
        Record late = log.Unit("c", "a").With("alertness", double.PositiveInfinity);
        Play(log, 0, 1);
        log.Pose(1, "a", new Vec(0, -2e8, 0), FacingEast);
        log.Pose(1, "b", Here, new Quat());
        log.Set(1, "a").Var("heat", double.NaN);
        log.Sound(1, "a", double.NaN);
        log.Sound(2, "a", double.NaN);
        log.Mesh("rock", new[] { Here, There, new Vec(double.NaN, 0, 0) }, new[] { 0, 1, 2 });
        log.Destroyed(double.NaN, "a");
        late.With("camo", 0.1);
        log.Finish(3);
        log.Fire(4, "a").With("origin", Here);
        Console.Write(log.Wait(-1) + " " + log.Lost);
    }

    static MatchRecorder Start(Func<Stream> open, int backlog, Action<string> onError = null)
    {
        var log = new MatchRecorder(open, Axes.Sightline, 30, onError, backlog);
        log.Unit("a", "a");
        log.Unit("b", "b");
        return log;
    }

    static void Play(MatchRecorder log, int first, int last)
    {
        for (int tick = first; tick < last; ++tick)
        {
            log.Pose(tick / 30.0, "a", new Vec(tick * 0.25, -0.001, 5), FacingEast).Turret(-12.5, 0).Look(3, 4);
            log.Pose(tick / 30.0, "b", new Vec(tick * 0.25, 7, 5), 90);
        }
    }

    static void Recover(MatchRecorder log, Disk disk, string path)
    {
        for (int tick = 100; tick < 200; ++tick)
        {
            log.Wait(-1);
            Play(log, tick, tick + 1);
        }
        log.Finish(7);
        Console.Write(log.Wait(-1));
        File.WriteAllBytes(path, disk.ToArray());
    }
}
