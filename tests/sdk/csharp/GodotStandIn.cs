// The declarations of Godot 4's C# API that GodotLevel.cs uses. They only let it be compiled.
namespace Godot
{
    public struct Vector3
    {
        public float X, Y, Z;

        public Vector3 Normalized() => throw null;
        public static Vector3 operator -(Vector3 left, Vector3 right) => throw null;
        public static Vector3 operator *(Vector3 vec, float scale) => throw null;
    }

    public struct Quaternion { public float X, Y, Z, W; }
    public struct Aabb { }
    public struct Transform3D { public Basis Basis; public Vector3 Origin; }

    public struct Basis
    {
        public Vector3 Y => throw null;
        public Quaternion GetRotationQuaternion() => throw null;
    }

    public struct Variant
    {
        public static implicit operator Variant(int from) => throw null;
        public static implicit operator Variant(uint from) => throw null;
        public static implicit operator Variant(double from) => throw null;
        public static implicit operator Variant(string from) => throw null;
        public static implicit operator Variant(Aabb from) => throw null;
        public static implicit operator Variant(GodotObject from) => throw null;
        public string AsString() => throw null;
        public GodotObject AsGodotObject() => throw null;
    }

    public sealed class StringName { public static implicit operator StringName(string from) => throw null; }

    public class GodotObject
    {
        public Variant Call(StringName method, params Variant[] args) => throw null;
        public ulong GetInstanceId() => throw null;
    }

    public class GDScript : GodotObject { public Variant New(params Variant[] args) => throw null; }
    public class World3D : GodotObject { }
    public class Node : GodotObject { }
    public class Node3D : Node { public Transform3D GlobalTransform => throw null; }
    public static class GD { public static T Load<T>(string path) where T : class => throw null; }

    static class Program { static void Main() { } }
}
