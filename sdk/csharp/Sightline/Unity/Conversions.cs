using UnityEngine;

// The log says that it is in Unity's axes, so nothing is turned here.
namespace Sightline
{
    public partial struct Vec
    {
        public static implicit operator Vec(Vector3 vector) => new Vec(vector.x, vector.y, vector.z);
    }

    public partial struct Quat
    {
        public static implicit operator Quat(Quaternion turn) => new Quat(turn.x, turn.y, turn.z, turn.w);
    }

    public partial struct FieldValue
    {
        public static implicit operator FieldValue(Vector3 point) => (Vec)point;
        public static implicit operator FieldValue(Vector3[] points) =>
            points == null ? null : System.Array.ConvertAll(points, point => (Vec)point);
    }
}
