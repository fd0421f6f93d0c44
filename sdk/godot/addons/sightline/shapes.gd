tool
extends Reference
# Collision shapes as the fields of Sightline's records. Each function gives {} for a shape that it cannot describe.

const SIDES = 24
const RINGS = 6


static func foliage(shape, place):
	var record = {}
	if shape is BoxShape or shape is SphereShape:
		record = _box(shape.extents if shape is BoxShape else Vector3.ONE * shape.radius, place)
		record.shape = "box" if shape is BoxShape else "ellipsoid"
	return record


static func solid(shape, place):
	if shape is BoxShape:
		return _box(shape.extents, place)
	var corners = []
	if shape is ConcavePolygonShape:
		corners = shape.get_faces()
	elif shape is HeightMapShape:
		corners = _ground(shape)
	elif shape is ConvexPolygonShape:
		corners = _hull(shape.points)
	elif shape is SphereShape or shape is CapsuleShape or shape is CylinderShape:
		corners = _turned(shape)
	return _mesh(corners, place) if corners.size() > 0 else {}


static func _box(extents, place):
	var basis = place.basis
	return {"center": place.origin, "axes": [basis.x * extents.x, basis.y * extents.y, basis.z * extents.z]}


# Godot's front faces run clockwise, and the log's anticlockwise.
static func _mesh(corners, place):
	var numbers = {}
	var vertices = []
	var triangles = []
	var order = [0, 2, 1] if place.basis.determinant() > 0 else [0, 1, 2]
	for first in range(0, corners.size(), 3):
		var triangle = []
		for offset in order:
			var corner = corners[first + offset]
			if not numbers.has(corner):
				numbers[corner] = vertices.size()
				vertices.append(place.xform(corner))
			triangle.append(numbers[corner])
		if triangle[0] != triangle[1] and triangle[1] != triangle[2] and triangle[0] != triangle[2]:
			triangles.append(triangle)
	return {"vertices": vertices, "triangles": triangles}


# Bullet centres a height map on its grid, and splits each cell from (x + 1, z) to (x, z + 1).
static func _ground(shape):
	var corners = []
	var heights = shape.map_data
	var middle = Vector3(shape.map_width - 1, 0, shape.map_depth - 1) / 2
	for z in shape.map_depth - 1:
		for x in shape.map_width - 1:
			for step in [[0, 0], [1, 0], [0, 1], [1, 0], [1, 1], [0, 1]]:
				corners.append(Vector3(x + step[0], heights[(z + step[1]) * shape.map_width + x + step[0]], z + step[1]) - middle)
	return corners


# An outline of (radius, height) from top to bottom, turned about its axis. A capsule's axis is Z.
static func _turned(shape):
	var half = 0 if shape is SphereShape else shape.height / 2
	var outline = [Vector2(0, half), Vector2(shape.radius, half)]
	if not shape is CylinderShape:
		outline = []
		for ring in RINGS + 1:
			var angle = PI / 2 * ring / RINGS
			outline.append(Vector2(sin(angle) * shape.radius, half + cos(angle) * shape.radius))
	for index in range(outline.size() - 1, -1, -1):
		outline.append(outline[index] * Vector2(1, -1))
	var upright = Basis(Vector3.RIGHT, PI / 2) if shape is CapsuleShape else Basis()
	var corners = []
	for row in outline.size() - 1:
		for side in SIDES:
			for step in [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]]:
				var point = outline[row + step[0]]
				var angle = TAU * ((side + step[1]) % SIDES) / SIDES
				corners.append(upright.xform(Vector3(cos(angle) * point.x, point.y, sin(angle) * point.x)).snapped(Vector3.ONE * 1e-4) + Vector3.ZERO)
	return corners


# Grows a hull point by point: the faces that a point sees give way to a fan from it to their rim.
static func _hull(points):
	var faces = []
	for third in range(2, points.size()):
		if (points[1] - points[0]).cross(points[third] - points[0]).length() > 1e-6:
			faces = [[0, 1, third], [0, third, 1]]
			break
	for _pass in 2: # A point in the plane of the first face sees nothing until the hull has depth.
		for index in points.size():
			var kept = []
			var edges = []
			for face in faces:
				if Plane(points[face[0]], points[face[1]], points[face[2]]).distance_to(points[index]) > 1e-4:
					edges += [[face[0], face[1]], [face[1], face[2]], [face[2], face[0]]]
				else:
					kept.append(face)
			for edge in edges:
				if not edges.has([edge[1], edge[0]]):
					kept.append([edge[0], edge[1], index])
			faces = kept
	var corners = []
	for face in faces:
		corners += [points[face[0]], points[face[1]], points[face[2]]]
	return corners
