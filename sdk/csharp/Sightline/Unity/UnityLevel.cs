using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Sightline
{
    /// <summary>Writes a scene's colliders into a log, and keeps up with them as they move, appear and go.</summary>
    public sealed class UnityLevel
    {
        const int LooksPerTick = 256;

        /// <summary>May add fields, such as tags or a kind of foliage, to the record of a collider.</summary>
        public Action<Collider, Record> Describe;

        readonly MatchRecorder log;
        readonly int walls, foliage;
        readonly bool hitsTriggers;
        readonly Dictionary<Collider, TrackedCollider> tracked = new Dictionary<Collider, TrackedCollider>();
        readonly Dictionary<string, int> paths = new Dictionary<string, int>();
        readonly HashSet<Transform> units = new HashSet<Transform>();
        readonly List<TrackedCollider> added = new List<TrackedCollider>();
        readonly List<TrackedCollider> watched = new List<TrackedCollider>();
        readonly Queue<TrackedCollider> resting = new Queue<TrackedCollider>();
        double before = double.NaN;

        /// <summary>`walls` and `triggers` are what the game gives its own rays of sight. `foliage` is a mask too.</summary>
        public UnityLevel(MatchRecorder log, int walls = Physics.DefaultRaycastLayers, int foliage = 0,
            QueryTriggerInteraction triggers = QueryTriggerInteraction.UseGlobal)
        {
            this.log = log;
            this.walls = walls & ~foliage;
            this.foliage = foliage;
            hitsTriggers = triggers == QueryTriggerInteraction.UseGlobal
                ? Physics.queriesHitTriggers
                : triggers == QueryTriggerInteraction.Collide;
        }

        public void AddOpenScenes()
        {
            for (int index = 0; index < SceneManager.sceneCount; ++index)
            {
                if (SceneManager.GetSceneAt(index).isLoaded)
                    Array.ForEach(SceneManager.GetSceneAt(index).GetRootGameObjects(), Add);
            }
        }

        /// <summary>Takes the colliders in and under `root`. Call it for whatever the game spawns later, and again for
        /// an object whose mesh or terrain the game has edited.</summary>
        public void Add(GameObject root)
        {
            foreach (Collider collider in root.GetComponentsInChildren<Collider>(true))
            {
                if (tracked.TryGetValue(collider, out TrackedCollider known))
                {
                    known.IsStale = collider is MeshCollider || collider is TerrainCollider;
                    Promote(known);
                    continue;
                }
                var one = new TrackedCollider(this, log, collider, PathOf(collider.transform)) { IsUnit = IsOfUnit(collider) };
                tracked[collider] = one;
                added.Add(one);
            }
        }

        /// <summary>Looks at these colliders on every tick. Those with a Rigidbody need no such call.</summary>
        public void Watch(GameObject root)
        {
            foreach (Collider collider in root.GetComponentsInChildren<Collider>(true))
            {
                if (tracked.TryGetValue(collider, out TrackedCollider known))
                    Promote(known);
            }
        }

        /// <summary>The colliders in and under `root` are no part of the map.</summary>
        public void LeaveOut(Transform root)
        {
            if (!units.Add(root))
                return;
            foreach (Collider collider in root.GetComponentsInChildren<Collider>(true))
            {
                if (!tracked.TryGetValue(collider, out TrackedCollider known))
                    continue;
                known.IsUnit = true;
                Promote(known);
            }
        }

        /// <summary>Records a unit, and leaves its colliders out of the map. Its origin is `height` above the ground.</summary>
        public Record Pose(double time, string id, Transform unit, float height = 0)
        {
            LeaveOut(unit);
            return log.Pose(time, id, unit.position - unit.rotation * Vector3.up * height, unit.rotation);
        }

        /// <summary>Call it on every tick, after the poses. The first call writes the map.</summary>
        public void Follow(double time)
        {
            int kept = 0;
            for (int index = 0; index < watched.Count; ++index)
            {
                TrackedCollider one = watched[index];
                one.Follow(time, before);
                if (!Forgets(one))
                    watched[kept++] = one;
            }
            watched.RemoveRange(kept, watched.Count - kept);

            // A large level is looked at a part at a time.
            for (int looks = Math.Min(resting.Count, LooksPerTick); looks > 0; --looks)
            {
                TrackedCollider one = resting.Dequeue();
                if (!one.IsWatched)
                    Keep(one, one.Follow(time, before));
            }
            foreach (TrackedCollider one in added)
            {
                if (double.IsNaN(before) && time > 0) // The first map has stood since the start.
                    one.Follow(0, before);
                one.Follow(time, before);
                Keep(one, one.IsWatched || (one.Collider != null && one.Collider.attachedRigidbody != null));
            }
            added.Clear();
            before = time;
        }

        /// <summary>Casts rays between random points of `area`, so that `sightline validate` can test the map.</summary>
        public void AddProbes(double time, Bounds area, int count = 200)
        {
            var random = new System.Random(1);
            var triggers = hitsTriggers ? QueryTriggerInteraction.Collide : QueryTriggerInteraction.Ignore;
            Func<Vector3> pick = () =>
            {
                // Unity's rays pass out of a collider that they start in, so each end is lifted above whatever is there.
                Vector3 top = area.min + Vector3.Scale(area.size, new Vector3((float)random.NextDouble(), 1, (float)random.NextDouble()));
                bool lands = Physics.Linecast(top, top - Vector3.up * area.size.y, out RaycastHit below, walls, triggers);
                return (lands ? below.point : top) + Vector3.up * (0.5f + 3.5f * (float)random.NextDouble());
            };
            for (int index = 0; index < count; ++index)
            {
                Vector3 from = pick(), to = pick();
                bool blocked = Physics.Linecast(from, to, out RaycastHit hit, walls, triggers);
                if (!blocked || !IsOfUnit(hit.collider))
                    log.Probe(time, from, to, blocked);
            }
        }

        internal string KindOf(Collider collider)
        {
            if (collider == null || !collider.enabled || !collider.gameObject.activeInHierarchy)
                return null;
            int layer = 1 << collider.gameObject.layer;
            if ((layer & foliage) != 0)
                return "foliage";
            return (layer & walls) != 0 && (hitsTriggers || !collider.isTrigger) ? "solid" : null;
        }

        void Promote(TrackedCollider one)
        {
            if (!one.IsWatched && one.HasBeenLookedAt)
                watched.Add(one);
            one.IsWatched = true;
        }

        void Keep(TrackedCollider one, bool watch)
        {
            if (Forgets(one))
                return;
            one.IsWatched = watch;
            if (watch)
                watched.Add(one);
            else
                resting.Enqueue(one);
        }

        bool Forgets(TrackedCollider one)
        {
            if (one.Collider != null && !one.IsUnit)
                return false;
            tracked.Remove(one.Collider);
            return true;
        }

        bool IsOfUnit(Collider collider)
        {
            Transform place = collider.transform;
            while (place != null && !units.Contains(place))
                place = place.parent;
            return place != null;
        }

        string PathOf(Transform place)
        {
            string path = place.name;
            for (place = place.parent; place != null; place = place.parent)
                path = place.name + "/" + path;
            paths.TryGetValue(path, out int earlier);
            paths[path] = earlier + 1;
            return earlier == 0 ? path : path + "#" + (earlier + 1);
        }
    }
}
