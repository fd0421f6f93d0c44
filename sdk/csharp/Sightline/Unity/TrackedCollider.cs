using System;
using System.Collections.Generic;
using UnityEngine;

namespace Sightline
{
    /// <summary>One collider, and what the log says of it so far.</summary>
    sealed class TrackedCollider
    {
        const double SecondsToSettle = 0.5, SecondsOfADoubt = 1;

        public readonly Collider Collider;
        public bool IsStale; // Its shape has changed in a way that its envelope does not show.
        public bool IsUnit, IsWatched;

        readonly UnityLevel level;
        readonly MatchRecorder log;
        readonly string path;
        readonly List<string> ids = new List<string>();
        string kind; // "solid" or "foliage", or null while rays pass through it.
        Envelope now, declared;
        UnityEngine.Object source;
        bool isBox, isSettling;
        int versions;
        double looked = double.NaN, changed, doubtedUntil;
        Vector3 doubtedFrom, doubtedTo;
        float doubtedRadius;

        public TrackedCollider(UnityLevel level, MatchRecorder log, Collider collider, string path)
        {
            this.level = level;
            this.log = log;
            this.path = path;
            Collider = collider;
        }

        public bool HasBeenLookedAt => !double.IsNaN(looked);

        /// <summary>Writes what has happened to it, and returns whether anything has. `before` is the previous tick.</summary>
        public bool Follow(double time, double before)
        {
            string nextKind = IsUnit ? null : level.KindOf(Collider);
            Envelope next = nextKind == null ? now : Envelope.Of(Collider);
            UnityEngine.Object nextSource = nextKind == null ? null : (Collider as MeshCollider)?.sharedMesh;
            bool isReshaped = IsStale || nextSource != source;
            bool differs = nextKind != kind || (kind != null && (isReshaped || !next.IsNear(now)));
            if (differs && looked < before && !IsUnit)
            {
                Record doubt = log.Doubt("\"" + path + "\" changed between two looks at it", "call Watch for it");
                Touch(Touch(doubt, "map", now, looked, time, kind != null), "map", next, looked, time, nextKind != null);
            }
            Envelope last = now;
            bool isNew = nextKind != kind;
            now = differs ? next : now;
            kind = nextKind;
            source = nextSource;
            IsStale = false;
            looked = time;

            if (isNew)
            {
                Remove(time);
                Write(time);
            }
            else if (differs && isBox && !isReshaped && now.IsMoveOf(declared))
            {
                if (changed < before) // Otherwise it would glide here from where it last stopped.
                    log.Move(before, ids[0], last.Center, last.Yaw);
                log.Move(time, ids[0], now.Center, now.Yaw);
            }
            else if (differs)
            {
                Remove(time);
                isSettling = true;
            }
            changed = differs ? time : changed;
            if (isSettling && time >= changed + SecondsToSettle)
                Write(time);
            else if (isSettling)
                DoubtMotion(time, (now.Center - last.Center).magnitude);
            return differs;
        }

        void Remove(double time)
        {
            foreach (string id in ids)
                log.Remove(time, id);
            ids.Clear();
            isBox = isSettling = false;
        }

        void Write(double time)
        {
            isSettling = false;
            if (kind == null)
                return;
            string id = ++versions == 1 ? path : path + "@" + versions;
            if (kind == "foliage")
                WriteFoliage(id, time);
            else if (Collider is TerrainCollider terrain)
                WriteTerrain(terrain.terrainData, id, time);
            else if (Collider is MeshCollider mesh)
                WriteMesh(mesh, id, time);
            else if (IsSheared(Collider.transform))
                Doubt(time, "is turned within a parent that is scaled unevenly", "scale its parent evenly");
            else if (Collider is BoxCollider)
                Describe(WriteBox("solid", id, now, time), true);
            else if (Collider is SphereCollider || Collider is CapsuleCollider || Collider is CharacterController)
                WriteTriangles(Triangles.OfCapsule(now), id, time);
            else
                Doubt(time, "is a " + Collider.GetType().Name, "take it off the layers that block sight");
        }

        void WriteFoliage(string id, double time)
        {
            bool isExact = (Collider is BoxCollider || Collider is SphereCollider) && !IsSheared(Collider.transform);
            bool isFlat = Math.Abs(Vector3.Dot(Vector3.Cross(now.Right, now.Up), now.Forward)) < 1e-10f;
            Record record = WriteBox("foliage", id, isFlat ? now.Cube : now, time).With("approximate", !isExact);
            Describe(record.With("shape", isExact && Collider is SphereCollider ? "ellipsoid" : "box"), !isFlat);
        }

        void WriteMesh(MeshCollider collider, string id, double time)
        {
            Mesh mesh = collider.sharedMesh;
            if (mesh == null)
                return;
            Vector3[] vertices = mesh.isReadable || !Application.isPlaying ? mesh.vertices : new Vector3[0];
            if (vertices.Length == 0 && mesh.vertexCount > 0)
            {
                Doubt(time, "has a mesh that scripts cannot read", "turn on Read/Write in its import settings");
                return;
            }
            Transform place = collider.transform;
            vertices = Array.ConvertAll(vertices, vertex => place.TransformPoint(vertex));
            bool mirrored = Vector3.Dot(Vector3.Cross(place.TransformVector(Vector3.right), place.TransformVector(Vector3.up)),
                place.TransformVector(Vector3.forward)) < 0;
            Triangles triangles = collider.convex ? Triangles.OfHull(vertices) : Triangles.OfMesh(vertices, mesh.triangles, mirrored);
            if (triangles == null)
                Doubt(time, "is convex, but has no hull with a volume", "turn off Convex, or use a box");
            else
                WriteTriangles(triangles, id, time);
        }

        // Unity neither turns nor scales a terrain.
        void WriteTerrain(TerrainData data, string id, double time)
        {
            if (data == null)
                return;
            Vector3 origin = Collider.transform.position, size = data.size;
            int samples = data.heightmapResolution;
            float[,] heights = data.GetHeights(0, 0, samples, samples);
            for (int z = 0; z < samples; ++z)
            {
                for (int x = 0; x < samples; ++x)
                    heights[z, x] = origin.y + heights[z, x] * size.y;
            }
            bool[,] isSurface = data.GetHoles(0, 0, data.holesResolution, data.holesResolution);
            bool isPlain = Math.Abs(size.x - size.z) < Envelope.Tolerance; // A log's terrain has square cells and no holes.
            foreach (bool cell in isSurface)
                isPlain &= cell;
            if (isPlain)
                Describe(Declared(log.Terrain(id, origin.x, origin.z, (double)size.x / (samples - 1), heights), id, time), false);
            else
                WriteTriangles(Triangles.OfGround(heights, isSurface, origin, size / (samples - 1)), id, time);
            WriteTrees(data, id, time);
        }

        // A script cannot ask whether a terrain's trees collide, so each is a box through which sight is uncertain.
        void WriteTrees(TerrainData data, string id, double time)
        {
            TreePrototype[] prototypes = data.treePrototypes;
            Collider[][] trunks = Array.ConvertAll(prototypes,
                tree => tree.prefab == null ? new Collider[0] : tree.prefab.GetComponentsInChildren<Collider>(true));
            int count = 0;
            foreach (TreeInstance tree in data.treeInstances)
            {
                if (tree.prototypeIndex < 0 || tree.prototypeIndex >= trunks.Length)
                    continue;
                foreach (Collider trunk in trunks[tree.prototypeIndex])
                {
                    float radius = Envelope.Of(trunk).Spine(out Vector3 from, out Vector3 to);
                    from -= prototypes[tree.prototypeIndex].prefab.transform.position;
                    to -= prototypes[tree.prototypeIndex].prefab.transform.position;
                    float wide = (radius + Math.Max(Flat(from), Flat(to))) * tree.widthScale; // However it is turned.
                    float high = (radius + Math.Abs(to.y - from.y) / 2) * tree.heightScale;
                    Vector3 center = Collider.transform.position + Vector3.Scale(tree.position, data.size)
                        + Vector3.up * ((from.y + to.y) / 2 * tree.heightScale);
                    Envelope box = Envelope.Turned(center, new Vector3(wide, high, wide), Quaternion.identity);
                    WriteBox("solid", id + "/tree#" + ++count, box, time).With("approximate", true);
                }
            }
        }

        void WriteTriangles(Triangles mesh, string id, double time)
        {
            if (mesh.Corners.Count > 0)
                Describe(Declared(log.Mesh(id, mesh.Vertices.ConvertAll(point => (Vec)point).ToArray(), mesh.Corners.ToArray()),
                    id, time), false);
        }

        Record WriteBox(string type, string id, Envelope box, double time) =>
            Declared(log.Begin(type).With("id", id).With("center", box.Center).With("axes", box.HalfEdges), id, time);

        Record Declared(Record record, string id, double time)
        {
            ids.Add(id);
            return time > 0 ? record.With("t", time) : record;
        }

        void Describe(Record record, bool canMove)
        {
            isBox = canMove;
            declared = now;
            level.Describe?.Invoke(Collider, record);
        }

        void Doubt(double time, string what, string cure)
        {
            bool isSheared = !(Collider is MeshCollider) && IsSheared(Collider.transform);
            Touch(log.Doubt("the collider \"" + path + "\" " + what + ", so the map lacks it", cure), "obstacle",
                isSheared ? now.Cube : now, time, 0, true);
        }

        // The doubt is written ahead, so that it is there even if the server is killed.
        void DoubtMotion(double time, float step)
        {
            float radius = now.Spine(out Vector3 from, out Vector3 to);
            float strayed = Math.Max((from - doubtedFrom).magnitude, (to - doubtedTo).magnitude);
            if (time < doubtedUntil - SecondsOfADoubt / 4 && strayed + radius <= doubtedRadius)
                return;
            doubtedFrom = from;
            doubtedTo = to;
            doubtedRadius = radius + Math.Min(1 + 30 * step, 10);
            doubtedUntil = time + SecondsOfADoubt;
            log.Doubt("the collider \"" + path + "\" moves or changes in a way that a log cannot follow",
                    "use an upright box, or take it off the layers that block sight")
                .Touch("obstacle", null, time, doubtedUntil, new Vec[] { from, to }, doubtedRadius);
        }

        static Record Touch(Record doubt, string value, Envelope box, double from, double until, bool applies)
        {
            float radius = box.Spine(out Vector3 one, out Vector3 other);
            return applies ? doubt.Touch(value, null, from, until, new Vec[] { one, other }, radius) : doubt;
        }

        static float Flat(Vector3 vector) => new Vector3(vector.x, 0, vector.z).magnitude;

        static bool IsSheared(Transform place)
        {
            Vector3 x = place.TransformVector(Vector3.right).normalized, y = place.TransformVector(Vector3.up).normalized,
                z = place.TransformVector(Vector3.forward).normalized;
            return Math.Abs(Vector3.Dot(x, y)) + Math.Abs(Vector3.Dot(y, z)) + Math.Abs(Vector3.Dot(z, x)) > 0.002f;
        }
    }
}
