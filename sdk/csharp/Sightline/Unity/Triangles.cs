using System;
using System.Collections.Generic;
using UnityEngine;

namespace Sightline
{
    /// <summary>A mesh in the world, whose outward faces run clockwise as Unity's do.</summary>
    sealed class Triangles
    {
        const int Sides = 24, Rings = 6;

        public readonly List<Vector3> Vertices = new List<Vector3>();
        public readonly List<int> Corners = new List<int>();
        readonly Dictionary<Vector3, int> numbers = new Dictionary<Vector3, int>();

        public static Triangles OfMesh(Vector3[] vertices, int[] corners, bool mirrored)
        {
            var mesh = new Triangles();
            for (int first = 0; first + 2 < corners.Length; first += 3)
                mesh.Add(vertices[corners[first]], vertices[corners[first + (mirrored ? 2 : 1)]],
                    vertices[corners[first + (mirrored ? 1 : 2)]]);
            return mesh;
        }

        /// <summary>The capsule or sphere that fills the envelope.</summary>
        public static Triangles OfCapsule(Envelope envelope)
        {
            Vector3 cap = envelope.Up.normalized * envelope.Right.magnitude;
            Vector3 shaft = (envelope.Up - cap).magnitude < Envelope.Tolerance ? Vector3.zero : envelope.Up - cap;
            var points = new Vector3[2 * Rings + 2, Sides];
            for (int ring = 0; ring <= Rings; ++ring)
            {
                double down = Math.PI / 2 * ring / Rings;
                Vector3 along = shaft + cap * (ring == Rings ? 0 : (float)Math.Cos(down));
                for (int side = 0; side < Sides; ++side)
                {
                    double round = 2 * Math.PI * side / Sides;
                    Vector3 across = (envelope.Right * (float)Math.Cos(round) + envelope.Forward * (float)Math.Sin(round))
                        * (float)Math.Sin(down);
                    points[ring, side] = envelope.Center + across + along;
                    points[2 * Rings + 1 - ring, side] = envelope.Center + across - along;
                }
            }
            var mesh = new Triangles();
            for (int row = 0; row <= 2 * Rings; ++row)
            {
                for (int side = 0; side < Sides; ++side)
                {
                    mesh.Add(points[row, side], points[row, (side + 1) % Sides], points[row + 1, side]);
                    mesh.Add(points[row, (side + 1) % Sides], points[row + 1, (side + 1) % Sides], points[row + 1, side]);
                }
            }
            return mesh;
        }

        /// <summary>Ground from heights in the world, without the cells that `isSurface` leaves out.</summary>
        public static Triangles OfGround(float[,] heights, bool[,] isSurface, Vector3 origin, Vector3 cell)
        {
            var mesh = new Triangles();
            int samples = heights.GetLength(0);
            for (int z = 0; z < samples; ++z)
            {
                for (int x = 0; x < samples; ++x)
                {
                    int here = mesh.Vertices.Count;
                    mesh.Vertices.Add(new Vector3(origin.x + x * cell.x, heights[z, x], origin.z + z * cell.z));
                    if (x + 1 < samples && z + 1 < samples && isSurface[z, x])
                        mesh.Corners.AddRange(new[] { here, here + samples, here + samples + 1, here, here + samples + 1, here + 1 });
                }
            }
            return mesh;
        }

        /// <summary>The convex hull, or null if the points are flat or rounding has spoilt it.</summary>
        public static Triangles OfHull(Vector3[] points)
        {
            if (points.Length < 4)
                return null;
            Vector3 a = points[0];
            Vector3 b = Furthest(points, point => (point - a).magnitude);
            Vector3 c = Furthest(points, point => Vector3.Cross(b - a, point - a).magnitude);
            var faces = new List<Vector3[]> { new[] { a, b, c }, new[] { a, c, b } };
            Vector3 d = Furthest(points, point => Math.Abs(Height(faces[0], point)));
            if (!(Math.Abs(Height(faces[0], d)) > Envelope.Tolerance))
                return null;
            Grow(faces, d);
            foreach (Vector3 point in points)
                Grow(faces, point);
            var mesh = new Triangles();
            foreach (Vector3[] face in faces)
            {
                if (Array.Exists(points, point => Height(face, point) > 20 * Envelope.Tolerance))
                    return null;
                mesh.Add(face[0], face[1], face[2]);
            }
            return mesh;
        }

        // The faces that the point sees give way to a fan from it to their rim.
        static void Grow(List<Vector3[]> faces, Vector3 point)
        {
            if (!faces.Exists(face => Height(face, point) > Envelope.Tolerance))
                return;
            Predicate<Vector3[]> isSeen = face => Height(face, point) > 1e-7;
            var edges = new List<Tuple<Vector3, Vector3>>();
            foreach (Vector3[] face in faces.FindAll(isSeen))
            {
                for (int corner = 0; corner < 3; ++corner)
                    edges.Add(Tuple.Create(face[corner], face[(corner + 1) % 3]));
            }
            faces.RemoveAll(isSeen);
            foreach (Tuple<Vector3, Vector3> edge in edges)
            {
                if (!edges.Contains(Tuple.Create(edge.Item2, edge.Item1)))
                    faces.Add(new[] { edge.Item1, edge.Item2, point });
            }
        }

        // In doubles, since a thin face has no usable normal in floats.
        static double Height(Vector3[] face, Vector3 point)
        {
            Vec u = From(face[0], face[1]), v = From(face[0], face[2]), w = From(face[0], point);
            double x = u.Y * v.Z - u.Z * v.Y, y = u.Z * v.X - u.X * v.Z, z = u.X * v.Y - u.Y * v.X;
            return (x * w.X + y * w.Y + z * w.Z) / Math.Max(Math.Sqrt(x * x + y * y + z * z), 1e-30);
        }

        static Vec From(Vec start, Vec end) => new Vec(end.X - start.X, end.Y - start.Y, end.Z - start.Z);

        static Vector3 Furthest(Vector3[] points, Func<Vector3, double> measure)
        {
            Vector3 best = points[0];
            foreach (Vector3 point in points)
                best = measure(point) > measure(best) ? point : best;
            return best;
        }

        // Equal points become one vertex, so that a closed mesh is known to have an inside.
        void Add(Vector3 a, Vector3 b, Vector3 c)
        {
            int first = NumberOf(a), second = NumberOf(b), third = NumberOf(c);
            if (first != second && second != third && first != third)
                Corners.AddRange(new[] { first, second, third });
        }

        int NumberOf(Vector3 point)
        {
            point += Vector3.zero; // Minus zero would be another key.
            if (!numbers.TryGetValue(point, out int number))
            {
                numbers[point] = number = Vertices.Count;
                Vertices.Add(point);
            }
            return number;
        }
    }
}
