// Writes a Sightline match log from a game server. One file of C# 7 for Mono or .NET; see docs/recording.md. MIT licence.
//
// The game's thread only fills a buffer, and a thread of the recorder's own writes that to the disk. Recording throws
// nothing, ignores the locale, and allocates nothing for a pose. Call a recorder from one thread at a time.
using System;
using System.IO;
using System.Text.RegularExpressions;
using System.Threading;

namespace Sightline
{
    /// <summary>Whose axes and units all points and sizes are in. Sightline's are metres: X east, Y north, Z up.</summary>
    public enum Axes { Sightline, Unity, Godot, Unreal }

    /// <summary>A point, a direction or a size. The engine's own vector converts to it.</summary>
    public partial struct Vec
    {
        public readonly double X, Y, Z;

        public Vec(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    /// <summary>A rotation. The engine's own quaternion converts to it.</summary>
    public partial struct Quat
    {
        public static readonly Quat Identity = new Quat(0, 0, 0, 1);
        public readonly double X, Y, Z, W;

        public Quat(double x, double y, double z, double w) { X = x; Y = y; Z = z; W = w; }
    }

    /// <summary>What a field holds. Numbers, flags, text, points and arrays convert to it without boxing.</summary>
    public partial struct FieldValue
    {
        internal enum Kinds { Unknown, Flag, Whole, Number, Point, Reference }

        public static readonly FieldValue Unknown = new FieldValue();

        internal Kinds Kind;
        internal bool Flag; // For a whole number, whether it is negative.
        internal ulong Whole;
        internal Vec Point; // X holds a number.
        internal object Reference;

        public static implicit operator FieldValue(bool flag) => new FieldValue { Kind = Kinds.Flag, Flag = flag };
        public static implicit operator FieldValue(ulong whole) => new FieldValue { Kind = Kinds.Whole, Whole = whole };
        public static implicit operator FieldValue(uint whole) => (ulong)whole;
        public static implicit operator FieldValue(ushort whole) => (ulong)whole;
        public static implicit operator FieldValue(byte whole) => (ulong)whole;
        public static implicit operator FieldValue(int whole) => (long)whole;
        public static implicit operator FieldValue(long whole) =>
            new FieldValue { Kind = Kinds.Whole, Flag = whole < 0, Whole = unchecked((ulong)(whole < 0 ? -whole : whole)) };
        public static implicit operator FieldValue(double number) =>
            new FieldValue { Kind = Kinds.Number, Point = new Vec(number, 0, 0) };
        public static implicit operator FieldValue(Vec point) => new FieldValue { Kind = Kinds.Point, Point = point };
        public static implicit operator FieldValue(string text) => Of(text);
        public static implicit operator FieldValue(string[] texts) => Of(texts);
        public static implicit operator FieldValue(double[] numbers) => Of(numbers);
        public static implicit operator FieldValue(Vec[] points) => Of(points);

        static FieldValue Of(object reference) =>
            new FieldValue { Kind = reference == null ? Kinds.Unknown : Kinds.Reference, Reference = reference };
    }

    /// <summary>The record that was begun last. It takes further fields until the next one begins.</summary>
    public struct Record
    {
        readonly MatchRecorder recorder;
        readonly long serial;

        internal Record(MatchRecorder recorder, long serial) { this.recorder = recorder; this.serial = serial; }

        /// <summary>Any field that docs/match-log.md lists, or one of your own.</summary>
        public Record With(string name, FieldValue value) => Add(Section.Fields, name, value);

        /// <summary>A variable, on the match, a unit or a set.</summary>
        public Record Var(string name, FieldValue value) => Add(Section.Vars, name, value);

        /// <summary>One of the dims of a unit, on the unit or a set.</summary>
        public Record Dim(string name, double size) => Add(Section.Dims, name, size);

        /// <summary>A field of a unit's weapon.</summary>
        public Record Weapon(string name, FieldValue value) => Add(Section.Weapon, name, value);

        /// <summary>One of the game's own figures, on a check.</summary>
        public Record Term(string name, double number) => Add(Section.Terms, name, number);

        /// <summary>On a pose: degrees from the hull, clockwise and up.</summary>
        public Record Turret(double turret, double gun) => With("turret", turret).With("gun", gun);

        /// <summary>On a pose: where the head points, in degrees clockwise from north and up.</summary>
        public Record Look(double bearing, double elevation)
        {
            JsonBytes json = recorder?.Continue(serial, Section.Fields);
            json?.Key("look").Open('[').Key().Number(bearing).Key().Number(elevation).Close(']');
            return this;
        }

        /// <summary>One of the game's own rays, on a check.</summary>
        public Record Ray(Vec from, Vec to, bool open)
        {
            JsonBytes json = recorder?.Continue(serial, Section.Rays);
            json?.Key().Open('{').Field("from", from).Field("to", to).Field("open", open).Close('}');
            return this;
        }

        /// <summary>On a doubt: what it leaves open, such as "obstacle". An `until` of 0 lasts to the end.</summary>
        public Record Touch(string value, string id = null, double from = 0, double until = 0, Vec[] place = null,
            double radius = 0, string name = null)
        {
            JsonBytes json = recorder?.Continue(serial, Section.Touches);
            json?.Key().Open('{').Field("value", value).Field("id", id).Field("t", from).Field("name", name)
                .Field("until", until > 0 ? until : FieldValue.Unknown).Field("place", place)
                .Field("radius", place != null ? radius : FieldValue.Unknown).Close('}');
            return this;
        }

        Record Add(Section section, string name, FieldValue value)
        {
            recorder?.Add(serial, section, name, value);
            return this;
        }
    }

    /// <summary>Records one match. Each `time` is seconds since the match began.</summary>
    public sealed class MatchRecorder : IDisposable
    {
        public const int DefaultBacklog = 4 << 20;

        const string InsideSolid = "inside_solid = \"ignore\"";
        static readonly string[] AxesNames = { null, "unity", "godot", "unreal" };
        static readonly string[] SectionNames = { null, "vars", "dims", "weapon", "terms", "rays", "touches" };

        // What is no longer known when a record of each type is spoilt.
        static readonly string[,] Doubted = {
            { "solid", "map" }, { "terrain", "map" }, { "foliage", "map" }, { "move", "map" }, { "fire", "shots" },
            { "smoke", "smoke" }, { "sound", "sounds" }, { "lamp", "light" }, { "claim", "claims" },
            { "expect", "expectations" }, { "pose", "unit" }, { "set", "unit" }, { "unit", "unit" }, { "match", "unit" },
            { "zone", "unit" }, { "gunner", "unit" }, { "doubt", "unit" }, { "gap", "unit" }, { "time", "unit" },
            { "record", null },
        };

        readonly JsonBytes[] sections = new JsonBytes[SectionNames.Length];
        readonly JsonBytes line;
        readonly DiskWriter disk;
        readonly Axes axes;
        readonly Action<string> onError;
        string type, id, rules, rulesToml; // Of the open record. With none open, `type` is null.
        long serial;
        double time, gapFrom, gapLast;
        bool timed, expendable, inGap, closed, misused;
        int doubtsWritten;

        /// <summary>Starts a log in a new file. `onError` is told of each failure, perhaps on another thread.</summary>
        /// <param name="backlog">Bytes of poses and claims that may wait for the disk before they become a gap.</param>
        public MatchRecorder(string path, Axes axes, double tickRate, Action<string> onError = null,
            int backlog = DefaultBacklog)
            : this(() => new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.Read, 1), axes, tickRate,
                onError, backlog)
        {
        }

        /// <summary>Starts a log in the stream that `open` gives. The recorder's thread opens it and closes it.</summary>
        public MatchRecorder(Func<Stream> open, Axes axes, double tickRate, Action<string> onError = null,
            int backlog = DefaultBacklog)
        {
            for (int index = 0; index < sections.Length; ++index)
                sections[index] = new JsonBytes();
            line = sections[(int)Section.Fields];
            this.axes = axes;
            this.onError = onError ?? Console.Error.WriteLine;
            disk = new DiskWriter(open, backlog, Report);
            Match = Begin("match").With("axes", AxesNames[(int)axes]).With("tickRate", tickRate);
        }

        /// <summary>The match record. Give it its name, seed, rules or variables before any other record.</summary>
        public Record Match { get; }

        /// <summary>Records dropped, for lack of room or for a number that is not finite.</summary>
        public long Lost { get; private set; }

        public Record Unit(string id, string team) => Named(Begin("unit"), id).With("team", team);

        /// <summary>Something that the game knows to be missing. Go on with Touch.</summary>
        public Record Doubt(string cause, string cure = null) =>
            Begin("doubt").With("kind", "input").With("cause", cause).With("cure", cure);

        /// <summary>A box in the world. `size` is whole edges, with any scale applied.</summary>
        public Record Solid(string id, Vec center, Vec size, Quat rotation) => Box("solid", id, center, size, rotation);
        public Record Foliage(string id, Vec center, Vec size, Quat rotation) => Box("foliage", id, center, size, rotation);
        public Record Zone(string id, Vec center, Vec size, Quat rotation) => Box("zone", id, center, size, rotation);

        /// <summary>A solid of triangles. `corners` has three indices of `vertices` for each.</summary>
        public Record Mesh(string id, Vec[] vertices, int[] corners)
        {
            Record record = Named(Begin("solid"), id).With("vertices", vertices);
            line.Key("triangles").Open('[');
            for (int first = 0; corners != null && first + 2 < corners.Length; first += 3)
            {
                line.Key().Open('[');
                for (int corner = first; corner < first + 3; ++corner)
                    line.Key().Value(corners[corner]);
                line.Close(']');
            }
            line.Close(']');
            return record;
        }

        /// <summary>The first two are the south-west sample's coordinates, without the engine's up axis.
        /// `heights` is [row from the south, column from the west], and NaN is unknown ground.</summary>
        public Record Terrain(string id, double first, double second, double cell, float[,] heights)
        {
            Record record = Named(Begin("terrain"), id).With("origin", new[] { first, second }).With("cell", cell);
            line.Key("heights").Open('[');
            for (int row = 0; heights != null && row < heights.GetLength(0); ++row)
            {
                line.Key().Open('[');
                for (int column = 0; column < heights.GetLength(1); ++column)
                    line.Key().Value(OrUnknown(heights[row, column]));
                line.Close(']');
            }
            line.Close(']');
            return record;
        }

        public Record Lamp(string id, Vec position, double radius) =>
            Named(Begin("lamp"), id).With("pos", position).With("radius", radius);

        public Record Guide(string layer) => Begin("guide").With("layer", layer);

        /// <summary>A ray that the game's own physics cast, against which `sightline validate` tests the map.</summary>
        public Record Probe(double time, Vec from, Vec to, bool blocked) =>
            Begin("probe", time).With("from", from).With("to", to).With("blocked", blocked);

        /// <summary>`position` is on the ground, under the middle of the unit.</summary>
        public Record Pose(double time, string id, Vec position, Quat rotation) =>
            Turned(Event("pose", time, id).With("pos", position), rotation);

        /// <summary>`yaw` is degrees clockwise from north.</summary>
        public Record Pose(double time, string id, Vec position, double yaw) =>
            Event("pose", time, id).With("pos", position).With("yaw", yaw);

        public Record Absent(double time, string id) => Event("absent", time, id);
        public Record Gap(double time, double until) => Begin("gap", time).With("until", until);
        public Record Fire(double time, string id) => Event("fire", time, id);
        public Record Hit(double time, string id, string by = null) => Event("hit", time, id).With("by", by);
        public Record Destroyed(double time, string id, string by = null) => Event("destroyed", time, id).With("by", by);
        public Record Spawn(double time, string id) => Event("spawn", time, id);
        public Record Burning(double time, string id, bool on) => Event("burning", time, id).With("on", on);
        public Record Designate(double time, string id, string target) => Event("designate", time, id).With("target", target);
        public Record Damage(double time, string id, string part) => Event("damage", time, id).With("part", part);
        public Record Gunner(double time, string id, string action) => Event("gunner", time, id).With("action", action);
        public Record Sound(double time, string id, double loudness) => Event("sound", time, id).With("loudness", loudness);
        public Record Remove(double time, string id) => Event("remove", time, id);
        public Record Switch(double time, string lamp, bool on) => Event("switch", time, lamp).With("on", on);

        public Record Smoke(double time, Vec center, double radius, double duration) =>
            Begin("smoke", time).With("center", center).With("radius", radius).With("duration", duration);

        /// <summary>Variables of a unit, or without an id of the world. Go on with Var.</summary>
        public Record Set(double time, string id = null) => Event("set", time, id);

        /// <summary>Where a box solid or foliage is now. `yaw` is degrees clockwise from north.</summary>
        public Record Move(double time, string id, Vec center, double yaw) =>
            Event("move", time, id).With("center", center).With("yaw", yaw);

        /// <summary>The team `to` begins or ceases to be shown whatever the team `from` is.</summary>
        public Record Share(double time, string from, string to, bool on) =>
            Begin("share", time).With("from", from).With("to", to).With("on", on);

        /// <summary>The server has begun or ceased to show `target` to `team`.</summary>
        public Record Claim(double time, string team, string target, bool spotted) =>
            Begin("claim", time).With("team", team).With("target", target).With("spotted", spotted);

        /// <summary>One check that the server made. Go on with Term and Ray.</summary>
        public Record Check(double time, string observer, string target, bool spotted) =>
            Begin("claim", time).With("observer", observer).With("target", target).With("spotted", spotted);

        /// <summary>The state that the server gives a guard's meter.</summary>
        public Record Alert(double time, string observer, string target, string state) =>
            Begin("claim", time).With("means", "alert").With("observer", observer).With("target", target).With("state", state);

        /// <summary>Where the server says that a shell of `observer` landed.</summary>
        public Record Impact(double time, string observer, Vec position) =>
            Begin("claim", time).With("means", "impact").With("observer", observer).With("pos", position);

        /// <summary>A settled verdict, for `sightline verify`.</summary>
        public Record Expect(double time, string observer, string target, bool spotted) =>
            Begin("expect", time).With("observer", observer).With("target", target).With("spotted", spotted);

        /// <summary>A record of any type that has no time.</summary>
        public Record Begin(string type)
        {
            Commit();
            foreach (JsonBytes section in sections)
                section.Clear();
            this.type = type;
            id = null;
            timed = expendable = false;
            line.Open('{').Field("type", type);
            return new Record(this, serial);
        }

        /// <summary>A record of any type that happens at `time`.</summary>
        public Record Begin(string type, double time)
        {
            Commit();
            bool canBeLost = type == "pose" || type == "claim" || type == "probe";
            // A gap ends with a whole tick, and only once there is room for more than a record or two.
            if (canBeLost && inGap && time > gapLast && JsonBytes.IsFinite(time) && disk.HasCaughtUp)
                EndGap(time);
            Record record = Begin(type).With("t", time);
            timed = true;
            expendable = canBeLost;
            if (JsonBytes.IsFinite(time))
                this.time = time;
            else
                this.type = "time";
            return record;
        }

        /// <summary>Records that are already JSON, one to a line.</summary>
        public void Lines(string lines)
        {
            if (string.IsNullOrEmpty(lines) || closed)
                return;
            Commit();
            byte[] bytes = System.Text.Encoding.UTF8.GetBytes(lines[lines.Length - 1] == '\n' ? lines : lines + "\n");
            disk.Offer(bytes, bytes.Length, false);
        }

        /// <summary>Ends the match. It does not wait: the recorder's thread writes the rest and closes the file.</summary>
        public void Finish(double time)
        {
            Commit();
            if (inGap)
                EndGap((JsonBytes.IsFinite(time) ? time : gapLast) + 1);
            Begin("end", time);
            Close();
        }

        /// <summary>Blocks until all so far is written, or the time is up. Returns whether it is all there, with no
        /// doubt of the recorder's own. A game that runs faster than its disk can call this in place of having gaps.</summary>
        public bool Wait(int milliseconds = 10000)
        {
            Commit();
            return disk.Wait(milliseconds) && doubtsWritten == 0;
        }

        /// <summary>Closes the log and waits for the disk. Without Finish, a match is marked as cut.</summary>
        public void Dispose()
        {
            Close();
            disk.Wait(10000);
        }

        void Close()
        {
            Commit();
            if (inGap)
                EndGap(gapLast + 1);
            Commit();
            closed = true;
            disk.Close();
        }

        internal JsonBytes Continue(long asked, Section section)
        {
            if (asked == serial)
                return sections[(int)section];
            misused = true;
            return null;
        }

        internal void Add(long asked, Section section, string name, FieldValue value)
        {
            JsonBytes json = Continue(asked, section);
            if (json == null)
                return;
            if (section == Section.Vars || section == Section.Terms)
                json.Key(name).Value(value.Kind == FieldValue.Kinds.Number ? OrUnknown(value.Point.X) : value);
            else if (type == "match" && name == "rules")
                rules = value.Reference as string;
            else if (type == "match" && name == "rulesToml")
                rulesToml = value.Reference as string;
            else
                json.Field(name, value);

            // A body that physics has flung past the log's limit of 100,000 km would have the whole log refused.
            Vec point = value.Point;
            if (value.Kind == FieldValue.Kinds.Point && (name == "pos" || name == "center"))
                json.Spoilt |= Math.Max(Math.Abs(point.X), Math.Max(Math.Abs(point.Y), Math.Abs(point.Z)))
                    > (axes == Axes.Unreal ? 1e10 : 1e8);
        }

        static FieldValue OrUnknown(double number) => JsonBytes.IsFinite(number) ? number : FieldValue.Unknown;

        Record Named(Record record, string id) => record.With("id", this.id = id);

        Record Event(string type, double time, string id) => Named(Begin(type, time), id);

        Record Box(string type, string id, Vec center, Vec size, Quat rotation) =>
            Turned(Named(Begin(type), id).With("center", center).With("size", size), rotation);

        Record Turned(Record record, Quat turn)
        {
            line.Key("rot").Open('[').Item(turn.X).Item(turn.Y).Item(turn.Z).Item(turn.W).Close(']');
            line.Spoilt |= Math.Abs(turn.X * turn.X + turn.Y * turn.Y + turn.Z * turn.Z + turn.W * turn.W - 1) > 0.09;
            return record;
        }

        void EndGap(double until)
        {
            inGap = false;
            Gap(gapFrom, until);
        }

        void Commit()
        {
            // Ending one record may begin another, which says what was wrong with it.
            while (type != null || misused)
            {
                if (type != null)
                {
                    EndRecord();
                    continue;
                }
                misused = false;
                if (IsFirstDoubt(31))
                    OwnUp("a field was given to a record after the next had begun", "give a record all its fields at once")
                        .Touch("unit");
            }
        }

        void EndRecord()
        {
            string ended = type;
            type = null;
            ++serial;
            if (closed)
                return;
            if (ended == "match")
                line.Field("rules", rules).Field("rulesToml", EmbeddedRules());
            bool spoilt = JoinSections(ended == "set");

            // Without its match or its units a log cannot be read.
            if (spoilt && ended != "match" && ended != "unit")
                ++Lost;
            else if ((expendable && inGap) || !disk.Offer(line.Bytes, line.Length, expendable))
                NoteLoss();

            if (spoilt && ended == "pose" && id != null)
            {
                Absent(time, id);
                expendable = true;
            }
            else if (spoilt)
            {
                DoubtRecord(ended);
            }
        }

        bool JoinSections(bool isSet)
        {
            JsonBytes vars = sections[(int)Section.Vars], dims = sections[(int)Section.Dims];
            if (isSet && dims.Length > 0)
            {
                vars.Key("dims").Open('{').Append(dims).Close('}');
                dims.Clear();
            }
            for (int index = 1; index < sections.Length; ++index)
            {
                bool isList = index >= (int)Section.Rays;
                if (sections[index].Length > 0)
                    line.Key(SectionNames[index]).Open(isList ? '[' : '{').Append(sections[index]).Close(isList ? ']' : '}');
            }
            line.Close('}').Close('\n');
            return line.Spoilt;
        }

        void NoteLoss()
        {
            ++Lost;
            if (!expendable)
                return;
            gapFrom = inGap ? gapFrom : time;
            gapLast = time;
            inGap = true;
        }

        // Such a doubt lasts to the end, so each is written once.
        void DoubtRecord(string spoilt)
        {
            int kind = 0;
            while (kind + 1 < Doubted.GetLength(0) && Doubted[kind, 0] != spoilt)
                ++kind;
            string unit = spoilt == "unit" ? id : null;
            double from = timed ? time : 0;
            if (!IsFirstDoubt(kind) && unit == null)
                return;
            Record doubt = OwnUp("a " + Doubted[kind, 0] + " held a number that is not finite, or is too far off",
                "find where the game makes that number");
            if (Doubted[kind, 1] != null)
                doubt.Touch(Doubted[kind, 1], unit, from);
        }

        bool IsFirstDoubt(int kind)
        {
            int before = doubtsWritten;
            doubtsWritten |= 1 << kind;
            return doubtsWritten != before;
        }

        Record OwnUp(string cause, string cure)
        {
            Report(cause + "; " + cure);
            return Doubt(cause, cure);
        }

        void Report(string message)
        {
            try
            {
                onError("Sightline: " + message);
            }
            catch (Exception)
            {
                // On the recorder's thread, a handler that throws would end the whole process.
            }
        }

        // The rays of Unity and Godot pass out of a collider that they start in, so the match's rules must say so.
        string EmbeddedRules()
        {
            bool isFile = rulesToml == null && rules != null && Regex.IsMatch(rules, "[/\\\\]|\\.[tT][oO][mM][lL]$");
            if (isFile || (axes != Axes.Unity && axes != Axes.Godot))
                return rulesToml;
            string toml = (rulesToml ?? (rules == null ? "" : "extends = \"" + rules + "\"\n")).TrimStart('\uFEFF');
            if (Regex.IsMatch(toml, "^[^#\n]*inside_solid[\"']?[ \t]*=", RegexOptions.Multiline))
                return toml;
            var table = Regex.Match(toml, "^[ \t]*\\[[ \t]*[\"']?spotting[\"']?[ \t]*\\][^\r\n]*", RegexOptions.Multiline);
            if (table.Success)
                return toml.Insert(table.Index + table.Length, "\n" + InsideSolid);
            var inline = Regex.Match(toml, "^[ \t]*spotting[ \t]*=[ \t]*\\{[ \t]*(?=(\\})?)", RegexOptions.Multiline);
            if (inline.Success)
                return toml.Insert(inline.Index + inline.Length, InsideSolid + (inline.Groups[1].Success ? "" : ", "));
            return "spotting." + InsideSolid + "\n" + toml;
        }
    }

    /// <summary>Each is gathered apart, so that a record's fields may be given in any order.</summary>
    enum Section { Fields, Vars, Dims, Weapon, Terms, Rays, Touches }

    /// <summary>JSON as UTF-8. It makes its own digits, since the runtime's differ by version and locale, and allocate.</summary>
    sealed class JsonBytes
    {
        public byte[] Bytes = new byte[4096];
        public int Length;
        public bool Spoilt;
        bool needsComma;

        public static bool IsFinite(double number) => !double.IsNaN(number) && !double.IsInfinity(number);

        public void Clear()
        {
            Length = 0;
            Spoilt = needsComma = false;
        }

        public JsonBytes Open(char bracket)
        {
            Put(bracket);
            needsComma = false;
            return this;
        }

        public JsonBytes Close(char bracket)
        {
            Put(bracket);
            needsComma = true;
            return this;
        }

        public JsonBytes Key(string name = null)
        {
            if (needsComma)
                Put(',');
            needsComma = true;
            if (name != null)
            {
                Quote(name);
                Put(':');
            }
            return this;
        }

        public JsonBytes Append(JsonBytes other)
        {
            for (int index = 0; index < other.Length; ++index)
                Put(other.Bytes[index]);
            Spoilt |= other.Spoilt;
            return this;
        }

        /// <summary>An unknown value is left out, and so is a number that is not finite.</summary>
        public JsonBytes Field(string name, FieldValue value)
        {
            if (value.Kind == FieldValue.Kinds.Number && !IsFinite(value.Point.X))
                Spoilt = true;
            else if (value.Kind != FieldValue.Kinds.Unknown)
                Key(name ?? "").Value(value);
            return this;
        }

        public JsonBytes Item(double number) => Key().Number(number, false);

        public JsonBytes Value(FieldValue value)
        {
            switch (value.Kind)
            {
                case FieldValue.Kinds.Unknown: Put("null"); break;
                case FieldValue.Kinds.Flag: Put(value.Flag ? "true" : "false"); break;
                case FieldValue.Kinds.Whole: Decimal(value.Flag, value.Whole, 0); break;
                case FieldValue.Kinds.Number: Number(value.Point.X); break;
                case FieldValue.Kinds.Point: Open('[').Item(value.Point.X).Item(value.Point.Y).Item(value.Point.Z).Close(']'); break;
                default: Reference(value.Reference); break;
            }
            return this;
        }

        /// <summary>To six decimals, and with `keepSmall` to at least six digits.</summary>
        public JsonBytes Number(double number, bool keepSmall = true)
        {
            Spoilt |= !IsFinite(number);
            double size = IsFinite(number) ? Math.Abs(number) : 0;
            int exponent = 0;
            if (size < 8796093022208.0) // 2^43, whose millionths still fit in 64 bits.
            {
                size *= 1e6;
                for (exponent = -6; keepSmall && size > 1e-300 && size < 1e5; --exponent)
                    size *= 10;
                size += 0.5;
            }
            else if (size >= (number < 0 ? 9223372036854775808.0 : 18446744073709551616.0))
            {
                for (; size >= 1e12; ++exponent)
                    size /= 10;
                size += 0.5;
            }
            Decimal(number < 0, (ulong)size, exponent);
            return this;
        }

        void Reference(object reference)
        {
            if (reference is string)
            {
                Quote((string)reference);
                return;
            }
            Open('[');
            foreach (string text in reference as string[] ?? Array.Empty<string>())
                Key().Quote(text ?? "");
            foreach (double number in reference as double[] ?? Array.Empty<double>())
                Item(number);
            foreach (Vec point in reference as Vec[] ?? Array.Empty<Vec>())
                Key().Value(point);
            Close(']');
        }

        // Writes `whole` times ten to the power of `exponent`.
        void Decimal(bool negative, ulong whole, int exponent)
        {
            for (; exponent != 0 && whole % 10 == 0; exponent = whole == 0 ? 0 : exponent + 1)
                whole /= 10;
            int decimals = exponent < 0 && exponent >= -12 ? -exponent : 0;
            if (negative && whole > 0)
                Put('-');
            Digits(whole, decimals);
            if (exponent == -decimals)
                return;
            Put(exponent < 0 ? "e-" : "e+");
            Digits((ulong)Math.Abs(exponent), 0);
        }

        void Digits(ulong whole, int decimals)
        {
            if (whole >= 10 || decimals > 0)
                Digits(whole / 10, decimals - 1);
            if (decimals == 1)
                Put('.');
            Put('0' + (int)(whole % 10));
        }

        void Quote(string text)
        {
            Put('"');
            for (int index = 0; index < text.Length; ++index)
            {
                int letter = text[index];
                if (char.IsSurrogate(text[index]))
                    letter = char.IsSurrogatePair(text, index) ? char.ConvertToUtf32(text, index++) : '?';
                if (letter == '"' || letter == '\\' || letter == '\n')
                {
                    Put('\\');
                    Put(letter == '\n' ? 'n' : letter);
                }
                else if (letter < ' ')
                {
                    Put(letter < 16 ? "\\u000" : "\\u001");
                    Put("0123456789abcdef"[letter % 16]);
                }
                else
                {
                    int following = letter < 0x80 ? 0 : letter < 0x800 ? 1 : letter < 0x10000 ? 2 : 3;
                    Put(following == 0 ? letter : (0xF80 >> following & 0xF0) | letter >> 6 * following);
                    while (following-- > 0)
                        Put(0x80 | (letter >> 6 * following & 0x3F));
                }
            }
            Put('"');
        }

        void Put(string ascii)
        {
            foreach (char letter in ascii)
                Put(letter);
        }

        void Put(int code)
        {
            if (Length == Bytes.Length)
                Array.Resize(ref Bytes, Length * 2);
            Bytes[Length++] = (byte)code;
        }
    }

    /// <summary>Two buffers: the game fills one while a thread writes the other. The lock is never held during a write.</summary>
    sealed class DiskWriter
    {
        const int MostBytes = 1 << 29;
        const int Slack = 1 << 18;
        const int MillisecondsBetweenWrites = 250;
        const int TriesAfterClosing = 8;

        readonly object gate = new object();
        readonly AutoResetEvent wake = new AutoResetEvent(false);
        readonly Func<Stream> open;
        readonly Action<string> report;
        readonly int backlog;
        readonly Thread thread;

        // Under the lock.
        byte[] filling;
        int filled, filledExpendable;
        long offered, written;
        bool closing, broken, stopped;

        // The thread's own.
        byte[] writing;
        int toWrite;
        Stream stream;
        long position;
        bool failing;

        public DiskWriter(Func<Stream> open, int backlog, Action<string> report)
        {
            this.open = open;
            this.report = report;
            this.backlog = Math.Min(Math.Max(backlog, 4096), MostBytes / 4);
            filling = new byte[this.backlog + Slack];
            writing = new byte[filling.Length];
            thread = new Thread(Run) { Name = "Sightline", IsBackground = true };
            thread.Start();
        }

        public bool HasCaughtUp
        {
            get { lock (gate) return filledExpendable <= backlog / 4; }
        }

        /// <summary>What is not expendable makes the buffer grow, so that it neither waits nor takes the poses' room.</summary>
        public bool Offer(byte[] bytes, int size, bool expendable)
        {
            bool breaks, hurry;
            lock (gate)
            {
                if (broken || (expendable && filledExpendable + size > backlog))
                    return false;
                long needed = expendable ? 0 : (long)filled + size + backlog - filledExpendable;
                breaks = broken = needed > MostBytes;
                hurry = filled <= backlog / 4 && filled + size > backlog / 4;
                if (!broken)
                {
                    if (needed > filling.Length)
                        Array.Resize(ref filling, (int)Math.Min(needed + needed / 2, MostBytes));
                    Buffer.BlockCopy(bytes, 0, filling, filled, size);
                    filled += size;
                    filledExpendable += expendable ? size : 0;
                    offered += size;
                }
            }
            if (hurry)
                wake.Set();
            if (breaks)
                report("the log ends here, since 512 MB of it are waiting for the disk");
            return !breaks;
        }

        public void Close()
        {
            lock (gate)
            {
                closing = true;
                if (!stopped)
                    thread.IsBackground = false; // A process that exits now still writes the rest.
            }
            wake.Set();
        }

        public bool Wait(int milliseconds)
        {
            var clock = System.Diagnostics.Stopwatch.StartNew();
            wake.Set();
            lock (gate)
            {
                while (!stopped && (closing || written < offered))
                {
                    long left = milliseconds < 0 ? Timeout.Infinite : Math.Max(0, milliseconds - clock.ElapsedMilliseconds);
                    if (!Monitor.Wait(gate, (int)left))
                        return false;
                }
                return written == offered && !broken;
            }
        }

        void Run()
        {
            for (int triesLeft = TriesAfterClosing; triesLeft > 0;)
            {
                bool isLast;
                lock (gate)
                {
                    isLast = closing;
                    if (toWrite == 0)
                    {
                        byte[] full = filling;
                        filling = writing;
                        writing = full;
                        toWrite = filled;
                        filled = filledExpendable = 0;
                    }
                }
                bool wrote = TryWrite();
                bool isDrained;
                lock (gate)
                {
                    written += wrote ? toWrite : 0;
                    toWrite = wrote ? 0 : toWrite;
                    isDrained = written == offered;
                    Monitor.PulseAll(gate);
                }
                if (isLast && isDrained)
                    break;
                if (wrote && writing.Length > 4L * (backlog + Slack))
                    writing = new byte[backlog + Slack];
                triesLeft -= isLast && !wrote ? 1 : 0;
                if (!isLast || !wrote)
                    wake.WaitOne(MillisecondsBetweenWrites);
            }
            bool closedWell = TryClose();
            lock (gate)
            {
                stopped = true;
                broken |= !closedWell;
                Monitor.PulseAll(gate);
            }
        }

        bool TryWrite()
        {
            try
            {
                if (stream == null)
                {
                    stream = open();
                    position = stream.CanSeek ? stream.Position : 0;
                }
                else if (failing)
                {
                    stream.Position = position; // Over what the failed write left. A stream that cannot seek stays failed.
                }
                if (toWrite > 0)
                {
                    stream.Write(writing, 0, toWrite);
                    stream.Flush();
                }
                position += toWrite;
                failing = false;
            }
            catch (Exception error)
            {
                Fail(error);
            }
            return !failing;
        }

        bool TryClose()
        {
            try
            {
                stream?.Dispose();
                return true;
            }
            catch (Exception error)
            {
                Fail(error);
                return false;
            }
        }

        void Fail(Exception error)
        {
            if (!failing)
                report("cannot write the log: " + error.Message);
            failing = true;
        }
    }
}
