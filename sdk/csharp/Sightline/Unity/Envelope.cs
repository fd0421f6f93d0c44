using System;
using UnityEngine;

namespace Sightline
{
    /// <summary>The box that holds a collider, in the world: a centre and three half edges.</summary>
    struct Envelope
    {
        public const float Tolerance = 0.001f;

        public Vector3 Center, Right, Up, Forward;

        /// <summary>Unity keeps a box square and a sphere or a capsule round under any scale. Only a mesh is stretched.</summary>
        public static Envelope Of(Collider collider)
        {
            Transform place = collider.transform;
            Vector3 scale = Abs(place.lossyScale);
            if (collider is BoxCollider box)
                return Turned(place.TransformPoint(box.center), Vector3.Scale(Abs(box.size), scale) / 2, place.rotation);
            if (collider is SphereCollider sphere)
            {
                float radius = Math.Abs(sphere.radius) * Math.Max(scale.x, Math.Max(scale.y, scale.z));
                return Turned(place.TransformPoint(sphere.center), Vector3.one * radius, Quaternion.identity);
            }
            if (collider is CapsuleCollider capsule)
                return OfCapsule(place, capsule.center, capsule.radius, capsule.height, capsule.direction);
            if (collider is CharacterController character)
                return OfCapsule(place, character.center, character.radius, character.height, 1);
            if (collider is MeshCollider mesh && mesh.sharedMesh != null)
            {
                Bounds own = mesh.sharedMesh.bounds;
                return new Envelope
                {
                    Center = place.TransformPoint(own.center),
                    Right = place.TransformVector(Vector3.right * own.extents.x),
                    Up = place.TransformVector(Vector3.up * own.extents.y),
                    Forward = place.TransformVector(Vector3.forward * own.extents.z),
                };
            }
            if (collider is TerrainCollider terrain && terrain.terrainData != null)
                return Turned(place.position + terrain.terrainData.size / 2, terrain.terrainData.size / 2, Quaternion.identity);
            return Turned(collider.bounds.center, collider.bounds.extents, Quaternion.identity);
        }

        public static Envelope Turned(Vector3 center, Vector3 half, Quaternion turn) => new Envelope
        {
            Center = center,
            // A log refuses a box with no thickness.
            Right = turn * Vector3.right * Math.Max(half.x, Tolerance / 2),
            Up = turn * Vector3.up * Math.Max(half.y, Tolerance / 2),
            Forward = turn * Vector3.forward * Math.Max(half.z, Tolerance / 2),
        };

        /// <summary>The half edges as a log takes them. A move turns the second, so that one must not be upright.</summary>
        public Vector3[] HalfEdges => IsOnEnd ? new[] { Right, Up, Forward } : new[] { Right, Forward, Up };

        /// <summary>Degrees clockwise from north of that second edge.</summary>
        public double Yaw => (IsOnEnd ? Math.Atan2(Up.x, Up.z) : Math.Atan2(Forward.x, Forward.z)) * 180 / Math.PI;

        /// <summary>Holds it however it is turned.</summary>
        public Envelope Cube => Turned(Center, Vector3.one * (Right.magnitude + Up.magnitude + Forward.magnitude), Quaternion.identity);

        bool IsOnEnd => Math.Abs(Forward.y) > 0.9f * Forward.magnitude;

        public bool IsNear(Envelope other) =>
            IsNear(Center, other.Center) && IsNear(Right, other.Right) && IsNear(Up, other.Up) && IsNear(Forward, other.Forward);

        /// <summary>Whether it has only slid, and turned about the vertical.</summary>
        public bool IsMoveOf(Envelope before)
        {
            Quaternion turn = Quaternion.AngleAxis((float)(Yaw - before.Yaw), Vector3.up);
            return IsNear(Right, turn * before.Right) && IsNear(Up, turn * before.Up) && IsNear(Forward, turn * before.Forward);
        }

        /// <summary>Gives a line along its longest edge, and returns the distance from that within which it lies.</summary>
        public float Spine(out Vector3 from, out Vector3 to)
        {
            Vector3 longest = Right, first = Up, second = Forward;
            if (Up.magnitude > longest.magnitude)
            {
                longest = Up;
                first = Right;
            }
            if (Forward.magnitude > longest.magnitude)
            {
                second = longest;
                longest = Forward;
            }
            from = Center - longest;
            to = Center + longest;
            return Math.Max((first + second).magnitude, (first - second).magnitude);
        }

        // Its long edge is always Up.
        static Envelope OfCapsule(Transform place, Vector3 center, float radius, float height, int direction)
        {
            Vector3 scale = Abs(place.lossyScale);
            int next = (direction + 1) % 3, last = (direction + 2) % 3;
            radius = Math.Max(Math.Abs(radius) * Math.Max(scale[next], scale[last]), Tolerance);
            return new Envelope
            {
                Center = place.TransformPoint(center),
                Up = place.rotation * Axis(direction) * Math.Max(Math.Abs(height) * scale[direction] / 2, radius),
                Forward = place.rotation * Axis(next) * radius,
                Right = place.rotation * Axis(last) * radius,
            };
        }

        static Vector3 Axis(int index) => index == 0 ? Vector3.right : index == 1 ? Vector3.up : Vector3.forward;
        static Vector3 Abs(Vector3 vector) => new Vector3(Math.Abs(vector.x), Math.Abs(vector.y), Math.Abs(vector.z));
        static bool IsNear(Vector3 one, Vector3 other) => (one - other).magnitude < Tolerance;
    }
}
