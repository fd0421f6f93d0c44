@tool
extends RefCounted
# The convex hull of some points.

const TOLERANCE = 0.0005


# Three corners for each face, clockwise from outside. There are none if the points lie on a line, or rounding has spoilt it.
static func faces_of(given: PackedVector3Array) -> PackedVector3Array:
	var points := Array(given)
	if points.size() < 3:
		return PackedVector3Array()
	var a: Vector3 = points[0]
	var b := a
	var c := a
	var d := a
	for point in points:
		b = point if point.distance_to(a) > b.distance_to(a) else b
	for point in points:
		c = point if (b - a).cross(point - a).length() > (b - a).cross(c - a).length() else c
	if (b - a).cross(c - a).length() <= TOLERANCE * b.distance_to(a):
		return PackedVector3Array()
	var faces := [[a, b, c], [a, c, b]]
	for point in points:
		d = point if abs(_height(faces[0], point)) > abs(_height(faces[0], d)) else d
	if abs(_height(faces[0], d)) <= TOLERANCE: # A flat one still blocks, so it is given some thickness.
		var lift := (b - a).cross(c - a).normalized() * 4 * TOLERANCE
		d = a + lift
		for point in given:
			points.append(point + lift)
	for point in [d] + points:
		faces = _grown(faces, point)
	var corners := PackedVector3Array()
	for face in faces:
		for point in points:
			if _height(face, point) > 40 * TOLERANCE:
				return PackedVector3Array()
		corners.append_array(PackedVector3Array(face))
	return corners


# The faces that the point sees give way to a fan from it to their rim.
static func _grown(faces: Array, point: Vector3) -> Array:
	var kept := []
	var edges := []
	var highest := 0.0
	for face in faces:
		var height := _height(face, point)
		highest = max(highest, height)
		if height > 1e-7:
			edges += [[face[0], face[1]], [face[1], face[2]], [face[2], face[0]]]
		else:
			kept.append(face)
	if highest <= TOLERANCE:
		return faces
	for edge in edges:
		if not edges.has([edge[1], edge[0]]):
			kept.append([edge[0], edge[1], point])
	return kept


# Number by number, since vectors hold only floats, in which a thin face has no usable normal.
static func _height(face: Array, point: Vector3) -> float:
	var a: Vector3 = face[0]
	var u := [face[2].x - a.x, face[2].y - a.y, face[2].z - a.z]
	var v := [face[1].x - a.x, face[1].y - a.y, face[1].z - a.z]
	var x: float = u[1] * v[2] - u[2] * v[1]
	var y: float = u[2] * v[0] - u[0] * v[2]
	var z: float = u[0] * v[1] - u[1] * v[0]
	return (x * (point.x - a.x) + y * (point.y - a.y) + z * (point.z - a.z)) / max(sqrt(x * x + y * y + z * z), 1e-30)
