@tool
extends RefCounted
# Collision shapes as the fields of Sightline's records. For one that a log cannot hold, the fields are "flaw" and "cure".

const Hull = preload("hull.gd")
const SIDES = 24
const RINGS = 6
const THINNEST = 0.001
const PLANE_REACH = 5000.0


static func solid(shape: Resource, place: Transform3D) -> Dictionary:
	if is_distorted(shape, place.basis):
		return {"flaw": "is sheared, or round and scaled unevenly", "cure": "size its shape, and do not scale it"}
	if shape is BoxShape3D:
		return _box(bounds_of(shape), place)
	var corners := PackedVector3Array()
	if shape is ConcavePolygonShape3D or shape is Mesh:
		corners = shape.get_faces()
	elif shape is HeightMapShape3D:
		corners = _ground(shape)
	elif shape is WorldBoundaryShape3D:
		corners = _plane(shape.plane)
	elif shape is ConvexPolygonShape3D:
		corners = Hull.faces_of(shape.points)
	elif _is_round(shape):
		corners = _turned(shape)
	var mesh := _mesh(corners, place)
	return mesh if mesh.triangles.size() > 0 else _unknown()


static func foliage(shape: Resource, place: Transform3D) -> Dictionary:
	var bounds := bounds_of(shape)
	if bounds.size == Vector3.ZERO or is_distorted(shape, place.basis):
		return _unknown()
	var record := _box(bounds, place)
	record.shape = "ellipsoid" if shape is SphereShape3D else "box"
	record.approximate = not (shape is BoxShape3D or shape is SphereShape3D)
	return record


# Whether no ray can hit it.
static func is_nothing(shape: Resource, place: Transform3D) -> bool:
	return (shape is SeparationRayShape3D or place.basis.get_scale() == Vector3.ZERO
		or (shape is Mesh and shape.get_surface_count() == 0)
		or (shape is ConcavePolygonShape3D and shape.get_faces().size() == 0))


# Each physics engine makes something else of these.
static func is_distorted(shape: Resource, basis: Basis) -> bool:
	var x := basis.x.normalized()
	var y := basis.y.normalized()
	var z := basis.z.normalized()
	var sizes := basis.get_scale().abs()
	if abs(x.dot(y)) + abs(y.dot(z)) + abs(z.dot(x)) > 0.002 or abs(basis.determinant()) < 1e-12:
		return true
	return _is_round(shape) and abs(sizes.x - sizes.y) + abs(sizes.x - sizes.z) > 0.002 * sizes.x


# In the shape's own frame. It has no size where that is not known.
static func bounds_of(shape: Resource) -> AABB:
	var size := Vector3.ZERO
	var points := PackedVector3Array()
	if shape is BoxShape3D:
		size = shape.size
	elif _is_round(shape):
		size = Vector3(2 * shape.radius, 2 * shape.radius if shape is SphereShape3D else shape.height, 2 * shape.radius)
	elif shape is Mesh:
		return shape.get_aabb().grow(THINNEST)
	elif shape is ConvexPolygonShape3D:
		points = shape.points
	elif shape is ConcavePolygonShape3D:
		points = shape.get_faces()
	else:
		return AABB()
	var bounds := AABB(-size / 2 if points.size() == 0 else points[0], size)
	for point in points:
		bounds = bounds.expand(point)
	return bounds.grow(THINNEST / 2) if bounds.get_shortest_axis_size() < THINNEST else bounds


# Degrees clockwise from north of a box's second edge, which is the one that a move turns.
static func yaw_of(basis: Basis) -> float:
	var way := basis.y if _is_on_end(basis) else -basis.z
	return rad_to_deg(atan2(way.x, -way.z))


static func _is_on_end(basis: Basis) -> bool:
	return abs(basis.z.normalized().y) > 0.9


static func _is_round(shape: Resource) -> bool:
	return shape is SphereShape3D or shape is CapsuleShape3D or shape is CylinderShape3D


static func _unknown() -> Dictionary:
	return {"flaw": "has a shape that a log cannot hold", "cure": "give it another shape, or put it in the group sightline_ignore"}


static func _box(bounds: AABB, place: Transform3D) -> Dictionary:
	var halves := [place.basis.x * bounds.size.x / 2, place.basis.y * bounds.size.y / 2, -place.basis.z * bounds.size.z / 2]
	for index in 3:
		halves[index] = halves[index].normalized() * max(halves[index].length(), THINNEST / 2)
	return {"center": place * bounds.get_center(), "axes": halves if _is_on_end(place.basis) else [halves[0], halves[2], halves[1]]}


# Godot's front faces run clockwise, and the log's anticlockwise.
static func _mesh(corners: PackedVector3Array, place: Transform3D) -> Dictionary:
	var numbers := {}
	var vertices := []
	var triangles := []
	var order := [0, 2, 1] if place.basis.determinant() > 0 else [0, 1, 2]
	for first in range(0, corners.size(), 3):
		var triangle := []
		for offset in order:
			var corner: Vector3 = corners[first + offset] + Vector3.ZERO # Minus zero would be another key.
			if not numbers.has(corner):
				numbers[corner] = vertices.size()
				vertices.append(place * corner)
			triangle.append(numbers[corner])
		if triangle[0] != triangle[1] and triangle[1] != triangle[2] and triangle[0] != triangle[2]:
			triangles.append(triangle)
	return {"vertices": vertices, "triangles": triangles}


# A height map is centred on its grid, and each cell is split from (x + 1, z) to (x, z + 1). NaN makes a hole.
static func _ground(shape: HeightMapShape3D) -> PackedVector3Array:
	var corners := PackedVector3Array()
	var heights := shape.map_data
	var width := shape.map_width
	var middle := Vector3(width - 1, 0, shape.map_depth - 1) / 2
	for z in shape.map_depth - 1:
		for x in width - 1:
			var near := Vector3(x, heights[z * width + x], z) - middle
			var right := Vector3(x + 1, heights[z * width + x + 1], z) - middle
			var left := Vector3(x, heights[(z + 1) * width + x], z + 1) - middle
			var far := Vector3(x + 1, heights[(z + 1) * width + x + 1], z + 1) - middle
			if not is_nan(near.y + right.y + left.y):
				corners.append_array(PackedVector3Array([near, right, left]))
			if not is_nan(right.y + far.y + left.y):
				corners.append_array(PackedVector3Array([right, far, left]))
	return corners


static func _plane(plane: Plane) -> PackedVector3Array:
	var middle := plane.normalized().project(Vector3.ZERO)
	var across := plane.normal.cross(Vector3.BACK if abs(plane.normal.normalized().z) < 0.9 else Vector3.UP).normalized() * PLANE_REACH
	var along := across.cross(plane.normal.normalized())
	var corners := PackedVector3Array()
	for step in [[-1, -1], [1, -1], [-1, 1], [1, -1], [1, 1], [-1, 1]]:
		corners.append(middle + across * step[0] + along * step[1])
	return corners


# An outline of (radius, height) from top to bottom, turned about Y. A capsule's height includes its caps.
static func _turned(shape) -> PackedVector3Array:
	var half: float = 0.0 if shape is SphereShape3D else shape.height / 2 - (shape.radius if shape is CapsuleShape3D else 0.0)
	var outline := [Vector2(0, half), Vector2(shape.radius, half)]
	if not shape is CylinderShape3D:
		outline = []
		for ring in RINGS + 1:
			var angle: float = PI / 2 * ring / RINGS
			outline.append(Vector2(sin(angle) * shape.radius, half + cos(angle) * shape.radius))
	for index in range(outline.size() - 1, -1, -1):
		outline.append(outline[index] * Vector2(1, -1))
	var corners := PackedVector3Array()
	for row in outline.size() - 1:
		for side in SIDES:
			for step in [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]]:
				var point: Vector2 = outline[row + step[0]]
				var angle: float = TAU * ((side + step[1]) % SIDES) / SIDES
				corners.append(Vector3(cos(angle) * point.x, point.y, sin(angle) * point.x).snapped(Vector3.ONE * 1e-4))
	return corners
