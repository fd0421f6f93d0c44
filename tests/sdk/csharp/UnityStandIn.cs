// As much of Unity's scripting API as the package uses, with the documented names, types and meanings. It is not Unity:
// it lets the package be compiled, and its sums be checked. A lossyScale here is right only where there is no shear.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 zero => new Vector3();
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public float this[int index] => index == 0 ? x : index == 1 ? y : z;
        public float magnitude => (float)Math.Sqrt(Dot(this, this));
        public Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static Vector3 Cross(Vector3 a, Vector3 b) =>
            new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        Vector3 Axis => new Vector3(x, y, z);
        static Quaternion Of(Vector3 axis, float real) => new Quaternion { x = axis.x, y = axis.y, z = axis.z, w = real };
        public static Quaternion identity => Of(Vector3.zero, 1);
        public static Quaternion AngleAxis(float angle, Vector3 axis) =>
            Of(axis * (float)Math.Sin(angle * Math.PI / 360), (float)Math.Cos(angle * Math.PI / 360));
        public static Quaternion operator *(Quaternion a, Quaternion b) =>
            Of(b.Axis * a.w + a.Axis * b.w + Vector3.Cross(a.Axis, b.Axis), a.w * b.w - Vector3.Dot(a.Axis, b.Axis));
        public static Vector3 operator *(Quaternion turn, Vector3 point) => (turn * Of(point, 0) * Of(turn.Axis * -1, turn.w)).Axis;
    }

    public struct Bounds
    {
        public Vector3 center, extents;

        public Bounds(Vector3 center, Vector3 size) { this.center = center; extents = size / 2; }
        public Vector3 size => extents * 2;
        public Vector3 min => center - extents;
    }

    /// <summary>One that has been destroyed equals null.</summary>
    public class Object
    {
        bool destroyed;

        public static void Destroy(Object gone) => gone.destroyed = true;
        static object Live(Object one) => (object)one == null || one.destroyed ? null : (object)one;
        public static bool operator ==(Object a, Object b) => ReferenceEquals(Live(a), Live(b));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public class Component : Object
    {
        internal GameObject owner;

        public GameObject gameObject => this != null ? owner : throw new InvalidOperationException("it has been destroyed");
        public Transform transform => gameObject.transform;
        public string name => gameObject.name;
        public T[] GetComponentsInChildren<T>(bool includeInactive) => gameObject.GetComponentsInChildren<T>(includeInactive);
    }

    public sealed class GameObject : Object
    {
        internal static readonly List<GameObject> All = new List<GameObject>();
        readonly List<Component> components = new List<Component>();
        public string name;
        public int layer;
        public bool activeInHierarchy = true;
        public readonly Transform transform;

        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); All.Add(this); }

        public T AddComponent<T>() where T : Component, new()
        {
            components.Add(new T { owner = this });
            return (T)components.Last();
        }

        public T[] GetComponentsInChildren<T>(bool includeInactive) => components.Where(one => one != null).OfType<T>().Concat(All
            .Where(child => child.transform.parent == transform).SelectMany(child => child.GetComponentsInChildren<T>(true))).ToArray();
    }

    public class Transform : Component
    {
        public Transform parent;
        public Vector3 localPosition, localScale = Vector3.one;
        public Quaternion localRotation = Quaternion.identity;

        public Vector3 position => TransformPoint(Vector3.zero);
        public Quaternion rotation => parent == null ? localRotation : parent.rotation * localRotation;
        public Vector3 lossyScale => new Vector3(Along(Vector3.right), Along(Vector3.up), Along(Vector3.forward));
        public Vector3 TransformPoint(Vector3 point) => parent?.TransformPoint(localPosition + Own(point)) ?? localPosition + Own(point);
        public Vector3 TransformVector(Vector3 vector) => parent?.TransformVector(Own(vector)) ?? Own(vector);
        Vector3 Own(Vector3 vector) => localRotation * Vector3.Scale(localScale, vector);
        float Along(Vector3 axis) => Vector3.Dot(TransformVector(axis), rotation * axis);
    }

    public class Rigidbody : Component { }

    public class Collider : Component
    {
        public bool enabled = true, isTrigger;
        public Rigidbody attachedRigidbody;
        public Bounds bounds;
    }

    public class BoxCollider : Collider { public Vector3 center, size = Vector3.one; }
    public class SphereCollider : Collider { public Vector3 center; public float radius = 0.5f; }
    public class CapsuleCollider : Collider { public Vector3 center; public float radius = 0.5f, height = 2; public int direction = 1; }
    public class CharacterController : Collider { public Vector3 center; public float radius = 0.5f, height = 2; }
    public class MeshCollider : Collider { public Mesh sharedMesh; public bool convex; }
    public class TerrainCollider : Collider { public TerrainData terrainData; }
    public class WheelCollider : Collider { }

    public sealed class Mesh : Object
    {
        public Vector3[] vertices;
        public int[] triangles;
        public Bounds bounds;
        public bool isReadable = true;

        public int vertexCount => vertices.Length;
    }

    public sealed class TreePrototype { public GameObject prefab; }
    public struct TreeInstance { public Vector3 position; public float widthScale, heightScale; public int prototypeIndex; }

    public sealed class TerrainData : Object
    {
        internal float[,] heights;
        internal bool[,] surface;
        public Vector3 size;
        public TreePrototype[] treePrototypes = { };
        public TreeInstance[] treeInstances = { };

        public int heightmapResolution => heights.GetLength(0);
        public int holesResolution => heightmapResolution - 1;
        public float[,] GetHeights(int xBase, int yBase, int width, int height) => (float[,])heights.Clone();
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) => surface;
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }
    public struct RaycastHit { public Vector3 point; public Collider collider; }

    public static class Physics
    {
        public const int DefaultRaycastLayers = ~4;
        public static bool queriesHitTriggers = true;

        /// <summary>Only level ground at a height of 0 stops it.</summary>
        public static bool Linecast(Vector3 start, Vector3 end, out RaycastHit hitInfo, int layerMask, QueryTriggerInteraction triggers)
        {
            hitInfo = new RaycastHit { point = start + (end - start) * (start.y / (start.y - end.y)) };
            return start.y > 0 && end.y < 0;
        }
    }

    public struct LayerMask { public static int GetMask(params string[] layerNames) => 0; }
    public static class Application { public static bool isPlaying = true; }
    public static class Time { public static float fixedDeltaTime = 0.02f; }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);
        public static void LogError(object message) => Console.Error.WriteLine(message);
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public bool isLoaded => true;
        public GameObject[] GetRootGameObjects() => GameObject.All.Where(one => one.transform.parent == null).ToArray();
    }

    public static class SceneManager
    {
        public static int sceneCount => 1;
        public static Scene GetSceneAt(int index) => new Scene();
    }
}

namespace UnityEditor
{
    public sealed class MenuItem : Attribute { public MenuItem(string itemName) { } }

    public static class EditorUtility
    {
        public static string SaveFilePanel(string title, string directory, string defaultName, string extension) => "";
    }
}
