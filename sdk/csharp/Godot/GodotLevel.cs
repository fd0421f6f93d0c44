// For Godot 4 with .NET. It needs MatchRecorder.cs, and the add-on in res://addons/sightline, which reads the level.
using System.Collections.Generic;
using Godot;

namespace Sightline
{
    /// <summary>Writes a scene's colliders into a log, and keeps up with them as they move, appear and go.</summary>
    public sealed class GodotLevel
    {
        static readonly StringName FollowMethod = "follow", TakeLinesMethod = "take_lines";

        readonly MatchRecorder log;
        readonly GodotObject level = GD.Load<GDScript>("res://addons/sightline/level.gd").New().AsGodotObject();
        readonly HashSet<ulong> units = new HashSet<ulong>();

        public GodotLevel(MatchRecorder log) { this.log = log; }

        /// <summary>Colliders on the layers of `mask` become solids, and those in the group "sightline_foliage" foliage.</summary>
        public void Add(Node root, uint mask = uint.MaxValue, string prefix = "")
        {
            level.Call("add", root, mask, prefix);
            Write();
        }

        /// <summary>Reads a GridMap again, after one of its cells has been given another item.</summary>
        public void Refresh(Node node) => level.Call("refresh", node);

        /// <summary>Casts rays between random points of `area`, so that `sightline validate` can test the map.</summary>
        public void AddProbes(World3D world, Aabb area, int count = 200, uint mask = uint.MaxValue)
        {
            level.Call("add_probes", world, area, count, mask);
            Write();
        }

        /// <summary>Records a unit, and leaves its colliders out of the map. Its origin is `height` above the ground.</summary>
        public Record Pose(double time, string id, Node3D unit, float height = 0)
        {
            if (units.Add(unit.GetInstanceId()))
                level.Call("leave_out", unit);
            Transform3D place = unit.GlobalTransform;
            return log.Pose(time, id, place.Origin - place.Basis.Y.Normalized() * height, place.Basis.GetRotationQuaternion());
        }

        /// <summary>Call it on every physics frame, after the poses.</summary>
        public void Follow(double time)
        {
            level.Call(FollowMethod, time);
            Write();
        }

        /// <summary>Call it before the recorder's Finish.</summary>
        public void Close()
        {
            level.Call("close");
            Write();
        }

        void Write() => log.Lines(level.Call(TakeLinesMethod).AsString());
    }

    // The log says that it is in Godot's axes, so nothing is turned here.
    public partial struct Vec
    {
        public static implicit operator Vec(Vector3 vector) => new Vec(vector.X, vector.Y, vector.Z);
    }

    public partial struct Quat
    {
        public static implicit operator Quat(Quaternion turn) => new Quat(turn.X, turn.Y, turn.Z, turn.W);
    }

    public partial struct FieldValue
    {
        public static implicit operator FieldValue(Vector3 point) => (Vec)point;
        public static implicit operator FieldValue(Vector3[] points) =>
            points == null ? null : System.Array.ConvertAll(points, point => (Vec)point);
    }
}
